"""The nginx recipe from docs/hosting.md, run for real on loopback, and what https adds."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.table import enter, expect_totals
from tests.server import Server, free_port

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def configuration(folder, port, upstream):
    recipe = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
    recipe = recipe.replace("127.0.0.1:8026", f"127.0.0.1:{upstream}")
    recipe = recipe.replace("/etc/letsencrypt/live/hearts.example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{alone} http {{ access_log off; {scratch} {recipe} }}"


@pytest.fixture
def server(household, tmp_path):
    if not (NGINX and shutil.which("openssl")):
        how = "This test needs nginx and openssl (Debian: sudo apt install nginx-light openssl)."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how)
    certify = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={chromium.HOST}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        f"openssl {certify} {files}".split(), cwd=tmp_path, check=True, capture_output=True
    )
    port = free_port()
    url = f"https://{chromium.HOST}:{port}"
    with Server(household, "--url", url, port=free_port()) as running:
        running.url = url
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, running.port))
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            while not (tmp_path / "pid").exists():
                assert nginx.poll() is None
                time.sleep(0.02)
            yield running
            nginx.terminate()


@pytest.fixture
def browser(playwright):
    trusting = chromium.launch(playwright, "--ignore-certificate-errors")
    yield trusting
    trusting.close()


@pytest.fixture
def page(server, open_page, game):
    page = open_page(base_url=server.url)
    page.add_init_script("""const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = (kind) => request(window.lockAskedFor = kind);""")
    page.goto(game)
    return page


def kept_pages(page):
    return page.evaluate("caches.open('pages').then((cache) => cache.keys()).then((k) => k.length)")


def wait_until_kept(page, kept=True):
    for _ in range(150):
        if bool(kept_pages(page)) == kept:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{kept_pages(page)} pages are kept")


def test_it_plays_installs_and_stays_awake_behind_nginx(server, page, game):
    enter(page, 4, 13, 6)
    expect_totals(page, 4, 13, 6, 3)
    assert all(cookie["secure"] for cookie in page.context.cookies())
    assert page.evaluate("window.lockAskedFor") == "screen"
    manifest = page.evaluate("""async () => {
        const manifest = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
        const image = async (src) => createImageBitmap(await (await fetch(src)).blob());
        const size = async ({ src }) => (await image(src)).width;
        return [manifest.display, await Promise.all(manifest.icons.map(size))];
    }""")
    assert manifest == ["standalone", [192, 192, 512, 512]]
    page.goto(f"{game}/share")
    assert page.get_attribute(".share a", "href").startswith(f"{server.url}/join/")


def test_the_running_game_reopens_with_no_connection_until_the_key_changes(server, page, game):
    wait_until_kept(page)
    enter(page, 4, 13, 6)
    expect_totals(page, 4, 13, 6, 3)
    server.stop()
    page.goto("/")
    expect_totals(page, 4, 13, 6, 3)
    enter(page, 4, 13, 6)
    expect(page.locator("#waiting li")).to_have_count(1)
    server.start()
    expect_totals(page, 8, 26, 12, 6)
    server.household.replace_key()
    wait_until_kept(page, kept=False)
