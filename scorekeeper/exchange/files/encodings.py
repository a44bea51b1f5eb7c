"""What kind of file some bytes are, and which encoding if they are text."""

import codecs
import re

from scorekeeper.hearts.refusal import Refusal

ADVICE = "Save the scores as CSV or as an xlsx workbook, or paste them."

_NOT_SHEETS = {
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0", re.S),
    "a PDF": re.compile(rb"%PDF-"),
    "an old Excel file (xls) or a workbook with a password": re.compile(rb"\xd0\xcf\x11\xe0"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
    "a web page or XML": re.compile(rb"\s*<(\?xml|!doctype|html|svg|table)", re.I),
    "a word processor’s file": re.compile(rb"\{\\rtf"),
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
# What Excel's "Macintosh" and "MS-DOS" CSVs make of an accent when read as Windows-1252.
_OUT_OF_PLACE = re.compile(r"[A-Za-z][\u2018\u201a\u02c6\u2039\u02dcƒ„†‡‰¡¢£¤\ufffd]|[a-z][ŠŽŒŸ]")
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS (850)"}
_SAMPLE = 65_536


def check_kind(data: bytes) -> None:
    """Refuses the files that people take for a sheet by mistake, naming what they are."""
    if data.startswith(b"SQLite format 3\0"):
        raise Refusal("This is a database, not a score sheet. A backup comes back with restore.")
    for kind, start in _NOT_SHEETS.items():
        if start.match(data[:200]):
            raise Refusal(f"This is {kind}, not a score sheet that can be read. {ADVICE}")


def encoding_of(data: bytes) -> str:
    """An encoding in which all of `data` is text."""
    declared = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = declared or _unmarked_utf16(data) or "utf-8-sig"
    if not _decodes(data, encoding):
        if encoding == "utf-8-sig" and not data.startswith(codecs.BOM_UTF8):
            encoding = _legacy(data)
        elif declared or encoding == "utf-8-sig":
            raise Refusal("The file is damaged or cut short: its text breaks off. Save it again.")
    if not _decodes(data, encoding) or _CONTROLS.search(opening(data, encoding)):
        raise Refusal(f"This is not text or a workbook, so it is not a score sheet. {ADVICE}")
    return encoding


def opening(data: bytes, encoding: str) -> str:
    return data[:_SAMPLE].decode(encoding, "ignore").lstrip("\ufeff")


def remark_on(encoding: str) -> list[str]:
    """An encoding that has no mark of its own can only be assumed."""
    if encoding not in _LEGACY:
        return []
    return [f"The file is not Unicode, and was read as {_LEGACY[encoding]}: check any accents."]


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else None


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True


def _legacy(data: bytes) -> str:
    def suits(encoding: str) -> bool:
        accents = re.findall(r"(?<=[a-z])[^\x00-\x7f]", data[:_SAMPLE].decode(encoding))
        return all(accent in "àáâäãåçèéêëìíîïñòóôöõøùúûüß’" for accent in accents)

    usual = data[:_SAMPLE].decode("cp1252", "replace")
    if _decodes(data, "cp1252") and not _OUT_OF_PLACE.search(usual):
        return "cp1252"
    others = ("cp850", "mac_roman") if "\r\n" in usual else ("mac_roman", "cp850")
    return next(filter(suits, others), "cp1252")
