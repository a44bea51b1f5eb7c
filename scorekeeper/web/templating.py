"""What every template can use."""

import re
from collections.abc import Callable
from functools import cache

from flask import Flask, render_template
from markupsafe import Markup

from scorekeeper import language
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.rules import RULES
from scorekeeper.hearts.sheet import finishing_order
from scorekeeper.stats.chances import whole_percent
from scorekeeper.stats.rating import FIRST_RATING
from scorekeeper.stats.season import is_tonight
from scorekeeper.stats.standings import FIGURES, RANKED_BY
from scorekeeper.web import assets, csrf, notices
from scorekeeper.web.colours import colours_of, own_colours
from scorekeeper.web.context import site
from scorekeeper.web.forms.base import new_submission_id
from scorekeeper.web.table_view import sheet_rows
from scorekeeper.wording import house_rules, scores, short_names

_SUIT = re.compile("([♠♥♦♣])")


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False, "separators": (",", ":")}
    app.jinja_env.globals.update(
        url_for=_path_builder(app),
        asset=assets.asset,
        edition=assets.edition,
        preloads=_preloads,
        sheet_rows=sheet_rows,
        colours_of=colours_of,
        own_colours=own_colours,
        by_name=scores.by_name,
        token=csrf.token,
        new_submission_id=new_submission_id,
        take_notice=notices.take,
        site=site,
        zip=zip,
        finishing_order=finishing_order,
        verdict=scores.verdict,
        describe=scores.describe,
        COLUMN_ROOM=short_names.COLUMN_ROOM,
        FIGURES=FIGURES,
        FIRST_RATING=FIRST_RATING,
        RANKED_BY=RANKED_BY,
        next_hand=scores.next_hand,
        labelled=scores.labelled,
        totals_of=scores.totals_of,
        frame=cache(_frame),
        RULES=RULES,
        title_of=scores.title_of,
    )
    app.jinja_env.filters.update(
        listed=language.listed,
        ordinal=language.ordinal,
        day=language.day_in_words,
        short_day=language.short_day,
        capitalised=language.capitalised,
        translated=language._,
        note=scores.note_of,
        in_brief=house_rules.in_brief,
        for_script=house_rules.for_script,
        turn_in_words=house_rules.turn_in_words,
        short=short_names.short_names,
        length_class=short_names.length_class,
        narrow=short_names.narrow_names,
        pass_in_words=house_rules.pass_in_words,
        suits=suits,
        percent=language.percent,
        whole_percent=whole_percent,
    )
    app.jinja_env.tests.update(hand=lambda entry: isinstance(entry, Hand), tonight=is_tonight)


def _path_builder(app: Flask) -> Callable[..., str]:
    """Flask's own `url_for` can build no address for the error page of a request whose Host header
    is invalid. This one takes full endpoint names only.
    """
    urls = app.url_map.bind("")
    return lambda endpoint, **values: urls.build(endpoint, values)


@cache
def _preloads(*folders: str) -> Markup:
    """A link to every module in these folders, so that they all load side by side."""
    link = Markup('<link rel="modulepreload" href="{}">')
    return Markup().join(map(link.format, assets.assets_in(*folders)))


def _frame(_language: str) -> Markup:
    """The empty game screen is the same for every game, so it is rendered once in each language."""
    return Markup(render_template("table/frame.html"))


def suits(text: str) -> str:
    """Asks for suit symbols as text, where a phone would draw them as emoji."""
    return _SUIT.sub("\\1\ufe0e", text)
