"""The one ranking, for a day, a year or all time, and the figures that it shows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, groupby
from typing import Any, NamedTuple

from scorekeeper.hearts.sheet import places
from scorekeeper.language import N_, number, percent
from scorekeeper.model import Listing, Player, note_key

GAMES_KEPT = 25_000  # with what is worked out for each, which is wanted again as each game ends
RANKED_BY = N_("Ranked by wins, then by opponents beaten, then by fewest points a hand.")


class Finish(NamedTuple):
    """One player's part in one finished game."""

    game: Listing
    seat: int
    player: Player
    total: int
    place: int
    opponents: int
    beaten: float  # of those. Finishing level counts half.
    hands: int  # with known points, that the player was there for
    queen_hands: int  # the same, with a known queen
    thrown_in: int  # further hands, which a penalty ended
    points: int  # of all those hands, with adjustments


@lru_cache(maxsize=GAMES_KEPT)
def finishes(game: Listing) -> list[Finish]:
    """A game counts for those who were there at its end."""
    summary, seated = game.summary, game.seated
    at_table, none = places([summary.totals[seat] for seat in seated]), [0] * len(game.players)
    return [
        Finish(
            game,
            seat,
            game.players[seat],
            summary.totals[seat],
            place,
            opponents=len(seated) - 1,
            beaten=len(seated) - place - (at_table.count(place) - 1) / 2,
            hands=summary.known_hands - (summary.missed or none)[seat],
            queen_hands=summary.queen_hands - (summary.missed_queens or none)[seat],
            thrown_in=(summary.thrown_in or none)[seat],
            points=summary.scored[seat] + (summary.adjusted or none)[seat],
        )
        for seat, place in zip(seated, at_table, strict=True)
    ]


class Standing:
    rank = 0
    climbed = 0  # places, on the last day of play
    rating = 0.0  # only a season has any

    def __init__(self, own: list[Finish], ranking: list["Standing"]) -> None:
        """From one player's finishes, oldest first."""
        self.finishes, self._ranking = own, ranking
        self.player, self.games = own[0].player, len(own)
        self.wins = sum(each.place == 1 for each in own)
        self.share_beaten = sum(each.beaten for each in own) / sum(each.opponents for each in own)
        hands = sum(each.hands + each.thrown_in for each in own)
        self.points_a_hand = sum(each.points for each in own) / hands if hands else None

    @property
    def total(self) -> int:
        return sum(each.total for each in self.finishes)

    @property
    def beaten_shown(self) -> str:
        shares = {other.share_beaten for other in self._ranking if other.wins == self.wins}
        return _told_apart(self.share_beaten, shares, percent, 0)

    @property
    def points_shown(self) -> str:
        return _told_apart(self.points_a_hand, self._points_of_equals, number, 1)

    @property
    def points_decide(self) -> bool:
        return len(self._points_of_equals) > 1 and self.points_a_hand is not None

    @cached_property
    def _points_of_equals(self) -> set[float]:
        level = (s for s in self._ranking if _wins_and_share(s) == _wins_and_share(self))
        return {s.points_a_hand for s in level if s.points_a_hand is not None}


def standings(games: Sequence[Listing]) -> list[Standing]:
    """Most wins; then the larger share of opponents beaten; then the fewest points a hand.

    Points part only those who both have hands, so someone with none is level with the best.
    """
    by_player = defaultdict(list)
    for finish in chain.from_iterable(map(finishes, games)):
        by_player[finish.player.id].append(finish)
    ranking: list[Standing] = []
    everyone = sorted((Standing(own, ranking) for own in by_player.values()), key=_wins_and_share)
    for _, tied in groupby(everyone, _wins_and_share):
        level = list(tied)
        best = min((s.points_a_hand for s in level if s.points_a_hand is not None), default=0)
        points = [best if s.points_a_hand is None else s.points_a_hand for s in level]
        for standing, place in zip(level, places(points), strict=True):
            standing.rank = len(ranking) + place
        ranking += sorted(level, key=lambda s: (s.rank, note_key(s.player.name)))
    return ranking


def _wins_and_share(standing: Standing) -> tuple[int, float]:
    return -standing.wins, -standing.share_beaten


def _told_apart(
    figure: float | None, among: set[float], spell: Callable[[float | None, int], str], digits: int
) -> str:
    """With more digits than usual where two that differ would look alike."""
    while len(among) > 1 and len({spell(each, digits) for each in among}) < len(among):
        digits += 1
    return spell(figure, digits)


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
    "rate": Figure(N_("Win rate"), lambda s: percent(s.wins / s.games), lambda s: s.wins / s.games),
    "rating": Figure(N_("Rating"), lambda s: round(s.rating), lambda s: s.rating),
}


def sorted_by(ranking: Sequence[Standing], sort: str) -> list[Standing]:
    """`sort` is one of FIGURES, after a minus for the other way round. Blanks stay last."""
    figure = FIGURES[sort.removeprefix("-")]
    falls = figure.lowest_first == sort.startswith("-")
    known = [standing for standing in ranking if figure.value(standing) is not None]
    blank = [standing for standing in ranking if figure.value(standing) is None]
    return sorted(known, key=figure.value, reverse=falls) + blank
