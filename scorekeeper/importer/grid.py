"""A file as tabs of rows, within the limits, and how delimited text becomes one."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, takewhile

from scorekeeper.formats import csv_in
from scorekeeper.formats.cells import (
    GridRow,
    count_numbers,
    is_blank,
    is_words,
    quoted,
    sentence,
)
from scorekeeper.formats.parsed import ImportIssue, Spot
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import (
    EXPORT_ROOM,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    Role,
)
from scorekeeper.progress import Progress
from scorekeeper.wording.scores import listed

OPENING_CHARS = 65_536  # characters enough to judge a text by
DITTO = "〃"

_SEPARATORS = "\t;,|:"
_DECLARED = re.compile(r'"?sep=([\t;,|:])"?[\r\n]', re.I)  # Excel's own first line
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_WIDE_SPACE, _ANY_SPACE = re.compile(r"\s{2,}"), re.compile(r"\s+")
_SCORES = re.compile(r"\d *([\t;,|]) *-?\d+ *\1 *-?\d")
_LONGEST_LINE = 100_000


@dataclass(frozen=True)
class Tab:
    title: str = ""  # empty for a text file
    rows: list[GridRow] = field(default_factory=list)  # those with something in them
    joiner: str = ", "
    # Only typed lines have these: what each column holds, and the lines that are not understood.
    roles: dict[int, Role] = field(default_factory=dict)
    unread: dict[int, str] = field(default_factory=dict)

    def where(self, within: str) -> str:
        return f"tab {quoted(self.title)}, {within}" if self.title else within

    def issue(
        self, rows: Sequence[int], text: str, choice: str, column: int | None = None
    ) -> ImportIssue:
        said = sentence(self.where(rows_in_words(rows)), text)
        return ImportIssue(said, choice, spot=Spot(self.title, tuple(rows), column))

    def text_of(self, cells: Iterable[str]) -> str:
        """Cells as one text again, since the comma in "November 7, 2025" parts it into two."""
        return self.joiner.join(cell for cell in cells if not is_blank(cell))


def rows_in_words(numbers: Sequence[int]) -> str:
    runs = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    spans = [[number for _, number in own] for _, own in runs]
    ranges = listed(f"{span[0]} to {span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return f"{'rows' if numbers[1:] else 'row'} {ranges}"


def _trimmed(cell: str) -> str:
    """Interned, or the repeated names and numbers of a large file would take most of its memory."""
    return sys.intern(cell.strip().strip("\ufeff\x1a").strip())  # \x1a ends a DOS file


def filled(tab: Tab, rows: Iterable[list[str]], room: int = 1) -> Tab:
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
        separator, text = declared[1], text[declared.end() - 1 :]
    if not isinstance(separator, str):
        rows = (separator.split(line.strip()) for line in lines_of(text, progress))
        return _lined_up(filled(Tab(joiner=" "), rows))
    if not our_separator:
        text = _with_plain_quotes(text, separator)
    try:
        cells = csv.reader(lines_of(text, progress), delimiter=separator, skipinitialspace=True)
        return filled(Tab(), cells, EXPORT_ROOM if our_separator else 1)
    except csv.Error as error:
        raise Refusal("The file has a cell far too long for a score sheet.") from error


def lines_of(text: str, progress: Progress) -> Iterator[str]:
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
