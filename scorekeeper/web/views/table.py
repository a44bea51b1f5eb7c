"""The game's page, and its next hand from the plain boxes."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions.commit import NO_LINE, Outcome
from scorekeeper.actions.operations import fingerprint
from scorekeeper.actions.two_sheets import Question
from scorekeeper.actions.undoing import last_thing, name_of
from scorekeeper.formats.json_out import game_json
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game
from scorekeeper.store import games
from scorekeeper.web import notices
from scorekeeper.web.context import db
from scorekeeper.web.forms.hand import HandForm
from scorekeeper.web.table_view import TableView
from scorekeeper.web.views.outbox import etag, for_phone
from scorekeeper.web.views.recap import recap_page
from scorekeeper.wording.scores import moon_news

blueprint = Blueprint("table", __name__)


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> str:
    return table_page(games.load(db(), game_id))


@blueprint.route("/games/<game_id>/hands", methods=["GET", "POST"])
def save_hand(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if request.method != "POST":  # the address of a refused form, opened again
        return back_to_table(game)
    form = HandForm(game)
    if outcome := form.commit(game_id, "hand", after=form.after.data or ""):
        said = "".join(f"{edit.what}. {moon_news(outcome.game)}" for edit in outcome.edits)
        return back_to_table(outcome.game, said.strip())
    if isinstance(form.fault, Question):
        return form.page("table/question.html", game=game, question=form.fault)
    return table_page(game, form), form.status


@blueprint.get("/games/<game_id>.json")
def as_json(game_id: str) -> Response:
    game = games.load(db(), game_id)
    response = jsonify(game_json(game.shown))
    response.set_etag(etag(game.revision))
    response.make_conditional(request)
    return response


def table_page(
    game: Game,
    form: HandForm | None = None,
    fault: Refusal | None = None,
    table: TableView | None = None,
) -> str:
    fault = form.fault if form else fault
    if game.result_only:
        return recap_page(game, fault=fault)
    table = table or TableView(game)
    line_id, given = table.line.id if table.line else None, for_phone(db(), game)
    undo, redo = (next(reversed(given["versions"][way]), None) for way in ("undo", "redo"))
    undo = undo or last_thing(game)
    return render_template(
        "table/game.html",
        game=table.game,
        table=table,
        form=form or HandForm(game, blank=True),
        fault=fault,
        notice=notices.take(),
        line_id=line_id,
        seen=fingerprint(game, "correct" if line_id else "undo", line_id),
        undo=undo and name_of(undo),
        redo=redo and name_of(redo),
        after=game.hand_lines[-1].id if game.hand_lines else NO_LINE,
        search=_search_that_led_here(),
        for_phone=given,
    )


def back_to_table(game: Game, notice: str = "") -> ResponseReturnValue:
    return notices.redirect_to(url_for("table.show", game_id=game.id), notice)


def after_change(outcome: Outcome) -> ResponseReturnValue:
    return back_to_table(outcome.game, notices.change_notice(outcome))


def _search_that_led_here() -> str | None:
    """The list of past games that this page was opened from, with its filters."""
    listing = f"{request.host_url}games"
    if (request.referrer or "").partition("?")[0] != listing:
        return None
    return f"/games?{urlsplit(request.referrer).query}".rstrip("?")
