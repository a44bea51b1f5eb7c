"""The standings and records of the season in tests/web/season.py."""

from datetime import date

import pytest

from tests.phone import points
from tests.played_once import played_once
from tests.web.season import address_of, figures, games_behind, merge, play_the_season


@pytest.fixture
def season(phone, data_dir):
    return played_once(play_the_season, phone, data_dir)


def ranks(phone, address):
    """Rank, name, wins and the share beaten."""
    rows = phone.get(address).html.select("[data-player]")
    return [
        f"{row.td.contents[0].strip()} {row['data-player']} {row.select_one('.wins').text}"
        f" {row.select_one('.beaten').text}"
        for row in rows
    ]


def champions(phone, query):
    return [name.text for name in phone.get(f"/players?{query}").html.select("[data-champion]")]


def test_the_standings(phone, season):
    assert figures(phone) == {
        "Ann": ["4", "1", "25%", "13.3"],  # 106 in 8 hands
        "Bob": ["3", "0", "0%", "13.8"],  # 83 in 6
        "Cleo": ["4", "2", "50%", "7.8"],  # 62 in 8
        "Dev": ["3", "2", "67%", "4.8"],  # 29 in 6
        "Eli": ["1", "0", "0%", "29.0"],  # 58 in 2
    }
    in_order = ["1 Dev 2 83%", "2 Cleo 2 59%", "3 Ann 1 55%", "4 Bob 0 11%", "5 Eli 0 0%"]
    assert ranks(phone, "/players") == in_order
    assert phone.get("/players").words(".answer") == "All time Dev is ahead 2 wins in 3 games"


def test_only_a_finished_year_has_a_champion(phone, season):
    assert (champions(phone, "year=2024"), champions(phone, "year=2025")) == (["Ann"], ["Dev"])
    phone.play(phone.start(target="25"), (0, 26, 0, 0))
    assert champions(phone, "") == champions(phone, f"year={date.today().year}") == []
    assert phone.get("/players").words("#champions") == "Past champions 2025 Dev 2024 Ann"
    assert "Champion of 2024" in phone.get(address_of(phone, "Ann")).words(".answer")
    assert "Champion" not in phone.get(address_of(phone, "Cleo")).text


def test_each_group_has_its_own_standings_champions_and_records(phone, season):
    family = ["1 Dev 1 75%", "2 Cleo 1 58%", "3 Ann 1 50%", "4 Bob 0 17%"]
    assert ranks(phone, "/players?group=Family") == family
    assert champions(phone, "year=2025") == ["Cleo", "Dev"]  # who are level in all three
    assert "Last moon Ann, 6 Dec 2024" in phone.get("/players").text
    assert (
        phone.get(address_of(phone, "Cleo"))
        .words(".answer")
        .startswith("Family champion of 2025 1 win in 2 games")
    )
    club = ["1 Dev 1 100%", "2 Cleo 1 60%", "3 Ann 0 60%", "4 Bob 0 0%", "5 Eli 0 0%"]
    assert ranks(phone, "/players?group=Club") == club
    assert phone.get("/players").words("[data-player=Bob] th") == "Bob 13.0 points a hand"


def test_every_page_follows_a_correction_a_merge_and_a_change_of_group(phone, season):
    _, two, three, four = season
    assert champions(phone, "year=2025") == ["Dev"]
    phone.submit(f"{four}/hands/1", points(0, 13, 12, 1), "/hands/1")
    year = ["1 Cleo 2 69%", "2 Dev 1 75%", "3 Ann 1 50%", "4 Bob 0 17%", "5 Eli 0 0%"]
    assert ranks(phone, "/players?year=2025") == year
    assert ranks(phone, "/days/2025-01-17")[:2] == ["1 Ann 1 100%", "2 Dev 0 67%"]
    assert "Champion of 2025" in phone.get(address_of(phone, "Cleo")).text

    merge(phone, "Eli", "Bob")
    assert ranks(phone, "/players?year=2025") == [*year[:3], "4 Bob 0 13%"]  # 1 of 8
    assert ranks(phone, "/days/2025-01-10")[2] == "3 Bob 0 0%"

    phone.submit(f"{three}/recap", {"group": "Family"})
    family = ["1 Cleo 2 90%", "2 Dev 1 83%", "3 Bob 0 20%", "4 Ann 0 20%"]  # 15.4 and 21 a hand
    assert ranks(phone, "/players?year=2025&group=Family") == family
    assert "Cleo is champion of 2025" in phone.get("/players/send?year=2025").text
    assert games_behind(phone, phone.get(address_of(phone, "Cleo")), "2 wins") == [three, two]
    assert "Last moon" not in phone.get("/players?group=Club").text
    assert ranks(phone, "/days/2025-01-10?group=Club") == []


def column(page, selector):
    rows = page.html.select("[data-player]")
    return [" ".join(row.select_one(selector).get_text(" ").split()) for row in rows]


def test_ranks_and_movement_are_those_since_the_day_of_play_before(phone, season):
    before, page = phone.get("/players?to=2025-01-16"), phone.get("/players")
    was = {name: rank for rank, name in enumerate(column(before, "th"), 1)}
    expected = []
    for rank, name in enumerate(column(page, "th"), 1):
        by = was[name] - rank
        expected.append(f"{rank} {'▲ up' if by > 0 else '▼ down'} {abs(by)}" if by else str(rank))
    assert column(page, ".rank") == expected
    assert "1 ▲ up 1" in expected
    assert "Places gained or lost on 17 Jan 2025" in page.text
    assert column(phone.get("/players?year=2024"), ".rank") == ["1", "2", "3", "4"]


def test_joint_winners_share_a_rank_and_a_rating(phone):
    phone.play(phone.start(target="25", ties="share"), (25, 1, 0, 0))
    page = phone.get("/players")
    assert column(page, ".rank") == ["1", "1", "3", "4"]
    assert [row["data-rating"] for row in page.html.select("[data-player]")][:2] == ["1008"] * 2


def test_every_heading_sorts_by_its_column_and_then_the_other_way(phone, season):
    page = phone.get(phone.get("/players?year=2025").html.select_one(".ranked + a")["href"])
    ranked = dict(zip(column(page, "th"), column(page, ".rank"), strict=True))
    for at, rises in zip(range(2, 9), (True, False, False, True, False, False, False), strict=True):
        for way in (rises, not rises):
            page = phone.get(page.html.select_one(f"thead :nth-child({at}) > a")["href"])
            cells = [cell.rstrip(" *%") for cell in column(page, f":scope > :nth-child({at})")]
            values = cells if at == 2 else [float(cell) for cell in cells]
            assert values == sorted(values, reverse=not way), at
            assert page.html.select_one("[aria-sort]")["aria-sort"].startswith("asc") == way
            assert dict(zip(column(page, "th"), column(page, ".rank"), strict=True)) == ranked
    assert "can’t be sorted by that" in phone.get("/players?sort=luck").text


def test_a_player_opened_from_a_year_shows_that_year(phone, season):
    page = phone.get(phone.get("/players?year=2024").html.find("a", string="Ann")["href"])
    assert (page.words("[aria-current=page]"), "1 win in 1 game" in page.text) == ("2024", True)
    page = phone.get(page.html.find("a", string="All time")["href"])
    assert (page.words("[aria-current=page]"), "1 win in 4 games" in page.text) == (
        "All time",
        True,
    )
    assert "none of these games: 2024" in phone.get(f"{address_of(phone, 'Eli')}?year=2024").text


def test_a_year_and_a_range(phone, season):
    assert figures(phone, "year=2024")["Ann"] == ["1", "1", "100%", "0.0"]
    assert figures(phone, "from=2025-01-03&to=2025-01-10")["Cleo"] == ["2", "2", "100%", "4.6"]
    assert phone.get("/players?from=2025-02-01&to=2025-01-01").status == 422


def test_a_bad_year_is_explained_wherever_one_is_taken(phone, season):
    ann = address_of(phone, "Ann")
    for address in ("/players", ann, f"{ann}/games", "/players/send", "/players/send.svg"):
        page = phone.get(f"{address}?year=25")
        assert (page.status, "a year in four digits" in page.text) == (422, True), address


def test_records_compare_like_with_like_and_lead_to_their_games(phone, season):
    one, two, three, four = season
    page = phone.get("/players")
    assert [" ".join(item.text.split()) for item in page.html.select(".record")] == [
        "Last moon Cleo, 10 Jan 2025",
        "Most moons Ann and Cleo, 1 moon",
        "Longest streak Dev and Cleo, 2 wins",  # Dev was not at game 3
        "Lowest winning score Ann, 0 points",  # Dev's 0 was in a called game
        # Cleo's comeback was at a table of three, which is another kind of game.
    ]
    assert games_behind(phone, page, "Last moon") == [three]
    assert games_behind(phone, page, "Most moons") == [one]
    assert games_behind(phone, page, "Longest streak") == [four, two]
    assert games_behind(phone, page, "Lowest winning") == [one]


def test_a_correction_shows_at_once_and_an_uncounted_hand_counts_nowhere(phone, season):
    assert figures(phone)["Dev"][3] == "4.8"
    phone.submit(f"{season[0]}/hands/1", {**points(26, 0, 0, 0), "sun": "on"}, "/hands/1")
    assert figures(phone)["Dev"][3] == "11.0"  # 52 + 3 + 0 in 5 hands
