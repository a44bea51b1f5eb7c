"""What a phone keeps so that it opens with no computer. None of it holds data."""

import json

from flask import Blueprint, Response, make_response, render_template, request

from scorekeeper.hearts.rules import HouseRules
from scorekeeper.language import _
from scorekeeper.web import assets
from scorekeeper.web.headers import POLICY
from scorekeeper.web.languages import words_file
from scorekeeper.web.views.starting import NewGameForm

blueprint = Blueprint("pwa", __name__)

FELT = "#14503c"


@blueprint.get("/pocket")
def pocket() -> Response:
    """On plain http only the browser's own cache can keep it, so it is good for a year.

    Other pages put it there by opening it in a hidden frame, and again when the language changes:
    see static/js/phone/offline.js. With `Vary`, a phone set to a new language would lose it.
    """
    form = NewGameForm.showing(HouseRules())
    page = render_template("pwa/pocket.html", form=form, files=_pocket_files())
    policy = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    kept = (
        "no-cache" if request.args else "private, max-age=31536000"
    )  # a choice of language must arrive
    headers = {"Cache-Control": kept, "Content-Security-Policy": policy}
    return make_response(page, headers)


@blueprint.get("/pocket/keep")
def keep_for_links() -> Response:
    """Leads to /pocket as another site would, since a sandboxed page belongs to no site.

    Chrome has a separate cache for pages that another site opens. The computer at a new address is
    such a site, and must be able to open /pocket at this one. See static/js/carrying.js.
    """
    policy = f"{POLICY}; sandbox allow-scripts"
    headers = {"Content-Security-Policy": policy, "Refresh": "0; url=/pocket#new"}
    return make_response("<!doctype html><title>Scorekeeper</title>", headers)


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
        "short_name": _("Hearts"),
        "start_url": "/",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Served from the root, as its scope must be. It changes with the release and language."""
    script = assets.files()["js/service-worker.js"].read_text("utf-8")
    files = json.dumps(_pocket_files())
    return Response(script.replace("FILES = []", f"FILES = {files}"), mimetype="text/javascript")


def _pocket_files() -> list[str]:
    """All that /pocket may ask for."""
    styles = ("css/common.css", "css/page.css", "css/table.css")
    single = ("js/pocket.js", "js/carrying.js", *styles, "icons/heart.svg")
    folders = ("js/common", "js/hearts", "js/phone", "js/table", "js/starting", "media")
    return [*map(assets.asset, single), *assets.assets_in(*folders), *filter(None, [words_file()])]
