from datetime import date

from playwright.sync_api import expect

from tests.browser.table import ONE, enter
from tests.phone import points


def test_the_table_hears_its_history_while_the_computer_is_there(server, phone, open_page):
    phone.play(phone.start(target="25", day=date.today()), (0, 25, 1, 0), (0, 0, 13, 13))
    game = phone.start(target="25", day=date.today())
    page = open_page(game)
    asked = []
    expect(page.locator("[data-stakes]")).to_have_text("Ann won last time")
    page.on("request", lambda sent: sent.url.endswith("/sayings") and asked.append(sent))
    enter(page, *ONE[:3])
    expect(page.locator("[data-stakes]")).to_have_count(0)
    enter(page, *ONE[:3])
    level = "Ann and Dev are now level for the year"
    expect(page.locator("[data-milestone]")).to_have_text(["Dev’s first win", level])
    expect(page.locator("#tally")).to_have_text("Tonight: Dev 1, Ann 1")
    assert len(asked) == 1

    phone.submit(f"{game}/hands/2", points(4, 13, 0, 9), "/hands/2")
    expect(page.locator("[data-milestone]").first).to_have_text("Cleo’s first win")
    server.stop()
    expect(page.locator("[data-milestone]")).to_have_count(0)
