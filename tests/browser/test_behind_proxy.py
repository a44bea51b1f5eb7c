"""The nginx recipe from docs/programming/hosting.md, run for real, and what https adds."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser import chromium
from tests.browser.table import enter, expect_totals, expect_waiting
from tests.server import Server, free_port

HOSTING = Path(__file__).parents[2] / "docs" / "programming" / "hosting.md"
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
def server(data_dir, tmp_path, forker):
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
    with Server(data_dir, "--url", url, port=free_port(), forker=forker) as running:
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
    trusting = chromium.launch(playwright, "--ignore-certificate-errors", light=True)
    yield trusting
    trusting.close()


@pytest.fixture
def page(server, open_page, game):
    page = open_page(f"/join/{server.data_dir.key()}", joined=False, base_url=server.url)
    page.add_init_script("""const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = (kind) => request(window.lockAskedFor = kind);""")
    page.goto(game)
    return page


def test_it_installs_stays_awake_and_plays_on_with_no_connection(server, phone, page, game):
    enter(page, 4, 13, 6)
    expect_totals(page, 4, 13, 6, 3)
    assert all(cookie["secure"] for cookie in page.context.cookies())
    page.wait_for_function("() => window.lockAskedFor === 'screen'")
    manifest = page.evaluate("""async () => {
        const manifest = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
        const image = async (src) => createImageBitmap(await (await fetch(src)).blob());
        const size = async ({ src }) => (await image(src)).width;
        return [manifest.display, await Promise.all(manifest.icons.map(size))];
    }""")
    assert manifest == ["standalone", [192, 192, 512, 512]]
    page.goto(f"{game}/share")
    assert page.get_attribute(".share a", "href").startswith(f"{server.url}/join/")

    page.wait_for_function("() => navigator.serviceWorker.ready.then(() => true)")
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for address, hands in (("/", 2), (game, 3)):
        page.goto(address)
        enter(page, 4, 13, 6)
        expect_totals(page, 4 * hands)
    page.reload()
    expect_waiting(page, 2)
    server.start()
    expect_waiting(page, 0)
    assert len(phone.taken(game)) == 3
