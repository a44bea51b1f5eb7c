"""The reader's language: its sentences, and how it spells lists, dates and numbers.

It is English, except while the web app answers someone who reads another. So the terminal needs no
set-up, and nothing here knows Flask. static/js/common/language.js is the twin of this file.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale, dates, lists, numbers
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

ENGLISH = "en"
TRANSLATIONS = Path(__file__).with_name("translations")

reading = ContextVar("language", default=ENGLISH)

_PLACE = re.compile(r"%\((\w+)\)s|%%")


class Phrase(str):
    """Words, with the `recipe` from which `say` makes them again in any language."""

    recipe: object = None


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = reading.set(code)
    try:
        yield
    finally:
        reading.reset(before)


@cache
def catalogue_files() -> dict[str, Path]:
    """By the code of their language. English has none."""
    return {path.parts[-3]: path for path in sorted(TRANSLATIONS.glob("*/LC_MESSAGES/*.po"))}


@cache
def catalogue(code: str) -> Catalog:
    with catalogue_files()[code].open("rb") as file:
        return read_po(file)


@cache
def translations(code: str) -> NullTranslations:
    """Compiled when they are first wanted, so no install has to do that."""
    if code == ENGLISH:
        return NullTranslations()
    write_mo(compiled := BytesIO(), catalogue(code))
    compiled.seek(0)
    return Translations(compiled)


@cache
def locale(code: str) -> Locale:
    return Locale.parse("en_GB" if code == ENGLISH else code)


def say(recipe: object) -> str:
    """Recipes are stored in games' logs, so these forms are added to but never changed."""
    code = reading.get()
    match recipe:
        case {"words": str(one), "plural": str(many), "with": {"num": int(count)} as places}:
            words = translations(code).ngettext(one, many, count)
            return _filled_in(words, {**places, "num": number(count)})
        case {"words": str(words), "with": dict(places)}:
            return _filled_in(translations(code).gettext(words), places)
        case {"list": list(parts), "style": "standard" | "or" as style}:
            return _list_of([*map(say, parts)], style)
        case {"join": list(parts), "by": str(separator)}:
            return separator.join(map(say, parts))
        case {"capitalised": part}:
            words = say(part)
            return words[:1].upper() + words[1:]
        case {"day": str(day), "style": "full" | "medium" as style}:
            return dates.format_date(date.fromisoformat(day), style, locale(code))
    return str(recipe)


def recipe_of(words: object) -> object:
    return getattr(words, "recipe", None) or words


def _phrase(recipe: object) -> Phrase:
    made = Phrase(say(recipe))
    made.recipe = recipe
    return made


def in_english(words: object) -> str:
    """From words or their recipe."""
    with speaking(ENGLISH):
        return say(recipe_of(words))


def _(words: str, /, **places: object) -> Phrase:
    return _phrase({"words": words, "with": _recipes(places)})


def ngettext(one: str, many: str, count: int, /, **places: object) -> Phrase:
    """The count is the place `num`."""
    return _phrase({"words": one, "plural": many, "with": {**_recipes(places), "num": count}})


def N_(words: str) -> str:
    """Marks words for the catalogues, where `_` is called on them later."""
    return words


def listed(words: Iterable[object], style: str = "standard") -> Phrase:
    """As in: Ann, Bob and Cleo. The other style is "or"."""
    return _phrase({"list": [*map(recipe_of, words)], "style": style})


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    """`str.join`, but it keeps the recipes, and passes over parts that are empty."""
    return _phrase({"join": [recipe_of(part) for part in parts if part], "by": separator})


def capitalised(words: str) -> Phrase:
    return _phrase({"capitalised": recipe_of(words)})


def day_in_words(day: date | None, style: str = "full") -> Phrase:
    return _phrase({"day": day.isoformat(), "style": style}) if day else _("No date")


def short_day(day: date | None) -> Phrase:
    return day_in_words(day, "medium")


def number(value: float | None, digits: int = 0) -> str:
    """Rounded as with a pencil: 7.25 is 7.3."""
    return _formatted(value, digits, locale(reading.get()).decimal_formats[None])


def percent(share: float | None, digits: int = 0) -> str:
    return _formatted(share, digits, locale(reading.get()).percent_formats[None])


def ordinal(place: int) -> str:
    endings = {"one": N_("%(num)sst"), "two": N_("%(num)snd"), "few": N_("%(num)srd")}
    ending = endings.get(locale(reading.get()).ordinal_form(place), N_("%(num)sth"))
    return _(ending, num=place)


def _list_of(words: list[str], style: Literal["standard", "or"]) -> str:
    said = lists.format_list(words, style, locale(reading.get()))
    if reading.get() == "es":  # Babel lacks the rule that these change before their own sound
        said = re.sub(
            " y (?=(?i:h?[ií](?![aeou])))", " e ", re.sub(" o (?=(?i:h?[oó]))", " u ", said)
        )
    return said


def _formatted(value: float | None, digits: int, usual: numbers.NumberPattern) -> str:
    if value is None:
        return "–"
    pattern = re.sub(r"0(\.#+)?", f"0.{'0' * digits}".rstrip("."), usual.pattern)
    with localcontext(rounding=ROUND_HALF_UP):
        return numbers.format_decimal(Decimal(str(value)), pattern, locale(reading.get()))


def _recipes(places: dict[str, object]) -> dict[str, object]:
    return {name: recipe_of(value) for name, value in places.items()}


def _filled_in(words: str, places: dict[str, object]) -> str:
    """Not by the % operator, since a recipe may come from a file."""
    return _PLACE.sub(lambda place: say(places.get(place[1], "%")), words)
