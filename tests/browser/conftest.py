import os
import socket
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.server import Server

PATIENCE = 15_000
FAULTS = ("Content Security Policy", "TypeError", "ReferenceError")
FORGET = "Object.keys(localStorage).forEach((key) => key === 'pocket' || delete localStorage[key])"

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def playwright():
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(chromium.HOW_TO_GET)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright, "--process-per-site", light=True)


@pytest.fixture(scope="session")
def port():
    """One address for every test, so that a browser's cache serves them all."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        number = reserved.getsockname()[1]
        if sys.platform != "linux":  # only there can a server listen on a port that is reserved
            reserved.close()
        yield number


@pytest.fixture
def server(data_dir, migrated, forker, port):
    with Server(data_dir, port=port, forker=forker) as running:
        yield running


@pytest.fixture(scope="session")
def used_phones():
    """Those that earlier tests have done with. Loading a game on a new one costs thrice as much."""
    return []


@pytest.fixture
def needs_new_phones():
    """Tests of what a phone keeps override this, or they would pass on what others left it."""
    return False


@pytest.fixture
def phone(server):
    """A script-less phone on the real server, to set games up and to read them back."""
    return server.phone()


@pytest.fixture
def open_page(browser, server, phone, used_phones, needs_new_phones):
    """Opens an address on another phone. A script error or CSP breach fails the test.

    With `clock` the page's time can be stopped and moved on.
    """
    own, borrowed, errors = [], [], []
    usual = {**chromium.PHONE, "base_url": f"http://{chromium.HOST}:{server.port}"}

    def note_error(error):
        errors.append(error.error)

    def note_breach(message):
        if any(words in message.text for words in FAULTS):
            errors.append(message.text)

    def new_context(options):
        context = browser.new_context(**usual | options)
        context.set_default_timeout(PATIENCE)
        return context

    def borrow():
        """Its first tab stays open, to empty its storage from."""
        if not used_phones:
            used_phones.append(new_context({}))
            used_phones[0].new_page().goto("/healthz")
        borrowed.append(used_phones.pop())
        return borrowed[-1]

    def open_page(path="/", joined=True, clock=False, viewport=None, **options):
        if needs_new_phones or clock or options:
            own.append(context := new_context(options))
        else:
            context = borrow()
        context.on("weberror", note_error)
        context.on("console", note_breach)
        if joined:
            key = phone.cookies["scorekeeper_key"]
            context.add_cookies([{"name": key.key, "value": key.value, "url": usual["base_url"]}])
        if clock:
            context.clock.install()
        page = context.new_page()
        if viewport:
            page.set_viewport_size(viewport)
        page.goto(path)
        return page

    yield open_page
    for context in own:
        context.close()
    for context in borrowed:
        first_tab, *others = context.pages
        for page in others:
            page.close()
        first_tab.evaluate(FORGET)
        context.clear_cookies()
        context.remove_listener("weberror", note_error)
        context.remove_listener("console", note_breach)
        used_phones.append(context)
    assert not errors
