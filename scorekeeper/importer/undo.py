"""Undoing an import as a whole, without losing anything that was done here since."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.actions.backups import back_up_day
from scorekeeper.actions.editing import Conflict, save
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_game
from scorekeeper.language import N_, _
from scorekeeper.model import Game, Player
from scorekeeper.store import games, imports, journal, players, versions
from scorekeeper.store.connection import Db, NotFound, reading, writing
from scorekeeper.store.imports import Import, Touch


@dataclass(frozen=True)
class UndoPlan:
    """What undoing an import would involve."""

    past: Import
    later: Sequence[Import]  # these continued its games, and must be undone first
    left: Sequence[Game]  # played on or corrected here since, and so left as they are
    touches: Sequence[Touch]  # what it did to each of the others

    @property
    def added(self) -> int:
        return sum(touch.was is None for touch in self.touches)

    @property
    def changed(self) -> int:
        return len(self.touches) - self.added


class AlreadyUndone(NotFound):
    pass


def plan_undo(db: Db, import_id: str) -> UndoPlan:
    with reading(db):
        past = imports.find(db, import_id)
        if past is None and journal.receipt(db, _receipt_id(import_id)):
            raise AlreadyUndone("That import has been undone.")
        if past is None:
            raise NotFound(_("There is no such import here."))
        touches = imports.touches(db, import_id)
        left = [games.load(db, touch.game_id) for touch in touches if touch.changed_since]
        others = [touch for touch in touches if not touch.changed_since]
        return UndoPlan(past, imports.building_on(db, import_id), left, others)


def undo_import(db: Db, import_id: str) -> UndoPlan:
    with writing(db):
        undone = plan_undo(db, import_id)
        if undone.later:
            said = N_("The later import of %(file)s continued these games. Undo that one first.")
            raise Conflict(_(said, file=undone.later[0].name))
        for touch in undone.touches:
            if touch.was is None:
                imports.erase_game(db, touch.game_id)
            else:
                _take_back(db, touch, touch.was)
        imports.erase(db, import_id)
        journal.save_receipt(db, journal.Receipt(_receipt_id(import_id), "", ""))
        journal.results_changed(db)
    back_up_day(db)
    return undone


def _receipt_id(import_id: str) -> str:
    return f"undo of {import_id}"  # with spaces, so no form can send it


def _take_back(db: Db, touch: Touch, text: str) -> None:
    record = json.loads(text)
    game = games.load(db, touch.game_id)
    was = read_game(Fields(record["was"], "was"), "", {}, record.get("was_binned", False)).game
    # With its changes still in the log, an export from here would undo them where they were made.
    imports.erase_log(db, touch, record.get("changes_logged", 1))
    # An import that recorded no players had left them as they were.
    ids = record.get("was_players") or [player.id for player in game.players]
    seated = players.identified(db, tuple(map(Player, ids, was.names)))
    save(db, replace(was, players=seated, group=game.group, next_game_id=game.next_game_id), game)
    versions.forget(db, game.id)
    imports.set_source(db, game.id, record["source"])
