"""A small season, worked out here on paper, against the pages.

Game  Day         Hands (what each took)                       Final totals
1     2024-12-06  Ann's moon; 0 25 1 0                         Ann 0, Bob 51, Cleo 27, Dev 26
2     2025-01-03  13 13 0 0; 20 4 1 1; 20 2 2 2                Ann 53, Bob 19, Cleo 3, Dev 3
3     2025-01-10  Ann, Cleo, Eli: 0 20 6; Cleo's sun           Ann 52, Cleo 20, Eli 58
4     2025-01-17  1 13 12 0, then called                       Ann 1, Bob 13, Cleo 12, Dev 0

All are played to 50. In game 2 the first queen is unknown, and the win is shared.
A fifth game is unfinished, and a sixth is in the bin.
"""

import pytest

from tests.phone import points


@pytest.fixture
def season(phone):
    one = phone.play(phone.start(day="2024-12-06", target="50"), (26, 0, 0, 0), (0, 25, 1, 0))
    two = phone.start(day="2025-01-03", ties="share")
    phone.play(two, (13, 13, 0, 0), (20, 4, 1, 1), (20, 2, 2, 2))
    three = phone.play(phone.start(("Ann", "Cleo", "Eli"), day="2025-01-10"), (0, 20, 6))
    phone.enter(three, 0, 26, 0, sun="on")
    phone.submit(f"{phone.play(phone.start(day='2025-01-17'), (1, 13, 12, 0))}/call")
    phone.play(phone.start(), (26, 0, 0, 0))
    phone.submit(f"{phone.play(phone.start(), (0, 26, 0, 0), (0, 26, 0, 0))}/delete")
    return one, two, three


def table(page):
    return {
        row.th.a.contents[0].strip(): [cell.text for cell in row.select("td:not(.rank)")]
        for row in page.html.select(".figures tbody tr")
    }


def figures(phone, query=""):
    """Games, wins, win rate and points a hand."""
    return {name: row[1:] for name, row in table(phone.get(f"/players{query}")).items()}


def address_of(phone, name):
    links = phone.get("/players").html.select("a[href^='/players/']")
    return next(link["href"] for link in links if link.contents[0].strip() == name)


def test_the_standings(phone, season):
    assert figures(phone) == {
        "Ann": ["4", "1", "25%", "13.2"],  # 106 in 8 hands
        "Bob": ["3", "0", "0%", "13.8"],  # 83 in 6
        "Cleo": ["4", "2", "50%", "7.8"],  # 62 in 8
        "Dev": ["3", "2", "67%", "4.8"],  # 29 in 6
        "Eli": ["1", "0", "0%", "29.0"],  # 58 in 2
    }
    assert next(iter(figures(phone))) == "Dev"
    assert phone.get("/players").text.lower().count("provisional") == 1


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
    assert column(phone.get("/players?to=2025-01-10"), ".rank")[
        column(before, "th").index("Eli")
    ].endswith("new")
    assert column(phone.get("/players?year=2024"), ".rank") == ["1", "2", "3", "4"]


def test_equal_ratings_share_a_rank(phone):
    phone.play(phone.start(target="25", ties="share"), (25, 1, 0, 0))
    page = phone.get("/players")
    assert column(page, ".rank") == ["1", "1", "3", "4"]
    assert [row["data-rating"] for row in page.html.select("[data-player]")][:2] == ["1008"] * 2


def test_every_heading_sorts_by_its_column_and_then_the_other_way(phone, season):
    page = phone.get("/players?year=2025")
    ranks = dict(zip(column(page, "th"), column(page, ".rank"), strict=True))
    for at, rises in zip(range(2, 8), (True, False, False, False, False, True), strict=True):
        for way in (rises, not rises):
            page = phone.get(page.html.select_one(f"thead :nth-child({at}) > a")["href"])
            cells = [cell.rstrip(" *%") for cell in column(page, f":scope > :nth-child({at})")]
            values = cells if at == 2 else [float(cell) for cell in cells]
            assert values == sorted(values, reverse=not way), at
            assert page.html.select_one("[aria-sort]")["aria-sort"].startswith("asc") == way
            assert dict(zip(column(page, "th"), column(page, ".rank"), strict=True)) == ranks
    assert "can be sorted by rank" in phone.get("/players?sort=luck").text


def test_a_player_opened_from_a_year_shows_that_year(phone, season):
    page = phone.get(phone.get("/players?year=2024").html.find("a", string="Ann")["href"])
    assert (page.words("[aria-current]"), "100% of 1 finished game" in page.text) == ("2024", True)
    page = phone.get(page.html.find("a", string="All time")["href"])
    assert (page.words("[aria-current]"), "of 4 finished games" in page.text) == ("All time", True)
    assert "no game in those dates" in phone.get(f"{address_of(phone, 'Eli')}?year=2024").text


def test_a_year_and_a_range(phone, season):
    assert figures(phone, "?year=2024")["Ann"] == ["1", "1", "100%", "0.0"]
    assert figures(phone, "?from=2025-01-03&to=2025-01-10")["Cleo"] == ["2", "2", "100%", "4.6"]
    assert phone.get("/players?from=2025-02-01&to=2025-01-01").status == 422


def test_records_compare_like_with_like(phone, season):
    records = [" ".join(item.text.split()) for item in phone.get("/players").html.select(".record")]
    expected = [
        "2 Longest streak Dev · Cleo Wins",  # Dev was not at game 3
        "1 Most moons",
        "0 Lowest winning score Ann, 6 Dec 2024 The",  # not Dev's 0 in the called game
        "1 Most moons in a game Ann",
        "20 Lowest winning score Cleo",  # three players are another kind of game
        "20 Biggest comeback Cleo",
        "1 Most moons in a game Cleo",
    ]
    assert [said[: len(start)] for said, start in zip(records, expected, strict=True)] == expected


def test_a_players_page(phone, season):
    page = phone.get(address_of(phone, "Cleo"))
    assert "Moons 1 including 1 sun" in page.text
    assert "Takes the queen 29% 2 of 7 hands" in page.text
    assert "Clean hands 12% 1 of 8" in page.text
    assert page.words(".bars") == "1st 2 2nd 0 3rd 2"
    assert table(page) == {
        "Ann": ["4", "2", "0", "2"],
        "Bob": ["3", "3", "0", "0"],
        "Dev": ["3", "0", "1", "2"],
        "Eli": ["1", "1", "0", "0"],
    }


def test_a_correction_shows_at_once_and_an_uncounted_hand_counts_nowhere(phone, season):
    assert figures(phone)["Dev"][3] == "4.8"
    phone.submit(f"{season[0]}/hands/1", {**points(26, 0, 0, 0), "sun": "on"}, "/hands/1")
    assert figures(phone)["Dev"][3] == "11.0"  # 52 + 3 + 0 in 5 hands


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


def merge(phone, leaving, staying):
    into = address_of(phone, staying).split("/")[-1]
    return phone.submit(f"{address_of(phone, leaving)}/merge", {"into": into})


def test_a_merge_joins_two_players_games(phone, season):
    form, bob = phone.get(f"{address_of(phone, 'Eli')}/merge").form(), address_of(phone, "Bob")
    assert [phone.send(form, {"into": bob.split("/")[-1]}).location for _ in "12"] == [bob, bob]
    assert (figures(phone)["Bob"], "Eli" in figures(phone)) == (["4", "0", "0%", "17.6"], False)


def test_a_merge_of_two_who_shared_a_table_names_the_game(phone, season):
    page = merge(phone, "Eli", "Ann")
    assert (page.status, page.html.select_one("#fault a")["href"]) == (422, season[2])
    assert "10 January 2025" in page.words("#fault")


def test_the_right_person_can_be_put_in_a_seat(phone, season):
    assert phone.submit(f"{season[2]}/player", {"seat": "2", "name": "ann"}).status == 422
    phone.submit(f"{season[2]}/player", {"seat": "2", "name": "dev"})
    assert (figures(phone)["Dev"][0], "Eli" in figures(phone)) == ("4", False)
