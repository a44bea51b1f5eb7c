"""WebKit and Firefox, from Debian's packages alone.

Each has the test server as its proxy for every address, so it can reach nothing else.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.browser.chromium import HOST

PATIENCE = 30
SYSTEM_PYTHON = "/usr/bin/python3"


class ScriptError(Exception):
    pass


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Waited in vain for {what()}"
        time.sleep(0.05)


class Engine:
    """A browser whose cache and storage, in `folder`, outlast it."""

    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.process = None
        folder.mkdir()

    def launch(self, command, **options):
        kept = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        environment = kept | {"HOME": str(self.folder), "NO_AT_BRIDGE": "1"}
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment, stderr=log, start_new_session=True, **options
            )

    def kill(self):
        """With the processes that it has started."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
            self.process.communicate()
            self.process = None

    def open(self, path):
        self.open_address("about:blank")  # else it may be taken for a reload
        self.open_address(f"http://{HOST}:{self.port}{path}")

    def wait_for(self, expression):
        def holds():
            with suppress(ScriptError):  # the page may be on its way
                return self.run(f"return Boolean({expression})")

        wait_until(holds, lambda: f"{expression} on {self.run('return document.body.innerText')!r}")

    def tap(self, selector):
        self.wait_for(f"document.querySelector({selector!r})?.getClientRects().length")
        self.click(selector)


class WebKit(Engine):
    PACKAGES = "gir1.2-webkit2-4.1 python3-gi xvfb xauth dbus-x11"

    @staticmethod
    def is_installed():
        if not all(map(shutil.which, ("xvfb-run", "dbus-run-session", SYSTEM_PYTHON))):
            return False
        command = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
        return subprocess.run(command, capture_output=True).returncode == 0

    def start(self):
        window = [SYSTEM_PYTHON, Path(__file__).with_name("webkit_window.py")]
        command = ["xvfb-run", "-a", "dbus-run-session", *window]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.launch([*command, self.folder, f"http://127.0.0.1:{self.port}"], **pipes)

    def quit(self):
        time.sleep(1.5)  # it holds back what it writes to its cache for a second
        self.process.communicate(timeout=PATIENCE)
        self.process = None

    def open_address(self, address):
        self._ask(open=address)

    def run(self, script):
        return self._ask(run=script)

    def click(self, selector):
        """WebKit takes a script from its window for the user's own doing."""
        self.run(f"document.querySelector({selector!r}).click(); return null")

    def _ask(self, **command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        # xvfb-run sends the window's warnings to the same pipe.
        said = json.loads(next(line for line in self.process.stdout if line.startswith('{"')))
        if "error" in said:
            raise ScriptError(said["error"])
        return said["value"]


class Firefox(Engine):
    """Driven through Marionette, whose messages are their length, a colon and JSON."""

    PACKAGES = "firefox-esr"

    @staticmethod
    def is_installed():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def start(self):
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": self.port for scheme in ("http", "ssl")},
            "network.proxy.allow_hijacking_localhost": True,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "dom.security.https_first": False,
        }
        lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in preferences.items())
        (self.folder / "user.js").write_text("".join(lines))
        port_file = self.folder / "MarionetteActivePort"
        port_file.unlink(missing_ok=True)
        flags = ["-headless", "-marionette", "-no-remote", "-profile", self.folder]
        self.launch([self.is_installed(), *flags], stdout=subprocess.DEVNULL)
        wait_until(lambda: port_file.exists() and port_file.read_text(), lambda: "Firefox")
        address = ("127.0.0.1", int(port_file.read_text()))
        with socket.create_connection(address, PATIENCE) as connection:
            self.wire = connection.makefile("rwb")
        self._read()  # its greeting
        self._ask("WebDriver:NewSession")

    def quit(self):
        self._ask("Marionette:Quit")
        self.wire.close()
        self.process.wait(PATIENCE)
        self.process = None

    def open_address(self, address):
        self._ask("WebDriver:Navigate", url=address)

    def run(self, script):
        return self._ask("WebDriver:ExecuteScript", script=script, args=[])["value"]

    def click(self, selector):
        found = self._ask("WebDriver:FindElement", using="css selector", value=selector)
        (element,) = found["value"].values()
        self._ask("WebDriver:ElementClick", id=element)

    def _ask(self, command, **given):
        message = json.dumps([0, 1, command, given]).encode()
        self.wire.write(b"%d:%s" % (len(message), message))
        self.wire.flush()
        _, _, error, result = self._read()
        if error:
            raise ScriptError(error["message"])
        return result

    def _read(self):
        length = b""
        while (digit := self.wire.read(1)).isdigit():
            length += digit
        return json.loads(self.wire.read(int(length)))
