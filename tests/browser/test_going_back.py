"""A form shown again is a new intention, and a retry stays a retry."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.table import enter, expect_totals, expect_waiting, ready
from tests.phone import FOUR


@pytest.fixture(scope="module", params=["from the cache", "from memory"])
def browser(playwright, request):
    """Phones keep whole pages in memory for Back. Playwright and the light browser don't."""
    keeps_pages = request.param == "from memory"
    launched = chromium.launch(playwright, keeps_pages=keeps_pages, light=not keeps_pages)
    yield launched
    launched.close()


@pytest.fixture
def needs_new_phones():
    return True


@pytest.fixture(params=["script", "no script"])
def open_form(open_page, request):
    def open_form(address):
        page = open_page("/", java_script_enabled=request.param == "script")
        page.goto(address)  # by now the computer knows whether there is a script
        return page

    return open_form


def send(page, then):
    """With the keyboard, since a tap on the same spot so soon would be taken for a double tap."""
    page.locator("form .primary").press("Enter", no_wait_after=True)
    expect(page.locator(then)).to_be_visible()


def back(page, to):
    page.go_back(wait_until="commit")
    expect(page.locator(to)).to_be_visible()


def test_delete_adjust_and_new_game_are_done_again(db, phone, open_form, game):
    page = open_form(f"{game}/delete")
    for _ in range(2):
        send(page, ".notice:has-text('in the bin')")
        assert phone.submit(game, action="/restore").status == 303
        back(page, "form .primary")
    page.goto(f"{game}/adjust")
    for total in (5, 10):
        page.get_by_label("Ann").check()
        page.fill("[name=points]", "5")
        send(page, "[data-total] >> nth=0")
        assert phone.json(game)["totals"][0] == total
        back(page, "[name=reason]")
    page.goto("/games/new")
    for games in (2, 3):
        for box, name in enumerate(FOUR):
            page.fill(f"[name=player-{box}]", name)
        send(page, "[data-total] >> nth=0")
        assert db.table("games").count == games
        back(page, "#new-game")


def test_with_no_script_a_moon_is_shown_before_it_is_saved_and_after_back(phone, open_page):
    game = phone.start(moon="choose")
    page = open_page("/", java_script_enabled=False)
    page.goto(game)
    page.fill("[name=points-0]", "26")
    send(page, "text=Ann 0, Bob 26")
    page.check("[name=moon][value=add]")
    page.check("[name=sun]")
    send(page, "text=Ann 0, Bob 52")
    assert phone.taken(game) == []
    send(page, "[data-hand]")
    back(page, "text=Ann 0, Bob 52")
    send(page, "[data-hand]")
    assert phone.json(game)["totals"] == [0, 52, 52, 52]


def test_a_form_whose_answer_was_lost_is_a_retry(phone, open_page, game):
    page = open_page(f"{game}/adjust")
    first = page.input_value("[name=submission]")
    page.route(
        "**/adjust", lambda route: route.fulfill(status=502, body="<h1>Bad gateway"), times=1
    )
    send(page, "h1:has-text('Bad gateway')")
    back(page, "[name=reason]")
    expect(page.locator(".has-script")).to_be_attached()
    page.wait_for_function("() => document.readyState === 'complete'")
    assert page.input_value("[name=submission]") == first


def test_back_with_the_computer_away_shows_the_game_as_it_stands(server, open_page, game):
    page = ready(open_page(game))
    enter(page, 4, 13, 6)
    expect_waiting(page, 0)
    page.goto(f"{game}/recap")
    server.stop()
    back(page, ".keys")
    expect_totals(page, 4, 13, 6, 3)
    enter(page, 0, 22, 4)
    expect_totals(page, 4, 35, 10, 3)
