"""Rows of cells, and what a cell can be: blank, a number, or words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

UNSAVED = "#UNSAVED!"  # stands for a formula whose result the workbook does not have
ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?")  # that, or such as #REF!

_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_SIGNS = str.maketrans(dict.fromkeys(_DASHES, "-") | dict.fromkeys("\u200b\u200e\u200f"))
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0*)?(?:\*| ?[Qq]♠?| ?pts?| points?)?")
_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE][+-]?[0-9]{1,2}")
_ACCOUNTING = re.compile(r"\(([0-9.,]+)\)|([0-9.,]+)-")
_KEPT_AS_TEXT = re.compile(r"'(.+)|=\"(.+)\"")


class GridRow(NamedTuple):
    number: int  # as a spreadsheet shows it; a gap in the numbers is an empty row
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@lru_cache(maxsize=8192)  # a sheet has few different cells, and each is looked at many times
def number_in(cell: str) -> int | None:
    """The number in a cell, spelled as 4, 4.0, 4,0, +4, −10, (10), 17Q or 26*."""
    if len(cell) > 30:
        return None
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    if wrapped := _KEPT_AS_TEXT.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    if negative := _ACCOUNTING.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    if _EXPONENT.fullmatch(text):
        text = f"{float(text.replace(',', '.')):f}"
    found = _WHOLE.fullmatch(text)
    return int(found[1] + found[2]) if found else None


def count_numbers(cells: Iterable[str]) -> int:
    return sum(number_in(cell) is not None for cell in cells)


def is_blank(cell: str) -> bool:
    """Empty, or the dash that people write for nothing."""
    return not cell.strip(_DASHES)


def is_words(cell: str) -> bool:
    """Whether a cell could be a name: it has a letter or an emoji, so is no kind of number."""
    lettered = any(c.isalpha() or unicodedata.category(c) == "So" for c in cell)
    return lettered and number_in(cell) is None and not ERROR.fullmatch(cell)


def quoted(cell: str, most: int = 40) -> str:
    """A cell for a message: short, on one line, and with nothing that a terminal would obey."""
    shown = "".join(c if c.isprintable() else " " for c in cell[:most])
    return f"“{shown}{'…' if len(cell) > most else ''}”"


def column_name(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + last)


def column_number(name: str) -> int:
    """The reverse of `column_name`."""
    before = column_number(name[:-1]) + 1 if name[:-1] else 0
    return 26 * before + ord(name[-1].upper()) - ord("A")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the rest alone."""
    return text[:1].upper() + text[1:]


def sentence(where: str, text: str) -> str:
    return f"{capitalised(where)}: {text}"
