"""The dates in a sheet, however they are written."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from scorekeeper.formats.cells import is_blank, is_words, number_in, quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import FIRST_DAY, LAST_DAY, now

_MONTH_NAMES = (
    "jan january januar janv janvier ene enero januari",
    "feb february februar fev fév fevr févr fevrier février febrero februari",
    "mar march marz märz mär mrz mars marzo maart",
    "apr april avr avril abr abril",
    "may mai mayo mei",
    "jun june juni juin junio",
    "jul july juli juil juillet julio",
    "aug august aout août ago agosto augustus",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec déc december dez dezember decembre décembre dic diciembre",
)
# dateutil's own search for a date in a text would find one in "Game 2", so these mark it out.
_DAY = r"(?<![\d:])\d\d?(?:st|nd|rd|th|er)?"
_MONTH = rf"(?<![^\W\d_])(?:{'|'.join(' '.join(_MONTH_NAMES).split())})(?![^\W\d_])"
_YEAR = r"'?(?:\d{4}|\d\d)(?![\d:])"
_MARK = r"[-/.\u2010-\u2015−]"
_GAP = rf"(?:{_MARK}|[,\s]|of |de )*"
_DATE = re.compile(
    rf"(?<!\d)\d{{4}}(?:{_MARK}|[_ 年]) ?(?:\d\d?|{_MONTH})(?:{_MARK}|[_ 月]) ?\d\d?(?!\d)日?"
    rf"|(?P<numbered>(?<!\d)\d\d?({_MARK}) ?\d\d?\2 ?(?:\d{{4}}|\d\d)(?!\d))"
    rf"|{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}|{_MONTH}{_GAP}{_DAY}(?:{_MARK}|[,\s])+{_YEAR}"
    r"|(?<!\d)(?:19|20)\d\d[01]\d[0-3]\d(?!\d)",
    re.I,
)
_PARTIAL = re.compile(rf"{_DAY}{_GAP}{_MONTH}|^{_MONTH}[-. ]+\d+$|^\d\d?[/.]\d\d?\.?$", re.I)
_TIME = re.compile(r"(?:\bat |T)?\d\d?(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]m|Z|[-+][\d:]+)?", re.I)
_PIECES = re.compile(rf"\d+|{_MONTH}", re.I)
_SERIAL_ZERO = date(1899, 12, 30)


class _Languages(parser.parserinfo):
    MONTHS = [tuple(names.split()) for names in _MONTH_NAMES]  # type: ignore[misc]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """dateutil's own puts a two-digit year up to 50 years ahead."""
        return year if year > 99 else year + (2000 if 2000 + year <= now().year + 1 else 1900)


_parse = parser.parser(_Languages()).parse


class Dated(NamedTuple):
    """A date as written. Each reading is None if there is no such day."""

    day_first: date | None
    month_first: date | None
    dotted: bool = False


@lru_cache(maxsize=8192)  # parsing is slow, and a date is often repeated on every row
def find_date(cell: str) -> Dated | None:
    """The date, with its year, anywhere in a cell."""
    found = _DATE.search(cell[:200])
    if found is None:
        return None
    pieces = _PIECES.findall(found[0])
    if found["numbered"]:
        one, other, year = pieces
        return Dated(_day(year, other, one), _day(year, one, other), "." in found[0])
    day = _day(*pieces)
    return Dated(day, day)


def _day(*pieces: str) -> date | None:
    """Of numbers alone, the order is year, month, day."""
    numbered = all(map(str.isdigit, pieces))
    try:
        day = _parse("-".join(pieces), yearfirst=numbered).date()
    except (ValueError, OverflowError):
        return None
    swapped = numbered and len(pieces) > 1 and (day.month, day.day) != tuple(map(int, pieces[1:]))
    return day if FIRST_DAY <= day <= LAST_DAY and not swapped else None


def serial_day(cell: str) -> date | None:
    """The day that a number would be, if a spreadsheet had lost its format."""
    serial = number_in(re.sub(r"[.,]\d+$", "", cell)) or 0
    return _SERIAL_ZERO + timedelta(serial) if 10_000 < serial < 100_000 else None


def is_date(cell: str) -> bool:
    return bool(find_date(cell) or serial_day(cell))


def is_partial_date(cell: str) -> bool:
    """A day without its year, or a month without its day."""
    return bool(_PARTIAL.search(cell[:200]))


def without_date(text: str, mark: str = " ") -> str:
    """The text with a mark in place of its whole date, and without the time of day."""
    return _TIME.sub("", _DATE.sub(mark, text, 1), 1) if find_date(text) else text


class Calendar:
    """Reads the dates of one file, all in the same order."""

    def __init__(self, cells: Iterable[str], order: str | None) -> None:
        self.remarks: list[str] = []
        self.issues: list[ImportIssue] = []
        dates = {cell: dated for cell in cells if (dated := find_date(cell))}
        self._order = order or self._work_out(dates)

    def _work_out(self, dates: dict[str, Dated]) -> str:
        shown = {}
        unclear = None
        for cell, dated in dates.items():
            if dated.day_first and dated.month_first and dated.day_first != dated.month_first:
                unclear = unclear or (cell, dated.day_first, dated.month_first, dated.dotted)
            elif dated.day_first != dated.month_first:
                shown["day-first" if dated.day_first else "month-first"] = cell
        if unclear is None:
            return ""
        cell, one, other, dotted = unclear
        if len(shown) == 1:
            [(order, proof)] = shown.items()
            self.remarks.append(f"Dates are read {order}, since {quoted(proof)} must be.")
            return order
        if dotted and not shown:
            self.remarks.append(f"Dates with dots are read day-first: {quoted(cell)} is {one}.")
        else:
            either = f"{one.day} {one:%B %Y} or {other.day} {other:%B %Y}"
            said = f"The date {quoted(cell)} could be {either}."
            self.issues.append(ImportIssue(said, "dates"))
        return ""

    def day(self, cell: str) -> date | None:
        """The day in a cell, or None where it is empty or gives only part of a date."""
        dated = find_date(cell)
        if dated is None:
            if (day := serial_day(cell)) or is_blank(cell):
                return day
            is_year = 1900 <= (number_in(cell) or 0) < 2200
            if is_partial_date(cell) or is_year or is_words(cell) or "?" in cell:
                return None
            raise Refusal(f"{quoted(cell)} is not a date. Write it as 2025-11-07.")
        readings = {"day-first": dated.day_first, "month-first": dated.month_first}
        day = readings.get(self._order, dated.day_first or dated.month_first)
        if day is None:
            order = f", read {self._order}" if dated.day_first or dated.month_first else ""
            said = f"there is no such date as {quoted(cell)}{order}."
            raise Refusal(said, "dates" if order else None)
        return day
