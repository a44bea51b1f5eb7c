"""What the database notes of its own past: submissions, each game's log, and single marks."""

import json
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from scorekeeper.model import Change, new_id
from scorekeeper.store.connection import Db, cell, table

# The names of the marks.
RESULTS = "results"  # a random token, replaced whenever the standings may have changed
SUMMARIES = "summaries"  # the version of the code that wrote the games' summaries


class Receipt(NamedTuple):
    """A submission that was dealt with. It is kept for good, so a late retry does nothing."""

    id: str
    digest: str  # of what it held; blank where any repeat counts as the same
    game_id: str
    line_id: str | None = None


def receipt(db: Db, submission: str) -> Receipt | None:
    row = db.execute("SELECT * FROM submissions WHERE id = ?", [submission]).fetchone()
    return Receipt(*row) if row else None


def save_receipt(db: Db, new: Receipt) -> None:
    db.execute("INSERT OR IGNORE INTO submissions VALUES (?, ?, ?, ?)", new)


def log(db: Db, game_id: str, *changes: Change, is_edit: bool = True) -> None:
    """A change that is no edit, such as a merge of two players, is nobody's work on this game."""
    db.conn.executemany(
        """INSERT INTO changes (game_id, at, what, was, became, recipes, is_edit)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        [
            (game_id, c.at.isoformat(), c.what, c.before, c.after, json.dumps(c.recipes), is_edit)
            for c in changes
        ],
    )


def changes(db: Db, game_id: str, latest: int | None = None) -> list[Change]:
    """Oldest first. With `latest`, only that many."""
    rows = table(db, "changes").rows_where("game_id = ?", [game_id], "position DESC", limit=latest)
    return [_change(row) for row in rows][::-1]


def _change(row: dict[str, str]) -> Change:
    at, recipes = datetime.fromisoformat(row["at"]), []
    with suppress(ValueError):  # damage to them costs only the translation
        recipes = json.loads(row.get("recipes") or "[]")
    return Change(at, row["what"], row["was"], row["became"], recipes)


def mark(db: Db, name: str) -> str:
    return str(cell(db, "SELECT value FROM marks WHERE name = ?", name) or "")


def set_mark(db: Db, name: str, value: str) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?)", [name, value])


def results_changed(db: Db) -> None:
    set_mark(db, RESULTS, new_id())
