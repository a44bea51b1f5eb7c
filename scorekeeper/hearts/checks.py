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
from scorekeeper.language import N_, _

NO_SUCH_SEAT = N_("Choose one of the players at this table.")
SMALL_NUMBERS = (
    "no",
    N_("one"),
    N_("two"),
    N_("three"),
    N_("four"),
    N_("five"),
    N_("six"),
    N_("seven"),
    N_("eight"),
    N_("nine"),
)


def bad_points(names: Sequence[str], seat: int) -> Refusal:
    message = _("%(name)s’s points must be a whole number from 0 to 26.", name=names[seat])
    return Refusal(message, f"points-{seat}")


def possible_hand(hand: Hand, names: Sequence[str]) -> Hand:
    """The hand with its queen taker worked out, or a Refusal if no deal could produce it.

    These checks hold under any house rules, so every stored or exported hand passes them.
    """
    _check_points(hand.points, names)
    for field in ("queen", "jack"):
        if getattr(hand, field) not in (None, *range(len(names))):
            raise Refusal(_(NO_SUCH_SEAT), field)
    if hand.moon not in (None, *MoonWay):
        raise Refusal(_("A moon is either added to the others or subtracted."), "moon")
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
            raise Refusal(_("Say who took the jack of diamonds."), "jack")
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
        raise Refusal(_("A hand needs points for each of the %(count)s players.", count=len(names)))
    for seat, taken in enumerate(points):
        if not 0 <= taken <= HAND_POINTS:
            raise bad_points(names, seat)
    if points.count(HAND_POINTS) == len(points) - 1 and 0 in points:
        looks = N_("That looks like %(name)s’s moon: give %(name)s 26 and the others 0.")
        raise Refusal(_(looks, name=names[points.index(0)]))
    if off := sum(points) - HAND_POINTS:
        by = _(SMALL_NUMBERS[abs(off)]) if abs(off) < len(SMALL_NUMBERS) else abs(off)
        too_many = N_("That makes %(sum)s, %(by)s too many. A hand holds 26 points.")
        short = N_("That makes %(sum)s, %(by)s short. A hand holds 26 points.")
        raise Refusal(_(too_many if off > 0 else short, sum=sum(points), by=by))
    if max(points) < QUEEN_POINTS:
        raise Refusal(_("Whoever took the queen of spades has at least 13, and nobody here does."))


def _queen_taker(hand: Hand, names: Sequence[str]) -> int | None:
    could = [seat for seat, taken in enumerate(hand.points) if taken >= QUEEN_POINTS]
    if hand.queen is None:
        return could[0] if len(could) == 1 else None
    if hand.queen not in could:
        said = N_("%(name)s can’t have the queen with %(points)s: she is worth 13.")
        raise Refusal(_(said, name=names[hand.queen], points=hand.points[hand.queen]), "queen")
    return hand.queen


def _check_sun(hand: Hand, names: Sequence[str]) -> None:
    if hand.shooter is None:
        raise Refusal(_("A sun takes every trick, so one player must have all 26 points."), "sun")
    if hand.jack is not None and hand.jack != hand.shooter:
        said = N_("A sun takes every trick, so %(name)s has the jack, not %(other)s.")
        raise Refusal(_(said, name=names[hand.shooter], other=names[hand.jack]), "sun")


def _check_no_trick(hand: Hand, seat: int, names: Sequence[str]) -> None:
    if seat not in range(len(names)):
        raise Refusal(_(NO_SUCH_SEAT), "no_tricks")
    if hand.points[seat] or seat == hand.jack:
        points = N_("%(name)s has points, so must have taken a trick.")
        jack = N_("%(name)s has the jack, so must have taken a trick.")
        raise Refusal(_(points if hand.points[seat] else jack, name=names[seat]), "no_tricks")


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
    if hand.moon is None:
        message = N_("%(name)s shot the moon. Choose: add %(value)s to the others, or subtract it.")
    elif rules.moon == MoonRule.CHOOSE_FLOOR:
        message = N_(
            "%(name)s has %(total)s, and subtracting needs a total of at least %(value)s."
            " This moon adds to the others."
        )
    elif rules.moon == MoonRule.ADD:
        message = N_("At this table a moon always adds to the others.")
    else:
        message = N_("At this table a moon is always subtracted from the shooter.")
    value = moon_value(rules, hand.sun)
    raise Refusal(_(message, name=names[shooter], total=totals[shooter], value=value), "moon")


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
        title = _("hand %(number)s", number=row.turn.number) if row.turn else _("an adjustment")
        check_at_table(row.entry, seated, names, title)
        seated = row.seated


def check_at_table(entry: Entry, seated: tuple[int, ...], names: Sequence[str], title: str) -> None:
    """Refuses an entry that can't have happened with these seats taken. `title` names it."""
    involved: set[int | None] = set()
    if isinstance(entry, SeatChange):
        if entry.joins not in (None, *range(len(names))):
            raise Refusal(_(NO_SUCH_SEAT))
        if entry.joins is not None and entry.joins in seated:
            raise Refusal(_("%(name)s is playing already.", name=names[entry.joins]))
        if entry.leaves not in (None, *seated):
            raise Refusal(_("Only someone who is at the table can leave it."))
        check_table_size(len(seated_after(entry, seated)))
    elif isinstance(entry, Adjustment):
        involved = {entry.seat}
    elif isinstance(entry, Hand):
        involved = {entry.jack, *entry.no_tricks, *(s for s, n in enumerate(entry.points) if n)}
    for seat, name in enumerate(names):
        if seat in involved and seat not in seated:
            raise Refusal(_("%(name)s was not at the table for %(what)s.", name=name, what=title))


def check_table_size(count: int, most: int = MAX_SEATS) -> None:
    if not MIN_SEATS <= count <= most:
        raise Refusal(_("Hearts needs 3 to 6 players, not %(count)s.", count=count))
