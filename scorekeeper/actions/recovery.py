"""Telling a lost database from a new one, and saying how to get the games back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.actions.integrity import check_database
from scorekeeper.data_dir import DataDir
from scorekeeper.language import listed, ngettext
from scorekeeper.store import backup_files, games, upgrade
from scorekeeper.store.connection import DamagedDatabase, StorageError, opened
from scorekeeper.terminal import command


class LostDatabase(StorageError):
    """Its message is one line that ends with the command, so that it is easy to copy."""

    def __init__(self, data_dir: DataDir, fault: str) -> None:
        self.data_dir, self.backup = data_dir, None
        found = "There is no good backup there."
        way_back = f"If you have a copy elsewhere, run: {command(data_dir, 'restore', 'FILE')}"
        for path in backup_files.newest_first(data_dir.backups):
            if count := count_games(path):
                self.backup = path
                held = ngettext("%(num)s game", "%(num)s games", count)
                found = f"The newest good backup is {path.name}, with {held}."
                way_back = f"To bring it back, run: {command(data_dir, 'restore', str(path))}"
                break
        self.state = f"{fault} {found}"
        in_the_way = (data_dir.database, data_dir.backups, data_dir.backup_failure)
        names = listed(path.name for path in in_the_way if path.exists())
        afresh = f"To start afresh, move {names} out of {data_dir.folder}."
        super().__init__(f"{fault} {afresh} {found} {way_back}")


def count_games(path: Path) -> int | None:
    """How many games a file holds, or None unless it and each of them is sound."""
    with suppress(StorageError), opened(path, "ro") as db:
        return None if check_database(db) else len(games.every_id(db))
    return None


@contextmanager
def advising_recovery(data_dir: DataDir) -> Iterator[None]:
    """Stops if the games are lost, and adds the way back to any report of a damaged database."""
    try:
        if _is_empty(data_dir.database) and _had_games(data_dir):
            state = "empty" if data_dir.database.exists() else "missing"
            raise DamagedDatabase(f"The database is {state}, but there were games in it.")
        yield
    except DamagedDatabase as error:
        raise LostDatabase(data_dir, error.fault) from error


def _is_empty(database: Path) -> bool:
    if not database.exists():
        return True
    with opened(database) as db:
        return upgrade.is_empty(db)


def _had_games(data_dir: DataDir) -> bool:
    """Whether a backup has games or may have had them, or one was tried."""
    found = backup_files.newest_first(data_dir.backups)
    return data_dir.backup_failure.exists() or any(count_games(path) != 0 for path in found)
