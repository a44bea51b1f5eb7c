"""The game's menu, with the computer switched off."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ONE,
    choose_from_menu,
    confirm,
    enter,
    expect_entries,
    expect_names,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    ready,
    tap_keys,
    use_menu,
)

OUTCOME = "dialog .outcome"
UNAVAILABLE = "a[aria-disabled=true]:not([lang]):visible"
PLAYING = "() => [...document.querySelectorAll('video')].some((v) => v.currentTime && !v.paused)"


@pytest.fixture
def needs_new_phones():
    return True


def open_tab(page, tab):
    choose_from_menu(page, "players")
    page.tap(f"[data-tab={tab}]")


@pytest.mark.parametrize("in_pocket", [False, True])
def test_every_form_works_with_no_computer(server, phone, open_page, in_pocket):
    game = phone.play(phone.start(moon="subtract", hand_limit="9"), ONE)
    page = ready(open_page(game))
    server.stop()
    if in_pocket:
        page.goto("/pocket")

    use_menu(page, "adjust", seat=1, points="2x")
    expect(page.locator(OUTCOME)).to_have_text("Give a whole number of points from 1 to 1000.")
    page.get_by_label("Take off", exact=True).tap()
    confirm(page, points="3")
    expect_notice(page, "Bob 13 → 10.")

    use_menu(page, "adjust", seat=0, ends_hand=True)
    tap_keys(page, 5)
    page.tap("#hands")
    page.tap('[data-hand="2"]')
    page.tap("#correct-line")
    confirm(page, seat=2)
    expect_notice(page, "Hand 2 corrected. Ann 30 → 4, Cleo 6 → 32.")
    page.tap("#close-view")
    expect_entries(page, 5, "", "", "")
    page.tap("#back")
    expect_totals(page, 4, 10, 32, 3)
    expect(page.locator("#turn")).to_have_text("Hand 3 of 9 · to 100 Pass across")

    choose_from_menu(page, "players")
    page.fill("[name=name]", "Eli")
    expect(page.locator(OUTCOME)).to_contain_text("Eli starts on 32")
    page.get_by_role("radio", name="Dev").tap()
    expect(page.locator(OUTCOME)).to_contain_text("Dev leaves. Eli starts on 3,")
    confirm(page)
    expect(page.locator("[data-total]")).to_have_text(["4", "10", "32", "3"])

    open_tab(page, "player")
    confirm(page, seat=0, name="Anna")
    open_tab(page, "seats")
    page.select_option("[name=seat-0]", label="Bob")
    confirm(page)
    expect_names(page, "Bob", "Anna", "Cleo", "Eli")

    open_tab(page, "turn")
    page.get_by_label("Pass right").tap()
    confirm(page, dealer=0)
    expect(page.locator("#turn")).to_have_text("Hand 3 of 9 · to 100 Pass right")
    expect(page.locator("#seats div:has(.deals) [data-name]")).to_have_text("Anna")

    choose_from_menu(page, "how-we-play")
    said = page.inner_text("dialog")
    assert ("That player scores −26" in said, "or after hand 9" in said) == (True, True)
    assert "The jack of diamonds" not in said
    page.tap("[data-close]")

    use_menu(page, "call")
    expect(page.locator("[data-winner]")).to_have_text("Eli wins")
    page.tap("#resume")
    expect_waiting(page, 9)
    server.start()
    hurry(page)
    expect_waiting(page, 0)
    stored = phone.json(game)
    totals = dict(zip(stored["players"], stored["totals"], strict=True))
    assert totals == {"Bob": 10, "Anna": 4, "Cleo": 32, "Dev": 3, "Eli": 3}
    assert [stored["next"][fact] for fact in ("number", "pass", "dealer")] == [3, "right", 1]


def test_what_needs_the_computer_looks_unavailable_and_says_so(server, phone, open_page, game):
    page = ready(open_page(phone.play(game, ONE)))
    form = page.context.new_page()
    form.goto(f"{game}/call")
    expect(page.locator(UNAVAILABLE)).to_have_count(0)
    server.stop()

    # This phone only follows the game, and has nothing to send.
    banner = page.locator("#connection")
    expect(banner).to_contain_text("No link to the computer")
    assert banner.bounding_box()["y"] < 60
    page.tap("#hands")
    page.tap("[data-menu]")
    expect(page.locator(UNAVAILABLE)).to_have_text(
        ["Home", "Add a phone", "How it went", "List of changes"]
    )
    page.tap("[data-do=how-we-play]")
    change = page.get_by_role("link", name="Change the rules")
    expect(change).to_be_disabled()
    expect(change).not_to_have_css("opacity", "1")
    change.tap(force=True)
    expect(page.get_by_role("alert")).to_contain_text("needs the computer")

    form.tap("[data-confirm]")
    expect(form.get_by_role("alert")).to_contain_text("needs the computer")
    form.get_by_role("link", name="The game").tap()
    form.get_by_role("link", name="Play on this phone").tap()
    expect_totals(form, *ONE)

    server.start()
    hurry(page)
    expect(page.locator(UNAVAILABLE)).to_have_count(0)
    expect(banner).to_be_hidden()


def test_escape_closes_the_menu(open_page, game):
    page = open_page(game)
    page.tap("[data-menu]")
    expect(page.locator("[data-do=players]")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("[data-do=players]")).to_be_hidden(timeout=2000)


def test_the_screen_is_kept_on_with_no_computer_and_that_is_remembered(server, open_page, game):
    page = ready(open_page(game))
    enter(page, 4, 13, 6)
    assert not page.evaluate(PLAYING)
    server.stop()
    page.tap("[data-menu]")
    page.get_by_label("Keep the screen on It may pause an iPhone’s music").tap()
    page.wait_for_function(PLAYING)

    page.goto("/pocket")
    page.tap("[data-menu]")
    page.wait_for_function(PLAYING)
    page.get_by_label("Keep the screen on").tap()
    page.wait_for_function("() => document.querySelector('video').paused")
