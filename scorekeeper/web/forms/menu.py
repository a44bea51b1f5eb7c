"""The small forms behind the game's menu and its recap. Players are named by their first seat."""

from typing import Any, Self

from flask import request
from wtforms import HiddenField

from scorekeeper.hearts.entries import HAND_POINTS, SeatChange
from scorekeeper.model import Game
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    ChoiceField,
    DateField,
    PerSeat,
    SeatField,
    SwitchField,
    TextField,
    WholeNumberField,
)

_NO_TOTAL = "Choose the newcomer’s total, or type a whole number."


class GameForm(Form):
    """A form about one game, whose fields are those of its operation."""

    line_id: str | None = None  # the line that it corrects, if any

    @classmethod
    def about(cls, game: Game) -> Self:
        return cls(**cls.initial(game))

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        return {}


class UndoForm(GameForm):
    line = HiddenField()


class PutBackForm(Form):
    how = ChoiceField(("both", "instead"), lenient=True)


class AdjustmentForm(GameForm):
    seat = SeatField(lenient=True)
    # Chosen, not typed: an iPhone's keypad has no minus.
    way = ChoiceField(("add", "subtract"), "Choose whether to add the points or take them off.")
    points = WholeNumberField(lenient=True)
    reason = TextField()
    ends_hand = SwitchField()

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        return {"way": "add", "points": HAND_POINTS, "ends_hand": "revoke" in request.args}


class SeatsForm(GameForm):
    seat = PerSeat(SeatField(lenient=True))

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        return {"seat": [game.seating[seat] for seat in game.sheet.seated]}

    def fields(self) -> dict[str, Any]:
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
    def about(cls, game: Game) -> Self:
        form = super().about(game)
        form.line_id = form.line.data or None
        return form

    @classmethod
    def initial(cls, game: Game) -> dict[str, Any]:
        line = game.line(request.args.get("line"))
        if line is None or not isinstance(line.entry, SeatChange):
            return {}
        leaves, joins, total = line.entry.leaves, line.entry.joins, line.entry.total
        return {
            "line": line.id,
            "leaves": None if leaves is None else game.seating[leaves],
            "name": "" if joins is None else game.names[joins],
            "total": total if joins is not None and (total or 0) >= 0 else None,
        }


class DetailsForm(Form):
    day = DateField()
    note = TextField()
