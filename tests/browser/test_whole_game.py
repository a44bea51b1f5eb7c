from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.table import (
    Taps,
    enter,
    expect_names,
    expect_totals,
    expect_waiting,
    tap_keys,
    use_menu,
)
from tests.phone import FOUR


def test_a_whole_game_by_taps_within_the_tap_counts(phone, open_page):
    phone.submit(f"{phone.start(moon='choose')}/delete")
    page = open_page("/")
    assert page.evaluate("isSecureContext") is False
    taps = Taps(page)

    page.get_by_role("link", name="New game").tap()
    for name in FOUR:
        page.get_by_role("button", name=name).tap()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#turn")).to_have_text("Hand 1 · to 100 Pass left")
    assert taps.since_last() == 6

    tap_keys(page, 4, 13, 6)
    expect(page.locator("[data-save]")).to_have_text("Dev took 3 · Save")
    page.tap("[data-save]")
    expect_totals(page, 4, 13, 6, 3)
    expect(page.locator("[data-seat]")).to_contain_text(["to Dev", "to Ann", "to Bob", "to Cleo"])
    assert taps.since_last() == 4

    for seat, points in ((3, 2), (1, 20), (2, 3)):
        page.tap(f'[data-seat="{seat}"]')
        tap_keys(page, points)
    page.tap("[data-save]")
    expect_totals(page, 5, 33, 9, 5)
    assert taps.since_last() == 7

    page.tap('[data-seat="2"]')
    tap_keys(page, 26)
    expect(page.locator("[data-way=subtract]")).to_contain_text("Ann 5, Bob 33, Cleo -17, Dev 5")
    expect(page.locator("[data-seat]").nth(2)).to_have_text("9 ☾ or -17")
    page.tap("[data-way=add]")
    expect_totals(page, 31, 59, 9, 31)
    assert taps.since_last() == 3

    expect_waiting(page, 0)
    page.goto("/")
    page.locator("a.game").tap()
    expect_totals(page, 31, 59, 9, 31)
    assert taps.since_last() == 1

    page.tap('[data-seat="2"]')
    tap_keys(page, 26)
    page.tap("#sun")
    expect(page.locator("[data-way=add]")).to_contain_text("Cleo wins")
    page.tap("[data-way=add]")
    expect(page.locator("#verdict")).to_have_text("Cleo wins")
    expect_totals(page, 83, 111, 9, 83)
    assert taps.since_last() == 4

    page.tap("[data-rematch]")
    expect(page.locator("#turn")).to_have_text("Hand 1 · to 100 Pass left")
    assert taps.since_last() == 1
    enter(page, 0, 22, 4)
    expect_totals(page, 0, 22, 4, 0)
    taps.since_last()

    use_menu(page, "adjust", seat=3, ends_hand=True)
    expect_totals(page, 0, 22, 4, 26)
    assert taps.since_last() == 5

    use_menu(page, "call")
    page.get_by_role("link", name="Home").tap()
    expect(page.locator("#again")).to_be_visible()
    taps.since_last()
    page.tap("#again")
    expect(page.locator("#turn")).to_have_text("Hand 1 · to 100 Pass left")
    assert taps.since_last() == 1


def test_a_whole_game_with_no_script(open_page):
    page = open_page("/games/new", java_script_enabled=False)
    for place, name in enumerate((*FOUR, "Eli"), 1):
        page.get_by_label(f"Player {place}", exact=True).fill(name)
    page.tap("[data-start]")

    def type_hand(*points):
        for number, taken in enumerate(points):
            page.fill(f"[name=points-{number}]", str(taken))
        page.tap("[data-save]")

    def use_form(item, *choices):
        page.tap("[data-menu]")
        page.tap(f"[data-do={item}]")
        for choice in choices:
            page.locator(".choices, .tick").get_by_text(choice).tap()
        page.tap("[data-confirm]")

    expect(page.locator(".keys")).to_have_count(0)
    type_hand(4, 13, 6, 2, "")
    expect(page.locator("#fault")).to_contain_text("25, one short")
    expect(page.locator("#fault")).to_be_focused()
    type_hand(4, 13, 6, 2, 1)
    use_form("adjust", "Ann", "A revoke")
    use_form("players", "Eli")
    type_hand(1, 23, 2, "")
    page.tap("[data-undo]")
    page.get_by_role("link", name="Correct hand 1").tap()
    type_hand(3, 14, 6, 2, 1)
    expect_totals(page, 29, 14, 6, 2)
    page.get_by_label("took every trick").check()
    type_hand("", "", 26, "")
    use_form("call")
    expect(page.locator("[data-winner]")).to_have_text("Cleo wins")
    expect_totals(page, 81, 66, 6, 54, 1)
    page.goto("/games")
    page.get_by_role("link", name="Cleo wins").tap()
    expect(page.locator("[data-hand]")).to_have_count(3)


def test_a_game_is_dated_by_the_phones_own_day(phone, open_page):
    page = open_page("/healthz", timezone_id="Pacific/Honolulu")
    now = datetime.now(UTC)
    page.clock.set_fixed_time(now.replace(hour=6))
    page.goto("/games/new")
    page.get_by_label("Player 1", exact=True).focus()
    page.keyboard.type("Ann\nBob\nCleo\n\n")
    expect(page.locator("#turn")).to_be_visible()
    assert phone.json(page.evaluate("location.pathname"))["date"] == str(
        now.date() - timedelta(days=1)
    )


def test_a_starting_total_moves_with_its_player(phone, open_page, game):
    page = open_page(
        f"/games/new?from={phone.play(game, (20, 3, 2, 1)).split('/')[-1]}", clock=True
    )
    for name in ("Ann", "Bob", "Bob", "Ann"):
        page.tap(f"[data-name={name}]")
        page.clock.run_for(500)
    page.get_by_label("Start from totals").check()
    page.get_by_role("button", name="Start the game").tap()
    expect_names(page, "Bob", "Ann", "Cleo", "Dev")
    expect_totals(page, 3, 20, 2, 1)


def test_a_long_recap_prints_on_one_page(phone, open_page):
    game = phone.start(target="200")
    phone.play(
        game, *[(13, 6, 4, 3), (3, 13, 6, 4), (4, 3, 13, 6), (7, 4, 2, 13)] * 7, (26, 0, 0, 0)
    )
    phone.submit(f"{game}/recap", {"note": "A long night. " * 140})
    page = open_page(f"{game}/recap")
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
