"""Adding and correcting a game that is known only by its result."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.actions.operations import fingerprint
from scorekeeper.store import games, listings, players
from scorekeeper.web.context import db
from scorekeeper.web.forms.results import ResultForm
from scorekeeper.web.notices import Notice, change_notice
from scorekeeper.web.views.table import back_to_table

blueprint = Blueprint("results", __name__)


@blueprint.route("/games/result", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form = ResultForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            return back_to_table(form.begin(form.game()), Notice("Result added."))
    known, group_names = players.for_picker(db()), listings.groups(db())
    return form.page("results/form.html", known=known, group_names=group_names)


@blueprint.route("/games/<game_id>/result", methods=["GET", "POST"])
def correct(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if not game.result_only:
        return back_to_table(game)
    form = ResultForm.showing(game)
    if outcome := form.commit(game_id, "result"):
        return back_to_table(outcome.game, change_notice(outcome))
    known, seen = players.for_picker(db()), fingerprint(game, "result")
    return form.page("results/form.html", game=game, known=known, seen=seen)
