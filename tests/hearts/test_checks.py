from itertools import product

import pytest

from scorekeeper.hearts.checks import entered_hand, possible_hand
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules

NAMES = ("Ann", "Bob", "Cleo", "Dev")
MOON = (26, 0, 0, 0)


def enter(hand, totals=(20, 0, 0, 0), correcting=None, **rules):
    return entered_hand(hand, NAMES, HouseRules(**rules), totals, correcting)


def is_possible(points):
    try:
        return bool(possible_hand(Hand(points), NAMES))
    except Refusal:
        return False


def test_of_the_rows_that_make_26_those_with_a_queen_taker_are_accepted():
    rows = [(*three, 26 - sum(three)) for three in product(range(27), repeat=3) if sum(three) <= 26]
    assert (len(rows), sum(map(is_possible, rows))) == (3654, 2234)


@pytest.mark.parametrize(
    ("hand", "rules", "message"),
    [
        (Hand((27, 0, 0, 0)), {}, "Ann’s points must be a whole number from 0 to 26"),
        (Hand((4, 13, 6, 2)), {}, "makes 25, one short"),
        (Hand((4, 13, 6, 15)), {}, "makes 38, 12 too many"),
        (Hand((7, 7, 6, 6)), {}, "queen of spades has at least 13"),
        (Hand((0, 26, 26, 26)), {}, "looks like Ann’s moon: give Ann 26"),
        (Hand((4, 13, 6, 3), queen=2), {}, "Cleo can’t have the queen with 6"),
        (Hand((4, 13, 6, 3)), {"jack": True}, "Say who took the jack"),
        (Hand((4, 13, 6, 3), sun=True), {}, "one player must have all 26"),
        (Hand(MOON, sun=True, jack=1), {"jack": True}, "Ann has the jack, not Bob"),
        (Hand((4, 13, 9, 0), no_tricks=(0,)), {"no_tricks": True}, "Ann has points"),
        (
            Hand((4, 13, 9, 0), jack=3, no_tricks=(3,)),
            {"no_tricks": True, "jack": True},
            "Dev has the jack",
        ),
        (Hand(MOON, moon="subtract"), {"moon": "choose_floor"}, "Ann has 20.*at least 26"),
        (Hand(MOON, moon="subtract"), {}, "always adds"),
        (Hand(MOON, moon="add"), {"moon": "subtract"}, "always subtracted"),
        (Hand(MOON), {"moon": "choose"}, "Choose: add 26"),
    ],
)
def test_a_refusal_names_its_cause(hand, rules, message):
    with pytest.raises(Refusal, match=message):
        enter(hand, **rules)


def test_the_queen_follows_from_the_points_except_at_thirteen_all():
    assert enter(Hand((4, 13, 6, 3))).queen == 1
    assert enter(Hand((13, 13, 0, 0))).queen is None
    assert enter(Hand((13, 13, 0, 0), queen=1)).queen == 1


def test_the_floor_for_a_sun_is_what_a_sun_is_worth():
    sun = Hand(MOON, sun=True, moon="subtract")
    assert enter(sun, (52, 0, 0, 0), moon="choose_floor").moon == "subtract"
    with pytest.raises(Refusal, match="at least 52"):
        enter(sun, (51, 0, 0, 0), moon="choose_floor")


def test_a_recorded_choice_stands_in_a_correction_though_the_total_has_dropped():
    recorded = Hand(MOON, queen=0, moon="subtract")
    assert enter(recorded, correcting=recorded, moon="choose_floor") == recorded


def test_a_recorded_choice_does_not_carry_a_sun_below_the_floor():
    recorded, sun = Hand(MOON, moon="subtract"), Hand(MOON, sun=True, moon="subtract")
    with pytest.raises(Refusal, match="at least 52"):
        enter(sun, (26, 0, 0, 0), recorded, moon="choose_floor")


def test_a_hand_from_before_the_jack_is_corrected_without_naming_a_taker():
    assert enter(Hand((5, 13, 5, 3)), correcting=Hand((4, 13, 6, 3)), jack=True).jack is None


def test_a_correction_keeps_the_marks_of_a_rule_that_is_off():
    old = Hand((13, 13, 0, 0), jack=0, no_tricks=(2, 3))
    kept = enter(Hand((13, 12, 1, 0)), correcting=old)
    assert (kept.jack, kept.no_tricks) == (0, (3,))
