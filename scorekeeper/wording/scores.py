"""Words for what stands on a sheet."""

import unicodedata
from collections.abc import Iterator, Sequence

from scorekeeper.hearts.entries import (
    HAND_POINTS,
    QUEEN_POINTS,
    Adjustment,
    Entry,
    Hand,
    Result,
    SeatChange,
)
from scorekeeper.language import N_, _, joined, listed, ngettext
from scorekeeper.model import EVENED, SET_ASIDE, STARTING_TOTAL, Game, Line

_WAYS = {"add": N_("added"), "subtract": N_("subtracted")}


def labelled(label: object, words: object) -> str:
    return _("%(label)s: %(words)s", label=label, words=words)


def before_figures(name: str) -> str:
    """A name written from right to left would draw the figures after it to its other side."""
    leftward = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"{name}\N{LEFT-TO-RIGHT MARK}" if leftward else name


def by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=True))


def totals_of(game: Game) -> str:
    return by_name(game.shown.names, game.shown.sheet.totals)


def verdict(names: Sequence[str], winners: Sequence[int]) -> str:
    if not winners:
        return _("Unfinished")
    who = listed(names[seat] for seat in winners)
    return ngettext("%(names)s wins", "%(names)s share the win", len(winners), names=who)


def note_of(note: str) -> str:
    return note.replace(SET_ASIDE, _(SET_ASIDE))


def reason_of(adjustment: Adjustment) -> str:
    reason = adjustment.reason
    return _(reason) if reason in (STARTING_TOTAL, EVENED) else reason


def describe(entry: Entry, names: Sequence[str]) -> str:
    if isinstance(entry, Adjustment):
        points = f"{names[entry.seat]} {entry.points:+d}"
        why = reason_of(entry) or (entry.ends_hand and _("penalty"))
        return labelled(points, why) if why else points
    if isinstance(entry, SeatChange):
        return listed(_moves(entry, names))
    if isinstance(entry, Hand):
        return joined("; ", [by_name(names, entry.points), *_hand_details(entry, names)])
    as_written = not isinstance(entry, Result) and _("kept as written")
    return joined("; ", [by_name(names, entry.scores), as_written])


def title_of(game: Game, line: Line) -> str:
    """What to call a line at the start of a sentence."""
    if line.is_hand:
        return _("Hand %(number)s", number=game.number_of(line))
    if line in game.starting_lines:
        return _("Starting totals")
    return _("Change of players") if line.is_seat_change else _("Adjustment")


def next_hand(game: Game) -> str:
    number, limit = game.sheet.upcoming.number, game.rules.hand_limit
    hand = N_("Hand %(number)s of %(limit)s") if number <= limit else N_("Hand %(number)s")
    target = _("to %(target)s", target=game.rules.target)
    return f"{_(hand, number=number, limit=limit)} · {target}"


def moon_news(game: Game) -> str:
    """Who shot the moon or the sun in the last hand, if anyone did."""
    hand = game.hand_lines[-1].entry if game.hand_lines else None
    if not isinstance(hand, Hand) or hand.shooter is None:
        return ""
    sun, moon = N_("%(name)s shot the sun!"), N_("%(name)s shot the moon!")
    return _(sun if hand.sun and game.rules.sun else moon, name=game.names[hand.shooter])


def outlook(game: Game, names: Sequence[str]) -> str:
    """What can end a running game."""
    sheet, rules = game.sheet, game.rules
    if sheet.playing_off:
        return _("Tied for lowest, so play on")
    if sheet.upcoming.number == rules.hand_limit:
        return _("This is the last hand")
    highest = max(sheet.totals[seat] for seat in sheet.seated)
    ends_on = rules.target + rules.exact_reset
    if highest > 0 and ends_on - highest < HAND_POINTS:
        who = listed((names[seat] for seat in sheet.seated if sheet.totals[seat] == highest), "or")
        return _(
            "The game can end if %(name)s takes %(points)s", name=who, points=ends_on - highest
        )
    if rules.hand_limit:
        ends = N_("The game ends after hand %(limit)s, or when someone reaches %(target)s")
        return _(ends, limit=rules.hand_limit, target=ends_on)
    return _("The game ends when someone reaches %(target)s", target=ends_on)


def what_moved(before: Game, after: Game) -> str:
    """How a change moved the totals and the result, if it did."""
    old, new = before.sheet, after.sheet
    was = {before.seating[seat]: old.totals[seat] for seat in old.played}
    moves = [
        f"{after.names[seat]} {was[first]} → {new.totals[seat]}"
        for seat, first in enumerate(after.seating)
        if seat in new.played and was.get(first, new.totals[seat]) != new.totals[seat]
    ]
    said = [", ".join(moves) + "."] if moves else []
    if old.over and not new.over:
        said.append(_("The game is open again."))
    elif {after.seating[s] for s in new.winners} != {before.seating[s] for s in old.winners}:
        who, count = listed(after.names[seat] for seat in new.winners), len(new.winners)
        said.append(
            ngettext("Now %(names)s wins.", "Now %(names)s share the win.", count, names=who)
        )
    return " ".join(said)


def _moves(change: SeatChange, names: Sequence[str]) -> Iterator[str]:
    if change.leaves is not None:
        yield _("%(name)s stopped playing", name=names[change.leaves])
    if change.joins is not None:
        took_over, came = N_("%(name)s took over"), N_("%(name)s joined on %(total)s")
        yield _(
            took_over if change.total is None else came,
            name=names[change.joins],
            total=change.total,
        )


def _hand_details(hand: Hand, names: Sequence[str]) -> Iterator[str]:
    """What the points alone don't say."""
    if hand.shooter is not None:
        yield joined(", ", [_("sun") if hand.sun else _("moon"), hand.moon and _(_WAYS[hand.moon])])
    if hand.queen is not None and hand.points.count(QUEEN_POINTS) == 2:
        yield _("queen to %(name)s", name=names[hand.queen])
    if hand.jack is not None:
        yield _("jack to %(name)s", name=names[hand.jack])
    if hand.no_tricks:
        yield _("no trick for %(names)s", names=listed(names[seat] for seat in hand.no_tricks))
