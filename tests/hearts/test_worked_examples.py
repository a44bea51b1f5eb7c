import pytest

from scorekeeper.hearts.checks import entered_hand
from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.hearts.passing import Turn
from scorekeeper.model import Line
from tests.games import game_of

ZERO = (0, 0, 0, 0)
MOON = (26, 0, 0, 0)


def from_totals(totals, **rules):
    """Lowest first, so that the totals are never a finished game on the way."""
    seats = sorted(range(4), key=totals.__getitem__)
    return game_of(*(Adjustment(seat, totals[seat], "Start") for seat in seats), **rules)


def enter(game, hand):
    entered = entered_hand(hand, game.names, game.rules, game.sheet.totals)
    return game.with_line(Line(str(len(game.lines)), entered))


EXAMPLES = [
    ({}, ZERO, Hand((0, 26, 0, 0)), (26, 0, 26, 26), ()),
    ({}, ZERO, Hand((0, 26, 0, 0), sun=True), (52, 0, 52, 52), ()),
    ({"moon": "subtract"}, (10, 20, 30, 18), Hand(MOON), (-16, 20, 30, 18), ()),
    ({"moon": "choose_floor"}, (25, 20, 30, 3), Hand(MOON), (25, 46, 56, 29), ()),
    (
        {"moon": "choose_floor"},
        (26, 20, 30, 2),
        Hand(MOON, moon="subtract"),
        (0, 20, 30, 2),
        (),
    ),
    ({"jack": True}, ZERO, Hand((16, 10, 0, 0), jack=1), (16, 0, 0, 0), ()),
    ({"jack": True}, ZERO, Hand(MOON, jack=0), (-10, 26, 26, 26), ()),
    ({"jack": True}, ZERO, Hand(MOON, jack=1), (0, 16, 26, 26), ()),
    ({"jack": True, "moon": "subtract"}, ZERO, Hand(MOON, sun=True), (-62, 0, 0, 0), ()),
    ({"no_tricks": True}, ZERO, Hand((20, 6, 0, 0), no_tricks=(3,)), (20, 6, 0, -5), ()),
    ({"no_tricks": True}, ZERO, Hand(MOON, no_tricks=(3,)), (0, 26, 26, 26), ()),
    ({}, (86, 40, 50, 32), Hand((13, 5, 4, 4)), (99, 45, 54, 36), ()),
    ({}, (87, 40, 50, 31), Hand((13, 5, 4, 4)), (100, 45, 54, 35), (3,)),
    ({}, (93, 40, 40, 9), Hand((13, 5, 5, 3)), (106, 45, 45, 12), (3,)),
    ({}, (90, 30, 32, 56), Hand((20, 4, 2, 0)), (110, 34, 34, 56), ()),
    ({"ties": "share"}, (90, 30, 32, 56), Hand((20, 4, 2, 0)), (110, 34, 34, 56), (1, 2)),
    ({}, (62, 88, 31, 53), Hand(MOON), (62, 114, 57, 79), (2,)),
    ({"exact_reset": True}, (87, 40, 50, 31), Hand((13, 5, 4, 4)), (50, 45, 54, 35), ()),
    ({"sun": 0}, ZERO, Hand(MOON, sun=True), (0, 26, 26, 26), ()),
    ({"jack": True, "jack_value": 5}, ZERO, Hand((4, 13, 6, 3), jack=0), (-1, 13, 6, 3), ()),
    (
        {"no_tricks": True, "no_tricks_value": 3},
        ZERO,
        Hand((4, 17, 0, 5), no_tricks=(2,)),
        (4, 17, -3, 5),
        (),
    ),
    (
        {"exact_reset": True, "reset_to": "zero"},
        (79, 8, 8, 9),
        Hand((21, 2, 3, 0)),
        (0, 10, 11, 9),
        (),
    ),
    ({"reset_to": "zero"}, (79, 8, 8, 9), Hand((21, 2, 3, 0)), (100, 10, 11, 9), (3,)),
]


@pytest.mark.parametrize(("rules", "before", "hand", "after", "winners"), EXAMPLES)
def test_one_hand(rules, before, hand, after, winners):
    sheet = enter(from_totals(before, **rules), hand).sheet
    assert (sheet.totals, sheet.winners) == (after, winners)


def test_a_tie_is_played_off_even_once_nobody_is_at_the_target():
    game = enter(from_totals((110, 34, 34, 56), moon="subtract"), Hand(MOON))
    assert (game.sheet.totals, game.sheet.over) == ((84, 34, 34, 56), False)
    game = enter(game, Hand((0, 13, 0, 13)))
    assert (game.sheet.totals, game.sheet.winners) == ((84, 47, 34, 69), (2,))


def test_a_game_of_two_hands_ends_there_and_is_not_ended_early():
    game = game_of((4, 13, 6, 3), hand_limit=2)
    sheet = enter(game, Hand((0, 22, 4, 0))).sheet
    assert not game.sheet.over
    assert (sheet.totals, sheet.winners, sheet.called) == ((4, 35, 10, 3), (3,), False)


@pytest.mark.parametrize(("ties", "winners", "later"), [("share", (2, 3), 1), ("play_on", (3,), 2)])
def test_a_tie_at_the_last_hand_goes_by_the_rule_for_ties(ties, winners, later):
    sheet = game_of((13, 13, 0, 0), (0, 13, 13, 0), hand_limit=1, ties=ties).sheet
    assert (sheet.winners, sheet.hands_counted) == (winners, later)


def test_a_penalty_that_ends_the_hand_moves_the_pass_and_the_deal_on():
    thrown_in = Adjustment(1, 26, "", ends_hand=True)
    sheet = game_of((4, 13, 6, 3), thrown_in).sheet
    assert (sheet.totals, sheet.upcoming) == ((4, 39, 6, 3), Turn(3, "across", 2))
    assert game_of((4, 13, 6, 3), thrown_in, hand_limit=2).sheet.winners == (3,)
