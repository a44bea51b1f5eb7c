"""Which player each name in a file means."""

from dataclasses import replace

from scorekeeper.formats.cells import sentence
from scorekeeper.formats.parsed import ParsedFile, ParsedGame
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game, Player, new_id, search_key
from scorekeeper.store import players
from scorekeeper.store.connection import Db


class Roster:
    """The players here, and those that an import would add."""

    def __init__(self, db: Db) -> None:
        self._by_id = {player.id: player for player in players.everyone(db)}
        former = {
            search_key(name): self._by_id.get(id_) for name, id_ in players.former_names(db).items()
        }
        self._former = set(former)
        self._by_key = former | {search_key(player.name): player for player in self._by_id.values()}
        self._new: dict[str, Player] = {}
        self.known: dict[str, Player] = {}  # by their names in the file

    @property
    def new(self) -> list[Player]:
        return list(self._new.values())

    def who(self, name: str) -> str:
        """What all the names of one person share."""
        player = self._by_key.get(search_key(name))
        return player.id if player else f"new {search_key(name)}"

    def here(self, written: Player) -> Player | None:
        return self._by_id.get(written.id) or self._by_key.get(search_key(written.name))

    def player(self, written: Player) -> Player:
        """The player that a name means, who is added if nobody here goes by it."""
        if known := self.here(written):
            self.known.setdefault(written.name, known)
            return known
        if search_key(written.name) not in self._new:
            self._new[search_key(written.name)] = replace(written, id=written.id or new_id())
        return self._new[search_key(written.name)]

    def seat(self, found: ParsedGame) -> Game:
        seated = tuple(map(self.player, found.game.players))
        for seat, player in enumerate(seated):
            if player in seated[:seat]:
                one, other = found.game.names[seated.index(player)], found.game.names[seat]
                said = f"{one} and {other} are both {player.name} here, who can’t take two seats."
                raise Refusal(sentence(found.where, said))
        return replace(found.game, players=seated)

    def take_in(self, parsed: ParsedFile) -> dict[str, Player]:
        """Adds an export's players, games or none. Gives their former names that are new here."""
        meant = {written.id: self.player(written) for written in parsed.players}
        return {
            name: meant[player_id]
            for name, player_id in parsed.former_names.items()
            if search_key(name) not in self._former
        }
