"""Whether a hand can have happened, and whether the house rules take it."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.hearts.entries import (
    HAND_POINTS,
    QUEEN_POINTS,
    Adjustment,
    Entry,
    Hand,
    SeatChange,
)
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS, HouseRules, MoonRule, MoonWay
from scorekeeper.hearts.scoring import moon_value, moon_ways
from scorekeeper.hearts.sheet import Sheet, seated_after

SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def bad_points(names: Sequence[str], seat: int) -> Refusal:
    message = f"{names[seat]}’s points must be a whole number from 0 to {HAND_POINTS}."
    return Refusal(message, f"points-{seat}")


def possible_hand(hand: Hand, names: Sequence[str]) -> Hand:
    """The hand with its queen taker worked out, or a Refusal if no deal could produce it.

    These checks hold under any house rules, so every stored or exported hand passes them.
    """
    _check_points(hand.points, names)
    for field in ("queen", "jack"):
        if getattr(hand, field) not in (None, *range(len(names))):
            raise Refusal(f"Whoever took the {field} must be at this table.", field)
    if hand.moon not in (None, *MoonWay):
        raise Refusal("A moon is either added to the others or subtracted.", "moon")
    if hand.sun:
        _check_sun(hand, names)
    for seat in hand.no_tricks:
        _check_no_trick(hand, seat, names)
    return replace(
        hand,
        queen=_queen_taker(hand, names),
        no_tricks=tuple(sorted(set(hand.no_tricks))),
        moon=None if hand.shooter is None else hand.moon,
    )


def under_rules(hand: Hand, rules: HouseRules) -> Hand:
    """Without the marks of any rule that is off."""
    return replace(
        hand,
        jack=hand.jack if rules.jack else None,
        no_tricks=hand.no_tricks if rules.no_tricks else (),
    )


def entered_hand(
    hand: Hand,
    names: Sequence[str],
    rules: HouseRules,
    totals: Sequence[int],
    correcting: Hand | None = None,
) -> Hand:
    """The hand as it will be recorded, after the checks that hold on entry only.

    `totals` are those before the hand. `correcting` is the recorded hand that this one replaces.
    """
    hand = possible_hand(under_rules(hand, rules), names)
    if rules.jack and hand.jack is None:
        if hand.sun:
            hand = replace(hand, jack=hand.shooter)
        elif jack_is_needed(rules, correcting):
            raise Refusal("Say who took the jack of diamonds.", "jack")
    if hand.shooter is not None:
        hand = replace(hand, moon=_moon_way(hand, hand.shooter, names, rules, totals, correcting))
    return _with_dormant_marks(hand, rules, correcting) if correcting else hand


def jack_is_needed(rules: HouseRules, correcting: Hand | None) -> bool:
    """A hand from before the jack was turned on can be corrected without naming its taker."""
    return rules.jack and (correcting is None or correcting.jack is not None)


def recorded_way(correcting: Hand | None, rules: HouseRules, shooter: int, sun: bool) -> str | None:
    """The way that stands in a correction: that of a moon by the same seat, worth no less."""
    if correcting is None or correcting.shooter != shooter:
        return None
    return correcting.moon if moon_value(rules, sun) <= moon_value(rules, correcting.sun) else None


def _check_points(points: Sequence[int], names: Sequence[str]) -> None:
    if len(points) != len(names):
        raise Refusal(f"A hand needs points for each of the {len(names)} players.")
    for seat, taken in enumerate(points):
        if not 0 <= taken <= HAND_POINTS:
            raise bad_points(names, seat)
    if points.count(HAND_POINTS) == len(points) - 1 and 0 in points:
        shooter = names[points.index(0)]
        raise Refusal(f"That looks like {shooter}’s moon: give {shooter} 26 and the others 0.")
    if off := sum(points) - HAND_POINTS:
        by = SMALL_NUMBERS[abs(off)] if abs(off) < len(SMALL_NUMBERS) else abs(off)
        fault = "too many" if off > 0 else "short"
        raise Refusal(f"That makes {sum(points)}, {by} {fault}. A hand holds 26 points.")
    if max(points) < QUEEN_POINTS:
        raise Refusal("Whoever took the queen of spades has at least 13, and nobody here does.")


def _queen_taker(hand: Hand, names: Sequence[str]) -> int | None:
    could = [seat for seat, taken in enumerate(hand.points) if taken >= QUEEN_POINTS]
    if hand.queen is None:
        return could[0] if len(could) == 1 else None
    if hand.queen not in could:
        name, taken = names[hand.queen], hand.points[hand.queen]
        raise Refusal(f"{name} can’t have the queen with {taken}: she is worth 13.", "queen")
    return hand.queen


def _check_sun(hand: Hand, names: Sequence[str]) -> None:
    if hand.shooter is None:
        raise Refusal("A sun takes every trick, so one player must have all 26 points.", "sun")
    if hand.jack is not None and hand.jack != hand.shooter:
        shooter, taker = names[hand.shooter], names[hand.jack]
        raise Refusal(f"A sun takes every trick, so {shooter} has the jack, not {taker}.", "sun")


def _check_no_trick(hand: Hand, seat: int, names: Sequence[str]) -> None:
    if seat not in range(len(names)):
        raise Refusal("Whoever took no trick must be at this table.", "no_tricks")
    if hand.points[seat] or seat == hand.jack:
        held = "points" if hand.points[seat] else "the jack"
        raise Refusal(f"{names[seat]} has {held}, so must have taken a trick.", "no_tricks")


def _moon_way(
    hand: Hand,
    shooter: int,
    names: Sequence[str],
    rules: HouseRules,
    totals: Sequence[int],
    correcting: Hand | None,
) -> str:
    recorded = recorded_way(correcting, rules, shooter, hand.sun)
    ways = moon_ways(rules, totals[shooter], hand.sun)
    if recorded and (hand.moon in (None, recorded) or hand.moon == rules.moon):
        return recorded
    if hand.moon is None and len(ways) == 1:
        return ways[0]
    if hand.moon is not None and hand.moon in ways:
        return hand.moon
    name, value = names[shooter], moon_value(rules, hand.sun)
    if hand.moon is None:
        message = f"{name} shot the moon. Choose: add {value} to the others, or subtract it."
    elif rules.moon == MoonRule.CHOOSE_FLOOR:
        message = (
            f"{name} has {totals[shooter]}, and subtracting needs a total of at least {value}."
            " This moon adds to the others."
        )
    elif rules.moon == MoonRule.ADD:
        message = "At this table a moon always adds to the others."
    else:
        message = "At this table a moon is always subtracted from the shooter."
    raise Refusal(message, "moon")


def _with_dormant_marks(hand: Hand, rules: HouseRules, old: Hand) -> Hand:
    """Keeps what a rule that is now off had recorded, as far as it still fits the hand."""
    if not rules.sun and old.sun and hand.shooter == old.shooter and hand.jack in (None, old.jack):
        hand = replace(hand, sun=True)
    fits = old.jack not in hand.no_tricks and (not hand.sun or old.jack == hand.shooter)
    if not rules.jack and fits:
        hand = replace(hand, jack=old.jack)
    if not rules.no_tricks:
        kept = tuple(seat for seat in old.no_tricks if not hand.points[seat] and seat != hand.jack)
        hand = replace(hand, no_tricks=kept)
    return hand


def check_seated(sheet: Sheet, names: Sequence[str]) -> None:
    """Refuses a sheet with too few or too many at the table, or a line for someone who wasn't."""
    seated = sheet.starters
    check_table_size(len(seated))
    for row in sheet.rows:
        check_at_table(row.entry, seated, names, f"hand {row.turn.number}" if row.turn else "that")
        seated = row.seated


def check_at_table(entry: Entry, seated: tuple[int, ...], names: Sequence[str], title: str) -> None:
    """Refuses an entry that can't have happened with these seats taken. `title` names it."""
    involved: set[int | None] = set()
    if isinstance(entry, SeatChange):
        if entry.joins not in (None, *range(len(names))):
            raise Refusal("Whoever joins must have a seat in this game.")
        if entry.joins is not None and entry.joins in seated:
            raise Refusal(f"{names[entry.joins]} would join while already at the table.")
        if entry.leaves not in (None, *seated):
            raise Refusal("Only someone who is at the table can leave it.")
        check_table_size(len(seated_after(entry, seated)))
    elif isinstance(entry, Adjustment):
        involved = {entry.seat}
    elif isinstance(entry, Hand):
        involved = {entry.jack, *entry.no_tricks, *(s for s, n in enumerate(entry.points) if n)}
    for seat, name in enumerate(names):
        if seat in involved and seat not in seated:
            raise Refusal(f"{name} was not at the table for {title}.")


def check_table_size(count: int, most: int = MAX_SEATS) -> None:
    if not MIN_SEATS <= count <= most:
        raise Refusal(f"Hearts needs {MIN_SEATS} to {MAX_SEATS} players, not {count}.")
