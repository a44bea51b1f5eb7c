"""What reading a file takes and gives, and the limits on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Change, Game, Player

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_GAMES = 20_000
MAX_SCORE = 9_999

TOO_LARGE = f"The file is too large: an import is at most {MAX_MEGABYTES} MB."

# What can be asked about a file, with the words for each answer.
ANSWERS = {
    "dates": {"day-first": "The day comes first", "month-first": "The month comes first"},
    "numbers": {"points": "What each hand scored", "totals": "Running totals"},
    "gaps": {"new-game": "The start of a new game", "same-game": "Only a space within a game"},
    "jack": {
        "written": "Keep those hands as written, to be corrected later",
        "lowest": "Give the jack to the lowest score that could hold it",
    },
    "moon": {"add": "Add 26 to the others", "subtract": "Take 26 off the shooter"},
    "edited": {
        "update": "The same game: bring the changes in",
        "keep": "The same game: keep the hands that are here",
        "new": "Another game: add it",
    },
}

Scores = tuple[int, ...]
Progress = Callable[[str, int, int], None]  # the stage, how much is done, and out of how much
Item = TypeVar("Item")


def unwatched(stage: str, done: int, total: int) -> None:
    """The Progress of work that nobody is waiting on."""


def watched(items: Sequence[Item], stage: str, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        if done % 50 == 0:
            progress(stage, done, len(items))
        yield item


def check_game_count(count: int) -> None:
    if count > MAX_GAMES:
        raise Refusal(f"The file has more than {MAX_GAMES:,} games, the most that an import takes.")


@dataclass(frozen=True)
class Choices:
    """What the person importing has settled. The keys of ANSWERS are None until answered."""

    keep_impossible: bool = False
    dates: str | None = None
    numbers: str | None = None
    gaps: str | None = None
    jack: str | None = None
    moon: str | None = None
    edited: str | None = None
    target: int = HouseRules().target


@dataclass(frozen=True, slots=True)
class Doubt:
    """An impossible hand, or with `choice` something that can be read two ways."""

    text: str
    hand: int | None = None  # counted from 0; None where it is about no one hand
    choice: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """A game as its sheet had it, to know it again whatever has been corrected here since.

    Tuples of scores run in the order of `names`, which is that of the game's first seats.
    """

    names: tuple[str, ...]
    day: date | None
    rules: HouseRules
    rows: tuple[Scores, ...]
    line_ids: tuple[str, ...]  # the line that each row became
    evened: Scores  # what was added to reach the sheet's own totals


@dataclass(frozen=True, slots=True)
class Found:
    """A game in a file. Its players have ids only if the file gave them."""

    game: Game
    where: str
    read_as: str
    remarks: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    source: Source | None = None
    exported: bool = False  # written by Scorekeeper, so known by its id
    log: tuple[Change, ...] | None = None


@dataclass(frozen=True)
class Reading:
    games: Sequence[Found]
    remarks: Sequence[str] = ()
    doubts: Sequence[Doubt] = ()
    players: Sequence[Player] = ()
    former_names: dict[str, str] = field(default_factory=dict)  # name: the id of its player
