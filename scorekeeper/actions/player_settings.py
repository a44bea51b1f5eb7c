"""Looking after players."""

from dataclasses import replace

from scorekeeper.actions.backups import back_up_day
from scorekeeper.actions.editing import Conflict, digest
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Change, Game, Player, clean_name, now, search_key
from scorekeeper.store import games, journal, players
from scorekeeper.store.connection import Db, writing
from scorekeeper.wording.scores import day_in_words, listed


class SatTogether(Refusal):
    """Two players who shared a table cannot be one person."""

    def __init__(self, one: Player, other: Player, game: Game) -> None:
        when = f"the game of {day_in_words(game.day)}" if game.day else "an undated game"
        where = ", which is in the bin" if game.binned else ""
        super().__init__(
            f"{one.name} and {other.name} can’t be one person: both sat in {when}"
            f" ({listed(game.names)}){where}.",
            "into",
        )
        self.game_id = game.id


def fingerprint(player: Player) -> str:
    """What the edit form carries as `seen`."""
    return digest(player.name, player.hidden)


def update_player(db: Db, player_id: str, name: str, hidden: bool, seen: str = "") -> Player:
    name = clean_name(name, "name")
    with writing(db):
        old = players.load(db, player_id)
        new = replace(old, name=name, hidden=hidden)
        if seen and seen != fingerprint(old) and new != old:
            raise Conflict(
                f"Someone else has changed this player, who is now {old.name}"
                f"{', and hidden' if old.hidden else ''}. Nothing is saved yet:"
                " check the form, and save again."
            )
        holder = players.named(db, name)
        if holder and holder.id != old.id:
            message = f"Another player is called {holder.name}. If they are one person, merge them."
            raise Refusal(message, "name")
        players.update(db, new)
        if search_key(name) != search_key(old.name):
            players.add_former_name(db, old.name, new)
    back_up_day(db)
    return new


def merge_players(db: Db, leaving_id: str, staying_id: str) -> Player:
    """Gives all of one player's games to another, and returns the one who stays."""
    with writing(db):
        leaving = players.load(db, leaving_id)
        staying = next((each for each in players.everyone(db) if each.id == staying_id), None)
        if staying is None or staying == leaving:
            raise Refusal(f"Choose the other player who is also {leaving.name}.", "into")
        moving = players.game_ids(db, leaving)
        if shared := moving & players.game_ids(db, staying):
            raise SatTogether(leaving, staying, games.load(db, min(shared)))
        players.merge(db, leaving, staying)
        change = Change(now(), "Players merged", leaving.name, staying.name)
        for game_id in moving:
            journal.log(db, game_id, change, is_edit=False)
    back_up_day(db)
    return staying
