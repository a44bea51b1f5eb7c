"""From what a hand scored back to what was taken."""

from functools import lru_cache

from scorekeeper.exchange.records import Scores
from scorekeeper.hearts.checks import possible_hand
from scorekeeper.hearts.entries import HAND_POINTS, Hand
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MAX_SUN, MIN_SUN, HouseRules
from scorekeeper.hearts.scoring import JACK_SCORE, NO_TRICKS_SCORE

USUAL_SUN = HouseRules().sun


@lru_cache(maxsize=32_768)
def hands_scoring(scores: Scores, jack: bool, sun: int = USUAL_SUN) -> tuple[Hand, ...]:
    """Every hand that is written this way. A moon written as it was taken has no `moon`."""
    hands = []
    for taker in range(len(scores)) if jack else (None,):
        taken = [score - JACK_SCORE * (seat == taker) for seat, score in enumerate(scores)]
        if hand := _moon(taken, taker, sun) or _ordinary(taken, taker):
            try:
                hands.append(possible_hand(hand, ("",) * len(scores)))
            except Refusal:
                continue
    return tuple(hands)


def is_as_taken(hand: Hand) -> bool:
    return hand.shooter is not None and hand.moon is None


def resembles_hand(scores: Scores) -> bool:
    """Whether these could be a hand's scores, not minding columns of people who sat it out."""
    return _resembles_hand(tuple(sorted(filter(None, scores))))


@lru_cache(maxsize=32_768)
def _resembles_hand(scored: Scores) -> bool:
    if not scored or len(scored) > MAX_SEATS:
        return False
    if sum(scored) > HAND_POINTS and scored[-1] not in (HAND_POINTS, USUAL_SUN):
        return False
    tables = [row for row in (scored, (*scored, 0), (*scored, 0, 0)) if len(row) > 2]
    return any(hands_scoring(row, jack) for row in tables for jack in (False, True))


def unusual_sun(scores: Scores, jack: bool) -> int | None:
    """What a sun would have to be worth for these to be one."""
    value = max(scores) or (JACK_SCORE if jack else 0) - min(scores)
    if not MIN_SUN <= value <= MAX_SUN:
        return None
    return value if any(hand.moon for hand in hands_scoring(scores, jack, value)) else None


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


def _ordinary(taken: list[int], jack: int | None) -> Hand | None:
    no_tricks = tuple(seat for seat, score in enumerate(taken) if score == NO_TRICKS_SCORE)
    points = tuple(0 if seat in no_tricks else score for seat, score in enumerate(taken))
    if sum(points) != HAND_POINTS or HAND_POINTS in points:
        return None
    return Hand(points, jack=jack, no_tricks=no_tricks)
