import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    CALM,
    SAVE,
    double_tap,
    enter,
    expect_entries,
    expect_totals,
    key,
    save,
    tap_keys,
)


@pytest.fixture
def page(open_page, game):
    return open_page(game)


def test_a_miscount_stays_until_it_is_mended(page, phone, game):
    tap_keys(page, 4, 13, 6, 4)
    page.tap(SAVE)
    expect(page.locator(SAVE)).to_have_text("27: one too many")
    expect_entries(page, 4, 13, 6, 4)
    page.tap('[data-seat="0"]')
    enter(page, 3)
    expect_totals(page, 3, 13, 6, 4)
    assert phone.taken(game) == [(3, 13, 6, 4)]


def test_once_26_is_made_the_rest_show_0_and_a_further_key_is_a_miscount(page):
    tap_keys(page, 20, 6)
    expect_entries(page, 20, 6, 0, 0)
    tap_keys(page, 2)
    expect(page.locator("#prompt")).to_contain_text("28: two too many")
    page.tap("#back")
    expect(page.locator('[data-seat="2"]')).to_have_attribute("aria-pressed", "true")
    tap_keys(page, 1)
    page.tap("#clear")
    expect_entries(page, "", "", "", "")


def test_an_impossible_remainder_is_not_proposed_and_wrong_keys_dim_but_work(page):
    tap_keys(page, 7)
    expect(key(page, 7)).to_have_class("dim")
    expect(key(page, 6)).not_to_have_class("dim")
    tap_keys(page, 7, 6)
    expect_entries(page, 7, 7, 6, "")
    expect(page.locator("#prompt")).to_contain_text("Nobody has the queen")


def test_at_13_all_the_key_that_was_tapped_says_who_has_the_queen(page):
    page.locator('[data-points="13"]:not([data-queen])').tap()
    enter(page, 13)
    expect(page.locator(".sheet td small")).to_have_text(["+13", "+13 Q♠\ufe0e", "–", "–"])


def test_a_proposed_moon_and_changing_the_shooter(page):
    tap_keys(page, 0, 0, 0)
    expect(page.locator("#prompt")).to_contain_text("Dev shot the moon")
    page.tap('[data-seat="1"]')
    expect(page.locator(SAVE)).to_contain_text("Ann 26, Bob 0, Cleo 26, Dev 26")
    save(page)
    expect_totals(page, 26, 0, 26, 26)


def test_the_jack_is_asked_for_and_seats_on_0_offer_a_tick(phone, open_page):
    page = open_page(phone.start(jack="on", no_tricks="on"))
    expect(page.locator("#prompt")).to_contain_text("before the jack")
    enter(page, 20, 6)
    expect(page.locator(SAVE)).to_have_text("Who took the jack?")
    expect(page.get_by_label("Bob took no trick")).to_be_hidden()
    page.get_by_label("Dev took no trick").tap()
    page.get_by_role("radio", name="Bob").tap()
    page.tap(SAVE)
    expect_totals(page, 20, -4, 0, -5)


def test_a_double_tap_never_does_two_things(page, phone, game):
    for hands in (1, 2):
        tap_keys(page, 4, 13, 6)
        page.wait_for_timeout(CALM)
        double_tap(page, SAVE)
        expect_totals(page, 4 * hands)
    double_tap(page, "#undo button")
    expect(page.locator("#notice")).to_contain_text("Hand 2 undone")
    double_tap(page, '[data-points="26"]')
    page.wait_for_timeout(CALM)
    assert len(phone.taken(game)) == 1
    double_tap(page, SAVE)
    expect_totals(page, 4, 39)
    expect_entries(page, "", "", "", "")


def test_a_row_is_corrected_on_the_same_keys(phone, open_page, game):
    page = open_page(phone.play(game, (4, 13, 6, 3), (0, 22, 4, 0)))
    row = page.locator(".sheet tbody tr").first
    row.scroll_into_view_if_needed()
    box = row.locator("td").last.bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect_entries(page, 4, 13, 6, 3)
    tap_keys(page, 13)
    page.tap('[data-seat="1"]')
    enter(page, 4)
    expect(page.locator("#notice")).to_contain_text("Ann 4 → 13, Bob 35 → 26")


def test_a_half_entered_hand_survives_a_reload_and_a_rotation(page):
    tap_keys(page, 4, 13)
    page.reload()
    page.set_viewport_size({"width": 664, "height": 390})
    expect_entries(page, 4, 13, "", "")
    enter(page, 6)
    expect_totals(page, 4, 13, 6, 3)
