"""Copies of the database: making them, naming them, and thinning them out."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from itertools import permutations, product
from pathlib import Path

from scorekeeper.atomic_file import atomic_file
from scorekeeper.model import new_id
from scorekeeper.store import listings
from scorekeeper.store.connection import Db, StorageError, opened, path_of, uri_of, version_of

DAILY_KEPT = 14
OTHERS_KEPT = 10
_DAILY = "daily-????-??-??.db"
_OTHERS = ("before-upgrade-*.db", "before-restore-*.db", "daily-*-older-*.db")
_GAME_ROWS = (
    "SELECT id AS game_id, * FROM {0}.games",
    "SELECT seats.*, name FROM {0}.seats LEFT JOIN {0}.players ON id = player_id",
    "SELECT * FROM {0}.lines",
    "SELECT * FROM {0}.changes",
    "SELECT * FROM {0}.sources",
)


def copy(db: Db, onto: Db) -> None:
    """Replaces all of `onto` in one transaction. It is consistent, also during writes."""
    db.conn.backup(onto.conn)


@contextmanager
def drafted(db: Db, target: Path) -> Iterator[Db]:
    """A copy to look at, which then becomes `target` unless something is raised."""
    with atomic_file(target) as draft, opened(draft) as onto:
        # Writers are shut out while it is copied, so the wait for the disk is left until after.
        onto.execute("PRAGMA synchronous = OFF")
        copy(db, onto)
        # A commit does that. It also fails if a changed byte in the header says "read-only".
        onto.execute("PRAGMA synchronous = EXTRA")
        onto.execute(f"PRAGMA user_version = {version_of(onto)}")
        yield onto


def copy_to(db: Db, target: Path) -> None:
    with drafted(db, target):
        pass


def revisions_in(backup: Path) -> dict[str, str]:
    """By the game's id. There are none if the file is missing, or is no backup."""
    with suppress(StorageError), opened(backup, "ro") as old:
        return listings.revisions(old)
    return {}


def same_games(db: Db, backup: Path) -> set[str]:
    """The ids of those whose rows are the same in both. None is, if they can't be compared.

    SQLite does the work, which leaves Python free to answer phones.
    """
    same = set(revisions_in(backup))
    with suppress(StorageError), opened(backup, "ro") as old:
        old.execute("ATTACH ? AS later", [uri_of(path_of(db))])
        for rows, (one, other) in product(_GAME_ROWS, permutations(("main", "later"))):
            differing = f"SELECT game_id FROM ({rows.format(one)} EXCEPT {rows.format(other)})"
            same.difference_update(*old.execute(differing))
        return same
    return set()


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
