"""A game that was begun on a phone: whose it is, and whether another phone began it too."""

from datetime import date, timedelta

import pytest

from scorekeeper.actions.backups import back_up, restore
from tests.phone import FOUR
from tests.scripted import MINUTE, Clock, Scripted, headings, ready_choices

A, B, C, D = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 1, 2, 3)
SAME_GAME = "Is this the game that the other phone began?"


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
    assert [*ready_choices(two.starts(wait=MINUTE).plays(C).question()).values()] == ["both"]
    assert [two.settle(reply_lost=True), two.plays(D).send()] == [200, 200]
    assert (phone.taken(one.address), phone.taken(two.address)) == ([B], [C, D])


def test_saying_that_they_are_one_game_then_asks_about_its_hands(db, one, two):
    one.starts().plays(B).sent()
    (key,) = ready_choices(two.starts(wait=MINUTE).plays((0, 21, 5, 0)).question())
    assert two.send(choices={key: "theirs"}, confirmed=True) == 409
    assert "Is this the same hand?" in two.reply["question"]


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


def test_a_twin_in_the_bin_is_asked_about(db, one, two):
    one.starts().plays(A, B).sent().phone.submit(f"{one.address}/delete")
    assert headings(two.starts().plays(A, B, C).question()) == ["This game has been deleted"]
    assert two.settle() == 200
    assert_one_game(db, one, two, [A, B, C])


def test_a_false_start_in_the_bin_is_not(one, two):
    one.starts().plays(D).sent().phone.submit(f"{one.address}/delete")
    assert two.starts(wait=MINUTE).plays(A).sent().address != one.address


@pytest.mark.parametrize("seat", [0, 3])
def test_a_twin_that_began_with_one_wrong_player_is_asked_about(db, one, two, seat):
    one.starts().plays(A, B).does("player", seat=seat, name="Eli").sent()
    question = two.starts().plays(A, B, C).question()
    assert headings(question) == [SAME_GAME]
    shown = [row.select("small")[seat].text for row in question.select(".scores")]
    assert shown == ["Eli", FOUR[seat], "Eli"]  # the other phone's, this one's, and what results
    assert two.settle() == 200
    assert_one_game(db, one, two, [A, B, C])
    assert two.sheet["players"][seat] == "Eli"


def test_the_next_table_with_one_other_player_is_a_new_game(one, two):
    one.starts().plays(A, B).sent()
    assert two.starts((*FOUR[:3], "Eli"), wait=MINUTE).plays(C).sent().address != one.address


@pytest.mark.parametrize(("minutes", "status"), [(10, 409), (30, 200)])
def test_a_game_begun_while_the_same_people_have_one_in_play_is_a_question(
    one, two, minutes, status
):
    one.starts().plays(A, B, C, D).sent()
    assert two.starts(wait=minutes * MINUTE).plays(B).send() == status


def test_a_phone_that_took_up_a_game_late_is_asked_about_that_one_and_not_its_rematch(one, two):
    one.starts().plays(A, B)
    two.starts(wait=0)
    one.plays(C)
    two.plays(C, wait=0)
    first = one.does("call").sent().sheet["id"]
    one.starts(follows=first, held={first: True}, wait=0).sent()
    assert (two.settle(), two.sheet["id"]) == (200, first)
