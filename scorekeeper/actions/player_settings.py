"""Looking after players."""

from dataclasses import replace

from scorekeeper.actions.backups import back_up_soon
from scorekeeper.actions.editing import CHECK_AGAIN, Conflict, digest
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_, _, joined, listed, short_day
from scorekeeper.model import Change, Game, Player, clean_name, now, search_key
from scorekeeper.store import games, journal, players
from scorekeeper.store.connection import Db, writing
from scorekeeper.wording.scores import labelled


class SatTogether(Refusal):
    """Two players who shared a table cannot be one person."""

    def __init__(self, one: Player, other: Player, game: Game) -> None:
        said = _(
            "%(one)s and %(other)s can’t be one person: both sat in one game (%(game)s).",
            one=one.name,
            other=other.name,
            game=labelled(short_day(game.day), listed(game.names)),
        )
        super().__init__(joined(" ", [said, game.binned and _("This game is in the bin.")]), "into")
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
            shown = N_("Someone else has changed this player, who is now %(name)s.")
            unlisted = N_("Someone else has changed this player, who is now %(name)s, and hidden.")
            raise Conflict(
                f"{_(unlisted if old.hidden else shown, name=old.name)} {_(CHECK_AGAIN)}"
            )
        holder = players.named(db, name)
        if holder and holder.id != old.id:
            message = N_("Another player is called %(name)s. If they are one person, merge them.")
            raise Refusal(_(message, name=holder.name), "name")
        players.update(db, new)
        if search_key(name) != search_key(old.name):
            players.add_former_name(db, old.name, new)
    back_up_soon(db)
    return new


def merge_players(db: Db, leaving_id: str, staying_id: str) -> Player:
    """Gives all of one player's games to another, and returns the one who stays."""
    with writing(db):
        leaving = players.load(db, leaving_id)
        staying = next((each for each in players.everyone(db) if each.id == staying_id), None)
        if staying is None or staying == leaving:
            raise Refusal(
                _("Choose the other player who is also %(name)s.", name=leaving.name), "into"
            )
        moving = players.game_ids(db, leaving)
        if shared := moving & players.game_ids(db, staying):
            raise SatTogether(leaving, staying, games.load(db, min(shared)))
        players.merge(db, leaving, staying)
        change = Change.of(now(), _("Players merged"), leaving.name, staying.name)
        for game_id in moving:
            journal.log(db, game_id, change, is_edit=False)
    back_up_soon(db)
    return staying
