"""Keeps the finished games at hand, for the standings and for what a table is told."""

import threading
from functools import lru_cache

from flask import Flask, current_app

from scorekeeper import language
from scorekeeper.model import Game
from scorekeeper.stats.sayings import Sayings, has_sayings, sayings
from scorekeeper.stats.season import Archive, is_tonight
from scorekeeper.store import journal, listings
from scorekeeper.store.connection import reading
from scorekeeper.store.listings import Listings
from scorekeeper.web.context import db

SAYINGS_KEPT = 32

_catching_up = threading.Lock()


def init_app(app: Flask) -> None:
    app.extensions["archive"] = StoredArchive(Listings(), None)
    app.add_template_global(sayings_of)


class StoredArchive(Archive):
    """As the games were while the database had that `token`."""

    def __init__(self, games: Listings, token: str | None) -> None:
        super().__init__(games)
        self.damaged, self.token = games.damaged, token
        # Its words also depend on the language, and on whether the game is tonight's.
        self.sayings = lru_cache(SAYINGS_KEPT)(lambda game, *_key: sayings(game, games))


def archive() -> StoredArchive:
    """Once a result has changed, it reads again the games that did."""
    with _catching_up, reading(db()):
        kept: StoredArchive = current_app.extensions["archive"]
        if kept.token != (token := journal.mark(db(), journal.RESULTS)):
            games = listings.finished(db(), kept.games)
            kept = current_app.extensions["archive"] = StoredArchive(games, token)
        return kept


def sayings_of(game: Game) -> Sayings:
    if not has_sayings(game):
        return Sayings()
    return archive().sayings(game, language.reading.get(), game.day and is_tonight(game.day))
