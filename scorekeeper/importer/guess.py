"""Filling in a tab's reading. Each shape is tried, and the one that proves most is taken."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from scorekeeper.formats.cells import ERROR, GridRow, count_numbers, is_blank, is_words
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Reading, Role, Roles, Use
from scorekeeper.importer.columns import WIDEST, counts_up, guess_roles
from scorekeeper.importer.dates import find_date, numbers_in, year_in
from scorekeeper.importer.grid import NO_ROW, Tab, with_cells
from scorekeeper.importer.hands import (
    could_be_hand,
    count_whole,
    looks_finished,
    loose_scores,
    proved,
)
from scorekeeper.importer.tables import (
    CHOSEN,
    MISSING,
    NO_GAME,
    NO_SCORES,
    Table,
    having,
    score_rows,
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
_SPOILED = re.compile(rf"[-−]?\d+[.,/]\d+$|{ERROR.pattern}$")  # such as 4.5 or #REF!
_LABELS = (Role.GAME, Role.DATE, Role.TARGET)  # as in "Game, 2" or "Target, 50"


def guess(tab: Tab, mends: Reading) -> list[Table]:
    """The tab's tables. They share one reading, in which all that the person has mended stands."""
    opening = replace(tab, rows=tab.rows[:_SHAPE_ROWS])
    shapes = _shapes(opening.rows, mends)
    return _tables(tab, mends, max(shapes, key=lambda each: _merit(_tables(opening, mends, each))))


def _shapes(rows: Sequence[GridRow], mends: Reading) -> Iterator[Roles]:
    """The roles that would make a shape: none, a column of names, or that and one of scores."""
    columns = [[r.cell(at) for r in rows if count_numbers(r.cells)] for at in range(WIDEST)]
    told = {at: role for roles in mends.columns.values() for at, role in roles.items()}
    names = having(told, Role.NAMES)
    if len(names) != 1:
        yield {}
    worded = (at for at, cells in enumerate(columns) if len({*filter(is_name, cells)}) >= MIN_SEATS)
    for names_at in () if names[1:] else names or [at for at in worded if at not in told][:3]:
        yield {names_at: Role.NAMES}
        for at, cells in enumerate(columns):
            if at != names_at and 2 * count_numbers(cells) > len(cells):
                yield {names_at: Role.NAMES, at: Role.SCORES}


def _merit(tables: Sequence[Table]) -> tuple[int, ...]:
    """Rows that add up count double, against those that don't. Likely results decide a tie."""
    rows = [
        row
        for row in score_rows(tables)
        if len(row.cells) - row.cells.count(MISSING) >= MIN_SEATS and not row.is_total
    ]
    sure = likely = 0
    for _, own in groupby(rows, lambda row: row.names):
        scores = [row.scores for row in own]
        hands, results = proved(scores), {*filter(looks_finished, scores)}
        sure += hands if 3 * hands >= len(scores) else count_whole(results)
        likely += len(results)
    return max(0, 3 * sure - len(rows)), sure, likely, bool(rows)


def _tables(tab: Tab, mends: Reading, shape: Roles) -> list[Table]:
    """Rows above the first headings are a table too, under row 0."""
    reading = Reading(names=mends.names)
    if shape:
        headings = [row.number for row in tab.rows if _heads_hands(row, next(iter(shape)))]
        headings = headings or [best[-1].number for best in _rows_of_names(tab.rows[:9], mends)][:1]
    else:
        headings = []
        for *others, best in _rows_of_names(tab.rows, mends):
            headings.append(best.number)
            if others and others[-1].cells != best.cells:
                said = "either could have the players’ names."
                reading.issues.append(tab.issue([others[-1].number, best.number], said, "names"))
    reading.rows = dict.fromkeys(headings, Use.HEADINGS) | mends.rows
    reading.reasons = dict.fromkeys(mends.rows, CHOSEN)
    rows, tables = [NO_ROW, *tab.rows], []
    starts = [at for at, row in enumerate(rows) if reading.rows.get(row.number) is Use.HEADINGS]
    for start, end in pairwise([0, *starts, len(rows)]):
        heading, body = with_cells(rows[start], mends.names), rows[start + 1 : end]
        if start or body:
            columns = guess_roles(heading, body, shape, mends.columns_under(heading.number))
            reading.columns[heading.number] = columns
            tables.append(Table(tab, mends, reading, heading, {r.number: r for r in body}, columns))
            _set_uses(tables[-1])
    return tables


def _heads_hands(row: GridRow, names_at: int) -> bool:
    """Whether a row is the headings of a table that has its names down the side."""
    corner = row.cell(names_at)
    is_corner = not names_at and (not is_name(corner) or role_of(corner) in (Role.HAND, Role.GAME))
    others = [*filter(None, row.cells[1:])] if is_corner else []
    are_labels = len(others) > 1 and (counts_up(others) or all(map(find_date, others)))
    return are_labels or role_of(corner) is Role.NAMES


def _rows_of_names(rows: Sequence[GridRow], mends: Reading) -> Iterator[list[GridRow]]:
    """Over each run of numbers, the rows of words that name most of its columns."""
    runs = [[*run] for _, run in groupby(rows, lambda row: not count_numbers(row.cells))]
    last = NO_ROW
    for above, below in pairwise(runs):
        cells = (each for row in below[:3] for each in enumerate(row.cells))
        if scored := sorted({at for at, cell in cells if count_numbers([cell])}):
            told = [row for row in above if mends.rows.get(row.number) is Use.HEADINGS]
            free = [row for row in above[-4:] if row.number not in mends.rows]
            ranks = {row: rank for row in free if (rank := _rank(row, scored[1:], last))}
            if best := told[-1:] or [row for row in ranks if ranks[row] == max(ranks.values())]:
                last = best[-1]
                yield best


def _rank(row: GridRow, scored: list[int], last: GridRow) -> tuple[int, ...]:
    """Whether it has other words than a sheet's own, and how many of them stand over numbers.

    A title has no rank. With a comma in it, it still heads fewer columns than the names before it.
    """
    names, before = ({*filter(is_name, map(each.cell, scored))} for each in (row, last))
    is_own = any(not role_of(name) and not name[0].isdigit() for name in names)
    is_title = len(names) < min(len(before) or 1, MIN_SEATS) or sum(map(is_name, row.cells)) < 2
    return () if is_title or (before and not is_own) else (is_own, len(names))


def _set_uses(table: Table) -> None:
    """Each row's use, unless it has one. A hand's number settles it, and else its words do.

        Friday 7 November 2025      TITLE
        Total, 17, 48, 13           TOTALS
        Wins,  2,  0,  1            SKIP

    Any other row with something under the names is SCORES.
    """
    reading, scores_at, names_at = table.reading, table.scores_at, table.names_at
    listed = Counter(row.cell(at) for row in table.rows.values() for at in names_at)
    players = {*map(table.heading.cell, scores_at), *listed}
    for number, row in table.rows.items():
        if number in reading.rows:
            continue
        cells, hand = [*map(row.cell, scores_at)], table.fact(Role.HAND, row)
        is_numbered, is_empty = hand_number(hand) is not None, all(map(is_blank, cells))
        if is_numbered and (names_at or not is_empty):
            reading.rows[number] = Use.SCORES
            continue
        text = table.tab.text_of(row.cells)
        if table.is_down:  # where a row of sums has its word in place of a name
            name = row.cell(names_at[0])
            labels = [name if role_of(name) in (Role.TOTAL, Role.SKIP) else hand]
            has_scores = count_numbers(cells) or any(map(is_absent, cells))
            has_scores = has_scores or (any(cells) and listed[name] > 1)
            is_scores = has_scores and is_name(name) and not opens_with(name, *_LABELS)
            is_figures = is_summary(labels[0]) or (role_of(name) is Role.TOTAL and not hand)
        else:
            before = row.cells[: min(scores_at, default=0) + 1]
            labels = [cell for cell in before if is_words(cell) and cell not in players]
            is_scores = could_be_hand(loose_scores(cells)) or any(map(MOON.fullmatch, cells))
            is_figures = any(map(is_summary, labels)) and not (
                is_scores or names_at or find_date(text)
            )
        if not (is_scores or is_numbered) and _is_title(row, text, cells):
            reading.rows[number] = Use.TITLE
            if ABOUT_THE_FILE.search(text):
                reading.leave_out(number, "that is about the file")
        elif is_empty or is_figures:
            reading.leave_out(number, NO_SCORES if is_empty else NO_GAME)
        else:
            reading.rows[number] = Use.TOTALS if Role.TOTAL in map(role_of, labels) else Use.SCORES


def _is_title(row: GridRow, text: str, cells: list[str]) -> bool:
    """Words or a date, and no scores. `cells` are those under the names."""
    numbers = count_numbers(row.cells)
    if not numbers:
        is_alone = not cells or any(cells) or text in row.cells
        return bool(text) and is_alone and not any(map(_SPOILED.match, cells))
    if (find_date(text) or year_in(text)) and not numbers_in(text):
        return True
    is_label = numbers == 1 and opens_with(text, *_LABELS, Role.WINNER)
    return is_label or (not cells and 2 * numbers <= len(text.split()))
