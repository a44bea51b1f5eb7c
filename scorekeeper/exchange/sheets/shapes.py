"""Telling the shape of a tab: whichever way of reading it makes the most hands add up."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from scorekeeper.exchange.files.grid import Tab
from scorekeeper.exchange.sheets.across import read_across
from scorekeeper.exchange.sheets.blocks import date_among
from scorekeeper.exchange.sheets.down import read_down
from scorekeeper.exchange.sheets.listed import read_listed
from scorekeeper.exchange.sheets.listed_columns import find_layout
from scorekeeper.exchange.sheets.runs import Run, fit_of

_OPENING = 200


def runs_in(tab: Tab) -> Iterator[Run]:
    layout = find_layout(tab)
    readers: list[Callable[[Tab], Iterator[Run]]] = [read_across, read_down]
    if layout:
        others = [] if layout.is_headed else readers
        readers = [lambda rows: read_listed(rows, layout), *others]
    opening = replace(tab, rows=tab.rows[:_OPENING])
    best = max(readers, key=lambda read: (fit_of(read(opening)), read is read_across))
    titled = date_among([tab.title])
    for run in _joined(best(tab)):
        run.date = date_among([titled, run.date]) or run.date
        yield run


def _joined(runs: Iterable[Run]) -> Iterator[Run]:
    """Names repeated at the top of a page start no new game while the hands count on."""
    held: Run | None = None
    for run in runs:
        if held and _goes_on(held, run):
            run.hands[0].after_gap, run.hands[0].date = True, run.date
            held.hands += run.hands
            held.totals = run.totals
            continue
        if held:
            yield held
        held = run
    if held:
        yield held


def _goes_on(run: Run, following: Run) -> bool:
    if not (run.hands and following.hands) or run.names != following.names or following.fault:
        return False
    last = run.hands[-1].number
    return bool(last) and following.hands[0].number == (last or 0) + 1 and not following.labelled
