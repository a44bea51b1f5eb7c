from dataclasses import replace
from datetime import date, datetime

import pytest

from scorekeeper.hearts.entries import Adjustment
from scorekeeper.language import number, percent
from scorekeeper.model import STARTING_TOTAL, Listing, Player
from scorekeeper.stats import season
from scorekeeper.stats.standings import standings
from scorekeeper.stats.summary import summarise
from tests.games import game_of


def listing(names, game):
    """Each letter of `names` is a player."""
    table = tuple(Player(name, name) for name in names)
    return Listing(names, date(2025, 12, 31), "", table, game.rules, summarise(game))


def result(names, *totals):
    return listing(names, game_of(seats=len(names)).with_result(totals))


def played(names, *entries):
    return listing(names, replace(game_of(*entries, seats=len(names)), called=True))


def ranks(*games):
    return {standing.player.name: standing.rank for standing in standings(games)}


def standing_of(name, *games):
    return next(each for each in standings(games) if each.player.name == name)


def test_wins_come_before_any_number_of_good_places():
    last, first = result("ABCD", 104, 60, 10, 20), result("ABCD", 10, 20, 60, 104)
    assert ranks(last, first, first) == {"A": 1, "C": 2, "B": 3, "D": 4}


def test_one_bare_result_ranks_by_its_places():
    table = standings([result("ABCD", 11, 34, 35, 102)])
    assert [(each.rank, each.beaten_shown) for each in table] == [
        (1, "100%"),
        (2, "67%"),
        (3, "33%"),
        (4, "0%"),
    ]


def test_finishing_level_counts_half():
    assert standing_of("B", result("ABCD", 11, 34, 34, 102)).share_beaten == 0.5


@pytest.mark.parametrize(("ends_hand", "points"), [(False, "13.0"), (True, "8.7")])
def test_a_penalty_parts_two_winners(ends_hand, points):
    hands = [(0, 13, 13)] * 2
    more = [Adjustment(seat, 30, "") for seat in (1, 2)]
    games = played("ABC", *hands, Adjustment(0, 26, "", ends_hand), *more), played("XYZ", *hands)
    assert (ranks(*games)["X"], ranks(*games)["A"]) == (1, 2)
    assert standing_of("A", *games).points_shown == points


def test_a_starting_total_is_no_penalty():
    game = played("ABC", Adjustment(0, 9, STARTING_TOTAL), (1, 13, 12))
    assert standing_of("A", game).points_a_hand == 1


def test_someone_with_no_hands_is_level_with_the_best_of_their_equals():
    games = played("ABC", (2, 13, 11)), played("DEF", (1, 13, 12)), result("XYZ", 5, 50, 100)
    assert [ranks(*games)[name] for name in "DXA"] == [1, 1, 3]


def test_figures_that_decide_and_would_look_equal_get_another_digit():
    games = [
        played("ABC", (1, 13, 12), *[(0, 13, 13)] * 2, (0, 14, 12)),
        played("XYZ", (1, 13, 12), *[(0, 13, 13)] * 2),
    ]
    assert [(each.points_shown, each.points_decide) for each in standings(games)[:2]] == [
        ("0.25", True),
        ("0.33", True),
    ]


def test_halves_round_up():
    assert (number(7.25, 1), number(147 / 20, 1), percent(1 / 8)) == ("7.3", "7.4", "13%")


@pytest.mark.parametrize(("hour", "champions"), [(5, []), (6, [2025])])
def test_a_year_ends_with_its_last_night(monkeypatch, hour, champions):
    class Clock(datetime):
        @classmethod
        def now(cls):
            return datetime(2026, 1, 1, hour, 30)

    monkeypatch.setattr(season, "datetime", Clock)
    years = season.Archive([result("ABC", 5, 50, 100)]).champions(None)
    assert [year.number for year in years] == champions
