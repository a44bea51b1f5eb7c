"""A rating that weighs each finish by who else was at the table."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import lcm
from statistics import fmean, median

from openskill.models import PlackettLuce

from scorekeeper.stats.standings import GAMES_KEPT

FIRST_RATING = 1000
_POINTS_PER_MU = 10
# Beta is the luck in one game. At its default, a sixth of this, ratings chase each night.
_MODEL = PlackettLuce(beta=25.0)

Skill = tuple[float, float]  # openskill's mu and sigma


class Ratings:
    """Everyone's rating, moved game by game with openskill's Plackett-Luce model.

    It rates a whole finishing order, so players of equal skill stay level whatever sizes of table
    they sit at. What is shown is the estimate itself: the usual cautious figure (less three
    deviations) would reward turning up.
    """

    def __init__(self) -> None:
        self._known: dict[str, Skill] = defaultdict(lambda: (_MODEL.mu, _MODEL.sigma))

    def add(self, player_ids: Sequence[str], places: Sequence[int]) -> None:
        by_seat = zip(places, (self._known[each] for each in player_ids), player_ids, strict=True)
        # In order of finish from here on, so that the seats cannot matter.
        places, skills, ids = zip(*sorted(by_seat), strict=True)
        self._known.update(zip(ids, _after_game(skills, places), strict=True))

    def of(self, player_id: str) -> float:
        return FIRST_RATING + _POINTS_PER_MU * (self._known[player_id][0] - _MODEL.mu)


@lru_cache(maxsize=GAMES_KEPT)
def _after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    return _with_ties(skills, places) if len(set(places)) < len(places) else _rate(skills)


def _rate(skills: Sequence[Skill], ranks: list[float] | None = None) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks)
    return [(rating.mu, rating.sigma) for [rating] in teams]


def _with_ties(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Rates the game with tied players taking turns at the places that they share.

    openskill is never shown a tie: its releases disagree about them, and 6.2.0 gives joint
    winners no more than third place.
    """
    ties = [list(tie) for _, tie in groupby(range(len(places)), places.__getitem__)]
    turns = [
        _rate(skills, [at for tie in ties for at in _rotated(tie, turn)])
        for turn in range(lcm(*map(len, ties)))
    ]
    rated = []
    for tie in ties:
        change = _shared([[turn[at][0] - skills[at][0] for turn in turns] for at in tie])
        rated += [(skills[at][0] + change, fmean(turn[at][1] for turn in turns)) for at in tie]
    return rated


def _rotated(tie: list[int], turn: int) -> list[int]:
    by = turn % len(tie)
    return tie[by:] + tie[:by]


def _shared(changes: list[list[float]]) -> float:
    """One change for all in a tie: the mean, kept between each one's worst and best place."""
    return median([max(map(min, changes)), fmean(map(fmean, changes)), min(map(max, changes))])
