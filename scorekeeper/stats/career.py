"""What one player's games say beyond their rank."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from scorekeeper.model import Player
from scorekeeper.stats.records import played_in_full
from scorekeeper.stats.standings import Finish, finishes


def _is_win(finish: Finish) -> bool:
    return finish.place == 1


class HeadToHead(NamedTuple):
    """The games in which a player finished ahead of one rival, level with them, and behind."""

    rival: Player
    ahead: list[Finish]
    level: list[Finish]
    behind: list[Finish]


@dataclass(frozen=True)
class Career:
    """A figure is worked out when it is first asked for. All lists are oldest first."""

    finishes: list[Finish]

    @cached_property
    def current_run(self) -> list[Finish]:
        """Of wins, or of games without one."""
        _, run = next(groupby(reversed(self.finishes), _is_win))
        return list(run)[::-1]

    @cached_property
    def longest_streak(self) -> list[Finish]:
        streaks = (list(run) for won, run in groupby(self.finishes, _is_win) if won)
        return max(streaks, key=len, default=[])

    @cached_property
    def best_and_worst(self) -> tuple[Finish, Finish]:
        """By final total, among the games played in full, if there are any."""
        full = [finish for finish in self.finishes if played_in_full(finish.game)]
        ordered = sorted(full or self.finishes, key=lambda finish: (finish.total, finish.place))
        return ordered[0], ordered[-1]

    @cached_property
    def queen_rate(self) -> float | None:
        taken = sum(each.game.summary.queens[each.seat] for each in self.finishes)
        hands = sum(each.queen_hands for each in self.finishes)
        return taken / hands if hands else None

    @cached_property
    def clean_rate(self) -> float | None:
        clean = sum(each.game.summary.clean[each.seat] for each in self.finishes)
        hands = sum(each.hands for each in self.finishes)
        return clean / hands if hands else None

    @cached_property
    def rivals(self) -> list[HeadToHead]:
        """The one met most often first."""
        found: dict[str, HeadToHead] = {}
        for own in self.finishes:
            for other in finishes(own.game):
                if other.seat != own.seat:
                    duel = found.setdefault(other.player.id, HeadToHead(other.player, [], [], []))
                    if own.place < other.place:
                        duel.ahead.append(own)
                    elif own.place == other.place:
                        duel.level.append(own)
                    else:
                        duel.behind.append(own)
        return sorted(found.values(), key=lambda duel: -len(duel.ahead + duel.level + duel.behind))
