import pytest

from scorekeeper.hearts.checks import check_seated
from scorekeeper.hearts.entries import SeatChange
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules, MoonRule, Ties
from tests.games import game_of


def test_a_choice_is_the_same_as_a_string_and_as_an_enum():
    named = HouseRules(moon=MoonRule.CHOOSE_FLOOR, ties=Ties.SHARE)
    assert named == HouseRules(moon="choose_floor", ties="share")


@pytest.mark.parametrize("jokers", [True, 1.0, "1"])
def test_what_only_looks_like_a_choice_is_refused(jokers):
    with pytest.raises(Refusal, match="must be one of"):
        HouseRules(jokers=jokers)


def test_nobody_leaves_twice():
    game = game_of(SeatChange(leaves=4), SeatChange(leaves=4), seats=5)
    with pytest.raises(Refusal, match="Only someone who is at the table"):
        check_seated(game.sheet, game.names)
