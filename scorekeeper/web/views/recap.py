"""A game's recap, with its date, note and group. For a bare result, it is the game's own page."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions.operations import fingerprint
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game
from scorekeeper.stats import recap
from scorekeeper.stats.sayings import against_the_odds
from scorekeeper.store import games, listings
from scorekeeper.web.archive import sayings_of
from scorekeeper.web.charts import totals_chart
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import DateField, TextField
from scorekeeper.web.notices import change_notice, redirect_to

blueprint = Blueprint("recap", __name__)


class DetailsForm(Form):
    day = DateField()
    note = TextField()
    group = TextField()

    def operation_fields(self) -> dict[str, Any]:
        """A post that says nothing of the group leaves it as it is."""
        group = {"group": self.group.data} if self.group.raw_data else {}
        return {"day": self.day.data, "note": self.note.data} | group


@blueprint.route("/games/<game_id>/recap", methods=["GET", "POST"])
def show(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    form = DetailsForm(day=game.day, note=game.note, group=game.group)
    if outcome := form.commit(game_id, "details"):
        return redirect_to(request.path, change_notice(outcome))
    return recap_page(game, form), form.status


@blueprint.get("/games/<game_id>/sayings")
def sayings(game_id: str) -> Response:
    """What the script shows before the first hand and on the result, with the revision it is of."""
    game = games.load(db(), game_id)
    said = sayings_of(game)
    highlight = "" if said.milestones else next(iter(recap.highlights(game)), "")
    return jsonify(**asdict(said), highlight=highlight, revision=game.revision)


def recap_page(
    game: Game,
    form: DetailsForm | None = None,
    fault: Refusal | None = None,
) -> str:
    return render_template(
        "recap/show.html",
        game=game.shown,
        form=form or DetailsForm(blank=True, day=game.day, note=game.note, group=game.group),
        group_names=listings.groups(db()),
        fault=fault,
        seen=fingerprint(game, "details"),
        chart=totals_chart(game.as_played) if game.sheet.hands_counted else None,
        highlights=recap.highlights(game),
        odds=list(against_the_odds(game)),
        said=sayings_of(game),
        duration=recap.duration(game),
    )
