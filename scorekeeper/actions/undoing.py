"""Undo and Redo. Each returns the game to a version that a change left behind.

A version is the game as a phone holds it, with the `kind` of the change and the number of any
`hand` that it entered. static/js/hearts/undoing.js is the twin of this file.
"""

from dataclasses import replace
from typing import Any

from scorekeeper.actions import line_edits
from scorekeeper.actions.editing import Edit, Operation
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_held_game
from scorekeeper.formats.json_out import held_json
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game
from scorekeeper.store.versions import Versions
from scorekeeper.wording.scores import by_name

VERSIONS_KEPT = 20
OPPOSITE = {"undo": "redo", "redo": "undo"}
# What each kind of change is called. Any other, such as deleting the game, leaves no version.
NAMES = {
    "hand": "hand {hand}",
    "correct": "correction",
    "adjust": "points",
    "remove": "removal",
    "put-back": "putting back",
    "call": "early end",
    "resume": "playing on",
    "leave-or-join": "new players",
    "seats": "new seats",
    "player": "new name",
    "turn": "new pass",
    "rules": "new rules",
    "details": "new details",
    "result": "correction",
    "choice": "choice",
}


def name_of(change: dict[str, Any]) -> str:
    return NAMES.get(str(change.get("kind")), "change").format(hand=change.get("hand"))


def last_thing(game: Game) -> dict[str, Any] | None:
    """What Undo takes back where there is no version: the early end, or else the last line."""
    if game.sheet.called:
        return {"kind": "call"}
    return _entering(game, game.standing_lines[-1].id) if game.standing_lines else None


def undo(game: Game, operation: Operation) -> Edit:
    if "version" in operation.fields.values:
        return _returned(game, operation, "undone")
    if operation.line_id == line_edits.CALL or (game.sheet.called and not operation.line_id):
        return line_edits.resume(game, operation)
    if not (operation.line_id or game.standing_lines):
        raise Refusal("There is nothing to undo.")
    line = line_edits.named_line(game, operation.line_id or game.standing_lines[-1].id)
    return line_edits.taken_off(game, line, "undone")


def redo(game: Game, operation: Operation) -> Edit:
    if "version" not in operation.fields.values:
        raise Refusal("There is nothing to redo.")
    return _returned(game, operation, "redone")


def remember(versions: Versions, operation: Operation, before: Game, after: Game) -> None:
    """Notes what an operation has done, for the next Undo or Redo."""
    kind, given = operation.kind, operation.fields.values.get("version")
    if kind in OPPOSITE:
        latest = versions[kind].pop() if versions[kind] else None
        if latest and _outline(_game_of(latest)) != _outline(after):
            versions[kind].clear()  # the phone knew of other changes than these
        _leave(versions[OPPOSITE[kind]], given or last_thing(before) or {}, before)
    elif kind in NAMES:
        versions["redo"].clear()
        is_correction = kind in ("adjust", "leave-or-join") and operation.line_id
        change = _entering(after, operation.new_line_id) or {"kind": kind}
        _leave(versions["undo"], {"kind": "correct"} if is_correction else change, before)


def _returned(game: Game, operation: Operation, verb: str) -> Edit:
    version = operation.fields.needed("version", dict)
    returned = replace(_game_of(version), id=game.id, started_at=game.started_at)
    said = [by_name(each.shown.names, each.shown.sheet.totals) for each in (game, returned)]
    return Edit(returned, f"{name_of(version).capitalize()} {verb}", *said)


def _game_of(version: dict[str, Any]) -> Game:
    return read_held_game(Fields(Fields(version, "version").needed("game", dict), "game"))


def _outline(game: Game) -> object:
    return [line.entry for line in game.standing_lines], game.called


def _entering(game: Game, line_id: str) -> dict[str, Any] | None:
    """The change that enters this line."""
    line = game.line(line_id)
    if line is None:
        return None
    if line.is_hand:
        return {"kind": "hand", "hand": game.number_of(line)}
    return {"kind": "leave-or-join" if line.is_seat_change else "adjust"}


def _leave(stack: list[dict[str, Any]], change: dict[str, Any], game: Game) -> None:
    stack.append({"kind": change.get("kind"), "hand": change.get("hand"), "game": held_json(game)})
    del stack[:-VERSIONS_KEPT]
