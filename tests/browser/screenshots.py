"""Makes the pictures in docs/images from the demo season."""

from datetime import date
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scorekeeper.actions.demo import make_season
from tests.benchmarks.timing import scratch_data_dir
from tests.browser import chromium
from tests.browser.table import tap_keys
from tests.phone import FOUR
from tests.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
HANDS = (4, 13, 6, 3), (0, 22, 4, 0), (18, 1, 2, 5), (1, 19, 3, 3), (2, 24, 0, 0)


def main():
    with (
        scratch_data_dir() as data_dir,
        sync_playwright() as playwright,
        Server(data_dir) as server,
    ):
        page = chromium.launch(playwright).new_page(
            **chromium.PHONE,
            base_url=f"http://{chromium.HOST}:{server.port}",
            device_scale_factor=2,
            reduced_motion="reduce",
        )
        page.goto(f"/join/{data_dir.key()}")
        take_first_form(page)
        make_season(data_dir, date(2025, 11, 7))
        take_all(page, server.phone())


def take_first_form(page):
    page.goto("/games/new")
    for box, name in enumerate(FOUR):
        page.fill(f"[name=player-{box}]", name)
    page.locator(":focus").blur()
    page.screenshot(path=IMAGES / "new-game.png")


def take_all(page, phone):
    page.goto(phone.play(phone.start(), *HANDS, (0, 2, 20, 4), (26, 0, 0, 0)))
    expect(page.locator("[data-winner]")).to_be_visible()
    page.screenshot(path=IMAGES / "winner.png")

    game = phone.play(phone.start(moon="choose"), *HANDS)
    page.goto(game)
    page.tap("#turn")
    page.screenshot(path=IMAGES / "pass.png")
    page.tap("#close-view")
    page.tap("#hands")
    page.screenshot(path=IMAGES / "sheet.png")
    page.tap("#close-view")
    tap_keys(page, 4, 13, 6)
    page.screenshot(path=IMAGES / "table.png")

    for _ in range(3):
        page.tap("#back")
    tap_keys(page, 26)
    expect(page.locator("[data-way=add]")).to_contain_text("wins")
    page.screenshot(path=IMAGES / "moon.png")

    recaps = (f"{a['href']}/recap" for a in phone.get("/games?state=finished").html.select(".game"))
    page.goto(next(recap for recap in recaps if "came back" in phone.get(recap).text))
    page.screenshot(path=IMAGES / "recap.png")

    page.goto(phone.watch_link(game))
    page.screenshot(path=IMAGES / "watch.png")

    page.goto("/days/2025-11-07/send")
    expect(page.locator("#save")).to_have_attribute("download", "hearts.png")
    page.screenshot(path=IMAGES / "share.png")

    page.emulate_media(color_scheme="dark")
    page.goto("/players?year=2024&group=Family")
    page.screenshot(path=IMAGES / "standings.png")


if __name__ == "__main__":
    main()
