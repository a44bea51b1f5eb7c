"""A rating that weighs each finish by who else was at the table."""

from collections.abc import Sequence
from typing import Any

START = 1000
_POINTS_PER_MU = 10


class Ratings:
    """Everyone's rating, moved game by game with openskill's Plackett-Luce model.

    It rates a whole finishing order, so players of equal skill stay level whatever sizes of table
    they sit at. What is shown is the estimate itself: the usual cautious figure (less three
    deviations) would reward turning up.
    """

    def __init__(self) -> None:
        from openskill.models import PlackettLuce  # not needed until someone asks

        # Beta is the luck in one game. At its default, a sixth of this, ratings chase each night.
        self._model = PlackettLuce(beta=25.0)
        self._known: dict[str, Any] = {}

    def after(self, player_ids: Sequence[str], places: Sequence[int]) -> list[float]:
        teams = [[self._known.get(each) or self._model.rating()] for each in player_ids]
        rated = [team[0] for team in self._model.rate(teams, ranks=list(map(float, places)))]
        self._known.update(zip(player_ids, rated, strict=True))
        return [START + _POINTS_PER_MU * (rating.mu - self._model.mu) for rating in rated]
