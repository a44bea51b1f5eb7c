"""Rows that are in no game of hands: which of them are the final scores of a game.

A bare result has no proof. It is taken unasked only if it looks like a finished game, and like the
rows around it. Sums and tallies are left out, and whatever could be either is asked about.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from scorekeeper.formats.cells import quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Reading, Role, Use
from scorekeeper.importer.dates import find_date, is_date
from scorekeeper.importer.games import dates_of, unreadable_cells
from scorekeeper.importer.hands import could_be_hand, looks_finished, minus, whole_hands
from scorekeeper.importer.splitting import DraftGame
from scorekeeper.importer.tables import Parting, ScoreRow
from scorekeeper.model import search_key

COPIED = "that is on an earlier tab too"
_AS_RESULTS = "Final scores of games of Hearts, in which the lowest won"

Figures = dict[str, int]  # by player
NamedTotals = frozenset[tuple[str, int]]


def result_of(game: DraftGame) -> NamedTotals:
    named = zip(map(search_key, game.hands[0].names), game.added, strict=True)
    return frozenset(each for each in named if each[1])


def _has_date(row: ScoreRow) -> bool:
    return any(map(is_date, (row.says(Role.DATE), row.footer, *row.titles)))


def _may_be_one(game: DraftGame, other: DraftGame) -> bool:
    """Unless their dates tell them apart."""
    days = ([*filter(None, map(find_date, dates_of(each)))][:1] for each in (game, other))
    return len({day for own in days for day in own}) < 2


class Twins:
    """A file's games by their results, since people write one game in several places."""

    def __init__(self, drafts: Sequence[DraftGame]) -> None:
        self.played = {result_of(game): game for game in drafts if game.numbers != "results"}
        self.taken: dict[NamedTotals, DraftGame] = {}  # so far, of either kind

    @cached_property
    def but_for_one(self) -> dict[NamedTotals, DraftGame]:
        return {result - {each}: game for result, game in self.played.items() for each in result}

    def like(self, game: DraftGame, result: NamedTotals) -> DraftGame | None:
        """An earlier game with that result, or one of hands that differs in one total."""
        near = (self.but_for_one.get(result - {each}) for each in result)
        found = filter(None, (self.taken.get(result), *near))
        return next((other for other in found if _may_be_one(game, other)), None)

    def is_copy(self, game: DraftGame, result: NamedTotals) -> bool:
        """Whether an earlier tab has the same game, row for row."""
        other = self.taken.get(result)
        is_elsewhere = other and other.hands[0].tab is not game.hands[0].tab
        return bool(
            other and is_elsewhere and other.scores == game.scores and _may_be_one(game, other)
        )


class Sifter:
    """Sorts a tab's drafts into games, rows to leave out, and issues. `twins` span the file."""

    def __init__(
        self, drafts: Sequence[DraftGame], twins: Twins, mends: Reading, is_told: bool
    ) -> None:
        self.games: list[DraftGame] = []
        self.reasons: dict[int, str] = {}  # why a row is left out
        self.issues: list[ImportIssue] = []
        bare = [game.hands[0] for game in drafts if game.numbers == "results"]
        if bare and len(bare) == len(drafts) and not is_told and (issue := _not_hearts(bare)):
            self.issues.append(issue)
            return
        finished = [row.scores for row in bare if looks_finished(row.scores)]
        self.twins, self.is_told = twins, is_told
        self.are_whole = 2 * sum(map(whole_hands, finished)) > len(finished)
        self.are_dated = bool(twins.played) or 4 * sum(map(_has_date, bare)) >= len(bare)
        self.usual_top = sorted(max(row.scores) for row in bare)[len(bare) // 2] if bare else 0
        self.all_games = _GamesAbove()
        self.since_gap = _GamesAbove()  # or since a row that was no game
        self.last_game = _GamesAbove()
        for game in drafts:
            row, result = game.hands[0], result_of(game)
            is_kept = mends.rows.get(row.rows[0]) is Use.SCORES
            if not is_kept and twins.is_copy(game, result):
                numbers = (number for each in game.rows for number in each.rows)
                self.reasons |= dict.fromkeys(numbers, COPIED)
                continue
            is_game = is_kept or game.numbers != "results" or self._is_game(game, result)
            if not is_game or row.parting is Parting.GAP:
                self.since_gap = _GamesAbove()
            if is_game:
                self.games.append(game)
                twins.taken[result] = game
                self.last_game = _GamesAbove()
                for tally in self.tallies:
                    tally.add(dict(result))
        if self.issues and not (self.games or is_told):
            issue = bare[0].issue(
                "these are no hands, and don’t look like the ends of games.", "numbers"
            )
            self.issues = [replace(issue, answers=(("results", _AS_RESULTS),))]
        if self.games and not (self.are_whole or twins.played or mends.columns):
            self.issues += _columns_of_no_player(self.games[0].hands[0], self.all_games)

    @property
    def tallies(self) -> tuple["_GamesAbove", ...]:
        """The runs of games that a row under them may be about."""
        return self.all_games, self.since_gap, self.last_game

    def _is_game(self, game: DraftGame, result: NamedTotals) -> bool:
        """If not, it has noted the reason or an issue."""
        row, top, own = game.hands[0], max(game.added), dict(result)
        if twin := self.twins.played.get(result):
            if not dates_of(twin):
                twin.date_elsewhere = next(iter(dates_of(game)), "")
            self.reasons[row.rows[0]] = "the hands of that game are there too"
            return False
        if row.is_total or any(tally.is_summed_by(own) for tally in self.tallies):
            self.reasons[row.rows[0]] = "that sums up other games"
            return False
        is_finished = looks_finished(row.scores, game.target)
        is_whole = whole_hands(row.scores) and top < game.target + 2 * HAND_POINTS
        is_usual = self.usual_top < 2 * top < 3 * self.usual_top
        said = "may be a game, or may not."
        if own and (twin := self.twins.like(game, result)):
            is_plain, said = False, f"may be the game of {twin.hands[0].where} again."
        elif _has_date(row):
            is_likely = is_usual and (is_whole or self.is_told)
            is_plain = is_finished or is_likely or any(unreadable_cells(row))
        elif self.twins.played or any(tally.is_echoed_by(own) for tally in self.tallies):
            is_plain = False
        elif self.is_told and not self.are_dated:
            is_plain = is_usual
        else:
            is_plain = is_finished and (is_whole or not self.are_whole)
        is_like_the_rest = top >= QUEEN_POINTS and (_has_date(row) or not self.are_dated)
        is_possible = is_like_the_rest or is_finished or is_whole or could_be_hand(row.scores)
        if is_possible and not is_plain:
            self.issues.append(row.issue(f"{', '.join(filter(None, row.cells))} {said}", "rows"))
        return is_plain


class _GamesAbove:
    """Some games, to know the rows that people write under them."""

    def __init__(self) -> None:
        self.games = 0
        self.counts: Counter[str] = Counter()
        self.sums: Counter[str] = Counter()
        self.highest: Figures = {}
        self.lowest: Figures = {}

    def add(self, result: Figures) -> None:
        self.games += 1
        self.counts.update(result.keys())
        self.sums.update(result)
        for name, total in result.items():
            self.highest[name] = max(self.highest.get(name, total), total)
            self.lowest[name] = min(self.lowest.get(name, total), total)

    def is_summed_by(self, row: Figures) -> bool:
        """Give or take one slip."""
        agree = sum(self.sums[name] == figure for name, figure in row.items())
        return self.games > 1 and agree >= max(len(row) - 1, MIN_SEATS)

    def is_echoed_by(self, row: Figures) -> bool:
        is_mean = all(
            abs(self.sums[n] - x * self.counts[n]) < self.counts[n] for n, x in row.items()
        )
        return is_mean or row in (self.highest, self.lowest)


def _columns_of_no_player(row: ScoreRow, tally: _GamesAbove) -> Iterator[ImportIssue]:
    """A column of drinks or stakes would win every game, where no sums show it to be no player."""
    for seat, name in enumerate(row.names if len({*row.columns}) > 1 else ()):
        key = search_key(name)
        if tally.counts[key] > 2 and tally.highest[key] < QUEEN_POINTS:
            text = f"{quoted(name)} never has {QUEEN_POINTS} or more. Is that column a player’s?"
            yield row.issue(text, "columns", seat)


def _not_hearts(bare: Sequence[ScoreRow]) -> ImportIssue | None:
    """Of rows that are no hands, if they are no results either. Nothing may advise taking them."""
    rows = [row for row in bare[:200] if any(row.scores) and not row.is_total]
    if not rows:
        return next(unreadable_cells(bare[0]), None)
    points = [row.scores for row in rows]
    said = f"This does not look like Hearts, where a hand adds up to {HAND_POINTS}."
    steps = [points[0], *(minus(b, a) for a, b in pairwise(points))]
    if steps[2:] and all(min(step) >= 0 and whole_hands(step) for step in steps):
        said = "each row adds whole games to the one above, as a season’s standings do."
        return rows[1].issue(f"{said} Give each game’s own scores.", "columns")
    for hands in (points, steps):
        [(usual, times)] = Counter(map(sum, hands)).most_common(1)
        if 2 * times > max(len(hands), 2) and usual > 0 and usual % HAND_POINTS:
            said += f" Here the hands add up to {usual:,}, so it is another game."
            return replace(rows[0].issue("", "columns"), text=said)
    are_numbered = all(row.number for row in rows) and not any(map(looks_finished, points))
    if are_numbered or max(map(max, points)) <= HAND_POINTS:
        said += f" Most here don’t: {rows[0].where} makes {sum(points[0]):,}."
        return next(unreadable_cells(rows[0]), replace(rows[0].issue("", "columns"), text=said))
    return None
