"""A game's recap, with its date and note."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions.editing import digest
from scorekeeper.actions.table import set_details
from scorekeeper.stats import story
from scorekeeper.store import games
from scorekeeper.web.charts import totals_chart
from scorekeeper.web.context import db
from scorekeeper.web.forms import reading
from scorekeeper.web.forms.menu import DetailsForm
from scorekeeper.web.notices import go
from scorekeeper.web.scene import Scene
from scorekeeper.web.table import told

blueprint = Blueprint("recap", __name__)


@blueprint.route("/games/<game_id>/recap", methods=["GET", "POST"])
def show(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    form = DetailsForm(day=game.day, note=game.note)
    day, note, seen = reading.text(form.day), reading.text(form.note), form.seen.data
    if outcome := form.attempt(
        lambda: set_details(db(), game_id, form.sent_id, reading.day(day, "day"), note, seen)
    ):
        return go(request.path, told(outcome))
    return form.page(
        "recap/show.html",
        game=game,
        scene=Scene(game),
        seen=digest(game.day, game.note),
        chart=totals_chart(game),
        highlights=story.highlights(game),
        duration=story.duration(game),
        as_text=story.as_text(game),
    )
