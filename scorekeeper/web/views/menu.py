"""The game's menu, and its buttons. Each posts the operation that its address names."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions.operations import fingerprint
from scorekeeper.actions.seat_edits import totals_on_offer
from scorekeeper.hearts.passing import pass_cycle
from scorekeeper.store import games, players
from scorekeeper.web.context import db
from scorekeeper.web.forms import menu as forms
from scorekeeper.web.forms.base import Form
from scorekeeper.web.notices import Notice, change_notice, redirect_to
from scorekeeper.web.views.table import back_to_table, table_page

# Those with a page have a template of the same name in templates/menu.
PAGES: dict[str, type[forms.GameForm]] = {
    "adjust": forms.AdjustmentForm,
    "call": forms.GameForm,
    "leave-or-join": forms.LeaveOrJoinForm,
    "turn": forms.TurnForm,
    "seats": forms.SeatsForm,
    "player": forms.WrongPlayerForm,
    "rules": forms.RulesForm,
    "delete": forms.GameForm,
}
BUTTONS = {"undo": forms.UndoForm, "resume": forms.GameForm, "restore": forms.GameForm}

blueprint = Blueprint("menu", __name__, url_prefix="/games/<game_id>")


@blueprint.app_template_global()
def blank_form(kind: str) -> Form:
    """For a dialog, which the script fills in."""
    return (PAGES | {"put-back": forms.PutBackForm})[kind](blank=True)


@blueprint.route(f"/<any({', '.join(map(repr, PAGES | BUTTONS))}):kind>", methods=["GET", "POST"])
def change(game_id: str, kind: str) -> ResponseReturnValue:
    if kind in BUTTONS and request.method != "POST":
        abort(405, valid_methods=["POST"])
    game = games.load(db(), game_id)
    form = (PAGES | BUTTONS)[kind].about(game)
    if outcome := form.commit(game_id, kind):
        if kind == "delete" and outcome.game.binned:
            return redirect_to(url_for("history.binned"), Notice("The game is in the bin."))
        return back_to_table(outcome.game, change_notice(outcome))
    if kind in BUTTONS:
        return table_page(game, fault=form.fault), form.status
    sheet = game.sheet_before(game.line(form.line_id))
    return form.page(
        f"menu/{kind}.html",
        kind=kind,
        game=game,
        sheet=sheet,
        seen=fingerprint(game, kind),
        seated=[(game.seating[seat], game.names[seat]) for seat in sheet.seated],
        passes=pass_cycle(game.rules.passing, len(sheet.seated)),
        offered=totals_on_offer(sheet),
        known=players.for_picker(db()),
    )
