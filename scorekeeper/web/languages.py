"""Choosing a request's language, and giving templates and scripts their words."""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import cache
from itertools import chain

from babel.support import NullTranslations
from flask import Flask, Response, abort, request
from flask_babel import Babel, Domain
from markupsafe import Markup

from scorekeeper import language
from scorekeeper.language import ENGLISH, reading
from scorekeeper.web import assets
from scorekeeper.web.context import site

REMEMBERED = timedelta(days=365)
COOKIE = "scorekeeper_lang"


class _Catalogues(Domain):  # type: ignore[misc]
    """Flask-Babel's own would look for compiled files."""

    def get_translations(self) -> NullTranslations:
        return language.translations(reading.get())


def init_app(app: Flask) -> None:
    babel = Babel(app, locale_selector=lambda: language.locale(reading.get()))
    babel.domain_instance = _Catalogues()
    app.jinja_env.globals.update(
        _=_in_template,
        ngettext=language.ngettext,  # which also groups the digits of a large number
        reading=reading.get,
        languages=own_names,
        words_file=words_file,
        in_english=_in_english,
    )
    app.add_url_rule(f"{assets.address()}/words/<code>.js", "words", _words)
    app.before_request(_choose)
    app.after_request(_remember)
    app.teardown_request(_back_to_english)


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    codes = (ENGLISH, *language.catalogue_files())
    return {
        code: language.capitalised(language.locale(code).language_name or code) for code in codes
    }


def words_file() -> str | None:
    """The address of the scripts' words. In English those are in the scripts."""
    return None if reading.get() == ENGLISH else assets.asset(f"words/{reading.get()}.js")


def _choose() -> None:
    """The address decides, or else an earlier choice, or else the browser."""
    codes = (ENGLISH, *language.catalogue_files())
    liked = (tag.partition("-")[0].lower() for tag, weight in request.accept_languages if weight)
    wishes = chain([request.args.get("lang"), request.cookies.get(COOKIE)], liked)
    reading.set(next((code for code in wishes if code in codes), ENGLISH))


def _remember(response: Response) -> Response:
    if request.args.get("lang") == reading.get():
        secure = site().address.secure
        response.set_cookie(COOKIE, reading.get(), REMEMBERED, samesite="Lax", secure=secure)
    return response


def _in_template(words: str, /, **places: object) -> Markup:
    """Flask-Babel's `_` does the same, but finds the catalogue anew for each of a page's words."""
    return Markup(language.translations(reading.get()).gettext(words)) % places


def _back_to_english(_error: BaseException | None) -> None:
    reading.set(ENGLISH)


def _in_english(caller: Callable[[], str]) -> str:
    """For a call block, around what is not translated."""
    with language.speaking(ENGLISH):
        return caller()


def _words(code: str) -> Response:
    """The entries of a catalogue that a script uses. See static/js/common/language.js."""
    if code not in language.catalogue_files():
        abort(404)
    entries = {
        entry.id[0] if entry.pluralizable else entry.id: entry.string
        for entry in language.catalogue(code)
        if any(path.endswith(".js") for path, _line in entry.locations)
    }
    words = json.dumps({"locale": code, "entries": entries}, ensure_ascii=False)
    return Response(f"globalThis.WORDS = {words};", mimetype="text/javascript")
