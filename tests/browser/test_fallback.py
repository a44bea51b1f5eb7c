"""Whenever the script cannot run, the plain boxes show and work."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.table import expect_totals
from tests.phone import FOUR

BREAKS = {
    "an old browser": lambda page: page.add_init_script("delete Array.prototype.at"),
    "no script arrives": lambda page: page.route("**/*.js", lambda route: route.abort()),
    "one that cannot be read": lambda page: page.route(
        "**/draft.js", lambda route: route.fulfill(body="a ??? b", content_type="text/javascript")
    ),
}


@pytest.fixture
def first_visit(browser, server):
    """A phone with nothing in its cache, on which script errors are expected."""
    context = browser.new_context(has_touch=True, base_url=f"http://{chromium.HOST}:{server.port}")
    yield context.new_page()
    context.close()


@pytest.mark.parametrize("fault", BREAKS)
def test_the_boxes_show(phone, data_dir, first_visit, game, fault):
    page = first_visit
    BREAKS[fault](page)
    page.goto(f"/join/{data_dir.key()}?game={game.split('/')[-1]}")
    for name, taken in zip(FOUR, (4, 13, 6, 3), strict=True):
        page.get_by_label(f"{name} took").fill(str(taken))
    expect(page.locator(".keys")).to_be_hidden()
    page.get_by_role("button", name="Save").tap()
    expect_totals(page, 4, 13, 6, 3)
    assert phone.taken(game) == [(4, 13, 6, 3)]
