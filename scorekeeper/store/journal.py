"""What the database notes of its own past: submissions, each game's log, and single marks."""

from dataclasses import asdict, dataclass
from datetime import datetime

from scorekeeper.model import Change, new_id
from scorekeeper.store.connection import Db, table

# The names of the marks.
RESULTS = "results"  # a random token, replaced whenever the standings may have changed
SUMMARIES = "summaries"  # the version of the code that wrote the games' summaries


@dataclass(frozen=True)
class Receipt:
    """A submission that was dealt with. It is kept for good, so a late retry does nothing."""

    id: str
    digest: str  # of what it held; blank where any repeat counts as the same
    game_id: str
    line_id: str | None = None


def receipt(db: Db, submission: str) -> Receipt | None:
    rows = table(db, "submissions").rows_where("id = ?", [submission])
    return next((Receipt(**row) for row in rows), None)


def save_receipt(db: Db, new: Receipt) -> None:
    if receipt(db, new.id) is None:  # `ignore=True` would look for a rowid, and the table has none
        table(db, "submissions").insert(asdict(new))


def log(db: Db, game_id: str, *changes: Change, is_edit: bool = True) -> None:
    """A change that is no edit, such as a merge of two players, is nobody's work on this game."""
    db.conn.executemany(  # plain SQL, for the speed of an import: see store/games.py
        "INSERT INTO changes (game_id, at, what, was, became, is_edit) VALUES (?, ?, ?, ?, ?, ?)",
        [(game_id, c.at.isoformat(), c.what, c.before, c.after, is_edit) for c in changes],
    )


def changes(db: Db, game_id: str) -> list[Change]:
    """Oldest first."""
    return [
        Change(datetime.fromisoformat(row["at"]), row["what"], row["was"], row["became"])
        for row in table(db, "changes").rows_where("game_id = ?", [game_id], order_by="position")
    ]


def last_change(db: Db, game_id: str) -> str:
    sql = "SELECT what FROM changes WHERE game_id = ? ORDER BY position DESC LIMIT 1"
    return next((str(what) for (what,) in db.execute(sql, [game_id])), "")


def mark(db: Db, name: str) -> str:
    rows = table(db, "marks").rows_where("name = ?", [name])
    return next((str(row["value"]) for row in rows), "")


def set_mark(db: Db, name: str, value: str) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?)", [name, value])  # see store/games.py


def results_changed(db: Db) -> None:
    set_mark(db, RESULTS, new_id())
