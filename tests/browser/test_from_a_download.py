"""From a zip and a new home folder to a finished game. It installs from the package index."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.table import enter, expect_waiting
from tests.download import at_home, unpack
from tests.phone import FOUR
from tests.server import Server, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="runs start-linux.sh")


def started(folder, env, data_dir):
    server = Server(None, program=[folder / "start-linux.sh"], env=env, cwd="/")
    server.data_dir = data_dir
    return server


def joined(browser, server):
    page = browser.new_page(**chromium.PHONE)
    page.goto(f"http://{chromium.HOST}:{server.port}/join/{server.data_dir.key()}")
    return page


def cut_off_set_up(folder, env):
    options = {"env": env, "start_new_session": True, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([folder / "start-linux.sh", "--version"], **options) as window:
        while window.poll() is None and not (folder / ".venv/bin/python").exists():
            time.sleep(0.02)
        os.killpg(window.pid, signal.SIGKILL)


@pytest.mark.lengthy
def test_the_games_outlive_the_download(browser, tmp_path):
    env, data_dir = at_home(tmp_path / "home", PYTHON=sys.executable, PIP_NO_COMPILE="1")
    first = unpack(tmp_path / "Zoë’s downloads" / "score keeper")
    cut_off_set_up(first, env)
    with started(first, env, data_dir) as server:
        assert "Setting up Scorekeeper" in server.said
        assert f"'{first}/start-linux.sh' link" in server.said
        page = joined(browser, server)
        page.get_by_role("link", name="New game").tap()
        for seat, name in enumerate(FOUR):
            page.fill(f"[name=player-{seat}]", name)
        page.tap("[data-start]")
        for _ in range(5):
            enter(page, 20, 3, 2)
        expect(page.locator("[data-winner]")).to_have_text("Dev wins")
        expect_waiting(page, 0)
        game = page.evaluate("location.pathname")
        while not server.phone().json(game)["over"]:
            page.wait_for_timeout(50)
        page.close()

    moved = unpack(first.rename(tmp_path / "moved"))  # with a release unpacked over it
    offline = env | {"PIP_NO_INDEX": "1"}
    said = run("export", program=[moved / "start-linux.sh"], env=offline).stdout
    assert said.startswith("{") and game.removeprefix("/games/") in said

    shutil.rmtree(moved)
    with started(unpack(tmp_path / "elsewhere"), env, data_dir) as server:
        page = joined(browser, server)
        expect(page.locator(f'a[href^="{game}"]').first).to_contain_text("Dev")
        page.close()


def test_with_no_python_it_says_where_to_get_one(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))
    (tmp_path / "bin/python3").symlink_to(shutil.which("false"))  # as one that is too old answers
    folder = unpack(tmp_path / "download")
    for name in ("start-linux.sh", "start-mac.command"):
        keyboard, window = os.openpty()
        options = {"env": {"PATH": str(tmp_path / "bin")}, "stdin": window, "text": True}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([folder / name], **options, **pipes) as started:
            assert "python.org" in started.stdout.readline()
            assert (started.stdout.read(12), started.poll()) == ("Press Return", None)
            os.write(keyboard, b"\n")
            assert started.wait(30) == 1
        os.close(keyboard)
        os.close(window)
