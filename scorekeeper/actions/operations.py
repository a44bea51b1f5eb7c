"""Applying an operation to a game. It is pure; static/js/hearts/operations.js is its twin."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from scorekeeper.actions import line_edits, seat_edits, undoing
from scorekeeper.actions.editing import CHECK_AGAIN, Conflict, Edit, Operation, digest
from scorekeeper.actions.stories import story
from scorekeeper.formats.checks import as_result, check_limits, table_of
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.seating import in_first_seats
from scorekeeper.language import N_, _, joined, listed, short_day
from scorekeeper.model import Game, Player, clean_group, clean_note
from scorekeeper.wording.house_rules import differences, in_brief
from scorekeeper.wording.scores import by_name


def _start(game: Game, operation: Operation) -> Edit:
    """Its game is the table as it sits down, or a past result. starting.py reads its fields."""
    if game.result_only:
        return Edit(game, _("Result added"), after=by_name(game.names, game.sheet.totals))
    said = joined(". ", [listed(game.names), in_brief(game.rules)])
    return Edit(replace(game, started_at=operation.at), _("Game started"), after=said)


def _rules(game: Game, operation: Operation) -> Edit:
    rules = HouseRules.from_dict(operation.fields.values)
    before, after = differences(game.rules, rules), differences(rules, game.rules)
    return Edit(replace(game, rules=rules), _("Rules changed"), before, after)


def _details(game: Game, operation: Operation) -> Edit:
    """Whichever of the date, the note and the group it gives."""
    fields = operation.fields
    read: dict[str, Any] = {
        "day": fields.day("day"),
        "note": clean_note(fields.maybe("note", str) or ""),
        "group": clean_group(fields.maybe("group", str)),
    }
    new = replace(game, **{name: read[name] for name in read if name in fields.values})
    if replace(new, group=game.group) == game:
        return Edit(new, _("Group changed"), *(each.group or _("No group") for each in (game, new)))
    return Edit(new, _("Date or note changed"), _details_in_words(game), _details_in_words(new))


def _details_in_words(game: Game) -> str:
    return joined(". ", [joined(", ", [short_day(game.day), game.group]), game.note])


def _result(game: Game, operation: Operation) -> Edit:
    names = table_of(operation.fields.each("names", str))
    totals = operation.fields.each("totals", int)
    if not game.result_only:
        raise Conflict(_("This game has its hands, so correct those."))
    if not len(names) == len(totals) == len(game.players):
        raise Conflict(_("To change how many played, delete this result and add it again."))
    if (names, totals) == (game.names, game.sheet.totals):
        return Edit(game)
    table = replace(game, players=tuple(Player("", name) for name in names), lines=())
    before, after = by_name(game.names, game.sheet.totals), by_name(names, totals)
    return Edit(as_result(table, totals), _("Result corrected"), before, after)


def _delete(game: Game, _operation: Operation) -> Edit:
    return Edit(replace(game, binned=True), _("Game moved to the bin"))


def _restore(game: Game, _operation: Operation) -> Edit:
    return Edit(replace(game, binned=False), _("Game restored from the bin"))


def _compare(game: Game, _operation: Operation) -> Edit:
    """Changes nothing. A phone sends it when it has lines that the computer has lost."""
    return Edit(game)


KINDS: dict[str, Callable[[Game, Operation], Edit]] = {
    "start": _start,
    "hand": line_edits.hand,
    "correct": line_edits.correct,
    "adjust": line_edits.adjust,
    "undo": undoing.undo,
    "redo": undoing.redo,
    "remove": line_edits.remove,
    "put-back": line_edits.put_back,
    "call": line_edits.call,
    "resume": line_edits.resume,
    "leave-or-join": seat_edits.leave_or_join,
    "seats": seat_edits.reorder,
    "player": seat_edits.wrong_player,
    "turn": seat_edits.turn,
    "rules": _rules,
    "details": _details,
    "result": _result,
    "delete": _delete,
    "restore": _restore,
    "compare": _compare,
}


def apply(game: Game, operation: Operation) -> Edit:
    """What the operation makes of the game, or a Refusal that says why it can't."""
    if operation.kind not in KINDS:
        raise Refusal(f"“kind” must be one of: {', '.join(KINDS)}.")
    if game.binned and operation.kind not in ("delete", "restore", "compare"):
        raise Conflict(_("This game is in the bin. Restore it before changing it."))
    if game.line(operation.new_line_id):  # an import has brought its line here already
        return Edit(game)
    edit = KINDS[operation.kind](game, operation)
    if edit.game == game and operation.kind != "start":  # it is as was asked already
        return Edit(game)
    if operation.seen and operation.seen != fingerprint(game, operation.kind, operation.line_id):
        raise Conflict(_changed_meanwhile(operation.kind, edit))
    if game.result_only and len(edit.game.standing_lines) != 1:
        raise Conflict(_("Only this game’s result is known, so it has no sheet to change."))
    check_limits(edit.game)
    return edit


def fingerprint(game: Game, kind: str, line_id: str | None = None) -> str:
    """What a form carries as `seen`: all that an operation of this kind relies on or overwrites."""
    if kind in ("correct", "adjust", "remove") and (line := game.line(line_id)):
        return digest(asdict(in_first_seats(line.entry, game.seating)))
    sheet = game.sheet
    match kind:
        case "undo" | "redo":
            return digest(story(game), game.rules, game.day, game.note, game.group)
        case "call" | "result":
            return digest(game.names, sheet.totals)
        case "leave-or-join":
            return digest(sorted(game.seating[seat] for seat in sheet.seated))
        case "rules":
            return digest(game.rules.as_dict())
        case "details":
            return digest(game.day, game.note, game.group)
    return ""


def _changed_meanwhile(kind: str, edit: Edit) -> str:
    now_reads = {
        "call": N_("The totals have changed meanwhile, to %(after)s."),
        "leave-or-join": N_("The players have changed meanwhile."),
        **dict.fromkeys(("undo", "redo"), N_("The game has gone on meanwhile.")),
    }.get(kind, N_("That was changed meanwhile, to “%(before)s”."))
    return f"{_(now_reads, before=edit.before, after=edit.after)} {_(CHECK_AGAIN)}"
