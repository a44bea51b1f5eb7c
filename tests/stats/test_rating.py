import random
from collections import defaultdict
from itertools import permutations
from statistics import mean

import pytest
from openskill.models import PlackettLuce
from pytest import approx

from scorekeeper.hearts.sheet import places
from scorekeeper.stats import rating
from scorekeeper.stats.rating import FIRST_RATING


class Ratings(rating.Ratings):
    def after(self, table, finish):
        self.add(table, finish)
        return [self.of(each) for each in table]


def test_the_lowest_total_gains_and_a_tie_moves_both_alike():
    first, tied, also_tied, last = Ratings().after("abcd", places((10, 40, 40, 104)))
    assert first > FIRST_RATING > last
    assert first > tied == also_tied > last


def test_a_season_rates_as_openskill_does_the_first_time_and_again():
    model, games = (
        PlackettLuce(beta=25.0),
        [("abc", (1, 2, 3)), ("xyz", (1, 2, 3)), ("axc", (2, 3, 1))],
    )
    known = defaultdict(model.rating)
    for table, finish in games:
        rated = model.rate([[known[each]] for each in table], ranks=list(finish))
        known.update({each: team[0] for each, team in zip(table, rated, strict=True)})
    for ratings in (Ratings(), Ratings()):
        shown = [ratings.after(*game) for game in games][-1]
        assert shown == [1000 + 10 * (known[each].mu - 25) for each in "axc"]


def test_beating_strong_players_is_worth_more():
    ratings = Ratings()
    for _ in range(10):
        ratings.after("abyz", (1, 1, 3, 3))
    assert ratings.after("nab", (1, 2, 3))[0] > ratings.after("myz", (1, 2, 3))[0]


def test_equal_players_stay_level_whatever_size_of_table_they_sit_at():
    chance, gaps = random.Random(26), []
    for _ in range(30):
        ratings, latest = Ratings(), {}
        for seats in (3, 6) * 30:
            table = [f"only at {seats}", *chance.sample("abcdef", seats - 1)]
            latest[seats] = ratings.after(table, chance.sample(range(1, seats + 1), seats))[0]
        gaps.append(latest[3] - latest[6])
    one_win = Ratings().after("abcd", (1, 2, 3, 4))[0] - FIRST_RATING
    assert abs(mean(gaps)) < one_win


def test_joint_winners_gain_the_mean_of_first_and_second():
    first, second, third, fourth = Ratings().after("abcd", (1, 2, 3, 4))
    shared = (first + second) / 2
    assert Ratings().after("abcd", (1, 1, 3, 4)) == approx([shared, shared, third, fourth])


@pytest.mark.parametrize("finish", [(1, 1, 1, 1), (1, 1, 3, 3), (1, 1, 1, 4, 4), (1, 2, 2, 2)])
def test_ties_among_equals_neither_make_nor_lose_points(finish):
    assert mean(Ratings().after("abcde"[: len(finish)], finish)) == approx(FIRST_RATING)


def changes(table, finish):
    """What one more game moves each of four players by, whose pasts differ."""
    ratings, before = Ratings(), {"d": FIRST_RATING}
    for past in [(1, 2, 3), (1, 3, 2), (2, 1, 3)] * 10:
        before.update(zip("abc", ratings.after("abc", past), strict=True))
    after = ratings.after(table, [finish[each] for each in table])
    return {each: now - before[each] for each, now in zip(table, after, strict=True)}


@pytest.mark.parametrize("order", ["abcd", "adbc", "cdab"])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_unequal_players_who_tie_move_alike_between_their_places_in_any_seats(order, place):
    apart = dict(zip(order, (1, 2, 3, 4), strict=True))
    one, other = order[place - 1 : place + 1]
    tied = changes("abcd", apart | {other: place})
    as_seated, swapped = (
        changes("abcd", apart),
        changes("abcd", apart | {one: place + 1, other: place}),
    )
    assert tied[one] == approx(tied[other])
    assert swapped[one] < tied[one] < as_seated[one]
    assert as_seated[other] < tied[other] < swapped[other]
    assert all(changes(table, apart | {other: place}) == tied for table in permutations("abcd"))
