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
from scorekeeper.language import N_, _, capitalised
from scorekeeper.model import Game
from scorekeeper.store.versions import Versions
from scorekeeper.wording.scores import totals_of

VERSIONS_KEPT = 20
UNDONE = N_("%(what)s undone")
OPPOSITE = {"undo": "redo", "redo": "undo"}
# What each kind of change is called. Any other, such as deleting the game, leaves no version.
NAMES = {
    "hand": N_("hand %(number)s"),
    "correct": N_("correction"),
    "adjust": N_("points"),
    "remove": N_("removal"),
    "put-back": N_("putting back"),
    "call": N_("early end"),
    "resume": N_("playing on"),
    "leave-or-join": N_("new players"),
    "seats": N_("new seats"),
    "player": N_("new name"),
    "turn": N_("new pass"),
    "rules": N_("new rules"),
    "details": N_("new details"),
    "result": N_("correction"),
    "choice": N_("choice"),
}


def name_of(change: dict[str, Any]) -> str:
    return _(NAMES.get(str(change.get("kind")), NAMES["correct"]), number=change.get("hand"))


def last_thing(game: Game) -> dict[str, Any] | None:
    """What Undo takes back where there is no version: the early end, or else the last line."""
    if game.sheet.called:
        return {"kind": "call"}
    return _entering(game, game.standing_lines[-1].id) if game.standing_lines else None


def undo(game: Game, operation: Operation) -> Edit:
    if "version" in operation.fields.values:
        return _returned(game, operation, UNDONE)
    if operation.line_id == line_edits.CALL or (game.sheet.called and not operation.line_id):
        return line_edits.resume(game, operation)
    if not (operation.line_id or game.standing_lines):
        raise Refusal(_("There is nothing to undo."))
    line = line_edits.named_line(game, operation.line_id or game.standing_lines[-1].id)
    return line_edits.taken_off(game, line, UNDONE)


def redo(game: Game, operation: Operation) -> Edit:
    if "version" not in operation.fields.values:
        raise Refusal(_("There is nothing to redo."))
    return _returned(game, operation, N_("%(what)s redone"))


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


def _returned(game: Game, operation: Operation, sentence: str) -> Edit:
    version = operation.fields.needed("version", dict)
    returned = replace(_game_of(version), id=game.id, started_at=game.started_at)
    what = capitalised(_(sentence, what=name_of(version)))
    return Edit(returned, what, totals_of(game), totals_of(returned))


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
