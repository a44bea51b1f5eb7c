"""Checking that every game in a database can be read."""

from pathlib import Path

from scorekeeper.formats.json_in import stored_source
from scorekeeper.formats.parsed import Source
from scorekeeper.model import Change, Game
from scorekeeper.stats import summary
from scorekeeper.store import backup_files, damage, games, imports, journal, listings, upgrade
from scorekeeper.store.connection import DamagedDatabase, Db, reading
from scorekeeper.store.damage import DamagedGame


def whole_game(db: Db, game_id: str) -> tuple[Game, list[Change], Source | None]:
    """A game with its log and the sheet that it was imported from, or DamagedGame."""
    with reading(db), damage.as_damaged(db, game_id):
        summarised = journal.mark(db, journal.SUMMARIES) == summary.VERSION
        game, text = games.load(db, game_id, summarised), imports.source(db, game_id)
        return game, journal.changes(db, game_id), stored_source(text) if text else None


def damaged_games(db: Db, backup: Path | None = None) -> list[DamagedGame]:
    """A game that is just as it is in the `backup` was checked then, and is not read."""
    same, damaged = backup_files.same_games(db, backup) if backup else set(), []
    for game_id in listings.revisions(db):
        try:
            if game_id not in same:
                whole_game(db, game_id)
        except DamagedGame as game:
            damaged.append(game)
    return damaged


def check_database(db: Db, backup: Path | None = None) -> list[DamagedGame]:
    """Checks the whole file, and then each game. An empty file counts as damaged."""
    if not upgrade.check(db):
        raise DamagedDatabase
    return damaged_games(db, backup)


def has_all_of(db: Db, backup: Path) -> bool:
    """Whether each of its games is here as it was, or has been changed since.

    No row changes without a longer revision, so any other difference means loss.
    """
    now, same = listings.revisions(db), backup_files.same_games(db, backup)
    return all(
        game_id in same or now.get(game_id, "")[:-1].startswith(was)
        for game_id, was in backup_files.revisions_in(backup).items()
    )
