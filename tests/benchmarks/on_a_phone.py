"""What a phone pays, measured in Chromium: bytes, taps, and the waits to join and after Save."""

from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from scorekeeper.language import catalogue_files
from tests.benchmarks.timing import TEN_HANDS, scratch_data_dir
from tests.browser import chromium
from tests.browser.table import SAVE, Taps, enter, expect_totals, tap_keys
from tests.server import Server

# From the finger lifting until the first frame with the new totals and the new row has been drawn.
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
    window.shown = changed("[data-total], [data-hand]:last-child");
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
# Each address that did not come from the cache, with the size of its body as it was sent.
BODIES_FETCHED = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .filter((each) => each.transferSize).map((each) => [each.name, each.encodedBodySize])"""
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
    """In the language whose words weigh most."""
    addresses = []
    devtools.on("Network.requestWillBeSent", lambda sent: addresses.append(sent["request"]["url"]))

    def load(code):
        page.goto("about:blank")
        page.goto(f"{game}?lang={code}")
        page.evaluate("fetch(document.querySelector('[rel=icon]').href).then((r) => r.text())")
        named = page.evaluate(NAMED_FILES)
        page.wait_for_function(f"() => localStorage.pocket?.includes(' {code}')")
        fetched = page.evaluate(BODIES_FETCHED)
        own = [size for url, size in fetched if url in named]
        return own, [size for url, size in fetched if url not in named and "/state" not in url]

    loads = {}
    for code in ("en", *catalogue_files()):
        devtools.send("Network.clearBrowserCache")
        loads[code] = (*load(code), load(code)[0])
    heaviest = max(loads, key=lambda code: sum(loads[code][0]))
    first, later, again = loads[heaviest]
    page.goto("/?lang=en")
    outside = sum(urlsplit(url).hostname not in (chromium.HOST, None) for url in addresses)
    return [
        (
            f"First load of the game page, bodies only, in English; in {heaviest}",
            f"{_weight(loads['en'][0])}; {_weight(first)}, {outside} outside",
            "at most 90 KB, no outside request",
            sum(first) <= 90_000 and not outside,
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
            "at most 0.6 s",
            median(times) <= 600,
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
    times, shifted, save = [], 0, page.locator(SAVE).bounding_box()
    for hand in TEN_HANDS * 2:
        tap_keys(page, *hand[:3])
        times.append(_timed_tap(page, save["x"] + 50, save["y"] + 20))

        page.wait_for_timeout(600)
        shifted += page.evaluate("window.shifted")
    bare = _one_button(page)
    return [
        (
            "Save tapped to the whole pad redrawn, with 50 ms latency and the CPU slowed 4 times",
            f"median {median(times):.0f} ms, worst {max(times):.0f} ms, {shifted} keys moved;"
            f" a page of one button takes {bare:.0f} ms",
            "at most twice that, and no key moves",
            median(times) <= 2 * bare and not shifted,
        ),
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
