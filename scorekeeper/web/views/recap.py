"""A game's recap, with its date and note."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.store import games
from scorekeeper.web.context import db
from scorekeeper.web.forms.menu import DetailsForm
from scorekeeper.web.notices import redirect_to
from scorekeeper.web.recap_view import recap_page
from scorekeeper.web.views.table import change_notice

blueprint = Blueprint("recap", __name__)


@blueprint.route("/games/<game_id>/recap", methods=["GET", "POST"])
def show(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    form = DetailsForm(day=game.day, note=game.note)
    if outcome := form.commit(game_id, "details"):
        return redirect_to(request.path, change_notice(outcome))
    return recap_page(game, form), form.status
