"""A weekend with the computer off, on plain http, in the engines of Safari and Firefox."""

import os

import pytest

from tests.engines.engines import Firefox, WebKit, wait_until

pytestmark = pytest.mark.lengthy

NEXT_RELEASE = (
    "from scorekeeper.web import assets; assets.version = lambda: 'next';"
    " from scorekeeper.cli import main; main()"
)
HANDS = [(4, 13, 6, 3), (0, 22, 4, 0), (1, 2, 3, 20)]


@pytest.fixture(params=[WebKit, Firefox], ids=["webkit", "firefox"])
def browser(request, server, tmp_path):
    engine = request.param
    if not engine.is_installed():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing(f"No {engine.__name__} found (Debian: sudo apt install {engine.PACKAGES}).")
    started = engine(tmp_path / "profile", server.port)
    try:
        started.start()
        yield started
    finally:
        started.kill()


def enter(browser, hand):
    for points in hand[:3]:
        browser.tap(f'[data-points="{points}"]')
    browser.tap("#save")


def expect_totals(browser, hands):
    totals = ",".join(str(sum(column)) for column in zip(*hands, strict=True))
    shown = "[...document.querySelectorAll('[data-total]')].map((each) => each.textContent)"
    browser.wait_for(f"{shown}.join() === '{totals}'")


def leave_home(browser, server):
    """The computer goes off, and the browser is closed and opened again on /pocket."""
    server.stop()
    browser.quit()
    browser.start()
    browser.open("/pocket")


def keep_the_screen_on(browser):
    browser.tap("[data-menu]")
    browser.tap("#awake")
    browser.wait_for("document.querySelector('#clip')?.played.length")
    browser.tap("#awake")
    browser.tap("[data-menu]")


def test_pocket_opens_with_the_computer_off_and_again_after_an_upgrade(browser, server):
    phone = server.phone()
    game = phone.start(target="50")
    browser.open(f"/join/{server.data_dir.key()}")
    browser.open(game)
    enter(browser, HANDS[0])
    wait_until(lambda: phone.taken(game) == HANDS[:1], lambda: "the first hand")
    browser.wait_for("localStorage.pocket")

    leave_home(browser, server)
    expect_totals(browser, HANDS[:1])
    keep_the_screen_on(browser)
    enter(browser, HANDS[1])
    expect_totals(browser, HANDS[:2])
    browser.open_address("about:blank")

    server.command[1:3] = ["-c", NEXT_RELEASE]
    server.start()
    browser.open("/")
    browser.wait_for("localStorage.pocket?.includes('next')")
    wait_until(lambda: phone.taken(game) == HANDS[:2], lambda: "the hand that waited")

    leave_home(browser, server)
    browser.wait_for("document.querySelector('script[src^=\"/static/next/\"]')")
    keep_the_screen_on(browser)
    enter(browser, HANDS[2])
    enter(browser, HANDS[1])
    browser.wait_for("document.querySelector('#verdict').textContent === 'Ann wins'")
    server.start()
    wait_until(lambda: phone.taken(game) == [*HANDS, HANDS[1]], lambda: "the last hands")
