from datetime import date

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from scorekeeper.actions.demo import make_season
from tests.browser.table import LONG, SAVE, choose_from_menu, confirm, cut_off, tap_keys
from tests.web.routes import every_route

pytestmark = pytest.mark.lengthy

SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
LOOK = {"reduced_motion": "reduce", "viewport": {"width": 320, "height": 560}}
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
AXE = """async (rules) => {
    const { violations } = await axe.run({ ...rules, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html.slice(0, 120))]);
}"""


def with_axe(page):
    """Every page from now on comes with axe, which Chromium then compiles only once."""
    page.add_init_script(AXE_SCRIPT)
    return page


def violations(page):
    """Every rule in the light theme, and in the dark those that colours can break."""
    expect(page.locator(".held")).to_have_count(0)  # dimmed for a moment, while they take no tap
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(AXE, {})
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(AXE, COLOUR_RULES)
    page.emulate_media(color_scheme="light")
    return found


@pytest.fixture
def busy_game(phone):
    game = phone.start(LONG, jack="on", no_tricks="on", moon="choose", target="150")
    phone.enter(game, 20, 6, jack="1", no_tricks="3")
    phone.enter(game, 0, 26, sun="on", moon="subtract")
    phone.submit(f"{game}/adjust", {"seat": "0", "points": "13", "reason": "Revoke"})
    return game


def test_every_page(app, db, data_dir, phone, open_page, busy_game):
    make_season(data_dir, date.today(), games=8)
    page = with_axe(open_page("/healthz", **LOOK))
    finished = phone.get("/games?state=finished").html.select_one("a.game")
    player = phone.get("/players").html.select_one(".figures tbody a")["href"]
    addresses = [address for method, address in every_route(app, db, busy_game) if method == "GET"]
    seen = 0
    for address in (*addresses, finished["href"], player, "/games?from=x", "/missing"):
        reply = phone.get(address)
        leads_on = reply.status == 303 or reply.headers.get("Refresh", "").startswith("0;")
        if not leads_on and reply.body.startswith(b"<!doctype html>"):
            page.goto(address)
            page.locator(".page details").evaluate_all("(all) => all.map((d) => d.open = true)")
            assert (violations(page), page.evaluate(SIDEWAYS)) == ([], False), address
            seen += 1
    assert seen > 25


def test_every_screen_and_dialog_of_the_table(phone, open_page, busy_game):
    page = open_page(busy_game, **LOOK)

    def check(*taps):
        for selector in taps:
            page.tap(selector)
        assert (violations(page), page.evaluate(SIDEWAYS)) == ([], False), taps

    tap_keys(page, 0, 20, 20)
    check()
    page.tap("#clear")
    tap_keys(page, 26)
    check()
    check("#back", "#turn")
    check("[data-undo]", "[data-menu]", "nav [data-do=sheet]", "#removed summary")
    check("#removed [data-put-back]", "#hands li:last-child button")
    check("[data-close]", "#forgotten")
    check("[data-menu]", "nav [data-do=sheet]", '[data-hand="2"]')
    check("#cancel", "[data-menu]")
    check("[data-do=adjust]", "[data-confirm]")
    check("[data-close]", "[data-menu]", "[data-do=players]", "dialog summary")
    for tab in ("seats", "turn", "player"):
        check(f"[data-tab={tab}]")
    check("[data-close]", "[data-menu]", "[data-do=how-we-play]", "dialog summary")

    page.tap("[data-close]")
    tap_keys(page, 0, 20, 6)
    page.get_by_role("radio").first.tap()
    phone.enter(busy_game, 0, 19, 7, jack="1")
    page.tap(SAVE)
    expect(page.locator("#question")).to_be_visible()
    check()
    for address in ("/pocket#new", "/"):
        page.goto(address)
        expect(page.locator("#waiting-note")).to_contain_text("differ")
        check()
    page.goto(busy_game)
    page.tap("[data-choice=both]")
    confirm(page)
    expect(page.locator("[data-waiting]")).to_have_count(0)
    check("[data-undo]")

    cut_off(page)
    choose_from_menu(page, "call")
    check()
    confirm(page)
    expect(page.locator("#connection")).to_contain_text("No link")
    check()
    check("#connection")
    page.tap("[data-close]")
    choose_from_menu(page, "games")
    check()
