"""The form for a game that is known only by its result."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from scorekeeper.formats.parsed import MAX_SCORE
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS
from scorekeeper.model import (
    Game,
    Player,
    check_table,
    clean_group,
    clean_name,
    clean_note,
    clean_text,
    new_id,
)
from scorekeeper.web.forms.fields import PerSeat, SwitchField, TextField, WholeNumberField
from scorekeeper.web.forms.menu import DetailsForm
from scorekeeper.wording.scores import short_day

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

    def game(self) -> Game:
        fields = self.fields()
        players = tuple(Player("", name) for name in fields["names"])
        note, group = clean_note(self.note.data), clean_group(self.group.data)
        game = Game(new_id(), players, day=self.day.data, note=note, group=group)
        return game.with_result(fields["totals"])

    def fields(self) -> dict[str, Any]:
        names, totals = [], []
        for who, total, below in zip(
            self.player.entries, self.total.entries, self.below.entries, strict=True
        ):
            if clean_text(who.data) or total.typed.strip():
                names.append(clean_name(who.data, who.name))
                if total.data is None or abs(total.data) > MAX_SCORE:
                    said = f"{names[-1]}’s total must be a whole number up to {MAX_SCORE:,}."
                    raise Refusal(said, total.name)
                totals.append(-abs(total.data) if below.data else total.data)
        check_table(names)
        if not self.is_right.data and (doubt := " ".join(self._doubts(names, totals))):
            raise Refusal(f"{doubt} Mend it, or tick “That is right”.", "is_right")
        return {"names": names, "totals": totals} | super().fields()

    def _doubts(self, names: list[str], totals: list[int]) -> Iterator[str]:
        top = max(totals)
        if self.day.data and self.day.data > date.today() + timedelta(days=1):
            yield f"{short_day(self.day.data)} is still to come."
        if top >= UNUSUAL_TOTAL:
            yield f"{names[totals.index(top)]}’s {top:,} is very high for Hearts."
        if top < QUEEN_POINTS:
            yield f"Nobody has more than {top}, and the queen alone is worth {QUEEN_POINTS}."
