"""A rating that weighs each finish by who else was at the table."""

from collections.abc import Sequence
from typing import Any

START = 1000
_POINTS_PER_MU = 10

# When one game ends, every game before it rates as it did, and the model is half the work.
_rated: dict[tuple[float, ...], list[tuple[float, float]]] = {}
_MOST_REMEMBERED = 25_000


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
        for each in set(player_ids) - self._known.keys():
            self._known[each] = self._model.rating()
        table = [self._known[each] for each in player_ids]
        game = (*places, *(rating.mu for rating in table), *(rating.sigma for rating in table))
        if (rated := _rated.get(game)) is None:
            teams = self._model.rate([[rating] for rating in table], ranks=list(map(float, places)))
            if len(_rated) >= _MOST_REMEMBERED:
                _rated.clear()
            rated = _rated[game] = [(rating.mu, rating.sigma) for [rating] in teams]
        for rating, (mu, sigma) in zip(table, rated, strict=True):
            rating.mu, rating.sigma = mu, sigma
        return [START + _POINTS_PER_MU * (mu - self._model.mu) for mu, _ in rated]
