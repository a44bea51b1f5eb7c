"""People tap in rhythm, at where a thing was when they last looked."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ONE,
    SAVE,
    TWO,
    aim,
    choose_from_menu,
    cut_off,
    enter,
    expect_entries,
    expect_totals,
    expect_waiting,
    hurry,
    ready,
    seat,
    stop_clock,
    tap_spots,
)
from tests.phone import FOUR

QUICK, STEADY, A_LOOK = 60, 600, 1500  # ms from one tap to the next
BLANK = ("",) * 4
RHYTHMS = (
    ((0, 0, 26, 0, SAVE), (26, 26, 0, 26)),
    ((0, 26, 26, 26, SAVE), (0, 26, 26, 26)),
    ((26, 26, 26, SAVE, 0, SAVE), (26, 26, 26, 0)),
    ((seat(2), 26, seat(0), 0, seat(3), 0, SAVE), (26, 26, 0, 26)),
    ((3, 4, 2, 4, seat(1), SAVE), (3, 17, 2, 4)),
    ((0, 20, 2, seat(0), 1, SAVE, SAVE), (1, 20, 2, 3)),
    ((5, 5, 5, 5, SAVE, "#back", "#back", "#back", "#back", 5, 5, 13, SAVE), (5, 5, 13, 3)),
)
CONTROLS = """() => [...document.querySelectorAll(":is(.pad, #keypad) :is(button, label)")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => [each.id || each.dataset.points || each.tagName, each.getBoundingClientRect()])
    .map(([name, { x, y }]) => [name, x, y])"""


@pytest.fixture
def open_stopped(open_page):
    def open_stopped(address, **options):
        page = open_page(address, clock=True, **options)
        stop_clock(page)
        return page

    return open_stopped


def tap(page, *targets):
    """With a look before each."""
    for target in targets:
        tap_spots(page, aim(page, target), A_LOOK)


def tap_twice(page, target, pace):
    tap_spots(page, aim(page, target) * 2, pace)
    page.clock.run_for(A_LOOK)


def expect_sent(page):
    page.clock.resume()
    hurry(page)
    expect_waiting(page, 0)


def test_a_hand_is_saved_as_it_was_meant_at_any_pace(phone, open_stopped):
    game = phone.start(target="1000", no_tricks="on")
    page = open_stopped(game)
    aimed = [aim(page, *taps) for taps, _ in RHYTHMS]
    for pace in (QUICK, STEADY):
        for spots in aimed:
            tap_spots(page, spots, pace)
    expect_sent(page)
    scored = [tuple(hand["scores"]) for hand in phone.json(game)["hands"]]
    assert scored == [scores for _, scores in RHYTHMS] * 2


def test_a_finger_on_its_way_to_save_chooses_no_way_for_a_moon(phone, open_stopped):
    page = open_stopped(phone.start(moon="choose", no_tricks="on"))
    spots = aim(page, 0, 26, "#no-trick", 0, SAVE)
    for moons, pace in enumerate((QUICK, STEADY)):
        tap_spots(page, spots, pace)
        expect_totals(page, 0, -26 * moons, 0, 0)
        tap_twice(page, "[data-way=subtract]", pace)
        expect_totals(page, 0, -26 * (moons + 1), 0, 0)
        expect_entries(page, *BLANK)

    tap(page, "#hands", '[data-hand="1"]')
    tap_twice(page, "[data-way=add]", STEADY)
    expect_totals(page, 26, -26, 26, 26)
    expect_entries(page, *BLANK)


def test_a_double_tap_does_one_thing_and_the_next_tap_counts(phone, open_stopped, game):
    page = open_stopped(phone.play(game, *[ONE, (13, 4, 3, 6), (3, 6, 4, 13)] * 3))
    for pace, taps in ((QUICK, (5, 2, 19, 0, SAVE)), (STEADY, (2, 5, 19, SAVE))):
        before = page.locator('[data-hand="9"] span').all_inner_texts()
        tap(page, "#hands")
        tap_twice(page, '[data-hand="9"]', pace)  # the keys come up under the finger
        expect_entries(page, *(text.strip("♠\ufe0e").replace("–", "0") for text in before))
        tap(page, "#cancel", "#hands")

        tap_spots(page, aim(page, '[data-hand="9"]'), pace)
        tap_spots(page, aim(page, *taps), pace)
        expect_totals(page, 57 + taps[0], 63 + taps[1], 54, 53)
        page.clock.run_for(A_LOOK)

    for pace, left in ((QUICK, 8), (STEADY, 7)):
        tap(page, "#hands", '[data-hand="7"]')
        tap_twice(page, "#remove", pace)
        expect(page.locator("[data-hand]")).to_have_count(left)
        page.keyboard.press("Escape")
        expect(page.locator(".keys")).to_be_visible()

    tap_twice(page, "[data-undo]", 300)
    expect(page.locator("[data-hand]")).to_have_count(8)


def test_a_double_tap_on_a_button_does_nothing_on_the_screen_after_it(phone, open_stopped):
    game = phone.play(phone.start(target="50"), TWO)
    page = open_stopped(game)
    choose_from_menu(page, "adjust")
    page.clock.run_for(A_LOOK)
    tap(page, '[name=seat][value="0"]')
    tap_twice(page, "[data-confirm]", STEADY)
    expect_totals(page, 26, 22, 4, 0)
    expect_entries(page, *BLANK)

    tap(page, 25, 1)
    tap_twice(page, SAVE, STEADY)
    expect(page.locator("[data-winner]")).to_have_text("Dev wins")
    expect_sent(page)

    cut_off(page)
    hurry(page)
    expect(page.locator("#connection")).to_contain_text("No link")
    stop_clock(page)
    spots = aim(page, "[data-rematch]")
    tap_spots(page, spots, QUICK)
    expect(page.locator(".keys")).to_be_visible()
    tap_spots(page, spots, QUICK)
    expect_entries(page, *BLANK)


def test_a_double_tap_on_start_enters_no_score(open_page, game):
    page = ready(open_page("/pocket", clock=True, viewport={"width": 390, "height": 844}))
    for address in ("/pocket#new", "/games/new"):
        page.goto(address)
        for name in FOUR:
            page.tap(f"[data-name={name}]")
        stop_clock(page)
        x, y = aim(page, "[data-start]")[0]
        page.touchscreen.tap(x, y)  # it may leave the page, so nothing is evaluated after it
        expect(page.locator(".keys")).to_be_visible()
        tap_spots(page, [(x, y)], STEADY)
        expect_entries(page, *BLANK)
        page.clock.resume()


@pytest.mark.parametrize(("seats", "size"), [(4, (390, 664)), (6, (360, 560))])
def test_no_control_moves_while_a_hand_is_entered_or_news_comes(phone, open_stopped, seats, size):
    game = phone.start("ABCDEF"[:seats], moon="choose", jack="on", no_tricks="on")
    for _ in range(2):
        phone.enter(game, 20, 6, jack="0")
    page = open_stopped(game, viewport={"width": size[0], "height": size[1]})
    before = page.evaluate(CONTROLS)

    def moved():
        now = page.evaluate(CONTROLS)
        return [each for each in before if pytest.approx(each, abs=1) not in now]

    phone.submit(game, action="/undo")
    hurry(page)
    expect(page.locator("[data-redo]")).to_be_visible()
    assert moved() == []
    for spot in aim(page, 0, 26, 5, "#back", "#back", 3, 4):
        tap_spots(page, [spot], 0)
        assert moved() == []


def test_a_hand_tapped_in_rhythm_answers_nothing_that_comes_up_unasked(phone, open_page):
    game = phone.play(phone.start(target="40"), ONE)
    page = open_page(game, clock=True)
    spots, reconnect = aim(page, 3, 0, 16, 4, 21, 23, SAVE), cut_off(page)
    enter(page, 0, 21, 5)
    phone.play(game, TWO)
    stop_clock(page)
    reconnect()
    expect(page.locator("#question")).to_be_visible()
    tap_spots(page, spots, STEADY)
    expect(page.locator("[data-choice=theirs]")).to_be_checked()
    page.clock.resume()
    page.tap("[data-confirm]")
    expect_waiting(page, 0)

    stop_clock(page)
    phone.play(game, ONE)
    hurry(page)
    expect(page.locator("[data-winner]")).to_be_visible()
    tap_spots(page, spots, STEADY)
    expect(page.locator("[data-winner]")).to_be_visible()
    assert (phone.taken(game), phone.poll(game)["rematch"]) == ([ONE, TWO, ONE], None)
