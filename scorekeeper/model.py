"""The records that every layer shares, and the limits on them."""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from itertools import takewhile

from scorekeeper.hearts.entries import Adjustment, Entry, Result, SeatChange, is_hand, widened
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS, HouseRules
from scorekeeper.hearts.seating import order_between
from scorekeeper.hearts.sheet import Row, Sheet, latecomers, replay

MAX_PLAYERS = 8  # in one game, counting those who left
MAX_NAME = 40
MAX_NOTE = 2000
MAX_REASON = 100
MAX_HANDS = 500
MAX_ADJUSTMENTS = 500
MAX_ADJUSTMENT = 1000
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2199, 12, 31)

RESULT_LINE = "result"  # the id of the one line of a game that is known only by its result
STARTING_TOTAL = "Starting total"  # the reason of an adjustment that a game began with

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # no i, l, o or u, which are misread
_BYTE_TO_LETTER = ALPHABET.encode() * 8
_JOINERS = "\u200c\u200d"  # invisible, but part of how Persian names and emoji are spelled
# Drawn as nothing, though Unicode counts them as letters or symbols, or has them in reserve.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")  # not the marks of other scripts, which are letters
_APOSTROPHES = re.compile("[`\u00b4\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def new_id(length: int = 10) -> str:
    """A random id of five bits a character."""
    return secrets.token_bytes(length).translate(_BYTE_TO_LETTER).decode()


def phone_of(made_id: str) -> str | None:
    """The phone that made an id. Its ids have 16 letters, and all begin with the same six."""
    return made_id[:6] if len(made_id) == 16 else None


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def clean_text(text: str) -> str:
    """One line of typed text: normalised, trimmed, and without control characters."""
    kept = (c for c in " ".join(text.split()) if c in _JOINERS or not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")


@lru_cache(maxsize=1024)
def search_key(text: str) -> str:
    """What two spellings share when they differ only in case or in Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join("".join(c for c in folded if c not in _JOINERS).split())


def note_key(text: str) -> str:
    """What a note is searched by: also blind to accents, and to the kind of apostrophe."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", search_key(_APOSTROPHES.sub("'", text))))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _looks_blank(text: str) -> bool:
    """A lone accent does."""
    seen = _BLANKS.sub("", clean_text(text))
    return all(c in f" {_JOINERS}" or unicodedata.category(c).startswith("M") for c in seen)


def clean_name(text: str, form_field: str | None = None) -> str:
    """A name that someone has typed. It must have something to see."""
    if _looks_blank(text):
        raise Refusal("A player needs a name.", form_field)
    return stored_name(text, form_field)


def stored_name(text: str, form_field: str | None = None) -> str:
    """A name in an export. It may look blank, since earlier releases took such names."""
    name = clean_text(text)
    if not search_key(name):
        raise Refusal("A player needs a name.", form_field)
    if len(name) > MAX_NAME:
        message = f"“{name[:20]}…” is too long: a name has at most {MAX_NAME} characters."
        raise Refusal(message, form_field)
    return name


def clean_group(text: str | None) -> str | None:
    """The name of a group, or None if it is blank."""
    name = clean_text(text or "")
    if len(name) > MAX_NAME:
        raise Refusal(f"A group’s name has at most {MAX_NAME} characters.", "group")
    return None if _looks_blank(name) else name


def clean_note(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    note = "".join(c for c in lines if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))
    note = note.strip()
    if len(note) > MAX_NOTE:
        message = f"A note has at most {MAX_NOTE:,} characters, and this one has {len(note):,}."
        raise Refusal(message, "note")
    return note


def check_table(names: Sequence[str], most: int = MAX_SEATS) -> None:
    """Refuses too few or too many players, and one player in two seats."""
    if not MIN_SEATS <= len(names) <= most:
        raise Refusal(f"Hearts needs {MIN_SEATS} to {MAX_SEATS} players, not {len(names)}.")
    keys = [search_key(name) for name in names]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            raise Refusal(
                f"{names[keys.index(key)]} is seated twice. If they are two people,"
                " add an initial to tell them apart."
            )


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
    replaced: bool = False  # removed, and the next hand was entered in its place

    @property
    def is_hand(self) -> bool:
        return is_hand(self.entry)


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
    revision: str = ""  # random, since a restore would rewind a counter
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
        return tuple(line for line in self.lines if isinstance(line.entry, SeatChange))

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
        rows = zip(self.standing_lines, self.sheet.rows, strict=True)
        counted = {line.id for line, row in rows if row.counted}
        lines = (replace(line, removed=line.id not in counted) for line in self.lines)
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
    """One line of a game's log, in words, as it read when it was made."""

    at: datetime
    what: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    """What lists and standings need of a game. Tuples run by seat."""

    totals: tuple[int, ...]
    winners: tuple[int, ...]
    called: bool
    head_start: bool  # someone began with a starting total, or left or joined
    hands: int
    # The rest is over counted hands, leaving out those kept as written.
    known_hands: int
    queen_hands: int  # those whose queen taker is known
    scored: tuple[int, ...]
    queens: tuple[int, ...]
    clean: tuple[int, ...]
    moons: tuple[int, ...]  # suns included
    suns: tuple[int, ...]
    behind: tuple[int, ...]  # the most that each seat trailed the lowest total by
    # Where someone left or joined: those gone by the end, and the hands that each seat missed.
    left: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    missed_queens: tuple[int, ...] = ()  # of `queen_hands`
    # Where there were adjustments, other than starting totals: their points, and the hands that
    # they ended.
    adjusted: tuple[int, ...] = ()
    thrown_in: tuple[int, ...] = ()

    @property
    def result_only(self) -> bool:
        return bool(self.winners) and not (self.hands or self.head_start)


@dataclass(frozen=True, slots=True)
class Listing:
    """A game without its lines."""

    id: str
    day: date | None
    note: str
    players: tuple[Player, ...]
    rules: HouseRules
    summary: Summary
    group: str | None = None

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.summary.left]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)
