"""A player's page, and looking after players, in the season of tests/web/season.py."""

import pytest

from tests.played_once import played_once
from tests.web.season import address_of, figures, games_behind, merge, play_the_season, table


@pytest.fixture
def season(phone, data_dir):
    return played_once(play_the_season, phone, data_dir)


def test_a_players_page(phone, season):
    one, two, three, four = season
    page = phone.get(address_of(phone, "Cleo"))
    assert page.words("#moons") == "☾ 1 moon including 1 sun 10 Jan 2025"
    assert "Points a hand 7.8 Hands with the queen 29%" in page.text  # 2 of 7
    assert "Hands with no points 13%" in page.text  # 1 of 8
    assert games_behind(phone, page, "2 wins") == [three, two]
    behind_ann = page.html.select_one(".figures tbody td:last-child a")["href"]
    assert [game["href"] for game in phone.get(behind_ann).html.select("a.game")] == [four, one]
    assert table(page) == {
        "Ann": ["2", "0", "2"],
        "Bob": ["3", "0", "0"],
        "Dev": ["0", "1", "2"],
        "Eli": ["1", "0", "0"],
    }
    for title, words, games in (
        ("Current streak", "1 game without a win", [four]),
        ("Longest streak", "2 wins", [three, two]),
        ("Best game", "3 points, 3 Jan 2025", [two]),
        ("Worst game", "27 points, 6 Dec 2024", [one]),
    ):
        assert f"{title} {words}" in page.text
        assert games_behind(phone, page, title) == games


def test_each_moon_is_listed_newest_first_and_marked_in_past_games(phone, season):
    twice = phone.play(phone.start(target="50", day="2025-02-07"), (26, 0, 0, 0), (26, 0, 0, 0))
    moons = phone.get(address_of(phone, "Ann")).html.select("[data-moon]")
    assert [(a["href"], a.text) for a in moons] == [
        (twice, "7 Feb 2025 × 2"),
        (season[0], "6 Dec 2024"),
    ]
    marked = phone.get("/games?state=finished").html.select(".game .moons")
    assert [mark.text.split()[2] for mark in marked] == ["Ann", "Cleo", "Ann"]


def test_a_moon_stays_with_a_player_who_then_left_the_game(phone):
    game = phone.play(phone.start(target="30", day="2025-02-07"), (0, 0, 0, 26))
    phone.submit(f"{game}/leave-or-join", {"leaves": "3"})
    phone.play(game, (20, 5, 1))
    page = phone.get(address_of(phone, "Dev"))
    assert [link["href"] for link in page.html.select("[data-moon]")] == [game]
    assert games_behind(phone, phone.get("/players"), "Most moons") == [game]
    assert "Last moon Dev" in phone.get("/players").text
    assert "Moons: Dev 1." in phone.get("/days/2025-02-07/send").text


def test_a_rename_shows_everywhere_and_cannot_take_anothers_name(phone, season):
    edit = f"{address_of(phone, 'Eli')}/edit"
    assert phone.submit(edit, {"name": "ann"}).status == 422
    known = phone.poll(season[2])
    phone.submit(edit, {"name": "Elias"})
    assert "Elias" in figures(phone)
    assert "Elias" in phone.poll(season[2], known)["players"]


def test_a_hidden_player_leaves_the_picker_but_not_the_standings(phone, season):
    phone.submit(f"{address_of(phone, 'Eli')}/edit", {"hidden": "on"})
    assert "Eli" not in phone.get("/games/new").text
    assert "Eli" in figures(phone)


def test_a_merge_joins_two_players_games(phone, season):
    form, bob = phone.get(f"{address_of(phone, 'Eli')}/merge").form(), address_of(phone, "Bob")
    assert [phone.send(form, {"into": bob.split("/")[-1]}).location for _ in "12"] == [bob, bob]
    assert (figures(phone)["Bob"], "Eli" in figures(phone)) == (["4", "0", "0%", "17.6"], False)


def test_a_merge_of_two_who_shared_a_table_names_the_game(phone, season):
    page = merge(phone, "Eli", "Ann")
    assert (page.status, page.html.select_one("#fault a")["href"]) == (422, season[2])
    assert "10 Jan 2025" in page.words("#fault")


def test_the_right_person_can_be_put_in_a_seat(phone, season):
    assert phone.submit(f"{season[2]}/player", {"seat": "2", "name": "ann"}).status == 422
    phone.submit(f"{season[2]}/player", {"seat": "2", "name": "dev"})
    assert (figures(phone)["Dev"][0], "Eli" in figures(phone)) == ("4", False)
