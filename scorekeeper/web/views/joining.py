"""Joining with the key, and showing it to the next phone."""

from functools import lru_cache
from urllib.parse import parse_qs, urlsplit

import segno
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.network import is_loopback, join_link
from scorekeeper.store import games, listings
from scorekeeper.web import auth
from scorekeeper.web.context import db, site

blueprint = Blueprint("joining", __name__)

MOST_TO_WATCH = 6


@blueprint.get("/join")
@blueprint.get("/join/<key>")
def join(key: str | None = None) -> ResponseReturnValue:
    typed = request.args.get("key", "") if key is None else key
    link, _, query = typed.strip().partition("#")[0].partition("?")  # a whole link may be pasted
    game_id = parse_qs(query).get("game", [request.args.get("game", "")])[0]
    given = link.rstrip("/").rpartition("/")[2]
    if not auth.is_key(given):
        return auth.ask_for_key(typed, game_id)
    known = game_id.isalnum() and games.find(db(), game_id)
    response = redirect(
        url_for("table.show", game_id=game_id) if known else url_for("home.show"), 303
    )
    auth.set_key_cookie(response)
    return response


@blueprint.get("/share")
@blueprint.get("/games/<game_id>/share")
def add_phone(game_id: str | None = None) -> str:
    """The QR codes for the next phone: to keep score, or just to watch."""
    game = games.load(db(), game_id) if game_id else None
    key, base, link, watch_link = _key(), _base_for_phones(), link_for_phones(), None
    if link and game:
        link = f"{link}?game={game.id}" if key else f"{base}/games/{game.id}"
    if game:
        watch_link = (base or "") + url_for("watching.show", token=auth.watch_token(game.id))
    return render_template(
        "joining/add_phone.html",
        game=game,
        base=base,
        key=key,
        link=link,
        watch_link=watch_link,
        running=[] if game else listings.running(db(), MOST_TO_WATCH),
    )


@blueprint.get("/help")
def help() -> str:
    address = site().address
    bases = dict.fromkeys(filter(None, [*address.for_phones(), address.by_name()]))
    others = [(base, join_link(base, _key())) for base in bases if base != _base_for_phones()]
    return render_template("joining/help.html", others=others, earlier=earlier_addresses())


@blueprint.app_template_global()
def link_for_phones() -> str | None:
    base = _base_for_phones()
    return join_link(base, _key()) if base else None


@blueprint.app_template_global()
@lru_cache(maxsize=8)  # the home page is polled, and drawing a code takes longer than the rest
def qr_code(link: str, title: str) -> Markup:
    code = segno.make_qr(link)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))


def this_origin() -> str:
    return site().address.url or request.host_url.rstrip("/")


def earlier_addresses() -> list[str]:
    """Those at which the computer once served a device like this one, and no longer does."""
    address, here = site().address, this_origin()
    current = (here, address.by_name(), *address.for_phones())
    earlier = (origin for origin in site().data_dir.origins() if origin not in current)
    return [origin for origin in earlier if _is_own(origin) == _is_own(here)]


def _is_own(origin: str) -> bool:
    """Whether only the computer itself can use it."""
    return is_loopback(urlsplit(origin).hostname or "")


def _key() -> str | None:
    return site().data_dir.key() if site().gated else None


def _base_for_phones() -> str | None:
    """The address that this device used, unless that only means "this computer"."""
    if request.host and not _is_own(this_origin()):
        return this_origin()
    return next(iter(site().address.for_phones()), None)
