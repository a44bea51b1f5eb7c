"""Joining with the key, and showing it to the next phone."""

from urllib.parse import parse_qs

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
    key = site().data_dir.key() if site().gated else None
    base, link, watch_link = _base_for_phones(), None, None
    if base:
        link = join_link(base, key)
        if game:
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
        qr_code=_qr_code,
    )


def _qr_code(link: str, title: str) -> Markup:
    code = segno.make_qr(link)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))


def _base_for_phones() -> str | None:
    """The address that this device used, unless that only means "this computer"."""
    address = site().address
    host = request.host if request.host.endswith("]") else request.host.rsplit(":", 1)[0]
    if not address.url and host and not is_loopback(host):
        return request.host_url.rstrip("/")
    return next(iter(address.for_phones()), None)
