"""Bringing the games in a download's `instance/` to the user's data folder, once."""

import filecmp
import logging
import os
import shutil
import socket
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from scorekeeper.actions.backups import restore
from scorekeeper.actions.exporting import snapshot
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Choices
from scorekeeper.store import backup_files, games

INSTANCE = DataDir(Path(__file__).resolve().parents[2] / "instance")
NOTE = "where-the-games-went.txt"

log = logging.getLogger(__name__)


def data_folder(named: str | Path | None) -> DataDir:
    """The folder that was named, or else the user's own, with any games from `instance/` in it."""
    data_dir = DataDir.at(named)
    if not (named or os.environ.get("SCOREKEEPER_DATA")) and _is_to_move():
        data_dir.create()
        with FileLock(data_dir.folder / "moving.lock"):
            if _is_to_move():  # unless another window has just done it
                _move(INSTANCE, data_dir)
    return data_dir


def keep_portable(data_dir: DataDir) -> None:
    """An `instance/` that is served by name is a portable copy, and is never moved."""
    if data_dir == INSTANCE and not _portable_mark().exists():
        with suppress(OSError):  # nor can games be moved out of a folder that is read-only
            _portable_mark().write_text("These games stay here. Open them with: --data instance\n")


def _portable_mark() -> Path:
    return INSTANCE.folder / "portable"


def _is_to_move() -> bool:
    has_files = INSTANCE.database.exists() or any(INSTANCE.backups.glob("*.db"))
    return has_files and not _portable_mark().exists()


def _move(old: DataDir, new: DataDir) -> None:
    """Nothing is renamed until every game is there, so a move that is cut off is made again."""
    with snapshot(old) as db:  # which stops, with the way back, if that database is lost
        moving = set(games.every_id(db))
    if not moving:
        return
    if _is_served(old):
        raise Refusal(
            f"An earlier Scorekeeper is still running, on port {old.last_served()[0].port}."
            " Close its window, and start this one again."
        )
    with snapshot(new) as db:
        has_games = bool(games.every_id(db))
    if has_games:
        _import(old, new)
    else:
        for name in ("key", "secret", "address"):
            if (old.folder / name).exists():
                shutil.copy2(old.folder / name, new.folder / name)
        restore(new, old.database)
    _copy_backups(old, new)
    if not moving <= backup_files.revisions_in(new.database).keys():
        log.warning("A game in %s is damaged, and is only in the backups.", old.folder)

    aside = old.folder / f"moved-{datetime.now():%Y-%m-%d-%H%M%S}"
    said = f"Your games, with their backups, have moved to {new.folder}"
    rest = f"The folder {aside.name} has the files as they were. Scorekeeper no longer uses it."
    (old.folder / NOTE).write_text(f"{said}\n\n{rest}\n", "utf-8")
    aside.mkdir(exist_ok=True)
    for path in (old.backups, old.backup_failure, old.database):
        if path.exists():
            path.rename(aside / path.name)
    log.warning("%s", said)


def _is_served(old: DataDir) -> bool:
    """Whether anything on this computer listens on the port that it was last served on."""
    with socket.socket() as asking:
        asking.settimeout(0.5)
        return asking.connect_ex(("127.0.0.1", old.last_served()[0].port)) == 0


def _import(old: DataDir, new: DataDir) -> None:
    from scorekeeper.importer import pipeline

    choices = Choices(edited="keep")
    try:
        plan, _ = pipeline.preview(new, old.database.read_bytes(), choices)
        report = pipeline.carry_out(new, plan, choices, "the folder “instance”")
        for issues in report.unsettled(choices).values():
            raise Refusal(issues[0].text)
    except Refusal as refusal:
        raise Refusal(
            f"The games in {old.folder} can’t be added to those in {new.folder}. {refusal.message}"
            " Nothing was changed. Move the first folder elsewhere, start Scorekeeper again, and"
            " import the file scorekeeper.db from it."
        ) from refusal


def _copy_backups(old: DataDir, new: DataDir) -> None:
    """The database as it was goes among them. One whose name is taken gets a longer one."""
    shutil.copy2(old.database, backup_files.event_path(new.backups, "before-move"))
    for path in old.backups.glob("*.db"):
        target = new.backups / path.name
        if target.exists() and not filecmp.cmp(path, target):
            target = target.with_stem(f"{target.stem}-from-instance")
        shutil.copy2(path, target)
