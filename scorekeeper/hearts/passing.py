"""Which way the cards are passed, and who deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    SECOND_LEFT = "second_left"
    SECOND_RIGHT = "second_right"
    ACROSS = "across"
    HOLD = "hold"


DIRECTIONS = tuple(direction.value for direction in Direction)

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


@cache
def pass_cycle(passing: str, seats: int) -> tuple[str, ...]:
    return tuple(
        direction
        for direction in _CYCLES[passing]
        if not (direction == Direction.ACROSS and seats % 2)
        and not (direction in (Direction.SECOND_LEFT, Direction.SECOND_RIGHT) and seats < 5)
    )


def pass_to(direction: str, seats: int) -> tuple[int, ...] | None:
    """The seat that each seat passes to, or None on a hold."""
    step = seats // 2 if direction == Direction.ACROSS else _STEPS[direction]
    return tuple((seat + step) % seats for seat in range(seats)) if step else None


def receivers(direction: str, seated: Sequence[int]) -> dict[int, int]:
    """Who passes to whom, among the seats that are taken. Nobody does on a hold."""
    places = pass_to(direction, len(seated)) or ()
    return {seat: seated[place] for seat, place in zip(seated, places, strict=False)}


def fitted(turn: Turn, passing: str, seated: Sequence[int], set_turns: Sequence[Turn]) -> Turn:
    """The turn for those who are seated: as it was set, if it was, or else the first that fits."""
    cycle, every = pass_cycle(passing, len(seated)), _CYCLES[passing]
    given = next((each for each in reversed(set_turns) if each.number == turn.number), turn)
    if given is turn and turn.direction in cycle and turn.dealer in seated:
        return turn
    wanted = (given.direction, *every[every.index(turn.direction) :])
    direction = next((way for way in wanted if way in cycle), cycle[0])
    dealer = next((seat for seat in seated if seat >= given.dealer), seated[0])
    return Turn(turn.number, direction, dealer)


def first_turn(passing: str, dealer: int) -> Turn:
    return Turn(1, _CYCLES[passing][0], dealer)


def moved_on(turn: Turn, passing: str) -> Turn:
    """The turn after this one, before it is fitted."""
    every = _CYCLES[passing]
    direction = every[(every.index(turn.direction) + 1) % len(every)]
    return Turn(turn.number + 1, direction, turn.dealer + 1)


def rotation(passing: str, seats: int, dealer: int, set_turns: Sequence[Turn]) -> Iterator[Turn]:
    """The turn of hand 1, 2, 3 and so on, going on from wherever the table has set one.

    This is for other programs. A sheet takes the same steps, with those who are seated at each.
    """
    turn = first_turn(passing, dealer)
    while True:
        yield (turn := fitted(turn, passing, range(seats), set_turns))
        turn = moved_on(turn, passing)
