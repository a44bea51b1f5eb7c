from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.hearts.checks import possible_hand
from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.hearts.sheet import places
from tests.games import game_of, games

BIG = (20, 3, 2, 1)


def test_hands_after_the_end_stay_but_count_only_if_the_target_is_raised():
    game = game_of(BIG, BIG, BIG, target=40)
    assert [row.counted for row in game.sheet.rows] == [True, True, False]
    assert game.sheet.totals == (40, 6, 4, 2)
    assert replace(game, rules=replace(game.rules, target=100)).sheet.totals == (60, 9, 6, 3)


def test_an_adjustment_can_end_the_game_and_is_never_halved():
    sheet = game_of(BIG, Adjustment(0, 80, "Revoke"), exact_reset=True).sheet
    assert (sheet.totals[0], sheet.winners) == (100, (3,))


def test_an_adjustment_moves_neither_the_pass_nor_the_deal():
    assert game_of(BIG, Adjustment(1, 5, "Revoke")).sheet.upcoming == game_of(BIG).sheet.upcoming


def test_a_total_that_only_rests_on_the_target_is_not_halved():
    sheet = game_of(Adjustment(0, 100, "Start"), (0, 13, 13, 0), exact_reset=True).sheet
    assert sheet.totals == (100, 13, 13, 0)


def test_halving_rounds_down():
    assert game_of((25, 1, 0, 0), exact_reset=True, target=25).sheet.totals[0] == 12


def test_a_called_game_shares_a_tie_whatever_the_rule():
    assert replace(game_of((13, 13, 0, 0)), called=True).sheet.winners == (2, 3)


def test_a_fixed_moon_rule_overrides_a_recorded_choice_and_a_free_one_keeps_it():
    moon = Hand((26, 0, 0, 0), moon="subtract")
    assert game_of(moon, moon="add").sheet.totals == (0, 26, 26, 26)
    assert game_of(moon, moon="choose_floor").sheet.totals == (-26, 0, 0, 0)


def test_tied_seats_share_the_better_place():
    assert places((30, 10, 10, 40)) == (3, 1, 1, 4)


@settings(max_examples=300)
@given(games())
def test_every_hand_scores_what_it_holds(game):
    rules, others = game.rules, len(game.players) - 1
    for row in game.sheet.hands:
        hand = row.entry
        if isinstance(hand, Adjustment):
            assert sum(row.scores) == row.scores[hand.seat] == hand.points
            continue
        assert possible_hand(hand, game.names) == hand
        value = rules.sun if hand.sun and rules.sun else 26
        moon = value * others if hand.moon == "add" else -value
        held = moon if 26 in hand.points else 26 - rules.no_tricks_value * len(hand.no_tricks)
        assert sum(row.scores) == held - rules.jack_value * rules.jack


@settings(max_examples=300)
@given(games())
def test_the_game_ends_at_the_first_row_that_decides_it(game):
    reached, hands = False, 0
    for row in game.sheet.rows:
        hands += bool(row.turn)
        reached = reached or max(row.totals) >= game.rules.target
        reached = reached or 0 < game.rules.hand_limit <= hands
        decided = reached and (game.rules.ties == "share" or row.totals.count(min(row.totals)) == 1)
        assert decided == (game.sheet.over and row is game.sheet.rows[-1])
    assert all(game.sheet.totals[seat] == min(game.sheet.totals) for seat in game.sheet.winners)


@given(games(), st.data())
def test_everyone_keeps_their_scores_in_any_order_of_seats(game, data):
    moved = game.reseated(data.draw(st.permutations(range(len(game.players)))))

    def result(each):
        totals = dict(zip(each.names, each.sheet.totals, strict=True))
        return totals, {each.names[seat] for seat in each.sheet.winners}

    assert result(moved) == result(game)
