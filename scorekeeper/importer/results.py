"""Rows that are in no game of hands: which of them are the final scores of a game.

A bare result has no proof. It is taken unasked only if it looks like a finished game, and like the
rows around it. Sums and tallies are left out, and whatever could be either is asked about.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.games import dates_of, unreadable_cells
from scorekeeper.importer.hands import is_hand, looks_finished, minus, whole_hands
from scorekeeper.importer.options import Reading, Role, Use
from scorekeeper.importer.splitting import WrittenGame
from scorekeeper.importer.tables import Parting, ScoreRow
from scorekeeper.importer.words import is_date
from scorekeeper.model import search_key

Figures = dict[str, int]  # by player
Played = dict[frozenset[tuple[str, int]], WrittenGame]  # games of hands, by their results


def result_of(game: WrittenGame) -> frozenset[tuple[str, int]]:
    named = zip(map(search_key, game.hands[0].names), game.added, strict=True)
    return frozenset(each for each in named if each[1])


def _has_date(row: ScoreRow) -> bool:
    return any(map(is_date, (row.says(Role.DATE), *row.titles)))


class Results:
    """Sorts a tab's games. `played` are those of the whole file."""

    def __init__(
        self,
        written: Sequence[WrittenGame],
        played: Played,
        said: Reading,
        is_told: bool,
    ) -> None:
        self.games: list[WrittenGame] = []
        self.reasons: dict[int, str] = {}  # why a row is left out
        self.issues: list[ImportIssue] = []
        bare = [game.hands[0] for game in written if game.numbers == "results"]
        if bare and len(bare) == len(written) and not is_told and (issue := _not_hearts(bare)):
            self.issues.append(issue)
            return
        finished = [row.scores for row in bare if looks_finished(row.scores)]
        self.played, self.is_told = played, is_told
        self.are_whole = 2 * sum(map(whole_hands, finished)) > len(finished)
        self.are_dated = bool(played) or 4 * sum(map(_has_date, bare)) >= len(bare)
        self.usual_top = sorted(max(row.scores) for row in bare)[len(bare) // 2] if bare else 0
        # All games so far, those since the last gap or row that was none, and the last one.
        self.seasons = [_Season(), _Season(), _Season()]
        for game in written:
            row, own = game.hands[0], dict(result_of(game))
            is_settled = game.numbers != "results" or said.rows.get(row.rows[0]) is Use.SCORES
            is_game = is_settled or self._is_game(game, own)
            if not is_game or row.parting is Parting.GAP:
                self.seasons[1] = _Season()
            if is_game:
                self.games.append(game)
                self.seasons[2] = _Season()
                for season in self.seasons:
                    season.add(own)
        if self.issues and not (self.games or is_told):
            text = "these are no hands, and don’t look like the ends of games."
            self.issues = [bare[0].issue(text, "numbers")]

    def _is_game(self, game: WrittenGame, own: Figures) -> bool:
        """If not, it has noted the reason or a question."""
        row, top = game.hands[0], max(game.added)
        if twin := self.played.get(result_of(game)):
            twin.date_elsewhere = "" if dates_of(twin) else next(iter(dates_of(game)), "")
            self.reasons[row.rows[0]] = "the hands of that game are there too"
            return False
        if row.is_total or any(season.is_summed_by(own) for season in self.seasons):
            self.reasons[row.rows[0]] = "that sums up other games"
            return False
        is_finished = looks_finished(row.scores, game.target)
        is_whole = whole_hands(row.scores) and top < game.target + 2 * HAND_POINTS
        if _has_date(row):
            is_plain = (
                is_finished or is_whole or (self.is_told and own) or any(unreadable_cells(row))
            )
        elif self.played or any(season.is_echoed_by(own) for season in self.seasons):
            is_plain = False
        elif self.is_told and not self.are_dated:
            is_plain = self.usual_top < 2 * top < 3 * self.usual_top
        else:
            is_plain = is_finished and (is_whole or not self.are_whole)
        is_like_the_rest = top >= QUEEN_POINTS and (_has_date(row) or not self.are_dated)
        if not is_plain and (is_like_the_rest or is_finished or is_whole or is_hand(row.scores)):
            text = f"{', '.join(filter(None, row.cells))} may be a game, or may not."
            self.issues.append(row.issue(text, "rows"))
        return bool(is_plain)


class _Season:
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


def _not_hearts(bare: Sequence[ScoreRow]) -> ImportIssue | None:
    """Of rows that are no hands, if they are no results either. Nothing may advise taking them."""
    rows = [row for row in bare[:200] if any(row.scores) and not row.is_total]
    if not rows:
        return next(unreadable_cells(bare[0]), None)
    points = [row.scores for row in rows]
    said = f"This does not look like Hearts, where a hand adds up to {HAND_POINTS}."
    for hands in (points, [points[0], *(minus(b, a) for a, b in pairwise(points))]):
        [(usual, times)] = Counter(map(sum, hands)).most_common(1)
        if 2 * times > max(len(hands), 2) and usual > 0 and usual % HAND_POINTS:
            said += f" Here the hands add up to {usual:,}, so it is another game."
            return replace(rows[0].issue("", "columns"), text=said)
    are_numbered = all(row.number for row in rows) and not any(map(looks_finished, points))
    if are_numbered or max(map(max, points)) <= HAND_POINTS:
        said += f" Most here don’t: {rows[0].place} makes {sum(points[0]):,}."
        return next(unreadable_cells(rows[0]), replace(rows[0].issue("", "columns"), text=said))
    return None
