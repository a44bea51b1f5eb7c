"""The form for a hand, new or corrected."""

from dataclasses import asdict
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField, ValidationError

from scorekeeper.actions.commit import NO_LINE
from scorekeeper.actions.line_edits import PLAYERS_CHANGED
from scorekeeper.formats.json_out import entry_json
from scorekeeper.hearts.checks import NO_SUCH_SEAT, bad_points
from scorekeeper.hearts.entries import QUEEN_POINTS, Entry, Hand
from scorekeeper.hearts.seating import moved, moved_seat
from scorekeeper.language import _
from scorekeeper.model import Game
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    PerSeat,
    SeatField,
    SeatsField,
    SwitchField,
    TextField,
    WholeNumberField,
)


def seating_code(game: Game) -> str:
    return "".join(map(str, game.seating))


def _same_players(form: "HandForm", field: HiddenField) -> None:
    if field.data and len(field.data) != len(form.game.players):
        raise ValidationError(_(PLAYERS_CHANGED))


def _readable_points(form: "HandForm", field: WholeNumberField) -> None:
    if field.unreadable and field in form.boxes:
        raise ValidationError(bad_points(form.game.names, form.boxes.index(field)).message)


def _at_this_table(form: "HandForm", field: SeatField | SeatsField) -> None:
    seats = field.data if isinstance(field.data, tuple) else [field.data or 0]
    if any(seat >= len(form.game.players) for seat in seats):
        raise ValidationError(_(NO_SUCH_SEAT))


def _as_previewed(form: "HandForm", field: HiddenField) -> None:
    hand = form.readable_hand()
    if field.data and hand and hand.shooter is not None and field.data != form.moon_code:
        raise ValidationError(_("That changes the totals. Check them, and save again."))


class HandForm(Form):
    seating = HiddenField(validators=[_same_players])  # as the form was shown
    points = PerSeat(WholeNumberField(lenient=True, validators=[_readable_points]))
    queen = SeatField(validators=[_at_this_table])
    jack = SeatField(validators=[_at_this_table])
    no_tricks = SeatsField(validators=[_at_this_table])
    sun = SwitchField()
    moon = TextField()
    previewed = HiddenField(validators=[_as_previewed])  # the moon whose totals were shown
    after = HiddenField()  # a new hand: the line that it follows
    line = HiddenField()  # a correction: the line that it is about

    def __init__(self, game: Game, showing: Entry | None = None, blank: bool = False) -> None:
        self.game = game = game.shown
        formdata = None if blank else _in_present_seats(request.form, game)
        super().__init__(formdata, blank, **_filled_in(showing))
        self.boxes = self.points.entries[: len(game.players)]
        self.seating_code = seating_code(game)

    def hand(self) -> Hand:
        return Hand(
            points=tuple(box.data or 0 for box in self.boxes),
            queen=self.queen.data,
            jack=self.jack.data,
            no_tricks=self.no_tricks.data,
            sun=self.sun.data,
            moon=self.moon.data or None,
        )

    @property
    def moon_code(self) -> str:
        """All that a moon's totals depend on, but for the way that is chosen."""
        hand = self.hand()
        return f"{hand.shooter} {hand.jack} {hand.sun}"

    def operation_fields(self) -> dict[str, Any]:
        """In an order that no reordering changes, so that a retry is known for what it is."""
        order = sorted(self.game.seating)
        return entry_json(moved(self.hand(), self.game.seating, order)) | {"seating": order}

    def readable_hand(self) -> Hand | None:
        """The hand, even if the form was refused, unless its own fields are at fault."""
        fields = [self.seating, *self._hand_fields()]
        return self.hand() if all(field.validate(self) for field in fields) else None

    def as_typed(self) -> list[tuple[str, str]]:
        """The hand's own fields, to be sent again from another form."""
        return [(each.name, value) for each in self._hand_fields() for value in each.raw_data or ()]

    def pinned_after(self, current: str) -> str:
        """A hand keeps its place through a refusal, unless the line that it followed is unknown."""
        sent = self.after.data or ""
        return sent if sent == NO_LINE or self.game.line(sent) else current

    def _hand_fields(self) -> list[Field]:
        return [*self.boxes, self.queen, self.jack, self.no_tricks, self.sun, self.moon]


def _in_present_seats(sent: MultiDict[str, str], game: Game) -> MultiDict[str, str]:
    """What was sent, under the seats as they are now if they have been reordered since."""
    code = sent.get("seating", "")
    if not code or code == seating_code(game) or not (code.isascii() and code.isdecimal()):
        return sent
    shown = [int(digit) for digit in code]
    now = {str(seat): moved_seat(seat, shown, game.seating) for seat in range(len(shown))}
    renamed = MultiDict[str, str]()
    for name, value in sent.items(multi=True):
        if name.startswith("points-"):
            name = f"points-{now.get(name.removeprefix('points-'))}"
        elif name in ("queen", "jack", "no_tricks"):
            value = str(now.get(value.strip(), value))
        renamed.add(name, value)
    return renamed


def _filled_in(entry: Entry | None) -> dict[str, Any]:
    if not isinstance(entry, Hand):
        return {}
    # Anywhere but at 13-13 the queen follows the points, and must not stay behind if they change.
    queen = entry.queen if entry.points.count(QUEEN_POINTS) == 2 else None
    return asdict(entry) | {"queen": queen}
