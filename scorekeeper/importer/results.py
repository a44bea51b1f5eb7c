"""Rows that are in no game of hands: which of them are the final scores of a game.

Sums, copies and other games are left out, and named. The rest must each be accounted for.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from scorekeeper.formats.cells import sentence
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.accounting import Accounts, has_own_date
from scorekeeper.importer.choices import Choices, Reading, Use
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.games import unreadable_cells
from scorekeeper.importer.hands import could_be_hand, looks_finished, minus, whole_hands
from scorekeeper.importer.newcomers import Newcomers
from scorekeeper.importer.splitting import Draft
from scorekeeper.importer.tables import CHOSEN, NO_GAME

COPIED = "that is on an earlier tab too"
_AS_RESULTS = (("results", "Final scores of games of Hearts, in which the lowest won"),)
_LONGEST_SEASON = 100  # games that a row of sums is looked for under


def _may_be_one(game: Draft, other: Draft) -> bool:
    """Unless their dates tell them apart."""
    return len({find_date(game.date), find_date(other.date)} - {None}) < 2


class Sifter:
    """Sorts the drafts of a file, tab by tab. People write one game in several places."""

    def __init__(self, drafts: Sequence[Draft], choices: Choices) -> None:
        self.choices, self.newcomers = choices, Newcomers(drafts)
        self.accounts = Accounts(drafts, is_told=choices.numbers == "results")
        self.played = {game.result: game for game in drafts if not game.is_result}
        self.but_for_one = {
            result - {each}: game for result, game in self.played.items() for each in result
        }
        self.taken: dict[object, Draft] = {}  # so far, by their results

    def sift(self, drafts: Sequence[Draft], reading: Reading) -> list[Draft]:
        """A tab's games. Its issues, and why any row is left out, go into the reading."""
        if not self.accounts.is_told and (issue := self._not_results(drafts)):
            reading.issues.append(issue)
            return []
        games: list[Draft] = []
        since = 0  # the first of them after a gap, or a row that was no game
        for game in drafts:
            first = game.first
            is_kept = Use.SCORES in map(first.table.mends.rows.get, first.rows)
            runs = [games[max(at, len(games) - _LONGEST_SEASON) :] for at in (0, since)]
            reason = not is_kept and (self._why_no_game(game, runs) or self._question(game))
            if reason or first.rows[0] in first.table.gaps:
                since = len(games)
            if not reason:
                games.append(game)
                self.taken[game.result] = game
            elif first.column is None:
                for number in (number for row in game.rows for number in row.rows):
                    reading.leave_out(number, reason)
            else:
                reading.left_out.append(sentence(f"{first.where} is left out", f"{reason}."))
        return games

    def _why_no_game(self, game: Draft, runs: Sequence[Sequence[Draft]]) -> str:
        row, earlier = game.first, self.taken.get(game.result, game)
        is_copy = earlier.first.table.tab is not row.table.tab and earlier.scores == game.scores
        if is_copy and _may_be_one(game, earlier):
            return COPIED
        if not game.is_result:
            return ""
        if twin := self.played.get(game.result):
            twin.date = twin.date or game.date
            return "the hands of that game are there too"
        is_finished, is_dated = looks_finished(row.scores, game.target), has_own_date(game)
        is_sums = not (is_finished and is_dated) and any(_sums_up(game, run) for run in runs)
        if is_sums or (row.is_total and not is_finished):
            return "that sums up other games"
        if self.accounts.is_another_game(row):
            return "that is another game than Hearts"
        # Under games of hands there are all sorts of figures. Among results there are only counts.
        is_high = max(row.scores) >= QUEEN_POINTS and not self.played
        adds_up = whole_hands(row.scores) or could_be_hand(row.scores)
        return "" if is_finished or is_dated or is_high or adds_up or row.number else NO_GAME

    def _question(self, game: Draft) -> str:
        """Gives a game its issues, or the reason to leave it out if that was the answer."""
        doubt = game.is_result and next(self._doubts(game), "")
        if not self.choices.newcomers:
            game.issues += self.newcomers.issues_of(game)
        if doubt and not self.choices.rows:
            game.issues.append(game.first.issue(doubt, "rows"))
        return CHOSEN if doubt and self.choices.rows == "skip" else ""

    def _doubts(self, game: Draft) -> Iterator[str]:
        scores = ", ".join(str(score) for score in game.added if score)
        near = (self.but_for_one.get(game.result - {each}) for each in game.result)
        for other in filter(None, (self.taken.get(game.result), *near)):
            if _may_be_one(game, other):
                yield f"{scores} may be the game of {other.first.where} again."
        yield from self.accounts.doubts(game)
        if not self.accounts.looks_played(game) or (self.played and not has_own_date(game)):
            yield f"{scores} may be a game, or may not."

    def _not_results(self, drafts: Sequence[Draft]) -> ImportIssue | None:
        """Of a tab that has no hands, if it has no results either."""
        rows = [game.first for game in drafts if game.result and not game.first.is_total]
        if not (rows and all(game.is_result for game in drafts)):
            return None
        first, points = rows[0], [row.scores for row in rows]
        steps = [first.scores, *(minus(b, a) for a, b in pairwise(points))]
        if steps[2:] and all(min(step) >= 0 and whole_hands(step) for step in steps):
            said = "each row adds whole games to the one above, as a season’s standings do."
            return rows[1].issue(f"{said} Give each game’s own scores.", "columns")
        said = f"this does not look like Hearts, where a hand adds up to {HAND_POINTS}."
        for hands in (points, steps):
            [(usual, times)] = Counter(map(sum, hands)).most_common(1)
            if 2 * times > max(len(hands), 2) and usual > 0 and usual % HAND_POINTS:
                said += f" Here the hands add up to {usual:,}, so it is another game."
                return first.issue(said, "columns")
        if any(map(self.accounts.looks_played, drafts)) or any(row.is_kept for row in rows):
            return None
        if all(row.number for row in rows) or max(map(max, points)) <= HAND_POINTS:
            issue = first.issue(f"{said} This one makes {sum(first.scores):,}.", "columns")
        else:
            said = "these are no hands, and don’t look like the ends of games."
            issue = replace(first.issue(said, "numbers"), answers=_AS_RESULTS)
        return next(unreadable_cells(first), issue)


def _sums_up(row: Draft, games: Sequence[Draft]) -> bool:
    """Whether a row has each player's sum, highest, lowest or average in some games."""
    if len(games) < 2 or len(row.result) < MIN_SEATS:
        return False
    results = [dict(game.result) for game in games]
    return any(
        all(
            abs(figure([each[name] for each in results if name in each] or [0]) - stated) < 1
            for name, stated in row.result
        )
        for figure in (sum, max, min, fmean)
    )
