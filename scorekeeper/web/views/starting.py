"""A new game, and a rematch."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions import starting
from scorekeeper.actions.editing import Conflict
from scorekeeper.model import Game
from scorekeeper.store import games, listings, players
from scorekeeper.web.context import db
from scorekeeper.web.forms.new_game import DatedForm, NewGameForm
from scorekeeper.web.views.table import back_to_table, table_page
from scorekeeper.wording.scores import listed

blueprint = Blueprint("starting", __name__)

MOST_RUNNING = 20  # any others were left long ago


class AlreadyStarted(Conflict):
    """Another phone has gone on from the same game, with another table."""

    def __init__(self, game: Game) -> None:
        super().__init__(
            f"Another phone has just started the next game, for {listed(game.names)}."
            " Start yours again if you want both."
        )
        self.game_id = game.id


@blueprint.get("/games/new")
def new() -> ResponseReturnValue:
    if "from" not in request.args:
        return _page(NewGameForm.showing(listings.last_rules(db())))
    old = games.load(db(), request.args["from"])
    seated, dealer = starting.table_after(old)
    names = [player.name for player in seated]
    totals = [] if old.sheet.over else [old.sheet.totals[seat] for seat in old.sheet.seated]
    return _page(NewGameForm.showing(old.rules, names, totals, dealer=dealer, follows=old.id))


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    form = NewGameForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            old = games.find(db(), form.follows.data or "")
            game = form.game()
            table = replace(game, players=players.identified(db(), game.players))
            other = starting.next_game(db(), old)
            if other and not other.sheet.over and starting.same_table(other, table):
                return back_to_table(other)
            if other and not other.sheet.over and form.seen.data not in (None, "", other.id):
                raise AlreadyStarted(other)
            return _started(form, game, old)
    return _page(form)


@blueprint.post("/games/<game_id>/<any(rematch, again):how>")
def rematch(game_id: str, how: str) -> ResponseReturnValue:
    """A game has one rematch. Its table can sit down `again` on any later day."""
    old, form = games.load(db(), game_id), DatedForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            if how == "rematch" and (game := starting.next_game(db(), old)):
                return back_to_table(game)
            if old.binned or not old.sheet.over:
                raise Conflict("This game is open again, or in the bin, so it has no rematch.")
            seated, dealer = starting.table_after(old)
            return _started(form, starting.new_game(seated, old.rules, dealer), old)
    return table_page(old, fault=form.fault), form.status


def _started(form: DatedForm, game: Game, old: Game | None) -> ResponseReturnValue:
    game = replace(game, day=starting.night_of(old, form.local_day()))
    return back_to_table(form.begin(game, follows=old and old.id))


def _page(form: NewGameForm) -> ResponseReturnValue:
    old = games.find(db(), form.follows.data or "")
    running = listings.running(db(), MOST_RUNNING)
    return form.page(
        "starting/new.html",
        known=players.for_picker(db()),
        playing={g.players[s].id for g in running if g.id != form.follows.data for s in g.seated},
        seen=(old and old.next_game_id) or "none",
    )
