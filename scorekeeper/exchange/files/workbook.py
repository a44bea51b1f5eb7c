"""Rows from the tabs of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from datetime import date

from scorekeeper.exchange.files.encodings import ADVICE
from scorekeeper.exchange.files.grid import RowKeeper, Tab
from scorekeeper.exchange.records import MAX_BYTES, MAX_MEGABYTES, Progress
from scorekeeper.hearts.refusal import Refusal

_FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_NO_RESULTS = (
    "Some formulas have no saved result, and were read as empty cells."
    " Open the workbook in a spreadsheet and save it to have them worked out."
)


def read_workbook(data: bytes, progress: Progress) -> tuple[list[Tab], list[str]]:
    """The tabs, and anything that must be said about them."""
    try:
        remarks = _inspect(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and other things unread
            return _tabs(data, progress), remarks
    except Refusal:
        raise
    except Exception as error:  # a damaged part surfaces as nearly any exception
        raise Refusal("The workbook is damaged and can’t be opened. Save it again.") from error


def _inspect(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never inflates a part beyond its declared size, so the sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise Refusal(
                f"The workbook is too large: an import is at most {MAX_MEGABYTES} MB once unzipped."
            )
        names = archive.namelist()
        if not any(name.startswith("xl/") for name in names):
            kind = "an OpenDocument file" if "content.xml" in names else "a zip archive"
            raise Refusal(f"This is {kind}, not an xlsx workbook. {ADVICE}")
        tabs = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
        return [_NO_RESULTS] if any(map(_FORMULA_WITHOUT_RESULT.search, tabs)) else []


def _tabs(data: bytes, progress: Progress) -> list[Tab]:
    from openpyxl import load_workbook

    progress("Opening the workbook", 0, 0)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tabs, keeper = [], RowKeeper()
    for done, sheet in enumerate(book.worksheets):
        tab = Tab(sheet.title)
        # The size that a tab declares is often wrong, and would cut rows off.
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number % 1000 == 1:
                progress("Reading the workbook", done, len(book.worksheets))
            keeper.keep(tab, number, map(_cell, values))
        tabs.append(tab)
    book.close()
    return tabs


def _cell(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return str(round(value, 9)).removesuffix(".0")
    return "" if value is None else str(value)
