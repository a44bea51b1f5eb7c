"""What a line of the sheet can hold: a hand, or one of the few things that are none.

`reseated(order)` moves an entry to a new seat order, where `order[new seat]` is the old seat.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

HAND_POINTS = 26
QUEEN_POINTS = 13


@dataclass(frozen=True, slots=True)
class Hand:
    """What was taken, never what it scored: with the jack, 16-0-0-0 could be either of two."""

    points: tuple[int, ...]
    queen: int | None = None
    jack: int | None = None
    no_tricks: tuple[int, ...] = ()
    sun: bool = False
    moon: str | None = None

    @property
    def shooter(self) -> int | None:
        return self.points.index(HAND_POINTS) if HAND_POINTS in self.points else None

    def agrees_with(self, other: "Hand") -> bool:
        """Whether both tell of the same hand. An unknown queen taker contradicts nobody."""
        if None in (self.queen, other.queen):
            return replace(self, queen=other.queen) == other
        return self == other

    def reseated(self, order: Sequence[int]) -> "Hand":
        return replace(
            self,
            points=tuple(self.points[old] for old in order),
            queen=None if self.queen is None else order.index(self.queen),
            jack=None if self.jack is None else order.index(self.jack),
            no_tricks=tuple(sorted(order.index(seat) for seat in self.no_tricks)),
        )


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points added to one seat, or taken off it: between hands, or in the place of one."""

    seat: int
    points: int
    reason: str
    ends_hand: bool = False

    def reseated(self, order: Sequence[int]) -> "Adjustment":
        return replace(self, seat=order.index(self.seat))


@dataclass(frozen=True, slots=True)
class Written:
    """An imported hand that no deal could produce. Its scores count as they were written."""

    scores: tuple[int, ...]

    def reseated(self, order: Sequence[int]) -> "Written":
        return Written(tuple(self.scores[old] for old in order))


@dataclass(frozen=True, slots=True)
class SeatChange:
    """Someone leaves, someone joins on a total, or both. Everyone keeps a seat on the sheet."""

    leaves: int | None = None
    joins: int | None = None
    total: int | None = 0  # None: the leaver's, whatever corrections make of it

    def reseated(self, order: Sequence[int]) -> "SeatChange":
        leaves, joins = (
            None if old is None else order.index(old) for old in (self.leaves, self.joins)
        )
        return SeatChange(leaves, joins, self.total)


@dataclass(frozen=True, slots=True)
class Result:
    """The final totals of a game whose hands are not known. It is that game's only line."""

    scores: tuple[int, ...]

    def reseated(self, order: Sequence[int]) -> "Result":
        return Result(tuple(self.scores[old] for old in order))


Entry = Hand | Adjustment | Written | SeatChange | Result


def is_hand(entry: Entry) -> bool:
    """Whether it takes a hand's number, so that the pass and the deal move on."""
    return entry.ends_hand if isinstance(entry, Adjustment) else isinstance(entry, Hand | Written)


def widened(entry: Entry, by: int = 1) -> Entry:
    """The entry with more seats at the end, which had no part in it."""
    if isinstance(entry, Hand):
        return replace(entry, points=entry.points + (0,) * by)
    return Written(entry.scores + (0,) * by) if isinstance(entry, Written) else entry
