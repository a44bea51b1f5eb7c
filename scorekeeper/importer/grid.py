"""A file as tabs of rows, from delimited text or from a workbook, within the limits."""

import csv
import io
import os
import pickle
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice, takewhile

from python_calamine import CalamineWorkbook, PasswordError

from scorekeeper.formats import csv_in
from scorekeeper.formats.cells import (
    GridRow,
    column_name,
    column_number,
    count_numbers,
    is_blank,
    is_words,
    quoted,
    sentence,
)
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import (
    EXPORT_ROOM,
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    MAX_ROWS,
)
from scorekeeper.progress import Progress

OPENING_CHARS = 65_536  # characters enough to judge a text by
DITTO = "〃"
MAX_AREA = 3_000_000  # cells from A1 to the last one of a workbook's tab, empty ones included
WORKBOOK_MEMORY = 300 << 20

_SEPARATORS = "\t;,|:"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.I)  # Excel's own first line
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_WIDE_SPACE, _ANY_SPACE = re.compile(r"\s{2,}"), re.compile(r"\s+")
_SCORES = re.compile(r"\d *([\t;,|]) *-?\d+ *\1 *-?\d")
_LONGEST_LINE = 100_000
_FILLED_CELL = re.compile(rb'<c [^<>]*?r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)><[fvi]')
# calamine gives such cells as empty ones. A formula whose result is empty text has t="str".
_UNREAD = {
    rb'<c (?![^<>]*t="str")[^<>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>': "Some formulas have no saved"
    " result, and were read as empty cells. Open the workbook in a spreadsheet and save it to have"
    " them worked out.",
    rb' t="e"': "Some cells hold an error, such as #REF!, and were read as empty.",
}
_UNOPENED = (
    "The workbook is damaged and can’t be opened, or has cells very far apart."
    " Save the scores again, as CSV."
)


@dataclass(frozen=True)
class Tab:
    title: str = ""  # empty for a text file
    rows: list[GridRow] = field(default_factory=list)  # those with something in them
    joiner: str = ", "

    def where(self, within: str) -> str:
        return f"tab {quoted(self.title)}, {within}" if self.title else within

    def text_of(self, cells: Iterable[str]) -> str:
        """Cells as one text again, since the comma in "November 7, 2025" parts it into two."""
        return self.joiner.join(cell for cell in cells if not is_blank(cell))


def _trimmed(cell: str) -> str:
    """Interned, or the repeated names and numbers of a large file would take most of its memory."""
    return sys.intern(cell.strip().strip("\ufeff\x1a").strip())  # \x1a ends a DOS file


def _filled(tab: Tab, rows: Iterable[list[str]], room: int = 1) -> Tab:
    """`room` is how many times the usual limits the file may have."""
    count = 0
    for number, raw in enumerate(rows, 1):
        cells, count = tuple(map(_trimmed, raw)), count + len(raw)
        if number > MAX_ROWS * room or count > MAX_CELLS * room:
            raise Refusal(
                f"The file is too large: an import is at most {MAX_ROWS * room:,} rows"
                f" and {MAX_CELLS * room:,} cells, empty ones included."
            )
        if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
            said = f"a score sheet has at most {MAX_COLUMNS:,} columns."
            raise Refusal(sentence(tab.where(f"row {number}"), said))
        if any(cells):
            tab.rows.append(GridRow(number, cells[:MAX_COLUMNS]))
    return tab


def export_separator(opening: str) -> str | None:
    """What parts the cells, if this text is our own CSV, however a spreadsheet has saved it."""
    lines = list(islice(filter(is_words, opening.replace('"', "").splitlines()), csv_in.TOP_ROWS))
    for mark in _SEPARATORS:
        if csv_in.header_at([GridRow(0, tuple(line.split(mark))) for line in lines]) is not None:
            return mark
    return None


def read_text(text: str, our_separator: str | None, progress: Progress) -> Tab:
    """Nothing is guessed in our own export, whose notes may hold anything, scores included."""
    separator = our_separator or _separator(text[:OPENING_CHARS])
    if declared := _DECLARED.match(text):
        text = text[declared.end() - 1 :]
    if not isinstance(separator, str):
        rows = (separator.split(line.strip()) for line in _lines(text, progress))
        return _lined_up(_filled(Tab(joiner=" "), rows))
    if not our_separator:
        text = _with_plain_quotes(text, separator)
    try:
        cells = csv.reader(_lines(text, progress), delimiter=separator, skipinitialspace=True)
        tab = _filled(Tab(), cells, EXPORT_ROOM if our_separator else 1)
    except csv.Error as error:
        raise Refusal("The file has a cell far too long for a score sheet.") from error
    for row in (row for row in tab.rows if not any(row.cells[1:])):
        if (found := _SCORES.search(row.cells[0])) and found[1] != ",":
            raise Refusal(f"Row {row.number} has scores in one cell, parted unlike the other rows.")
    return tab


def _lines(text: str, progress: Progress) -> Iterator[str]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        if number % 2000 == 0:
            progress("Reading the file", found.end(), len(text))
        if len(line := found[0]) > _LONGEST_LINE:
            raise Refusal(f"Line {number} is far too long to be a row of a score sheet.")
        yield line


def _with_plain_quotes(text: str, separator: str) -> str:
    """The csv module takes any " that begins a cell to open a quotation, and swallows rows.

    Here one that stands alone is a ditto, and one left open until the next scores is text.
    """
    mark = re.escape(separator)
    end = rf" *(?:{mark}|[\r\n]|$)"
    alone = rf'(?={end})(?![^"\r\n]*[^"{mark}\r\n ]"{end})'
    cells = re.compile(rf'(?<![^{mark}\r\n]) *+"(?:({alone})|((?:[^"]++|"")*+)")?')

    def plain(found: re.Match[str]) -> str:
        if found[1] is not None:
            return DITTO
        is_closed = found[2] is not None and not _SCORES.search(found[2].partition("\n")[2])
        return found[0] if is_closed else "“" + cells.sub(plain, found[0].lstrip()[1:])

    return cells.sub(plain, text) if '"' in text else text


def _separator(start: str) -> str | re.Pattern[str]:
    """Whatever sets the most numbers apart. Counting marks would be misled by 4,0;13,0."""
    if (declared := _DECLARED.match(start)) and declared[1] in _SEPARATORS:
        return declared[1]
    lines = list(islice(filter(str.strip, start.replace('"', "").splitlines()), 200))

    def numbers(rows: Iterable[list[str]]) -> int:
        return count_numbers(cell.strip() for row in rows if len(row) > 1 for cell in row)

    marks = {mark: numbers(line.split(mark) for line in lines) for mark in _SEPARATORS}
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
    rows, names_at = tab.rows, None
    for at, row in enumerate(rows):
        words = list(takewhile(is_words, row.cells))
        if len(words) == len(row.cells):
            names_at = at if len(words) > 2 else names_at
        elif len(words) > 1 and names_at is None:  # a name with a space in it, and its scores
            rows[at] = GridRow(row.number, (" ".join(words), *row.cells[len(words) :]))
        elif names_at is not None and not any(map(is_words, row.cells)) and len(row.cells) > 1:
            names = rows[names_at]
            spare = len(row.cells) - len(names.cells)
            if spare < 0 or (spare and at > names_at + 1):
                raise Refusal(
                    f"Row {row.number} has {len(row.cells)} numbers under {len(names.cells)}"
                    " headings. With only spaces between them there is no telling whose is"
                    " whose: write 0 for nothing, or put commas between the cells."
                )
            rows[names_at] = GridRow(names.number, ("",) * spare + names.cells)
    return tab


def read_workbook(data: bytes) -> tuple[list[Tab], list[str]]:
    """The tabs of an xlsx, xls or ods file, and anything that must be said about them.

    calamine allocates a tab's whole rectangle before anything can look at it, and aborts if that
    fails. So it runs in a process of its own, with a cap on its memory where the system has those.
    """
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as grid; grid.answer_parent()"],
        input=data,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    answer = _UNOPENED if done.returncode else pickle.loads(done.stdout)
    if isinstance(answer, str):
        raise Refusal(answer)
    tabs, remarks = answer
    return tabs, remarks


def answer_parent() -> None:
    """The other end of `read_workbook`. Damage ends it in any way, a Rust panic included."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (WORKBOOK_MEMORY, WORKBOOK_MEMORY))
    data = sys.stdin.buffer.read()
    answer: object
    try:
        remarks = _inspect(data) if zipfile.is_zipfile(io.BytesIO(data)) else []
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        answer = [_filled(Tab(name), _rows(book, name)) for name in book.sheet_names], remarks
    except PasswordError:
        answer = "The workbook has a password. Save a copy without one."
    except Refusal as refusal:
        answer = refusal.message
    pickle.dump(answer, sys.stdout.buffer)


def _inspect(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise Refusal(
                f"The workbook is too large: an import is at most {MAX_MEGABYTES} MB once unzipped."
            )
        # zipfile refuses a part that is larger than it declares, so all are read.
        parts = [archive.read(name) for name in archive.namelist()]
    for part in parts:
        _check_area(
            (int(at[2]), column_number(at[1].decode())) for at in _FILLED_CELL.finditer(part)
        )
    return [said for sign, said in _UNREAD.items() if any(re.search(sign, part) for part in parts)]


def _check_area(cells: Iterable[tuple[int, int]]) -> None:
    height = width = 0
    for row, column in cells:
        height, width = max(height, row), max(width, column + 1)
        if height * width > MAX_AREA:
            raise Refusal(
                f"The workbook has cells very far apart: it reaches to {column_name(column)}{row},"
                f" and a tab spans at most {MAX_AREA:,} cells. Delete what is there, and save it."
            )


def _rows(book: CalamineWorkbook, name: str) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name)
    last_row, last_column = sheet.end or (0, 0)
    _check_area([(last_row + 1, last_column)])
    rows = [[*map(_cell, values)] for values in sheet.to_python(skip_empty_area=False)]
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if column <= last_column else ():
            if sum(map(bool, row)) > 1:  # a merged cell holds for each row beside it
                row[column] = rows[top][column]
    return rows


def _cell(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return str(round(value, 9)).removesuffix(".0")
    return str(value)
