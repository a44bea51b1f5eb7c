"""Two phones at one table."""

from playwright.sync_api import expect

from tests.browser.table import (
    ONE,
    SAVE,
    TWO,
    enter,
    expect_entries,
    expect_names,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    seat,
    stop_clock,
    tap_keys,
)
from tests.phone import FOUR, points

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def test_a_moon_the_win_and_the_rematch_appear_on_the_other_phone(phone, open_page):
    game = phone.start(target="50")
    one, other = open_page(game), open_page(game)
    enter(one, 26)
    expect_notice(other, "Ann shot the moon!")

    # The same hand, entered on both, is saved once.
    for each in (one, other):
        tap_keys(each, 1, 25)
    for each in (one, other):
        each.tap(SAVE)
    for each in (one, other):
        expect(each.locator("[data-winner]")).to_have_text("Ann wins")
        expect_waiting(each, 0)
    assert phone.taken(game) == [(26, 0, 0, 0), (1, 25, 0, 0)]

    one.tap("[data-rematch]")
    other.get_by_role("button", name="Join the rematch").tap()
    for each in (one, other):
        expect(each.locator("#turn")).to_have_text("Hand 1 · to 50 Pass left")
    expect(one).to_have_url(other.url)


def test_every_change_by_another_phone_is_told(phone, open_page, game):
    page = open_page(phone.play(game, ONE, TWO))

    def tells(words, address, fields=None, action=""):
        assert phone.submit(f"{game}{address}", fields, action).status == 303
        hurry(page)
        expect_notice(page, f"On another phone: {words}")

    tells("Hand 2 undone. Bob 35 → 13, Cleo 10 → 6.", "", action="/undo")
    page.tap("[data-redo]")
    expect_waiting(page, 0)
    tells("Hand 1 corrected. Ann 4 → 5, Cleo 10 → 9.", "/hands/1", points(5, 13, 5, 3), "/hands/1")
    tells(
        "Adjustment made. Dev 3 → 16", "/adjust", {"seat": "3", "points": "13", "reason": "Revoke"}
    )
    tells("Bob stopped playing and Eli took over", "/leave-or-join", {"leaves": "1", "name": "Eli"})
    expect_names(page, "Ann", "Eli", "Cleo", "Dev")
    tells("New players undone", "", action="/undo")
    expect_names(page, *FOUR)

    tells("Rules changed", "/rules", {"jack": "on"})
    page.get_by_role("radio", name="Dev").tap()
    enter(page, 4, 13, 6)
    expect_totals(page, 9, 48, 15, 9)


def test_a_hand_under_way_stays_with_its_players_and_its_place(phone, open_page, game):
    page = open_page(game)
    page.tap(seat(1))  # with no number yet, it is tied to no hand
    phone.play(game, ONE)
    hurry(page)
    expect_notice(page, "Another phone saved hand 1.")
    page.tap(seat(0))
    tap_keys(page, 1, 2)
    before_one = phone.get(f"{game}/hands/1").html.select_one("a[href$='/before']")["href"]
    phone.submit(before_one, points(*TWO), "/before")
    hurry(page)
    expect(page.locator(SAVE)).to_contain_text("Save hand 3")

    phone.submit(f"{game}/seats", {"seat-0": "2", "seat-1": "0", "seat-2": "1"})
    hurry(page)
    expect_notice(page, "On another phone: Seats reordered.")
    expect_entries(page, "", 1, 2, "")
    phone.submit(f"{game}/leave-or-join", {"leaves": "3", "name": "Eli"})
    hurry(page)
    expect_names(page, "Cleo", "Ann", "Bob", "Eli")
    expect_entries(page, "", 1, 2, "")
    enter(page, 3)
    expect_waiting(page, 0)
    assert phone.taken(game) == [(4, 0, 22, 0, 0), (6, 4, 13, 3, 0), (3, 1, 2, 0, 20)]


def test_a_hand_under_way_outlasts_another_phones_hand_and_the_end(phone, open_page):
    game = phone.start(target="26")
    page = open_page(game)
    tap_keys(page, 4, 13)
    phone.play(game, ONE)
    hurry(page)
    expect_totals(page, *ONE)
    page.reload()
    expect_notice(page, "Another phone saved hand 1")
    expect_entries(page, 4, 13, "", "")
    enter(page, 6)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE]

    tap_keys(page, 4, 13)
    phone.play(game, ONE)
    hurry(page)
    expect_notice(page, "The game is over: Dev wins")
    expect_entries(page, 4, 13, "", "")
    page.tap("#clear")
    expect(page.locator("[data-winner]")).to_have_text("Dev wins")


def test_a_hidden_page_rests_and_refreshes_as_it_wakes(phone, open_page, game):
    page = open_page(game, clock=True)
    stop_clock(page)
    page.evaluate(HIDE, True)
    page.evaluate("() => { window.asked = 0; window.real = fetch; }")
    page.evaluate("() => { fetch = (to, how) => ((asked += /state$/.test(to)), real(to, how)); }")
    phone.play(game, ONE)
    page.clock.run_for(5000)
    assert page.evaluate("asked") == 0
    page.evaluate(HIDE, False)
    expect_totals(page, *ONE)


def test_the_home_page_updates_its_running_games(phone, open_page, game):
    page = open_page("/", clock=True)
    phone.play(game, ONE)
    page.clock.run_for(2000)
    expect(page.locator(".running")).to_contain_text("Hand 2")
    expect(page.locator(".primary")).to_have_text(["Continue"])
    phone.submit(f"{game}/call")
    page.clock.run_for(2000)
    expect(page.locator(".primary")).to_have_text(["New game"])
