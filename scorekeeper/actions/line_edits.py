"""The operations that put lines on a sheet, correct them, take them off and put them back."""

from dataclasses import replace
from functools import reduce

from scorekeeper.actions.editing import Conflict, Edit, Operation
from scorekeeper.formats.json_in import read_hand
from scorekeeper.hearts.checks import entered_hand, possible_hand, under_rules
from scorekeeper.hearts.entries import Adjustment, Entry, Hand
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.seating import moved
from scorekeeper.hearts.sheet import Sheet
from scorekeeper.language import N_, _
from scorekeeper.model import MAX_ADJUSTMENT, MAX_REASON, Game, Line, clean_text, safe_id
from scorekeeper.wording.scores import describe, title_of, totals_of

CALL = "call"  # stands for the early end, where an operation names a line
NO_SUCH_LINE = N_("That line is not on this game’s sheet.")
PLAYERS_CHANGED = N_("The players have changed meanwhile. Check the points, and save again.")


def named_line(game: Game, line_id: str | None) -> Line:
    line = game.line(safe_id(line_id or ""))
    if line is None:
        raise Conflict(_(NO_SUCH_LINE))
    return line


def seat_of(game: Game, first_seat: int | None, field: str) -> int:
    if first_seat not in game.seating:
        raise Refusal(_("Choose one of the players."), field)
    return game.seating.index(first_seat)


def recorded_hand(line: Line) -> Hand:
    """What a correction replaces. Scores kept as written recorded nothing of what was taken."""
    return line.entry if isinstance(line.entry, Hand) else Hand(())


def inserted(game: Game, line: Line, before: Line | None = None) -> Game:
    """The game with a new line ahead of another, or at the end. There it reopens the game."""
    if before:  # it goes in as removed and is then put on, which renumbers the passes that were set
        at, gap = game.lines.index(before), replace(line, removed=True)
        return _toggled(replace(game, lines=(*game.lines[:at], gap, *game.lines[at:])), gap)
    return replace(game, lines=(*game.lines, line), called=False)


def hand(game: Game, operation: Operation) -> Edit:
    """The next hand, or a forgotten one that goes in `before` a line."""
    before_id = operation.fields.maybe("before", str)
    before = named_line(game, before_id) if before_id else None
    if before in game.starting_lines:  # no hand was played before the totals that it began from
        before = next(iter(game.lines[len(game.starting_lines) :]), None)
    entry = _entered(game, operation, game.sheet_before(before))
    line = Line(operation.new_line_id, entry, operation.at)
    game = inserted(game, line, before)
    what = N_("Hand %(number)s put in") if before else N_("Hand %(number)s saved")
    return Edit(game, _(what, number=game.number_of(line)), after=describe(entry, game.names))


def correct(game: Game, operation: Operation) -> Edit:
    line = named_line(game, operation.line_id)
    if line.removed or not line.is_hand:
        raise Conflict(_("That hand was taken off the sheet meanwhile. Put it back first."))
    entry = _entered(game, operation, game.sheet_before(line), recorded_hand(line))
    return _corrected(game, line, entry)


def adjust(game: Game, operation: Operation) -> Edit:
    """Points for one player. If it names a `line`, it corrects that adjustment."""
    fields = operation.fields
    old = named_line(game, operation.line_id) if operation.line_id else None
    if old and (old.removed or not isinstance(old.entry, Adjustment)):
        raise Conflict(_("Those points were taken off the sheet meanwhile. Put them back first."))
    seat = seat_of(game, fields.maybe("seat", int), "seat")
    points, reason = fields.maybe("points", int) or 0, clean_text(fields.maybe("reason", str) or "")
    if seat not in game.sheet_before(old).seated:
        raise Refusal(_("%(name)s has left the game.", name=game.names[seat]), "seat")
    if not 1 <= points <= MAX_ADJUSTMENT:
        raise Refusal(
            _("Give a whole number of points from 1 to %(most)s.", most=MAX_ADJUSTMENT), "points"
        )
    if len(reason) > MAX_REASON:
        raise Refusal(_("A reason has at most %(most)s characters.", most=MAX_REASON), "reason")
    if game.sheet.over and not old:
        raise Conflict(_("The game is over. Undo its end to adjust a total."))
    signed = -points if fields.maybe("way", str) == "subtract" else points
    entry = Adjustment(seat, signed, reason, bool(fields.maybe("ends_hand", bool)))
    if old:
        return _corrected(game, old, entry)
    line = Line(operation.new_line_id, entry, operation.at)
    game = inserted(game, line)
    what = N_("Hand %(number)s thrown in") if line.is_hand else N_("Adjustment made")
    return Edit(game, _(what, number=game.number_of(line)), after=describe(entry, game.names))


def call(game: Game, _operation: Operation) -> Edit:
    if game.sheet.over:
        return Edit(game)
    if not game.hand_lines:
        raise Refusal(_("No hand has been played, so nobody can win. Delete the game instead."))
    return Edit(replace(game, called=True), _("Game ended early"), after=totals_of(game))


def resume(game: Game, _operation: Operation) -> Edit:
    return Edit(replace(game, called=False), _("Early end undone"))


def remove(game: Game, operation: Operation) -> Edit:
    return taken_off(game, named_line(game, operation.line_id), N_("%(what)s removed"))


def put_back(game: Game, operation: Operation) -> Edit:
    """What waits on a phone may also put back the early end, or a hand `instead` of the next."""
    if operation.line_id == CALL:
        return call(game, operation)
    line = named_line(game, operation.line_id)
    if not line.removed:
        return Edit(game)
    if operation.fields.maybe("how", str) == "instead":
        game = reduce(_toggled, game.hand_lines[game.number_of(line) - 1 :][:1], game)
    what = _("%(what)s put back", what=title_of(game, line))
    return Edit(_row_toggled(game, line), what, after=describe(line.entry, game.names))


def _entered(game: Game, operation: Operation, sheet: Sheet, old: Hand | None = None) -> Hand:
    """The hand that follows `sheet`. Its `seating` gives the player of each of its columns."""
    seating = operation.fields.each("seating", int) or game.shown.seating
    # Someone who sat down after the game's end has no column on a phone.
    playing = {game.seating[seat] for seat in sheet.present if seat in sheet.seated}
    if len(set(seating)) < len(seating) or not playing <= set(seating) <= set(game.seating):
        raise Refusal(_(PLAYERS_CHANGED))
    names = [game.names[game.seating.index(first)] for first in seating]
    sent = under_rules(read_hand(operation.fields), game.rules)
    in_our_seats = moved(possible_hand(sent, names), seating, game.seating)
    return entered_hand(in_our_seats, game.names, game.rules, sheet.totals, old)


def _corrected(game: Game, line: Line, entry: Entry) -> Edit:
    """The line keeps its id and its place. If it gains or loses a hand's number, the rest move."""
    said = [describe(each, game.names) for each in (line.entry, entry)]
    what, new = _("%(what)s corrected", what=title_of(game, line)), replace(line, entry=entry)
    if new.is_hand != line.is_hand:
        gap = replace(new, removed=True)
        game = _toggled(_toggled(game, line).with_line(gap), gap)
    return Edit(game.with_line(new), what, said[0], said[1])


def taken_off(game: Game, line: Line, sentence: str) -> Edit:
    if line.removed:
        return Edit(game)
    what, said = _(sentence, what=title_of(game, line)), describe(line.entry, game.names)
    return Edit(_row_toggled(game, line), what, before=said)


def _row_toggled(game: Game, line: Line) -> Game:
    for each in game.starting_lines if line in game.starting_lines else [line]:
        if each.removed == line.removed:
            game = _toggled(game, each)
    return game


def _toggled(game: Game, line: Line) -> Game:
    """Takes a line off, or puts it on. A pass or dealer that was set stays with its hand."""
    number = game.number_of(line)
    first_moved, by = (number, 1) if line.removed else (number + 1, -1)

    def renumbered(turn: Turn) -> Turn:
        if turn.line_id == line.id:
            return replace(turn, line_id=None)
        if turn.number >= first_moved:
            return replace(turn, number=turn.number + by)
        own = turn.number == number and not turn.line_id
        return replace(turn, line_id=line.id) if own else turn

    if line.is_hand and first_moved <= len(game.hand_lines):
        game = replace(game, set_turns=tuple(map(renumbered, game.set_turns)))
    return game.with_line(replace(line, removed=not line.removed))
