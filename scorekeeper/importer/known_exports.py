"""A game in an export or a backup that is here too. As with two phones, it is one or the other.

The two logs tell what each side has done since they parted.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.actions.stories import goes_on_from, story
from scorekeeper.model import Change, Game

# The changes that leave a game's story as it is, each with the details that it sets.
_SETS: dict[str, tuple[str, ...]] = {
    "Rules changed": ("rules",),
    "Date or note changed": ("day", "note", "group"),
    "Group changed": ("group",),
    "Next game started": (),
    "Players merged": (),
}
_DETAILS = {name for names in _SETS.values() for name in names}


class TwoCopies:
    """`file_log` is None for a file that has no log, such as a CSV."""

    def __init__(
        self, here: Game, there: Game, log: Sequence[Change], file_log: Sequence[Change] | None
    ) -> None:
        self.here, self.there = here, there
        logged, in_file = Counter(log), Counter(file_log or ())
        self.news = list((in_file - logged).elements())
        self._done_here = {change.what for change in logged - in_file}
        self._done_there = {change.what for change in self.news}
        self._knows_all = file_log is not None and self._done_here <= _SETS.keys()
        self._is_idle = file_log is not None and self._done_there <= _SETS.keys()

    def plain_sheet(self) -> Game | None:
        """The sheet to keep, or None if the person importing must choose."""
        here, there = self.here, self.there
        if self._is_idle or self._knows_all:
            return here if self._is_idle else there
        there = replace(there, binned=here.binned)
        own, other = story(replace(there, binned=False)), story(replace(here, binned=False))
        if goes_on_from(other, own):
            return here
        if not goes_on_from(own, other):
            return None
        taken_off = [line.entry for line in here.lines if line.removed]
        was_here = {each.line.entry in taken_off for each in own[len(other) :] if each.line}
        if not any(was_here):
            return there
        return here if all(was_here) else None

    def with_details(self, sheet: Game) -> Game:
        """Each comes from whoever changed it. A group that was given on import is in no log."""
        there = _DETAILS if self._knows_all and self.news else _set_by(self._done_there)
        taken = there - _set_by(self._done_here)
        values = {
            name: getattr(self.there if name in taken else self.here, name) for name in _DETAILS
        }
        if "group" not in _set_by(self._done_there):
            values["group"] = self.here.group or values["group"]
        following = self.here.next_game_id or sheet.next_game_id
        return replace(sheet, revision=self.here.revision, next_game_id=following, **values)


def _set_by(changes: set[str]) -> set[str]:
    return {name for what in changes for name in _SETS.get(what, ())}
