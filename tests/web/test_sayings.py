"""A short season, worked out here on paper, against what the table is told.

Ann, Bob, Cleo and Dev play in the group Family. The first nine games are imported results.

Games  Day         Won by        Then
1-8    2024-03-01  Dev, on 20    Dev has 8 wins
9      2024-03-02  Ann, on 30    Ann has 1
"""

import json
import re
from datetime import date

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.phone import FOUR, points
from tests.web.season import address_of

HEADING = "Date,Ann,Bob,Cleo,Dev"


@pytest.fixture(autouse=True)
def _imported(data_dir, phone, tmp_path):
    rows = [f"2024-03-01,{100 + n * n % 11},{70 - 5 * n},{41 + 7 * n},20" for n in range(8)]
    sheet = tmp_path / "results.csv"
    sheet.write_text("\n".join([HEADING, *rows, "2024-03-02,30,104,60,40"]))
    flags = ["import", str(sheet), "--group", "Family", "--data", str(data_dir.folder)]
    result = CliRunner().invoke(main, flags)
    assert result.exit_code == 0, result.output


def start(phone, day="2025-01-03", group="Family", names=FOUR, **rules):
    return phone.start(names, day=day, group=group, **{"target": "25", "ties": "share"} | rules)


def win(phone, *winners, on=0, **about):
    """A game of one hand, or two if it is won `on` a score."""
    game = start(phone, **about)
    names = about.get("names", FOUR)
    losers = [seat for seat, name in enumerate(names) if name not in winners]
    taken = [on if name in winners else on + 1 for name in names]
    taken[losers[0]] += 26 - sum(taken)
    while not phone.json(game)["over"]:
        phone.play(game, taken)
    return game


def stakes(phone, **about):
    said = phone.get(start(phone, **about)).html.select("[data-stakes]")
    return "".join(each.text for each in said)


def milestones(phone, address):
    return [each.text for each in phone.get(address).html.select("[data-milestone]")]


def test_a_tenth_win_is_foretold_and_greeted_and_a_correction_takes_it_away(phone):
    ninth = win(phone, "Dev", on=1)
    assert stakes(phone) == "A win would be Dev’s 10th"
    tenth = win(phone, "Dev", on=1)
    assert milestones(phone, tenth) == ["Dev’s 10th win"]
    for number in (1, 2):
        phone.submit(f"{ninth}/hands/{number}", points(21, 1, 2, 2), f"/hands/{number}")
    assert milestones(phone, ninth)[0] == "Bob’s first win"
    assert milestones(phone, tenth) == ["Bob and Dev are now level for the year"]


def test_an_old_game_says_what_it_meant_then(phone):
    win(phone, "Ann")
    links = phone.get("/games?to=2024-12-31").html.select("a.game")
    said = [milestones(phone, link["href"]) for link in reversed(links)]
    assert said[:3] == [["Dev’s first win"], [], ["Dev has won 3 in a row"]]
    assert said[8] == ["Ann’s first win"]


def test_the_years_race(phone):
    win(phone, "Ann")
    assert milestones(phone, win(phone, "Bob"))[1:] == ["Ann and Bob are now level for the year"]
    assert stakes(phone) == "A win puts Ann or Bob first this year"
    assert milestones(phone, win(phone, "Ann")) == ["Ann now has the most wins of the year"]
    assert stakes(phone) == "A win puts Bob level with Ann this year"
    assert stakes(phone, day="2026-01-02") == "Ann won last time"


def test_a_streak_passes_over_games_that_they_sat_out(phone):
    assert stakes(phone) == "Ann won last time"
    win(phone, "Eli", names=("Bob", "Cleo", "Eli"), day="2024-12-06")
    win(phone, "Ann")
    assert stakes(phone) == "Ann has won 2 in a row"
    assert milestones(phone, win(phone, "Ann")) == ["Ann has won 3 in a row"]


def test_a_shared_win_counts_for_each(phone):
    assert milestones(phone, win(phone, "Bob", "Cleo"))[0] == "First wins for Bob and Cleo"
    assert stakes(phone, day="2026-01-02") == "Bob and Cleo shared the win last time"


def test_the_lowest_winning_score_needs_ten_games_of_its_kind(phone):
    assert milestones(phone, win(phone, "Dev", day="2024-03-01"))[0] == "Dev has won 9 in a row"
    assert "The lowest winning score so far: 2" in milestones(
        phone, win(phone, "Ann", on=1, target="30")
    )
    assert "lowest" not in phone.get(win(phone, "Bob", on=1, target="30")).words(".crown")
    assert "lowest" not in phone.get(win(phone, "Bob", names=FOUR[:3])).words(".crown")


def test_a_first_moon_is_told_once_and_two_lines_are_the_most(phone):
    assert milestones(phone, phone.play(start(phone), (0, 26, 0, 0))) == [
        "Bob’s first win",
        "The lowest winning score so far: 0",
    ]
    assert milestones(phone, phone.play(start(phone), (0, 26, 0, 0))) == []
    assert "Cleo’s first moon on record" in milestones(
        phone, phone.play(start(phone), (0, 0, 26, 0))
    )


def test_each_group_has_its_own_history(phone):
    assert stakes(phone, group="Club") == ""
    assert milestones(phone, win(phone, "Dev", group="Club")) == ["Dev’s first win"]
    assert stakes(phone) == "Ann won last time"
    assert stakes(phone, group="") == "A win would be Dev’s 10th"


def test_the_tally_begins_with_the_second_game_and_is_shared(phone):
    first, second, third = (win(phone, name, day=date.today()) for name in ("Ann", "Bob", "Bob"))
    assert not phone.get(first).html.select("#tally")
    assert phone.get(second).words("#tally") == "Tonight: Bob 1, Ann 1"
    for address in (f"{third}/send", f"{third}/send.svg", f"{third}/recap"):
        sent = phone.get(address).body.decode()
        assert "Tonight: Bob 2, Ann 1" in sent
        assert "Bob now has the most wins of the year" in sent


def test_the_recap_names_a_win_against_the_odds(phone):
    hands = [(20, 2, 2, 2), (20, 2, 2, 2), (26, 0, 0, 0), (0, 13, 13, 0), (0, 1, 1, 24)]
    game = phone.play(start(phone, target="75"), *hands, (26, 0, 0, 0))
    assert re.search(r"Ann won from a chance of \d% after hand 2", phone.get(f"{game}/recap").text)


def test_a_new_name_and_the_bin_show_at_once(phone):
    game = win(phone, "Bob")
    assert milestones(phone, game)[0] == "Bob’s first win"
    phone.submit(f"{address_of(phone, 'Bob')}/edit", {"name": "<b>Rob"})
    assert milestones(phone, game)[0] == "<b>Rob’s first win"
    phone.submit(f"{game}/delete")
    assert milestones(phone, game) == []
    assert stakes(phone, names=("Ann", "<b>Rob", "Cleo", "Dev")) == "Ann won last time"


def test_nothing_is_said_between_the_first_hand_and_the_last(phone):
    game = phone.play(start(phone), (4, 13, 6, 3))
    assert not phone.get(game).html.select("[data-stakes], [data-milestone]")
    assert json.loads(phone.get(f"{game}/sayings").body)["stakes"] == ""
