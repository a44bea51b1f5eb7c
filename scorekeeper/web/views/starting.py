"""A new game, and a rematch."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from scorekeeper.actions import starting
from scorekeeper.actions.editing import Conflict
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, HouseRules
from scorekeeper.language import N_, _, listed
from scorekeeper.model import MAX_ADJUSTMENT, Game, Player, clean_group, clean_name, clean_text
from scorekeeper.store import games, listings, players
from scorekeeper.web.colours import own_colours
from scorekeeper.web.context import db, site
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    DateField,
    PerSeat,
    SeatField,
    SwitchField,
    TextField,
    WholeNumberField,
)
from scorekeeper.web.views.joining import this_origin
from scorekeeper.web.views.menu import RulesForm
from scorekeeper.web.views.table import back_to_table, table_page

blueprint = Blueprint("starting", __name__)

MOST_RUNNING = 20  # any others were left long ago


class AlreadyStarted(Conflict):
    """Another phone has gone on from the same game, with another table."""

    def __init__(self, game: Game) -> None:
        super().__init__(
            _(
                "Another phone has just started the next game, for %(names)s."
                " Start yours again if you want both.",
                names=listed(game.names),
            )
        )
        self.game_id = game.id


class DatedForm(Form):
    day = DateField(lenient=True)  # filled in by the phone's script

    def operation_fields(self) -> dict[str, Any]:
        """Without the day, since a retry may come after midnight."""
        return {name: value for name, value in Form.operation_fields(self).items() if name != "day"}


class NewGameForm(DatedForm, RulesForm):
    player = PerSeat(TextField(), MAX_SEATS)
    dealer = SeatField()
    group = TextField()
    carry = SwitchField()  # the game begins from the totals in `start`
    start = PerSeat(WholeNumberField(lenient=True), MAX_SEATS)
    below = PerSeat(SwitchField(lenient=True), MAX_SEATS)  # that total is below zero
    follows = HiddenField()  # the game that this one is made from

    @classmethod
    def showing(
        cls, rules: HouseRules, names: Sequence[str] = (), totals: Sequence[int] = (), **more: Any
    ) -> "NewGameForm":
        start, below = [abs(total) for total in totals], [total < 0 for total in totals]
        return cls(player=names, start=start, below=below, **rules.as_dict(), **more)

    def game(self) -> Game:
        names = {
            box: clean_name(field.data, field.name)
            for box, field in enumerate(self.player.entries)
            if clean_text(field.data)
        }
        carried = names if self.carry.data else {}
        game = starting.new_game(
            [Player("", name) for name in names.values()],
            HouseRules.from_dict(RulesForm.operation_fields(self)),
            self.dealer.data or 0,
            [self._starting_total(box, name) for box, name in carried.items()],
        )
        return replace(game, group=clean_group(self.group.data))

    def _starting_total(self, box: int, name: str) -> int:
        """Checked here, since the boxes beside a blank name count for nothing."""
        field, below = self.start.entries[box], self.below.entries[box]
        total = field.data or 0
        if field.unreadable or total > MAX_ADJUSTMENT:
            message = N_("%(name)s’s total must be a whole number up to %(most)s.")
            raise Refusal(_(message, name=name, most=MAX_ADJUSTMENT), field.name)
        if below.unreadable:
            raise Refusal(_(below.message, name=below.name), below.name)
        return -total if below.data else total


@blueprint.get("/games/new")
def new() -> ResponseReturnValue:
    if "from" not in request.args:
        asked = request.args.get("group", listings.last_group(db()))
        group = listings.group_as_spelled(db(), asked or None)
        return _page(NewGameForm.showing(listings.last_rules(db(), group), group=group))
    old = games.load(db(), request.args["from"])
    seated, dealer = starting.table_after(old)
    names = [player.name for player in seated]
    totals = [] if old.sheet.over else [old.sheet.totals[seat] for seat in old.sheet.seated]
    more = {"dealer": dealer, "follows": old.id, "group": old.group}
    return _page(NewGameForm.showing(old.rules, names, totals, **more))


@blueprint.get("/household")
def household() -> Response:
    """What the new-game form offers when the computer is away. A phone may now play here alone."""
    site().data_dir.remember_origin(this_origin())
    known = [{"id": player.id, "name": player.name} for player in players.for_picker(db())]
    rules = listings.last_rules(db()).as_dict()
    return jsonify(players=known, rules=rules, groups=_groups(), colours=own_colours())


def _groups() -> list[dict[str, Any]]:
    """Each with the names that it offers, its own players first, and its last rules."""
    last = listings.last_group(db())
    return [
        {
            "name": group,
            "names": [player.name for player in players.for_picker(db(), group)],
            "rules": listings.last_rules(db(), group).as_dict(),
            "played_last": group == last,
        }
        for group in listings.groups(db())
    ]


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    form = NewGameForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            old = games.find(db(), form.follows.data or "")
            game = form.game()
            identified = replace(game, players=players.identified(db(), game.players))
            other = starting.next_game(db(), old)
            if other and not other.sheet.over and starting.same_table(other, identified):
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
                raise Conflict(_("This game is open again, or in the bin, so it has no rematch."))
            seated, dealer = starting.table_after(old)
            game = starting.new_game(seated, old.rules, dealer)
            return _started(form, replace(game, group=old.group), old)
    return table_page(old, fault=form.fault), form.status


def _started(form: DatedForm, game: Game, old: Game | None) -> ResponseReturnValue:
    game = replace(game, day=starting.believable_day(form.day.data, date.today()))
    return back_to_table(form.begin(game, follows=old and old.id))


def _page(form: NewGameForm) -> ResponseReturnValue:
    old = games.find(db(), form.follows.data or "")
    running = listings.running(db(), MOST_RUNNING)
    return form.page(
        "starting/new.html",
        known=players.for_picker(db(), form.group.data),
        groups=_groups(),
        playing={g.players[s].id for g in running if g.id != form.follows.data for s in g.seated},
        seen=(old and old.next_game_id) or "none",
    )
