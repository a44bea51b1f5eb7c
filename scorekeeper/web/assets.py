"""Static files, cached for good under a hash of their contents.

The hash is in the path, since a module's relative imports would lose a query string.
"""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort
from rjsmin import jsmin

from scorekeeper.language import catalogue_files, reading

# Windows may have another type for this in its registry, which a browser would refuse.
mimetypes.add_type("text/css", ".css")
# Safari is said to keep nothing in its cache that calls itself a video.
mimetypes.add_type("application/octet-stream", ".mp4")
mimetypes.add_type("application/octet-stream", ".webm")

ASSET_ENDPOINTS = ("static", "stylesheet", "script", "words")

# Each folder of styles, with its files. They are named, since a release that is unpacked over an
# older one finds that one's files here too.
STYLES = {
    "common": "base chart dialog forms lists parts sheet",
    "page": "figures home layout print ranking room seating sharing",
    "table": "hands keys layout pad pass plain result",
    "watch": "scoreboard",
}


def init_app(app: Flask) -> None:
    """Flask serves each file as it is, but for the styles and the scripts."""
    rule = f"{address()}/css/<any({', '.join(STYLES)}):name>.css"
    app.add_url_rule(rule, "stylesheet", _stylesheet)
    app.add_url_rule(f"{address()}/js/<path:name>", "script", _script)


def _stylesheet(name: str) -> Response:
    """A folder of styles as one file, such as css/table.css."""
    parts = (files()[f"css/{name}/{part}.css"] for part in STYLES[name].split())
    return Response(b"\n".join(path.read_bytes() for path in parts), mimetype="text/css")


def _script(name: str) -> Response:
    """Without its comments, which are a third of what a phone would fetch."""
    path = files().get(f"js/{name}") or abort(404)
    return Response(jsmin(path.read_bytes()), mimetype="text/javascript")


def folder(name: str) -> Path:
    """`templates` or `static`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def files() -> dict[str, Path]:
    root = folder("static")
    found = sorted(root.rglob("[!.]*.*"))
    return {path.relative_to(root).as_posix(): path for path in found}


@cache
def version() -> str:
    """Templates and words count too, since a phone keeps a page that must match the scripts."""
    templates = sorted(folder("templates").rglob("*.html"))
    paths = [*files().values(), *templates, *catalogue_files().values()]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:8]


def edition() -> str:
    """A phone renews its page, and the /pocket that it keeps, when this changes."""
    return f"{version()} {reading.get()}"


def address() -> str:
    return f"/static/{version()}"


def asset(name: str) -> str:
    return f"{address()}/{name}"


def assets_in(*folders: str) -> list[str]:
    """The address of every file in these folders, folder by folder."""
    return [asset(name) for each in folders for name in files() if name.startswith(f"{each}/")]
