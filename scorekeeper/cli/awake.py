"""Keeping the computer awake while it serves a game."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta

from scorekeeper.data_dir import DataDir
from scorekeeper.model import now
from scorekeeper.store import listings
from scorekeeper.store.connection import StorageError, opened

LOOK_EVERY = 3.0  # seconds
LONGEST_PAUSE = timedelta(hours=1)  # after which an unfinished game is no longer being played
AFTER_A_GAME = 10 * 60  # seconds for the recap and a rematch: the idle timer has long run out
STAY_AWAKE = "Keep this computer awake while you play."

log = logging.getLogger(__name__)


def keep_awake(data_dir: DataDir) -> None:
    """Never returns. The system drops the request to stay awake when the process ends."""
    for pause in watch(data_dir):
        time.sleep(pause)


def watch(data_dir: DataDir) -> Iterator[float]:
    """Holds wakepy's request during play. Yields the seconds to wait before it looks again."""
    while True:
        while not _game_is_on(data_dir):
            yield LOOK_EVERY
        from wakepy import keep  # slow to import, and not needed until a game is on

        with keep.running(on_fail="pass") as request:
            if not request.active:
                log.warning("Scorekeeper can’t stop this computer from sleeping. %s", STAY_AWAKE)
            while _game_is_on(data_dir):  # or its rematch
                while _game_is_on(data_dir):
                    yield LOOK_EVERY
                yield AFTER_A_GAME


def _game_is_on(data_dir: DataDir) -> bool:
    try:
        with opened(data_dir.database) as db:
            played = listings.last_played(db)
        return played is not None and abs(now() - played) < LONGEST_PAUSE
    except (StorageError, ValueError, TypeError):  # damage, which the pages report
        return False
