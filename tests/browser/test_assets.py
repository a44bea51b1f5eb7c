import pytest

from scorekeeper.web import assets

SELECTORS = """(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const within = (rules) => [...rules].flatMap((rule) =>
        rule.selectorText ? [[rule.selectorText, rule.style.length]] : within(rule.cssRules ?? []));
    return within(sheet.cssRules);
}"""
SHEETS = [name for name, path in assets.files().items() if path.suffix == ".css"]


def test_minifying_changes_no_selector(phone, open_page):
    """rcssmin drops the space in `a :is(b)` inside an at-rule that it doesn't know."""
    page = open_page()
    for name in SHEETS:
        source = assets.files()[name].read_text("utf-8")
        if "@import" not in source:
            served = phone.get(assets.asset(name)).body.decode()
            assert page.evaluate(SELECTORS, served) == page.evaluate(SELECTORS, source), name


@pytest.mark.parametrize(("version", "caching"), [(None, "immutable"), ("0ld", "no-cache")])
def test_a_file_is_cached_for_good_only_under_its_own_hash(phone, version, caching):
    reply = phone.get(f"/static/{version or assets.version()}/js/table.js")
    assert caching in reply.headers["Cache-Control"]
