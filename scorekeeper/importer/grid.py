"""A file as tabs of rows, within the limits, and how delimited text becomes one."""

import csv
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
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
    Roles,
)
from scorekeeper.importer.words import is_name
from scorekeeper.language import listed
from scorekeeper.progress import Progress

OPENING_CHARS = 65_536  # characters enough to judge a text by
DITTO = "〃"
NO_ROW = GridRow(0, ())  # the headings of a table that has none

_SEPARATORS = "\t;,|:"
_DECLARED = re.compile(r'"?sep=([\t;,|:])"?[\r\n]', re.I)  # Excel's own first line
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SCORES = re.compile(r"\d *([\t;,|]) *-?\d+ *\1 *-?\d")
_LONGEST_LINE = 100_000


@dataclass(frozen=True)
class Tab:
    title: str = ""  # empty for a text file
    rows: list[GridRow] = field(default_factory=list)  # those with something in them
    joiner: str = ", "
    # Only typed lines have these.
    roles: Roles = field(default_factory=dict)
    unread: dict[int, str] = field(default_factory=dict)  # the lines that are not understood
    joined_names: Collection[str] = ()  # those that may have a note joined on in front

    def where(self, rows: Sequence[int], before: str = "") -> str:
        """Such as "tab “May”, rows 2 to 5 and 9"."""
        runs = groupby(enumerate(rows), lambda each: each[1] - each[0])
        spans = [[number for _, number in own] for _, own in runs]
        ranges = listed(f"{span[0]} to {span[-1]}" if span[1:] else str(span[0]) for span in spans)
        within = before + (ranges and f"{'rows' if rows[1:] else 'row'} {ranges}")
        return f"tab {quoted(self.title)}, {within}" if self.title else within

    def issue(
        self, rows: Sequence[int], text: str, choice: str, column: int | None = None
    ) -> ImportIssue:
        said = sentence(self.where(rows), text)
        return ImportIssue(said, choice, spot=Spot(self.title, tuple(rows), column))

    def text_of(self, cells: Iterable[str]) -> str:
        """Cells as one text again, since the comma in "November 7, 2025" parts it into two."""
        return self.joiner.join(cell for cell in cells if not is_blank(cell))


def with_cells(row: GridRow, cells: dict[int, str]) -> GridRow:
    width = max(len(row.cells), max(cells, default=-1) + 1)
    return GridRow(row.number, tuple(cells.get(at, row.cell(at)) for at in range(width)))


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
            raise Refusal(sentence(tab.where([number]), said))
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
    if separator not in _SEPARATORS:  # one space or more, or two or more where names have one
        rows = (
            re.split(rf"\s{{{len(separator)},}}", line.strip()) for line in lines_of(text, progress)
        )
        return _lined_up(filled(Tab(joiner=" "), rows))
    if not our_separator:
        text = _with_plain_quotes(text, separator)
    try:
        cells = csv.reader(lines_of(text, progress), delimiter=separator, skipinitialspace=True)
        tab = filled(Tab(), cells, EXPORT_ROOM if our_separator else 1)
    except csv.Error as error:
        raise Refusal("The file has a cell far too long for a score sheet.") from error
    return _closed_up(tab) if separator == "\t" and not our_separator else tab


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


def _separator(start: str) -> str:
    """Whatever sets the most numbers apart. Counting marks would be misled by 4,0;13,0."""
    lines = [line.strip() for line in start.replace('"', "").splitlines() if line.strip()][:200]

    def numbers(mark: str) -> int:
        rows = (line.split(mark) for line in lines if mark in line)
        return count_numbers(cell.strip() for row in rows for cell in row)

    best = max(_SEPARATORS, key=lambda mark: (numbers(mark), start.count(mark)))
    is_on_most_lines = numbers(best) and 2 * sum(best in line for line in lines) > len(lines)
    if is_on_most_lines or 2 * numbers(best) >= numbers(" "):
        return best
    first = next((line for line in lines if len(line.split()) > 2), "")
    return "  " if "  " in first and 5 * numbers("  ") >= 4 * numbers(" ") else " "


def _closed_up(tab: Tab) -> Tab:
    """Without empty cells, if those only line things up after names of different lengths.

    Then every row has as many cells filled, and those that begin with no name are all alike.
    """
    shapes = {tuple(at for at, cell in enumerate(row.cells) if cell): row for row in tab.rows}
    firsts = {shape: row.cells[shape[0]] for shape, row in shapes.items() if shape[1:]}
    are_alike = len({(len(shape), shape[0]) for shape in firsts}) == 1 < len(firsts)
    if are_alike and sum(not is_name(cell) for cell in firsts.values()) < 2:
        tab.rows[:] = [GridRow(row.number, tuple(filter(None, row.cells))) for row in tab.rows]
    return tab


def _lined_up(tab: Tab) -> Tab:
    """Spaces can't show an empty cell, so each row of numbers must fill the names above it."""
    rows, names_at = tab.rows, None
    for at, row in enumerate(rows):
        words, width = len([*takewhile(is_words, row.cells)]), len(row.cells)
        if words == width > 2:
            names_at = at
        elif names_at is None and words > 1:  # a name with a space in it, and its scores
            rows[at] = GridRow(row.number, (" ".join(row.cells[:words]), *row.cells[words:]))
        elif names_at is not None and width > 1 and not any(map(is_words, row.cells)):
            names = rows[names_at]
            spare = width - len(names.cells)
            if spare < 0 or (spare and at > names_at + 1):
                raise Refusal(
                    f"Row {row.number} has {width} numbers under {len(names.cells)}"
                    " headings. With only spaces between them there is no telling whose is"
                    " whose: write 0 for nothing, or put commas between the cells."
                )
            rows[names_at] = GridRow(names.number, ("",) * spare + names.cells)
    return tab
