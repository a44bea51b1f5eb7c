"""Names cut to fit a narrow column while staying distinct."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

# Letters that fit on the narrowest phone, in a column by how many there are.
COLUMN_ROOM = {3: 11, 4: 8, 5: 7, 6: 7, 7: 5, 8: 4}
SENTENCE_ROOM = 14  # in the line above the keys, and on Save


def sentence_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return short_names(names, SENTENCE_ROOM)


def narrow_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """For a row with every player side by side."""
    return short_names(names, COLUMN_ROOM[len(names)])


def width(text: str) -> int:
    """Room taken, in Latin letters. A Chinese character or an emoji takes two."""
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


@lru_cache(maxsize=256)
def short_names(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    """Each name within `room`, in the most natural form that nobody else at the table has."""
    forms = [list(_forms(name, room)) for name in names]
    short: list[str] = []
    for seat, name in enumerate(names):
        taken = {form for other, own in enumerate(forms) if other != seat for form in own}
        free = (form for form in forms[seat] if form not in taken and width(form) <= room)
        numbered = f"{_head(name, room - 2)}…{seat + 1}"
        short.append(name if width(name) <= room else next(free, numbered))
    return tuple(short)


def _forms(name: str, room: int) -> Iterator[str]:
    yield name
    first, *others = name.split()
    initial = f" {others[-1][0]}" if others else ""
    yield first
    yield first + initial
    yield _head(name, room - 1).rstrip() + "…"
    if initial:
        yield _head(first, room - 1 - width(initial)) + "." + initial
        yield others[-1]
    for whole in (first, name) if width(first) > room else (name,):
        for tail in (whole[-letters:] for letters in range(1, room - 1)):
            yield _head(whole, room - 1 - width(tail)).rstrip() + "…" + tail


def _head(text: str, room: int) -> str:
    while text and width(text) > room:
        text = text[:-1]
    return text


def length_class(name: str) -> str:
    """By its longest word, so that a style can make room for it and need not break it."""
    longest = max(map(width, re.split("[ -]", name)))
    return "longer" if longest > 12 else "long" if longest > 8 or width(name) > 12 else ""
