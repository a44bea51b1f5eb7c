"""Playing at the game screen, as a thumb does."""

from playwright.sync_api import expect

CALM = 450  # ms; a panel that has just appeared ignores taps for 400
SAVE = "[data-save]"


def key(page, points):
    """Of the two 13 keys, the queen's."""
    return page.locator(f'[data-points="{points}"]').last


def tap_keys(page, *points):
    for each in points:
        key(page, each).tap()


def save(page, selector=SAVE):
    page.wait_for_timeout(CALM)
    page.tap(selector)


def enter(page, *points):
    tap_keys(page, *points)
    save(page)


def expect_totals(page, *totals):
    for seat, total in enumerate(totals):
        expect(page.locator(f'[data-total="{seat}"]')).to_have_text(str(total))


def expect_entries(page, *entries):
    expect(page.locator(".took")).to_have_text([str(entry) for entry in entries])


def double_tap(page, selector):
    """Two taps on one spot, 150 ms apart by the page's own clock."""
    page.locator(selector).last.evaluate("""async (target) => {
        const box = target.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        const tap = () => document.elementFromPoint(x, y).dispatchEvent(
            new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
        tap();
        await new Promise((resolve) => setTimeout(resolve, 150));
        tap();
    }""")


class Taps:
    """Counts every tap that the page receives, across navigations."""

    def __init__(self, page):
        self.page = page
        script = "addEventListener('pointerdown', () => sessionStorage.taps++, true)"
        page.add_init_script(script)
        page.evaluate(f"sessionStorage.taps = 0; {script}")

    def since_last(self):
        return self.page.evaluate("[Number(sessionStorage.taps), sessionStorage.taps = 0][0]")
