"""Opening the household's database, backing it up and restoring it.

No good copy is ever replaced by a worse one.
"""

import json
import logging
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path

from scorekeeper.actions import integrity
from scorekeeper.actions.integrity import check_database
from scorekeeper.actions.recovery import advising_recovery, count_games
from scorekeeper.atomic_file import clear_leftovers
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_, _, recipe_of, say
from scorekeeper.stats import summary
from scorekeeper.store import backup_files, games, journal, listings, upgrade
from scorekeeper.store.connection import (
    DamagedDatabase,
    Db,
    ReadOnlyDatabase,
    StorageError,
    lock_until_closed,
    opened,
    path_of,
    scratch_database,
    version_of,
    writing,
)
from scorekeeper.store.damage import DamagedGame
from scorekeeper.store.migrations import SCHEMA_VERSION

log = logging.getLogger(__name__)
# One thread, or an earlier copy could land on a later one. Python lets it finish before it exits.
_worker = ThreadPoolExecutor(1, "backup")
_not_begun: set[DataDir] = set()


def prepare(data_dir: DataDir) -> None:
    """Creates the database, or checks it and upgrades it after a backup."""
    data_dir.create()
    clear_leftovers(data_dir.folder)
    clear_leftovers(data_dir.backups)
    with advising_recovery(data_dir), opened(data_dir.database, "rwc") as db:
        version = upgrade.check(db)
        if 0 < version < SCHEMA_VERSION:
            backup_files.copy_to(db, backup_files.event_path(data_dir.backups, "before-upgrade"))
            backup_files.prune(data_dir.backups)
        bring_up_to_date(db, version)


def bring_up_to_date(db: Db, version: int) -> None:
    """Migrates, and rebuilds the summaries if they are outdated."""
    if version < SCHEMA_VERSION:
        upgrade.migrate(db)
    if journal.mark(db, journal.SUMMARIES) != summary.VERSION:
        with writing(db):
            for game_id in games.every_id(db):
                with suppress(DamagedGame):
                    game = games.load(db, game_id, summarised=False)
                    games.save(db, game, summary.summarise(game), game)
            journal.set_mark(db, journal.SUMMARIES, summary.VERSION)


def back_up(data_dir: DataDir, target: Path) -> Path | None:
    """Copies the database, and returns where an earlier `target` went if it had to be kept."""
    with advising_recovery(data_dir):
        if not data_dir.database.exists():
            raise StorageError(f"There is no database in {data_dir.folder} to back up.")
        if target.exists() and target.samefile(data_dir.database):
            raise Refusal("That is the database itself. Name another file for the backup.")
        with opened(data_dir.database) as db:
            return _checked_backup(db, target, data_dir.backups)


def back_up_soon(db: Db) -> None:
    """Asks for today's backup, with all that is committed by now, and doesn't wait for it."""
    data_dir = DataDir(path_of(db).parent)
    if data_dir not in _not_begun:
        _not_begun.add(data_dir)
        _worker.submit(_keep_days_backup, data_dir, _has_every_result)


def wait_for_backups() -> None:
    """Until each one that this process has asked for is made, or has failed."""
    _worker.submit(lambda: None).result()


def back_up_day(db: Db) -> None:
    """For an import or a restore, which is not done until it is backed up."""
    back_up_soon(db)
    wait_for_backups()


def back_up_before_stopping(data_dir: DataDir) -> None:
    """So that a game that is left unfinished is backed up with all of its hands."""
    _worker.submit(_keep_days_backup, data_dir, _has_every_change).result()


def _keep_days_backup(data_dir: DataDir, is_enough: Callable[[Path, Db], bool]) -> None:
    """Makes today's backup, unless what the folder has is enough and the last one didn't fail."""
    _not_begun.discard(data_dir)  # whatever changes from here on asks for another
    folder = data_dir.backups
    target = backup_files.daily_path(folder, date.today())
    try:
        with opened(data_dir.database) as db:
            if is_enough(folder, db) and not data_dir.backup_failure.exists():
                return
            folder.mkdir(exist_ok=True)
            _checked_backup(db, target, folder)
        backup_files.prune(folder)
        data_dir.backup_failure.unlink(missing_ok=True)
    except Exception as error:  # nobody is waiting to be told, so the home page must say it
        reason = error.args[0] if isinstance(error, StorageError | Refusal) else repr(error)
        if isinstance(error, OSError):
            cause = error.strerror or str(error)
            reason = _(
                "%(folder)s can’t be written to: %(cause)s.", folder=str(folder), cause=cause
            )
        log.warning("Today's backup could not be made: %s", reason)
        with suppress(OSError):
            data_dir.backup_failure.write_text(json.dumps(recipe_of(reason)), "utf-8")


def last_made(data_dir: DataDir) -> date | None:
    """The day of the last automatic backup."""
    last = backup_files.last_daily(data_dir.backups)
    return date.fromtimestamp(last.stat().st_mtime) if last else None


def damaged_games(db: Db) -> list[DamagedGame]:
    last = backup_files.last_daily(DataDir(path_of(db).parent).backups)
    return integrity.damaged_games(db, last)


def last_failure(data_dir: DataDir) -> str | None:
    """Why the last automatic backup failed, or None if it did not."""
    try:
        return say(json.loads(data_dir.backup_failure.read_bytes()))
    except OSError:
        return None
    except ValueError:  # there was no room for the reason either
        return _("Check that the computer’s disk isn’t full.")


def restore(data_dir: DataDir, source: Path) -> Path | None:
    """Puts a backup in the database's place, and returns where what it replaced was put."""
    with scratch_database() as copy:
        damaged = _read_backup(source, copy)
        if damaged and count_games(data_dir.database):
            raise Refusal(
                f"{source.name} has damage in the {damaged[0].name}, and the"
                " database has none. Nothing was changed. Use --data to restore it elsewhere."
            )
        data_dir.create()
        clear_leftovers(data_dir.folder)
        replaced = _replace_database(copy, data_dir)
    backup_files.prune(data_dir.backups)
    with opened(data_dir.database) as db:
        back_up_day(db)
    return replaced


def _has_every_result(folder: Path, db: Db) -> bool:
    with suppress(StorageError), opened(backup_files.daily_path(folder, date.today()), "ro") as old:
        return journal.mark(old, journal.RESULTS) == journal.mark(db, journal.RESULTS)
    return False


def _has_every_change(folder: Path, db: Db) -> bool:
    last = backup_files.last_daily(folder)
    return listings.revisions(db) == (backup_files.revisions_in(last) if last else {})


def _checked_backup(db: Db, target: Path, backups: Path) -> Path | None:
    """Checks the copy itself, as far as it differs from the last daily one of `backups`.

    What it replaces is moved aside if that has anything more, and its new name is returned.
    """
    with backup_files.drafted(db, target) as copy:
        if damaged := check_database(copy, backup_files.last_daily(backups)):
            raise StorageError(
                _(
                    "There is damage in the %(game)s, so no earlier backup was replaced. Importing"
                    " the latest backup mends that, and an export still takes out every other"
                    " game.",
                    game=damaged[0].name,
                )
            )
        if integrity.has_all_of(copy, target):
            return None
        if not games.every_id(copy):
            said = N_("The database has no games, so %(file)s, which has, is left alone.")
            raise Refusal(_(said, file=target.name))
        return target.rename(backup_files.older_path(target))


def _read_backup(source: Path, copy: Db) -> list[DamagedGame]:
    """Copies, checks and upgrades a backup, leaving the file itself as it is."""
    try:
        with opened(source, "ro") as db:
            backup_files.copy(db, copy)
            damaged = check_database(copy)
            bring_up_to_date(copy, version_of(copy))
    except DamagedDatabase as error:
        unusable = f"{source.name} is not a whole Scorekeeper backup. Nothing was changed."
        raise Refusal(unusable) from error
    except StorageError as error:
        raise Refusal(f"{source.name}: {error}") from error
    return damaged


def _replace_database(copy: Db, data_dir: DataDir) -> Path | None:
    """One lock spans keeping the old and writing the new, so no hand can fall between them."""
    database, kept = data_dir.database, None
    if database.exists() and database.stat().st_size:
        kept = backup_files.event_path(data_dir.backups, "before-restore")
    try:
        with opened(database, "rwc") as db:
            lock_until_closed(db)
            if kept:
                backup_files.copy_to(db, kept)
            backup_files.copy(copy, db)
    except (DamagedDatabase, ReadOnlyDatabase):
        if not kept:
            raise
        shutil.move(database, kept)  # SQLite can't overwrite it, but nor can it save a hand in it
        with opened(database, "rwc") as db:
            backup_files.copy(copy, db)
    return kept
