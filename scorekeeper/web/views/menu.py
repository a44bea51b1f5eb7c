"""The game's menu, and its buttons. Each posts the operation that its address names.

The forms name players by their first seat.
"""

from dataclasses import asdict
from typing import Any, Self

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from scorekeeper.actions.operations import fingerprint
from scorekeeper.actions.seat_edits import totals_on_offer
from scorekeeper.hearts.entries import HAND_POINTS, Adjustment, SeatChange
from scorekeeper.hearts.passing import pass_cycle
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import RULES, HouseRules
from scorekeeper.language import N_, _
from scorekeeper.model import Game
from scorekeeper.store import games, players
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    ChoiceField,
    PerSeat,
    SeatField,
    SwitchField,
    TextField,
    WholeNumberField,
)
from scorekeeper.web.notices import redirect_to
from scorekeeper.web.views.table import after_change, table_page
from scorekeeper.wording.house_rules import facts_of

_NO_TOTAL = N_("Choose the newcomer’s total, or type a whole number.")


class GameForm(Form):
    """A form about one game, whose fields are those of its operation."""

    @property
    def line_id(self) -> str | None:
        """The line that it is about, if any."""
        return self.data.get("line") or None

    @classmethod
    def about(cls, game: Game) -> Self:
        return cls(**cls.initial(game))

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        return {}


class AdjustmentForm(GameForm):
    seat = SeatField(lenient=True)
    # Chosen, not typed: an iPhone's keypad has no minus.
    way = ChoiceField(("add", "subtract"), N_("Choose whether to add the points or take them off."))
    points = WholeNumberField(lenient=True)
    reason = TextField()
    ends_hand = SwitchField()
    line = HiddenField()

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        line = game.line(request.args.get("line"))
        if line is None or not isinstance(entry := line.entry, Adjustment):
            return {"way": "add", "points": HAND_POINTS}
        return asdict(entry) | {
            "line": line.id,
            "seat": game.seating[entry.seat],
            "way": "subtract" if entry.points < 0 else "add",
            "points": abs(entry.points),
        }

    def operation_fields(self) -> dict[str, Any]:
        """New points name no line, as in the receipts that earlier releases stored."""
        fields = super().operation_fields()
        if not self.line_id:
            del fields["line"]
        return fields


class SeatsForm(GameForm):
    seat = PerSeat(SeatField(lenient=True))

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        return {"seat": [game.seating[seat] for seat in game.sheet.seated]}

    def operation_fields(self) -> dict[str, Any]:
        return {"seat": [box.data for box in self.seat.entries if box.typed]}


class TurnForm(GameForm):
    number = WholeNumberField(lenient=True)
    direction = TextField()
    dealer = SeatField(lenient=True)

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        upcoming = game.sheet.upcoming
        return {"direction": upcoming.direction, "dealer": game.seating[upcoming.dealer]}


class WrongPlayerForm(GameForm):
    seat = SeatField(lenient=True)
    name = TextField()


class LeaveOrJoinForm(GameForm):
    total = WholeNumberField(_NO_TOTAL)
    start = ChoiceField(("highest", "average", "lowest"), _NO_TOTAL)
    leaves = SeatField()
    name = TextField()
    after = SeatField()
    line = HiddenField()

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        line = game.line(request.args.get("line"))
        if line is None or not isinstance(line.entry, SeatChange):
            return {}
        leaves, joins, total = line.entry.leaves, line.entry.joins, line.entry.total
        # A total below zero can't be typed, so it was chosen from these.
        offered = totals_on_offer(game.sheet_before(line)).items()
        return {
            "line": line.id,
            "leaves": None if leaves is None else game.seating[leaves],
            "name": "" if joins is None else game.names[joins],
            "total": total if joins is not None and (total or 0) >= 0 else None,
            "start": next((start for start, each in offered if total == each < 0), None),
        }


class RulesForm(GameForm):
    """A field for each house rule, added below. `HouseRules` says which values it takes."""

    otherwise = HouseRules()  # where a rule that a post left out is taken from

    @classmethod
    def about(cls, game: Game) -> "RulesForm":
        form = cls(**game.rules.as_dict())
        form.otherwise = game.rules
        return form

    def operation_fields(self) -> dict[str, Any]:
        values = self.otherwise.as_dict()
        for name, rule in RULES.items():
            field = self[name]
            is_tick_box = rule.default is False  # which a browser leaves out when it is off
            may_be_blank = rule.needs or rule.default == 0
            if may_be_blank and field.raw_data and not field.typed.strip():
                values[name] = rule.default
            elif is_tick_box or field.raw_data != []:
                values[name] = field.data
        return values

    def shown_rules(self) -> HouseRules | None:
        """None if any of them is at fault."""
        if any(self[name].unreadable for name in RULES):
            return None
        try:
            return HouseRules.from_dict(RulesForm.operation_fields(self))
        except Refusal:
            return None


for _name, _rule in RULES.items():
    if isinstance(_rule.default, bool):
        setattr(RulesForm, _name, SwitchField())
    elif isinstance(_rule.default, int):
        setattr(RulesForm, _name, WholeNumberField(lenient=True))
    else:
        setattr(RulesForm, _name, TextField())


# Those with a page have a template of the same name in templates/menu.
PAGES: dict[str, type[GameForm]] = {
    "adjust": AdjustmentForm,
    "call": GameForm,
    "leave-or-join": LeaveOrJoinForm,
    "turn": TurnForm,
    "seats": SeatsForm,
    "player": WrongPlayerForm,
    "rules": RulesForm,
    "delete": GameForm,
}
BUTTONS = dict.fromkeys(("undo", "redo", "resume", "restore"), GameForm)

blueprint = Blueprint("menu", __name__, url_prefix="/games/<game_id>")


@blueprint.app_template_global()
def blank_form(kind: str) -> Form:
    """For a dialog, which the script fills in."""
    return PAGES[kind](blank=True)


@blueprint.route(f"/<any({', '.join(map(repr, PAGES | BUTTONS))}):kind>", methods=["GET", "POST"])
def change(game_id: str, kind: str) -> ResponseReturnValue:
    if kind in BUTTONS and request.method != "POST":
        abort(405, valid_methods=["POST"])
    game = games.load(db(), game_id)
    form = (PAGES | BUTTONS)[kind].about(game)
    if outcome := form.commit(game_id, kind):
        if kind == "delete" and outcome.game.binned:
            return redirect_to(url_for("history.binned"), _("The game is in the bin."))
        return after_change(outcome)
    if kind in BUTTONS:
        return table_page(game, fault=form.fault), form.status
    sheet = game.sheet_before(game.line(form.line_id))
    return form.page(
        f"menu/{kind}.html",
        kind=kind,
        game=game,
        sheet=sheet,
        seen=fingerprint(game, kind, form.line_id),
        seated=[(game.seating[seat], game.names[seat]) for seat in sheet.seated],
        passes=pass_cycle(game.rules.passing, len(sheet.seated)),
        offered=totals_on_offer(sheet),
        known=players.for_picker(db()),
    )


@blueprint.get("/how-we-play")
def how_we_play(game_id: str) -> str:
    game = games.load(db(), game_id)
    facts = facts_of(game.rules, len(game.sheet.seated))
    return render_template("menu/how-we-play.html", game=game, facts=facts)
