"""An evening that passes every screen of the script, without reading a word of any."""

from playwright.sync_api import expect

from tests.browser.table import (
    choose_from_menu,
    cut_off,
    expect_waiting,
    ready,
    tap_keys,
)

RULES = {"jack": "on", "no_tricks": "on", "moon": "choose", "exact_reset": "on", "target": "60"}


def tour(page, server, game, names):
    """Yields the name of each screen while it is shown. `game` has RULES, and the page a clock."""

    def tap(selector):
        page.clock.fast_forward(1500)  # past any guard against a double tap
        page.tap(selector)

    def save(*points):
        tap_keys(page, *points)
        tap(".jack >> nth=1")
        tap("#save")

    yield "first hand"
    tap("#turn")
    yield "the pass"
    tap("#close-view")
    page.clock.fast_forward(1500)
    tap_keys(page, 4, 13)
    yield "half a hand"
    tap_keys(page, 6, 4)
    yield "a miscount"
    tap("#back")
    yield "the jack is due"
    save()
    tap_keys(page, 26)
    tap(".jack >> nth=0")
    yield "a moon"
    tap("#sun")
    yield "a sun"
    tap("#sun")
    tap("[data-way=add]")
    yield "after a moon"
    tap("[data-undo]")
    yield "undone"
    tap("[data-redo]")
    tap("[data-menu]")
    yield "the menu"
    tap("[data-do=how-we-play]")
    yield "how we play"
    tap("[data-close]")

    tap("[data-menu]")
    tap("[data-do=sheet]")
    yield "the sheet"
    tap('[data-hand="1"]')
    page.clock.fast_forward(1500)
    tap_keys(page, 5, 13, 5)
    yield "a correction"
    tap("#save")
    yield "corrected"
    choose_from_menu(page, "players")
    for tab in ("seats", "turn", "player", "leave-or-join"):
        tap(f"[data-tab={tab}]")
        yield tab
    page.fill("dialog [name=name]", names[0])
    tap("[data-confirm]")
    yield "a refusal"
    tap("[data-close]")
    page.clock.fast_forward(1500)
    choose_from_menu(page, "adjust")
    tap('dialog [name=seat][value="0"]')
    yield "points"
    tap("[data-confirm]")

    expect_waiting(page, 0)
    ready(page)
    server.stop(kill=True)
    page.clock.fast_forward(1500)
    save(2, 1, 20)
    expect(page.locator("#connection.notice")).to_be_visible()
    yield "the computer is off"
    tap("#connection")
    yield "saved on this phone"
    page.goto("/pocket#new")
    expect(page.locator("#new-game")).to_be_visible()
    yield "with no computer"
    tap("#resume-game")
    reconnect = cut_off(page)
    server.start()
    server.phone().enter(game, 0, 0, 13, 13, jack="0")
    reconnect()
    expect(page.locator("#question")).to_be_visible()
    yield "two sheets"
    tap("[data-choice=mine]")
    tap("[data-confirm]")
    expect_waiting(page, 0)
    page.clock.fast_forward(1500)
    tap_keys(page, 0, 0, 20)
    tap(".jack >> nth=1")
    yield "the last hand"
    tap("#save")
    expect(page.locator("[data-milestone]").first).to_be_visible()
    yield "the result"
