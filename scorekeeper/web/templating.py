"""What every template can use."""

import re

from flask import Flask

from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.sheet import places
from scorekeeper.model import new_id
from scorekeeper.phrases import names, rules, sheet
from scorekeeper.web import assets, csrf, notices
from scorekeeper.web.context import site
from scorekeeper.web.forms.reading import is_ticked

_SUIT = re.compile("([♠♥♦♣])")


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        asset=assets.asset,
        token=csrf.token,
        new_submission=lambda: new_id(20),
        take_notice=notices.take,
        site=site,
        zip=zip,
        places=places,
        verdict=sheet.verdict,
        describe=sheet.describe,
        hand_details=sheet.hand_details,
        PASSES=rules.PASSES,
        RULE_LABELS=rules.LABELS,
        RULE_OPTIONS=rules.OPTIONS,
    )
    app.jinja_env.filters.update(
        listed=sheet.listed,
        counted=sheet.counted,
        ordinal=sheet.ordinal,
        day=sheet.day_in_words,
        short_day=sheet.short_day,
        in_brief=rules.in_brief,
        short=names.short_names,
        narrow=names.narrow_names,
        in_words=rules.PASSES.get,
        suits=suits,
        percent=lambda rate: "–" if rate is None else f"{rate:.0%}",
        tenths=lambda number: "–" if number is None else f"{number:.1f}",
    )
    app.jinja_env.tests.update(ticked=is_ticked, hand=lambda entry: isinstance(entry, Hand))


def suits(text: str) -> str:
    """Asks for suit symbols as text, where a phone would draw them as emoji."""
    return _SUIT.sub("\\1\ufe0e", text)
