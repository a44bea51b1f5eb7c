import random
from dataclasses import replace

import pytest

from scorekeeper.hearts.entries import Adjustment, Hand, SeatChange
from scorekeeper.model import Line
from scorekeeper.stats.chances import chances, long_odds, whole_percent
from tests.effort import rounds
from tests.games import game_of, random_game


def at(*totals, **rules):
    """A game that stands on these totals."""
    starts = (Adjustment(seat, total, "") for seat, total in enumerate(totals))
    return game_of(*starts, seats=len(totals), **rules)


def percents(game):
    return [100 * chance for chance in chances(game.rules, game.sheet).values()]


@pytest.mark.parametrize(
    ("totals", "worked"),
    [
        ((4, 13, 6, 3), (29, 18, 25, 29)),
        ((25, 79, 15, 11), (13, 0, 35, 52)),
        ((90, 60, 50, 34), (0, 4, 16, 80)),
        ((98, 33, 86, 69), (0, 99, 0, 1)),
    ],
)
def test_they_agree_with_figures_drawn_from_real_hands(totals, worked):
    assert percents(at(*totals)) == pytest.approx(worked, abs=5)


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_equal_totals_have_equal_chances(seats):
    assert percents(game_of(seats=seats)) == pytest.approx([100 / seats] * seats)


def test_the_seats_make_no_difference():
    assert percents(at(25, 79, 15, 11)) == percents(at(11, 15, 79, 25))[::-1]


@pytest.mark.parametrize(
    ("totals", "rules", "change"),
    [
        ((10, 40, 40, 40), {"hand_limit": 1}, +1),
        ((10, 40, 40, 40), {"target": 50}, +1),
        ((10, 40, 40, 40), {"target": 1000}, -1),
        ((10, 40, 40, 40), {"jack": True, "jack_value": 30}, -1),
        ((10, 40, 40, 40), {"no_tricks": True, "no_tricks_value": 26}, -1),
        ((50, 74, 74, 74), {"moon": "subtract"}, +1),  # another's moon can't end it
        ((50, 74, 74, 74), {"exact_reset": True, "reset_to": "zero"}, -1),
    ],
)
def test_house_rules_move_the_favourites_chance(totals, rules, change):
    assert change * (percents(at(*totals, **rules))[0] - percents(at(*totals))[0]) > 3


def test_a_play_off_is_decided_by_the_next_hand():
    level = game_of((0, 0, 13, 13), (0, 0, 13, 13), hand_limit=2)
    assert percents(level)[:2] == pytest.approx([50, 50], abs=2)


def test_someone_who_has_gone_has_no_chance():
    game = game_of((0, 13, 13, 0), SeatChange(leaves=0))
    assert list(chances(game.rules, game.sheet)) == [1, 2, 3]


def test_any_running_game_has_chances_that_add_up():
    luck = random.Random(32)
    games = [game for _ in range(rounds(40)) if not (game := random_game(luck)).sheet.over]
    assert len(games) > 5
    assert [sum(percents(game)) for game in games] == pytest.approx([100] * len(games))


def test_nothing_is_certain():
    assert [whole_percent(chance) for chance in (0, 0.304, 1)] == [1, 30, 99]


def test_those_given_about_30_in_100_win_about_as_often():
    """The games are dealt another way than the chances deal theirs."""
    luck, given, won = random.Random(30), [], []
    for _ in range(rounds(40)):
        totals = [luck.randrange(30, 70) for _ in range(4)]
        start = at(*totals)
        if about_30 := {s: p for s, p in enumerate(percents(start)) if 20 <= p <= 40}:
            for winner in (played_out(start, luck) for _ in range(40)):
                given += about_30.values()
                won += [100 * (seat == winner) for seat in about_30]
    assert len(won) > 1000
    assert sum(won) / len(won) == pytest.approx(sum(given) / len(given), abs=3)


def played_out(game, luck):
    while not game.sheet.over:
        points = [0] * 4
        for trick in (26,) if luck.random() < 0.08 else (13, 4, 3, 2, 2, 1, 1):
            points[luck.randrange(4)] += trick
        game = replace(game, lines=(*game.lines, Line("", Hand(tuple(points)))))
    return game.sheet.winners[0]


def test_long_odds_are_the_least_that_the_scoreboard_showed():
    hands = [(20, 2, 2, 2), (20, 2, 2, 2), (26, 0, 0, 0), (0, 13, 13, 0), (0, 1, 1, 24)]
    game = game_of(*hands, (26, 0, 0, 0), target=75)
    shown = round(percents(game_of(*hands[:2], target=75))[0])
    assert (game.sheet.winners, long_odds(game, 0)) == ((0,), (shown, 2))
    assert long_odds(game_of(*[(0, 20, 3, 3)] * 5), 0) is None
