"""A game in a score sheet that is here too.

Three versions of it are compared: `old` as it was imported, `new` as the file has it, and `now` as
it is here. All are in the order of its first seats.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.formats.parsed import Source
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.importer.steps import Step
from scorekeeper.model import Game


def as_source(stored: Game) -> Source:
    """The game as a sheet would have it."""
    game = stored.in_seating(sorted(stored.seating))
    rows = tuple(row.scores for row in game.sheet.hands or game.sheet.rows)
    line_ids = tuple(line.id for line in game.hand_lines or game.standing_lines)
    off = tuple(total - sum(own) for total, *own in zip(game.sheet.totals, *rows, strict=True))
    return Source(game.names, game.day, game.rules, rows, line_ids, off)


class KnownSheet:
    """`order` gives the file's column for each of the first seats."""

    def __init__(self, step: Step, old: Source, new: Source, order: Sequence[int]) -> None:
        self.step, self.here, self.order = step, step.game, order
        self.old, self.new, self.now = old, replace(new, day=old.day), as_source(step.game)
        self.scores_now = dict(zip(self.now.line_ids, self.now.rows, strict=True))
        self.has_grown = len(new.rows) > len(old.rows) and not old.result_only
        self.new_day = None if new.day in (old.day, self.now.day) else new.day
        self.edits = list(self._edits())
        redated = [f"its date, which was {old.day}"] if self.new_day and old.day else []
        self.differences = self.edits + redated

    def _edits(self) -> Iterator[str]:
        """What the file has changed since it was imported, to other than it is here."""
        old, new = self.old, self.new
        if old.result_only == new.result_only:
            for at, (line_id, row) in enumerate(zip(old.line_ids, new.rows, strict=False)):
                if row not in (old.rows[at], self.scores_now.get(line_id)):
                    yield "one of its totals" if old.result_only else f"hand {at + 1}"
        if self.has_grown and new.evened != old.evened:
            yield "its totals"

    def bring_up_to_date(self, take_edits: bool) -> None:
        step, old = self.step, self.old
        has_its_hands = old.result_only and not self.new.result_only
        if has_its_hands or (self.edits and take_edits):
            self._take_whole()
        elif self.has_grown:
            self._take_new_hands()
        if self.new_day and self.here.day == old.day and (take_edits or not old.day):
            step.game = replace(step.game, day=self.new_day)
            step.source = replace(step.source or old, day=self.new_day)
            step.remark(f"Its date becomes {self.new_day}.")
        elif self.new_day:
            step.remark(f"Its date here stays as it is: {self.here.day or 'none'}.")

    def _take_whole(self) -> None:
        if (self.now.rows, self.now.evened) != (self.old.rows, self.old.evened):
            self.step.remark("It was corrected here too, and stays as it is here.")
            return
        there = self._there()
        called = there.called or (self.old.result_only and not there.sheet.over)
        self._take(replace(self.here, lines=there.lines, called=called), self.new.line_ids)

    def _take_new_hands(self) -> None:
        """They must follow on from the last that was imported, and any played here since."""
        old, new = self.old, self.new
        played = [line_id for line_id in self.scores_now if line_id not in old.line_ids]
        last, *gained = new.rows[len(old.rows) - 1 :]
        if (
            self.here.seat_changes
            or len(self.here.players) != len(old.names)
            or last not in (old.rows[-1], self.scores_now.get(old.line_ids[-1]))
            or any(self.scores_now[id_] != row for id_, row in zip(played, gained, strict=False))
        ):
            self.step.remark("It has gone on differently here and in the file, and stays as it is.")
        elif len(gained) > len(played):
            there, first = self._there(), len(old.rows) + len(played)
            lines = (*self.here.lines, *there.hand_lines[first:])
            line_ids = (*old.line_ids, *played, *new.line_ids[first:])
            self._take(replace(self.here, lines=lines, called=there.called), line_ids, first)

    def _there(self) -> Game:
        """The file's game, in the seats that its players now have here."""
        return self.step.found.game.reseated([self.order[first] for first in self.here.seating])

    def _take(self, game: Game, line_ids: tuple[str, ...], first_hand: int = 0) -> None:
        """The rules stay as they are here, but for those that the new rows show to be otherwise."""
        shown = self.new.rules.as_dict().items() - self.old.rules.as_dict().items()
        rules = HouseRules.from_dict(game.rules.as_dict() | dict(shown))
        self.step.game = replace(game, rules=rules)
        self.step.source = replace(self.new, names=self.old.names, line_ids=line_ids)
        self.step.take_hands(first_hand)
