"""What the words in a sheet seem to say: headings, labels, titles and dates.

Any of these words may also be somebody's name, so none of them is proof.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from scorekeeper.formats.cells import is_blank, is_words, number_in, quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Role
from scorekeeper.model import FIRST_DAY, LAST_DAY, now

_SUMMARIES = (
    "average averages avg mean median margin diff difference subtotal place places position rank"
    " wins moons queens losses"
)
_COUNTING = "no nr num number id index row"
_WORDS = {
    Role.TARGET: "target goal limit ziel",
    Role.DATE: "date day datum fecha jour when played night timestamp",
    Role.WINNER: "winner winners won sieger gewinner gagnant ganador winnaar",
    Role.SKIP: (
        f"{_SUMMARIES} check checksum ok valid pass passing passed direction dealer dealt deals"
        " geber seat time year month week season location venue where host table minutes duration"
        " tricks status unnamed column queen qs spades moon sun suns shot shooter hearts"
        " north east south west left right across hold"
    ),
    Role.NOTE: "note notes comment comments remark remarks notiz bemerkung kommentar memo title",
    Role.TOTAL: (
        "total totals tot sum summe gesamt totaal totaux final running cumulative cum balance"
    ),
    Role.SCORES: "points point pts score scores scored taken punkte puntos punten value result",
    Role.NAMES: "player players who person spieler joueur jugador speler nom nombre naam",
    Role.HAND: "hand hands round rounds rnd rd deal runde ronde ronda manche donne turn",
    Role.GAME: "game games match spiel partie partida spel session",
    Role.JACK: "jack jd diamonds omnibus",
}
ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = set(
    f"name names of the this per in on at so far after grand to by s n {_COUNTING}".split()
)
_SUMMARY_WORDS = {*_SUMMARIES.split(), "min", "max", "won", "winner", "best", "worst", "season"}
_SUMMARY_WORDS |= {"highest", "lowest", "games", "played"}

_ABSENT = re.compile(
    r"x+|dnp|n/?a|n\.a\.|abs(ent)?\.?|out|sat out|away|left|gone|did ?n.t play|/", re.I
)
MOON = re.compile(r"(shot (the )?)?(moon|🌙|🌕)( ?shot)?!*|shot( it)?!*|stm", re.I)
DITTOS = re.compile(r"""["“”„〃]{1,2}|['’]{2}|-"-|ditto|do\.|same( as above)?""", re.I)
PENALTY = re.compile(r"penalt|reneg|revok|misdeal|bonus|adjust|\bfine|straf", re.I)
ABOUT_THE_FILE = re.compile(
    r"\b(export(ed)?|printed|generated|updated|created|saved|downloaded|as of)\b.*\d", re.I
)
_TARGET = re.compile(r"\b(?:to|target|goal|limit|bis)\b[\s:,=]*(?:score\W*)?(\d{2,4})\b", re.I)
_WINNER = re.compile(r"(.+) (?:wins|won)[.!]*|(?:winners?|won by|sieger|gewinner)\b\W*(.+)", re.I)
_SCORE_SUFFIX = re.compile(
    r"(?<=\S)(?:['’]s)?[\s_(-]+(?:running[\s_])?(?:total|running|sum|points|pts|score)\)?$", re.I
)
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_AROUND_A_DATE = re.compile(rf"(?:[\s,:–-]|\bon\b|\bthe\b|{_WEEKDAY})*+\0[\s,:–-]*", re.I)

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


def words_of(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80])
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", spaced).casefold())


def role_of(heading: str) -> Role | None:
    """Of several words, the first in `Role` decides: "game date" is a date."""
    words = words_of(heading)
    if words[1:] == ["to"] and words[0] in ("played", "play", "game"):
        return Role.TARGET
    roles = {ROLES.get(word) for word in words if word not in _FILLERS}
    if not words or None in roles or (roles == {Role.NAMES} and re.search(r"\d", heading)):
        return {"=": Role.TOTAL, "∑": Role.TOTAL}.get(heading)
    if words[0] in _COUNTING.split() and (not roles or words[1] == "of"):  # "number of rounds"
        return Role.SKIP
    named = Role.NAMES if words[0].startswith("name") else None
    return next((role for role in Role if role in roles), named)


def is_absent(cell: str) -> bool:
    return bool(_ABSENT.fullmatch(cell))


def is_name(cell: str) -> bool:
    """Whether a cell could be one. X could, though it may also mark somebody as absent."""
    return is_words(cell) and not (find_date(cell) or (is_absent(cell) and cell != "X"))


def opens_with(cell: str, *roles: Role) -> bool:
    """Whether a cell such as "Game 2" starts with a word of one of these roles."""
    return any(ROLES.get(word) in roles for word in words_of(cell)[:1])


def is_summary(label: str) -> bool:
    """Whether it labels one of the averages, places and counts that stand under many sheets."""
    words = set(words_of(label))
    return bool(words & _SUMMARY_WORDS) and not words - _SUMMARY_WORDS - _FILLERS - ROLES.keys()


def name_in(heading: str) -> str:
    """The name in "Ann’s score" or "Ann total"."""
    found = _SCORE_SUFFIX.search(heading[:80])
    return heading[: found.start()] if found else heading


def hand_number(label: str) -> int | None:
    """The number in a label such as 3, 3.0, "Hand 3", "R3" or "#3"."""
    if (number := number_in(label)) is not None:
        return number if number >= 0 else None
    found = re.fullmatch(r"[^\d-]{0,12}([0-9]{1,6})(?:[.,]0*|\)|st|nd|rd|th)?", label)
    return int(found[1]) if found else None


def target_in(title: str) -> str:
    found = _TARGET.search(without_date(title[:200]))
    return found[1] if found else ""


def winner_in(title: str) -> str:
    found = _WINNER.fullmatch(title[:200])
    return found[1] or found[2] if found else ""


def note_in(title: str) -> str:
    """What is left of a title without its date, unless that only says "Date" or "Game"."""
    if not find_date(title):
        return title
    rest = " ".join(_AROUND_A_DATE.sub(" ", without_date(title, "\0")).replace("( )", "").split())
    is_label = role_of(rest) in (Role.DATE, Role.GAME) and not re.search(r"\d", rest)
    return "" if is_label or not re.search(r"\w", rest) else rest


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


@lru_cache(maxsize=8192)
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
