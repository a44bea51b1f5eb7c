"""The proof: whether some numbers are hands of Hearts, and under which house values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import add, mul, sub
from statistics import mode
from typing import NamedTuple

from scorekeeper.formats.cells import number_in
from scorekeeper.formats.parsed import Scores
from scorekeeper.hearts.checks import possible_hand
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS, Hand
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SUN, MIN_SUN, RULES, HouseRules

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
    """What each hand scored, if these are running totals."""
    steps, before = [], (0,) * len(rows[0])
    for row in rows:
        steps.append(step_to(row, before, map(bool, row)))
        starts_again = could_be_hand(row) and not could_be_hand(steps[-1])
        before = row if starts_again else plus(before, steps[-1])
    return steps


def step_to(
    totals: Scores, before: Scores, written: Iterable[bool], values: Values = USUAL_VALUES
) -> Scores:
    """A total that is not written has not moved, unless it must be 0 for this to be a hand."""
    step = minus(totals, before)
    kept = tuple(map(mul, step, written))
    is_zero = step != kept and could_be_hand(step, values) and not could_be_hand(kept, values)
    return step if is_zero else kept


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
    own = min(taken, key=taken.count)
    shooter = taken.index(own)
    written = own, *{*taken[:shooter], *taken[shooter + 1 :]}  # the shooter's, and the others'
    for value in (HAND_POINTS, sun):
        ways = {(0, value): "add", (-value, 0): "subtract", (value, 0): None}
        if written in ways:
            points = tuple(HAND_POINTS * (seat == shooter) for seat in range(len(taken)))
            return Hand(points, jack=jack, sun=value == sun, moon=ways[written])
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
    if not (below and rows[1:]):
        return USUAL_VALUES
    # A jack falls in every hand, so it doesn't explain a few that are 10 short.
    has_jack = jack_from(rows, USUAL_VALUES) is not None
    usual = sum(could_be_hand(row) and (has_jack or -USUAL.jack_value not in row) for row in rows)
    fits = {USUAL_VALUES: usual}
    for bonus in (USUAL.no_tricks_value, *dict(below.most_common(3))):
        jack = mode(HAND_POINTS - sum(row) - bonus * row.count(-bonus) for row in rows)
        values = Values(jack or USUAL.jack_value, bonus)
        if RULES["jack_value"].takes(values.jack) and RULES["no_tricks_value"].takes(bonus):
            fitting = [row for row in rows if hands_scoring(row, bool(jack), values)]
            count = len(fitting)
            is_plain = count == len(rows) or (count > usual + 1 and 4 * count >= 3 * len(rows))
            if is_plain and min(map(min, fitting)) < 0 and max(map(max, fitting)) >= QUEEN_POINTS:
                fits.setdefault(values, count)
    return max(fits, key=fits.__getitem__)


def fit_of(rows: Sequence[Scores]) -> tuple[int, int, Values]:
    """How many rows are hands, how many nearly are, and under which values."""
    values = values_for(rows)
    sure, near = (sum(test(row, values) for row in rows) for test in (could_be_hand, nearly_a_hand))
    return sure, near, values


def proved(rows: Sequence[Scores]) -> int:
    """How many rows are hands as they stand or as running totals, or the totals under a hand."""
    if all(map(could_be_hand, rows)):
        return len(rows)
    steps = steps_of(rows)
    of_points, of_steps = values_for(rows), values_for(steps)
    hands = [could_be_hand(row, of_points) for row in rows]
    return sum(
        hands[at]
        or could_be_hand(steps[at], of_steps)
        or (at > 1 and hands[at - 1] and minus(row, rows[at - 2]) == as_added(rows[at - 1]))
        for at, row in enumerate(rows)
    )


def whole_hands(totals: Sequence[int]) -> bool:
    """Whether totals make two hands or more. Each hand adds some number of 26s, also a moon."""
    return sum(totals) > HAND_POINTS and not sum(totals) % HAND_POINTS


def count_whole(results: Iterable[Scores]) -> int:
    return sum(map(whole_hands, results))


def looks_finished(totals: Scores, target: int = USUAL.target) -> bool:
    """Whether one hand could have taken these totals to the target, with somebody well short."""
    return target <= max(totals) < target + HAND_POINTS and min(totals) < target - MISCOUNT


def with_reset(before: Scores, step: Scores, target: int, reset_to: str) -> Scores:
    """What a hand scored, if a total that fell in it had landed on the target and been cut."""
    cut = target // 2 if reset_to == "half" else 0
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
    for row, jack in zip(rows, jacks, strict=True):
        other = values._replace(sun=max(row) or -min(row) - values.jack * jack)
        is_sun = MIN_SUN <= other.sun <= MAX_SUN
        if is_sun and any(hand.moon for hand in hands_scoring(row, jack, other)):
            return other
    return values
