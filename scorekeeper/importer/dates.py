"""The dates in a sheet, however they are written."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from babel.dates import get_month_names

from scorekeeper.formats.cells import is_words, number_in, quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import FIRST_DAY, LAST_DAY, note_key, now

DATE_MARK = "\0"  # stands in a text where its date was
WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"

_LANGUAGES = "en en_GB de de_AT fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru"
_MONTH_NAMES = {
    name.rstrip("."): number
    for language in _LANGUAGES.split()
    for width in ("wide", "abbreviated")
    for context in ("format", "stand-alone")
    for number, name in get_month_names(width, context, language).items()
} | {"Mrz": 3, "fév": 2}  # as Excel has them
_MONTHS = {note_key(name): number for name, number in _MONTH_NAMES.items()}

_DAY = r"(?<![\d:])(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er|[º°])?(?!\d)"
_MONTH = rf"(?<![^\W\d_])(?:{'|'.join({*_MONTH_NAMES, *_MONTHS})})(?![^\W\d_])"
_MARK = r"[-/.\u2010-\u2015−]"
_GAP = rf"(?:{_MARK}|[,\s]|of |de |the )*"
_DAY_MONTH = rf"{_DAY}{_GAP}{_MONTH}"
_BEFORE_YEAR = rf"(?:{_DAY_MONTH}{_GAP}|{_MONTH}{_GAP}{_DAY}(?:{_MARK}|[,;\s\x22])+)"
# A date that no names and scores could be taken for, as they could for "12, May 35".
_PLAIN_DATE = (
    rf"(?<!\d)\d{{4}}(?:{_MARK}|[_ 年]) ?(?:\d\d?|{_MONTH})(?:{_MARK}|[_ 月]) ?\d\d?(?!\d)日?"
    rf"|(?P<numbered>(?<!\d)\d\d?(?P<mark>{_MARK}) ?\d\d?(?P=mark) ?(?:\d{{4}}|\d\d)(?!\d))"
    rf"|{_BEFORE_YEAR}\d{{4}}(?!\d)|(?<!\d)(?:19|20)\d\d[01]\d[0-3]\d(?!\d)"
)
_SHORT_DATE = rf"{_BEFORE_YEAR}['’]?\d\d(?!\d|:\d)"
_DATE = re.compile(f"{_PLAIN_DATE}|{_SHORT_DATE}", re.I)
_NUMBERED_DAY = r"(?<![\d/.])\d\d?[/.]\d\d?\.?(?![\d/.])"
_YEARLESS = re.compile(rf"{_DAY_MONTH}|{_MONTH}[-. ]+{_DAY}|{_NUMBERED_DAY}", re.I)
# In a line of scores, any other date must come first, or stand apart.
_IN_A_LINE = re.compile(
    r"^[34]\d{4}(?:\.\d+)?(?=[,;\t])|"  # a spreadsheet's serial number
    rf"{_PLAIN_DATE}|{_DAY}[-/]{_MONTH}[-/]\d\d\b|{_SHORT_DATE}(?= *[:)])"
    rf"|^\W*(?:{WEEKDAY}\W+)?(?:{_SHORT_DATE}|{_DAY_MONTH}(?!{_GAP}\d)|{_NUMBERED_DAY})"
    rf"|{_MONTH}\.? {_DAY}(?:(?<=[a-z])|(?= *:))(?!{_GAP}\d)|{_DAY_MONTH}(?=\.? *[:)](?! *-?\d))",
    re.I,
)
_TIME = re.compile(
    r"(?:\bat |T)?\d\d?(?:(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]m\b|Z|[-+][\d:]+)?| ?[ap]m\b)", re.I
)
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[/–-]\d\d)?(?!\d)")  # or a season, as in 2023/24
_MANY_YEARS = re.compile(
    r"\b(?:since|seit|depuis|desde|dal|sinds|est\.?) \d{4}\b|\b\d{4} ?(?:[–-]|to) ?\d{4}\b", re.I
)
_DOTTED = re.compile(r"\d\. ?\d\d?\. ?\d")
_PIECES = re.compile(rf"^\d{{4}}|(?<=^\d{{4}})\d\d|\d+|{_MONTH}", re.I)
_SERIAL_ZERO = date(1899, 12, 30)


@lru_cache(maxsize=8192)  # parsing is slow, and a date is often repeated on every row
def find_date(cell: str) -> tuple[date | None, date | None] | None:
    """The whole date in a cell, read day-first and month-first. None is no such day."""
    found = _DATE.search(cell[:200])
    if found is None:
        return None
    one, other, last = _PIECES.findall(found[0])
    if found["numbered"]:
        return _day(last, other, one), _day(last, one, other)
    if not one.isdigit():
        one, other = other, one
    day = _day(one, other, last) if len(one) == 4 else _day(last, other, one)
    return day, day


def _day(year: str, month: str, day: str) -> date | None:
    """A year of two digits is the latest such that is not after next year."""
    full = int(year) if year[2:] else now().year + 1 - (now().year + 1 - int(year)) % 100
    try:
        found = date(full, _MONTHS.get(note_key(month)) or int(month), int(day))
    except ValueError:
        return None
    return found if FIRST_DAY <= found <= LAST_DAY else None


def serial_day(cell: str) -> date | None:
    """The day that a number would be, if a spreadsheet had lost its format."""
    serial = number_in(re.sub(r"[.,]\d+$", "", cell)) or 0
    return _SERIAL_ZERO + timedelta(serial) if 10_000 < serial < 100_000 else None


def is_date(cell: str) -> bool:
    return bool(find_date(cell) or serial_day(cell))


def is_yearless(cell: str) -> bool:
    """Whether it has a day and a month, but is no whole date."""
    return not is_date(cell) and bool(_YEARLESS.search(cell[:200]))


def is_dated(cell: str) -> bool:
    """With its year or without."""
    return is_date(cell) or is_yearless(cell)


def year_in(*texts: str) -> int | None:
    """The first year that any of them names, other than as one of many."""
    found = _YEAR.search(_MANY_YEARS.sub("", " ".join(texts)))
    return int(found[1]) if found else None


def with_year(text: str, year: int) -> str:
    """The day and month in a text, as a whole date."""
    written = _YEARLESS.findall(text)[0].rstrip(".")
    return f"{written}{'/' if '/' in written else '.' if '.' in written else ' '}{year}"


def without_date(text: str) -> str:
    """The text with a mark in place of its whole date, and without the time of day."""
    return _TIME.sub("", _DATE.sub(DATE_MARK, text, 1), 1) if find_date(text) else text


def take_date(line: str) -> tuple[str, str]:
    """The date of a line that also has names and scores, and the line with a mark in its place."""
    found = _IN_A_LINE.search(line)
    if not found:
        return "", line
    return found[0].strip('"('), _TIME.sub("", line.replace(found[0], DATE_MARK, 1), 1)


def numbers_in(text: str) -> int:
    """How many numbers a text has that are no part of a date, a year or a time of day."""
    return len(re.findall(r"\d+", _YEAR.sub("", _TIME.sub("", without_date(text[:2000])))))


class Calendar:
    """Reads the dates of one file, all in the same order."""

    def __init__(self, cells: Iterable[str], order: str | None) -> None:
        self.remarks: list[str] = []
        self.issues: list[ImportIssue] = []
        self._order = order
        proofs, unclear = {}, []
        for cell in () if order else cells:
            one, other = find_date(cell) or (None, None)
            if one != other and one and other:
                unclear.append((cell, one, other))
            elif one != other:
                proofs["day-first" if one else "month-first"] = cell
        for cell, one, other in unclear[:1]:
            if len(proofs) == 1:
                self._order, proof = proofs.popitem()
                self.remarks.append(f"Dates are read {self._order}, since {quoted(proof)} must be.")
            elif _DOTTED.search(cell) and not proofs:
                self.remarks.append(f"Dates with dots are read day-first: {quoted(cell)} is {one}.")
            else:
                either = f"{one.day} {one:%B %Y} or {other.day} {other:%B %Y}"
                self.issues.append(
                    ImportIssue(f"The date {quoted(cell)} could be {either}.", "dates")
                )

    def day(self, cell: str) -> date | None:
        """The day in a cell, or None where it is empty or gives only part of a date."""
        if not (found := find_date(cell)):
            if is_dated(cell) or is_words(cell) or not numbers_in(cell):
                return serial_day(cell)
            raise Refusal(f"{quoted(cell)} is not a date. Write it as 2025-11-07.")
        if day := found[self._order == "month-first"] if self._order else found[0] or found[1]:
            return day
        if any(found):
            raise Refusal(f"there is no such date as {quoted(cell)}, read {self._order}.", "dates")
        raise Refusal(f"there is no such date as {quoted(cell)}.")
