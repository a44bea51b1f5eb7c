"""Players, and the names they have gone by."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain, count

from scorekeeper.language import _
from scorekeeper.model import MAX_NAME, Player, new_id, search_key
from scorekeeper.store import journal
from scorekeeper.store.connection import Db, NotFound, column, table
from scorekeeper.store.games import revision_step

RECENT_GAMES = 30


# The ways to know a player, the surest first. A name that was given up in a rename is free for
# someone new, who comes with no id.
_KNOWN_BY = (
    "id = :id",
    "name_key = :name_key",
    """id IN (SELECT player_id FROM former_names
              WHERE name_key = :name_key AND (merged OR :id != ''))""",
)


def _select(db: Db, clauses: str, **values: object) -> list[Player]:
    rows = db.execute(f"SELECT id, name, hidden FROM players {clauses}", values)
    return [Player(player_id, name, bool(hidden)) for player_id, name, hidden in rows]


def _columns(player: Player) -> dict[str, object]:
    return asdict(player) | {"name_key": search_key(player.name)}


def everyone(db: Db) -> list[Player]:
    return _select(db, "ORDER BY name_key")


def for_picker(db: Db, group: str | None = None) -> list[Player]:
    """Those not hidden: those of the last game, then the regulars of recent ones, then by name.

    With a group, only its games count. A name is left out if its only joining was taken back,
    as it was most likely mistyped.
    """
    in_group = "AND group_name = :group" if group else ""
    return _select(
        db,
        f"""LEFT JOIN (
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
        recent=RECENT_GAMES,
        group=group,
    )


def load(db: Db, player_id: str) -> Player:
    found = _select(db, "WHERE id = :id", id=player_id)
    if not found:
        raise NotFound(_("There is no such player here."))
    return found[0]


def named(db: Db, name: str) -> Player | None:
    return next(iter(_select(db, "WHERE name_key = :key", key=search_key(name))), None)


def identified(db: Db, table_of: Sequence[Player]) -> tuple[Player, ...]:
    """A different player for each of these: by id, by name, or else one who is not yet stored."""
    found: list[Player | None] = [None] * len(table_of)
    for test in _KNOWN_BY:
        for seat, player in enumerate(table_of):
            if found[seat] is None:
                fitting = _select(db, f"WHERE {test}", **_columns(player))
                found[seat] = next((each for each in fitting if each not in found), None)
    pairs = zip(found, table_of, strict=True)
    return tuple(known or _newcomer(db, given.name) for known, given in pairs)


def _newcomer(db: Db, name: str) -> Player:
    """Their name gets a number if a rename has given it to someone else at their table."""
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return Player(new_id(), next(each for each in chain([name], numbered) if not named(db, each)))


def forget_if_unused(db: Db, player: Player) -> None:
    if not game_ids(db, player):
        table(db, "former_names").delete_where("player_id = ?", [player.id])
        table(db, "players").delete_where("id = ?", [player.id])


def add(db: Db, player: Player) -> None:
    """Unless they are there already."""
    db.execute(
        """INSERT INTO players (id, name, name_key, hidden) VALUES (:id, :name, :name_key, :hidden)
           ON CONFLICT (id) DO NOTHING""",
        _columns(player),
    )


def update(db: Db, player: Player) -> None:
    table(db, "players").update(player.id, _columns(player))
    _refresh_games(db, player)


def former_names(db: Db) -> dict[str, str]:
    """Names given up by a rename or a merge, each with the id of the player it now means."""
    return dict(db.execute("SELECT name, player_id FROM former_names ORDER BY name_key"))


def add_former_name(db: Db, name: str, player: Player, merged: bool = False) -> None:
    db.execute(
        "REPLACE INTO former_names (name_key, name, player_id, merged) VALUES (?, ?, ?, ?)",
        [search_key(name), name, player.id, merged],
    )


def game_ids(db: Db, player: Player) -> set[str]:
    """Every game that the player sat in, those in the bin too."""
    return set(column(db, "SELECT game_id FROM seats WHERE player_id = ?", player.id))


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
