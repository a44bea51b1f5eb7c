"""The pages about one line of a sheet, and the list of a game's changes."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.actions.line_edits import NO_SUCH_LINE
from scorekeeper.language import _
from scorekeeper.model import Game, Line
from scorekeeper.store import games, journal
from scorekeeper.store.connection import NotFound
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.hand import HandForm
from scorekeeper.web.table_view import TableView
from scorekeeper.web.views.table import after_change, table_page

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.route("/hands/<int:number>", methods=["GET", "POST"])
def correct(game_id: str, number: int) -> ResponseReturnValue:
    """A form names its hand by id as well, since numbers shift."""
    game = games.load(db(), game_id)
    numbered = dict(enumerate(game.shown.hand_lines, 1)).get(number)
    form = HandForm(game, numbered.entry if numbered else None)
    line = game.line(form.line.data or (numbered.id if numbered else None))
    if line is None or not line.is_hand:
        raise NotFound(_("This game has no hand %(number)s.", number=number))
    if outcome := form.commit(game_id, "correct", line=line.id):
        return after_change(outcome)
    return _correction_page(game, line, form)


@blueprint.route("/lines/<line_id>/before", methods=["GET", "POST"])
def put_in(game_id: str, line_id: str) -> ResponseReturnValue:
    """A forgotten hand, ahead of any line."""
    game = games.load(db(), game_id)
    line, form = _line(game, line_id), HandForm(game)
    if outcome := form.commit(game_id, "hand", before=line.id):
        return after_change(outcome)
    later = (each.id for each in game.lines[game.lines.index(line) :] if not each.removed)
    return table_page(game, form, table=TableView(game, next(later, None), True)), form.status


@blueprint.get("/lines/<line_id>")
def show_line(game_id: str, line_id: str) -> str:
    game = games.load(db(), game_id).shown
    line = _line(game, line_id)
    if line.removed:
        raise NotFound(_("That line has been taken off the sheet."))
    return render_template("corrections/line.html", game=game, line=line)


@blueprint.post("/lines/<line_id>/remove")
def remove(game_id: str, line_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    line, form = _line(game, line_id), Form()
    if outcome := form.commit(game_id, "remove", line=line_id):
        return after_change(outcome)
    shown = game.shown.line(line.id)
    if shown is None or not shown.is_hand:
        return table_page(game, fault=form.fault), form.status
    as_it_is_now = HandForm(game, shown.entry, blank=True)
    as_it_is_now.refuse(form.fault, form.status)
    return _correction_page(game, line, as_it_is_now)


@blueprint.post("/lines/<line_id>/put-back")
def put_back(game_id: str, line_id: str) -> ResponseReturnValue:
    game, form = games.load(db(), game_id), Form()
    if outcome := form.commit(game_id, "put-back", line=_line(game, line_id).id):
        return after_change(outcome)
    return table_page(game, fault=form.fault), form.status


@blueprint.get("/changes")
def changes(game_id: str) -> str:
    game = games.load(db(), game_id)
    log = journal.changes(db(), game_id)
    return render_template("corrections/changes.html", game=game, changes=log[::-1])


def _line(game: Game, line_id: str) -> Line:
    line = game.line(line_id)
    if line is None:
        raise NotFound(_(NO_SUCH_LINE))
    return line


def _correction_page(game: Game, line: Line, form: HandForm) -> tuple[str, int]:
    if line.removed:
        return form.page("corrections/removed.html", game=game, line=line)
    return table_page(game, form, table=TableView(game, line.id)), form.status
