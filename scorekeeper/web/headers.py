"""What every response gets: security headers, compression, and the release's name and language."""

import gzip

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin

from scorekeeper.web import assets
from scorekeeper.web.context import site

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    " media-src blob:; object-src 'none'"
)
WORTH_COMPRESSING = 500
TEXT_FILES = ("text/css", "text/javascript", "image/svg+xml")
NO_SCRIPT = "scorekeeper_no_script"


class _Sessions(SecureCookieSessionInterface):
    """Without `Vary: Cookie`, which would stop Back from working while the computer is away."""

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        super().save_session(app, session, response)
        response.vary.discard("cookie")


def init_app(app: Flask) -> None:
    app.session_interface = _Sessions()
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    headers = response.headers
    if request.endpoint in assets.ASSET_ENDPOINTS and response.status_code < 400:
        headers["Cache-Control"] = "private, max-age=31536000, immutable"
        if request.path.endswith("/no-script.css"):
            _mark_no_script(response)
        if response.status_code == 200 and response.mimetype in TEXT_FILES:
            response.direct_passthrough = False
            _compress(response, 6)
        return response
    # Back can't fetch the answer to a post again, so that is always kept.
    fetch_again = NO_SCRIPT in request.cookies and request.method != "POST"
    if "Cache-Control" not in headers:
        headers["Cache-Control"] = "no-store" if fetch_again else "private, no-cache"
        response.vary.add("Accept-Language")
    # By this name, the pages that phones keep know Scorekeeper from a captive portal.
    headers["X-Assets"] = assets.edition()
    if response.status_code == 304:
        return response
    headers.setdefault("Content-Security-Policy", POLICY)
    headers["Referrer-Policy"] = "same-origin"  # no-referrer would fail the CSRF check on https
    headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype in ("text/html", "application/json") and not response.is_streamed:
        response.vary.add("Accept-Encoding")
        _compress(response, 1)  # a page is made anew each time, and this takes half as long
    return response


def _compress(response: Response, level: int) -> None:
    if request.accept_encodings["gzip"] and len(body := response.get_data()) > WORTH_COMPRESSING:
        response.set_data(gzip.compress(body, level, mtime=0))
        response.headers["Content-Encoding"] = "gzip"


def _mark_no_script(response: Response) -> None:
    """Only a browser without scripts asks for that style sheet, so a cookie marks it as one.

    Its pages are never stored, so a form reached by Back is fetched again and has a new id. With a
    script, static/js/page.js renews the id.
    """
    response.set_cookie(NO_SCRIPT, "1", httponly=True, samesite="Lax", secure=site().address.secure)
    response.headers["Cache-Control"] = "no-store"
