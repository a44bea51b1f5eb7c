"""One gate for every route: a device is in while its cookie matches the current key."""

import hmac
import textwrap
from collections.abc import Mapping
from datetime import date, datetime, timedelta

from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.http import parse_cookie

from scorekeeper.data_dir import plain_key
from scorekeeper.model import night_at
from scorekeeper.web.assets import ASSET_ENDPOINTS
from scorekeeper.web.context import site

OPEN = {
    *("joining.join", "watching.show", *ASSET_ENDPOINTS, "home.healthz"),
    *("pwa.pocket", "pwa.keep_for_links", "pwa.manifest", "pwa.service_worker"),
}
YEAR = timedelta(days=365)
WATCH_GROUPS = 4  # of five hex digits, in a watch link
WATCH_GRACE = timedelta(hours=3)  # after its night has ended, for a game that is still going


def init_app(app: Flask) -> None:
    app.before_request(_check_cookie)


def is_key(typed: str) -> bool:
    return not site().gated or _same(_cookie_for(typed), _current_cookie())


def set_key_cookie(response: Response) -> None:
    if site().gated:
        response.set_cookie(
            f"{site().cookie}_key",
            _current_cookie(),
            max_age=YEAR,
            httponly=True,
            samesite="Lax",
            secure=site().address.secure,
        )


def watch_token(game_id: str, night: date | None = None) -> str:
    """Lets its holder see one game, for that night and while the key stays the same."""
    night = night or night_at(datetime.now())
    signature = _signature(f"watch {plain_key(site().data_dir.key())} {game_id} {night}")
    return "-".join([game_id, *textwrap.wrap(signature, 5)[:WATCH_GROUPS]])


def watched_game(token: str) -> str | None:
    """The id of the game that a token is for. A television's keyboard may type it in capitals."""
    typed, clock = token.lower(), datetime.now()
    game_id = typed.rsplit("-", WATCH_GROUPS)[0]
    nights = {night_at(clock), night_at(clock - WATCH_GRACE)}
    return game_id if any(_same(typed, watch_token(game_id, each)) for each in nights) else None


def admits(app: Flask, cookie_header: str) -> bool:
    """For the server to ask before it stores a request's body."""
    with app.app_context():
        return _has_key(parse_cookie(cookie_header))


def _has_key(cookies: Mapping[str, str]) -> bool:
    return not site().gated or _same(cookies.get(f"{site().cookie}_key", ""), _current_cookie())


def _check_cookie() -> ResponseReturnValue | None:
    if request.endpoint in OPEN or _has_key(request.cookies):
        return None
    return ask_for_key("", (request.view_args or {}).get("game_id", ""))


def ask_for_key(typed: str, game_id: str) -> ResponseReturnValue:
    return render_template("joining/key.html", typed=typed[:200], game_id=game_id[:32]), 401


def _current_cookie() -> str:
    return _cookie_for(site().data_dir.key())


def _cookie_for(key: str) -> str:
    """The cookie's value. Other servers on this host see cookies too, so it is not the key."""
    return _signature(plain_key(key))[:32]


def _signature(text: str) -> str:
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), text.encode(), "sha256").hex()


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())
