"""Which player each name in a file means."""

import re
from collections import Counter
from dataclasses import replace

from scorekeeper.formats.cells import quoted, sentence
from scorekeeper.formats.parsed import ImportIssue, ParsedFile, ParsedGame
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game, Player, new_id, note_key, search_key
from scorekeeper.store import players
from scorekeeper.store.connection import Db


def _letters(name: str) -> str:
    """What two spellings of a name share, if they differ only in accents, dots or spaces."""
    return re.sub(r"[\s.,:;'*!?-]", "", note_key(name))


class Roster:
    """The players here, and those that an import would add: an export's, also with no game."""

    def __init__(self, db: Db, parsed: ParsedFile, spelling: str | None) -> None:
        self._spelling = spelling  # the person's answer about names that are nearly alike
        self._by_id = {player.id: player for player in players.everyone(db)}
        former = {
            search_key(name): self._by_id.get(id_) for name, id_ in players.former_names(db).items()
        }
        self._by_key = former | {search_key(player.name): player for player in self._by_id.values()}
        self._respelt: dict[str, str] = {}  # a name in a sheet: the one that it is taken for
        self.known: dict[str, Player] = {}  # by their names in the file
        self.new: dict[str, Player] = {}  # by `who`
        if spelling != "other":
            self._respell([found.game.names for found in parsed.games if not found.exported])
        for name, player_id in parsed.former_names.items():
            if merged := former.get(search_key(name)):  # merged here, and renamed there
                self._by_id.setdefault(player_id, merged)
        meant = {written.id: self._player(written) for written in parsed.players}
        self.new_former_names = {
            name: meant[player_id]
            for name, player_id in parsed.former_names.items()
            if search_key(name) not in former
        }

    def who(self, name: str) -> str:
        """What all the names of one person share."""
        name = self._respelt.get(name, name)
        return search_key((self._named(name) or Player("", name)).name)

    def seat(self, found: ParsedGame) -> Game:
        seated = tuple(map(self._player, found.game.players))
        for seat, player in enumerate(seated):
            if player in seated[:seat]:
                one, other = found.game.names[seated.index(player)], found.game.names[seat]
                said = f"{one} and {other} are both {player.name} here, who can’t take two seats."
                raise Refusal(sentence(found.where, said))
        return replace(found.game, players=seated)

    def issues_of(self, found: ParsedGame) -> tuple[ImportIssue, ...]:
        """What holds up a game that would be added, now that it is known who is new."""
        spellings = (
            f"{quoted(name)} may be another spelling of {quoted(self._respelt[name])}."
            for name in found.game.names
            if name in self._respelt and not self._spelling
        )
        return (
            *(ImportIssue(sentence(found.where, said), "spelling") for said in spellings),
            *(issue for issue in found.issues if not self._is_known(issue.unless_known)),
        )

    def _named(self, name: str) -> Player | None:
        return self._by_key.get(search_key(name))

    def _is_known(self, name: str) -> bool:
        return name in self._respelt or bool(self._named(name))

    def _player(self, written: Player) -> Player:
        """The player that a name means, who is added if nobody here goes by it."""
        name = self._respelt.get(written.name, written.name)
        if known := self._by_id.get(written.id) or self._named(name):
            self.known.setdefault(written.name, known)
            return known
        if (key := search_key(name)) not in self.new:
            self.new[key] = Player(written.id or new_id(), name, written.hidden)
        return self.new[key]

    def _respell(self, tables: list[tuple[str, ...]]) -> None:
        """Takes each new name for a known or commoner one that is nearly alike.

        Two who sit at one table are two people, however alike their names.
        """
        usual = {_letters(key): player.name for key, player in self._by_key.items() if player}
        for name, _ in Counter(name for table in tables for name in table).most_common():
            other = usual.setdefault(_letters(name), name)
            companions = (self.who(each) for table in tables if name in table for each in table)
            if other != name and not self._named(name) and self.who(other) not in companions:
                self._respelt[name] = other
