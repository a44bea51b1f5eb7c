"""Which way the cards are passed, and who deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

DIRECTIONS = ("left", "right", "second_left", "second_right", "across", "hold")

_CYCLES = {
    "standard": ("left", "right", "across", "hold"),
    "no_hold": ("left", "right", "across"),
    "left_across_right": ("left", "across", "right", "hold"),
    "left_right": ("left", "right"),
    "left": ("left",),
    "never": ("hold",),
    "every_seat": DIRECTIONS,
}
_STEPS = {"left": 1, "right": -1, "second_left": 2, "second_right": -2, "hold": 0}


@dataclass(frozen=True, slots=True)
class Turn:
    """The pass and the dealer of one hand."""

    number: int
    direction: str
    dealer: int
    line_id: str | None = None  # the hand it was set for, while that is off the sheet


def pass_cycle(passing: str, seats: int) -> tuple[str, ...]:
    return tuple(
        direction
        for direction in _CYCLES[passing]
        if not (direction == "across" and seats % 2)
        and not (direction.startswith("second") and seats < 5)
    )


def pass_to(direction: str, seats: int) -> tuple[int, ...] | None:
    """The seat that each seat passes to, or None on a hold."""
    step = seats // 2 if direction == "across" else _STEPS[direction]
    return tuple((seat + step) % seats for seat in range(seats)) if step else None


def rotation(passing: str, seats: int, dealer: int, set_turns: Sequence[Turn]) -> Iterator[Turn]:
    """The turn of hand 1, 2, 3 and so on, going on from wherever the table has set one."""
    cycle = pass_cycle(passing, seats)
    set_at = {turn.number: turn for turn in set_turns}
    step = 0
    for number in count(1):
        if turn := set_at.get(number):
            dealer = turn.dealer
            step = cycle.index(turn.direction) if turn.direction in cycle else step
        yield Turn(number, cycle[step], dealer)
        step, dealer = (step + 1) % len(cycle), (dealer + 1) % seats
