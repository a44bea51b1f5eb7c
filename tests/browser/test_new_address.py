"""The computer's address changes while games wait on a phone."""

from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.table import ONE, cut_off, enter, expect_waiting, ready
from tests.phone import FOUR
from tests.server import free_port


def test_a_weekends_games_are_fetched_in_two_taps(playwright, server, data_dir):
    """In the whole browser, since the light one has no separate cache for another site's links."""
    browser = chromium.launch(playwright)
    page = browser.new_page(**chromium.PHONE)
    old = f"http://{chromium.HOST}:{server.port}"
    page.goto(f"{old}/join/{data_dir.key()}")
    ready(page).tap("#pocket")
    expect(page.locator("#readiness")).to_contain_text("This phone is ready")
    server.stop()
    for seat, name in enumerate(FOUR):
        page.fill(f"[name=player-{seat}]", name)
    page.tap("[data-start]")
    enter(page, *ONE[:3])
    expect_waiting(page, 2)

    server.port = free_port()
    server.start()
    new = f"http://{chromium.OTHER_HOST}:{server.port}"
    page.goto(f"{new}/join/{data_dir.key()}")
    page.get_by_role("link", name="Fetch them").tap()
    page.get_by_role("button", name="Send them there").tap()
    expect(page.locator("#fetched")).to_contain_text("1 game")
    expect(page.locator("[data-earlier]")).to_be_hidden()
    phone = server.phone()
    assert phone.taken(phone.get("/").html.select_one("#running a")["href"]) == [ONE]

    page.goto(f"{old}/pocket")
    expect(page.locator("#new-home")).to_contain_text(f"moved to {new[7:]}")
    expect_waiting(page, 0)
    page.get_by_role("button", name="Go there").tap()
    expect(page).to_have_url(f"{new}/")
    browser.close()


def test_a_link_without_the_pass_puts_no_game_in(open_page):
    games = '[{"id":"planted","after":"start","operations":[{"id":"planted1"}]}]'
    page = ready(open_page(f"/#pass=guess&from=http://{chromium.OTHER_HOST}&games={games}"))
    assert "planted" not in page.evaluate("Object.keys(localStorage).join()")


def test_a_link_without_the_pass_has_no_game_forgotten(phone, open_page, game):
    page = ready(open_page(game))
    reconnect = cut_off(page)
    enter(page, *ONE[:3])
    page.goto(f"/pocket#taken={game.split('/')[-1]}")
    expect_waiting(page, 1)
    reconnect()
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE]


def test_the_pocket_of_a_phone_that_never_joined_asks_for_the_key(open_page, data_dir):
    page = open_page("/pocket", joined=False)
    page.fill("[name=key]", data_dir.key())
    page.get_by_role("button", name="Join").tap()
    expect(page.locator("#readiness")).to_contain_text("This phone is ready")


def test_only_a_wide_home_page_has_the_code_and_its_help(open_page):
    page = open_page()
    expect(page.locator(".qr")).to_be_hidden()
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="It didn’t work").click()
    expect(page.locator("main")).to_contain_text("firewall")
