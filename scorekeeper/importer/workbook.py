"""The tabs of an xlsx, xls or ods file."""

import io
import os
import pickle
import re
import struct
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from math import inf
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError

from scorekeeper.formats.cells import UNSAVED, column_name, column_number
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import MAX_BYTES, MAX_MEGABYTES
from scorekeeper.importer.grid import Tab, filled

MAX_AREA = 3_000_000  # cells from A1 to the last one of a tab, empty ones included
MEMORY_MEGABYTES = 1_000

_FILLED_CELL = re.compile(rb'<c [^<>]*?r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)><[fvi]')
# calamine gives an error, and a formula with no saved result, as an empty cell, unless made text.
_AS_TEXT = {
    rb'(<c [^<>]*?) t="e"': rb'\1 t="str"',
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>': (
        rb'<c \1 t="str"><v>%s</v></c>' % UNSAVED.encode()
    ),
    rb'office:string-value="" calcext:value-type="error"': b"",
}
# The records of an xls file can't grow. So there a formula's error becomes an infinite number,
# which no cell can hold, and an error that was pasted as a value becomes FALSE.
_IN_PLACE = {
    rb"(?s)(?<=\x06\0.{8})\x02\0[\0-*]\0\0\0\xff\xff": struct.pack("<d", inf),
    rb"(?s)(?<=\x05\x02\x08\0.{6})[\0-*]\x01": bytes(2),
}
_UNOPENED = (
    f"The workbook is damaged and can’t be opened, or needs over {MEMORY_MEGABYTES:,} MB of memory."
    " Save the scores again, as CSV."
)


def read_workbook(data: bytes) -> list[Tab]:
    """Reads it in a process of its own, with a cap on its memory where the system has those.

    calamine allocates a tab's whole rectangle before anything can look at it, and aborts if that
    fails.
    """
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as child; child.answer_parent()"],
        input=data,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    answer = _UNOPENED if done.returncode else pickle.loads(done.stdout)
    if isinstance(answer, str):
        raise Refusal(answer)
    return list(answer)


def answer_parent() -> None:
    """The other end of `read_workbook`. Damage ends it in any way, a Rust panic included."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MEGABYTES << 20,) * 2)
    data = sys.stdin.buffer.read()
    answer: object
    try:
        data = _unpacked(data) if data.startswith(b"PK") else _replaced(data, _IN_PLACE)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        answer = [filled(Tab(name), _rows(book, name)) for name in book.sheet_names]
    except PasswordError:
        answer = "The workbook has a password. Save a copy without one."
    except Refusal as refusal:
        answer = refusal.message
    pickle.dump(answer, sys.stdout.buffer)


def _unpacked(data: bytes) -> bytes:
    """A copy that has been checked for size, and in which no cell hides what it holds."""
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copied := io.BytesIO(), "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise Refusal(
                f"The workbook is too large: an import is at most {MAX_MEGABYTES} MB once unzipped."
            )
        for name in archive.namelist():
            part = archive.read(name)
            cells = _FILLED_CELL.finditer(part)
            _check_area((int(at[2]), column_number(at[1].decode())) for at in cells)
            copy.writestr(name, _replaced(part, _AS_TEXT))
    return copied.getvalue()


def _replaced(data: bytes, changes: dict[bytes, bytes]) -> bytes:
    for hidden, shown in changes.items():
        data = re.sub(hidden, shown, data)
    return data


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
    if value == inf:
        return "#ERROR!"
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return str(round(value, 9)).removesuffix(".0")
    return str(value)
