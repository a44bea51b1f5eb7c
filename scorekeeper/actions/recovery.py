"""Telling a lost database from a new one, and saying how to get the games back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.actions.integrity import check_file
from scorekeeper.data_dir import DataDir
from scorekeeper.store import backup_files, upgrade
from scorekeeper.store.connection import DamagedDatabase, StorageError, opened
from scorekeeper.terminal import command
from scorekeeper.wording.scores import counted, listed


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    games: int


def count_games(path: Path) -> int | None:
    """How many games a file holds, or None unless it and each of them is sound."""
    try:
        contents = check_file(path)
    except StorageError:
        return None
    return None if contents.damaged else len(contents.games)


def newest_good_backup(data_dir: DataDir) -> Backup | None:
    for path in backup_files.newest_first(data_dir.backups):
        if games := count_games(path):
            return Backup(path, datetime.fromtimestamp(int(path.stat().st_mtime), UTC), games)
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
        raise StorageError(f"{error.fault} {_recovery_advice(data_dir)}") from error


def _is_empty(database: Path) -> bool:
    if not database.exists():
        return True
    with opened(database) as db:
        return upgrade.is_empty(db)


def _had_games(data_dir: DataDir) -> bool:
    """Whether a backup has games or may have had them, or one was tried."""
    found = backup_files.newest_first(data_dir.backups)
    return data_dir.backup_failure.exists() or any(count_games(path) != 0 for path in found)


def _recovery_advice(data_dir: DataDir) -> str:
    """One line that ends with the command, so that it is easy to copy."""
    in_the_way = (data_dir.database, data_dir.backups, data_dir.backup_failure)
    names = listed(path.name for path in in_the_way if path.exists())
    afresh = f"To start afresh, move {names} out of {data_dir.folder}."
    if backup := newest_good_backup(data_dir):
        return (
            f"{afresh} The newest good backup is {backup.path.name}, with"
            f" {counted(backup.games, 'game')}. To bring it back,"
            f" run: {command(data_dir, 'restore', str(backup.path))}"
        )
    return (
        f"{afresh} There is no good backup there. If you have a copy elsewhere,"
        f" run: {command(data_dir, 'restore', 'FILE')}"
    )
