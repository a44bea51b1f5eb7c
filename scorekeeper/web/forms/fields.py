"""Fields that give typed data. WTForms' own take 1_0 for 10, and crash on huge numbers."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, Generic, TypeVar

from wtforms import Field, FieldList, ValidationError
from wtforms.form import BaseForm

from scorekeeper.hearts.checks import NO_SUCH_SEAT
from scorekeeper.language import N_, _
from scorekeeper.model import FIRST_DAY, LAST_DAY, MAX_PLAYERS

Value = TypeVar("Value")
Word = TypeVar("Word", bound=str)
Box = TypeVar("Box", bound=Field)


def whole_number(text: str) -> int:
    """The number that is spelled with digits alone, or a ValueError."""
    if not text.isdecimal() or len(text) > 9:
        raise ValueError(text)
    return int(text)


class TypedField(Field, Generic[Value]):
    """`data` is the value, or `blank` if there is none. `typed` is what to show in the page.

    Text that can't be read fails validation with `message`, unless the field is `lenient`. Then it
    counts as blank, and the action says what it needs.
    """

    data: Value
    blank: Any = None
    message = ""
    unreadable = False

    def __init__(self, message: str = "", lenient: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.message, self.lenient = message or self.message, lenient

    def parse(self, text: str) -> Value:
        """Raises ValueError if the text, which is never blank, means nothing."""
        raise NotImplementedError

    def format(self, value: Value) -> str:
        return "" if value is None else str(value)

    @property
    def typed(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else self.format(self.data)

    def process_data(self, value: Value | None) -> None:
        self.data = self.blank if value is None else value

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist and (text := valuelist[0].strip()):
            try:
                self.data = self.parse(text)
            except ValueError:
                self.unreadable = True

    def pre_validate(self, form: BaseForm) -> None:
        if self.unreadable and not self.lenient:
            raise ValidationError(_(self.message, name=self.name))


class TextField(TypedField[str]):
    blank = ""

    def parse(self, text: str) -> str:
        return text


class WholeNumberField(TypedField[int | None]):
    message = N_("Give a whole number.")

    def parse(self, text: str) -> int:
        return whole_number(text)


class SeatField(WholeNumberField):
    message = NO_SUCH_SEAT


class SeatsField(TypedField[tuple[int, ...]]):
    """Tick boxes that share a name, one for each seat."""

    blank = ()
    message = NO_SUCH_SEAT

    def process_formdata(self, valuelist: list[str]) -> None:
        for text in filter(None, valuelist):
            try:
                self.data += (whole_number(text),)
            except ValueError:
                self.unreadable = True


class DateField(TypedField[date | None]):
    message = N_("Give a date as year, month and day, such as 2025-11-07.")

    def parse(self, text: str) -> date:
        day = date.fromisoformat(text)
        if not FIRST_DAY <= day <= LAST_DAY:
            raise ValueError(text)
        return day


class SwitchField(TypedField[bool]):
    ON = ("on", "true", "1", "y", "yes")
    OFF = ("off", "false", "0", "n", "no")

    blank = False
    message = N_("“%(name)s” must be on or off.")

    def parse(self, text: str) -> bool:
        if text.lower() not in self.ON + self.OFF:
            raise ValueError(text)
        return text.lower() in self.ON

    def format(self, value: bool) -> str:
        return "on" if value else "off"


class ChoiceField(TypedField[Word | None]):
    """One of some words, or of the members of a StrEnum."""

    def __init__(self, choices: Iterable[Word], message: str = "", **options: Any) -> None:
        super().__init__(message, **options)
        self.choices = list(choices)

    def parse(self, text: str) -> Word:
        return self.choices[list(map(str, self.choices)).index(text)]


class PerSeat(FieldList, Generic[Box]):  # type: ignore[type-arg]
    """The fields `name-0`, `name-1` and so on. In a FieldList a missing one shifts the rest."""

    entries: list[Box]

    def __init__(self, field: Box, seats: int = MAX_PLAYERS, **options: Any) -> None:
        super().__init__(field, min_entries=seats, **options)

    def _extract_indices(self, prefix: str, formdata: object) -> Iterator[int]:
        return iter(range(self.min_entries))
