"""What an import would do with one game of its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.formats.cells import sentence
from scorekeeper.formats.parsed import ImportIssue, ParsedGame, Source
from scorekeeper.model import Change, Game

TO_THE_BIN = "It goes to the bin, as in the file."


class Action(StrEnum):
    ADD = "new"
    CONTINUE = "continued"
    UPDATE = "updated"
    RESTORE = "back from the bin"
    HERE = "already here"
    BINNED = "in the bin"
    ASKED = "in question"  # like one that is here, and it takes an answer to tell


@dataclass(slots=True)
class Step:
    found: ParsedGame
    game: Game  # as it would be stored
    action: Action = Action.HERE
    source: Source | None = None  # if that would be stored too
    remarks: tuple[str, ...] = ()
    issues: tuple[ImportIssue, ...] = ()
    log: Sequence[Change] = ()  # what was done to it elsewhere, if the file's sheet is taken
    stored: Game | None = None  # if it would be changed
    aside: Game | None = None  # for the bin: the one of two sheets that was not chosen

    def asking(self, said: str) -> "Step":
        issue = ImportIssue(sentence(self.found.where, said), "edited")
        return replace(self, action=Action.ASKED, issues=(issue,))

    def remark(self, said: str) -> None:
        self.remarks += (said,)

    def take_hands(self, first: int = 0) -> None:
        """What is wrong with the file's earlier hands was agreed to when they were imported."""
        self.remarks += self.found.remarks
        self.issues = tuple(each for each in self.found.issues if each.hand not in range(first))

    def set_against(self, here: Game, from_bin: bool) -> "Step":
        """Once `game` is worked out for one that is `here`, this tells what kind of step it is."""
        if here.binned and not self.log:
            if not from_bin:
                return Step(self.found, here, Action.BINNED, aside=self.aside)
            self.game = replace(self.game, binned=False)
        if self.game == here and not self.log:
            return Step(self.found, here, remarks=self.remarks, aside=self.aside)
        longer = len(self.game.hand_lines) > len(here.hand_lines)
        self.stored, self.action = here, Action.CONTINUE if longer else Action.UPDATE
        if self.game.binned and not here.binned:
            self.remark(TO_THE_BIN)
        elif here.binned and not self.game.binned:
            self.action = Action.RESTORE
        return self
