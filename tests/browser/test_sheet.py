"""Correcting the sheet, taking lines off it, and putting them back."""

from playwright.sync_api import expect

from tests.browser.table import (
    NOTICES,
    ONE,
    SAVE,
    THREE,
    TWO,
    confirm,
    correct,
    enter,
    expect_entries,
    expect_names,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    seat,
    tap_keys,
    use_menu,
)
from tests.phone import FOUR

FIVE = (*FOUR, "Eli")


def test_a_correction_is_cancelled_by_back_and_survives_a_reload(phone, open_page, game):
    page = open_page(phone.play(game, ONE, TWO))
    tap_keys(page, 1)
    correct(page, 1)
    tap_keys(page, 9)
    page.go_back()
    expect(page.locator("#turn")).to_have_text("Hand 3 · to 100 Pass across")
    expect_entries(page, 1, "", "", "")

    correct(page, 1)
    expect_entries(page, *ONE)
    page.tap(seat(2))
    tap_keys(page, 5)
    page.reload()
    expect(page.locator("#turn")).to_have_text("Correcting Hand 1")
    expect_entries(page, 4, 13, 5, 3)
    enter(page, 4)
    expect(page.locator(NOTICES)).to_have_text("Hand 1 corrected. Cleo 10 → 9, Dev 3 → 4.")
    expect_entries(page, 1, "", "", "")
    expect_waiting(page, 0)
    assert phone.taken(game) == [(4, 13, 5, 4), TWO]


def test_a_corrected_moon_shows_its_way_and_keeps_it(phone, open_page):
    game = phone.start(moon="choose", jack="on")
    phone.enter(game, 0, 26, moon="subtract", jack="0")
    page = open_page(f"{game}/hands/1")
    expect(page.locator("[data-way][aria-pressed=true]")).to_contain_text("Take 26 off")
    page.get_by_role("radio", name="Dev").tap()
    page.tap(SAVE)
    expect_totals(page, 0, -26, 0, -10)
    assert page.evaluate("location.pathname") == game


def test_undo_and_redo_take_each_kind_of_line_in_turn(phone, open_page):
    game = phone.start(FIVE, carry="on", **{"start-0": "7", "start-2": "2"})
    phone.play(game, (*ONE, 0))
    phone.submit(f"{game}/leave-or-join", {"leaves": "4"})
    phone.play(game, TWO)
    phone.submit(f"{game}/adjust", {"seat": "3", "points": "26", "ends_hand": "on"})
    phone.submit(f"{game}/adjust", {"seat": "0", "points": "5", "reason": "Late"})
    phone.submit(f"{game}/call")
    whole = phone.json(game)
    page = open_page(game)
    steps = (
        ("Early end undone.", (16, 35, 12, 29)),
        ("Points undone.", (11, 35, 12, 29)),
        ("Hand 3 undone.", (11, 35, 12, 3)),
        ("Hand 2 undone.", (11, 13, 8, 3)),
        ("New players undone.", (11, 13, 8, 3, 0)),
        ("Hand 1 undone.", (7, 0, 2, 0, 0)),
        ("Starting totals undone.", (0, 0, 0, 0, 0)),
    )
    for said, totals in steps:
        page.locator("[data-undo]").press("Enter")
        expect_notice(page, said)
        expect_waiting(page, 0)
        expect(page.locator("[data-total]")).to_have_text([str(total) for total in totals])
    expect(page.locator("[data-undo]")).to_be_hidden()
    expect_waiting(page, 0)
    assert phone.json(game)["totals"] == [0] * 5

    for _ in steps:
        page.locator("[data-redo]").press("Enter")
        expect_waiting(page, 0)
    expect(page.locator("[data-winner]")).to_have_text("Cleo wins")
    expect(page.locator("[data-redo]")).to_have_count(0)
    expect_waiting(page, 0)
    assert phone.json(game) == whole


def test_a_hand_that_was_undone_and_entered_again_can_still_be_put_back(phone, open_page, game):
    page = open_page(phone.play(game, ONE, TWO))
    tap_keys(page, 1)  # a hand that is under way never rivals the phone's own Undo
    page.tap("[data-undo]")
    expect(page.locator(SAVE)).to_contain_text("Save hand 2")
    enter(page, 0, 17)
    expect(page.locator("[data-redo]")).to_have_count(0)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, THREE]

    page.tap("#hands")
    page.tap("#removed summary")
    page.tap("#removed [data-put-back]")
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, TWO, THREE]


def test_a_change_of_players_is_corrected_and_removed_later(phone, open_page, game):
    page = open_page(phone.play(game, ONE))
    use_menu(page, "players", name="Elly")
    enter(page, 0, 22, 4)
    page.tap("#hands")
    page.get_by_role("button", name="Change of players: Elly joined on 13").tap()
    page.tap("#correct-line")
    expect(page.locator("dialog [name=name]")).to_have_value("Elly")
    confirm(page, name="Eli", total="20")
    expect_names(page, *FIVE)
    expect_totals(page, 4, 35, 10, 3, 20)
    expect_waiting(page, 0)
    assert phone.json(game)["totals"] == [4, 35, 10, 3, 20]

    page.get_by_role("button", name="Change of players: Eli joined on 20").tap()
    page.tap("#remove-line")
    expect_names(page, *FOUR)
    expect_waiting(page, 0)
    assert (phone.json(game)["players"], phone.taken(game)) == (list(FOUR), [ONE, TWO])


def test_a_forgotten_first_hand_is_entered_on_all_the_starting_totals(phone, open_page):
    game = phone.play(phone.start(carry="on", **{"start-0": "7", "start-2": "20"}), ONE)
    page = open_page(game)
    page.tap("#hands")
    page.tap("#forgotten")
    page.locator("[data-line]").first.tap()
    expect(page.locator("#turn")).to_have_text("Putting in Hand 1")
    expect_totals(page, 7, 0, 20, 0)
    enter(page, 0, 22, 4)
    expect_totals(page, 11, 35, 30, 3)


def test_a_forgotten_hand_goes_in_just_before_someone_left(phone, open_page):
    game = phone.start(FIVE)
    page = open_page(game)
    expect_notice(page, "Take out the 2♦\ufe0e and 2♣\ufe0e. Deal 10 each.")
    enter(page, 4, 13, 6, 3)
    expect(page.locator(NOTICES)).to_be_empty()
    use_menu(page, "players", leaves=4)
    expect_notice(page, "Eli stopped playing.")
    expect_notice(page, "Put the 2♦\ufe0e and 2♣\ufe0e back. Deal 13 each.")
    enter(page, 0, 22, 4)

    page.tap("#hands")
    expect(page.locator("#forgotten")).to_be_in_viewport(ratio=1)
    page.tap("#forgotten")
    page.get_by_role("button", name="Eli stopped playing").tap()
    expect(page.locator("#turn")).to_have_text("Putting in Hand 2")
    expect_names(page, *FIVE)
    enter(page, 1, 2, 3, 4)
    expect(page.locator("#turn")).to_contain_text("Hand 4")
    expect_waiting(page, 0)
    assert phone.taken(game) == [(*ONE, 0), (1, 2, 3, 4, 16), (*TWO, 0)]

    # A refusal gives its reason.
    page.tap("#hands")
    page.get_by_role("button", name="Eli stopped playing").tap()
    page.tap("#correct-line")
    confirm(page, leaves=1)
    expect(page.locator("dialog .fault")).to_have_text("Bob was not at the table for hand 3.")


def test_rematch_seats_those_present_though_a_correction_ended_the_game_earlier(phone, open_page):
    game = phone.play(phone.start(target="36"), ONE, TWO)
    phone.submit(f"{game}/leave-or-join", {"leaves": "3", "name": "Eli"})
    page = open_page(game)
    correct(page, 2)
    enter(page, 0, 23, 3)
    expect(page.locator("[data-winner]")).to_have_text("Dev wins")
    expect(page.locator("#result .name")).to_have_text(["Dev", "Ann", "Cleo", "Bob"])
    page.tap("[data-rematch]")
    expect_names(page, "Ann", "Bob", "Cleo", "Eli")


def test_a_hand_that_the_sheet_cannot_take_is_still_drawn_and_save_says_why(phone, open_page):
    game = phone.play(phone.start(target="36"), ONE, TWO)
    phone.submit(f"{game}/leave-or-join", {"leaves": "3", "name": "Eli"})
    page = open_page(game)
    tap_keys(page, 1)
    correct(page, 2)
    enter(page, 0, 23, 3)  # which ends the game while Dev was still in it
    expect_notice(page, "The game is over")
    tap_keys(page, 0, 17)
    expect_entries(page, 1, 0, 17, 8)
    page.tap(SAVE)
    expect_notice(page, "Dev was not at the table for hand 3.")


def test_play_on_leaves_no_stale_notice_and_a_deleted_game_is_restored(phone, open_page, game):
    phone.submit(f"{phone.play(game, ONE)}/call")
    page = open_page(game)
    page.get_by_role("button", name="Play on").tap()
    expect_notice(page, "Early end undone.")
    enter(page, 0, 22, 4)
    expect(page.locator(NOTICES)).to_be_empty()
    expect_waiting(page, 0)
    page.reload()
    expect_totals(page, 4, 35, 10, 3)
    expect(page.locator(NOTICES)).to_be_empty()

    phone.submit(f"{game}/delete")
    hurry(page)
    page.get_by_role("button", name="Restore").tap()
    enter(page, 1, 0, 17)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, TWO, THREE]
