"""Taking everything out, from a copy of the database so that no table has to wait."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from scorekeeper.actions.backups import bring_up_to_date
from scorekeeper.actions.integrity import whole_game
from scorekeeper.actions.recovery import advising_recovery
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.csv_out import csv_export
from scorekeeper.formats.json_out import json_export, whole_game_json
from scorekeeper.formats.parsed import Source
from scorekeeper.language import in_english
from scorekeeper.model import Change, Game
from scorekeeper.progress import Progress, unwatched, watched
from scorekeeper.store import backup_files, games, players, upgrade
from scorekeeper.store.connection import Db, opened, scratch_database
from scorekeeper.store.damage import DamagedGame


@contextmanager
def snapshot(data_dir: DataDir) -> Iterator[Db]:
    """A throwaway, up-to-date copy of the database, which is empty if there is none yet."""
    with advising_recovery(data_dir), scratch_database() as copy:
        if data_dir.database.exists():
            with opened(data_dir.database) as db:
                backup_files.copy(db, copy)
        bring_up_to_date(copy, upgrade.check(copy))
        yield copy


def export(
    data_dir: DataDir,
    format: str,
    progress: Progress = unwatched,
    only_ascii: bool = False,
    warn: Callable[[str], None] = lambda _warning: None,
) -> Generator[bytes, None, None]:
    """The export in pieces, without any damaged game. A CSV also leaves out the bin.

    `warn` is told of each sign that it holds less than an earlier export may.
    """
    damaged: list[dict[str, str]] = []

    def readable(ids: Iterable[str]) -> Iterator[tuple[Game, list[Change], Source | None]]:
        for game_id in ids:
            try:
                yield whole_game(db, game_id)
            except DamagedGame as game:
                damaged.append(
                    {"id": game_id, "reason": f"The {in_english(game.name)} is damaged."}
                )
                warn(f"The {game.name} is damaged, and can’t be exported.")

    def as_json(ids: Iterable[str]) -> Iterator[dict[str, Any]]:
        for game, log, source in readable(ids):
            yield whole_game_json(game, positions[game.id], log, source)

    with snapshot(data_dir) as db:
        positions = {game_id: at for at, game_id in enumerate(games.every_id(db), 1)}
        if not positions:
            warn(f"There are no games in {data_dir.folder}.")
        binned = games.binned_ids(db)
        kept = watched([id_ for id_ in positions if id_ not in binned], "Exporting", progress)
        if format == "csv":
            pieces = csv_export(game for game, _, _ in readable(kept))
        else:
            pieces = json_export(
                players.everyone(db),
                players.former_names(db),
                as_json(kept),
                as_json(id_ for id_ in positions if id_ in binned),
                damaged,
                only_ascii,
            )
        yield from map(str.encode, pieces)
