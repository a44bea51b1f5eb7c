"""A weekend with the computer switched off, on plain http."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect

from scorekeeper.actions.exporting import export
from tests.browser import chromium
from tests.browser.table import (
    ONE,
    THREE,
    TWO,
    choose_from_menu,
    correct,
    enter,
    expect_names,
    expect_notice,
    expect_totals,
    expect_waiting,
    hurry,
    ready,
    tap_keys,
    use_menu,
)
from tests.phone import FOUR


@pytest.fixture
def needs_new_phones():
    return True


def stored(data_dir):
    return json.loads(b"".join(export(data_dir, "json")))["games"]


def hands_of(data_dir):
    return [[tuple(hand["points"]) for hand in game["hands"]] for game in stored(data_dir)]


def start_in_pocket(page, names=FOUR):
    for name in names:
        page.tap(f"[data-name={name}]")
    page.tap("[data-start]")


def test_a_whole_game_is_played_with_the_server_off_and_arrives_once(server, data_dir, open_page):
    game = server.phone().start((*FOUR, "Eli"), moon="choose")
    page = ready(open_page(game))
    server.stop(kill=True)
    enter(page, 4, 13, 6, 1)
    use_menu(page, "adjust", seat=0, ends_hand=True)
    use_menu(page, "players", leaves=4)
    enter(page, 1, 2, 3)
    page.tap("[data-undo]")
    tap_keys(page, 0, 0, 26)
    page.tap("[data-way=add]")
    use_menu(page, "call")
    expect(page.locator("[data-winner]")).to_have_text("Cleo wins")
    expect(page.locator("[data-milestone]")).to_have_count(0)
    expect_totals(page, 56, 39, 6, 27, 2)
    expect_waiting(page, 7)

    server.start()
    expect_waiting(page, 0)
    page.reload()
    expect_totals(page, 56, 39, 6, 27, 2)
    (arrived,) = stored(data_dir)
    assert (arrived["totals"], arrived["called"]) == ([56, 39, 6, 27, 2], True)
    assert hands_of(data_dir) == [[(4, 13, 6, 1, 2), (0, 0, 26, 0, 0)]]
    assert (len(arrived["adjustments"]), len(arrived["seat_changes"])) == (1, 1)


def test_a_rematchs_tab_comes_back_and_the_finished_game_is_corrected(
    server, data_dir, phone, open_page
):
    game = phone.play(phone.start(target="35"), ONE)
    page = ready(open_page(game))
    server.stop()
    enter(page, 0, 22, 4)
    page.tap("[data-rematch]")
    enter(page, 1, 0, 17)

    # A phone that has discarded a tab opens its address again as Back does, from the cache.
    page.goto("about:blank")
    page.go_back()
    expect_totals(page, *THREE)

    choose_from_menu(page, "games")
    expect(page.locator("dialog")).to_contain_text("Dev 1 win")
    expect(page.locator("[data-game] b")).to_have_text(["Hand 2 to play", "Dev wins"])
    page.tap(f'[data-game="{game.split("/")[-1]}"]')
    correct(page, 2)
    enter(page, 0, 22, 2)
    expect_notice(page, "Now Ann wins.")
    page.get_by_role("button", name="Go to the rematch").tap()
    expect_totals(page, *THREE)

    server.start()
    hurry(page)
    expect_waiting(page, 0)
    assert hands_of(data_dir) == [[ONE, (0, 22, 2, 2)], [THREE]]


def test_a_game_is_started_and_resumed_in_pocket_after_the_browser_restarts(
    server, data_dir, phone, playwright, tmp_path
):
    phone.submit(f"{phone.play(phone.start(target='35'), THREE)}/call")
    base = f"http://{chromium.HOST}:{server.port}"

    def opened(address):
        context = chromium.launch_with_profile(playwright, tmp_path / "profile", base_url=base)
        context.pages[0].goto(address)
        return context.pages[0]

    ready(opened(f"/join/{data_dir.key()}")).context.close()
    server.stop()

    page = opened("/pocket")
    expect(page.locator("#readiness")).to_contain_text("This phone is ready")
    expect(page.locator("#starting")).to_contain_text("Add to Home Screen")
    start_in_pocket(page)
    enter(page, 4, 13, 6)
    expect_waiting(page, 2)
    page.context.close()

    page = opened("/pocket")
    expect_totals(page, *ONE)
    enter(page, 0, 22, 4)
    expect(page.locator("[data-winner]")).to_have_text("Dev wins")
    server.start()
    hurry(page)
    expect_waiting(page, 0)
    page.context.close()
    _, game = stored(data_dir)
    assert (game["rules"]["target"], game["totals"]) == (35, [4, 35, 10, 3])


def test_the_list_of_games_stops_marking_one_that_has_been_sent(server, open_page, game):
    page = ready(open_page(game))
    server.stop()
    enter(page, 4, 13, 6)
    choose_from_menu(page, "games")
    expect(page.locator("[data-game]")).to_contain_text("On this phone")
    server.start()
    hurry(page)
    expect(page.locator("[data-game]")).not_to_contain_text("On this phone")


def test_two_phones_that_each_start_the_same_game_store_it_once(server, data_dir, open_page):
    phone = server.phone()
    phone.submit(f"{phone.play(phone.start(), THREE)}/call")
    pages = [ready(open_page("/pocket")) for _ in range(2)]
    server.stop()
    for page, names in zip(pages, (FOUR, FOUR[::-1]), strict=True):
        start_in_pocket(page, names)
    for hand in (ONE, TWO):
        enter(pages[0], *hand)
        enter(pages[1], *hand[::-1])
    enter(pages[1], 0, 0, 1)
    server.start()
    for page in pages:
        expect_waiting(page, 0)
    (both,) = stored(data_dir)[1:]
    totals = dict(zip(both["players"], both["totals"], strict=True))
    assert totals == {"Ann": 29, "Bob": 36, "Cleo": 10, "Dev": 3}
    for page in pages:
        expect(page.locator("#turn")).to_contain_text("Hand 4")


def test_pockets_form_takes_every_rule_also_on_a_phone_with_no_key(data_dir, open_page):
    page = open_page("/pocket", joined=False)
    for name, said in (("", "3 to 6 players, not 2"), (" ann ", "ann is seated twice")):
        for box, typed in enumerate(("Ann", "<b>Bob", name)):
            page.fill(f"[name=player-{box}]", typed)
        page.locator("[data-start]").press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.fill("[name=player-2]", "Zoë")

    page.locator("#new-game details").evaluate_all("(all) => all.map((each) => each.open = true)")
    expect(page.locator("[name=jack_value]")).to_be_hidden()
    for rule in ("jack", "no_tricks", "exact_reset"):
        page.check(f"#new-game [name={rule}]")
    page.select_option("[name=reset_to]", "zero")
    for rule, typed in (("jack_value", "51"), ("no_tricks_value", "3"), ("hand_limit", "4")):
        page.fill(f"[name={rule}]", typed)
    page.tap("[data-start]")
    expect(page.get_by_role("alert")).to_contain_text("1 to 50")
    expect(page.locator("[name=jack_value]")).to_have_value("51")
    page.fill("[name=jack_value]", "5")
    page.tap("[data-start]")

    expect_names(page, "Ann", "<b>Bob", "Zoë")
    expect(page.locator("#turn")).to_contain_text("Hand 1 of 4")
    page.get_by_role("radio", name="Ann").tap()
    enter(page, 4, 13)
    expect_notice(page, "needs the key")
    page.goto(f"/join/{data_dir.key()}", wait_until="commit")
    expect_totals(page, -1, 13, 9)
    expect_waiting(page, 0)
    (game,) = stored(data_dir)
    wanted = {"jack_value": 5, "no_tricks_value": 3, "reset_to": "zero", "hand_limit": 4}
    assert (wanted.items() <= game["rules"].items(), game["totals"]) == (True, [-1, 13, 9])


def test_after_a_day_a_copy_is_saved_and_brought_in_elsewhere(server, data_dir, open_page, game):
    page = ready(open_page("/pocket#new", clock=True))
    server.stop()
    page.get_by_label("Start from totals").check()
    page.fill("[name=player-0]", "Zoë")
    page.fill("[name=start-0]", "5")
    start_in_pocket(page, FOUR[:2])
    enter(page, 4, 13)
    correct(page, 1)
    enter(page, 3, 14)
    page.clock.fast_forward("25:00:00")
    expect_notice(page, "over a day")
    page.get_by_role("button", name="Save a copy").tap()
    assert "{" not in page.inner_text("dialog")
    page.get_by_role("button", name="Copy as text").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a copy").tap()
    page.goto("about:blank")

    server.start()
    elsewhere = open_page("/data")
    elsewhere.get_by_label("Or paste").press("ControlOrMeta+v")
    assert elsewhere.input_value("[name=text]") == saved.value.path().read_text()
    elsewhere.fill("[name=text]", "")
    elsewhere.get_by_label("A file").set_input_files(saved.value.path())
    elsewhere.get_by_role("button", name="Preview").tap()
    elsewhere.tap("[data-confirm]")
    expect(elsewhere.locator("[data-confirm]")).to_have_count(0)
    assert stored(data_dir)[1]["totals"] == [8, 14, 9]

    page.goto("/pocket")  # a game of another day is listed under its date, and not resumed
    expect(page.locator("#played h3").last).to_contain_text(str(date.today().year))
    page.locator("[data-game]").first.tap()
    expect_totals(page, 8, 14, 9)
    expect_waiting(page, 0)
    assert hands_of(data_dir) == [[], [(3, 14, 9)]]


def test_a_kept_pocket_renews_itself_when_the_computer_has_another_release(
    server, phone, open_page, game
):
    finished = phone.play(phone.start("XYZ", target="25"), (25, 1, 0))
    page = ready(open_page(game))
    page.goto(finished)  # a look at another game doesn't change which one /pocket resumes
    server.stop()
    page.goto("/pocket")
    enter(page, 4, 13, 6)
    next_release = "from scorekeeper.web import assets; assets.version = lambda: 'next'"
    server.command[1:3] = ["-c", f"{next_release}; from scorekeeper.cli import main; main()"]
    server.start()
    expect(page.locator("script[src^='/static/next/']")).to_be_attached()
    expect_totals(page, *ONE)
    expect_waiting(page, 0)
    assert phone.taken(game) == [ONE]
    server.stop()
    page.goto("about:blank")
    page.goto("/pocket")
    expect_totals(page, *ONE)
    expect(page.locator("script[src^='/static/next/']")).to_be_attached()
