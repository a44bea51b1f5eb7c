"""What the person importing can settle, and how much can be imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.formats.parsed import ImportIssue

MAX_MEGABYTES = 50
EXPORT_ROOM = 5  # our own exports may be this many times larger, since they spell everything out
MAX_BYTES = MAX_MEGABYTES << 20
MAX_EXPORT_BYTES = MAX_BYTES * EXPORT_ROOM
MAX_ROWS = 1_500_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 1_000
TOO_LARGE = (
    f"The file is too large: an import is at most {MAX_MEGABYTES} MB,"
    f" or {MAX_MEGABYTES * EXPORT_ROOM} MB for Scorekeeper’s own export."
)


class Offer(NamedTuple):
    """A choice about a whole file that has fixed answers."""

    label: str  # on the preview page, where an answer completes it
    help: str  # of the command's option
    answers: dict[str, str]  # each with its words


# The command's options and the page's fields are made from these. Each is a field of `Choices`.
OFFERS = {
    "dates": Offer(
        "In a date such as 03/04/2025",
        "How to read a date such as 03/04/2025.",
        {"day-first": "The day comes first", "month-first": "The month comes first"},
    ),
    "numbers": Offer(
        "The numbers are",
        "What the numbers are. Default: worked out from them.",
        {
            "points": "What each hand scored",
            "totals": "Running totals",
            "results": "Final scores of whole games",
        },
    ),
    "gaps": Offer(
        "Where a game may have ended",
        "At an empty row, or past the target. Default: worked out from the totals.",
        {"new-game": "A new game starts", "same-game": "The same game goes on"},
    ),
    "zeros": Offer(
        "A 0 or a blank for a whole game, or part of one",
        "A 0 or a blank for someone who may not have been at the table.",
        {"absent": "They were not at the table", "scored": "They played, and scored 0"},
    ),
    "jack": Offer(
        "A jack that could be anyone’s",
        "A jack that could be anyone's: keep the hand as written, or give it to the lowest.",
        {
            "written": "Keep those hands as written, to be corrected later",
            "lowest": "Give the jack to the lowest score that could hold it",
        },
    ),
    "moon": Offer(
        "A moon written as 26 to the shooter",
        "How to score a moon written as 26 to the shooter. Default: add.",
        {"add": "Add 26 to the others", "subtract": "Take 26 off the shooter"},
    ),
    "rows": Offer(
        "All of these",
        "For every result that is in question. To answer for some, use --keep-rows or --skip-rows.",
        {"keep": "Take them as they are shown", "skip": "Leave them out"},
    ),
    "newcomers": Offer(
        "Each of these names is",
        "For a name in a result that may be no player's, such as a winner who is in no other game.",
        {"players": "A player’s"},
    ),
    "spelling": Offer(
        "A name that is spelt nearly like another is",
        "For a new name that differs from another only in accents or dots, as Zoe from Zoë.",
        {"same": "The same person", "other": "Someone else"},
    ),
    "edited": Offer(
        "A game that has been edited in the file is",
        "For a game that was imported before, and has been edited in the file since.",
        {
            "update": "The same game: bring the changes in",
            "keep": "The same game: keep it as it is here",
            "new": "Another game: add it",
        },
    ),
}
# Those that are offered in the preview. Any other can be given too.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS (850)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}


class Role(StrEnum):
    """What a column holds. The roles decide a table's shape.

    With no column of NAMES, each column of SCORES is the player's who is named over it. With one,
    each row is a player's, and each column of SCORES a hand. With several, each row names its own
    players, in the order of its SCORES.
    """

    TARGET = auto()
    DATE = auto()
    WINNER = auto()
    SKIP = auto()
    NOTE = auto()
    TOTAL = auto()
    SCORES = auto()
    NAMES = auto()
    HAND = auto()
    GAME = auto()
    JACK = auto()


class Use(StrEnum):
    """What a row is taken for."""

    HEADINGS = auto()
    SCORES = auto()
    TOTALS = auto()
    TITLE = auto()
    SKIP = auto()


Roles = dict[int, Role]  # by column


@dataclass
class Reading:
    """How one tab is read. The person's `mends` are only what they set; the guess adds the rest.

    Rows are numbered as a spreadsheet shows them, and columns count from 0. Row 0 stands for the
    headings of a table that has none, and in the person's `columns` for those of every table.
    """

    rows: dict[int, Use] = field(default_factory=dict)
    columns: dict[int, Roles] = field(default_factory=dict)  # by the row of headings
    names: dict[int, str] = field(default_factory=dict)  # by column, in place of its heading
    breaks: dict[int, bool] = field(default_factory=dict)  # whether a game starts at a row
    days: dict[int, date | None] = field(default_factory=dict)  # of the game that a row is in
    cells: dict[int, dict[int, str]] = field(default_factory=dict)  # by row and column
    reasons: dict[int, str] = field(default_factory=dict)  # why a row is left out
    left_out: list[str] = field(default_factory=list)  # whatever else is, in words
    issues: list[ImportIssue] = field(default_factory=list)

    def columns_under(self, heading: int) -> Roles:
        return self.columns.get(0, {}) | self.columns.get(heading, {})

    def leave_out(self, row: int, reason: str) -> None:
        self.rows[row], self.reasons[row] = Use.SKIP, reason


@dataclass(frozen=True)
class Choices:
    """None leaves a thing to the file."""

    dates: str | None = None
    numbers: str | None = None
    gaps: str | None = None
    zeros: str | None = None
    jack: str | None = None
    moon: str | None = None
    rows: str | None = None
    newcomers: str | None = None
    target: int | None = None
    year: int | None = None  # of dates that have none
    encoding: str | None = None
    readings: Mapping[str, Reading] = field(default_factory=dict)  # by tab; "" is for every tab
    # The rest make no difference to how the file reads. They apply when its games are planned.
    spelling: str | None = None
    edited: str | None = None
    group: str | None = None  # for every game that is added
    from_bin: bool = False
    keep_impossible: bool = False
    leave_out: bool = False

    def reading_of(self, tab: str) -> Reading:
        """A copy of what the person has set for a tab."""
        every, own = (self.readings.get(title, Reading()) for title in ("", tab))
        parts = ("rows", "columns", "names", "breaks", "days", "cells")
        return Reading(**{part: getattr(every, part) | getattr(own, part) for part in parts})

    def as_previewed(self) -> "Choices":
        """Without the group and the ticks, which change nothing that a preview has shown."""
        return replace(self, group=None, from_bin=False, keep_impossible=False, leave_out=False)
