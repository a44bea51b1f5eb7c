"""Filling in a tab's reading. Each shape is tried, and the one that proves most is taken."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scorekeeper.formats.cells import ERROR, GridRow, count_numbers, is_blank, is_words
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Reading, Role, Use
from scorekeeper.importer.columns import WIDEST, counts_up, guess_roles
from scorekeeper.importer.dates import find_date, numbers_in, year_in
from scorekeeper.importer.grid import Tab
from scorekeeper.importer.hands import (
    could_be_hand,
    looks_finished,
    loose_scores,
    proved,
    whole_hands,
)
from scorekeeper.importer.tables import (
    CHOSEN,
    NO_GAME,
    NO_SCORES,
    Roles,
    having,
    score_rows,
    tables_in,
)
from scorekeeper.importer.words import (
    ABOUT_THE_FILE,
    MOON,
    hand_number,
    is_absent,
    is_name,
    is_summary,
    opens_with,
    role_of,
)

_SHAPE_ROWS = 200  # rows enough to judge a shape by
_NO_NAMES = (False, 0)  # the `_rank` of a row that can't be the names
_SPOILED = re.compile(rf"[-−]?\d+[.,/]\d+$|{ERROR.pattern}$")  # such as 4.5 or #REF!


def guess(tab: Tab, mends: Reading) -> Reading:
    """The whole reading, in which all that the person has mended stands."""
    opening = replace(tab, rows=tab.rows[:_SHAPE_ROWS])
    shapes = _shapes(opening.rows, mends)
    shape = max(shapes, key=lambda shape: _merit(opening, _reading(opening, mends, shape)))
    return _reading(tab, mends, shape)


def _shapes(rows: Sequence[GridRow], mends: Reading) -> Iterator[Roles]:
    """The roles that would make a shape: none, a column of names, or that and one of scores."""
    columns = [[r.cell(at) for r in rows if count_numbers(r.cells)] for at in range(WIDEST)]
    told = {at: role for roles in mends.columns.values() for at, role in roles.items()}
    names = having(told, Role.NAMES)
    if len(names) != 1:
        yield {}
    if len(names) > 1:
        return
    worded = (at for at, cells in enumerate(columns) if len({*filter(is_name, cells)}) >= MIN_SEATS)
    for names_at in names or [at for at in worded if at not in told][:3]:
        yield {names_at: Role.NAMES}
        for at, cells in enumerate(columns):
            if at != names_at and 2 * count_numbers(cells) > len(cells):
                yield {names_at: Role.NAMES, at: Role.SCORES}


class _Merit(NamedTuple):
    """How well a reading does. Each part only decides a tie in those before it."""

    balance: int  # two for each row that adds up, less one for each that doesn't
    sure: int  # rows that add up
    likely: int  # rows that look like results
    has_rows: bool


def _merit(tab: Tab, reading: Reading) -> _Merit:
    rows = [r for r in score_rows(tab, reading) if len(r.cells) >= MIN_SEATS and not r.is_total]
    sure = likely = 0
    for _, own in groupby(rows, lambda row: row.names):
        scores = [row.scores for row in own]
        hands, results = proved(scores), {*filter(looks_finished, scores)}
        if hands * 3 >= len(scores):
            sure += hands
        else:
            sure += sum(map(whole_hands, results))
            likely += len(results)
    return _Merit(max(0, 2 * sure - (len(rows) - sure)), sure, likely, bool(rows))


def _reading(tab: Tab, mends: Reading, shape: Roles) -> Reading:
    reading = replace(mends, columns={}, rivals=[])
    reading.reasons = {row: CHOSEN for row, use in mends.rows.items() if use is Use.SKIP}
    if shape:
        names_at = having(shape, Role.NAMES)[0]
        headings = [row.number for row in tab.rows if _heads_hands(row, names_at)]
        headings = headings or [*_rows_of_names(replace(tab, rows=tab.rows[:9]), mends, [])][:1]
    else:
        headings = [*_rows_of_names(tab, mends, reading.rivals)]
    reading.rows = dict.fromkeys(headings, Use.HEADINGS) | mends.rows
    for heading, body in tables_in(tab, reading):
        told = mends.columns.get(0, {}) | mends.columns.get(heading.number, {})
        columns = reading.columns[heading.number] = guess_roles(heading, body, shape, told)
        _set_uses(tab, reading, heading, body, columns)
    return reading


def _heads_hands(row: GridRow, names_at: int) -> bool:
    """Whether a row is the headings of a table that has its names down the side."""
    corner = row.cell(names_at)
    if role_of(corner) is Role.NAMES:
        return True
    is_corner = not names_at and (not is_name(corner) or role_of(corner) in (Role.HAND, Role.GAME))
    others = [*filter(None, row.cells[1:])] if is_corner else []
    return len(others) > 1 and (counts_up(others) or all(map(find_date, others)))


def _rows_of_names(tab: Tab, mends: Reading, rivals: list[tuple[int, int]]) -> Iterator[int]:
    """Over each run of numbers, the row of words that names most of its columns."""
    above: list[GridRow] = []
    last = GridRow(0, ())
    for at, row in enumerate(tab.rows):
        if not count_numbers(row.cells):
            above.append(row)
        elif above:
            below = (enumerate(each.cells) for each in tab.rows[at : at + 3])
            scored = sorted({c for cells in below for c, cell in cells if count_numbers([cell])})
            ranks = {r: _rank(r, scored, last) for r in above[-4:] if r.number not in mends.rows}
            told = [r for r in above if mends.rows.get(r.number) is Use.HEADINGS]
            highest = max(ranks.values(), default=_NO_NAMES)
            best = told or [r for r in ranks if ranks[r] == highest and highest != _NO_NAMES]
            if not told and best[1:] and best[-1].cells != best[-2].cells:
                rivals.append((best[-2].number, best[-1].number))
            if best:
                last = best[-1]
                yield last.number
            above = []


def _rank(row: GridRow, scored: list[int], last: GridRow) -> tuple[bool, int]:
    """Whether it has other words than a sheet's own, and how many of them stand over numbers.

    A title with a comma in it heads fewer columns than the names before it.
    """
    names, before = ({*filter(is_name, map(each.cell, scored[1:]))} for each in (row, last))
    is_own = any(not role_of(name) and not name[0].isdigit() for name in names)
    is_title = len(names) < min(len(before), MIN_SEATS) or sum(map(is_name, row.cells)) < 2
    return _NO_NAMES if is_title or (before and not is_own) else (is_own, len(names))


def _set_uses(
    tab: Tab, reading: Reading, heading: GridRow, body: list[GridRow], columns: Roles
) -> None:
    """Each row's use, unless it has one. A hand's number settles it, and else its words do.

        Friday 7 November 2025      TITLE
        Total, 17, 48, 13           TOTALS
        Wins,  2,  0,  1            SKIP

    Any other row with something under the names is SCORES.
    """
    scores_at, names_at = having(columns, Role.SCORES), having(columns, Role.NAMES)
    hand_at = min(having(columns, Role.HAND), default=None)
    players = {heading.cell(at) for at in scores_at}
    listed = Counter(row.cell(at) for row in body for at in names_at)
    for row in (row for row in body if row.number not in reading.rows):
        is_numbered = hand_number(row.cell(hand_at)) is not None
        if is_numbered and (names_at or not all(map(is_blank, map(row.cell, scores_at)))):
            reading.rows[row.number] = Use.SCORES
            continue
        cells = [row.cell(at) for at in scores_at]
        if len(names_at) == 1:
            name = row.cell(names_at[0])
            labels = [name] if role_of(name) in (Role.TOTAL, Role.SKIP) else [row.cell(hand_at)]
            is_scores = is_name(name) and not opens_with(name, Role.GAME, Role.DATE, Role.TARGET)
            has_scores = count_numbers(cells) or any(map(is_absent, cells))
            is_scores = is_scores and bool(has_scores or (any(cells) and listed[name] > 1))
        else:
            before = row.cells[: min(scores_at, default=0) + 1]
            names = {*players, *map(row.cell, names_at)}
            labels = [cell for cell in before if is_words(cell) and cell not in names]
            is_scores = could_be_hand(loose_scores(cells)) or any(map(MOON.fullmatch, cells))
        if not (is_scores or is_numbered) and _is_title(tab, row, cells):
            reading.rows[row.number] = Use.TITLE
            if ABOUT_THE_FILE.search(tab.text_of(row.cells)):
                reading.leave_out(row.number, "that is about the file")
        elif all(map(is_blank, cells)):
            reading.leave_out(row.number, NO_SCORES)
        else:
            is_total = Role.TOTAL in map(role_of, labels)
            reading.rows[row.number] = Use.TOTALS if is_total else Use.SCORES
            if len(names_at) == 1:  # down the side, a row of sums has its word in place of a name
                is_figures = any(map(is_summary, labels)) or (is_total and not row.cell(hand_at))
            else:
                is_own = is_scores or names_at or any(map(find_date, row.cells))
                is_figures = any(map(is_summary, labels)) and not is_own
            if is_figures:
                reading.leave_out(row.number, NO_GAME)


def _is_title(tab: Tab, row: GridRow, cells: list[str]) -> bool:
    """Words or a date, and no scores. "Game, 2" and "Target, 50" have a number, and are titles."""
    text, numbers = tab.text_of(row.cells), count_numbers(row.cells)
    if not numbers:
        is_alone = not cells or any(cells) or text in row.cells
        return bool(text) and is_alone and not any(map(_SPOILED.match, cells))
    if (find_date(text) or year_in(text)) and not numbers_in(text):
        return True
    is_label = opens_with(text, Role.GAME, Role.DATE, Role.TARGET, Role.WINNER)
    return (numbers == 1 and is_label) or (not cells and 2 * numbers <= len(text.split()))
