"""Adding and correcting a game that is known only by its result."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions.operations import fingerprint
from scorekeeper.formats.parsed import MAX_SCORE
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS
from scorekeeper.language import N_, _, joined, number, short_day
from scorekeeper.model import (
    Game,
    Player,
    check_table,
    clean_group,
    clean_name,
    clean_note,
    clean_text,
    safe_id,
    search_key,
)
from scorekeeper.store import games, listings, players
from scorekeeper.web.archive import archive
from scorekeeper.web.context import db
from scorekeeper.web.forms.fields import PerSeat, SwitchField, TextField, WholeNumberField
from scorekeeper.web.narrowing import groups_asked
from scorekeeper.web.views.recap import DetailsForm
from scorekeeper.web.views.table import after_change, back_to_table

blueprint = Blueprint("results", __name__)


UNUSUAL_TOTAL = 200  # a game to 100 ends well short of it


class _TotalField(WholeNumberField):
    def parse(self, text: str) -> int:
        """Takes a minus from those whose keyboard has one."""
        return -super().parse(text[1:]) if text[0] in "-−" else super().parse(text)


class ResultForm(DetailsForm):
    player = PerSeat(TextField(), MAX_SEATS)
    total = PerSeat(_TotalField(lenient=True), MAX_SEATS)
    below = PerSeat(SwitchField(), MAX_SEATS)  # that total is below zero
    is_right = SwitchField()  # the answer to a doubt

    @classmethod
    def showing(cls, game: Game) -> "ResultForm":
        totals = game.sheet.totals
        return cls(player=game.names, total=[*map(abs, totals)], below=[n < 0 for n in totals])

    def operation_fields(self) -> dict[str, Any]:
        names, totals = [], []
        for who, total, below in zip(
            self.player.entries, self.total.entries, self.below.entries, strict=True
        ):
            if clean_text(who.data) or total.typed.strip():
                names.append(clean_name(who.data, who.name))
                if total.data is None or abs(total.data) > MAX_SCORE:
                    said = N_("%(name)s’s total must be a whole number up to %(most)s.")
                    raise Refusal(_(said, name=names[-1], most=number(MAX_SCORE)), total.name)
                totals.append(-abs(total.data) if below.data else total.data)
        check_table(names)
        if not self.is_right.data and (doubt := " ".join(self._doubts(names, totals))):
            raise Refusal(joined(" ", [doubt, _("Mend it, or tick “That is right”.")]), "is_right")
        return {"names": names, "totals": totals} | super().operation_fields()

    def _doubts(self, names: list[str], totals: list[int]) -> Iterator[str]:
        top = max(totals)
        if self.day.data and self.day.data > date.today() + timedelta(days=1):
            yield _("%(day)s is still to come.", day=short_day(self.day.data))
        if top >= UNUSUAL_TOTAL:
            name = names[totals.index(top)]
            yield _("%(name)s’s %(total)s is very high for Hearts.", name=name, total=number(top))
        if top < QUEEN_POINTS:
            yield _("Nobody has more than %(total)s, and the queen alone is worth 13.", total=top)


class NewResultForm(ResultForm):
    @classmethod
    def after(cls, game_id: str | None) -> "NewResultForm":
        """With the players, date and group of the game before, or in the group being looked at."""
        if game_id and (last := games.find(db(), game_id)):
            return cls(player=last.names, day=last.day, group=last.group)
        return cls(group=groups_asked().chosen)

    @property
    def game_id(self) -> str:
        """A double tap gives the same one, and so is not taken for the same result twice."""
        return safe_id(f"result {self.submission_id}")

    def game(self) -> Game:
        fields = self.operation_fields()
        players = tuple(Player("", name) for name in fields["names"])
        note, group = clean_note(self.note.data), clean_group(self.group.data)
        game = Game(self.game_id, players, day=self.day.data, note=note, group=group)
        return game.with_result(fields["totals"])

    def _doubts(self, names: list[str], totals: list[int]) -> Iterator[str]:
        yield from super()._doubts(names, totals)
        result = dict(zip(map(search_key, names), totals, strict=True))
        for other in archive().games:
            theirs = dict(zip(map(search_key, other.names), other.summary.totals, strict=True))
            if theirs == result and other.id != self.game_id:
                yield _("This result is here already (%(day)s).", day=short_day(other.day))
                return


@blueprint.route("/games/result", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form = NewResultForm.after(request.args.get("from"))
    if form.validate_on_submit():
        with form.catching_refusals():
            return back_to_table(form.begin(form.game()), _("Result added."))
    known, group_names = players.for_picker(db()), listings.groups(db())
    return form.page("results/form.html", known=known, group_names=group_names)


@blueprint.route("/games/<game_id>/result", methods=["GET", "POST"])
def correct(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if not game.result_only:
        return back_to_table(game)
    form = ResultForm.showing(game)
    if outcome := form.commit(game_id, "result"):
        return after_change(outcome)
    known, seen = players.for_picker(db()), fingerprint(game, "result")
    return form.page("results/form.html", game=game, known=known, seen=seen)
