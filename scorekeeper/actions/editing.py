"""What a change to a game is: the operation that asks for it, and the edit that it makes."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_
from scorekeeper.model import Change, Game, now, safe_id
from scorekeeper.stats.summary import summarise
from scorekeeper.store import games, journal, players
from scorekeeper.store.connection import Db

CHECK_AGAIN = N_("Nothing is saved yet: check, and try again if you still mean it.")


class Conflict(Refusal):
    """The request was made for a game that has since changed."""


@dataclass(frozen=True)
class Operation:
    """One change, from a form or from a phone. It names players by the seat they began in."""

    id: str
    kind: str  # a key of `operations.KINDS`
    at: datetime
    fields: Fields
    seen: str | None = None  # a form's fingerprint of what this would overwrite

    @property
    def new_line_id(self) -> str:
        return safe_id(self.id)

    @property
    def line_id(self) -> str | None:
        """The line that it is about, if it names one."""
        return self.fields.maybe("line", str) or None


@dataclass(frozen=True)
class Edit:
    """A game as it should become, and the words for its log. With none, nothing changes."""

    game: Game
    what: str = ""
    before: str = ""
    after: str = ""

    def as_logged(self, at: datetime) -> Change:
        return Change.of(at, self.what, self.before, self.after)


def digest(*content: object) -> str:
    """A short fingerprint, to tell whether a sender has seen or sent just this."""
    spelled = json.dumps(content, sort_keys=True, default=str)
    return hashlib.sha256(spelled.encode()).hexdigest()[:16]


def save(db: Db, game: Game, stored: Game | None) -> Game:
    """Stores a game with its players and its summary, inside the caller's transaction."""
    had = set(stored.players if stored else ())
    for player in set(game.players) - had:
        players.add(db, player)
    game = games.save(db, game, summarise(game), stored)
    for gone in had - set(game.players):
        players.forget_if_unused(db, gone)  # a name that was mistyped
    return game


def write(db: Db, edit: Edit, stored: Game | None) -> Game:
    """Saves and logs an edit that no table made, such as an import's."""
    game = save(db, edit.game, stored)
    journal.log(db, game.id, edit.as_logged(now()))
    return game
