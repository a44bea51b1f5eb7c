"""Cutting a tab into blocks: titles, a row of names, and the rows under it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scorekeeper.exchange.dates import find_date, is_partial_date
from scorekeeper.exchange.files.grid import Row, is_blank, is_words, whole_number
from scorekeeper.exchange.sheets.headings import opens_with, role_of
from scorekeeper.hearts.rules import MIN_SEATS

_NUMBER_LIKE = re.compile(r"[-−]?\d|#[A-Z/0]+[!?]?$|\?+$")
_ABOUT_THE_FILE = re.compile(r"export|print|generat|updat|creat|saved|download|as of", re.I)


@dataclass
class Block:
    titles: list[Row]
    header: Row
    body: list[Row] = field(default_factory=list)


def numbers_in(row: Row) -> int:
    return len(row.cells) - [*map(whole_number, row.cells)].count(None)


def find_blocks(rows: Sequence[Row]) -> tuple[list[Block], list[Row]]:
    """The blocks, and the rows of numbers that stand above any names."""
    blocks: list[Block] = []
    above: list[Row] = []
    for at, row in enumerate(rows):
        pending = blocks[-1].body if blocks else above
        if numbers_in(row) < 2 and _is_header(row, rows[at + 1 : at + 4]):
            titles: list[Row] = []
            while pending and is_title(pending[-1]):
                titles.append(pending.pop())
            blocks.append(Block(titles[::-1], row))
        else:
            pending.append(row)
    return blocks, [row for row in above if numbers_in(row) >= MIN_SEATS]


def is_title(row: Row) -> bool:
    """A row without scores. "Game, 2" and "Hearts, 2025" have a number, and are titles."""
    numbers = numbers_in(row)
    if numbers == 1:
        return opens_with(next(filter(None, row.cells)), "game", "date", "mark")
    # Cells such as 4.5 or #REF! are scores that must be refused, not passed over.
    spoiled = [cell for cell in row.cells if _NUMBER_LIKE.match(cell) and not find_date(cell)]
    return not numbers and len(spoiled) < MIN_SEATS


def _is_header(row: Row, following: Sequence[Row]) -> bool:
    """Names with numbers under them. A row of "points, total, points, total" may come between."""
    names = _name_columns(row)
    if len(names) < MIN_SEATS - 1 or sum(map(is_words, row.cells)) < MIN_SEATS:
        return False
    for below in following:
        if numbers_in(below):
            under = [below.cell(at) for at in names]
            scores = sum(not is_words(cell) for cell in under)
            filled = any(whole_number(cell) is not None for cell in under)
            return filled and scores >= MIN_SEATS - 1
        if len(_name_columns(below)) >= MIN_SEATS - 1:
            return False
    return False


def _name_columns(row: Row) -> list[int]:
    cells = enumerate(row.cells)
    return [at for at, cell in cells if is_words(cell) and role_of(cell) in (None, "jack", "mark")]


def side_by_side(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """The tab in strips, where games stand side by side: past an empty column or a name again."""
    header = next((row for row in rows[:20] if len(_name_columns(row)) >= 2 * MIN_SEATS), None)
    if header is None:
        return [rows]
    names = _name_columns(header)
    edges = [0]
    for at in range(names[-1]):
        before = sum(edges[-1] <= name < at for name in names)
        if before < MIN_SEATS or at > names[-MIN_SEATS]:
            continue
        first = next(name for name in names if name >= edges[-1])
        if header.cells[at] == header.cells[first] or not any(row.cell(at) for row in rows):
            edges.append(at)
    strips = (
        (Row(row.number, row.cells[start:end]) for row in rows)
        for start, end in zip(edges, [*edges[1:], None], strict=True)
    )
    return [[row for row in strip if any(row.cells)] for strip in strips]


def date_among(cells: Iterable[str]) -> str:
    """The last whole date in some titles, or else part of one."""
    dates = [cell for cell in cells if cell and not _ABOUT_THE_FILE.search(cell)]
    whole = [cell for cell in dates if find_date(cell)]
    return (whole or [cell for cell in dates if is_partial_date(cell)] or [""])[-1]


def title_cells(titles: Iterable[Row]) -> list[str]:
    """Each title as one text, since a comma in "November 7, 2025" parts it into cells."""
    return [", ".join(cell for cell in row.cells if not is_blank(cell)) for row in titles]
