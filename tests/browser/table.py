"""Playing at the game screen, as a thumb does."""

from playwright.sync_api import expect

SAVE = "#save"
NOTICES = ".table .notices"
ONE, TWO, THREE = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8)
LONG = (
    "Alexandra Montgomery-Smith",
    "Alexander Montgomery-Smythe",
    "李明",
    "W" * 40,
    '<b>O\'Neil & "Co"',
    "Zoë",
)


def key(points):
    """Its selector. Of the two 13 keys, the queen's."""
    return f'[data-points="{points}"]{"[data-queen]" if points == 13 else ""}'


def seat(number):
    return f'[data-seat="{number}"]'


def tap_keys(page, *points):
    for each in points:
        page.tap(key(each))


def enter(page, *points):
    tap_keys(page, *points)
    page.tap(SAVE)


def correct(page, number):
    choose_from_menu(page, "sheet")
    page.tap(f'[data-hand="{number}"]')
    expect(page.locator("#turn")).to_have_text(f"Correcting Hand {number}")


def choose_from_menu(page, item):
    page.tap("[data-menu]")
    page.tap(f".menu [data-do={item}]")


def confirm(page, **fields):
    """Fills in the open form, and carries it out."""
    for name, value in fields.items():
        if value is True:
            page.tap(f"dialog [name={name}]")
        elif isinstance(value, int):
            page.tap(f'dialog [name={name}][value="{value}"]')
        else:
            page.fill(f"dialog [name={name}]", value)
    page.tap("[data-confirm]")


def use_menu(page, item, **fields):
    """True ticks a box, a number chooses a radio button, and text is typed."""
    choose_from_menu(page, item)
    confirm(page, **fields)


def expect_totals(page, *totals):
    for number, total in enumerate(totals):
        expect(page.locator(f'[data-total="{number}"]')).to_have_text(str(total))


def expect_entries(page, *entries):
    expect(page.locator("[data-seat] b")).to_have_text([str(entry) for entry in entries])


def expect_names(page, *names):
    expect(page.locator(".pad [data-name]")).to_have_text(list(names))


def expect_notice(page, words):
    expect(page.locator(NOTICES)).to_contain_text(words)


def expect_waiting(page, changes):
    marked = page.locator("[data-waiting]:visible")
    if changes:
        expect(marked).to_have_attribute("data-waiting", str(changes))
    else:
        expect(marked).to_have_count(0)


def ready(page):
    """Waits until the phone has what it needs for /pocket."""
    page.wait_for_function("() => localStorage.pocket && localStorage.household")
    return page


def hurry(*pages):
    """Has each ask the computer now, which it would do within a second."""
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def cut_off(page):
    """Nothing of this phone's gets through, though its cache still serves. Gives the way back."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    origin = page.evaluate("origin")
    blocked = [f"{origin}/{path}" for path in ("outbox", "games/*/state", "healthz")]
    devtools.send("Network.setBlockedURLs", {"urls": blocked})

    def reconnect():
        devtools.send("Network.setBlockedURLs", {"urls": []})
        hurry(page)

    return reconnect


def aim(page, *targets):
    """The places of keys, given by number, and of anything else, given by selector."""
    spots = []
    for target in targets:
        box = page.locator(key(target) if isinstance(target, int) else target).bounding_box()
        spots.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    return spots


def stop_clock(page):
    """On a page opened with `clock`. A rhythm is then the same however busy the machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)


def tap_spots(page, spots, pace):
    """With the clock stopped, taps places that were aimed at before, whatever is there now."""
    for x, y in spots:
        page.touchscreen.tap(x, y)
        page.evaluate("0")  # the click follows the touch
        page.clock.run_for(pace)


class Taps:
    """Counts every tap that the page receives, across navigations."""

    def __init__(self, page):
        self.page = page
        script = "addEventListener('pointerdown', () => sessionStorage.taps++, true)"
        page.add_init_script(script)
        page.evaluate(f"sessionStorage.taps = 0; {script}")

    def since_last(self):
        return self.page.evaluate("[Number(sessionStorage.taps), sessionStorage.taps = 0][0]")
