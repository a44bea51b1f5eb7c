from datetime import date, timedelta

import pytest

from tests.phone import FOUR

DAY = "2025-11-07"


def finish(phone, *hands, names=FOUR, day=DAY):
    return phone.play(phone.start(names, target="25", day=day), *hands)


def rows(page):
    return [" ".join(row.get_text(" ").split()) for row in page.html.select("[data-player]")]


def test_a_day_ranks_across_tables_and_gives_each_players_points(phone):
    finish(phone, (4, 13, 6, 3), (4, 13, 6, 3))
    finish(phone, (0, 0, 0, 26))
    finish(phone, (0, 25, 1), names=("Eli", "Fay", "Gus"))
    finish(phone, (0, 25, 1), names=("Ann", "Bob", "Dev"), day="2025-11-08")
    phone.submit(f"{finish(phone, (0, 25, 1), names=('Ann', 'Bob', 'Dev'))}/delete")
    page = phone.get(f"/days/{DAY}")
    assert rows(page) == [
        "1 Dev 2 games · ☾ 1 2 100% 6",
        "2 Eli 1 game 1 100% 0",
        "3 Gus 1 game · 1.0 points a hand 0 50% 1",
        "4 Ann 2 games · 11.3 points a hand 0 50% 34",
        "5 Cleo 2 games 0 33% 38",
        "6 Bob 2 games 0 17% 52",
        "7 Fay 1 game 0 0% 25",
    ]
    assert page.words(".verdict") == "Dev wins the day"
    assert "Ranked by wins, then by opponents beaten, then by fewest points a hand." in page.text
    assert len(page.html.select(".game")) == 3


def test_those_who_are_level_share_the_day(phone):
    finish(phone, (0, 25, 1), names=("Ann", "Bob", "Cleo"))
    finish(phone, (0, 25, 1), names=("Eli", "Fay", "Gus"))
    assert phone.get(f"/days/{DAY}").words(".verdict") == "Ann and Eli share the day"


def test_tonight_shows_who_is_ahead_and_the_games_still_running(phone):
    today = date.today()
    running = phone.start(day=today)
    assert phone.get(f"/days/{today}").words(".verdict") == "No game has finished"
    finish(phone, (0, 0, 0, 26), day=today)
    assert phone.get(f"/days/{today}").words(".verdict") == "Dev is ahead"
    phone.play(running, (4, 13, 6, 3))
    page = phone.get(f"/days/{today}")
    assert (page.words("h1"), page.words(".verdict")) == ("Tonight", "Dev is ahead")
    assert page.html.find("a", href=running).find_previous("h2").text == "Still playing"


def test_someone_who_left_is_named(phone):
    game = phone.play(phone.start(target="25", day=DAY), (4, 13, 6, 3))
    phone.submit(f"{game}/leave-or-join", {"leaves": "3"})
    phone.play(game, (0, 25, 1))
    assert "Dev stopped during a game" in phone.get(f"/days/{DAY}").text


def test_home_keeps_to_tonight_when_a_game_with_tomorrows_date_begins(phone):
    finish(phone, (0, 0, 0, 26), day=date.today())
    phone.start(day=date.today() + timedelta(1))
    assert phone.get("/").words(f"a[href='/days/{date.today()}']") == "Tonight"


def test_home_the_winners_screen_and_past_games_lead_to_the_day(phone):
    game = finish(phone, (0, 0, 0, 26))
    for address in ("/", "/lists", game, "/games"):
        assert phone.get(address).html.select_one(f"a[href='/days/{DAY}']:not([hidden])"), address


def test_a_groups_game_leads_to_that_groups_day(phone):
    game = phone.play(phone.start(day=DAY, target="25", group="Club"), (25, 1, 0, 0), (13, 6, 4, 3))
    for address in (game, f"{game}/recap"):
        assert phone.get(address).html.select_one(f"a[href='/days/{DAY}?group=Club']"), address


@pytest.mark.parametrize("day", ["2025-02-30", "20251107", "2025-11-7", "today", "0000-00-00"])
def test_what_is_no_date_is_a_404(phone, day):
    assert phone.get(f"/days/{day}").status == 404
