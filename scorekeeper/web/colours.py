"""The colours at one table. static/js/hearts/colours.js is the twin of this file."""

from collections.abc import Mapping, Sequence
from itertools import count

from flask import g

from scorekeeper.store import colours
from scorekeeper.web.context import db


def distinct(names: Sequence[str], own: Mapping[str, int]) -> list[int]:
    """Each has their own, unless a name that sorts earlier has it too. The rest get a free one."""
    given: dict[str, int] = {}
    for name in sorted(names):
        if name in own and own[name] not in given.values():
            given[name] = own[name]
    free = (colour for colour in count() if colour not in given.values())
    given |= {name: next(free) for name in sorted(names) if name not in given}
    return [given[name] for name in names]


def own_colours() -> dict[str, int]:
    """Read once for a page, however many games it lists."""
    if "colours" not in g:
        g.colours = colours.by_name(db())
    own: dict[str, int] = g.colours
    return own


def colours_of(names: Sequence[str]) -> list[int]:
    return distinct(names, own_colours())
