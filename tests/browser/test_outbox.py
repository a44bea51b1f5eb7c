"""Changes reach the computer exactly once, whatever happens on the way."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ONE,
    TWO,
    cut_off,
    enter,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    ready,
)
from tests.phone import points

SENDING = "**/outbox"
AWAY = "No link to the computer"
NO_STORAGE = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('Full'); }",
    "off": """Object.defineProperty(window, "localStorage",
        { get() { throw new DOMException("Off"); } })""",
}


def test_a_hand_outlasts_answers_that_do_not_echo_it_and_a_stale_token(phone, open_page, game):
    page = open_page(game)
    portal = {"status": 200, "body": "<p>Log in to Wi-Fi"}
    page.route(SENDING, lambda route: route.fulfill(**portal))
    enter(page, 4, 13, 6)
    for status in (200, 401, 500, 503):
        portal["status"] = status
        with page.expect_response(lambda reply: reply.status == portal["status"]):
            hurry(page)
        expect(page.locator("#connection")).to_contain_text("Saved on this phone")
        expect_waiting(page, 1)
    page.unroute(SENDING)
    hurry(page)
    expect_waiting(page, 0)

    page.context.clear_cookies(name="scorekeeper_session")
    enter(page, 0, 22, 4)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE, TWO]


def test_an_undo_against_a_stalled_server_happens_once(server, phone, open_page, game):
    page = ready(open_page(phone.play(game, ONE, TWO), clock=True))
    server.process.send_signal(signal.SIGSTOP)
    try:
        with page.expect_request(SENDING):
            page.tap("[data-undo]")
        page.clock.fast_forward(7000)
        expect(page.locator("#connection")).to_contain_text(AWAY)
        expect_notice(page, "Hand 2 undone.")
        expect_waiting(page, 1)
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE]


def test_any_page_sends_what_waits_for_all_games_and_two_tabs_send_it_once(phone, open_page, game):
    page, other = open_page(game), phone.start("XYZ")
    cut_off(page)
    enter(page, 4, 13, 6)
    enter(page, 4, 13, 6)  # a phone's own repeat is another hand
    page.goto(other)
    enter(page, 20, 6)
    page.goto("/")
    expect_waiting(page, 3)
    expect(page.locator("#waiting-note")).to_contain_text("2 games are saved on this phone")

    context = page.context
    page.close()
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto("/players", wait_until="commit")
    tabs[0].wait_for_function("() => !Object.keys(localStorage).join().includes('operation:')")
    assert (phone.taken(game), phone.taken(other)) == ([ONE, ONE], [(20, 6, 0)])


def test_a_phone_that_is_put_out_keeps_its_hands_and_returns_to_its_game(server, open_page, game):
    page = ready(open_page(game))
    for hands, types_the_key in ((1, True), (2, False)):
        key = server.data_dir.replace_key()
        enter(page, 4, 13, 6)
        page.get_by_role("link", name="Join").tap()
        expect(page.locator("#safe")).to_be_visible()
        expect(page.locator("#safe")).to_contain_text("The hands on this phone are safe.")
        if types_the_key:
            page.fill("[name=key]", key)
            page.get_by_role("button", name="Join").tap()
        else:
            page.goto(f"/join/{key}", wait_until="commit")
        expect(page.locator(".keys")).to_be_visible()
        expect_totals(page, 4 * hands)
        expect_waiting(page, 0)
        assert server.phone().taken(game) == [ONE] * hands


def test_a_change_that_the_computer_refuses_is_explained_and_can_be_left_out(
    phone, open_page, game
):
    page = open_page(game)
    reconnect = cut_off(page)
    enter(page, 4, 13, 6)
    enter(page, 0, 22, 4)
    page.evaluate("""() => {
        for (const key in localStorage) {
            if (key.startsWith("operation:"))
                localStorage[key] = localStorage[key].replace("[0,22,4,0]", "[0,22,4,1]");
        }
    }""")
    reconnect()
    expect_notice(page, "one too many")
    page.get_by_role("button", name="Leave it out").tap()
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE]


@pytest.mark.parametrize("storage", NO_STORAGE)
def test_without_storage_the_phone_says_so_and_still_sends(phone, open_page, game, storage):
    page = open_page("/healthz")
    page.add_init_script(NO_STORAGE[storage])
    page.goto(game)
    reconnect = cut_off(page)
    enter(page, 4, 13, 6)
    expect_notice(page, "storage is full or off")
    reconnect()
    expect_waiting(page, 0)
    phone.submit(f"{game}/hands/1", points(*TWO), "/hands/1")
    hurry(page)
    expect_totals(page, *TWO)
