"""The way in for every file: telling what it is, and handing it to its reader."""

import re
from dataclasses import replace

from scorekeeper.exchange.exports.csv_in import is_export, read_csv_export
from scorekeeper.exchange.exports.json_in import read_json_export
from scorekeeper.exchange.files.encodings import check_kind, encoding_of, opening, remark_on
from scorekeeper.exchange.files.text import read_text
from scorekeeper.exchange.files.workbook import read_workbook
from scorekeeper.exchange.records import MAX_BYTES, TOO_LARGE, Choices, Progress, Reading, unwatched
from scorekeeper.exchange.sheets.reading import read_sheets
from scorekeeper.hearts.refusal import Refusal


def read_file(data: bytes, choices: Choices, progress: Progress = unwatched) -> Reading:
    """The games in a file, going by its contents and never by its name."""
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    check_kind(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        tabs, remarks = read_workbook(data, progress)
    else:
        encoding = encoding_of(data)
        if _is_json(opening(data, encoding)):
            return read_json_export(data.decode(encoding).lstrip("\ufeff"), progress)
        tabs, remarks = [read_text(data, encoding, progress)], remark_on(encoding)
    filled = [tab for tab in tabs if tab.rows]
    if not filled:
        raise Refusal("The file is empty.")
    if len(filled) == 1 and is_export(filled[0]):
        reading = read_csv_export(filled[0], choices, progress)
    else:
        reading = read_sheets(filled, choices, progress)
    return replace(reading, remarks=[*remarks, *reading.remarks])


def _is_json(start: str) -> bool:
    """A sheet's title may start with a bracket too, but goes on with a letter."""
    text = start.lstrip()
    opens = text[:1] in ("{", "[") and not text[1:].lstrip()[:1].isalpha()
    return opens or bool(re.search(r'\{\s*"format"\s*:', text[:300]))
