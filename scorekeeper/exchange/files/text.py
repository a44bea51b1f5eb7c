"""Rows from text, with whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from scorekeeper.exchange.files.encodings import opening
from scorekeeper.exchange.files.grid import Row, RowKeeper, Tab, is_words, whole_number
from scorekeeper.exchange.records import Progress
from scorekeeper.hearts.refusal import Refusal

_SEPARATORS = "\t;,|:"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.I)  # Excel's own first line
_WIDE_SPACE, _ANY_SPACE = re.compile(r"\s{2,}"), re.compile(r"\s+")
_LONGEST_LINE = 100_000


def read_text(data: bytes, encoding: str, progress: Progress) -> Tab:
    start = opening(data, encoding)
    separator = _separator(start)
    stream = io.BytesIO(data)
    tab, keeper = Tab(""), RowKeeper()
    with io.TextIOWrapper(stream, encoding, newline="") as text:
        lines = _lines(text)
        if isinstance(separator, str):
            rows = _split(lines, separator)
        else:
            rows = (separator.split(line.strip()) for line in lines)
        for number, cells in enumerate(rows, 1):
            if number % 2000 == 0:
                progress("Reading the file", stream.tell(), len(data))
            if number > 1 or not _DECLARED.match(start):
                keeper.keep(tab, number, cells)
    return tab if isinstance(separator, str) else _lined_up(tab)


def _lines(text: io.TextIOBase) -> Iterator[str]:
    number = 0
    while line := text.readline(_LONGEST_LINE):
        number += 1
        if len(line) == _LONGEST_LINE:
            raise Refusal(f"Line {number} is far too long to be a row of a score sheet.")
        yield line.replace("\x1a", "")  # how MS-DOS programs end a file


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Rows of cells. The csv module would take an unclosed quote to run to the end, in silence."""
    ran_out = False

    def fed() -> Iterator[str]:
        nonlocal ran_out
        yield from lines
        ran_out = True

    number = 1
    try:
        for cells in csv.reader(fed(), delimiter=separator, skipinitialspace=True):
            if ran_out:
                break
            yield cells
            number += 1
        else:
            return
    except csv.Error:
        pass  # a cell too long for the csv module, which has the same cause
    raise Refusal(f"Row {number} opens a quotation mark that is never closed.")


def _separator(start: str) -> str | re.Pattern[str]:
    """Whatever sets the most numbers apart. Counting marks would be misled by 4,0;13,0."""
    if (declared := _DECLARED.match(start)) and declared[1] in _SEPARATORS:
        return declared[1]
    lines = list(islice(filter(str.strip, start.splitlines()), 200))

    def numbers(rows: Iterable[list[str]]) -> int:
        cells = (cell for row in rows if len(row) > 1 for cell in row)
        return sum(whole_number(cell.strip().strip('"')) is not None for cell in cells)

    marks = {mark: numbers(csv.reader(lines, delimiter=mark)) for mark in _SEPARATORS}
    wide, single = (
        numbers(space.split(line.strip()) for line in lines) for space in (_WIDE_SPACE, _ANY_SPACE)
    )
    best = max(marks, key=lambda mark: (marks[mark], start.count(mark)))
    marked = sum(best in line for line in lines)
    if marks[best] * 2 >= single or (marks[best] and marked * 2 > len(lines)):
        return best
    first = next((line.strip() for line in lines if len(line.split()) > 2), "")
    return _WIDE_SPACE if wide * 5 >= single * 4 and _WIDE_SPACE.search(first) else _ANY_SPACE


def _lined_up(tab: Tab) -> Tab:
    """Spaces can't show an empty cell, so each row of numbers must fill the names above it."""
    rows = list(tab.rows)
    names_at = None
    for at, row in enumerate(rows):
        if all(map(is_words, row.cells)):
            names_at = at if len(row.cells) > 2 else names_at
        elif names_at is not None and not any(map(is_words, row.cells)) and len(row.cells) > 1:
            names = rows[names_at]
            spare = len(row.cells) - len(names.cells)
            if spare < 0 or (spare and at > names_at + 1):
                raise Refusal(
                    f"Row {row.number} has {len(row.cells)} numbers under {len(names.cells)}"
                    " headings. With only spaces between them there is no telling whose is"
                    " whose: write 0 for nothing, or put commas between the cells."
                )
            rows[names_at] = Row(names.number, ("",) * spare + names.cells)
    return Tab(tab.title, rows)
