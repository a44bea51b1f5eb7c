"""Typed fields of a JSON object. Anything else in one is refused by its key."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any, TypeVar

from scorekeeper.formats.cells import quoted
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import FIRST_DAY, LAST_DAY

Value = TypeVar("Value")

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}
_LARGEST = 10**9


def checked(value: object, kind: type[Value], key: str) -> Value:
    if type(value) is not kind or (isinstance(value, int) and abs(value) > _LARGEST):
        raise Refusal(f"“{key}” must be {_KINDS.get(kind, 'an object')}.")
    return value


def moment(text: str, key: str) -> datetime:
    with suppress(ValueError):
        found = datetime.fromisoformat(text)
        if found.tzinfo and FIRST_DAY <= found.date() <= LAST_DAY:
            return found
    raise Refusal(f"“{key}” must be a time such as 2025-11-07T20:15:00+00:00.")


class Fields:
    def __init__(self, record: object, key: str) -> None:
        self.values: dict[str, Any] = checked(record, dict, key)

    def needed(self, key: str, kind: type[Value]) -> Value:
        if key not in self.values:
            raise Refusal(f"“{key}” is missing.")
        return checked(self.values[key], kind, key)

    def maybe(self, key: str, kind: type[Value]) -> Value | None:
        value = self.values.get(key)
        return None if value is None else checked(value, kind, key)

    def each(self, key: str, kind: type[Value]) -> tuple[Value, ...]:
        return tuple(checked(value, kind, key) for value in self.maybe(key, list) or ())

    def records(self, key: str) -> list["Fields"]:
        return [Fields(value, key) for value in self.maybe(key, list) or ()]

    def one_of(self, key: str, allowed: Sequence[Value], default: Value) -> Value:
        value = self.maybe(key, type(default))
        if value is not None and value not in allowed:
            raise Refusal(f"“{key}” must be one of: {', '.join(map(str, allowed))}.")
        return default if value is None else value

    def moment(self, key: str) -> datetime | None:
        text = self.maybe(key, str)
        return moment(text, key) if text else None

    def day(self, key: str) -> date | None:
        text = self.maybe(key, str)
        if not text:
            return None
        with suppress(ValueError):
            if FIRST_DAY <= (day := date.fromisoformat(text)) <= LAST_DAY:
                return day
        raise Refusal(f"“{key}” must be a date such as 2025-11-07, not {quoted(text)}.")
