"""Keeps the finished games at hand, so that a game's sayings cost its page next to nothing."""

import threading
from functools import lru_cache

from flask import Flask, current_app

from scorekeeper import language
from scorekeeper.model import Game
from scorekeeper.stats.sayings import Played, Sayings, has_sayings, sayings
from scorekeeper.stats.season import is_tonight
from scorekeeper.store import journal, listings
from scorekeeper.store.connection import Db, reading
from scorekeeper.web.context import db

GAMES_KEPT = 32


def init_app(app: Flask) -> None:
    app.extensions["table_history"] = TableHistory()
    app.add_template_global(sayings_of)


class TableHistory:
    """Unlike the standings, it reads again only the games that have changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._token: str | None = None
        self._finished: dict[tuple[str, str], Played] = {}  # by id and revision, oldest first
        self._sayings = lru_cache(GAMES_KEPT)(self._worked_out)

    def sayings(self, db: Db, game: Game) -> Sayings:
        with self._lock:
            with reading(db):
                token = journal.mark(db, journal.RESULTS)
                if token != self._token:
                    self._catch_up(db)
                    self._token = token
            return self._sayings(
                game, bool(game.day and is_tonight(game.day)), language.reading.get()
            )

    def _worked_out(self, game: Game, _is_tonight: bool, _language: str) -> Sayings:
        """The tally is worded anew once its night is over."""
        return sayings(game, list(self._finished.values()))

    def _catch_up(self, db: Db) -> None:
        kept, current = self._finished, listings.finished_revisions(db)
        changed = [key for key in current if key not in kept]
        loaded = listings.by_id(db, [game_id for game_id, _ in changed])  # without any damaged
        kept |= {key: Played.of(loaded[key[0]]) for key in changed if key[0] in loaded}
        self._finished = {key: kept[key] for key in current if key in kept}
        self._sayings.cache_clear()


def sayings_of(game: Game) -> Sayings:
    history: TableHistory = current_app.extensions["table_history"]
    return history.sayings(db(), game) if has_sayings(game) else Sayings()
