"""The proof: whether some numbers are hands of Hearts, and under which house values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import add, sub
from typing import NamedTuple

from scorekeeper.formats.cells import number_in
from scorekeeper.formats.parsed import Scores
from scorekeeper.hearts.checks import possible_hand
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS, Hand
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SUN, MIN_SUN, RULES, HouseRules
from scorekeeper.hearts.sheet import totals_after

USUAL = HouseRules()
MISCOUNT = 10  # the most that a hand is taken to be out by


class Values(NamedTuple):
    """What the jack and taking no trick take off, and what a sun is worth."""

    jack: int = USUAL.jack_value
    no_tricks: int = USUAL.no_tricks_value
    sun: int = USUAL.sun


USUAL_VALUES = Values()


def loose_scores(cells: Iterable[str]) -> Scores:
    return tuple(number or 0 for number in map(number_in, cells))


def minus(after: Scores, before: Scores) -> Scores:
    return tuple(map(sub, after, before))


def plus(one: Scores, other: Scores) -> Scores:
    return tuple(map(add, one, other))


def steps_of(rows: Sequence[Scores]) -> list[Scores]:
    """What each hand scored, if these are running totals. One that has not moved may be blank."""
    steps, before = [], (0,) * len(rows[0]) if rows else ()
    for row in rows:
        step = minus(row, before)
        if not could_be_hand(step) and 0 in row:
            step = tuple(by if total else 0 for total, by in zip(row, step, strict=True))
        steps.append(step)
        before = row if could_be_hand(row) and not could_be_hand(step) else plus(before, step)
    return steps


@lru_cache(maxsize=32_768)  # each guess at a sheet's shape and rules tries the same rows again
def hands_scoring(scores: Scores, jack: bool, values: Values = USUAL_VALUES) -> tuple[Hand, ...]:
    """Every hand that is written this way. A moon written as it was taken has no `moon`."""
    hands = []
    for taker in range(len(scores)) if jack else (None,):
        taken = [score + values.jack * (seat == taker) for seat, score in enumerate(scores)]
        if hand := _moon(taken, taker, values.sun) or _ordinary(taken, taker, values.no_tricks):
            with suppress(Refusal):
                hands.append(possible_hand(hand, ("",) * len(scores)))
    return tuple(hands)


def _moon(taken: list[int], jack: int | None, sun: int) -> Hand | None:
    zeros = taken.count(0)
    for value in (HAND_POINTS, sun):
        if zeros == 1 and taken.count(value) == len(taken) - 1:
            shooter, way = taken.index(0), "add"
        elif zeros == len(taken) - 1 and abs(sum(taken)) == value:
            shooter, way = taken.index(sum(taken)), "subtract" if sum(taken) < 0 else ""
        else:
            continue
        points = tuple(HAND_POINTS * (seat == shooter) for seat in range(len(taken)))
        return Hand(points, jack=jack, sun=value == sun, moon=way or None)
    return None


def _ordinary(taken: list[int], jack: int | None, bonus: int) -> Hand | None:
    no_tricks = tuple(seat for seat, score in enumerate(taken) if score == -bonus)
    points = tuple(0 if seat in no_tricks else score for seat, score in enumerate(taken))
    if sum(points) != HAND_POINTS or HAND_POINTS in points:
        return None
    return Hand(points, jack=jack, no_tricks=no_tricks)


def is_as_taken(hand: Hand) -> bool:
    return hand.shooter is not None and hand.moon is None


def could_be_hand(scores: Scores, values: Values = USUAL_VALUES) -> bool:
    """Whether these could be a hand's scores, not minding columns of people who sat it out."""
    if sum(scores) > HAND_POINTS and max(scores) not in (HAND_POINTS, values.sun):
        return False
    scored = tuple(sorted(filter(None, scores)))
    tables = [row for row in (scored, (*scored, 0), (*scored, 0, 0)) if len(row) > 2]
    return any(hands_scoring(row, jack, values) for row in tables for jack in (False, True))


def nearly_a_hand(row: Scores, values: Values = USUAL_VALUES) -> bool:
    """Whether these could be a hand's scores, allowing for a miscount."""
    return abs(sum(row) - HAND_POINTS) <= MISCOUNT or could_be_hand(row, values)


def as_added(row: Scores) -> Scores:
    """A row with a moon that is written as taken turned into what it usually scores."""
    if sum(row) == HAND_POINTS and row.count(0) == len(row) - 1:
        return tuple(HAND_POINTS - score for score in row)
    return row


def values_for(rows: Sequence[Scores]) -> Values:
    """The usual values, unless others fit every hand, or all but a few of many.

    Nothing else scores below 0, so without such a score a sheet has shown no other value.
    """
    below = Counter(-score for row in rows for score in row if score < 0)
    if not below:
        return USUAL_VALUES
    # A jack falls in every hand, so it doesn't explain a few that are 10 short.
    has_jack = jack_from(rows, USUAL_VALUES) is not None
    usual = sum(could_be_hand(row) and (has_jack or -USUAL.jack_value not in row) for row in rows)
    best, most = USUAL_VALUES, usual
    for bonus in (USUAL.no_tricks_value, *(value for value, _ in below.most_common(3))):
        if most == len(rows) or not RULES["no_tricks_value"].takes(bonus):
            continue
        short = Counter(HAND_POINTS - sum(row) - bonus * row.count(-bonus) for row in rows)
        for jack in (0, *(by for by, times in short.most_common(2) if times > 1)):
            if jack and not RULES["jack_value"].takes(jack):
                continue
            values = Values(jack or USUAL.jack_value, bonus)
            fitting = [row for row in rows if hands_scoring(row, bool(jack), values)]
            scores = {score for row in fitting for score in row} | {0}
            fits = len(fitting) if min(scores) < 0 and max(scores) >= QUEEN_POINTS else 0
            is_plain = fits == len(rows) or (fits > usual + 1 and 4 * fits >= 3 * len(rows))
            if fits > most and is_plain:
                best, most = values, fits
    return best


def proved(rows: Sequence[Scores]) -> int:
    """How many rows are hands as they stand or as running totals, or the totals under a hand."""
    if all(map(could_be_hand, rows)):
        return len(rows)
    steps = steps_of(rows)
    of_points, of_steps = values_for(rows), values_for(steps)
    return sum(
        could_be_hand(row, of_points)
        or could_be_hand(step, of_steps)
        or (
            at > 1
            and could_be_hand(rows[at - 1])
            and minus(row, rows[at - 2]) == as_added(rows[at - 1])
        )
        for at, (row, step) in enumerate(zip(rows, steps, strict=True))
    )


def whole_hands(totals: Scores) -> bool:
    """Whether totals make two hands or more. Each hand adds some number of 26s, also a moon."""
    return sum(totals) > HAND_POINTS and not sum(totals) % HAND_POINTS


def looks_finished(totals: Scores, target: int = USUAL.target) -> bool:
    """Whether one hand could have taken these totals to the target, with somebody well short."""
    return target <= max(totals) < target + HAND_POINTS and min(totals) < target - MISCOUNT


def with_reset(before: Scores, step: Scores, target: int, reset_to: str) -> Scores:
    """What a hand scored, if a total that fell in it had landed on the target and been cut."""
    rules = HouseRules(target, exact_reset=True, reset_to=reset_to)
    [cut], _ = totals_after([0], [target], rules, may_reset=True)
    pairs = zip(before, step, strict=True)
    return tuple(target - was if by < 0 and was + by == cut else by for was, by in pairs)


def jack_from(rows: Sequence[Scores], values: Values) -> int | None:
    """The first hand played with the jack. One hand that makes 16 is only a miscount."""
    plain = {at for at, row in enumerate(rows) if hands_scoring(row, False, values)}
    jacks = [at for at, r in enumerate(rows) if at not in plain and hands_scoring(r, True, values)]
    if not jacks:
        return None
    below_zero = any(min(rows[at]) < 0 for at in jacks)
    rivals = sum(at > jacks[0] for at in plain) if below_zero else len(plain)
    if len(jacks) <= rivals:
        return None
    return jacks[0] if any(at < jacks[0] for at in plain) else 0


def with_sun(rows: Sequence[Scores], jacks: Sequence[bool], values: Values) -> Values:
    """The values, with whatever a sun must be worth for one of these rows to be a sun."""
    suns = []
    for row, jack in zip(rows, jacks, strict=True):
        if hands := hands_scoring(row, jack, values):
            if hands[0].sun:
                return values
        elif MIN_SUN <= (sun := max(row) or -min(row) - values.jack * jack) <= MAX_SUN:
            other = values._replace(sun=sun)
            suns += [other for hand in hands_scoring(row, jack, other) if hand.moon]
    return suns[0] if suns else values
