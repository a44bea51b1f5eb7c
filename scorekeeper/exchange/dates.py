"""Dates as people write them, and whether a file puts the day or the month first."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from scorekeeper.exchange.files.grid import quoted, sentence, whole_number
from scorekeeper.exchange.records import Doubt
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import FIRST_DAY, LAST_DAY

_MONTH_NAMES = (
    "jan january januar janv janvier ene enero januari",
    "feb february februar fev fevr fevrier febrero februari",
    "mar march marz mrz mars marzo maart",
    "apr april avr avril abr abril",
    "may mai mayo mei",
    "jun june juni juin junio",
    "jul july juli juil juillet julio",
    "aug august aout ago agosto augustus",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember decembre dic diciembre",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?![a-z])"
_YEAR = r"'?(?P<year>\d{4}|\d\d)(?![\d:])"
_GAP = r"(?:[-/., ]|of |de )*"
_YEAR_FIRST = re.compile(
    r"(?<!\d)(?P<year>\d{4})[-/._ 年] ?(?P<month>\d\d?|[a-z]{3})[-/._ 月] ?(?P<day>\d\d?)(?!\d)"
)
_PACKED = re.compile(r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)")
_NAMED = (
    re.compile(_DAY + _GAP + _MONTH + _GAP + _YEAR),
    re.compile(_MONTH + _GAP + _DAY + r"[-/., ]+" + _YEAR),
)
_NUMBERED = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_PARTIAL = re.compile(
    rf"\d(st|nd|rd|th)?{_GAP}{_MONTH}|^[a-z]{{3,9}}[-. ]+\d+$|^\d\d?[/.]\d\d?\.?$"
)
_SERIAL_ZERO = date(1899, 12, 30)  # a spreadsheet's dates, when their format is lost


@dataclass(frozen=True, slots=True)
class Dated:
    """A date as written. Each reading is None if there is no such day."""

    day_first: date | None
    month_first: date | None
    dotted: bool = False


@lru_cache(maxsize=8192)
def find_date(cell: str) -> Dated | None:
    """The date, with its year, anywhere in a cell."""
    text = _plain(cell)
    for pattern in (_YEAR_FIRST, *_NAMED, _PACKED):
        if found := pattern.search(text):
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.get(found["month"])
            day = _day(found["year"], month or 0, int(found["day"]))
            return Dated(day, day)
    if found := _NUMBERED.search(text):
        one, mark, other, year = int(found[1]), found[2], int(found[3]), found[4]
        return Dated(_day(year, other, one), _day(year, one, other), mark == ".")
    return None


def is_partial_date(cell: str) -> bool:
    """A day without its year, or a month without its day."""
    text = _plain(cell)
    found = _PARTIAL.search(text)
    return found is not None and (not found[0][0].isalpha() or bool(re.match(_MONTH, text)))


def _plain(cell: str) -> str:
    decomposed = unicodedata.normalize("NFKD", cell[:200].casefold())
    return re.sub(
        "[\u2010-\u2015−]", "-", "".join(c for c in decomposed if not unicodedata.combining(c))
    )


def _day(year: str, month: int, day: int) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        found = date(century + int(year), month, day)
    except ValueError:
        return None
    return found if FIRST_DAY <= found <= LAST_DAY else None


class Calendar:
    """Reads the dates of one file, all in the same order."""

    def __init__(self, cells: Iterable[str], order: str | None) -> None:
        self.remarks: list[str] = []
        self.doubts: list[Doubt] = []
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
            self.doubts.append(Doubt(f"The date {quoted(cell)} could be {either}.", None, "dates"))
        return ""

    def day(self, cell: str, place: str) -> date | None:
        """The day in a cell, or None where it is empty or gives only part of a date."""
        dated = find_date(cell)
        if dated is None:
            serial = whole_number(re.sub(r"[.,]\d+$", "", cell)) or 0
            if 10_000 < serial < 100_000:
                return _SERIAL_ZERO + timedelta(serial)
            if is_partial_date(cell) or 1900 <= serial < 2200 or not re.search(r"\d", cell):
                return None
            raise Refusal(sentence(place, f"{quoted(cell)} is not a date. Write it as 2025-11-07."))
        readings = {"day-first": dated.day_first, "month-first": dated.month_first}
        day = readings.get(self._order, dated.day_first or dated.month_first)
        if day is None:
            order = f", read {self._order}" if dated.day_first or dated.month_first else ""
            raise Refusal(sentence(place, f"there is no such date as {quoted(cell)}{order}."))
        return day
