"""Players, and the names they have gone by."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any

from scorekeeper.language import _
from scorekeeper.model import MAX_NAME, Player, new_id, search_key
from scorekeeper.store import journal
from scorekeeper.store.connection import Db, NotFound, table
from scorekeeper.store.games import revision_step

RECENT_GAMES = 30


def _players(rows: Iterable[dict[str, Any]]) -> list[Player]:
    return [Player(row["id"], row["name"], bool(row["hidden"])) for row in rows]


def _columns(player: Player) -> dict[str, object]:
    return {"name": player.name, "name_key": search_key(player.name), "hidden": player.hidden}


def everyone(db: Db) -> list[Player]:
    return _players(table(db, "players").rows_where(order_by="name_key"))


def for_picker(db: Db, group: str | None = None) -> list[Player]:
    """Those not hidden: those of the last game, then the regulars of recent ones, then by name.

    With a group, only its games count. A name is left out if its only joining was taken back,
    as it was most likely mistyped.
    """
    in_group = "AND group_name = :group" if group else ""
    rows = db.query(
        f"""SELECT players.* FROM players LEFT JOIN (
               SELECT player_id, count(*) AS played, min(age) = 1 AS last FROM seats JOIN (
                   SELECT id AS game_id, row_number() OVER () AS age FROM (
                       SELECT id FROM games WHERE binned = 0 {in_group}
                       ORDER BY day DESC, position DESC LIMIT :recent
                   )
               ) USING (game_id) GROUP BY player_id
           ) ON player_id = id
           WHERE NOT hidden AND (
               NOT EXISTS (SELECT 1 FROM seats WHERE player_id = id)
               OR EXISTS (SELECT 1 FROM seats WHERE player_id = id AND NOT absent)
           ) ORDER BY last DESC, played DESC, name_key""",
        {"recent": RECENT_GAMES, "group": group},
    )
    return _players(rows)


def load(db: Db, player_id: str) -> Player:
    found = _with_same_id(db, Player(player_id, ""))
    if not found:
        raise NotFound(_("There is no such player here."))
    return found[0]


def named(db: Db, name: str) -> Player | None:
    return next(iter(_with_same_name(db, Player("", name))), None)


def identified(db: Db, table_of: Sequence[Player]) -> tuple[Player, ...]:
    """A different player for each of these: by id, by name, or else one who is not yet stored."""
    found: list[Player | None] = [None] * len(table_of)
    for lookup in (_with_same_id, _with_same_name, _formerly_so_named):
        for seat, player in enumerate(table_of):
            if found[seat] is None:
                found[seat] = next((p for p in lookup(db, player) if p not in found), None)
    pairs = zip(found, table_of, strict=True)
    return tuple(known or _newcomer(db, given.name) for known, given in pairs)


def _newcomer(db: Db, name: str) -> Player:
    """Their name gets a number if a rename has given it to someone else at their table."""
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return Player(new_id(), next(each for each in chain([name], numbered) if not named(db, each)))


def _with_same_id(db: Db, player: Player) -> list[Player]:
    return _players(table(db, "players").rows_where("id = ?", [player.id]))


def _with_same_name(db: Db, player: Player) -> list[Player]:
    return _players(table(db, "players").rows_where("name_key = ?", [search_key(player.name)]))


def _formerly_so_named(db: Db, player: Player) -> list[Player]:
    """A name that was given up in a rename is free for someone new, who comes with no id."""
    where = "id IN (SELECT player_id FROM former_names WHERE name_key = ? AND (merged OR ?))"
    values = [search_key(player.name), bool(player.id)]
    return _players(table(db, "players").rows_where(where, values))


def add_if_new(db: Db, player: Player) -> None:
    if not _with_same_id(db, player):
        add(db, player)


def forget_if_unused(db: Db, player: Player) -> None:
    if not game_ids(db, player):
        table(db, "former_names").delete_where("player_id = ?", [player.id])
        table(db, "players").delete_where("id = ?", [player.id])


def add(db: Db, player: Player) -> Player:
    table(db, "players").insert({"id": player.id, **_columns(player)})
    return player


def update(db: Db, player: Player) -> None:
    table(db, "players").update(player.id, _columns(player))
    _refresh_games(db, player)


def former_names(db: Db) -> dict[str, str]:
    """Names given up by a rename or a merge, each with the id of the player it now means."""
    rows = table(db, "former_names").rows_where(order_by="name_key")
    return {row["name"]: row["player_id"] for row in rows}


def add_former_name(db: Db, name: str, player: Player, merged: bool = False) -> None:
    row = {"name_key": search_key(name), "name": name, "player_id": player.id, "merged": merged}
    table(db, "former_names").insert(row, replace=True)


def game_ids(db: Db, player: Player) -> set[str]:
    """Every game that the player sat in, those in the bin too."""
    return {row["game_id"] for row in table(db, "seats").rows_where("player_id = ?", [player.id])}


def merge(db: Db, leaving: Player, staying: Player) -> None:
    _refresh_games(db, leaving)
    ids = [staying.id, leaving.id]
    db.execute("UPDATE seats SET player_id = ? WHERE player_id = ?", ids)
    db.execute("UPDATE former_names SET player_id = ? WHERE player_id = ?", ids)
    table(db, "players").delete(leaving.id)
    add_former_name(db, leaving.name, staying, merged=True)


def _refresh_games(db: Db, player: Player) -> None:
    """Open pages and cached standings show the player's name, so both must notice."""
    db.execute(
        """UPDATE games SET revision = revision || ?
           WHERE id IN (SELECT game_id FROM seats WHERE player_id = ?)""",
        [revision_step(), player.id],
    )
    journal.results_changed(db)
