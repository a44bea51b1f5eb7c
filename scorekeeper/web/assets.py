"""Static files, cached for good under a hash of their contents.

The hash is in the path, since a module's relative imports would lose a query string.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    # WebKit would keep nothing in its cache that calls itself a video.
    ".mp4": "application/octet-stream",
    ".webm": "application/octet-stream",
}
_TEXT = (".css", ".js", ".svg")


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<given>/<path:name>", "static", _serve)


def folder(name: str) -> Path:
    """`templates` or `static`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def files() -> dict[str, Path]:
    root = folder("static")
    found = (path for path in sorted(root.rglob("*")) if path.suffix in _TYPES)
    return {path.relative_to(root).as_posix(): path for path in found}


@cache
def version() -> str:
    """Templates count too, since a phone keeps a page that must match the scripts."""
    paths = [*files().values(), *sorted(folder("templates").rglob("*.html"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:8]


def asset(name: str) -> str:
    return f"/static/{version()}/{name}"


@cache
def assets_in(*folders: str) -> list[str]:
    """The address of every file in these folders, folder by folder."""
    return [asset(name) for each in folders for name in files() if name.startswith(f"{each}/")]


def accepts_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


@cache
def _contents(name: str, compressed: bool) -> bytes:
    contents = files()[name].read_bytes()
    return gzip.compress(contents, mtime=0) if compressed else contents


def _serve(given: str, name: str) -> Response:
    if name not in files():
        abort(404)
    suffix = Path(name).suffix
    compressed = suffix in _TEXT and accepts_gzip()
    response = Response(_contents(name, compressed), content_type=_TYPES[suffix])
    lasting = given == version()
    response.headers["Cache-Control"] = (
        "private,max-age=31536000,immutable" if lasting else "no-cache"
    )
    if compressed:
        response.headers["Content-Encoding"] = "gzip"
    return response
