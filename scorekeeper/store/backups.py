"""Copies of the database: making them, thinning them out, and putting one in its place."""

import os
from datetime import date, datetime
from pathlib import Path

from scorekeeper.drafts import draft_of
from scorekeeper.model import new_id
from scorekeeper.store.connection import Db, opened

DAILY_KEPT = 14
OTHERS_KEPT = 10


def copy_to(db: Db, target: Path) -> None:
    """A consistent copy, also during writes."""
    with draft_of(target) as draft, opened(draft) as copy:
        db.conn.backup(copy.conn)


def overwrite(db: Db, source: Db) -> None:
    """Replaces the contents of `db` in one transaction, so a running server carries on."""
    source.conn.backup(db.conn)


def daily_path(folder: Path, day: date) -> Path:
    return folder / f"daily-{day.isoformat()}.db"


def event_path(folder: Path, event: str) -> Path:
    folder.mkdir(exist_ok=True)
    return folder / f"{event}-{datetime.now():%Y-%m-%d-%H%M%S}-{new_id(4)}.db"


def thin_out(folder: Path) -> None:
    """Keeps the latest daily copies, the last of each month, and the latest of each event."""
    daily = sorted(folder.glob("daily-????-??-??.db"))
    last_of_month = {path.name[: len("daily-2000-01")]: path for path in daily}
    spare = set(daily[:-DAILY_KEPT]) - set(last_of_month.values())
    for event in ("before-upgrade", "before-restore"):
        spare.update(sorted(folder.glob(f"{event}-*.db"), key=os.path.getmtime)[:-OTHERS_KEPT])
    for path in spare:
        path.unlink(missing_ok=True)
