"""The home page, and the health check."""

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, render_template

from scorekeeper.actions.backups import last_made
from scorekeeper.model import now
from scorekeeper.store import journal, listings
from scorekeeper.web.archive import archive
from scorekeeper.web.context import db, site
from scorekeeper.web.narrowing import groups_asked
from scorekeeper.web.views.joining import earlier_addresses

blueprint = Blueprint("home", __name__)

RUNNING_SHOWN = 100  # more than any evening has
RESULTS_SHOWN = 2
STILL_RUNNING = timedelta(days=8)  # so that a weekly table finds last week's game


@blueprint.get("/")
def show() -> str:
    lists = _lists()
    last = listings.last_finished_here(db())
    playing = {player for game in lists["running"] for player in game.players}
    again = last if last and not playing.issuperset(last.players) else None
    return render_template("home/show.html", again=again, earlier=earlier_addresses(), **lists)


@blueprint.get("/lists")
def lists() -> str:
    return render_template("home/lists.html", **_lists())


def _lists() -> dict[str, Any]:
    running = listings.running(db(), RUNNING_SHOWN, now() - STILL_RUNNING)
    unfinished = listings.count(db(), listings.Filter(finished=False))
    return {
        "games": listings.count(db(), listings.Filter()),
        "backed_up": last_made(site().data_dir),
        "today": date.today(),
        "running": running,
        "more_running": unfinished > len(running),
        "results": listings.matching(db(), listings.Filter(finished=True), RESULTS_SHOWN),
        "race": _race(),
    }


def _race() -> dict[str, Any] | None:
    """The first two of the latest year, in the group that this phone's standings show."""
    group = groups_asked().chosen
    years = archive().years(group)
    if not years:
        return None
    first, second, *_ = years[0].standings
    return {"year": years[0].number, "group": group, "first": first, "second": second}


@blueprint.get("/healthz")
def healthz() -> tuple[str, dict[str, str]]:
    journal.mark(db(), journal.SUMMARIES)
    return "ok\n", {"Content-Type": "text/plain"}
