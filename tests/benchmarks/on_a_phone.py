"""What a phone pays, measured in Chromium: bytes, taps, and the waits to join and after Save."""

from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import TEN_HANDS, scratch_data_dir
from tests.browser import chromium
from tests.browser.table import SAVE, Taps, enter, expect_totals, ready, tap_keys
from tests.server import Server

# From the finger lifting until the first frame with the new totals, or the new row, has been drawn.
WATCH_SAVE = """() => {
    const changed = (selector) => new Promise((resolve) => {
        const read = () => [...document.querySelectorAll(selector)].map((t) => t.textContent);
        const before = read().join();
        addEventListener("pointerup", ({ timeStamp }) => {
            const drawn = () => resolve(performance.now() - timeStamp);
            const watcher = new MutationObserver(() => {
                if (read().join() === before) return;
                watcher.disconnect();
                requestAnimationFrame(() => setTimeout(drawn));
            });
            watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
        }, { once: true });
    });
    window.shown = changed("[data-total]");
    window.whole = changed("[data-hand]:last-child");
    window.shifted = 0;
    window.shifts ??= new PerformanceObserver((shifts) => {
        const moved = shifts.getEntries().flatMap((shift) => shift.sources);
        const controls = "#keypad, .keys, #seats, button";
        window.shifted += moved.filter(({ node }) => node?.matches?.(controls)).length;
    });
    window.shifts.observe({ type: "layout-shift" });
}"""
ONE_BUTTON = """<meta name="viewport" content="width=device-width">
<button data-total style="width: 200px; height: 80px" onclick="this.textContent++">0</button>"""

# From the start of the navigation until a key that is pressed at every frame shows its number.
PRESS_UNTIL_ANSWERED = """window.answered = new Promise((resolve) => {
    const press = () => {
        document.querySelector('[data-points="4"]')?.click();
        const shown = document.querySelector("[data-seat] b")?.textContent;
        if (shown !== "4") requestAnimationFrame(press);
        else requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    };
    requestAnimationFrame(press);
})"""
NAMED_FILES = "[location.href, ...[...document.head.children].map((each) => each.href ?? each.src)]"
PAUSE = 450  # ms before a timed tap, so that the last one's work is done


def measure():
    with (
        scratch_data_dir() as data_dir,
        Server(data_dir) as server,
        sync_playwright() as started,
    ):
        phone, browser = server.phone(), chromium.launch(started)
        base = f"http://{chromium.HOST}:{server.port}"
        context = browser.new_context(**chromium.PHONE, base_url=base)
        key = phone.cookies["scorekeeper_key"]
        context.add_cookies([{"name": key.key, "value": key.value, "url": base}])
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        return [
            *_loads(page, devtools, phone.play(phone.start(), *TEN_HANDS)),
            *_joining(browser, base, data_dir.key(), phone.play(phone.start(), *TEN_HANDS)),
            *_taps(page, phone.start()),
            *_saves(page, devtools, phone.start(target="500")),
        ]


def _loads(page, devtools, game):
    addresses, sizes = {}, {}
    devtools.on(
        "Network.requestWillBeSent",
        lambda e: addresses.update({e["requestId"]: e["request"]["url"]}),
    )
    devtools.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )

    def load():
        """Bytes on the wire, headers included, of each request. Polls are no part of a load."""
        page.goto("about:blank")
        sizes.clear()
        page.goto(game)
        named = page.evaluate(NAMED_FILES)
        page.evaluate("fetch(document.querySelector('[rel=icon]').href).then((r) => r.text())")
        ready(page).wait_for_timeout(500)
        fetched = [(addresses[each], size) for each, size in sizes.items() if size]
        own = [size for url, size in fetched if url in named]
        return own, [size for url, size in fetched if url not in named and "/state" not in url]

    first, later = load()
    again, _ = load()
    outside = sum(urlsplit(url).hostname not in (chromium.HOST, None) for url in addresses.values())
    return [
        (
            "First load of the game page, on the wire",
            f"{_weight(first)}, {outside} outside",
            "no outside request",
            not outside,
        ),
        ("Then, unseen, to play with no computer", _weight(later), "none", True),
        ("Next load", _weight(again), "1 request", len(again) == 1),
    ]


def _weight(sizes):
    return f"{sum(sizes) / 1000:.1f} KB in {len(sizes)} request{'' if len(sizes) == 1 else 's'}"


def _slow_down(devtools, bytes_a_second=-1):
    speeds = {"downloadThroughput": bytes_a_second, "uploadThroughput": bytes_a_second}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", {"offline": False, "latency": 50, **speeds})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def _joining(browser, base, key, game):
    times = []
    for _ in range(7):
        page = browser.new_context(**chromium.PHONE, base_url=base).new_page()
        page.goto("/healthz")  # the browser itself is running by the time a guest scans the code
        page.add_init_script(PRESS_UNTIL_ANSWERED)
        _slow_down(page.context.new_cdp_session(page), 10_000_000 // 8)
        page.goto(f"/join/{key}?game={game.split('/')[-1]}")
        times.append(page.evaluate("window.answered"))
        page.context.close()
    return [
        (
            "Join link opened to the first key that answers, with an empty cache, 10 Mbit/s,"
            " 50 ms latency and the CPU slowed 4 times",
            f"median {median(times):.0f} ms, worst {max(times):.0f} ms",
            "under 1 s",
            median(times) < 1000,
        )
    ]


def _taps(page, game):
    page.goto(game)
    taps = Taps(page)
    enter(page, 4, 13, 6)
    expect_totals(page, 4, 13, 6, 3)
    ordinary = taps.since_last()
    page.tap('[data-seat="2"]')
    enter(page, 26)
    expect_totals(page, 30, 39, 6, 29)
    moon = taps.since_last()
    met = ordinary <= 4 and moon <= 3
    return [("Taps for an ordinary hand; a moon", f"{ordinary}; {moon}", "at most 4; 3", met)]


def _saves(page, devtools, game):
    page.goto(game)
    _slow_down(devtools)
    times, whole, shifted, save = [], [], 0, page.locator(SAVE).bounding_box()
    for hand in TEN_HANDS * 2:
        tap_keys(page, *hand[:3])
        times.append(_timed_tap(page, save["x"] + 50, save["y"] + 20))
        whole.append(page.evaluate("window.whole"))
        page.wait_for_timeout(600)
        shifted += page.evaluate("window.shifted")
    return [
        (
            "Save tapped to new totals shown, with 50 ms latency and the CPU slowed 4 times",
            f"median {median(times):.0f} ms, worst {max(times):.0f} ms, {shifted} keys moved;"
            f" a page of one button takes {_one_button(page):.0f} ms",
            "at most 50 ms, no key moves",
            median(times) <= 50 and not shifted,
        ),
        ("… and to the whole pad redrawn", f"median {median(whole):.0f} ms", "none", True),
    ]


def _one_button(page):
    """The part of the wait that is the browser's own, on this machine."""
    page.goto("about:blank")
    page.set_content(ONE_BUTTON)
    return median(_timed_tap(page, 50, 40) for _ in range(20))


def _timed_tap(page, x, y):
    page.wait_for_timeout(PAUSE)
    page.evaluate(WATCH_SAVE)
    page.touchscreen.tap(x, y)
    return page.evaluate("window.shown")
