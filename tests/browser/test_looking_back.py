from datetime import date

from playwright.sync_api import expect

from tests.browser.table import cut_off, expect_waiting, ready

CLUB = ("Eli", "Fay", "Gus")


def choose_the_club(page):
    expect(page.locator("#groups summary")).to_contain_text("Family")
    page.tap("#groups summary")
    page.get_by_role("button", name="Club").tap()
    expect(page.locator("#rules > summary")).to_contain_text("To 25 · a moon adds 26")
    expect(page.locator("[name=target]")).to_have_value("25")
    for at, name in enumerate(CLUB):
        expect(page.locator("[data-name]").nth(at)).to_contain_text(name)
        page.locator("[data-name]").nth(at).tap()


def test_a_group_offers_its_players_and_rules_also_with_no_computer(phone, open_page):
    phone.play(phone.start(CLUB, group="Club", target="25"), (1, 0, 25))
    phone.start(group="Family", target="70")
    page = open_page("/games/new")
    choose_the_club(page)
    page.tap("#rules > summary")
    page.fill("[name=target]", "60")
    page.get_by_role("button", name="Family").tap()
    expect(page.locator("[name=group]")).to_have_value("Family")
    expect(page.locator("[name=target]")).to_have_value("60")

    page.goto("/")
    ready(page).goto("/pocket#new")
    reconnect = cut_off(page)
    choose_the_club(page)
    page.tap("[data-start]")
    for points in (0, 25):
        page.locator(f'[data-points="{points}"]').last.tap()
    page.tap("#save")
    page.tap("[data-rematch]")
    expect(page.locator("[data-winner]")).to_have_count(0)
    reconnect()
    expect_waiting(page, 0)
    assert len(phone.get("/games?group=Club").html.select("a.game")) == 3
    page.evaluate("location.hash = 'new'")
    expect(page.locator("[name=group]")).to_have_value("Club")


def test_another_seat_appears_as_the_last_is_filled_and_no_name_moves(phone, open_page):
    names = (*CLUB, "Hal", "Ida", "Jo")
    phone.start(names, jack="on", sun="0", passing="left", ties="share", hand_limit="8")
    page = open_page("/games/new")
    served = phone.get("/games/new").words("#rules > summary span").split(" · ")
    assert sorted(page.inner_text("#rules > summary span").split(" · ")) == sorted(served)
    where = page.locator("#players").bounding_box()
    for name, seats in zip(names, (4, 4, 4, 5, 6, 6), strict=True):
        page.tap(f"[data-name={name}]")
        expect(page.locator("[name^=player-]:visible")).to_have_count(seats)
        assert page.locator("#players").bounding_box() == where


def test_a_television_shows_twelve_players_and_their_tables_without_scrolling(phone, open_page):
    for table in "ABC":
        names = [f"{table}{seat} Wolfeschlegel" for seat in range(4)]
        phone.play(phone.start(names, target="25"), (0, 22, 3, 1), (0, 22, 3, 1))
        phone.play(phone.start(names), (4, 13, 6, 3))
    page = open_page(f"/days/{date.today()}", viewport={"width": 1280, "height": 720})
    shown = page.locator("[data-player], #running .game").all()
    assert len(shown) == 15
    for each in shown:
        expect(each).to_be_in_viewport(ratio=1)
