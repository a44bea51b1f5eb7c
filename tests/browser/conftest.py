import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium

PATIENCE = 15_000
FAULTS = ("Content Security Policy", "TypeError", "ReferenceError")

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def playwright():
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(chromium.HOW_TO_GET)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright, light=True)


@pytest.fixture
def phone(server):
    """A script-less phone on the real server, to set games up and to read them back."""
    return server.phone()


@pytest.fixture
def open_page(browser, server, phone):
    """Opens an address on a new phone. A script error or CSP breach fails the test.

    With `clock` the page's time can be stopped and moved on.
    """
    contexts, errors = [], []

    def note_breach(message):
        if any(words in message.text for words in FAULTS):
            errors.append(message.text)

    def open_page(path="/", joined=True, clock=False, **options):
        options = {**chromium.PHONE, "base_url": f"http://{chromium.HOST}:{server.port}", **options}
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_breach)
        if joined:
            key = phone.cookies["scorekeeper_key"]
            context.add_cookies([{"name": key.key, "value": key.value, "url": options["base_url"]}])
        if clock:
            context.clock.install()
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
