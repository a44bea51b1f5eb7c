"""What each import brought in, and the rows that each imported game came from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from scorekeeper.language import N_, _
from scorekeeper.model import search_key
from scorekeeper.store.connection import Db, table, version_of
from scorekeeper.store.damage import GARBLED

PASTED = N_("pasted text")  # the name of an import that had no file


def title(name: str) -> str:
    return _(name) if name == PASTED else name


@dataclass(frozen=True)
class Import:
    id: str
    at: datetime
    name: str
    added: int
    continued: int
    first_game_id: str | None


@dataclass(frozen=True)
class Touch:
    """A game that an import added, or continued from what it `was`."""

    game_id: str
    was: str | None
    logged: int  # the position of the last line of its log, as the import left it
    changed_since: bool


def state(db: Db) -> str:
    """Changes with any game or player, and so with anything that an import's plan rests on."""
    parts = (
        "SELECT id, revision FROM games ORDER BY position",
        "SELECT id, name, hidden FROM players ORDER BY id",
        "SELECT name, player_id FROM former_names ORDER BY name_key",
    )
    return sha256(repr([db.execute(sql).fetchall() for sql in parts]).encode()).hexdigest()


def add(db: Db, import_id: str, at: datetime, name: str) -> None:
    table(db, "imports").insert({"id": import_id, "at": at.isoformat(), "name": name})


def every_import(db: Db) -> list[Import]:
    """Newest first."""
    return _select(db, "", [])


def find(db: Db, import_id: str) -> Import | None:
    return next(iter(_select(db, "WHERE id = ?", [import_id])), None)


def building_on(db: Db, import_id: str) -> list[Import]:
    """Later imports that continued a game of this one, newest first."""
    return _select(
        db,
        """WHERE position > (SELECT position FROM imports WHERE id = ?1) AND id IN (
               SELECT later.import_id FROM imported_games AS own
               JOIN imported_games AS later USING (game_id) WHERE own.import_id = ?1
           )""",
        [import_id],
    )


def _select(db: Db, where: str, values: Sequence[object]) -> list[Import]:
    rows = db.execute(
        f"""SELECT id, at, name, count(game_id) - count(was), count(was), (
                SELECT game_id FROM imported_games WHERE import_id = id ORDER BY logged LIMIT 1
            ) FROM imports LEFT JOIN imported_games ON import_id = id
            {where} GROUP BY position ORDER BY position DESC""",
        values,
    )
    found = []
    for id_, at, name, *rest in rows:
        with suppress(*GARBLED):  # a damaged record costs only that import's Undo
            found.append(Import(id_, datetime.fromisoformat(at), title(name), *rest))
    return found


def add_game(db: Db, import_id: str, game_id: str, was: str | None = None) -> None:
    db.execute(
        """INSERT INTO imported_games (import_id, game_id, logged, was)
           SELECT ?1, ?2, coalesce(max(position), 0), ?3 FROM changes WHERE game_id = ?2""",
        [import_id, game_id, was],
    )


def touches(db: Db, import_id: str) -> list[Touch]:
    rows = db.execute(
        """SELECT own.game_id, was, logged, EXISTS (
               SELECT 1 FROM changes
               WHERE game_id = own.game_id AND position > logged AND is_edit
               AND what NOT IN ('Group changed', 'Next game started')
           )
           FROM imported_games AS own JOIN games ON id = own.game_id
           WHERE import_id = ? ORDER BY position""",
        [import_id],
    )
    return [Touch(game_id, was, logged, bool(changed)) for game_id, was, logged, changed in rows]


def add_name(db: Db, import_id: str, player_id: str, former_name: str | None = None) -> None:
    """Notes that an import added a player, or a former name of one."""
    key = search_key(former_name) if former_name else None
    table(db, "imported_names").insert(
        {"import_id": import_id, "player_id": player_id, "former_key": key}
    )


def sources(db: Db) -> dict[str, str]:
    """By game id, in the order of the games, without any that damage has garbled."""
    sql = """SELECT game_id, source FROM sources JOIN games ON id = game_id
             WHERE json_valid(source) ORDER BY position"""
    return dict(db.execute(sql).fetchall())


def source(db: Db, game_id: str) -> str | None:
    if version_of(db) < 2:  # a backup from before there were imports
        return None
    rows = table(db, "sources").rows_where("game_id = ?", [game_id])
    return next((str(row["source"]) for row in rows), None)


def set_source(db: Db, game_id: str, text: str | None) -> None:
    if text is None:
        table(db, "sources").delete_where("game_id = ?", [game_id])
    else:
        db.execute("REPLACE INTO sources VALUES (?, ?)", [game_id, text])


def erase_game(db: Db, game_id: str) -> None:
    """Only an import deletes a game: one that is damaged, or its own when it is undone."""
    for name in ("imported_games", "sources", "changes", "versions", "lines", "seats"):
        table(db, name).delete_where("game_id = ?", [game_id])
    table(db, "games").delete_where("id = ?", [game_id])


def erase_log(db: Db, touch: Touch, changes_logged: int) -> None:
    db.execute(
        """DELETE FROM changes WHERE position IN (
               SELECT position FROM changes WHERE game_id = ? AND position <= ?
               ORDER BY position DESC LIMIT ?
           )""",
        [touch.game_id, touch.logged, changes_logged],
    )


def erase(db: Db, import_id: str) -> None:
    """Forgets an import, and the players of undone imports who are left without a game."""
    table(db, "imported_games").delete_where("import_id = ?", [import_id])
    table(db, "imports").delete_where("id = ?", [import_id])
    undone = "FROM imported_names WHERE import_id NOT IN (SELECT id FROM imports)"
    idle = f"""SELECT player_id {undone} AND former_key IS NULL
               AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = imported_names.player_id)"""
    db.execute(
        f"""DELETE FROM former_names WHERE player_id IN ({idle})
            OR (player_id, name_key) IN (SELECT player_id, former_key {undone})"""
    )
    db.execute(f"DELETE FROM players WHERE id IN ({idle})")
    db.execute(
        f"""DELETE {undone}
            AND (former_key IS NOT NULL OR player_id NOT IN (SELECT id FROM players))"""
    )
