"""Hands entered while the server cannot be reached."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import CALM, SAVE, enter, expect_entries, expect_totals, save, tap_keys

HAND = (4, 13, 6, 3)
SENDING = "**/hands"


@pytest.fixture
def page(open_page, game):
    return open_page(game)


def expect_waiting(page, hands):
    expect(page.locator("#waiting li")).to_have_count(hands)


def test_three_hands_wait_for_the_server_and_arrive_once_each_in_order(server, phone, page, game):
    server.stop(kill=True)
    enter(page, 4, 13, 6)
    enter(page, 4, 13, 6)
    tap_keys(page, 26)
    expect(page.locator(SAVE)).to_have_text("Add 26 to the others · Save")
    save(page)
    expect_waiting(page, 3)
    expect(page.locator("#trouble")).to_contain_text("3 hands waiting, not in these totals")
    expect(page.locator("#trouble")).to_contain_text("Try waking it")
    expect(page.locator("#turn")).to_have_text("Hand 4 Hold: no pass")
    server.start()
    expect_totals(page, 8, 52, 38, 32)
    expect_waiting(page, 0)
    assert phone.taken(game) == [HAND, HAND, (26, 0, 0, 0)]


@pytest.mark.parametrize("status", [200, 401, 500, 503])
def test_a_hand_is_not_forgotten_on_an_answer_that_does_not_echo_it(phone, page, game, status):
    page.route(SENDING, lambda route: route.fulfill(status=status, body="<p>Log in to Wi-Fi"))
    enter(page, 4, 13, 6)
    expect_waiting(page, 1)
    page.unroute(SENDING)
    expect_totals(page, *HAND)
    assert phone.taken(game) == [HAND]


def test_a_retry_after_a_lost_reply_saves_one_hand(phone, page, game):
    def lose_reply(route):
        form = phone.get(game).form("/hands")
        assert phone.send(form, route.request.post_data_json).status == 303
        route.abort()

    page.route(SENDING, lose_reply, times=1)
    enter(page, 4, 13, 6)
    expect_totals(page, *HAND)
    assert phone.taken(game) == [HAND]


def test_waiting_hands_go_when_the_page_is_next_opened_even_in_two_tabs(phone, page, game):
    page.route(SENDING, lambda route: route.abort())
    enter(page, 4, 13, 6)
    enter(page, 4, 13, 6)
    expect_waiting(page, 2)
    context = page.context
    page.close()
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(game, wait_until="commit")
    for tab in tabs:
        expect_totals(tab, 8, 26, 12, 6)
    assert phone.taken(game) == [HAND, HAND]


def test_a_stale_token_is_replaced_without_a_word(page):
    page.context.clear_cookies(name="scorekeeper_session")
    enter(page, 4, 13, 6)
    expect_totals(page, *HAND)


def test_a_hand_waits_through_a_change_of_key(server, page, game):
    key = server.household.replace_key()
    enter(page, 4, 13, 6)
    expect(page.locator("#trouble")).to_contain_text("key has been replaced")
    page.goto(f"/join/{key}?game={game.split('/')[-1]}")
    expect_totals(page, *HAND)


def test_a_waiting_hand_past_the_end_is_shown_to_be_settled(phone, open_page):
    game = phone.play(phone.start(target="26"), HAND)
    page = open_page(game)
    page.route(SENDING, lambda route: route.abort())
    enter(page, 4, 13, 6)
    enter(page, 0, 22, 4)
    page.unroute(SENDING)
    expect(page.locator("dialog")).to_contain_text("The game is over")
    save(page, "#later")
    expect_waiting(page, 1)
    save(page, "#trouble button")
    save(page, "[value=keep]")
    expect_waiting(page, 0)
    assert phone.taken(game) == [HAND, HAND]


def test_a_refused_hand_is_mended_in_its_place_ahead_of_those_behind_it(phone, open_page):
    game = phone.start(moon="choose_floor")
    page = open_page(game)
    page.route(SENDING, lambda route: route.abort())
    enter(page, 4, 13, 6)
    tap_keys(page, 26)
    save(page, "[data-way=subtract]")
    page.wait_for_timeout(CALM)
    enter(page, 0, 22, 4)
    tap_keys(page, 1, 2)
    page.unroute(SENDING)
    page.tap("#trouble button")
    expect(page.locator("dialog")).to_contain_text("Ann has 4, and subtracting needs")
    save(page, "#mend")
    expect_entries(page, 26, 0, 0, 0)
    save(page, "#back")
    enter(page, 25, 1)
    expect_totals(page, 29, 36, 10, 3)
    expect_entries(page, 1, 2, "", "")
    assert phone.taken(game) == [HAND, (25, 1, 0, 0), (0, 22, 4, 0)]


def test_undo_with_the_server_gone_leaves_the_game_on_screen(server, phone, open_page, game):
    page = open_page(phone.play(game, HAND))
    server.stop()
    page.tap("#undo button")
    expect(page.locator("#trouble")).to_contain_text("Can’t reach the computer")
    expect_totals(page, *HAND)
    server.start()
    expect(page.locator("#trouble")).to_be_empty()
