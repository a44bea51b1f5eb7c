"""Undoing an import as a whole, without losing anything that was done here since."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.actions.backups import back_up_day
from scorekeeper.actions.editing import Conflict, Edit, digest, save, write
from scorekeeper.formats.checks import check_limits
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_game
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game, Player, new_id
from scorekeeper.store import games, imports, journal, players
from scorekeeper.store.connection import Db, NotFound, reading, writing
from scorekeeper.store.imports import Import, Touch
from scorekeeper.wording.scores import counted, listed


@dataclass(frozen=True)
class UndoPlan:
    """What undoing an import would involve."""

    past: Import
    later: Sequence[Import]  # these continued its games, and must be undone first
    to_bin: Sequence[Game]  # added by it, and changed here since
    to_trim: Sequence[Game]  # continued by it, and changed here since

    @property
    def seen(self) -> str:
        """What a form carries to show that its sender was told of these games."""
        changed = [game.id for game in (*self.to_bin, *self.to_trim)]
        return digest(changed) if changed else ""


class AlreadyUndone(NotFound):
    pass


def plan_undo(db: Db, import_id: str) -> UndoPlan:
    with reading(db):
        past = imports.find(db, import_id)
        if past is None and journal.receipt(db, _receipt_id(import_id)):
            raise AlreadyUndone("That import has been undone.")
        if past is None:
            raise NotFound("There is no such import here.")
        changed = [touch for touch in imports.touches(db, import_id) if touch.changed_since]
        return UndoPlan(
            past,
            imports.building_on(db, import_id),
            [games.load(db, touch.game_id) for touch in changed if touch.was is None],
            [games.load(db, touch.game_id) for touch in changed if touch.was is not None],
        )


def undo_import(db: Db, import_id: str, seen: str = "") -> UndoPlan:
    with writing(db):
        undone = plan_undo(db, import_id)
        if undone.later:
            name = undone.later[0].name
            raise Conflict(
                f"The later import of {name} continued these games. Undo that one first."
            )
        if undone.seen not in ("", seen):
            changed = counted(len(undone.to_bin) + len(undone.to_trim), "game")
            raise Conflict(f"Nothing was undone yet: {changed} of this import changed here since.")
        for touch in imports.touches(db, import_id):
            if touch.was is not None:
                _take_back(db, touch, touch.was)
            elif touch.changed_since:
                # It keeps its id and its rows, so that importing the file again finds it there.
                game = games.load(db, touch.game_id)
                said = "Game moved to the bin, as its import was undone"
                write(db, Edit(replace(game, binned=True), said), game)
            else:
                imports.erase_game(db, touch.game_id)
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
    was, became = (read_game(Fields(record[key], key), "", {}).game for key in ("was", "became"))
    was = replace(was, binned=record.get("was_binned", False))
    # With its changes still in the log, an export from here would undo them where they were made.
    imports.erase_log(db, touch, record.get("changes_logged", 1))
    if touch.changed_since:
        trimmed = _without_import(game, _in_seats_of(game, was), _in_seats_of(game, became))
        try:
            check_limits(trimmed)
        except Refusal as refusal:
            said = f"Nothing was undone, because the game of {listed(game.names)} has gone on."
            raise Conflict(f"{said} Without the import: {refusal.message}") from None
        write(db, Edit(trimmed, "Import undone, and its hands taken off"), game)
    else:
        imports.erase_lines(db, game.id, len(was.lines))
        # An import that recorded no players had left them as they were.
        ids = record.get("was_players") or [player.id for player in game.players]
        seated = players.identified(db, tuple(map(Player, ids, was.names)))
        save(db, replace(was, players=seated), game)
    imports.set_source(db, game.id, record["source"])


def _in_seats_of(game: Game, earlier: Game) -> Game:
    """An earlier state of a game, with an empty seat for each who has joined since."""
    for first in range(len(earlier.players), len(game.players)):
        earlier = earlier.with_player(game.players[game.seating.index(first)])
    return earlier.in_seating(game.seating)


def _without_import(game: Game, was: Game, became: Game) -> Game:
    """Whatever is still as the import left it goes back to what it was.

    The import's own lines are only taken off the sheet, where they can be put back. They get
    new ids, so that an export which has them can bring them in again. Once the game has been
    played on here, who is at the table stays as it is.
    """
    if was.result_only:  # which the import corrected, or replaced with hands
        undone = replace(game, lines=was.lines) if game.lines == became.lines else game
        return _with_details(undone, was, became) if undone.result_only else game
    lines = []
    played_on = any(not became.line(line.id) for line in game.standing_lines)
    for line in game.lines:
        old, imported = was.line(line.id), became.line(line.id)
        if played_on and line.is_seat_change:
            lines.append(line)
        elif imported and not old:
            lines.append(replace(line, id=new_id(), removed=True))
        else:
            lines.append(old if old and line == imported else line)
    return replace(_with_details(game, was, became), lines=tuple(lines))


def _with_details(game: Game, was: Game, became: Game) -> Game:
    names = ("rules", "called", "day", "note", "group", "set_turns", "binned")
    untouched = (name for name in names if getattr(game, name) == getattr(became, name))
    return replace(game, **{name: getattr(was, name) for name in untouched})
