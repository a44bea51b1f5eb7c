"""How records are spelled in columns. Released spellings must stay readable."""

import json
from dataclasses import fields
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Written
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Summary

_KINDS: dict[str, type[Entry]] = {"hand": Hand, "adjustment": Adjustment, "written": Written}
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}
_dump = json.JSONEncoder(separators=(",", ":")).encode


def _values(record: Entry | Turn | Summary) -> list[Any]:
    return [getattr(record, field.name) for field in fields(record)]


def _frozen(values: list[Any]) -> list[Any]:
    return [tuple(value) if type(value) is list else value for value in values]


def dump_entry(entry: Entry) -> str:
    """A JSON array: the kind, then the fields in order. A new field goes last, with a default."""
    return _dump([_KIND_NAMES[type(entry)], *_values(entry)])


@lru_cache(maxsize=4096)
def load_entry(text: str) -> Entry:
    kind, *values = json.loads(text)
    return _KINDS[kind](*_frozen(values))


def dump_rules(rules: HouseRules) -> str:
    return _dump(rules.as_dict())


@lru_cache(maxsize=256)
def load_rules(text: str) -> HouseRules:
    return HouseRules.from_dict(json.loads(text))


def dump_turns(turns: tuple[Turn, ...]) -> str:
    return _dump([_values(turn) for turn in turns])


def load_turns(text: str) -> tuple[Turn, ...]:
    return tuple(Turn(*values) for values in json.loads(text))


def dump_summary(summary: Summary) -> str:
    return _dump(_values(summary))


def load_summary(text: str) -> Summary:
    return Summary(*_frozen(json.loads(text)))


def dump_time(moment: date | None) -> str | None:
    return moment.isoformat() if moment else None


def load_day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def load_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
