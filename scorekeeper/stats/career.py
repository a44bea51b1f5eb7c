"""What one player's games say beyond their rank. Each figure keeps the games behind it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from scorekeeper.model import Player
from scorekeeper.stats.records import played_in_full
from scorekeeper.stats.standings import Finish


@dataclass
class HeadToHead:
    """The games in which a player finished ahead of one rival, level with them, and behind."""

    rival: Player
    together: list[Finish] = field(default_factory=list)
    ahead: list[Finish] = field(default_factory=list)
    level: list[Finish] = field(default_factory=list)
    behind: list[Finish] = field(default_factory=list)


class HowOften(NamedTuple):
    times: int
    hands: int

    @property
    def rate(self) -> float | None:
        return self.times / self.hands if self.hands else None


@dataclass(frozen=True)
class Career:
    """A figure is worked out when it is first asked for. All lists are oldest first."""

    finishes: list[Finish]

    @cached_property
    def places(self) -> Counter[int]:
        return Counter(finish.place for finish in self.finishes)

    def placed(self, place: int) -> list[Finish]:
        return [finish for finish in self.finishes if finish.place == place]

    @cached_property
    def _runs(self) -> list[list[Finish]]:
        """Of wins, and of games without one, by turns."""
        return [list(run) for _, run in groupby(self.finishes, lambda finish: finish.place == 1)]

    @property
    def current_run(self) -> list[Finish]:
        return self._runs[-1]

    @cached_property
    def longest_streak(self) -> list[Finish]:
        return max((run for run in self._runs if run[0].place == 1), key=len, default=[])

    @cached_property
    def best_and_worst(self) -> tuple[Finish, Finish]:
        """By final total, among the games played in full, if there are any."""
        full = [finish for finish in self.finishes if played_in_full(finish.game)]
        ordered = sorted(full or self.finishes, key=lambda finish: (finish.total, finish.place))
        return ordered[0], ordered[-1]

    @cached_property
    def queens(self) -> HowOften:
        taken = sum(game.summary.queens[seat] for game, seat, _ in self.finishes)
        return HowOften(taken, sum(finish.queen_hands for finish in self.finishes))

    @cached_property
    def clean(self) -> HowOften:
        clean = sum(game.summary.clean[seat] for game, seat, _ in self.finishes)
        return HowOften(clean, sum(finish.hands for finish in self.finishes))

    @cached_property
    def rivals(self) -> list[HeadToHead]:
        """The one met most often first."""
        found: dict[Player, HeadToHead] = {}
        for finish in self.finishes:
            for seat in set(finish.game.seated) - {finish.seat}:
                rival, total = finish.game.players[seat], finish.game.summary.totals[seat]
                duel = found.setdefault(rival, HeadToHead(rival))
                duel.together.append(finish)
                if finish.total < total:
                    duel.ahead.append(finish)
                elif finish.total == total:
                    duel.level.append(finish)
                else:
                    duel.behind.append(finish)
        return sorted(found.values(), key=lambda duel: -len(duel.together))

    @property
    def beaten_most_by(self) -> list[HeadToHead]:
        most = max(len(duel.behind) for duel in self.rivals)
        return [duel for duel in self.rivals if most and len(duel.behind) == most]
