"""Entering a hand, and what the pad says about it."""

from playwright.sync_api import expect

from tests.browser.table import (
    ONE,
    SAVE,
    choose_from_menu,
    correct,
    enter,
    expect_entries,
    expect_notice,
    expect_totals,
    expect_waiting,
    key,
    seat,
    tap_keys,
)

STANDINGS = "#seats small"


def test_a_miscount_is_named_and_stays_until_it_is_mended(open_page, phone, game):
    page = open_page(game)
    tap_keys(page, 20, 6)
    expect_entries(page, 20, 6, 0, 0)
    tap_keys(page, 2)
    expect(page.locator("#prompt")).to_contain_text("28: two too many")
    page.tap("#back")
    expect(page.locator(seat(2))).to_have_attribute("aria-pressed", "true")
    tap_keys(page, 1)
    page.tap("#clear")
    expect_entries(page, "", "", "", "")

    # Keys that can't be right are dimmed and still work, and no impossible remainder is proposed.
    tap_keys(page, 7)
    expect(page.locator(key(7))).to_have_class("dim")
    expect(page.locator(key(6))).not_to_have_class("dim")
    tap_keys(page, 7, 6)
    expect_entries(page, 7, 7, 6, "")
    expect(page.locator("#prompt")).to_contain_text("Nobody has the queen")
    page.tap("#clear")

    tap_keys(page, 4, 13)
    page.tap(seat(0))
    tap_keys(page, 9)
    page.tap("#back")
    page.reload()
    expect_entries(page, 4, 13, "", "")
    page.tap(seat(2))
    enter(page, 6, 4)
    expect(page.locator(SAVE)).to_contain_text("27: one too many")
    expect_entries(page, 4, 13, 6, 4)
    page.tap(seat(0))
    enter(page, 3)
    expect_waiting(page, 0)
    assert phone.taken(game) == [(3, 13, 6, 4)]


def test_the_pad_marks_queens_and_moons_and_answers_the_tables_questions(open_page, phone):
    page = open_page(phone.play(phone.start(target="60"), ONE))
    expect(page.locator(STANDINGS)).to_have_text(["1 behind", "10 behind", "3 behind", "lowest"])
    page.tap('[data-points="13"]:not([data-queen])')
    enter(page, 13)
    expect(page.locator('[data-hand="2"] span')).to_have_text(["13", "13♠\ufe0e", "–", "–"])

    tap_keys(page, 0, 0, 0)
    expect(page.locator("#prompt")).to_contain_text("Dev’s moon")
    page.tap(seat(2))
    expect_totals(page, 17, 26, 6, 3)
    expect_entries(page, "+26", "+26", 0, "+26")
    expect(page.locator(STANDINGS)).to_have_text(["→ 43", "→ 52", "→ 6", "→ 29"])
    page.tap(SAVE)
    expect_totals(page, 43, 52, 6, 29)
    expect_notice(page, "Cleo shot the moon!")
    expect(page.locator('[data-hand="3"] span')).to_have_text(["26", "26", "☾", "26"])
    expect(page.locator("#prompt")).to_contain_text("The game can end if Bob takes 8")

    page.tap("#turn")
    expect(page.locator("#pass")).to_contain_text("Keep your cardsDev deals 13 each.")
    page.tap("[data-undo]")
    expect(page.locator("#pass svg")).to_have_attribute(
        "aria-label", "Ann passes to Cleo, Bob passes to Dev, Cleo passes to Ann, Dev passes to Bob"
    )
    page.tap("#close-view")
    page.tap("#hands")
    expect(page.locator('[data-hand="2"] span small')).to_have_text(["17", "26", "6", "3"])


def test_the_house_rules_and_their_values_score_at_the_table(phone, open_page):
    values = {"jack_value": "5", "no_tricks_value": "3", "reset_to": "zero", "hand_limit": "2"}
    game = phone.start(jack="on", no_tricks="on", exact_reset="on", target="40", **values)
    page = open_page(game)
    expect(page.locator("#turn")).to_contain_text("Hand 1 of 2")
    tap_keys(page, 20, 6, 0)
    page.tap("#no-trick")
    page.tap(SAVE)
    expect(page.locator(SAVE)).to_contain_text("Who took the jack?")
    page.get_by_role("radio", name="Bob").tap()
    expect(page.get_by_text("Who took the jack?")).to_have_count(0)
    page.tap(SAVE)
    expect_totals(page, 20, 1, 0, -3)
    expect(page.locator("#prompt")).to_contain_text("This is the last hand")

    tap_keys(page, 20, 6)
    page.get_by_role("radio", name="Cleo").tap()
    expect(page.locator(SAVE)).to_contain_text("Ends the game, and Cleo wins")
    page.tap(SAVE)
    expect_totals(page, 0, 7, -5, -3)
    expect(page.locator("#result")).not_to_contain_text("Ended early")
    expect_waiting(page, 0)
    assert phone.json(game)["totals"] == [0, 7, -5, -3]


def test_a_game_by_keyboard_alone_is_announced(phone, open_page):
    game = phone.play(phone.start(moon="choose", target="60"), ONE)
    page = open_page(game, has_touch=False, is_mobile=False)
    page.click("[data-undo]")
    page.keyboard.type("3433q\n\n")  # Q names the queen, and the second Enter undoes nothing
    expect(page.locator("#spoken")).to_contain_text("Ann 3, Bob 4, Cleo 3, Dev 16. Hand 2")
    page.keyboard.type("4")
    expect(page.locator("#prompt")).to_have_text("Bob took… 22 to go")
    page.keyboard.type("159")
    expect(page.locator("#prompt")).to_contain_text("28: two too many")
    page.keyboard.press("Backspace")
    page.keyboard.type("2 \n")
    expect(page.locator("#spoken")).to_contain_text("Ann 7, Bob 19, Cleo 5, Dev 21. Hand 3")
    page.keyboard.type("0q13\n8q5\n")
    expect_totals(page, 15, 45, 23, 21)
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("26\n\n")
    expect(page.locator("#spoken")).to_contain_text("Dev wins")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#turn")).to_have_text("Hand 1 · to 60 Pass left")


def test_a_total_is_near_the_target_once_a_moon_would_take_it_there(open_page, phone):
    game = phone.play(phone.start(target="39"), (12, 13, 1, 0))
    assert [each.b.text for each in phone.get(game).html.select(".near")] == ["13"]
    expect(open_page(game).locator(".near")).to_have_text(["13"])


def test_the_gold_box_takes_the_next_key_and_a_correction_asks_for_its_queen(open_page, phone):
    game = phone.play(phone.start(), ONE)
    page = open_page(game)
    tap_keys(page, 26)
    expect(page.locator(seat(1))).to_have_attribute("aria-pressed", "true")
    page.tap("#back")

    correct(page, 1)
    enter(page, 13, 13)
    expect(page.locator(SAVE)).to_contain_text("Who took the queen?")
    page.tap(seat(1))
    page.tap(SAVE)
    expect(page.locator('[data-hand="1"] span')).to_have_text(["13", "13♠\ufe0e", "–", "–"])


def test_the_form_says_first_that_leaving_a_play_off_ends_the_game(open_page, phone):
    game = phone.play(phone.start(target="25"), (25, 1, 0, 0))
    assert "can end the game" in phone.get(f"{game}/leave-or-join").text
    page = open_page(game)
    choose_from_menu(page, "players")
    page.tap('dialog [name=leaves][value="3"]')
    expect(page.locator(".outcome")).to_have_text("Dev leaves. That ends the game. Cleo wins.")


def test_save_asks_for_the_jack_with_the_jacks_own_hint(phone, open_page):
    page = open_page(phone.start(jack="on"))
    tap_keys(page, 0, 13, 13)
    expect(page.locator("#save")).to_contain_text("Who took the jack? Tap J♦")
