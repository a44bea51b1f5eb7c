"""Reading a backup, or the database of any release, as a file of games to import."""

from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.actions.backups import bring_up_to_date
from scorekeeper.actions.integrity import whole_game
from scorekeeper.formats.parsed import ParsedFile, ParsedGame, check_game_count
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import MAX_EXPORT_BYTES, TOO_LARGE
from scorekeeper.progress import Progress, watched
from scorekeeper.store import games, players, upgrade
from scorekeeper.store.connection import DamagedDatabase, Db, NewerDatabase, opened
from scorekeeper.store.damage import DamagedGame

DATABASE = b"SQLite format 3\0"  # what every such file begins with


def read_backup(data: bytes, progress: Progress) -> ParsedFile:
    if len(data) > MAX_EXPORT_BYTES:
        raise Refusal(TOO_LARGE)
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "backup.db")).write_bytes(data)
        try:
            with opened(copy) as db:
                if not (version := upgrade.check(db)):
                    raise DamagedDatabase
                bring_up_to_date(db, version)
                return _games_in(db, progress)
        except NewerDatabase as error:
            raise Refusal(str(error)) from error
        except DamagedDatabase as error:
            raise Refusal(
                "This database is not a whole Scorekeeper backup. If it is one of Scorekeeper’s,"
                " try an earlier backup. If it is another app’s, export the scores there as CSV."
            ) from error


def _games_in(db: Db, progress: Progress) -> ParsedFile:
    ids, found, left_out = games.every_id(db), [], []
    check_game_count(len(ids))
    for number, game_id in enumerate(watched(ids, "Reading the games", progress), 1):
        try:
            game, log, source = whole_game(db, game_id)
        except DamagedGame as damaged:
            left_out.append(f"The {damaged.name} is damaged in the file, and is left out.")
            continue
        where, read_as = f"game {number}", "a Scorekeeper backup"
        found.append(ParsedGame(game, where, read_as, source=source, exported=True, log=tuple(log)))
    people, former_names = players.everyone(db), players.former_names(db)
    return ParsedFile(found, left_out=left_out, players=people, former_names=former_names)
