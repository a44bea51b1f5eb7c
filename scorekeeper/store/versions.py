"""The versions of a game that Undo and Redo return to.

They are much alike, so together and compressed they take about as much room as one.
"""

import json
import zlib
from contextlib import suppress
from typing import Any

from scorekeeper.store.connection import Db, cell

Versions = dict[str, list[dict[str, Any]]]  # under "undo" and "redo", each with the latest last


def none() -> Versions:
    return {"undo": [], "redo": []}


def load(db: Db, game_id: str) -> Versions:
    packed = cell(db, "SELECT versions FROM versions WHERE game_id = ?", game_id)
    with suppress(zlib.error, TypeError):  # damage costs only the way back
        return dict(json.loads(zlib.decompress(packed)))
    return none()


def save(db: Db, game_id: str, versions: Versions) -> None:
    packed = zlib.compress(json.dumps(versions).encode(), 1)
    db.execute("REPLACE INTO versions VALUES (?, ?)", [game_id, packed])


def forget(db: Db, game_id: str) -> None:
    db.execute("DELETE FROM versions WHERE game_id = ?", [game_id])
