import json
from datetime import date

import pytest

from scorekeeper.actions import commit
from scorekeeper.actions.demo import make_season
from tests.importer.samples import A, sheet
from tests.phone import FOUR, players
from tests.web.test_import_pages import confirm, exported, preview

DAY = "2025-11-07"
CLUB = ("Eli", "Fay", "Gus")


def finished(phone, names=FOUR, **fields):
    return phone.play(phone.start(names, **{"target": "25", "day": DAY, **fields}), (0, 25, 1))


def listed(phone, address):
    return [link["href"] for link in phone.get(address).html.select("a.game")]


def groups_of(phone, games):
    return [phone.json(game)["group"] for game in games]


@pytest.fixture
def club(phone):
    return finished(phone, CLUB, group="Club", ties="share")


@pytest.fixture
def family(phone):
    return finished(phone, group="Family", ties="share", moon="subtract")


def test_a_household_with_no_group_sees_none(phone):
    game = finished(phone, ties="share")
    player = phone.get("/players").html.select_one("[data-player] a")["href"]
    assert phone.json(game)["group"] is None
    for address in ("/", "/games", "/players", player, f"/days/{DAY}", f"{game}/recap"):
        page = phone.get(address)
        assert "group" not in page.text.lower() and not page.html.select(".picker"), address
    assert phone.get("/games/new").html.select_one("details:not([open]) [name=group]")


def test_a_new_game_is_offered_its_groups_players_and_last_rules(phone, club, family):
    page = phone.get("/games/new?group=club")
    assert [chip["data-name"] for chip in page.html.select("[data-name]")] == [*CLUB, *FOUR]
    assert (page.form().fields["group"], page.form().fields["moon"]) == ("Club", "add")
    assert phone.get("/games/new?group=").form().fields["group"] == ""
    offered = json.loads(phone.get("/household").body)["groups"]
    assert [(each["name"], each["names"][0], each["rules"]["moon"]) for each in offered] == [
        ("Club", "Eli", "add"),
        ("Family", "Ann", "subtract"),
    ]


def test_the_next_game_keeps_the_group(phone, club):
    again = phone.submit("/", action="/again").location
    phone.submit(f"{again}/delete")
    rematch = phone.submit(club, action="/rematch").location
    assert groups_of(phone, [again, rematch]) == ["Club", "Club"]
    assert phone.get(f"/games/new?from={club[7:]}").form().fields["group"] == "Club"


def test_the_group_carries_on_from_the_last_game_until_one_has_none(phone, club):
    games = [phone.start(), phone.start(group=""), phone.start()]
    assert groups_of(phone, games) == ["Club", None, None]


def test_letter_case_makes_no_new_group_and_a_long_name_is_refused(phone, club):
    assert phone.json(phone.start(group=" CLUB "))["group"] == "Club"
    page = phone.submit("/games/new", {**players(*FOUR), "group": "x" * 41})
    assert (page.status, page.form().fields["group"]) == (422, "x" * 41)


def test_the_phone_remembers_the_group_until_it_asks_for_everyone(phone, other_phone, club, family):
    assert listed(phone, "/games?group=Club") == [club]
    assert listed(phone, "/games") == listed(phone, f"/days/{DAY}") == [club]
    assert listed(other_phone, "/games") == [family, club]
    assert listed(phone, "/games?group=Nobody") == []
    assert "Hearts, Club, Friday" in phone.get(f"/days/{DAY}/send").text
    everyone = phone.get("/games").html.find("a", string="Everyone")["href"]
    assert listed(phone, everyone) == listed(phone, "/games") == [family, club]


def test_a_remembered_group_gives_way_on_anothers_day_and_once_it_is_gone(phone, club, family):
    phone.get("/players?group=Club")
    phone.submit(f"{club}/recap", {"day": "2025-11-08"})
    assert listed(phone, f"/days/{DAY}") == [family]
    phone.submit(f"{club}/delete")
    assert listed(phone, "/games") == [family]


def test_the_recap_changes_the_group_only_if_it_is_sent(phone, club):
    phone.submit(f"{club}/recap", {"note": "Late", "group": None})
    assert phone.json(club)["group"] == "Club"
    phone.submit(f"{club}/recap", {"group": ""})
    assert (phone.json(club)["group"], phone.json(club)["note"]) == (None, "Late")


def test_ticked_games_go_into_a_group_once_and_come_out_again(phone):
    games = [phone.start(day=DAY) for _ in range(3)]
    form, sent = phone.get("/games/group").form(), {"game": [g[7:] for g in games[:2]]}
    refused = phone.send(form, sent)
    assert (refused.status, len(refused.html.select("[name=game][checked]"))) == (422, 2)
    assert "Tick at least one" in phone.send(form, {"group": "Club"}).text
    assert "2 games now in Club." in phone.follow(phone.send(form, {**sent, "group": "Club"})).text
    assert (groups_of(phone, games), phone.json(games[0])["date"]) == (["Club", "Club", None], DAY)
    phone.submit("/games/group", {"game": games[0][7:], "out": "on"})
    phone.send(form, {**sent, "group": "Club"})  # a late retry
    assert groups_of(phone, games) == [None, "Club", None]


def test_all_that_a_search_finds_go_into_a_group(phone, monkeypatch):
    monkeypatch.setattr(commit, "GAMES_AT_ONCE", 2)
    games = [phone.start(day=f"2025-11-0{day}") for day in range(1, 5)]
    phone.submit("/games/group?from=2025-11-02", {"every": "on", "group": "Club"})
    assert groups_of(phone, games) == [None, "Club", "Club", "Club"]


def test_a_game_deleted_meanwhile_is_passed_over_and_counted(phone, club, family):
    form = phone.get("/games/group").form()
    phone.submit(f"{club}/delete")
    page = phone.follow(phone.send(form, {"game": [club[7:], family[7:]], "group": "Old"}))
    assert "1 game now in Old. 1 game could not be changed" in page.text


def test_a_past_result_and_an_import_take_a_group(phone):
    totals = {"total-0": 5, "total-1": 50, "total-2": 101}
    phone.submit("/games/result", {**players(*CLUB), **totals, "group": "Club"})
    confirm(phone, preview(phone, sheet(A)), group="Family")
    assert [game["group"] for game in exported(phone)] == ["Club", "Family"]


def test_the_demo_has_a_champion_and_two_groups(data_dir, phone):
    today = date.today()
    make_season(data_dir, today)
    for group in ("Club", "Family"):
        assert phone.get(f"/players?year={today.year - 1}&group={group}").html.select(
            "[data-champion]"
        )


def test_all_games_leave_their_groups_only_after_a_question(phone, club, family):
    page = phone.submit("/games/group", {"every": "on", "group": "Club"})
    assert (page.status, "other groups: Family" in page.words("#fault")) == (422, True)
    assert groups_of(phone, [club, family]) == ["Club", "Family"]
    phone.send(page.form(), {"sure": "on"})
    assert groups_of(phone, [club, family]) == ["Club", "Club"]


def test_a_day_that_is_narrowed_says_what_it_leaves_out(phone, club, family):
    day = f"/days/{phone.json(club)['date']}"
    assert "1 other game" in phone.get(f"{day}?group=Club").words("#others")
    assert not phone.get(f"{day}?group=").html.select("#others")


@pytest.mark.parametrize("address", ["/games", "/games?state=finished"])
def test_a_remembered_group_says_that_it_hides_games_and_shows_all(phone, club, family, address):
    phone.get("/players?group=Club")
    page = phone.get(address)
    (link,) = (link for link in page.html.select("a") if "Show all games" in link.text)
    assert ("Only games of Club" in page.text, listed(phone, link["href"])) == (
        True,
        [family, club],
    )


def test_a_remembered_group_gives_way_on_the_page_of_someone_outside_it(phone, club, family):
    phone.get("/players?group=Club")
    page = phone.get(phone.get(f"{family}/recap").html.find("a", string="Ann")["href"])
    assert ("finished no game" in page.text, "in 1 game" in page.text) == (False, True)
    assert listed(phone, "/games") == [club]
