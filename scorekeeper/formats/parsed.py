"""What reading a file gives, whether it is our own export or somebody's sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import RESULT_LINE, Change, Game, Player

MAX_GAMES = 20_000
MAX_SCORE = 9_999
AN_EXPORT = "a Scorekeeper export"  # what the games of one are read as

# The two choices that are ticks. They let an import go on with its issues as they are.
KEEP_IMPOSSIBLE = "keep_impossible"  # numbers that don't add up are kept as written
LEAVE_OUT = "leave_out"  # games of too few or too many players are left out

Scores = tuple[int, ...]


def check_game_count(count: int) -> None:
    if count > MAX_GAMES:
        raise Refusal(f"The file has more than {MAX_GAMES:,} games, the most that an import takes.")


class Spot(NamedTuple):
    """Some rows of a sheet, or their cells in one column."""

    tab: str
    rows: tuple[int, ...]
    column: int | None = None


@dataclass(frozen=True, slots=True)
class ImportIssue:
    """What holds an import up: it doesn't add up, or it reads two ways or not at all."""

    text: str
    choice: str  # what settles it: one of `Choices`, or mending "rows", "names", "columns", "cell"
    hand: int | None = None  # counted from 0; None where it is about no one hand
    spot: Spot | None = None
    answers: tuple[tuple[str, str], ...] = ()  # each with its words, where the file decides those
    unless_known: str = ""  # a name: the issue falls away if a player here has it

    def is_in(self, tab: str, row: int) -> bool:
        return self.spot is not None and self.spot.tab == tab and row in self.spot.rows


@dataclass(frozen=True, slots=True)
class Source:
    """A game as its sheet had it, to know it again whatever has been corrected here since.

    Tuples of scores run in the order of `names`, which is that of the game's first seats. A result
    without hands is one row.
    """

    names: tuple[str, ...]
    day: date | None
    rules: HouseRules
    rows: tuple[Scores, ...]
    line_ids: tuple[str, ...]  # the line that each row became
    evened: Scores  # what was added to reach the sheet's own totals

    @property
    def result_only(self) -> bool:
        return self.line_ids == (RESULT_LINE,)

    def reseated(self, order: Sequence[int]) -> "Source":
        """The same rows, with `order[new column]` as the old column."""
        pick = itemgetter(*order)
        rows = tuple(map(pick, self.rows))
        return replace(self, names=pick(self.names), rows=rows, evened=pick(self.evened))


@dataclass(frozen=True, slots=True)
class ParsedGame:
    """A game in a file. Its players have ids only if the file gave them."""

    game: Game
    where: str
    read_as: str
    remarks: tuple[str, ...] = ()
    issues: tuple[ImportIssue, ...] = ()
    source: Source | None = None
    exported: bool = False  # written by Scorekeeper, so known by its id
    log: tuple[Change, ...] | None = None


@dataclass(frozen=True)
class ParsedFile:
    games: Sequence[ParsedGame]
    remarks: Sequence[str] = ()
    issues: Sequence[ImportIssue] = ()
    left_out: Sequence[str] = ()  # whatever is in the file and in no game, each with the reason
    players: Sequence[Player] = ()
    former_names: dict[str, str] = field(default_factory=dict)  # name: the id of its player
    phone_copy: Sequence[Fields] = ()  # if it is one: the operations that wait on each game
