"""Two phones at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import SAVE, enter, expect_entries, expect_totals, save, tap_keys

HAND = (4, 13, 6, 3)


@pytest.fixture
def page(open_page, game):
    return open_page(game)


def test_a_hand_the_win_and_the_rematch_appear_on_the_other_phone(phone, open_page):
    game = phone.start(target="26")
    one, other = open_page(game), open_page(game)
    enter(one, 4, 13, 6)
    expect_totals(other, *HAND)
    enter(one, 4, 13, 6)
    expect(other.locator("#verdict")).to_have_text("Dev wins")
    save(one, "#rematch button")
    other.get_by_role("link", name="Join the rematch").tap()
    expect(other).to_have_url(one.url)


def test_the_same_hand_entered_on_both_is_saved_once(phone, open_page, page, game):
    other = open_page(game)
    for each in (page, other):
        tap_keys(each, 4, 13, 6)
    for each in (page, other):
        each.tap(SAVE)
    for each in (page, other):
        expect(each.locator("#turn")).to_have_text("Hand 2 Pass right")
        each.wait_for_function("() => localStorage.length === 0")
    assert phone.taken(game) == [HAND]


def test_a_draft_is_neither_disturbed_nor_moved_also_across_a_reload(phone, page, game):
    tap_keys(page, 4, 13)
    phone.play(game, HAND)
    expect_totals(page, *HAND)
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Yours is still hand 1")
    expect_entries(page, 4, 13, "", "")
    enter(page, 6)
    page.wait_for_function("() => localStorage.length === 0")
    assert phone.taken(game) == [HAND]


def test_a_draft_follows_its_players_when_the_seats_are_reordered(phone, page, game):
    tap_keys(page, 4, 13)
    phone.submit(f"{game}/seats", {"seat-0": "2", "seat-1": "0", "seat-2": "1"})
    expect_entries(page, "", 4, 13, "")
    enter(page, 6)
    expect_totals(page, 6, 4, 13, 3)


def test_the_win_is_told_but_leaves_a_draft_on_the_keys(phone, open_page):
    game = phone.play(phone.start(target="26"), HAND)
    page = open_page(game)
    tap_keys(page, 4, 13)
    phone.play(game, HAND)
    expect(page.locator("#trouble")).to_contain_text("Game over: Dev wins")
    expect_entries(page, 4, 13, "", "")
    page.tap("#clear")
    expect(page.locator("#verdict")).to_have_text("Dev wins")


@pytest.mark.parametrize(
    ("choice", "totals"),
    [("keep", HAND), ("replace", (5, 13, 5, 3)), ("next", (9, 26, 11, 6))],
)
def test_a_hand_that_differs_is_settled_on_the_table(phone, page, game, choice, totals):
    tap_keys(page, 5, 13, 5)
    phone.play(game, HAND)
    page.tap(SAVE)
    expect(page.locator("dialog .versions td")).to_have_text("4 13 6 3 5 13 5 3".split())  # noqa: SIM905
    save(page, f"[value={choice}]")
    page.wait_for_function("() => localStorage.length === 0")
    expect_totals(page, *totals)


def test_a_call_from_another_phone_shows_once_the_draft_is_taken_back(phone, page, game):
    phone.play(game, HAND)
    expect_totals(page, *HAND)
    tap_keys(page, 4)
    phone.submit(f"{game}/call")
    expect(page.locator("#clear")).to_be_visible()
    page.tap("#back")
    expect(page.locator("#verdict")).to_have_text("Dev wins")


def test_the_keys_go_on_working_as_another_phone_changes_the_rules(phone, page, game):
    phone.submit(f"{game}/rules", {"jack": "on", "no_tricks": "on", "moon": "choose", "sun": "0"})
    page.get_by_role("radio", name="Dev").tap()
    enter(page, 4, 13, 6)
    expect_totals(page, 4, 13, 6, -7)
    phone.submit(f"{game}/rules", {"jack": None, "no_tricks": None, "moon": "add", "sun": "52"})
    expect_totals(page, *HAND)
    expect(page.locator("[data-points]")).to_have_count(28)
    enter(page, 26)
    expect_totals(page, 4, 39, 32, 29)


def test_a_hidden_page_rests_and_refreshes_as_it_wakes(phone, page, game):
    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }"""
    page.evaluate(hide, True)
    page.wait_for_timeout(300)
    phone.play(game, HAND)
    page.wait_for_timeout(2200)
    expect_totals(page, 0, 0, 0, 0)
    page.evaluate(hide, False)
    expect_totals(page, *HAND)
