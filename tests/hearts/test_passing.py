from itertools import islice

import pytest

from scorekeeper.hearts.pack import pack_for
from scorekeeper.hearts.passing import Turn, pass_cycle, pass_to, rotation
from scorekeeper.hearts.rules import HouseRules


@pytest.mark.parametrize(
    ("passing", "sizes", "cycle"),
    [
        ("standard", (4, 6), "left right across hold"),
        ("standard", (3, 5), "left right hold"),
        ("no_hold", (4, 6), "left right across"),
        ("no_hold", (3, 5), "left right"),
        ("left_across_right", (4, 6), "left across right hold"),
        ("left_across_right", (3, 5), "left right hold"),
        ("left_right", (3, 4, 5, 6), "left right"),
        ("left", (3, 4, 5, 6), "left"),
        ("never", (3, 4, 5, 6), "hold"),
        ("every_seat", (3,), "left right hold"),
        ("every_seat", (4,), "left right across hold"),
        ("every_seat", (5,), "left right second_left second_right hold"),
        ("every_seat", (6,), "left right second_left second_right across hold"),
    ],
)
def test_the_cycle(passing, sizes, cycle):
    assert {" ".join(pass_cycle(passing, seats)) for seats in sizes} == {cycle}


def test_who_receives():
    assert pass_to("left", 4) == (1, 2, 3, 0)
    assert pass_to("right", 4) == (3, 0, 1, 2)
    assert pass_to("across", 6) == (3, 4, 5, 0, 1, 2)
    assert pass_to("second_right", 5) == (3, 4, 0, 1, 2)
    assert pass_to("hold", 4) is None


def test_the_rotation_goes_on_from_a_turn_that_was_set():
    turns = islice(rotation("standard", 4, 3, [Turn(2, "hold", 2)]), 4)
    expected = [("left", 3), ("hold", 2), ("left", 3), ("right", 0)]
    assert [(turn.direction, turn.dealer) for turn in turns] == expected


@pytest.mark.parametrize(
    ("seats", "rules", "out", "each", "club"),
    [
        (3, {}, "2♦", 17, "2♣"),
        (3, {"removed": "club"}, "2♣", 17, "3♣"),
        (4, {}, "", 13, "2♣"),
        (5, {}, "2♦ 2♣", 10, "3♣"),
        (6, {}, "2♦ 2♣ 3♦ 3♣", 8, "4♣"),
        (6, {"jokers": 2}, "", 9, "2♣"),
        (6, {"jokers": 1, "removed": "club"}, "2♣ 2♦ 3♣ 3♦ 4♣", 8, "5♣"),
    ],
)
def test_the_pack(seats, rules, out, each, club):
    pack = pack_for(HouseRules(**rules), seats)
    assert (" ".join(pack.out), pack.cards_each, pack.lowest_club) == (out, each, club)
