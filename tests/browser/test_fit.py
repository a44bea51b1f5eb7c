"""Everything needed for a hand is on screen, and big enough to read and to hit."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.table import LONG, ONE, cut_off, hurry, tap_keys
from tests.phone import FOUR
from tests.web.season import address_of

ALIKE = ("Grandma", "Grandpa", "Christopher", "Christine", "Bartholomew", "Zoë")
MISFITS = """(least) => {
    const seen = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .map((each) => [each.outerHTML.slice(0, 80), each.getBoundingClientRect()]);
    const targets = seen(".table :is(button, a, summary, label):not(.unseen)");
    const [[, pad]] = seen(".pad");
    const names = (all) => all.map(([name]) => name);
    return {
        small: names(targets.filter(([, box]) => Math.min(box.width, box.height) < least - 0.5)),
        hidden: names(targets.filter(([, box]) => box.bottom > innerHeight + 0.5)),
        cut: names(seen("#seats :is(b, small, button, label)").filter(
            ([, box]) => box.top < pad.top || box.bottom > pad.bottom || box.right > pad.right)),
        sideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    };
}"""
FITS = {"small": [], "hidden": [], "cut": [], "sideways": False}
# Width, height, and the least size of a target.
SIZES = (
    (390, 664, 44),
    (360, 560, 44),
    (375, 500, 44),
    (320, 500, 40),
    (844, 390, 42),
)
HANDS_IN_SIGHT = """() => [...document.querySelectorAll("[data-hand]")].filter((hand) =>
    hand.getBoundingClientRect().y >= hand.closest("#hands").getBoundingClientRect().y).length"""
TEXT = ".table :not(.unseen, .unseen *)"
SIZES_OF = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => each.checkVisibility())
    .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
CUT_OR_BROKEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const range = document.createRange();
    range.selectNodeContents(each.firstChild);
    return range.getClientRects().length > 1 || each.scrollWidth > each.clientWidth;
}).map((each) => each.textContent)"""
GAPS_BETWEEN_HEADINGS = """() => {
    const boxes = [...document.querySelectorAll(".ranked thead a")].map((heading) => {
        const words = new Range();
        words.selectNodeContents(heading);
        return words.getBoundingClientRect();
    });
    return boxes.slice(3).map((box, at) => box.left - boxes[at + 2].right);
}"""
ROOM_BEFORE_FIGURES = """(cells) => cells.map((cell) => {
    const figure = new Range();
    figure.selectNodeContents(cell);
    return figure.getBoundingClientRect().left - cell.getBoundingClientRect().left;
})"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(requestAnimationFrame).then(() => scrollTo(0, 0))")


def test_the_game_screen_fits_for_three_to_six_players(phone, open_page):
    page = open_page("/healthz")
    for seats, extras in ((3, "on"), (4, None), (5, None), (6, None), (6, "on")):
        game = phone.start(LONG[:seats], jack=extras, no_tricks=extras, moon="choose", target="120")
        for _ in range(5):
            phone.enter(game, 20, 6, jack="1")
        page.goto(game)
        for keys in ((0, 20, 20), (26,)):
            tap_keys(page, *keys)
            for width, height, least in SIZES:
                resize(page, width, height)
                assert page.evaluate(MISFITS, least) == FITS, (seats, extras, width, keys)
                assert min(page.evaluate(SIZES_OF, TEXT)) >= 12
            page.tap("#clear" if keys[1:] else "#back")


def test_the_pad_still_fits_after_the_sheet_and_then_the_pass(phone, open_page):
    page = open_page(
        phone.play(phone.start(ALIKE), (20, 6)), viewport={"width": 360, "height": 560}
    )
    for view in ("#hands", "#turn", "#close-view"):
        page.tap(view)
    assert page.evaluate(MISFITS, 44) == FITS


def test_the_pad_uses_the_room_that_it_has(phone, open_page):
    page = open_page(phone.play(phone.start(target="200"), *[ONE] * 12))
    on_a_phone = page.evaluate(HANDS_IN_SIGHT)
    resize(page, 390, 844)
    assert 4 <= on_a_phone < page.evaluate(HANDS_IN_SIGHT)

    for width, height in ((664, 340), (844, 390), (1280, 720)):
        resize(page, width, height)
        keys, save, pad = (page.locator(each).bounding_box() for each in (".keys", "#save", ".pad"))
        assert pad["x"] + pad["width"] <= keys["x"]
        assert max(pad["y"] + pad["height"], save["y"] + save["height"]) <= height


def test_names_can_be_read_across_the_table_and_large_text_keeps_it_all_in_sight(phone, open_page):
    page = open_page("/healthz")
    for names in (FOUR[:3], ALIKE[:4], (*FOUR, "Eve", "Finn")):
        page.goto(phone.play(phone.start(names, target="200"), *[(20, 6)] * 6))
        assert len(names) > 4 or min(page.evaluate(SIZES_OF, "[data-name]")) >= 20
        page.tap("[data-undo]")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        reconnect = cut_off(page)
        hurry(page)
        expect(page.locator("#connection")).to_be_visible()
        resize(page, 390, 664)
        assert min(page.evaluate(SIZES_OF, "[data-name]")) >= 28
        assert min(page.evaluate(SIZES_OF, TEXT)) >= 18
        assert page.evaluate(MISFITS, 44) == FITS
        for part in ("[data-pass]", "[data-target]", "[data-redo]", "#save"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
        reconnect()


def test_six_long_totals_stand_apart_and_rematch_needs_no_scroll(phone, open_page):
    game = phone.start(LONG, target="200", moon="subtract")
    page = open_page(phone.play(game, *[(26,)] * 5, *[(0, 13, 13)] * 9))
    resize(page, 320, 560)
    assert min(page.locator("[data-total]").evaluate_all(ROOM_BEFORE_FIGURES)) >= 3
    phone.submit(f"{game}/call")
    expect(page.locator("[data-milestone]").first).to_be_visible()
    expect(page.locator("[data-rematch]")).to_be_in_viewport(ratio=1)


def test_names_that_are_alike_stay_apart_and_whole(phone, open_page):
    page = open_page("/healthz")
    for seats in (3, 4, 6):
        game = phone.play(phone.start(ALIKE[:seats]), (20, 6))
        shown = {
            ".pad [data-name]": game,
            ".running .scores small": "/",
            ".figures tbody a": "/players",
        }
        for selector, address in shown.items():
            if address == "/players":
                phone.submit(f"{game}/call")
            page.goto(address)
            resize(page, 320 if address == game else 390, 664)
            names = page.locator(selector).all_inner_texts()
            broken = page.evaluate(CUT_OR_BROKEN, selector)
            assert (len(set(names)), broken) == (seats, []), selector


def test_the_names_over_the_hands_are_not_cut_where_each_player_has_a_row(phone, open_page):
    page = open_page(phone.play(phone.start(ALIKE), (20, 6)))
    for width in (320, 390):
        resize(page, width, 844)
        expect(page.locator("#heads")).to_be_visible()
        names = page.locator("#heads b").all_inner_texts()
        assert (len(set(names)), page.evaluate(CUT_OR_BROKEN, "#heads b")) == (6, []), width


def test_with_large_text_the_dealers_note_stops_short_of_the_total(phone, open_page):
    game = phone.start(ALIKE, target="200", jack="on")
    for _ in range(6):
        phone.enter(game, 20, 6, jack="2")
    page = open_page(game)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    resize(page, 390, 665)
    dealer = page.locator(".large.in-rows #seats > div:has(.deals)")
    note, total = (dealer.locator(each).bounding_box() for each in ("small", "[data-total]"))
    assert note["x"] + note["width"] <= total["x"]


def test_with_large_text_the_jack_leaves_room_for_ordinary_names(phone, open_page):
    page = open_page(phone.start(("Grandma", "Tom", "Margaret", "Joe"), jack="on"))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    resize(page, 390, 665)
    assert min(page.evaluate(SIZES_OF, "[data-name]")) >= 28


def test_every_figure_of_the_standings_is_in_view_under_its_own_heading(phone, open_page):
    phone.play(phone.start(("Al", "Bo", "Cy", "Di"), target="25"), (25, 1, 0, 0), (13, 6, 4, 3))
    page = open_page("/players?sort=rank")
    assert min(page.evaluate(GAPS_BETWEEN_HEADINGS)) >= 4

    phone.play(phone.start(LONG[:4], target="25"), (25, 1, 0, 0), (13, 6, 4, 3))
    page.reload()
    for width in (320, 360, 390):
        resize(page, width, 664)
        boxes = page.locator(".figures td").evaluate_all(
            "(all) => all.map((cell) => cell.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 56
        assert all(box["width"] > 20 and box["right"] < width - 20 for box in boxes)


def test_with_large_text_no_two_figures_of_the_standings_touch(phone, open_page):
    phone.play(phone.start(target="25"), (25, 1, 0, 0), (13, 6, 4, 3))
    page = open_page("/healthz")
    for address in ("/players", "/players?sort=rank", f"/days/{date.today()}"):
        page.goto(address)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        for width in (320, 390):
            resize(page, width, 664)
            room = page.locator(".ranked td:not(.rank)").evaluate_all(ROOM_BEFORE_FIGURES)
            assert min(room) >= 8, (address, width)


def test_a_players_page_fits_two_screens_however_many_they_have_met(phone, open_page):
    for table in range(6):
        names = ("Ann", *(f"{name} {table}" for name in ALIKE[:3]))
        phone.play(phone.start(names, target="25", day=f"{2019 + table}-06-01"), (26, 0, 0, 0))
    phone.play(phone.start(names, target="25", group="Club"), (1, 25, 0, 0), (13, 0, 13, 0))
    page = open_page(address_of(phone, "Ann"))
    expect(page.locator("[data-moon]")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 664


def test_home_leads_with_a_running_game_and_every_player_can_be_picked(phone, open_page):
    for table in range(10):
        phone.start([f"{name} {table}" for name in ALIKE[:3]])
    page = open_page("/")
    expect(page.locator(".running a").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="New game")).to_be_in_viewport(ratio=1)
    page.goto("/games/new")
    expect(page.locator("[data-name]")).to_have_count(30)
    page.locator("[data-name]").last.tap()
    expect(page.locator("[data-name][aria-pressed=true]")).to_contain_text("playing")
    expect(page.locator("[data-start]")).to_be_in_viewport(ratio=1)
