"""Copies of the database: making them, naming them, and thinning them out."""

import os
from datetime import date, datetime
from pathlib import Path

from scorekeeper.atomic_file import atomic_file
from scorekeeper.model import new_id
from scorekeeper.store.connection import Db, StorageError, opened

DAILY_KEPT = 14
OTHERS_KEPT = 10
_DAILY = "daily-????-??-??.db"
_OTHERS = ("before-upgrade-*.db", "before-restore-*.db", "daily-*-older-*.db")


def copy(db: Db, onto: Db) -> None:
    """Replaces all of `onto` in one transaction. It is consistent, also during writes."""
    db.conn.backup(onto.conn)


def copy_to(db: Db, target: Path) -> None:
    with atomic_file(target) as draft, opened(draft) as onto:
        copy(db, onto)


def daily_path(folder: Path, day: date) -> Path:
    return folder / f"daily-{day.isoformat()}.db"


def last_daily(folder: Path) -> Path | None:
    return max(folder.glob(_DAILY), key=os.path.getmtime, default=None)


def event_path(folder: Path, event: str) -> Path:
    folder.mkdir(exist_ok=True)
    return folder / f"{event}-{datetime.now():%Y-%m-%d-%H%M%S}-{new_id(4)}.db"


def older_path(backup: Path) -> Path:
    """Where a backup goes when its name is wanted for one that lacks something of it."""
    return backup.with_stem(f"{backup.stem}-older-{new_id(4)}")


def newest_first(folder: Path) -> list[Path]:
    """By the last change that each holds.

    The date in a name depends on the time zone, and copying a folder can lose its files' times.
    """

    def age(path: Path) -> tuple[str, int, str]:
        try:
            with opened(path, "ro") as db:
                last, changes = db.execute("SELECT max(at), count(*) FROM changes").fetchone()
        except StorageError:
            last, changes = None, 0
        return str(last or ""), changes, path.name

    return sorted(filter(Path.is_file, folder.glob("*.db")), key=age, reverse=True)


def prune(folder: Path) -> None:
    """Keeps the latest daily copies, the last of each month, and the latest of each other kind."""
    daily = sorted(folder.glob(_DAILY))
    last_of_month = {path.name[: len("daily-2000-01")]: path for path in daily}
    spare = set(daily[:-DAILY_KEPT]) - set(last_of_month.values())
    for kind in _OTHERS:
        spare.update(sorted(folder.glob(kind), key=os.path.getmtime)[:-OTHERS_KEPT])
    for path in spare:
        path.unlink(missing_ok=True)
