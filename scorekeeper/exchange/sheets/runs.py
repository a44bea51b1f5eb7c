"""A run of hands under one set of names, as any shape of sheet gives it, still unread."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from scorekeeper.exchange.files.grid import whole_number
from scorekeeper.exchange.records import Scores
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.hearts.entries import HAND_POINTS

SAMPLE = 60  # rows enough to judge a layout by
MISCOUNT = 10  # the most that a hand is taken to be out by


@dataclass(slots=True)
class Cells:
    """One hand's cells, by seat."""

    place: str
    cells: tuple[str, ...]
    number: int | None = None
    after_gap: bool = False  # something that may or may not end a game comes before it
    after_names: bool = False  # the names come again before it, and only the sums say it goes on
    date: str = ""
    jack: str = ""
    note: str = ""
    label: str = ""  # the words that its row begins with


@dataclass(slots=True)
class Run:
    """One game, or several that only their numbers tell apart."""

    place: str
    names: tuple[str, ...]
    hands: list[Cells] = field(default_factory=list)
    totals: Cells | None = None
    date: str = ""
    note: str = ""
    headed: str | None = None  # "points" or "totals", where a heading says which
    remarks: tuple[str, ...] = ()
    labelled: bool = False  # a game column says that it is a game of its own
    unspaced: bool = False  # its names stand right under the last hand of the run before
    fault: str = ""  # held back until this shape is known to be the sheet's


def loose_scores(cells: Iterable[str]) -> Scores:
    return tuple(whole_number(cell) or 0 for cell in cells)


def minus(after: Scores, before: Scores) -> Scores:
    return tuple(new - old for new, old in zip(after, before, strict=True))


def plus(one: Scores, other: Scores) -> Scores:
    return tuple(a + b for a, b in zip(one, other, strict=True))


def nearly_a_hand(row: Scores) -> bool:
    """Whether these could be a hand's scores, allowing for a miscount."""
    return resembles_hand(row) or (min(row) >= 0 and abs(sum(row) - HAND_POINTS) <= MISCOUNT)


def as_added(row: Scores) -> Scores:
    """A row with a moon that is written as taken turned into what it usually scores."""
    if sum(row) == HAND_POINTS and row.count(0) == len(row) - 1:
        return tuple(HAND_POINTS - score for score in row)
    return row


def highest_totals(rows: Iterable[Scores]) -> Iterator[int]:
    """The highest total after each of these hands."""
    return map(max, accumulate(map(as_added, rows), plus))


def fit(rows: Sequence[Scores]) -> int:
    """How many rows are hands of Hearts, either as they stand or as steps from the row above."""
    count = 0
    above = standing = (0,) * len(rows[0]) if rows else ()
    for row in rows:
        # A total that has not moved may be left blank, which reads as 0 here.
        carried = tuple([new or old for new, old in zip(row, standing, strict=True)])
        count += (
            resembles_hand(row)
            or resembles_hand(minus(row, above))
            or resembles_hand(minus(carried, standing))
        )
        above, standing = row, carried
    return count


def fit_of(runs: Iterable[Run]) -> int:
    seated = (run for run in runs if len(run.names) > 2)
    return sum(fit([loose_scores(hand.cells) for hand in run.hands[:SAMPLE]]) for run in seated)


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether a column reads 1, 2, 3, perhaps starting again."""
    steps = zip([0, *numbers], numbers, strict=False)
    in_order = all(last is not None and number in (1, last + 1) for last, number in steps)
    return in_order and 2 in numbers
