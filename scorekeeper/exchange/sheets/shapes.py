"""Telling the shape of a tab: whichever way of reading it makes the most hands add up."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from scorekeeper.exchange.files.grid import Tab
from scorekeeper.exchange.sheets.across import read_across
from scorekeeper.exchange.sheets.blocks import date_among
from scorekeeper.exchange.sheets.down import read_down
from scorekeeper.exchange.sheets.listed import read_listed
from scorekeeper.exchange.sheets.listed_columns import find_layout
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import (
    SAMPLE,
    Run,
    fit_of,
    highest_totals,
    loose_scores,
    minus,
    nearly_a_hand,
)

_OPENING = 200


def runs_in(tab: Tab, target: int) -> Iterator[Run]:
    layout = find_layout(tab)
    readers: list[Callable[[Tab], Iterator[Run]]] = [read_across, read_down]
    if layout:
        others = [] if layout.is_headed else readers
        readers = [lambda rows: read_listed(rows, layout), *others]
    opening = replace(tab, rows=tab.rows[:_OPENING])
    best = max(readers, key=lambda read: (fit_of(read(opening)), read is read_across))
    titled = date_among([tab.title])
    for run in _joined(best(tab), target):
        run.date = date_among([titled, run.date]) or run.date
        yield run


def _joined(runs: Iterable[Run], target: int) -> Iterator[Run]:
    """Names repeated at the top of a page, or midnight, start no new game while the old goes on."""
    held: Run | None = None
    for run in runs:
        if held and _goes_on(held, run, target):
            first = run.hands[0]
            first.after_gap, first.after_names, first.date = True, first.number is None, run.date
            held.hands += run.hands
            held.totals = run.totals
            held.remarks += tuple(said for said in run.remarks if said not in held.remarks)
            continue
        if held:
            yield held
        held = run
    if held:
        yield held


def _goes_on(run: Run, following: Run, target: int) -> bool:
    if not (run.hands and following.hands) or run.names != following.names:
        return False
    if following.fault or following.labelled:
        return False
    last, first = run.hands[-1].number, following.hands[0].number
    if last:
        return first == last + 1
    if first is not None:
        return False
    above, below = (loose_scores(hand.cells) for hand in (run.hands[-1], following.hands[0]))
    if not nearly_a_hand(below) and nearly_a_hand(minus(below, above)):
        return True  # running totals that count on
    unmarked = following.unspaced and following.date in ("", run.date) and not run.totals
    return unmarked and _make_one_game(run, following, target)


def _make_one_game(run: Run, following: Run, target: int) -> bool:
    """Whether two runs of points, neither a whole game, reach the target on their last hand."""
    if len(run.hands) + len(following.hands) > SAMPLE:
        return False
    first, second = ([loose_scores(hand.cells) for hand in each.hands] for each in (run, following))
    *earlier, final = highest_totals([*first, *second])
    reached_at_last = max(earlier) < target <= final and max(highest_totals(second)) < target
    return reached_at_last and 2 * sum(map(resembles_hand, first + second)) > len(earlier) + 1
