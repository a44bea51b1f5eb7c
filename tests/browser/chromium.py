"""Finding and launching Chromium."""

import os
import shutil

# Not localhost, which a browser trusts with things that plain http on home Wi-Fi never gets.
HOST = "hearts.test"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
HOW_TO_GET = (
    "No Chromium found. Install it (Debian: sudo apt install chromium),"
    " or set SCOREKEEPER_CHROMIUM to its path."
)
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def find():
    named = os.environ.get("SCOREKEEPER_CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else NAMES)), None)


def launch(playwright, *more):
    if not find():
        raise SystemExit(HOW_TO_GET)
    # Every other name fails to resolve, so nothing can leave this machine.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--no-proxy-server", "--disable-quic", *more]
    return playwright.chromium.launch(executable_path=find(), args=flags)
