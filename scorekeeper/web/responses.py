"""What every response gets: security headers, compression, and the script's receipts."""

import gzip

from flask import Flask, Response, g, request

from scorekeeper.web import csrf

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    " object-src 'none'"
)
WORTH_COMPRESSING = 500


def init_app(app: Flask) -> None:
    app.after_request(_finish)


def scripted() -> str | None:
    """Which page's script sent this request by fetch, if any: "table" or "correction"."""
    return request.headers.get("X-Scripted")


def accepts_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def _finish(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        return response
    headers = response.headers
    headers.setdefault("Cache-Control", "private, no-cache")
    if response.status_code == 304:
        return response
    headers["Content-Security-Policy"] = POLICY
    headers["Referrer-Policy"] = "same-origin"  # no-referrer would fail the CSRF check on https
    headers["X-Content-Type-Options"] = "nosniff"
    if scripted():
        _answer_script(response)
    if response.mimetype in ("text/html", "application/json") and not response.is_streamed:
        response.vary.add("Accept-Encoding")
        if len(body := response.get_data()) > WORTH_COMPRESSING and accepts_gzip():
            response.set_data(gzip.compress(body, 6, mtime=0))
            headers["Content-Encoding"] = "gzip"
    return response


def _answer_script(response: Response) -> None:
    """Echoes the submission, which a captive portal cannot, and spares fetch a redirect."""
    if "done" in g:
        response.headers["X-Submission"] = g.done
        if response.status_code == 303:
            response.status_code = 200
    if "stale_token" in g:
        response.headers["X-Fresh-Token"] = csrf.token()
