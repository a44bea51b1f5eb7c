"""Finding and launching Chromium."""

import os
import shutil

# Not localhost, which a browser trusts with things that plain http on home Wi-Fi never gets.
HOST, OTHER_HOST = "hearts.test", "moved.test"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SHELL = "chromium-headless-shell"  # the same engine with no window around it, so cheaper to open
HOW_TO_GET = (
    "No Chromium found. Install it (Debian: sudo apt install chromium),"
    " or set SCOREKEEPER_CHROMIUM to its path."
)
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Imitating a GPU costs more than it saves.
NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
# Each new context would start processes for an address bar and a next tab that nobody sees.
UNSEEN = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess")
# Chromium reads only the last --disable-features, so ours repeats those that Playwright relies on.
OFF_IN_PLAYWRIGHT = (
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    "ThirdPartyStoragePartitioning",
)


def find(light=False):
    named = os.environ.get("SCOREKEEPER_CHROMIUM")
    names = (SHELL, *NAMES) if light else NAMES
    return next(filter(None, map(shutil.which, [named] if named else names)), None)


def _options(*more, light=False):
    if not find():
        raise SystemExit(HOW_TO_GET)
    # Every other name fails to resolve, so nothing can leave this machine.
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    off = f"--disable-features={','.join(UNSEEN + OFF_IN_PLAYWRIGHT)}"
    return {
        "executable_path": find(light),
        "args": [rules, off, "--no-proxy-server", "--disable-quic", *NO_GPU, *more],
    }


def launch(playwright, *more, keeps_pages=False, light=False):
    """A light browser is the headless shell, where that is installed too."""
    undone = ["--disable-back-forward-cache"] if keeps_pages else None
    return playwright.chromium.launch(**_options(*more, light=light), ignore_default_args=undone)


def launch_with_profile(playwright, folder, **options):
    """A phone whose cache and storage outlast the browser."""
    return playwright.chromium.launch_persistent_context(
        folder, **_options(light=True), **PHONE, **options
    )
