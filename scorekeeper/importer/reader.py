"""The way in for every file: telling what it is by its contents, and handing it to its reader."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import chardet

from scorekeeper.formats import csv_in
from scorekeeper.formats.cells import quoted
from scorekeeper.formats.json_in import read_json_export
from scorekeeper.formats.parsed import ImportIssue, ParsedFile
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.backup import DATABASE, read_backup
from scorekeeper.importer.choices import ENCODINGS, EXPORT_ROOM, MAX_BYTES, TOO_LARGE, Choices
from scorekeeper.importer.dates import Calendar
from scorekeeper.importer.grid import OPENING_CHARS, Tab, export_separator, lines_of, read_text
from scorekeeper.importer.sheets import read_sheets
from scorekeeper.importer.typed_lines import read_typed
from scorekeeper.importer.workbook import read_workbook
from scorekeeper.progress import Progress, unwatched

_SAVE_IT = "Save the scores as CSV or as a workbook, or paste them."
_EXPORT_IT = "Export the scores from that app as CSV."
# Files that people take for a sheet by mistake.
_BY_START = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0": f"a picture. {_SAVE_IT}",
    rb"%PDF-": f"a PDF. {_SAVE_IT}",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": f"a compressed archive. {_SAVE_IT}",
    rb"\{\\rtf|PK\x03\x04.*word/document": f"a word processor’s file. {_SAVE_IT}",
    rb"bplist0": f"another app’s backup. {_EXPORT_IT}",
    # A zip archive has the names of its parts in plain text.
    rb"PK\x03\x04.*(Index/\w+\.iwa|Index\.zip)": "a Numbers file. In Numbers, export it as CSV.",
    rb"PK\x03\x04(?!.*(xl/|content\.xml))": f"a zip archive, not a workbook. {_SAVE_IT}",
}
_WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_XML = re.compile(r"\s*<(\?xml|!|([\w:.-]+)(\s[^<>]*)?>\s*<)", re.I)
# An object, whole or damaged after its first key. A bracket alone may open a sheet's title.
_JSON = re.compile(r'[\s\[]*\{\s*"|.{0,300}\{\s*"format"\s*:', re.S)
_OUR_JSON = re.compile(r'\{\s*"format"\s*:\s*"scorekeeper"')

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NOT_WESTERN = re.compile(rb"[\x8d\x8f\x9d]")  # Ť, Ź and ť, which are nothing in Windows-1252
_SPELLINGS = ("cp1252", "cp1250", "cp1254", "cp1251", "mac-roman", "cp850")  # those that are shown
# What a Western name seldom has, but another encoding's letters become: a sign, an apostrophe
# before a small letter, a capital inside a word, nothing but accents, or an accent out of place.
_ODD_SPELLING = re.compile(
    r"[^\0-~À-ÿ’]|[×÷]|’(?![A-Z]|s\b)|[a-z][À-Þ]|[À-Þ][A-Z][a-z]|[A-Z][À-Þ][a-z]|[À-ÿ]{3}"
    r"|(?i:[ìòõùûðýþ]|[aeiouyà-ÿ][èøæ]|[øæ](?:[aeiouà-ÿ]|\b)|è(?![^aeiou]{1,2}e|s\b)"
    r"|ñ(?![aeiou])|ã(?!o)|ê(?!s\b)|(?<![aeo])ï)"
)


def read_file(data: bytes, choices: Choices, progress: Progress = unwatched) -> ParsedFile:
    """Refuses a file that has no rows to show. What is wrong within a sheet is among its issues."""
    if data.startswith(DATABASE):
        return read_backup(data, progress)
    # An export's keys and headings are ASCII, so they show before the encoding is known.
    opening = data[:OPENING_CHARS].replace(b"\0", b"").decode("ascii", "ignore")
    our_separator = export_separator(opening)
    room = EXPORT_ROOM if our_separator or _OUR_JSON.search(opening) else 1
    if len(data) > MAX_BYTES * room:
        raise Refusal(TOO_LARGE)
    for start, kind in _BY_START.items():
        if re.match(start, data, re.S):
            raise Refusal(f"This is {kind}")
    assumed = None
    if data.startswith(_WORKBOOKS):
        progress("Reading the workbook", 0, 0)
        tabs = [read_typed(tab.title, _as_lines(tab)) or tab for tab in read_workbook(data)]
    else:
        text, assumed = _decode(data, choices.encoding)
        if _XML.match(text[:OPENING_CHARS]):
            raise Refusal(f"This is XML or a web page, such as another app’s backup. {_EXPORT_IT}")
        if _JSON.match(text[:OPENING_CHARS]):
            return read_json_export(text, progress)
        typed = None if our_separator else read_typed("", lines_of(text, progress))
        tabs = [typed or read_text(text, our_separator, progress)]
    tabs = [tab for tab in tabs if tab.rows]
    if not tabs:
        raise Refusal("The file is empty.")
    if len(tabs) == 1 and csv_in.header_at(tabs[0].rows) is not None:
        calendar = Calendar(csv_in.dates_in(tabs[0].rows), choices.dates)
        parsed = csv_in.read_csv_export(tabs[0].rows, calendar.day, progress)
        parsed = replace(parsed, remarks=calendar.remarks, issues=calendar.issues)
    else:
        parsed = read_sheets(tabs, choices, progress)
    if assumed:
        said = f"The file is not Unicode, and {ENCODINGS[assumed]} is assumed."
        issues = [*_spelling_issues(parsed, assumed), *parsed.issues]
        return replace(parsed, remarks=[said, *parsed.remarks], issues=issues)
    return parsed


def _as_lines(tab: Tab) -> Iterator[str]:
    """Its rows as they would be pasted, the empty ones too."""
    rows = {row.number: row.cells for row in tab.rows}
    return ("\t".join(rows.get(number + 1, ())) for number in range(max(rows, default=0)))


def _decode(data: bytes, given: str | None) -> tuple[str, str | None]:
    """The text, and its encoding if that is only assumed to be what Excel saves."""
    excel = "cp1250" if _NOT_WESTERN.search(data) else "cp1252"
    detect = partial(chardet.detect, include_encodings=(*_UNICODE, excel), no_match_encoding=excel)
    found = given or detect(data, max_bytes=MAX_BYTES)["encoding"]
    if found is None:
        said = "This is not text or a workbook. If it is text after all, name its encoding."
        raise Refusal(said, "encoding")
    try:
        text = data.decode(found).lstrip("\ufeff")
    except UnicodeError as error:
        said = f"The file is not {found} throughout: its text breaks off. Save it again"
        raise Refusal(f"{said}, or name its encoding.", "encoding") from error
    except (LookupError, ValueError) as error:
        raise Refusal(f"There is no encoding {quoted(found)}.", "encoding") from error
    is_sure = given or codecs.lookup(found).name in _UNICODE or text.isascii()
    return text, None if is_sure else excel


def _spelling_issues(parsed: ParsedFile, assumed: str) -> Iterator[ImportIssue]:
    names = dict.fromkeys(name for found in parsed.games for name in found.game.names)
    if odd := [name for name in names if _ODD_SPELLING.search(name)][:4]:
        written = ", ".join(odd).encode(assumed, errors="replace")
        spellings: dict[str, str] = {}
        for encoding in _SPELLINGS:
            with suppress(UnicodeError):
                spellings.setdefault(written.decode(encoding), encoding)
        yield ImportIssue(
            f"The file doesn’t name its encoding, so {quoted(odd[0])} may be misspelt.",
            choice="encoding",
            answers=tuple((name, f"{way} ({ENCODINGS[name]})") for way, name in spellings.items()),
        )
