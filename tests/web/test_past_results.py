"""A game that is known only by its result: its form, and how it counts."""

import json

import pytest

from scorekeeper.stats.season import Season
from scorekeeper.store import games, listings
from tests.phone import FOUR, players, points
from tests.web.routes import every_route

TOTALS = (35, 102, 11, 34)


def fields(totals=TOTALS, names=FOUR, **more):
    return players(*names) | {f"total-{at}": total for at, total in enumerate(totals)} | more


def add(phone, *args, **more):
    page = phone.submit("/games/result", fields(*args, **more))
    assert page.status == 303, page.text
    return page.location


def stored(phone):
    return json.loads(phone.get("/data/export.json").body)["games"]


def test_a_result_is_a_finished_game_in_its_recap_and_the_list(phone):
    game = add(phone, day="2009-12-25", note="On a napkin")
    said = phone.json(game)
    assert (said["totals"], said["winners"], said["over"]) == (list(TOTALS), [2], True)
    assert (said["hands"], said["next"], said["result_only"]) == ([], None, True)
    recap = phone.get(game)
    assert recap.words("[data-winner]") == "Cleo wins"
    assert all(words in recap.text for words in ("result only", "On a napkin", "2009"))
    assert "Score sheet" not in recap.text
    listed = phone.get("/games").words(f"a[href='{game}']")
    assert ("Cleo wins" in listed, "102" in listed, "hand" in listed) == (True, True, False)


def test_it_counts_in_wins_ratings_and_head_to_head_but_in_no_figure_of_hands(phone, db):
    phone.play(phone.start(target="25"), (25, 1, 0, 0), (13, 0, 0, 13))
    before = Season(listings.finished(db))
    add(phone, (3, 102, 17, 34))
    after = Season(listings.finished(db))
    ann = next(each.player.id for each in after.standings if each.player.name == "Ann")
    was, now, career = before.by_id[ann], after.by_id[ann], after.careers[ann]
    assert (now.wins, now.games, now.rating > was.rating) == (1, 2, True)
    assert {(len(each.ahead), len(each.behind)) for each in career.rivals} == {(1, 1)}
    assert (now.points_a_hand, after.moons) == (was.points_a_hand, {})
    assert (career.queen_rate, career.clean_rate) == (1, 0)


def test_it_can_hold_the_lowest_winning_score_among_games_of_its_size(phone):
    add(phone, (30, 102, 27, 34))
    assert "Lowest winning score Cleo, 27 points" in phone.get("/players").text
    phone.play(phone.start(moon="subtract"), *[(4, 13, 6, 3)] * 8)
    phone.play(phone.start(("Ann", "Bob", "Cleo"), target="25"), (0, 25, 1))
    assert "Lowest winning score Dev, 24 points" in phone.get("/players").text
    add(phone, (3, 102, 17, 34))
    assert "Lowest winning score Ann, 3 points" in phone.get("/players").text


def test_a_double_tap_adds_one(phone):
    form = phone.get("/games/result").form()
    assert len({phone.send(form, fields()).location for _ in range(2)}) == len(stored(phone)) == 1


def test_a_total_below_zero_is_ticked_or_typed(phone):
    game = add(phone, (20, "−5", 101, 34), **{"below-0": "on"})
    assert phone.json(game)["totals"] == [-20, -5, 101, 34]
    phone.submit(f"{game}/result")
    assert phone.json(game)["totals"] == [-20, -5, 101, 34]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (fields((35, 102), FOUR[:2]), "3 to 6 players, not 2"),
        (fields((35, 102, 11, "")), "Dev’s total must be a whole number"),
        (fields((35, 102, 11, "-")), "Dev’s total must be a whole number"),
        (fields((35, 10_000, 11, 4)), "Bob’s total must be a whole number up to 9,999"),
        (fields(names=FOUR[:3]), "needs a name"),
        (fields(names=("Ann", "ann", "Cleo", "Dev")), "seated twice"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_what_was_typed(phone, sent, cause):
    page = phone.submit("/games/result", sent)
    assert (page.status, stored(phone)) == (422, [])
    assert cause in page.words("#fault")
    assert page.form().fields.items() >= {name: str(each) for name, each in sent.items()}.items()


def test_a_correction_changes_the_winner_and_keeps_the_date(phone):
    game = add(phone, day="2009-12-25")
    phone.submit(f"{game}/result", {"total-0": 9, "player-3": "Eve"})
    said = phone.json(game)
    assert (said["totals"], said["winners"]) == ([9, 102, 11, 34], [0])
    assert (said["players"][3], said["date"]) == ("Eve", "2009-12-25")


def test_a_correction_does_not_overwrite_another_unseen(phone):
    game = add(phone)
    stale = phone.get(f"{game}/result").form()
    phone.submit(f"{game}/result", {"total-0": 9})
    warned = phone.send(stale, {"total-1": 110})
    assert (warned.status, phone.json(game)["totals"][:2]) == (409, [9, 102])
    phone.send(warned.form())
    assert phone.json(game)["totals"][:2] == [35, 110]


def test_a_game_with_hands_has_no_result_to_correct(phone, game):
    assert phone.get(f"{game}/result").location.startswith(game)


def test_no_route_fails_on_a_result_or_gives_it_a_sheet(app, db, phone):
    game = add(phone, day="2009-12-25")
    sent = points(4, 13, 6, 3) | {"seat": 0, "points": 5, "reason": "Renege", "target": 50}
    for method, path in every_route(app, db, game):
        if method == "GET":
            assert phone.get(path).status < 500, path
        elif path.startswith(game) and not path.endswith("/delete"):
            tokens = phone.get("/games/result").form().fields
            assert phone.request("POST", path, tokens | sent).status < 500, path
            kept = games.load(db, game.rpartition("/")[2])
            assert (len(kept.lines), kept.sheet.totals, kept.sheet.over) == (1, TOTALS, True), path


@pytest.mark.parametrize(
    ("sent", "doubt"),
    [
        (fields(day="2162-03-01"), "1 Mar 2162 is still to come"),
        (fields((1010, 5, 4, 9)), "Ann’s 1,010 is very high"),
        (fields((1010, 5, 4, 9), day="2162-03-01"), "still to come. Ann’s 1,010 is very high"),
        (fields((0, 0, 0, 0)), "Nobody has more than 0"),
    ],
)
def test_an_unlikely_result_is_asked_about_and_can_be_confirmed(phone, sent, doubt):
    page = phone.submit("/games/result", sent)
    assert (doubt in page.words("#fault"), stored(phone)) == (True, [])
    assert page.html.select("[name=is_right]")
    phone.send(page.form(), {"is_right": "on"})
    assert len(stored(phone)) == 1


def test_the_same_result_is_asked_about_before_it_is_taken_twice(phone):
    add(phone, day="2009-12-25")
    page = phone.submit("/games/result", fields(TOTALS[::-1], FOUR[::-1]))
    assert ("here already (25 Dec 2009)" in page.words("#fault"), len(stored(phone))) == (True, 1)
    phone.send(page.form(), {"is_right": "on"})
    assert len(stored(phone)) == 2


def test_another_result_starts_with_the_same_players_date_and_group(phone):
    recap = phone.get(add(phone, day="2009-12-25", group="Club"))
    offered = phone.get(recap.html.find("a", string="Add another")["href"]).form().fields
    assert [offered[f"player-{seat}"] for seat in range(4)] == list(FOUR)
    assert (offered["day"], offered["group"], offered["total-0"]) == ("2009-12-25", "Club", "")


def test_a_result_starts_in_the_group_that_is_being_looked_at(phone):
    add(phone, group="Club")
    assert phone.get("/games/result").form().fields["group"] == ""
    phone.get("/games?group=Club")
    assert phone.get("/games/result").form().fields["group"] == "Club"
