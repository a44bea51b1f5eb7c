"""Lists of games, read from their summaries without loading any line."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache

from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Listing, Player, note_key, search_key
from scorekeeper.store import columns, damage
from scorekeeper.store.connection import Db, cell, column, reading

_NEWEST_FIRST = "ORDER BY day DESC, position DESC"
_LAST_STARTED = "started_at IS NOT NULL ORDER BY position DESC LIMIT 1"
_HAS_PLAYER = "EXISTS (SELECT 1 FROM seats WHERE player_id = ? AND game_id = id AND NOT absent)"


@dataclass(frozen=True)
class Filter:
    player_id: str | None = None
    since: date | None = None
    until: date | None = None
    finished: bool | None = None
    words: str = ""
    binned: bool = False
    group: str | None = None


class Listings(list[Listing]):
    """The games that can be listed. Any others that were asked for are in `damaged`."""

    def __init__(self) -> None:
        super().__init__()
        self.damaged: list[damage.DamagedGame] = []


def matching(db: Db, wanted: Filter, limit: int, offset: int = 0) -> Listings:
    """Newest first, and undated games last."""
    where, values = _where(wanted)
    return _listings(db, f"{where} {_NEWEST_FIRST} LIMIT ? OFFSET ?", *values, limit, offset)


def matching_ids(db: Db, wanted: Filter) -> list[str]:
    where, values = _where(wanted)
    return column(db, f"SELECT id FROM games {where}", *values)


def count(db: Db, wanted: Filter) -> int:
    where, values = _where(wanted)
    return int(cell(db, f"SELECT count(*) FROM games {where}", *values))


def _where(wanted: Filter) -> tuple[str, list[object]]:
    tests = [
        ("binned = ?", wanted.binned),
        ("finished = ?", wanted.finished),
        ("group_name = ?", wanted.group),
        ("day >= ?", columns.dump_time(wanted.since)),
        ("day <= ?", columns.dump_time(wanted.until)),
        (_HAS_PLAYER, wanted.player_id),
        *(("instr(note_key, ?)", word) for word in note_key(wanted.words).split()[:20]),
    ]
    tests = [(sql, value) for sql, value in tests if value is not None]
    return "WHERE " + " AND ".join(sql for sql, _ in tests), [value for _, value in tests]


def on_day(db: Db, day: date) -> Listings:
    """Finished or not, oldest first."""
    return _listings(db, "WHERE binned = 0 AND day = ? ORDER BY position", day.isoformat())


def by_id(db: Db, ids: Sequence[str | None]) -> dict[str, Listing]:
    return {listing.id: listing for listing in _with_ids(db, ids)}


def _with_ids(db: Db, ids: Sequence[str | None]) -> Listings:
    return _listings(db, "WHERE id IN (SELECT value FROM json_each(?))", json.dumps(ids))


def running(db: Db, limit: int, since: datetime | None = None) -> Listings:
    """Unfinished games, the one played last first. With `since`, only those played after it."""
    return _listings(
        db,
        """INDEXED BY games_running WHERE NOT binned AND NOT finished
           AND coalesce(played_at, '') >= ? ORDER BY played_at DESC, position DESC LIMIT ?""",
        columns.dump_time(since) or "",
        limit,
    )


def last_finished_here(db: Db) -> Listing | None:
    """Of the games that were played with Scorekeeper, not imported."""
    where = "WHERE binned = 0 AND finished = 1 AND started_at IS NOT NULL"
    return next(iter(_listings(db, f"{where} {_NEWEST_FIRST} LIMIT 1")), None)


def last_played(db: Db) -> datetime | None:
    """When an unfinished game last began or had a line entered."""
    unfinished = "games INDEXED BY games_running WHERE NOT binned AND NOT finished"
    return columns.load_time(cell(db, f"SELECT max(played_at) FROM {unfinished}"))


def finished(db: Db, known: Sequence[Listing] = ()) -> Listings:
    """Every game that counts in the standings, oldest first.

    Those that are `known`, and have not changed since, are not read again.
    """
    with reading(db):
        current = revisions(db, "WHERE binned = 0 AND finished = 1 ORDER BY day, position")
        kept = {game.id: game for game in known if game.revision == current.get(game.id)}
        found = _with_ids(db, [game_id for game_id in current if game_id not in kept])
    kept |= {game.id: game for game in found}
    found[:] = filter(None, map(kept.get, current))
    return found


def revisions(db: Db, clauses: str = "") -> dict[str, str]:
    """By the game's id. They come as one row: each of thousands would take the GIL from a page."""
    rows = f"SELECT id, revision FROM games {clauses}"
    return dict(json.loads(cell(db, f"SELECT json_group_object(id, revision) FROM ({rows})")))


def groups(db: Db) -> list[str]:
    """Those that have a game outside the bin.

    It steps from name to name in the index, where DISTINCT would walk every game.
    """
    stepping = """WITH RECURSIVE names (name) AS (
        VALUES ('') UNION
        SELECT (SELECT min(group_name) FROM games WHERE binned = 0 AND group_name > name) FROM names
    ) SELECT name FROM names WHERE name > '' """
    return sorted(column(db, stepping), key=note_key)


def group_as_spelled(db: Db, name: str | None) -> str | None:
    return name and as_spelled(name, groups(db))


def as_spelled(name: str | None, groups: Sequence[str]) -> str | None:
    """As a group's games have it, since letter case makes no new group."""
    return name and next((g for g in groups if search_key(g) == search_key(name)), name)


def last_group(db: Db) -> str | None:
    """The group of the last game started here, if it has one."""
    return cell(db, f"SELECT group_name FROM games WHERE NOT binned AND {_LAST_STARTED}") or None


def last_rules(db: Db, group: str | None = None) -> HouseRules:
    """The rules of the last game started here. An imported sheet's rules are only inferred."""
    query = f"SELECT rules FROM games WHERE (?1 IS NULL OR group_name = ?1) AND {_LAST_STARTED}"
    with suppress(*damage.GARBLED):  # also if there is none
        return columns.load_rules(cell(db, query, group))
    return HouseRules()


def _listings(db: Db, clauses: str, *values: object) -> Listings:
    with reading(db):
        rows = db.execute(
            f"SELECT id, day, note, rules, summary, group_name, revision FROM games {clauses}",
            values,
        ).fetchall()
        seats = db.execute(
            f"""SELECT game_id, players.id, name, hidden
                FROM seats JOIN players ON players.id = player_id
                WHERE NOT absent AND game_id IN (SELECT id FROM games {clauses})
                ORDER BY game_id, seat""",
            values,
        ).fetchall()
    tables, player = defaultdict(list), cache(Player)
    for game_id, player_id, name, hidden in seats:
        tables[game_id].append(player(player_id, name, bool(hidden)))
    found = Listings()
    for game_id, day, note, rules, summary, group, revision in rows:
        table = tuple(tables[game_id])
        try:
            result = damage.summary_of(summary, len(table))
            when, played_by = columns.load_day(day), columns.load_rules(rules)
            found.append(Listing(game_id, when, note, table, played_by, result, group, revision))
        except damage.GARBLED:
            found.damaged.append(damage.DamagedGame(db, game_id))
    return found
