"""What lists and standings know of a game, without reading its lines."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model.records import Player


@dataclass(frozen=True, slots=True)
class Summary:
    """What lists and standings need of a game. Tuples run by seat."""

    totals: tuple[int, ...]
    winners: tuple[int, ...]
    called: bool
    head_start: bool  # someone began with a starting total, or left or joined
    hands: int
    # The rest is over counted hands, leaving out those kept as written.
    known_hands: int
    queen_hands: int  # those whose queen taker is known
    scored: tuple[int, ...]
    queens: tuple[int, ...]
    clean: tuple[int, ...]
    moons: tuple[int, ...]  # suns included
    suns: tuple[int, ...]
    behind: tuple[int, ...]  # the most that each seat trailed the lowest total by
    # Where someone left or joined: those gone by the end, and the hands that each seat missed.
    left: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    missed_queens: tuple[int, ...] = ()  # of `queen_hands`
    # Where there were adjustments, other than starting totals: their points, and the hands that
    # they ended.
    adjusted: tuple[int, ...] = ()
    thrown_in: tuple[int, ...] = ()

    @property
    def result_only(self) -> bool:
        return bool(self.winners) and not (self.hands or self.head_start)


@dataclass(frozen=True, slots=True)
class Listing:
    """A game without its lines."""

    id: str
    day: date | None
    note: str
    players: tuple[Player, ...]
    rules: HouseRules
    summary: Summary
    group: str | None = None
    revision: str = ""

    def __hash__(self) -> int:
        """Hashing every field would take longer than the work that is cached under it."""
        return hash(self.id)

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.summary.left]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)
