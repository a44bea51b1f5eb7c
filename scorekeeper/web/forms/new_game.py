"""The forms for house rules, and for a new game."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from wtforms import HiddenField

from scorekeeper.actions.starting import new_game
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, RULES, HouseRules
from scorekeeper.model import MAX_ADJUSTMENT, Game, Player, clean_name, clean_text
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    DateField,
    PerSeat,
    SeatField,
    SwitchField,
    TextField,
    WholeNumberField,
)
from scorekeeper.web.forms.menu import GameForm


class RulesForm(GameForm):
    """A field for each house rule, added below. `HouseRules` says which values it takes."""

    otherwise = HouseRules()  # where a rule that a post left out is taken from

    @classmethod
    def about(cls, game: Game) -> "RulesForm":
        form = cls(**game.rules.as_dict())
        form.otherwise = game.rules
        return form

    def fields(self) -> dict[str, Any]:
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
            return HouseRules.from_dict(RulesForm.fields(self))
        except Refusal:
            return None


for _name, _rule in RULES.items():
    if isinstance(_rule.default, bool):
        setattr(RulesForm, _name, SwitchField())
    elif isinstance(_rule.default, int):
        setattr(RulesForm, _name, WholeNumberField(lenient=True))
    else:
        setattr(RulesForm, _name, TextField())


class DatedForm(Form):
    day = DateField(lenient=True)  # filled in by the phone's script

    def local_day(self) -> date:
        """The phone's day, or the server's if the phone has no script or a clock gone wrong."""
        return self.day.data or date.today()

    def fields(self) -> dict[str, Any]:
        """Without the day, since a retry may come after midnight."""
        return {name: value for name, value in Form.fields(self).items() if name != "day"}


class NewGameForm(DatedForm, RulesForm):
    player = PerSeat(TextField(), MAX_SEATS)
    dealer = SeatField()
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
        return new_game(
            [Player("", name) for name in names.values()],
            HouseRules.from_dict(RulesForm.fields(self)),
            self.dealer.data or 0,
            [self._starting_total(box, name) for box, name in carried.items()],
        )

    def _starting_total(self, box: int, name: str) -> int:
        """Checked here, since the boxes beside a blank name count for nothing."""
        field, below = self.start.entries[box], self.below.entries[box]
        total = field.data or 0
        if field.unreadable or total > MAX_ADJUSTMENT:
            message = f"{name}’s starting total must be a whole number up to {MAX_ADJUSTMENT}."
            raise Refusal(message, field.name)
        if below.unreadable:
            raise Refusal(below.message, below.name)
        return -total if below.data else total
