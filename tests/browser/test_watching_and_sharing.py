import base64
import struct
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.table import LONG, ONE, expect_totals, expect_waiting
from tests.browser.test_accessibility import SIDEWAYS, violations

SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files, ...rest }) => {
        window.shared = { ...rest, files: files?.map(({ name, type }) => [name, type]) };
    };
"""
DROP_RULES_WITH_HAS = """() => [...document.styleSheets].flatMap((sheet) =>
    [...sheet.cssRules].filter((rule) => rule.selectorText?.includes(":has(")).map((rule) =>
        sheet.deleteRule([...sheet.cssRules].indexOf(rule)))).length"""
IN_VIEW = """(all) => all.every((each) => {
    const [own, card] = [each, each.parentElement].map((part) => part.getBoundingClientRect());
    return own.bottom <= innerHeight && own.left >= card.left && own.right <= card.right;
})"""
# Whether any text leaves the picture, or a name runs into the figure after it.
COLLIDES = """() => [...document.querySelectorAll("text")].filter((text) => {
    const own = text.getBBox();
    const isName = text.getAttribute("x") === "196";
    const end = isName ? text.parentElement.querySelector("[text-anchor=end]").getBBox().x : 1056;
    return own.width && (own.x < 24 || own.x + own.width > end);
}).map((text) => text.textContent)"""


@pytest.fixture
def watch(open_page, phone):
    def watch(game, **options):
        return open_page(phone.watch_link(game), joined=False, **options)

    return watch


@pytest.fixture
def won(phone):
    return phone.play(phone.start(target="25", day="2025-11-07"), (4, 13, 6, 3), (4, 13, 6, 3))


def test_a_watcher_follows_an_evening_without_touching(server, data_dir, phone, watch):
    game = phone.start(target="25")
    page = watch(game)
    phone.play(game, (0, 0, 26, 0))
    expect_totals(page, 26, 26, 0, 26)
    expect(page.locator("[data-winner]")).to_have_text("Cleo wins")
    expect(page.locator(".news")).to_contain_text("Cleo shot the moon")
    server.stop()
    expect(page.locator("#stale")).to_contain_text("isn’t answering")
    server.start()
    phone.play(phone.submit(game, action="/rematch").location, (4, 13, 6, 3))
    expect_totals(page, 4, 13, 6, 3)
    expect(page.locator("[data-winner], #stale:visible")).to_have_count(0)
    data_dir.replace_key()
    expect(page.locator("h1")).to_have_text("This link has ended, or is mistyped")
    expect(page.locator("[data-total]")).to_have_count(0)


@pytest.mark.parametrize("seats", [4, 6])
def test_the_scoreboard_fits_a_phone_a_tablet_and_a_television(phone, watch, seats):
    game = phone.start(LONG[:seats], target="500")
    page = watch(phone.play(game, *[(26, *[0] * (seats - 1))] * 4), is_mobile=False)
    for width, height, least in (
        (390, 664, 50),
        (820, 1180, 85),
        (1180, 820, 85),
        (1920, 1080, 140),
    ):
        page.set_viewport_size({"width": width, "height": height})
        totals = page.locator("[data-total]")
        size = totals.first.evaluate("(total) => parseFloat(getComputedStyle(total).fontSize)")
        assert (totals.evaluate_all(IN_VIEW), size >= least) == (True, True), (width, size)
        assert not page.evaluate(SIDEWAYS)
    assert page.evaluate("document.documentElement.scrollHeight") <= 1080
    assert violations(page) == []


def test_just_watch_hides_the_key_also_in_a_browser_with_no_has(open_page, game):
    page = open_page(f"{game}/share")
    assert page.evaluate(DROP_RULES_WITH_HAS) > 0
    page.get_by_role("link", name="Just watch").tap()
    expect(page.locator(".to-watch .qr")).to_be_in_viewport(ratio=1)
    expect(page.locator(".qr:visible")).to_have_count(1)
    expect(page.locator(".key")).to_be_hidden()


def test_tonight_updates_itself(phone, open_page):
    game = phone.start(target="25", day=date.today())
    page = open_page(f"/days/{date.today()}")
    phone.play(game, (0, 0, 0, 26))
    expect(page.locator("[data-player]").first).to_have_attribute("data-player", "Dev")


@pytest.mark.parametrize(("hour", "days_later"), [(0, 0), (19, 1)])
def test_a_rematch_after_midnight_keeps_its_nights_date(phone, open_page, hour, days_later):
    now = datetime.now(UTC)
    yesterday = now.date() - timedelta(days=1)
    won = phone.play(phone.start(target="25", day=yesterday), ONE, ONE)
    page = open_page(won, timezone_id="UTC")
    page.clock.set_fixed_time(now.replace(hour=hour))
    page.tap("[data-rematch]")
    expect(page.locator(".keys")).to_be_visible()
    expect_waiting(page, 0)
    rematch = phone.json(f"/games/{phone.poll(won)['rematch']['id']}")
    assert rematch["date"] == str(yesterday + timedelta(days=days_later))


def test_on_plain_http_the_picture_is_a_png_and_the_text_is_copied(open_page, won):
    page = open_page(won)
    page.get_by_role("link", name="Share").tap()
    expect(page.locator("#save")).to_have_attribute("download", "hearts.png")
    png = base64.b64decode(page.get_attribute("#picture", "src").split("image/png;base64,")[1])
    assert (struct.unpack(">I", png[16:20]), len(png) > 20_000) == ((1080,), True)
    expect(page.locator("#picture")).to_be_in_viewport()
    expect(page.locator("#send-picture:visible, #send-text:visible")).to_have_count(0)
    with page.expect_download() as saved:
        page.tap("#save")
    assert saved.value.path().read_bytes() == png
    page.tap("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    expect(page.locator("#text")).to_be_hidden()
    page.evaluate("document.execCommand = () => false")
    page.tap("#copy")
    expect(page.locator("#text")).to_be_in_viewport()
    page.goto(f"{won}/recap")
    page.get_by_text("Date and note").tap()
    page.focus("[name=note]")
    page.keyboard.press("ControlOrMeta+v")
    assert "Dev wins after 2 hands\nDev’s first win\n1. Dev 6" in page.input_value("[name=note]")


def test_a_share_sheet_gets_the_picture_or_the_text_and_no_link(open_page, won):
    page = open_page(won)
    page.add_init_script(SHARE_SHEET)
    page.goto(f"{won}/send")
    page.tap("#send-picture")
    assert page.evaluate("shared") == {"files": [["hearts.png", "image/png"]]}
    page.tap("#send-text")
    assert page.evaluate("shared") == {"files": None, "text": page.input_value("#text")}


def test_the_longest_names_stay_within_the_picture(phone, open_page):
    names = ("W" * 40, "李" * 40, "Christopher Ødegård-Wolfeschlegelstein", "محمد عبد الرحمن")
    game = phone.start(names, target="25", day="2025-11-07", ties="share")
    page = open_page(phone.play(game, (0, 0, 1, 25)))
    for address in (game, "/days/2025-11-07", "/players"):
        page.goto(f"{address}/send.svg")
        assert page.evaluate(COLLIDES) == [], address
