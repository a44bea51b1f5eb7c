"""Damage that SQLite cannot see: a game whose rows no longer make sense."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorekeeper.hearts.checks import check_seated, possible_hand
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, SeatChange
from scorekeeper.hearts.passing import DIRECTIONS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS
from scorekeeper.language import N_, _, listed, short_day
from scorekeeper.model import MAX_PLAYERS, Game, Summary
from scorekeeper.store import columns
from scorekeeper.store.connection import Db, StorageError, cell, column

# What reading a changed byte can raise.
GARBLED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, Refusal)


class DamagedGame(StorageError):
    def __init__(self, db: Db, game_id: str) -> None:
        self.game_id, self.name = game_id, _name_of(db, game_id)
        said = N_("The %(game)s is damaged, and can’t be read. Other games still can.")
        super().__init__(_(said, game=self.name))


@contextmanager
def as_damaged(db: Db, game_id: str) -> Iterator[None]:
    """Turns a failure to make sense of a game's rows into DamagedGame."""
    try:
        yield
    except GARBLED as error:
        raise DamagedGame(db, game_id) from error


def check_stored(game: Game, summary: str | None) -> None:
    """Refuses what nobody could have entered, and lines that no longer give the stored result."""
    seats = range(len(game.players))
    _require(MIN_SEATS <= len(seats) <= MAX_PLAYERS and sorted(game.seating) == list(seats))
    _require(game.dealer in seats)
    _require(all(turn.dealer in seats and turn.direction in DIRECTIONS for turn in game.set_turns))
    for line in game.lines:
        _check_entry(line.entry, len(seats))
    if len(seats) > MAX_SEATS or game.seat_changes:
        check_seated(game.sheet, game.names)
    played = game.as_played.sheet
    try:
        stored = summary_of(summary or "", len(played.totals))
    except GARBLED:
        return  # it is only derived, and the game's next change makes it again
    _require((stored.totals, stored.winners) == (played.totals, played.winners))


def summary_of(text: str, seats: int) -> Summary:
    """A stored summary, if it has the shape of one for that many seats."""
    found = columns.load_summary(text)
    by_seat = (found.totals, found.scored, found.queens, found.clean, found.moons, found.suns)
    _require({len(found.behind), *map(len, by_seat)} == {seats})
    _require(all(type(seat) is int and 0 <= seat < seats for seat in found.winners + found.left))
    optional = (found.missed, found.missed_queens, found.adjusted, found.thrown_in)
    _require(set(map(len, optional)) <= {0, seats})
    _require(MIN_SEATS <= seats - len(found.left) <= MAX_SEATS)
    return found


def _check_entry(entry: Entry, seats: int) -> None:
    if isinstance(entry, Hand):
        possible_hand(entry, ("",) * seats)
    elif isinstance(entry, Adjustment):
        _require(entry.seat in range(seats) and type(entry.points) is int)
    elif isinstance(entry, SeatChange):
        _require(type(entry.total) is int or (entry.total is None and entry.leaves is not None))
    else:
        _require(len(entry.scores) == seats)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("The stored rows contradict each other.")


def _name_of(db: Db, game_id: str) -> str:
    """As in: game of Ann, Bob and Cleo on 7 Nov 2025 (k3v9x2mq7a)."""
    seats = "SELECT name FROM seats JOIN players ON id = player_id WHERE game_id = ? ORDER BY seat"
    who, day = listed(map(str, column(db, seats, game_id))) or _("unknown players"), None
    with suppress(*GARBLED):
        day = columns.load_day(cell(db, "SELECT day FROM games WHERE id = ?", game_id))
    dated, undated = N_("game of %(names)s on %(day)s (%(id)s)"), N_("game of %(names)s (%(id)s)")
    return _(dated if day else undated, names=who, day=short_day(day), id=game_id)
