"""What a phone needs to install the app and reopen it with no connection. It holds no data."""

import json

from flask import Blueprint, Response

from scorekeeper.web import assets

blueprint = Blueprint("installing", __name__)

FELT = "#14503c"
GAME_FILES = ("css/table.css", "js/table.js", "js/away.js", "icons/heart.svg")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": assets.asset(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Scorekeeper",
        "short_name": "Hearts",
        "start_url": "/",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Served from the root, as its scope must be. It changes whenever a static file does."""
    needed = [assets.asset(name) for name in GAME_FILES]
    script = assets.files()["js/service-worker.js"].read_text("utf-8")
    return Response(f"const FILES = {json.dumps(needed)};\n{script}", mimetype="text/javascript")
