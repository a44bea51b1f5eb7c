"""What one player's games say beyond their rank."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from scorekeeper.model import Player
from scorekeeper.stats.records import played_in_full
from scorekeeper.stats.standings import Finish


@dataclass
class HeadToHead:
    """The games in which a player finished ahead of one rival, level with them, and behind."""

    rival: Player
    ahead: list[Finish] = field(default_factory=list)
    level: list[Finish] = field(default_factory=list)
    behind: list[Finish] = field(default_factory=list)


@dataclass(frozen=True)
class Career:
    """A figure is worked out when it is first asked for. All lists are oldest first."""

    finishes: list[Finish]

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

    @property
    def queen_rate(self) -> float | None:
        taken = sum(game.summary.queens[seat] for game, seat, _ in self.finishes)
        hands = sum(finish.queen_hands for finish in self.finishes)
        return taken / hands if hands else None

    @property
    def clean_rate(self) -> float | None:
        clean = sum(game.summary.clean[seat] for game, seat, _ in self.finishes)
        hands = sum(finish.hands for finish in self.finishes)
        return clean / hands if hands else None

    @cached_property
    def rivals(self) -> list[HeadToHead]:
        """The one met most often first."""
        found: dict[Player, HeadToHead] = {}
        for finish in self.finishes:
            for seat in set(finish.game.seated) - {finish.seat}:
                rival, total = finish.game.players[seat], finish.game.summary.totals[seat]
                duel = found.setdefault(rival, HeadToHead(rival))
                if finish.total < total:
                    duel.ahead.append(finish)
                elif finish.total == total:
                    duel.level.append(finish)
                else:
                    duel.behind.append(finish)
        return sorted(found.values(), key=lambda duel: -len(duel.ahead + duel.level + duel.behind))
