"""Checking that every game in a database can be read."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.data_dir import DataDir
from scorekeeper.formats.json_in import stored_source
from scorekeeper.formats.parsed import Source
from scorekeeper.model import Change, Game
from scorekeeper.stats import summary
from scorekeeper.store import damage, games, imports, journal, listings, upgrade
from scorekeeper.store.connection import DamagedDatabase, Db, StorageError, opened, reading, writing
from scorekeeper.store.damage import DamagedGame, RowsDigest

# The digests of games that were read and found sound, so that a check reads only what changed.
_known_sound: set[str] = set()


@dataclass(frozen=True)
class CheckedGames:
    games: dict[str, RowsDigest]
    damaged: list[DamagedGame]

    def has_all_of(self, earlier: dict[str, RowsDigest]) -> bool:
        """Rows are only ever added to a game, and none changes without a new revision."""
        return all(
            (game := self.games.get(game_id))
            and game.rows >= was.rows
            and (game.revision != was.revision or game == was)
            for game_id, was in earlier.items()
        )


def whole_game(db: Db, game_id: str) -> tuple[Game, list[Change], Source | None]:
    """A game with its log and the sheet that it was imported from, or DamagedGame."""
    with reading(db), damage.as_damaged(db, game_id):
        summarised = journal.mark(db, journal.SUMMARIES) == summary.VERSION
        game, text = games.load(db, game_id, summarised), imports.source(db, game_id)
        return game, journal.changes(db, game_id), stored_source(text) if text else None


def check_games(db: Db) -> CheckedGames:
    found = CheckedGames(damage.row_digests(db), [])
    for game_id, rows in found.games.items():
        if rows.digest not in _known_sound:
            try:
                whole_game(db, game_id)
                _known_sound.add(rows.digest)
            except DamagedGame as game:
                found.damaged.append(game)
    return found


def check_at_start(db: Db, data_dir: DataDir) -> CheckedGames:
    """Checks the games that have changed since the last start, and mends their summaries."""
    remembered = data_dir.checked_games()
    _known_sound.update(remembered)
    found = check_games(db)
    digests = {game.digest for game in found.games.values()}
    if digests - remembered:
        for unlisted in listings.with_damaged_summary(db):
            with suppress(StorageError), writing(db):
                game = games.load(db, unlisted.game_id)
                games.mend_summary(db, game.id, summary.summarise(game))
        with suppress(OSError):  # it only saves time
            data_dir.remember_checked_games(digests & _known_sound)
    return found


def check_database(db: Db) -> CheckedGames:
    """Checks the whole file, and then each game. An empty file counts as damaged."""
    if not upgrade.check(db):
        raise DamagedDatabase
    return check_games(db)


def check_file(path: Path) -> CheckedGames:
    with opened(path, "ro") as db:
        return check_database(db)
