"""Keeping the computer awake while it serves a game."""

import logging
import time
from contextlib import ExitStack
from datetime import datetime, timedelta

from scorekeeper.data_dir import DataDir
from scorekeeper.model import now
from scorekeeper.store import listings
from scorekeeper.store.connection import StorageError, opened

LOOK_EVERY = 3.0  # seconds
LONGEST_PAUSE = timedelta(hours=1)  # after which an unfinished game is no longer being played
AFTER_A_GAME = timedelta(minutes=10)  # for the recap and a rematch: the idle timer has long run out
STAY_AWAKE = "Keep this computer awake while you play."

log = logging.getLogger(__name__)


class KeepAwake:
    """Holds wakepy's request during play. The system drops it when the process ends."""

    def __init__(self, data_dir: DataDir) -> None:
        self._data_dir = data_dir
        self._request: ExitStack | None = None
        self._until: datetime | None = None

    def run(self) -> None:
        while True:
            time.sleep(LOOK_EVERY)
            self.update()

    def update(self) -> None:
        if self._game_is_on():
            self._until = now() + AFTER_A_GAME
            self._request = self._request or _ask_to_stay_awake()
        elif self._until and now() > self._until:
            self.release()

    def release(self) -> None:
        if self._request:
            self._request.close()
        self._request = self._until = None

    def _game_is_on(self) -> bool:
        try:
            with opened(self._data_dir.database) as db:
                played = listings.last_played(db)
            return played is not None and abs(now() - played) < LONGEST_PAUSE
        except (StorageError, ValueError, TypeError):  # damage, which the pages report
            return False


def _ask_to_stay_awake() -> ExitStack:
    from wakepy import keep  # slow to import, and not needed until a game is on

    request = ExitStack()
    if not request.enter_context(keep.running(on_fail="pass")).active:
        log.warning("Scorekeeper can’t stop this computer from sleeping. %s", STAY_AWAKE)
    return request
