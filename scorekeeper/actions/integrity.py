"""Checking that every game in a database can be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.formats.json_in import stored_source
from scorekeeper.formats.parsed import Source
from scorekeeper.model import Change, Game
from scorekeeper.stats import summary
from scorekeeper.store import damage, games, imports, journal, upgrade
from scorekeeper.store.connection import DamagedDatabase, Db, StorageError, opened, reading
from scorekeeper.store.damage import DamagedGame, RowsDigest

Digests = Mapping[str, RowsDigest]  # by the game's id


@dataclass(frozen=True)
class CheckedGames:
    games: Digests
    damaged: list[DamagedGame]

    def has_all_of(self, earlier: Digests) -> bool:
        """Whether each of those games is here as it was, or has been changed from that since."""
        return all(
            (game := self.games.get(game_id)) and game.descends_from(was)
            for game_id, was in earlier.items()
        )


def whole_game(db: Db, game_id: str) -> tuple[Game, list[Change], Source | None]:
    """A game with its log and the sheet that it was imported from, or DamagedGame."""
    with reading(db), damage.as_damaged(db, game_id):
        summarised = journal.mark(db, journal.SUMMARIES) == summary.VERSION
        game, text = games.load(db, game_id, summarised), imports.source(db, game_id)
        return game, journal.changes(db, game_id), stored_source(text) if text else None


def digests_in(backup: Path | None) -> Digests:
    """There are none if the file is missing, or is no backup."""
    if backup is None:
        return {}
    try:
        with opened(backup, "ro") as db:
            return damage.row_digests(db)
    except StorageError:
        return {}


def check_games(db: Db, backed_up: Digests) -> CheckedGames:
    """A game that is just as it was when it was `backed_up` was checked then, and is not read."""
    found = CheckedGames(damage.row_digests(db), [])
    for game_id, rows in found.games.items():
        try:
            if rows != backed_up.get(game_id):
                whole_game(db, game_id)
        except DamagedGame as game:
            found.damaged.append(game)
    return found


def check_database(db: Db, backed_up: Digests | None = None) -> CheckedGames:
    """Checks the whole file, and then each game. An empty file counts as damaged."""
    if not upgrade.check(db):
        raise DamagedDatabase
    return check_games(db, backed_up or {})
