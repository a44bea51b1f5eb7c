"""A game as it was entered, with its log and its limits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from itertools import takewhile

from scorekeeper.hearts.entries import Adjustment, Entry, Result, SeatChange, is_hand, widened
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.seating import order_between
from scorekeeper.hearts.sheet import Row, Sheet, latecomers, replay
from scorekeeper.language import N_, in_english, recipe_of, say

MAX_PLAYERS = 8  # in one game, counting those who left
MAX_REASON = 100
MAX_HANDS = 500
MAX_ADJUSTMENTS = 500
MAX_ADJUSTMENT = 1000
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2199, 12, 31)
NIGHT_ENDS = timedelta(hours=6)  # after midnight

RESULT_LINE = "result"  # the id of the one line of a game that is known only by its result

# Our own words in a game. They are stored in English, and translated where they are shown.
STARTING_TOTAL = N_("Starting total")  # the reason of an adjustment that a game began with
EVENED = N_("To match the sheet’s own total")  # the reason of one that an import made
SET_ASIDE = N_(
    "Set aside: this game had two sheets, and the other was chosen."
    " If you restore this one, delete the other, or the game counts twice."
)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def night_at(clock: datetime) -> date:
    """The date of the night that a time belongs to, which it keeps past midnight."""
    return (clock - NIGHT_ENDS).date()


def first_order(seating: Sequence[int]) -> list[int]:
    """The order that puts everyone back in the seat they began in. See `Game.seating`."""
    return order_between(seating, range(len(seating)))


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """A place on the sheet. It keeps its id through corrections, and is never deleted."""

    id: str
    entry: Entry
    at: datetime | None = None  # when it was first entered; unknown for an imported sheet
    removed: bool = False
    replaced: bool = False  # only in older games: the next hand was entered in its place

    @property
    def is_hand(self) -> bool:
        return is_hand(self.entry)

    @property
    def is_seat_change(self) -> bool:
        return isinstance(self.entry, SeatChange)


def _is_starting_total(line: Line) -> bool:
    entry = line.entry
    return isinstance(entry, Adjustment) and entry.reason == STARTING_TOTAL and not entry.ends_hand


@dataclass(frozen=True)
class Game:
    """What was entered for one game. Everything else follows from `sheet`."""

    id: str
    players: tuple[Player, ...]
    rules: HouseRules = field(default_factory=HouseRules)
    lines: tuple[Line, ...] = ()
    dealer: int = 0
    set_turns: tuple[Turn, ...] = ()
    called: bool = False
    day: date | None = None
    note: str = ""
    started_at: datetime | None = None
    binned: bool = False
    next_game_id: str | None = None  # its rematch, or the game that the table moved on to
    moved_from: tuple[int, ...] = ()  # see `seating`; empty until the seats are reordered
    revision: str = ""  # each change adds random letters to it, so it begins with every earlier one
    group: str | None = None  # such as Family or Club

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def seating(self) -> tuple[int, ...]:
        """For each seat, the one its player began in. Forms carry it to survive a reordering."""
        return self.moved_from or tuple(range(len(self.players)))

    @cached_property
    def standing_lines(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if not line.removed)

    @cached_property
    def hand_lines(self) -> tuple[Line, ...]:
        """The lines of hands 1, 2, 3 and so on."""
        return tuple(line for line in self.standing_lines if line.is_hand)

    @cached_property
    def sheet(self) -> Sheet:
        return self.sheet_of(line.entry for line in self.standing_lines)

    @cached_property
    def counted_ids(self) -> frozenset[str]:
        """Those of the standing lines, up to the game's end."""
        rows = zip(self.standing_lines, self.sheet.rows, strict=True)
        return frozenset(line.id for line, row in rows if row.counted)

    @property
    def result_only(self) -> bool:
        return bool(self.lines) and isinstance(self.lines[0].entry, Result)

    def with_result(self, totals: Sequence[int]) -> "Game":
        """The game as known by these final totals alone."""
        return replace(self, lines=(Line(RESULT_LINE, Result(tuple(totals))),), called=False)

    @property
    def latecomers(self) -> set[int]:
        """The seats that were empty at the start. One stays empty if its joining is removed."""
        return latecomers(line.entry for line in self.lines)

    @property
    def seat_changes(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.is_seat_change)

    @property
    def starting_lines(self) -> tuple[Line, ...]:
        """The totals that the game began from. They make one row, and come and go together."""
        return tuple(takewhile(_is_starting_total, self.lines))

    @cached_property
    def shown(self) -> "Game":
        """The game without the seat of anyone whose joining was taken back."""
        if not self.latecomers:
            return self
        standing = replace(self, lines=self.standing_lines)
        never_sat = self.latecomers - standing.latecomers
        for seat in sorted(never_sat, reverse=True):
            standing = standing.without_seat(seat)
        return standing

    @cached_property
    def as_played(self) -> "Game":
        """The game without anyone who had no part in it: they may have sat down after its end."""
        if not self.latecomers:
            return self
        lines = (replace(line, removed=line.id not in self.counted_ids) for line in self.lines)
        return replace(self, lines=tuple(lines)).shown

    def sheet_of(self, entries: Iterable[Entry]) -> Sheet:
        seats, late = len(self.players), self.latecomers
        return replay(entries, self.rules, seats, self.dealer, self.set_turns, self.called, late)

    def sheet_before(self, line: Line | None) -> Sheet:
        """The sheet as it stood ahead of a line. With none, it is the whole sheet."""
        if line is None:
            return self.sheet
        earlier = self.lines[: self.lines.index(line)]
        return self.sheet_of(each.entry for each in earlier if not each.removed)

    def line(self, line_id: str | None) -> Line | None:
        return next((line for line in self.lines if line.id == line_id), None)

    def row_of(self, line: Line) -> Row:
        return self.sheet.rows[self.standing_lines.index(line)]

    def number_of(self, line: Line) -> int:
        """The number that a hand has, or would have if it were put back."""
        earlier = self.lines[: self.lines.index(line)]
        return 1 + sum(other.is_hand and not other.removed for other in earlier)

    def with_line(self, line: Line) -> "Game":
        """The game with this line in place of the one with its id, or else at the end."""
        if self.line(line.id) is None:
            return replace(self, lines=(*self.lines, line))
        return replace(self, lines=tuple(line if old.id == line.id else old for old in self.lines))

    def with_player(self, player: Player) -> "Game":
        """The game with one more seat at the end. A `SeatChange` must then bring them in."""
        return replace(
            self,
            players=(*self.players, player),
            moved_from=self.moved_from and (*self.moved_from, len(self.players)),
            lines=tuple(replace(line, entry=widened(line.entry)) for line in self.lines),
        )

    def without_seat(self, seat: int) -> "Game":
        """The game without a player who had no part in any line. Their deal goes to the next."""
        after = (seat + 1) % len(self.players)
        turns = (replace(t, dealer=after) if t.dealer == seat else t for t in self.set_turns)
        dealer = after if self.dealer == seat else self.dealer
        kept = replace(self, set_turns=tuple(turns), dealer=dealer)
        return kept.reseated([other for other in range(len(self.players)) if other != seat])

    def in_seating(self, seating: Sequence[int]) -> "Game":
        """The same game with its players in another of its seatings."""
        return self.reseated(order_between(self.seating, seating))

    def reseated(self, order: Sequence[int]) -> "Game":
        """The same game with `order[new seat]` as the old seat. Everyone keeps their scores."""
        seating = tuple(self.seating[old] for old in order)
        return replace(
            self,
            players=tuple(self.players[old] for old in order),
            moved_from=() if seating == tuple(range(len(order))) else seating,
            dealer=order.index(self.dealer),
            set_turns=tuple(replace(t, dealer=order.index(t.dealer)) for t in self.set_turns),
            lines=tuple(replace(line, entry=line.entry.reseated(order)) for line in self.lines),
        )


@dataclass(frozen=True, slots=True)
class Change:
    """One line of a game's log, in English, as it read when it was made."""

    at: datetime
    what: str
    before: str = ""
    after: str = ""
    # For saying those three in other languages. Lines from release 2.0.0 and earlier have none.
    recipes: Sequence[object] = field(default=(), compare=False)

    @classmethod
    def of(cls, at: datetime, what: str, before: str = "", after: str = "") -> "Change":
        """From words in any language."""
        recipes = [recipe_of(words) for words in (what, before, after)]
        return cls(at, in_english(what), in_english(before), in_english(after), recipes)

    def as_read(self) -> list[str]:
        """What, before and after, in the reader's language if the recipes really are theirs."""
        written = [self.what, self.before, self.after]
        with suppress(TypeError, ValueError):
            if [*map(in_english, self.recipes)] == written:
                return [*map(say, self.recipes)]
        return written
