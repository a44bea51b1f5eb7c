"""A person keeps their colour from game to game, and no two at a table share one."""

import re

from playwright.sync_api import expect

from tests.browser.table import ready
from tests.phone import FOUR


def on_the_plain_page(phone, game):
    return {seat.b.text: seat["class"][0] for seat in phone.get(game).html.select("[data-seat]")}


def test_newcomers_get_a_colour_that_is_free_and_the_others_keep_theirs(phone):
    first = on_the_plain_page(phone, phone.start())
    second = on_the_plain_page(phone, phone.start(("Eve", "Dev", "Finn", "Ann", "Gus")))
    third = on_the_plain_page(phone, phone.start(("Gus", "Finn", "Eve")))
    assert (second["Ann"], second["Dev"]) == (first["Ann"], first["Dev"])
    assert len(set(second.values())) == 5
    assert third.items() <= second.items()


def test_every_screen_settles_a_clash_alike(phone, open_page):
    phone.start((*FOUR, "Eve", "Finn"))
    phone.start(("Gus", "Hal", "Ivy"))
    names = ("Hal", "Ann", "Gus", "Bob")
    game = phone.play(phone.start(names), (20, 6))
    colours = list(on_the_plain_page(phone, game).values())
    assert len(set(colours)) == 4

    page = ready(open_page(game))
    shown = {
        game: "#seats > div",
        f"{game}/recap": ".series",
        "/": ".running .scores >> nth=0 >> > span",
        "/games/new": ".round-table li[class]",
    }
    for address, selector in shown.items():
        page.goto(address)
        for name in names if address == "/games/new" else ():
            page.tap(f"[data-name={name}]")
        expect(page.locator(selector)).to_have_class([re.compile(each) for each in colours])
