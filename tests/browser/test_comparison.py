"""Settling two sheets that differ."""

from playwright.sync_api import expect

from tests.browser.table import (
    LONG,
    ONE,
    SAVE,
    THREE,
    TWO,
    choose_from_menu,
    confirm,
    correct,
    cut_off,
    enter,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    tap_keys,
)

QUESTION = "#question"
TOTALS = "#question .scores"
OVERFLOWING = """() => [...document.querySelectorAll("dialog, dialog .scores > span")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


def choose(page, choice):
    page.locator(f"[data-choice={choice}]").press("Space")  # a keyboard needn't wait


def test_each_answer_shows_its_totals_and_the_other_sheet_goes_to_the_bin(phone, open_page, game):
    page = open_page(phone.play(game, (0, 6, 6, 14)))
    enter(page, 0, 6, 7)
    expect(page.locator(QUESTION)).to_contain_text("Is this the same hand?")
    totals = [
        "Ann 0 Bob 6 Cleo 6 Dev 14",
        "Ann 0 Bob 6 Cleo 7 Dev 13",
        "Ann 0 Bob 12 Cleo 13 Dev 27",
    ]
    expect(page.locator(TOTALS)).to_have_text(totals)
    page.tap("[data-choice=mine]")
    assert phone.taken(game) == [(0, 6, 6, 14)]
    confirm(page)
    expect_waiting(page, 0)
    assert phone.taken(game) == [(0, 6, 7, 13)]
    assert "Dev 14" in phone.get("/games/bin").text


def test_two_sheets_of_six_players_fit_a_small_phone(phone, open_page):
    game = phone.play(phone.start(LONG), ONE)
    page = open_page(game, viewport={"width": 320, "height": 560})
    reconnect = cut_off(page)
    enter(page, 0, 22, 4)
    phone.play(game, (0, 21, 5, 0), THREE)
    reconnect()
    expect(page.locator("[data-choice=theirs]")).to_be_checked()
    names = page.locator(f"{TOTALS} small").all_inner_texts()
    assert (len(set(names)), page.evaluate(OVERFLOWING)) == (6, [])
    page.locator("[data-confirm]").press("Enter")
    expect_totals(page, 5, 34, 28, 11, 0, 0)


def test_the_game_is_not_ended_while_a_question_is_open(phone, open_page, game):
    page = open_page(phone.play(game, ONE))
    enter(page, 3, 13, 6)
    page.get_by_role("button", name="Decide later").tap()
    expect_notice(page, "This sheet differs from the computer’s.")
    choose_from_menu(page, "call")
    choose(page, "mine")
    assert phone.json(game)["over"] is False
    confirm(page)
    expect_waiting(page, 0)
    choose_from_menu(page, "call")
    expect(page.locator("dialog .outcome")).to_have_text("Ann wins.")
    confirm(page)
    expect_waiting(page, 0)
    assert phone.json(game)["winners"] == [0]


def test_a_hand_that_changes_under_a_correction_is_compared(phone, open_page):
    game = phone.start(jack="on")
    for hand in (ONE, TWO):
        phone.enter(game, *hand, jack="0")
    page = open_page(game)
    correct(page, 1)
    phone.submit(f"{game}/hands/1", {"jack": "3"}, "/hands/1")
    hurry(page)
    expect_notice(page, "Another phone has just changed this hand.")
    enter(page, 5, 13, 5)
    expect(page.locator(QUESTION)).to_contain_text("There are two sheets.")
    expect(page.locator("[data-choice=theirs]")).to_be_checked()
    page.locator("[data-confirm]").press("Enter")
    expect_totals(page, -6, 35, 10, -7)

    correct(page, 2)
    tap_keys(page, 4, 15, 3)
    phone.submit(f"{game}/hands/2", action="/remove")
    hurry(page)
    expect_notice(page, "Another phone has just changed this hand.")
    page.tap(SAVE)
    choose(page, "mine")
    page.locator("[data-confirm]").press("Enter")
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, (4, 15, 3, 4)]


def test_the_home_page_asks_too(phone, open_page, game):
    page = open_page(phone.play(game, ONE))
    reconnect = cut_off(page)
    enter(page, 3, 13, 6)
    page.goto("/")
    reconnect()
    page.get_by_role("button", name="Compare").tap()
    choose(page, "both")
    confirm(page)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, (3, 13, 6, 4)]
