"""A game that was begun on a phone: whose it is, and whether another phone began it too."""

from datetime import date, datetime, time, timedelta

import pytest

from scorekeeper.actions.backups import back_up, restore
from tests.phone import FOUR, players
from tests.scripted import MINUTE, Clock, Scripted, headings, offered, ready_choices

A, B, C, D = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 1, 2, 3)
SAME_GAME = "Is this the game that another phone began?"


@pytest.fixture
def one(phone):
    return Scripted(phone, Clock())


@pytest.fixture
def two(other_phone, one):
    return Scripted(other_phone, one.clock)


def ids_of(db):
    return dict(db.execute("SELECT name, id FROM players"))


def assert_one_game(db, one, two, hands):
    assert (two.address, one.phone.taken(one.address)) == (one.address, hands)
    assert db.table("games").count_where("NOT binned") == 1


@pytest.mark.parametrize("had_opened_it", [False, True])
def test_the_same_first_two_hands_make_one_game(db, one, two, had_opened_it):
    one.starts().sent()
    two.starts(held={one.sheet["id"]: False} if had_opened_it else {})
    one.plays(A, B).sent()
    assert [two.plays(A, B, C).send(reply_lost=True), two.plays(D).send()] == [200, 200]
    assert_one_game(db, one, two, [A, B, C, D])
    assert one.phone.get(f"{one.address}/changes").text.count("Game started") == 1


def test_midnight_does_not_make_two_games(db, one, two):
    one.starts().plays(A, B).sheet["date"] = str(date.today() - timedelta(days=1))
    two.starts().plays(A, B).sheet["date"] = str(date.today())
    assert_one_game(db, one.sent(), two.sent(), [A, B])


def test_nor_does_a_false_start(db, one, two):
    false_start = one.starts().plays(D).sent().address
    one.starts(held={one.sheet["id"]: False}).plays(A, B).sent()
    two.starts().plays(A, B, C).sent()
    one.phone.submit(f"{false_start}/delete")
    assert_one_game(db, one, two, [A, B, C])


def test_nor_does_a_merge_of_players(phone, db, one, two):
    typo = phone.start(("Ann", "Bobby", "Cleo", "Dev"))
    phone.submit(f"{typo}/delete")
    one.starts().plays(A, B).sent()
    ids, names = ids_of(db), ("Ann", "Bobby", "Cleo", "Dev")
    two.starts(names, [ids[name] for name in names]).plays(A, B, C)
    phone.submit(f"/players/{ids['Bobby']}/merge", {"into": ids["Bob"]})
    assert_one_game(db, one, two.sent(), [A, B, C])


def test_nor_does_a_restore(db, data_dir, tmp_path, one, two):
    back_up(data_dir, tmp_path / "copy.db")
    one.starts().plays(A, B).sent()
    two.starts().plays(A, B, C)
    restore(data_dir, tmp_path / "copy.db")
    two.sent()
    one.plays(C, D).sent()
    assert_one_game(db, one, two, [A, B, C, D])


def test_a_game_that_a_restore_lost_comes_back_whole(phone, data_dir, tmp_path, one):
    back_up(data_dir, tmp_path / "copy.db")
    game = one.starts().plays(A, B).sent().address
    restore(data_dir, tmp_path / "copy.db")
    assert (one.plays(C).send(), phone.taken(game)) == (200, [A, B, C])


def test_two_phones_that_seated_one_table_differently_play_one_game(db, one, two):
    one.starts().plays(B, C).sent()
    two.starts(["Bob", "Cleo", "Dev", "Ann"]).plays((22, 4, 0, 0), (0, 17, 8, 1), (1, 2, 3, 20))
    assert_one_game(db, one, two.sent(), [B, C, D])


@pytest.mark.parametrize("rules", [{}, {"target": 50}])
def test_one_hand_in_common_is_a_question(db, one, two, rules):
    one.starts().plays(A).sent()
    assert headings(two.starts(**rules).plays(A, B).question()) == [SAME_GAME]
    assert two.settle() == 200
    assert_one_game(db, one, two, [A, B])


def test_so_is_a_close_start_and_they_can_be_two_games(phone, one, two):
    one.starts().plays(B).sent()
    assert offered(two.starts(wait=MINUTE).plays(C).question()) == ["theirs", "mine", "both"]
    assert [two.settle("both", reply_lost=True), two.plays(D).send()] == [200, 200]
    assert (phone.taken(one.address), phone.taken(two.address)) == ([B], [C, D])


def test_a_game_like_one_that_the_phone_had_played_is_a_new_game(one):
    first = one.starts().plays(A, B).sent().sheet["id"]
    assert one.starts(held={first: True}).plays(A, B).sent().sheet["id"] != first


def test_a_game_on_another_night_is_a_new_game(one, two):
    one.clock.tick(-4 * 24 * 60 * MINUTE)
    one.starts().plays(A, B).sent()
    assert two.starts(wait=4 * 24 * 60 * MINUTE).plays(A, B).sent().address != one.address


def test_two_phones_that_each_began_the_rematch_play_one(phone, one, two):
    first = one.starts().plays(A).does("call").sent().sheet["id"]
    one.starts(follows=first, held={first: True}).sent()
    two.starts(follows=first, held={first: True}).plays(B).sent()
    assert (two.address, phone.taken(one.address)) == (one.address, [B])
    assert one.opens(f"/games/{first}").sheet["rematch"]["id"] == two.sheet["id"]


def test_a_player_who_was_renamed_while_the_phone_was_away_is_the_same_player(phone, db, one):
    phone.submit(f"{phone.start()}/delete")
    ids = ids_of(db)
    one.starts(FOUR, [ids[name] for name in FOUR]).plays(A)
    phone.submit(f"/players/{ids['Bob']}/edit", {"name": "Robert"})
    assert (one.sent().sheet["players"][1], len(ids_of(db))) == ("Robert", 4)


def test_a_newcomer_whose_name_another_seat_was_given_meanwhile_still_plays(phone, db, one):
    phone.submit(f"{phone.start()}/delete")
    bob = ids_of(db)["Bob"]
    one.starts(("Bob", "Robert", "Cleo", "Dev"), [bob]).plays(A)
    phone.submit(f"/players/{bob}/edit", {"name": "Robert"})
    assert one.sent().sheet["players"] == ["Robert", "Robert 2", "Cleo", "Dev"]


def test_a_rename_is_not_undone_by_a_hand_from_a_phone_that_missed_it(phone, db, one):
    one.starts().sent().plays(A)
    phone.submit(f"/players/{ids_of(db)['Bob']}/edit", {"name": "Robert"})
    assert (one.sent().sheet["players"][1], len(ids_of(db))) == ("Robert", 4)


def test_two_rematches_of_one_game_are_likeliest_one(phone, other_phone):
    clock = Clock()
    one = Scripted(phone, clock).starts().plays((4, 13, 6, 3)).does("call").sent()
    follows = one.sheet["id"]
    one.starts(follows=follows).plays((0, 6, 7, 13)).sent()
    two = Scripted(other_phone, clock).starts(follows=follows, wait=0).plays((0, 6, 6, 14), wait=0)
    assert set(ready_choices(two.question()).values()) == {"theirs"}


def test_a_false_start_in_the_bin_is_no_twin(one, two):
    one.starts().plays(D).sent().phone.submit(f"{one.address}/delete")
    assert two.starts(wait=MINUTE).plays(A).sent().address != one.address


def test_the_next_table_with_one_other_player_is_a_new_game(one, two):
    one.starts().plays(A, B).sent()
    assert two.starts((*FOUR[:3], "Eli"), wait=MINUTE).plays(C).sent().address != one.address


@pytest.mark.parametrize(("minutes", "status"), [(10, 409), (30, 200)])
def test_a_game_begun_while_the_same_people_have_one_in_play_is_a_question(
    one, two, minutes, status
):
    one.starts().plays(A, B, C, D).sent()
    assert two.starts(wait=minutes * MINUTE).plays(B).send() == status


def test_two_whole_games_a_day_apart_that_begin_alike_are_two_games(db, one, two):
    moon, day = (0, 26, 0, 0), 24 * 60 * MINUTE
    one.clock.tick(-day)
    one.starts().plays(moon, B).does("call").sent()
    assert two.starts(wait=day).plays(moon, C).does("call").sent().address != one.address


def test_the_same_four_who_start_by_new_game_are_followed(phone, other_phone):
    first = phone.play(phone.start(target="25"), (25, 0, 1, 0), (13, 0, 6, 7))
    link, rematch = phone.watch_link(first), other_phone.get(first).form("/rematch")
    elsewhere = phone.start(("Eli", "Fay", "Gus", "Ann"))
    second = phone.play(phone.start(target="25"), A)
    assert other_phone.send(rematch).location == second != elsewhere
    assert [each.text for each in phone.get(link).html.select("[data-total]")] == [*map(str, A)]


@pytest.mark.parametrize("days", [-7, 7, 3 * 365])
def test_a_phone_whose_clock_is_out_starts_a_game_of_today(phone, one, days):
    wrong = date.today() + timedelta(days=days)
    game = phone.submit("/games/new", players("Eli", "Fay", "Gus") | {"day": wrong}).location
    assert phone.json(game)["date"] == str(date.today())
    one.clock, one.fast_by = Clock(hours_ago=0, step=0), days * 24 * 60 * MINUTE
    assert one.starts().sent().sheet["date"] == str(date.today())


@pytest.mark.parametrize(("hours", "days_on"), [(2, 0), (20, 1)])
@pytest.mark.parametrize("is_rematch", [False, True])
def test_the_next_game_after_midnight_keeps_its_nights_date(one, hours, days_on, is_rematch):
    night = date.today() - timedelta(days=3)
    one.clock.now = round(datetime.combine(night, time(23)).timestamp() * 1000)
    first = one.starts().plays(A).does("call").sent().sheet["id"]
    one.starts(follows=first if is_rematch else None, wait=hours * 60 * MINUTE).sent()
    assert one.sheet["date"] == str(night + timedelta(days=days_on))
