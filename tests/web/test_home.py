"""The home page: its one gold button, the running games, and the year's race."""

from tests.phone import FOUR


def gold_buttons(phone):
    return [" ".join(button.text.split()) for button in phone.get("/").html.select("main .primary")]


def test_one_button_is_gold(phone):
    assert gold_buttons(phone) == ["New game"]
    phone.play(phone.start(target="25"), (26, 0, 0, 0))
    assert gold_buttons(phone) == ["Play again Ann, Bob, Cleo, Dev"]
    for table in "XY":
        phone.start([name + table for name in FOUR])
    assert gold_buttons(phone) == ["Continue"]


def test_every_running_game_is_there_the_latest_first(phone):
    games = [phone.start([name + table for name in FOUR]) for table in "VWXYZ"]
    assert [link["href"] for link in phone.get("/").html.select(".running a")] == games[::-1]


def test_the_race_is_of_the_latest_year_in_the_group_that_the_phone_chose(phone):
    for day, group, hand in (
        ("2024-05-01", "Club", (0, 0, 26, 0)),
        ("2025-05-01", "Club", (0, 26, 0, 0)),
        ("2025-05-02", "", (26, 0, 0, 0)),
        ("2025-05-03", "", (26, 0, 0, 0)),
    ):
        phone.play(phone.start(target="25", day=day, group=group), hand)
    assert phone.get("/").words("#race") == "2025: Ann 2 wins, Bob 1"
    phone.get("/players?group=Club")
    assert phone.get("/").words("#race") == "Club 2025: Bob 1 win, Ann 0"
