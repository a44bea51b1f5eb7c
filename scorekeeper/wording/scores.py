"""Words for what stands on a sheet."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from scorekeeper.hearts.entries import (
    HAND_POINTS,
    QUEEN_POINTS,
    Adjustment,
    Entry,
    Hand,
    Result,
    SeatChange,
)
from scorekeeper.model import Game, Line


def listed(words: Iterable[str]) -> str:
    """Joins words as in: Ann, Bob and Cleo."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def either(words: Iterable[str]) -> str:
    """Joins words as in: Ann, Bob or Cleo."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rounded(number: float | Decimal | None, digits: int = 1) -> str:
    """As with a pencil: 7.25 is 7.3."""
    if number is None:
        return "–"
    return str(Decimal(str(number)).quantize(Decimal(10) ** -digits, ROUND_HALF_UP))


def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{rounded(Decimal(str(share)) * 100, digits)}%"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def day_in_words(day: date | None) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}" if day else "No date"


def short_day(day: date | None) -> str:
    return f"{day.day} {day:%b %Y}" if day else "No date"


def before_figures(name: str) -> str:
    """A name written from right to left would draw the figures after it to its other side."""
    leftward = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"{name}\N{LEFT-TO-RIGHT MARK}" if leftward else name


def by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=True))


def verdict(names: Sequence[str], winners: Sequence[int]) -> str:
    who = listed(names[seat] for seat in winners)
    return f"{who} wins" if len(winners) == 1 else f"{who} share the win"


def describe(entry: Entry, names: Sequence[str]) -> str:
    if isinstance(entry, Adjustment):
        why = entry.reason or ("penalty" if entry.ends_hand else "")
        return f"{names[entry.seat]} {entry.points:+d}" + (f": {why}" if why else "")
    if isinstance(entry, SeatChange):
        left = [] if entry.leaves is None else [f"{names[entry.leaves]} stopped playing"]
        how = "took over" if entry.total is None else f"joined on {entry.total}"
        joined = [] if entry.joins is None else [f"{names[entry.joins]} {how}"]
        return listed(left + joined)
    if isinstance(entry, Hand):
        return "; ".join([by_name(names, entry.points), *hand_details(entry, names)])
    return by_name(names, entry.scores) + ("" if isinstance(entry, Result) else "; kept as written")


def title_of(game: Game, line: Line) -> str:
    """What to call a line at the start of a sentence."""
    if line.is_hand:
        return f"Hand {game.number_of(line)}"
    if line in game.starting_lines:
        return "Starting totals"
    return "Change of players" if line.is_seat_change else "Adjustment"


def hand_details(hand: Hand, names: Sequence[str]) -> list[str]:
    """What the points alone don't say."""
    details = []
    if hand.shooter is not None:
        way = {"add": ", added", "subtract": ", subtracted", None: ""}.get(hand.moon, "")
        details.append(("sun" if hand.sun else "moon") + way)
    if hand.queen is not None and hand.points.count(QUEEN_POINTS) == 2:
        details.append(f"queen to {names[hand.queen]}")
    if hand.jack is not None:
        details.append(f"jack to {names[hand.jack]}")
    if hand.no_tricks:
        details.append(f"no trick for {listed(names[seat] for seat in hand.no_tricks)}")
    return details


def moon_news(game: Game) -> str:
    """Who shot the moon or the sun in the last hand, if anyone did."""
    hand = game.hand_lines[-1].entry if game.hand_lines else None
    if not isinstance(hand, Hand) or hand.shooter is None:
        return ""
    return (
        f"{game.names[hand.shooter]} shot the {'sun' if hand.sun and game.rules.sun else 'moon'}!"
    )


def outlook(game: Game, names: Sequence[str]) -> str:
    """What can end a running game."""
    sheet, rules = game.sheet, game.rules
    if sheet.playing_off:
        return "Tied for lowest, so play goes on"
    if sheet.upcoming.number == rules.hand_limit:
        return "This is the last hand"
    highest = max(sheet.totals[seat] for seat in sheet.seated)
    ends_on = rules.target + rules.exact_reset
    if highest > 0 and ends_on - highest < HAND_POINTS:
        who = either(names[seat] for seat in sheet.seated if sheet.totals[seat] == highest)
        return f"The game can end if {who} takes {ends_on - highest}"
    if rules.hand_limit:
        return f"The game ends after hand {rules.hand_limit}, or when someone reaches {ends_on}"
    return f"The game ends when someone reaches {ends_on}"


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
        said.append("The game is open again.")
    elif {after.seating[s] for s in new.winners} != {before.seating[s] for s in old.winners}:
        said.append(f"Now {verdict(after.names, new.winners)}.")
    return " ".join(said)
