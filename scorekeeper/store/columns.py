"""How records are spelled in columns. Released spellings must stay readable."""

import json
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Result, SeatChange, Written
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Summary

# Each record is a JSON array of these fields, in this order. A new one goes last, with a default.
_ENTRIES: dict[str, tuple[type[Entry], tuple[str, ...]]] = {
    "hand": (Hand, ("points", "queen", "jack", "no_tricks", "sun", "moon")),
    "adjustment": (Adjustment, ("seat", "points", "reason", "ends_hand")),
    "written": (Written, ("scores",)),
    "seat change": (SeatChange, ("leaves", "joins", "total")),
    "result": (Result, ("scores",)),
}
_TURN = ("number", "direction", "dealer", "line_id")
_SUMMARY = (
    *("totals", "winners", "called", "head_start", "hands", "known_hands", "queen_hands"),
    *("scored", "queens", "clean", "moons", "suns", "behind"),
    *("left", "missed", "missed_queens", "adjusted", "thrown_in"),
)
_dump = json.JSONEncoder(separators=(",", ":")).encode


def _values(record: object, names: tuple[str, ...]) -> list[Any]:
    return [getattr(record, name) for name in names]


def _named(values: list[Any], names: tuple[str, ...]) -> dict[str, Any]:
    pairs = zip(names[: len(values)], values, strict=True)
    return {name: tuple(value) if type(value) is list else value for name, value in pairs}


def dump_entry(entry: Entry) -> str:
    """The word for its kind, then its fields."""
    word = next(word for word, (kind, _) in _ENTRIES.items() if isinstance(entry, kind))
    return _dump([word, *_values(entry, _ENTRIES[word][1])])


def load_entry(text: str) -> Entry:
    word, *values = json.loads(text)
    kind, names = _ENTRIES[word]
    return kind(**_named(values, names))


def dump_rules(rules: HouseRules) -> str:
    """An object, under the rules' public names."""
    return _dump(rules.as_dict())


@lru_cache  # the standings read every game, and most games share their rules
def load_rules(text: str) -> HouseRules:
    return HouseRules.from_dict(json.loads(text))


def dump_turns(turns: tuple[Turn, ...]) -> str:
    return _dump([_values(turn, _TURN) for turn in turns])


def load_turns(text: str) -> tuple[Turn, ...]:
    return tuple(Turn(**_named(values, _TURN)) for values in json.loads(text))


def dump_summary(summary: Summary) -> str:
    return _dump(_values(summary, _SUMMARY))


def load_summary(text: str) -> Summary:
    return Summary(**_named(json.loads(text), _SUMMARY))


def dump_time(moment: date | None) -> str | None:
    return moment.isoformat() if moment else None


def load_day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def load_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
