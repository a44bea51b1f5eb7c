import time

import pytest

from scorekeeper.formats import checks
from tests.phone import points

HAND = (4, 13, 6, 3)


def test_a_moon_as_other_programs_see_it(phone, game):
    assert phone.enter(game, "", 26, "", "").location == game
    seen = phone.json(game)
    expected = {"number": 1, "points": [0, 26, 0, 0], "scores": [26, 0, 26, 26], "pass": "left"}
    expected |= {"totals": [26, 0, 26, 26], "dealer": 0, "counted": True}
    assert seen["hands"][0].items() >= expected.items()
    assert (seen["totals"], seen["over"], seen["winners"]) == ([26, 0, 26, 26], False, [])
    assert seen["next"] == {"number": 2, "pass": "right", "pass_to": [3, 0, 1, 2], "dealer": 1}


@pytest.mark.parametrize("typed", ["abc", "-3", "4.5", "27", "1_0", "9" * 400, "²", '"><b>'])
def test_a_box_that_holds_no_whole_number_is_named_and_kept(phone, game, typed):
    page = phone.enter(game, 4, typed, 6, 3)
    assert page.status == 422
    assert page.words("#fault") == "Bob’s points must be a whole number from 0 to 26."
    assert page.html.select_one("[aria-invalid]")["value"] == typed
    assert phone.taken(game) == []


def test_a_miscount_is_mended_on_the_form_that_comes_back(phone, game):
    page = phone.enter(game, 4, 13, 6, 2)
    assert "25, one short" in page.words("#fault")
    assert phone.send(page.form("/hands"), {"points-3": "3"}).status == 303
    assert phone.taken(game) == [HAND]


def test_a_moon_without_a_choice_comes_back_with_what_each_would_do(phone):
    game = phone.play(phone.start(moon="choose", target="50"), (0, 25, 1, 0))
    page = phone.enter(game, 26, 0, 0, 0)
    assert page.status == 422
    assert "Ann 0, Bob 51, Cleo 27, Dev 26. Ends the game, and Ann wins" in page.text
    assert "Ann -26, Bob 25, Cleo 1, Dev 0. Play goes on" in page.text
    phone.send(page.form("/hands"), {"moon": "subtract"})
    assert phone.json(game)["totals"] == [-26, 25, 1, 0]


def test_the_jack_and_no_tricks_by_their_public_names(phone):
    game = phone.start(jack="on", no_tricks="on")
    phone.enter(game, 13, 13, 0, 0, queen="1", jack="0", no_tricks=["2", "3"])
    assert phone.json(game)["totals"] == [3, 13, -5, -5]


def test_a_finished_game_names_its_winner_and_takes_no_more(phone):
    game = phone.start(target="25")
    form = phone.get(game).form("/hands")
    assert "Tied for lowest" in phone.follow(phone.enter(game, 25, 1, 0, 0)).text
    phone.enter(game, 13, 6, 7, 0)
    assert phone.get(game).words("[data-winner]") == "Dev wins"
    assert (phone.json(game)["winners"], phone.json(game)["next"]) == ([3], None)
    late = phone.send(form, {**points(*HAND), "after": None})
    assert (late.status, len(phone.taken(game))) == (409, 2)


def test_a_form_left_open_for_a_day_still_saves(phone, game, monkeypatch):
    form, tomorrow = phone.get(game).form("/hands"), time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert phone.send(form, points(*HAND)).status == 303


def test_a_stale_token_keeps_the_numbers_and_the_next_try_saves(phone, game):
    form = phone.get(game).form("/hands")
    phone.client.delete_cookie("scorekeeper_session")
    page = phone.send(form, points(*HAND))
    assert (page.status, phone.taken(game)) == (422, [])
    assert phone.send(page.form("/hands")).status == 303
    assert phone.taken(game) == [HAND]


def test_a_game_has_a_limit_on_its_hands(phone, game, monkeypatch):
    assert checks.MAX_HANDS == 500
    monkeypatch.setattr(checks, "MAX_HANDS", 2)
    page = phone.enter(phone.play(game, HAND, HAND), *HAND)
    assert (page.status, len(phone.taken(game))) == (422, 2)
    assert "at most 2 hands" in page.words("#fault")


def test_a_hand_entered_before_the_seats_moved_goes_to_the_same_people(phone, other_phone):
    game = phone.start(jack="on")
    form = phone.get(game).form("/hands")
    other_phone.submit(f"{game}/seats", {"seat-0": "2", "seat-1": "0", "seat-2": "1"})
    phone.send(form, {**points(*HAND), "jack": "0"})
    seen = phone.json(game)
    totals = dict(zip(seen["players"], seen["totals"], strict=True))
    assert list(totals.items()) == [("Cleo", 6), ("Ann", -6), ("Bob", 13), ("Dev", 3)]


def test_an_unchanged_poll_is_empty_and_a_changed_one_is_the_sheet(phone, game):
    known, tag = phone.poll(game), {"If-None-Match": phone.get(f"{game}.json").headers["ETag"]}
    assert (phone.poll(game, known), phone.get(f"{game}.json", **tag).status) == (None, 304)
    phone.play(game, HAND)
    assert phone.poll(game, known)["totals"] == list(HAND)
    assert phone.get(f"{game}.json", **tag).status == 200
