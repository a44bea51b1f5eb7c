"""The operations that change who sits where, and who deals."""

from dataclasses import replace

from scorekeeper.actions.editing import Conflict, Edit, Operation
from scorekeeper.actions.line_edits import inserted, named_line, seat_of
from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.entries import SeatChange
from scorekeeper.hearts.passing import Turn, pass_cycle
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.sheet import Sheet
from scorekeeper.language import _
from scorekeeper.model import (
    MAX_ADJUSTMENT,
    MAX_PLAYERS,
    Game,
    Line,
    Player,
    clean_name,
    search_key,
)
from scorekeeper.wording.house_rules import turn_in_words
from scorekeeper.wording.scores import describe


def totals_on_offer(sheet: Sheet) -> dict[str, int]:
    """Where a newcomer can start, by the name that a form gives it."""
    totals = [sheet.totals[seat] for seat in sheet.seated]
    average = (2 * sum(totals) + len(totals)) // (2 * len(totals))  # a half rounds up
    return {"highest": max(totals), "average": average, "lowest": min(totals)}


def leave_or_join(game: Game, operation: Operation) -> Edit:
    """Someone `leaves`, `name` joins, or both. This takes the place of any `line` that it names."""
    fields = operation.fields
    name = clean_name(typed, "name") if (typed := fields.maybe("name", str)) else ""
    if fields.maybe("leaves", int) is None and not name:
        raise Refusal(_("Choose who leaves, or name who joins."))
    old = named_line(game, operation.line_id) if operation.line_id else None
    if old is None and game.sheet.over:
        raise Conflict(_("The game is over. Start a new game from it instead."))
    before = describe(old.entry, game.names) if old else ""
    sheet = game.sheet_before(old)
    if old:
        game = _without_change(game, old, name)
    leaves = _seated(game, sheet, fields, "leaves")
    game, entry = _joining(game, sheet, name, fields) if name else (game, SeatChange(leaves))
    line, said = Line(operation.new_line_id, entry, operation.at), describe(entry, game.names)
    if old is None:
        return Edit(inserted(game, line), said)
    place = [each.id for each in game.lines].index(old.id) + 1
    lines = (*game.lines[:place], line, *game.lines[place:])
    return Edit(replace(game, lines=lines), _("Change of players corrected"), before, said)


def reorder(game: Game, operation: Operation) -> Edit:
    firsts = operation.fields.maybe("seat", list) or []
    order = [seat_of(game, first, f"seat-{seat}") for seat, first in enumerate(firsts)]
    if tuple(sorted(order)) != game.sheet.seated:
        raise Refusal(_("Give each player exactly one seat."))
    chosen = iter(order)  # those who have left keep their columns
    moved = game.reseated([next(chosen) if s in order else s for s in range(len(game.names))])
    return Edit(
        moved, _("Seats reordered"), ", ".join(game.shown.names), ", ".join(moved.shown.names)
    )


def wrong_player(game: Game, operation: Operation) -> Edit:
    """Puts the right person in a seat. The seat's scores become theirs."""
    seat = seat_of(game, operation.fields.maybe("seat", int), "seat")
    name = clean_name(operation.fields.maybe("name", str) or "", "name")
    other = _seat_named(game, name)
    if other == seat:
        return Edit(game)
    if other is not None:
        raise Refusal(
            _("%(name)s already has a seat in this game.", name=game.names[other]), "name"
        )
    return Edit(_renamed(game, seat, name), _("Player changed"), game.names[seat], name)


def turn(game: Game, operation: Operation) -> Edit:
    """Sets the pass and dealer of the next hand, which the sender takes to be hand `number`."""
    fields, old = operation.fields, game.sheet.upcoming
    direction = fields.maybe("direction", str) or ""
    if game.sheet.over:
        raise Conflict(_("The game is over, so there is no next hand."))
    if fields.maybe("number", int) not in (None, old.number):
        raise Conflict(
            _("The next hand is now hand %(number)s. Check, and save again.", number=old.number)
        )
    if direction not in pass_cycle(game.rules.passing, len(game.sheet.seated)):
        raise Refusal(_("Choose one of this table’s passes."), "direction")
    new = Turn(old.number, direction, seat_of(game, fields.maybe("dealer", int), "dealer"))
    if new == old:
        return Edit(game)
    earlier = tuple(each for each in game.set_turns if each.number < new.number)
    said = [turn_in_words(each.direction, game.names[each.dealer]) for each in (old, new)]
    what = _("Pass and dealer set for hand %(number)s", number=new.number)
    return Edit(replace(game, set_turns=(*earlier, new)), what, *said)


def _seat_named(game: Game, name: str) -> int | None:
    keys = [search_key(each) for each in game.names]
    return keys.index(search_key(name)) if search_key(name) in keys else None


def _renamed(game: Game, seat: int, name: str) -> Game:
    """A player who has only a name is looked up when the game is committed."""
    return replace(
        game, players=(*game.players[:seat], Player("", name), *game.players[seat + 1 :])
    )


def _without_change(game: Game, old: Line, name: str) -> Game:
    """Takes off a change that is being corrected. A new name gets its newcomer's column."""
    if old.removed or not isinstance(old.entry, SeatChange):
        raise Conflict(_("That change of players was taken off the sheet meanwhile."))
    joined = old.entry.joins
    first_time = joined not in game.sheet_before(old).played
    if joined is not None and first_time and name and _seat_named(game, name) is None:
        game = _renamed(game, joined, name)
    return game.with_line(replace(old, removed=True))


def _joining(game: Game, sheet: Sheet, name: str, fields: Fields) -> tuple[Game, SeatChange]:
    """A newcomer sits on the left of `after`, or else of whoever leaves, or else last."""
    seat, leaves = _seat_named(game, name), _seated(game, sheet, fields, "leaves")
    if seat is None:
        seat = len(game.players)
        if seat >= MAX_PLAYERS:
            raise Refusal(
                _("A game has room for %(most)s people in all. Start a new one.", most=MAX_PLAYERS)
            )
        game = game.with_player(Player("", name))
    if seat in sheet.seated:
        raise Refusal(_("%(name)s is playing already.", name=game.names[seat]), "name")
    total, start = fields.maybe("total", int), fields.maybe("start", str)
    if total is not None and not -MAX_ADJUSTMENT <= total < game.rules.target:
        raise Refusal(
            _("%(name)s must start below %(target)s.", name=name, target=game.rules.target), "total"
        )
    if total is None and (start or leaves is None):
        offered = totals_on_offer(sheet)
        usual = sheet.totals[seat] if seat in sheet.played else offered["highest"]
        total = offered.get(start or "", usual)
    entry, after = SeatChange(leaves, seat, total), _seated(game, sheet, fields, "after")
    beside = leaves if after is None else after
    if beside is None or seat in sheet.played:  # someone who comes back has their old place
        return game, entry
    order = [other for other in range(len(game.players)) if other != seat]
    order.insert(order.index(beside) + 1, seat)
    return game.reseated(order), entry.reseated(order)


def _seated(game: Game, sheet: Sheet, fields: Fields, field: str) -> int | None:
    if (first_seat := fields.maybe(field, int)) is None:
        return None
    seat = seat_of(game, first_seat, field)
    if seat not in sheet.seated:
        raise Refusal(_("%(name)s has left the game.", name=game.names[seat]), field)
    return seat
