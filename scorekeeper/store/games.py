"""Whole games, with their seats and lines."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from scorekeeper.language import _
from scorekeeper.model import Game, Line, Player, Summary, new_id, note_key
from scorekeeper.store import colours, columns, damage, journal, listings
from scorekeeper.store.connection import Db, NotFound, column, reading


def revision_step() -> str:
    """What a change adds to a game's revision. It is random, since a restore rewinds a counter."""
    return new_id(4)


def revision(db: Db, game_id: str) -> str:
    return str(_row(db, game_id)["revision"])


def find(db: Db, game_id: str) -> Game | None:
    """The game, if it is there and can be read."""
    try:
        return load(db, game_id)
    except (NotFound, damage.DamagedGame):
        return None


def load(db: Db, game_id: str, summarised: bool = True) -> Game:
    """Raises DamagedGame if its rows make no sense or, if `summarised`, not its stored result."""
    with reading(db):
        row = _row(db, game_id)
        seats = db.execute(
            """SELECT id, name, hidden, first_seat FROM seats JOIN players ON id = player_id
               WHERE game_id = ? ORDER BY seat""",
            [game_id],
        ).fetchall()
        lines = db.execute(
            "SELECT * FROM lines WHERE game_id = ? ORDER BY position", [game_id]
        ).fetchall()
    with damage.as_damaged(db, game_id):
        game = _game(row, seats, lines)
        damage.check_stored(game, row["summary"] if summarised else None)
    return game


def _row(db: Db, game_id: str) -> dict[str, Any]:
    for row in db.query("SELECT * FROM games WHERE id = ?", [game_id]):
        return row
    raise NotFound(_("There is no such game here."))


def _game(row: dict[str, Any], seats: list[Any], lines: list[Any]) -> Game:
    seating = tuple(first_seat for *_, first_seat in seats)
    return Game(
        id=row["id"],
        players=tuple(Player(id_, name, bool(hidden)) for id_, name, hidden, _ in seats),
        rules=columns.load_rules(row["rules"]),
        lines=tuple(
            Line(id_, columns.load_entry(entry), columns.load_time(at), *map(bool, flags))
            for _, _, id_, entry, at, *flags in lines  # a backup of version 2 has one flag
        ),
        dealer=row["dealer"],
        set_turns=columns.load_turns(row["set_turns"]),
        called=bool(row["called"]),
        day=columns.load_day(row["day"]),
        note=row["note"],
        started_at=columns.load_time(row["started_at"]),
        binned=bool(row["binned"]),
        next_game_id=row["next_game_id"],
        moved_from=() if list(seating) == sorted(seating) else seating,
        revision=row["revision"],
        group=row.get("group_name"),  # which a backup from before version 5 lacks
    )


def begun_near(db: Db, moment: datetime, within: timedelta) -> list[str]:
    """The ids of the games that began about then."""
    span = map(columns.dump_time, (moment - within, moment + within))
    return column(
        db, "SELECT id FROM games WHERE started_at BETWEEN ? AND ? ORDER BY position", *span
    )


def followed_from(db: Db, game_id: str) -> list[str]:
    """A game and those that its table went on to that night, without any in the bin.

    A table that has gone back to an unfinished game, and played in it, has left those after it.
    """
    chain: dict[str, dict[str, Any]] = {}
    with reading(db), suppress(NotFound):
        while game_id and game_id not in chain:  # an import can bring links that form a ring
            chain[game_id] = _row(db, game_id)
            game_id = chain[game_id]["next_game_id"]
    _, that_night = next(groupby(chain.values(), itemgetter("day")), (None, ()))
    kept = [row for row in that_night if not row["binned"]]
    played_last = max(reversed(kept), key=lambda row: row["played_at"] or "", default=None)
    if played_last and not played_last["finished"]:
        kept = kept[: kept.index(played_last) + 1]
    return [row["id"] for row in kept]


def every_id(db: Db) -> list[str]:
    """Of all games, those in the bin too, in the order in which they were first stored."""
    return column(db, "SELECT id FROM games ORDER BY position")


def binned_ids(db: Db) -> set[str]:
    return set(column(db, "SELECT id FROM games WHERE binned = 1"))


def days_by_id(db: Db) -> dict[str, str | None]:
    """Every game's date, in the order in which they were first stored."""
    return dict(db.execute("SELECT id, day FROM games ORDER BY position"))


def save(db: Db, game: Game, summary: Summary, stored: Game | None) -> Game:
    """Writes what differs from `stored` (None for a new game), under a new revision."""
    revision = stored.revision + revision_step() if stored else new_id()
    game = replace(game, revision=revision, group=listings.group_as_spelled(db, game.group))
    times = [moment for moment in (game.started_at, *(line.at for line in game.lines)) if moment]
    values = {
        "revision": game.revision,
        "day": columns.dump_time(game.day),
        "started_at": columns.dump_time(game.started_at),
        "played_at": columns.dump_time(max(times, default=None)),
        "binned": game.binned,
        "finished": bool(summary.winners),
        "called": game.called,
        "dealer": game.dealer,
        "next_game_id": game.next_game_id,
        "set_turns": columns.dump_turns(game.set_turns),
        "rules": columns.dump_rules(game.rules),
        "summary": columns.dump_summary(summary),
        "note": game.note,
        "note_key": note_key(game.note),
        "group_name": game.group,
    }
    names, marks = ", ".join(values), ", ".join("?" * len(values))
    changing = f"UPDATE games SET ({names}) = ({marks}) WHERE id = ?"
    adding = f"INSERT INTO games ({names}, id) VALUES ({marks}, ?)"
    db.execute(changing if stored else adding, [*values.values(), game.id])
    same_seats = stored and (stored.players, stored.seating) == (game.players, game.seating)
    if game.latecomers or not same_seats:
        _save_seats(db, game)
    _save_lines(db, game, stored.lines if stored else ())
    if stored and stored.binned != game.binned:  # the game before it offers it as the rematch
        db.execute(
            "UPDATE games SET revision = revision || ? WHERE next_game_id = ?",
            [revision_step(), game.id],
        )
    relinked = stored and replace(stored, next_game_id=game.next_game_id, revision=revision)
    if (summary.winners or (stored and stored.sheet.over)) and game != relinked:
        journal.results_changed(db)
    return game


def _save_seats(db: Db, game: Game) -> None:
    """A seat is `absent` if its player had no part in the game. Lists leave it out."""
    played = game.as_played.seating
    db.execute("DELETE FROM seats WHERE game_id = ?", [game.id])
    db.conn.executemany(
        "INSERT INTO seats (game_id, seat, first_seat, player_id, absent) VALUES (?, ?, ?, ?, ?)",
        [
            (game.id, seat, first, player.id, first not in played)
            for seat, (first, player) in enumerate(zip(game.seating, game.players, strict=True))
        ],
    )
    for player in game.players:
        colours.give(db, player.id)


def _save_lines(db: Db, game: Game, stored: tuple[Line, ...]) -> None:
    db.execute("DELETE FROM lines WHERE game_id = ? AND position >= ?", [game.id, len(game.lines)])
    changed = (
        (
            game.id,
            position,
            line.id,
            columns.dump_entry(line.entry),
            columns.dump_time(line.at),
            line.removed,
            line.replaced,
        )
        for position, line in enumerate(game.lines)
        if position >= len(stored) or stored[position] != line
    )
    db.conn.executemany(
        """REPLACE INTO lines (game_id, position, id, entry, at, removed, replaced)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        changed,
    )
