"""Static files, cached for good under a hash of their contents.

The hash is in the path, since a module's relative imports would lose a query string. Files are
minified and compressed when first asked for, with their imports inlined: one request in place of
seven is what keeps the game page under 20 KB. The modules of one page therefore share a scope, so
their top-level names must differ, and an import cannot rename.
"""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin
from flask import Flask, Response, abort

from scorekeeper.web.responses import accepts_gzip

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_IMPORT = re.compile(r'^(?:@import|import \{[^}]*\} from) "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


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
    contents = b"".join(path.read_bytes() for path in files().values())
    return hashlib.sha256(contents).hexdigest()[:8]


def asset(name: str) -> str:
    return f"/static/{version()}/{name}"


@cache
def _contents(path: Path, compressed: bool) -> bytes:
    if compressed:
        return gzip.compress(_contents(path, False), mtime=0)
    if path.suffix == ".css":
        return str(rcssmin.cssmin(_with_imports(path, set()))).encode()
    if path.suffix == ".js":
        return str(rjsmin.jsmin(_with_imports(path, set()))).encode()
    return path.read_bytes()


def _with_imports(path: Path, inlined: set[Path]) -> str:
    if path.resolve() in inlined:
        return ""
    inlined.add(path.resolve())
    text = _EXPORT.sub("", path.read_text("utf-8"))
    return _IMPORT.sub(lambda line: _with_imports(path.parent / line[1], inlined), text)


def _serve(given: str, name: str) -> Response:
    path = files().get(name) or abort(404)
    compressed = path.suffix != ".png" and accepts_gzip()
    response = Response(_contents(path, compressed), mimetype=_TYPES[path.suffix])
    lasting = given == version()
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
    response.headers["Vary"] = "Accept-Encoding"
    if compressed:
        response.headers["Content-Encoding"] = "gzip"
    return response
