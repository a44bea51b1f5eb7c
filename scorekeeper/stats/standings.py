"""The one ranking, for a day, a year or all time, and the figures that it shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from scorekeeper.hearts.sheet import places
from scorekeeper.language import N_, number, percent
from scorekeeper.model import Listing, Player, note_key

RANKED_BY = N_("Ranked by wins, then by opponents beaten, then by fewest points a hand.")


class Finish(NamedTuple):
    """One player's part in one finished game."""

    game: Listing
    seat: int
    place: int

    @property
    def player(self) -> Player:
        return self.game.players[self.seat]

    @property
    def total(self) -> int:
        return self.game.summary.totals[self.seat]

    @property
    def hands(self) -> int:
        """The hands with known points that the player was there for."""
        return self._there_for(self.game.summary.known_hands, self.game.summary.missed)

    @property
    def queen_hands(self) -> int:
        """The hands with a known queen that the player was there for."""
        return self._there_for(self.game.summary.queen_hands, self.game.summary.missed_queens)

    def _there_for(self, hands: int, missed: Sequence[int]) -> int:
        return hands - missed[self.seat] if missed else hands


def finishes(game: Listing) -> list[Finish]:
    """A game counts for those who were there at its end."""
    seated = game.seated
    places_at_table = places([game.summary.totals[seat] for seat in seated])
    return [Finish(game, seat, place) for seat, place in zip(seated, places_at_table, strict=True)]


@dataclass
class Standing:
    player: Player
    finishes: list[Finish] = field(default_factory=list)  # oldest first
    rating: float = 0  # only a season has any
    wins: int = 0
    opponents: int = 0
    beaten: float = 0  # of those. Finishing level counts half.
    hands: int = 0  # those thrown in too
    points: int = 0  # of those hands, with adjustments
    total: int = 0  # of final totals
    rank: int = 0
    climbed: int = 0  # places, on the last day of play
    # The digits that the second and third figures need, for the ranking to be checked.
    beaten_digits: int = 0
    points_digits: int = 1
    points_decide: bool = False

    @property
    def beaten_shown(self) -> str:
        return percent(self.share_beaten, self.beaten_digits)

    @property
    def points_shown(self) -> str:
        return number(self.points_a_hand, self.points_digits)

    @property
    def games(self) -> int:
        return len(self.finishes)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def share_beaten(self) -> float:
        return self.beaten / self.opponents

    @property
    def points_a_hand(self) -> float | None:
        return self.points / self.hands if self.hands else None

    def add(self, finish: Finish, places_at_table: Sequence[int]) -> None:
        summary, seat, place = finish.game.summary, finish.seat, finish.place
        level = places_at_table.count(place) - 1
        self.finishes.append(finish)
        self.wins += place == 1
        self.opponents += len(places_at_table) - 1
        self.beaten += len(places_at_table) - place - level / 2
        self.hands += finish.hands
        self.points += summary.scored[seat]
        self.total += summary.totals[seat]
        if summary.adjusted:
            self.hands += summary.thrown_in[seat]
            self.points += summary.adjusted[seat]


def standings(games: Sequence[Listing]) -> list[Standing]:
    """In rank order, from finished games, oldest first."""
    found: dict[str, Standing] = {}
    before: dict[str, int] | None = None
    for game in games:
        if before is None and game.day == games[-1].day:
            before = {each.player.id: each.rank for each in _ranked(found.values())}
        finished = finishes(game)
        places_at_table = [finish.place for finish in finished]
        for finish in finished:
            player = finish.player
            if player.id not in found:
                found[player.id] = Standing(player)
            found[player.id].add(finish, places_at_table)
    ranking = _ranked(found.values())
    for standing in ranking:
        standing.climbed = (before or {}).get(standing.player.id, standing.rank) - standing.rank
    _choose_digits(ranking)
    return ranking


def _ranked(everyone: Iterable[Standing]) -> list[Standing]:
    """Most wins; then the larger share of opponents beaten; then the fewest points a hand.

    Points part only those who both have hands, so someone with none is level with the best.
    """
    ranking: list[Standing] = []
    for _, tied in groupby(sorted(everyone, key=_wins_and_share), _wins_and_share):
        level = list(tied)
        known = {s.player: s.points_a_hand for s in level if s.points_a_hand is not None}
        points = [known.get(s.player, min(known.values(), default=0)) for s in level]
        for standing, place in zip(level, places(points), strict=True):
            standing.rank = len(ranking) + place
        ranking += sorted(level, key=lambda s: (s.rank, note_key(s.player.name)))
    return ranking


def _wins_and_share(standing: Standing) -> tuple[int, float]:
    return -standing.wins, -standing.share_beaten


def _choose_digits(ranking: Sequence[Standing]) -> None:
    for standing in ranking:
        shares = {s.share_beaten for s in ranking if s.wins == standing.wins}
        level = (s for s in ranking if _wins_and_share(s) == _wins_and_share(standing))
        points = {s.points_a_hand for s in level if s.points_a_hand is not None}
        standing.beaten_digits = _digits_to_tell_apart(shares, percent, 0)
        standing.points_digits = _digits_to_tell_apart(points, number, 1)
        standing.points_decide = len(points) > 1 and standing.hands > 0


def _digits_to_tell_apart(
    among: set[float], spell: Callable[[float, int], str], digits: int
) -> int:
    """More than usual only where two that differ would look alike."""
    while len(among) > 1 and len({spell(each, digits) for each in among}) < len(among):
        digits += 1
    return digits


class Figure(NamedTuple):
    heading: str
    shown: Callable[[Standing], object]
    value: Callable[[Standing], Any]
    lowest_first: bool = False


# By the name that sorts by it.
FIGURES = {
    "rank": Figure(N_("Rank"), lambda s: s.rank, lambda s: s.rank, lowest_first=True),
    "name": Figure(
        N_("Player"), lambda s: s.player.name, lambda s: note_key(s.player.name), lowest_first=True
    ),
    "wins": Figure(N_("Wins"), lambda s: s.wins, lambda s: s.wins),
    "beaten": Figure(N_("Opponents beaten"), lambda s: s.beaten_shown, lambda s: s.share_beaten),
    "points": Figure(
        N_("Points a hand"), lambda s: s.points_shown, lambda s: s.points_a_hand, lowest_first=True
    ),
    "games": Figure(N_("Games"), lambda s: s.games, lambda s: s.games),
    "rate": Figure(N_("Win rate"), lambda s: percent(s.win_rate), lambda s: s.win_rate),
    "rating": Figure(N_("Rating"), lambda s: round(s.rating), lambda s: s.rating),
}


def sorted_by(ranking: Sequence[Standing], sort: str) -> list[Standing]:
    """`sort` is one of FIGURES, after a minus for the other way round. Blanks stay last."""
    figure = FIGURES[sort.removeprefix("-")]
    falls = figure.lowest_first == sort.startswith("-")
    known = [standing for standing in ranking if figure.value(standing) is not None]
    blank = [standing for standing in ranking if figure.value(standing) is None]
    return sorted(known, key=figure.value, reverse=falls) + blank
