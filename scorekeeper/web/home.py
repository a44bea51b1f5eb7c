"""The home page, and the health check."""

from flask import Blueprint, render_template

from scorekeeper.store import listings, marks
from scorekeeper.web.context import db

blueprint = Blueprint("home", __name__)

RUNNING_SHOWN = 3
RESULTS_SHOWN = 5


@blueprint.get("/")
def show() -> str:
    running = listings.running(db(), RUNNING_SHOWN + 1)
    return render_template(
        "home.html",
        running=running[:RUNNING_SHOWN],
        more_running=len(running) > RUNNING_SHOWN,
        results=listings.matching(db(), listings.Filter(finished=True), RESULTS_SHOWN),
    )


@blueprint.get("/healthz")
def healthz() -> tuple[str, dict[str, str]]:
    marks.read(db(), marks.SUMMARIES)
    return "ok\n", {"Content-Type": "text/plain"}
