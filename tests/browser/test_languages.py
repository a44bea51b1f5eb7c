"""The game screen in other languages, also with no computer."""

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.browser.table import ONE, enter, expect_notice, expect_totals, ready
from tests.browser.tour import RULES, tour
from tests.languages import made_up
from tests.phone import FOUR, points

SMALL = {"width": 360, "height": 560}
# Text that is wider or taller than the box that it is in, or that runs off the screen's side.
CUT_OFF = """() => [...document.querySelectorAll("body :not(.unseen, .unseen *, svg *, option)")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .flatMap((each) => [...each.childNodes].filter((node) => node.data?.trim()).map((node) => {
        const range = new Range();
        range.selectNodeContents(node);
        const words = range.getBoundingClientRect();
        const box = (each.closest("button, a.button, #prompt, #seats > *") ?? document.body)
            .getBoundingClientRect();
        const isTall = each.closest("button, #prompt") && words.bottom > box.bottom + 3;
        return (words.left < box.left - 1 || words.right > box.right + 1 || isTall) && node.data;
    })).filter(Boolean)"""


@pytest.fixture
def needs_new_phones():
    return True


def test_the_script_has_no_unmarked_word(server, phone, open_page, tmp_path):
    made_up.speak_it(server, tmp_path / "translations")
    game = phone.start(made_up.NAMES, **RULES)
    page = open_page(game, clock=True, locale=made_up.CODE)
    for screen in tour(page, server, game, made_up.NAMES):
        assert not made_up.unmarked(lxml.html.fromstring(page.content())), screen


@pytest.mark.lengthy
@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_nothing_is_cut_off_on_a_small_phone(server, phone, open_page, code):
    game = phone.start(**RULES)
    page = open_page(game, clock=True, viewport=SMALL, locale=code)
    for screen in tour(page, server, game, FOUR):
        assert page.get_attribute("html", "lang") == code
        assert page.evaluate(CUT_OFF) == [], screen
        assert page.evaluate("document.querySelector('.bar').offsetHeight") <= 46, screen


def test_two_phones_on_one_game_each_hear_of_the_other_in_their_own(phone, open_page, game):
    german, english = open_page(game, locale="de-DE"), open_page(game)
    expect(german.locator('[data-points="14"]')).to_contain_text("14 D♠")
    enter(english, 4, 13, 6)
    expect_notice(german, "Ein anderes Handy hat Runde 1 gespeichert.")
    phone.get("/?lang=fr")
    phone.submit(f"{game}/hands/1", points(3, 14, 6, 3), "/hands/1")
    expect_notice(german, "Auf einem anderen Handy: Runde 1 korrigiert.")
    expect_notice(english, "On another phone: Hand 1 corrected.")


def test_the_kept_page_follows_a_choice_from_the_menu(server, open_page, game):
    page = ready(open_page(game))
    page.tap("[data-menu]")
    page.tap(".menu [lang=es]")
    expect(page.locator("[data-pass]")).to_have_text("Pase: izquierda")
    page.wait_for_function("() => localStorage.pocket?.includes(' es')")
    server.stop(kill=True)
    page.goto("/pocket")
    enter(page, 4, 13, 6)
    expect_totals(page, *ONE)
    expect(page.locator("[data-undo]")).to_have_text("Deshacer mano 1")
    page.tap("#connection")
    with page.expect_download() as copy:
        page.tap("#copy-file")
    assert "Partida" not in copy.value.path().read_text()


def test_a_long_name_leaves_its_whole_total_on_the_chart(phone, open_page):
    game = phone.play(phone.start(("Anne-Sophie", "Mamadou", "Zoë")), *[(21, 5)] * 5)
    page = open_page(f"{game}/recap", viewport=SMALL)
    chart, label = (page.locator(each).first.bounding_box() for each in (".chart", ".series text"))
    assert label["x"] + label["width"] <= chart["x"] + chart["width"]
