"""Rows that are in no game of hands: which of them are the final scores of a game.

Sums, copies and other games are left out, and named. The rest must each be accounted for.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.accounting import Accounts, has_own_date
from scorekeeper.importer.choices import Choices, Reading, Use
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.games import unreadable_cells
from scorekeeper.importer.hands import could_be_hand, looks_finished, minus, whole_hands
from scorekeeper.importer.splitting import DraftGame
from scorekeeper.importer.tables import CHOSEN, NO_GAME

COPIED = "that is on an earlier tab too"
_AS_RESULTS = "Final scores of games of Hearts, in which the lowest won"
_LONGEST_SEASON = 100  # games that a row of sums is looked for under


def _may_be_one(game: DraftGame, other: DraftGame) -> bool:
    """Unless their dates tell them apart."""
    return len({find_date(game.date), find_date(other.date)} - {None}) < 2


class Sifter:
    """Sorts the drafts of a file, tab by tab. People write one game in several places."""

    def __init__(self, drafts: Sequence[DraftGame], choices: Choices) -> None:
        self.choices = choices
        self.accounts = Accounts(drafts, is_told=choices.numbers == "results")
        self.played = {game.result: game for game in drafts if game.numbers != "results"}
        self.but_for_one = {
            result - {each}: game for result, game in self.played.items() for each in result
        }
        self.taken: dict[object, DraftGame] = {}  # so far, by their results

    def sift(
        self, drafts: Sequence[DraftGame], reading: Reading, mends: Reading
    ) -> tuple[list[DraftGame], list[ImportIssue]]:
        """A tab's games, and its issues. Why any row is left out goes into the reading."""
        if not self.accounts.is_told and (issue := self._not_results(drafts, mends)):
            return [], [issue]
        games: list[DraftGame] = []
        since = 0  # the first of them after a gap, or a row that was no game
        for game in drafts:
            is_kept = Use.SCORES in map(mends.rows.get, game.hands[0].rows)
            runs = (games[-_LONGEST_SEASON:], games[max(since, len(games) - _LONGEST_SEASON) :])
            if not is_kept and (reason := self._why_no_game(game, runs) or self._question(game)):
                reading.reasons |= {number: reason for row in game.rows for number in row.rows}
                since = len(games)
            else:
                since = len(games) if game.hands[0].rows[0] in game.hands[0].table.gaps else since
                games.append(game)
                self.taken[game.result] = game
        return games, self.accounts.unread_columns(games, mends)

    def _why_no_game(self, game: DraftGame, runs: Sequence[Sequence[DraftGame]]) -> str:
        row, earlier = game.hands[0], self.taken.get(game.result)
        is_copy = earlier and earlier.hands[0].tab is not row.tab and earlier.scores == game.scores
        if earlier and is_copy and _may_be_one(game, earlier):
            return COPIED
        if game.numbers != "results":
            return ""
        if twin := self.played.get(game.result):
            twin.date = twin.date or game.date
            return "the hands of that game are there too"
        is_finished, is_dated = looks_finished(row.scores, game.target), has_own_date(game)
        if row.is_total and not is_finished:
            return "that sums up other games"
        if not (is_finished and is_dated) and any(_sums_up(game, run) for run in runs):
            return "that sums up other games"
        if self.accounts.is_another_game(game):
            return "that is another game than Hearts"
        # Under games of hands there are all sorts of figures. Among results there are only counts.
        is_high = max(row.scores) >= QUEEN_POINTS and not self.played
        adds_up = whole_hands(row.scores) or could_be_hand(row.scores)
        return "" if is_finished or is_dated or is_high or adds_up or row.number else NO_GAME

    def _question(self, game: DraftGame) -> str:
        """Gives a result its issues, or the reason to leave it out if that was the answer."""
        if game.numbers != "results":
            return ""
        doubt = next(self._doubts(game), None)
        if doubt and self.choices.rows == "skip":
            return CHOSEN
        if not self.choices.newcomers:
            game.issues += self.accounts.doubtful_names(game)
        if doubt and not self.choices.rows:
            game.issues.append(game.hands[0].issue(doubt, "rows"))
        return ""

    def _doubts(self, game: DraftGame) -> Iterator[str]:
        scores = ", ".join(str(score) for score in game.added if score)
        near = (self.but_for_one.get(game.result - {each}) for each in game.result)
        for other in filter(None, (self.taken.get(game.result), *near)):
            if _may_be_one(game, other):
                yield f"{scores} may be the game of {other.hands[0].where} again."
        yield from self.accounts.doubts(game)
        if not self.accounts.looks_played(game) or (self.played and not has_own_date(game)):
            yield f"{scores} may be a game, or may not."

    def _not_results(self, drafts: Sequence[DraftGame], mends: Reading) -> ImportIssue | None:
        """Of a tab that has no hands, if it has no results either."""
        rows = [game.hands[0] for game in drafts if any(game.added) and not game.hands[0].is_total]
        if not rows or any(game.numbers != "results" for game in drafts):
            return None
        points = [row.scores for row in rows]
        said = f"this does not look like Hearts, where a hand adds up to {HAND_POINTS}."
        steps = [points[0], *(minus(b, a) for a, b in pairwise(points))]
        if steps[2:] and all(min(step) >= 0 and whole_hands(step) for step in steps):
            said = "each row adds whole games to the one above, as a season’s standings do."
            return rows[1].issue(f"{said} Give each game’s own scores.", "columns")
        for hands in (points, steps):
            [(usual, times)] = Counter(map(sum, hands)).most_common(1)
            if 2 * times > max(len(hands), 2) and usual > 0 and usual % HAND_POINTS:
                said += f" Here the hands add up to {usual:,}, so it is another game."
                return rows[0].issue(said, "columns")
        if any(map(self.accounts.looks_played, drafts)) or Use.SCORES in mends.rows.values():
            return None
        if all(row.number for row in rows) or max(map(max, points)) <= HAND_POINTS:
            issue = rows[0].issue(f"{said} This one makes {sum(points[0]):,}.", "columns")
        else:
            said = "these are no hands, and don’t look like the ends of games."
            issue = replace(rows[0].issue(said, "numbers"), answers=(("results", _AS_RESULTS),))
        return next(unreadable_cells(rows[0]), issue)


def _sums_up(row: DraftGame, games: Sequence[DraftGame]) -> bool:
    """Whether a row has each player's sum, highest, lowest or average in some games."""
    results = [dict(game.result) for game in games]
    return (
        len(games) > 1
        and len(row.result) >= MIN_SEATS
        and any(
            all(
                abs(figure([each[name] for each in results if name in each] or [0]) - stated) < 1
                for name, stated in row.result
            )
            for figure in (sum, max, min, fmean)
        )
    )
