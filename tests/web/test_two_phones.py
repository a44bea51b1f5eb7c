"""Two phones on one game: no hand is doubled or dropped, and what is in doubt is asked."""

import re

import pytest

from scorekeeper.actions.backups import back_up, restore
from tests.phone import points
from tests.scripted import Clock, Scripted, headings, ready_choices
from tests.web.routes import contents

A, B, C, D, E = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 1, 2, 3), (2, 5, 3, 16)
NEARLY_B = (0, 21, 5, 0)
SAME_HAND = "Is this the same hand?"


@pytest.fixture
def one(phone):
    return Scripted(phone, Clock()).starts().plays(A).sent()


@pytest.fixture
def game(one):
    return one.address


@pytest.fixture
def two(other_phone, one):
    """It has seen hand 1."""
    return Scripted(other_phone, one.clock).opens(one.address)


def set_aside(phone):
    return [tuple(line["points"]) for line in phone.opens().sheet["removed"]]


@pytest.mark.parametrize(
    ("theirs", "mine", "sheet"),
    [([B], [B, C], [A, B, C]), ([B, C], [B], [A, B, C]), ([B, B], [B, B], [A, B, B])],
)
def test_hands_that_both_entered_count_once(phone, one, two, game, theirs, mine, sheet):
    one.plays(*theirs).sent()
    assert (two.plays(*mine).send(), phone.taken(game)) == (200, sheet)


def test_a_later_operation_finds_the_hand_that_another_phone_saved(phone, one, two, game):
    one.plays(B).sent()
    two.plays(B).send(reply_lost=True)
    assert (two.corrects(2, C).send(), phone.taken(game)) == (200, [A, C])


def test_a_correction_fits_beside_new_hands_and_reordered_seats(phone, one, two, game):
    one.plays(B).does("seats", seat=[2, 0, 1, 3]).sent()
    assert (two.corrects(1, D).send(), phone.taken(game)) == (200, [(2, 20, 1, 3), (4, 0, 22, 0)])


def test_both_may_undo_the_same_hand(phone, one, two, game):
    first = one.line(1)
    one.undoes().sent()
    assert (two.undoes().plays(B).send(), phone.taken(game)) == (200, [B])
    assert one.opens().does("put-back", line=first).send() == 422  # since B took its place


def test_two_changes_to_the_rules_both_hold(phone, one, two, game):
    one.does("rules", target=50).sent()
    rules = two.does("rules", jack=True).sent().sheet["rules"]
    assert (rules["target"], rules["jack"]) == (50, True)


def test_a_hand_from_before_the_jack_was_turned_on_needs_none(phone, one, two, game):
    one.does("rules", jack=True).sent()
    assert (two.plays(B).send(), phone.json(game)["totals"]) == (200, [4, 35, 10, 3])


def test_a_hand_goes_before_a_change_of_players_that_its_phone_did_not_know_of(one, two):
    one.does("leave-or-join", name="Eli").sent()
    sheet = two.plays(B).sent().sheet
    assert (sheet["seat_changes"][0]["after_hand"], sheet["totals"]) == (2, [4, 35, 10, 3, 13])


@pytest.mark.parametrize("had_seen_it", [False, True])
def test_a_hand_ten_seconds_after_another_phones_is_asked_about(phone, one, two, game, had_seen_it):
    one.plays((0, 6, 6, 14)).sent()
    if had_seen_it:
        two.opens()
    question = two.plays((0, 6, 7, 13), wait=10_000).question()
    assert (headings(question), "The other phone" in question.text) == ([SAME_HAND], True)
    assert [mark.contents[0] for mark in question.select("mark")] == ["6", "14", "7", "13"]
    assert (two.settle(), phone.taken(game)) == (200, [A, (0, 6, 6, 14)])


def test_one_phone_may_enter_hands_as_fast_as_it_likes(phone, one, game):
    one.plays(B, wait=1000).sent().plays(B, wait=1000).sent()
    assert phone.taken(game) == [A, B, B]


@pytest.mark.parametrize(
    ("choice", "sheet", "left_off"),
    [
        ("mine", [A, B, C, D], [NEARLY_B]),
        ("theirs", [A, NEARLY_B, C, D], [B]),
        ("both", [A, B, NEARLY_B, C, D], []),
    ],
)
def test_a_wrong_hand_is_settled_by_itself_and_those_after_it_are_kept(
    phone, db, one, two, game, choice, sheet, left_off
):
    two.plays(B)
    one.plays(NEARLY_B, wait=5000).plays(C, D).sent()
    before = contents(db)
    assert (headings(two.question()), contents(db)) == ([SAME_HAND], before)
    assert [two.settle(choice, reply_lost=True), two.send()] == [200, 200]
    assert (phone.taken(game), set_aside(two)) == (sheet, left_off)
    assert re.search(r"Hand \d compared", phone.get(f"{game}/changes").text)


def test_each_row_in_doubt_has_its_own_choice(phone, one, two, game):
    one.plays(NEARLY_B, C, D).sent()
    two.plays(B, C, (19, 2, 2, 3))
    assert (two.settle("mine", "theirs"), phone.taken(game)) == (200, [A, B, C, D])


def test_a_choice_can_be_tried_out_and_shows_its_totals(phone, one, two, game):
    one.plays(NEARLY_B).sent()
    (key,) = ready_choices(two.plays(B).question())
    assert (two.send(choices={key: "both"}), phone.taken(game)) == (409, [A, NEARLY_B])
    assert "56" in two.reply["question"].partition("The totals will be")[2]


def test_a_choice_made_before_the_row_changed_again_is_asked_again(phone, one, two, game):
    one.plays(NEARLY_B).sent()
    (key,) = ready_choices(two.plays(B).question())
    one.corrects(2, (0, 20, 6, 0)).sent()
    assert two.send(choices={key: "mine"}, confirmed=True) == 409
    assert phone.taken(game) == [A, (0, 20, 6, 0)]


def test_hands_that_a_restore_lost_come_back_with_the_one_that_waits(
    phone, data_dir, tmp_path, one, game
):
    back_up(data_dir, tmp_path / "copy.db")
    one.plays(B, C).sent().plays(D)
    restore(data_dir, tmp_path / "copy.db")
    assert headings(one.question()) == [f"Hand {n} is missing on the computer" for n in (2, 3)]
    assert (phone.taken(game), one.settle(), phone.taken(game)) == ([A], 200, [A, B, C, D])


def test_two_phones_that_both_hold_lost_hands_bring_them_back_once(
    phone, data_dir, tmp_path, one, two, game
):
    back_up(data_dir, tmp_path / "copy.db")
    one.plays(B, C).sent()
    two.opens()
    restore(data_dir, tmp_path / "copy.db")
    assert (one.does("compare").settle(), two.plays(D).send()) == (200, 200)
    assert phone.taken(game) == [A, B, C, D]


@pytest.mark.parametrize(("choice", "sheet"), [("theirs", [A]), ("mine", [A, B])])
def test_a_hand_that_the_other_phone_undid_does_not_come_back_unasked(
    phone, one, two, game, choice, sheet
):
    two.plays(B)
    one.plays(B, wait=5000).sent().undoes().sent()
    assert headings(two.question()) == ["Hand 2 was taken back on one phone. Does it count?"]
    assert (two.settle(choice), phone.taken(game)) == (200, sheet)


@pytest.mark.parametrize("later_one_first", [True, False])
def test_hands_from_two_phones_that_were_cut_off_are_in_the_order_played(
    phone, one, two, game, later_one_first
):
    one.plays(B)
    two.plays(C)
    first, second = (two, one) if later_one_first else (one, two)
    first.sent()
    assert (second.settle(), phone.taken(game)) == (200, [A, B, C])


@pytest.mark.parametrize("again", [B, NEARLY_B, D])
def test_a_hand_begun_before_the_last_was_entered_again_is_no_rival_to_it(
    phone, one, two, game, again
):
    one.plays(B).sent()
    two.opens()
    one.undoes().plays(again).sent()
    assert (two.plays(C, wait=20_000).send(), phone.taken(game)) == (200, [A, again, C])


@pytest.mark.parametrize(("choice", "sheet"), [("theirs", [C]), ("mine", [A, C])])
def test_a_hand_that_follows_an_undone_one_asks_about_that(phone, one, two, game, choice, sheet):
    one.undoes().sent()
    assert (two.plays(C).settle(choice), phone.taken(game)) == (200, sheet)


@pytest.mark.parametrize(("choice", "sheet"), [("theirs", [A, B]), ("mine", [B])])
def test_an_undo_behind_a_new_hand_is_asked_about(phone, one, two, game, choice, sheet):
    one.plays(B).sent()
    assert (two.undoes().settle(choice), phone.taken(game)) == (200, sheet)


@pytest.mark.parametrize(("choice", "kept", "left_off"), [("theirs", B, C), ("mine", C, B)])
def test_of_two_corrections_one_is_chosen_and_the_other_kept(
    phone, one, two, game, choice, kept, left_off
):
    one.corrects(1, B).sent()
    assert two.corrects(1, C).settle(choice) == 200
    assert (phone.taken(game), set_aside(two)) == ([kept], [left_off])


def test_the_same_disagreement_twice_leaves_a_sheet_that_can_be_played_on(phone, one, two, game):
    for _ in range(2):
        one.opens().corrects(1, B).sent()
        two.corrects(1, C).settle("theirs")
        two.corrects(1, A).sent()
    assert (two.plays(D).send(), phone.taken(game)) == (200, [A, D])


def test_a_correction_made_while_the_jack_was_moved_is_told_so_on_both_ways(phone, one, two):
    game = one.starts(held={one.sheet["id"]: True}, jack=True).plays(C, jack=0).sent().address
    two.opens(game)
    form = phone.get(f"{game}/hands/1").form("/hands/1")
    one.corrects(1, C, jack=1).sent()
    assert phone.send(form, points(1, 0, 18, 7)).status == 409
    question = two.corrects(1, (1, 0, 18, 7), jack=0).question()
    assert "jack to Bob" in question.text
    assert phone.json(game)["hands"][0]["jack"] == 1


@pytest.mark.parametrize("put_back_first", [False, True])
def test_a_hand_put_back_on_one_phone_and_entered_again_on_the_other_is_not_doubled(
    phone, one, two, game, put_back_first
):
    undone = one.plays(B).line(2)
    one.undoes().sent()
    two.opens().does("put-back", line=undone)
    one.plays(NEARLY_B)
    first, second = (two, one) if put_back_first else (one, two)
    first.sent()
    assert second.settle("mine") == 200
    assert phone.taken(game) == [A, NEARLY_B if put_back_first else B]


def test_ending_the_game_waits_for_the_conflict_before_it(phone, one, two, game):
    one.plays((0, 13, 0, 13)).sent()
    two.plays((13, 13, 0, 0), wait=5000).does("call")
    assert (headings(two.question()), phone.json(game)["over"]) == ([SAME_HAND], False)
    assert (two.settle("mine"), two.sheet["called"], two.sheet["winners"]) == (200, True, [3])


@pytest.mark.parametrize(
    ("choice", "sheet", "over"),
    [("theirs", [A], True), ("mine", [A, C], False), ("both", [A, C], True)],
)
def test_a_hand_for_a_game_that_was_ended_early(phone, one, two, game, choice, sheet, over):
    one.does("call").sent()
    assert (two.plays(C).settle(choice), phone.taken(game), two.sheet["over"]) == (200, sheet, over)


def test_a_hand_that_would_come_after_the_end_is_asked_about_and_kept(phone, one, two, game):
    one.plays(B).does("rules", target=30).sent()
    assert (two.plays(B, C).settle(), phone.taken(game)) == (200, [A, B])
    assert set_aside(two) == [C]


@pytest.mark.parametrize(("picks", "totals"), [([], [5, 14, 7, 4, 35]), (["theirs"], [*A])])
def test_a_hand_for_someone_whose_joining_was_undone_asks_about_that(
    phone, one, two, game, picks, totals
):
    one.does("leave-or-join", name="Eli").sent()
    two.opens().plays((1, 1, 1, 1, 22))
    one.undoes().sent()
    assert (two.settle(*picks), phone.json(game)["totals"]) == (200, totals)


def test_a_newcomers_total_can_be_corrected_while_another_phone_plays_on(phone, one, two, game):
    joining = one.does("leave-or-join", name="Eli").sent().game.lines[-1].id
    two.opens().plays((1, 1, 1, 1, 22))
    one.does("leave-or-join", line=joining, name="Eli", total=2).sent()
    assert (two.send(), phone.json(game)["totals"]) == (200, [5, 14, 7, 4, 24])


def test_a_hand_played_after_someone_left_is_not_saved_unasked_once_they_are_back(
    phone, one, two, game
):
    one.does("leave-or-join", leaves=3).sent()
    two.opens().plays(B)
    one.undoes().sent()
    assert (two.send(), phone.taken(game)) == (409, [A])


def test_the_same_penalty_and_the_same_newcomer_from_both_count_once(phone, one, two, game):
    for each in (one, two):
        each.does("adjust", seat=1, points=26).does("leave-or-join", name="Eli", after=0).sent()
    assert (two.sheet["players"][:2], two.sheet["totals"]) == (["Ann", "Eli"], [4, 39, 39, 6, 3])


def test_a_comparison_of_six_shows_every_name_and_number(one, two):
    names = ("Ann", "Bob", "Cleo", "Dev", "Eli", "Farah")
    two.opens(one.starts(names).sent().address)
    one.plays((1, 2, 3, 4, 0, 16)).sent()
    shown = two.plays((1, 2, 3, 5, 0, 15)).question().select(".doubt .scores")
    assert [" ".join(each.text.replace("differs", "").split()) for each in shown] == [
        "Ann 1 Bob 2 Cleo 3 Dev 4 Eli 0 Farah 16",
        "Ann 1 Bob 2 Cleo 3 Dev 5 Eli 0 Farah 15",
    ]


def test_sheets_that_seat_one_person_twice_become_two_games_only_once_that_is_agreed(
    phone, db, one, two, game
):
    one.does("player", seat=0, name="Eli").sent()
    two.does("leave-or-join", name="Eli").plays((*B, 0))
    assert (len(headings(two.question())), db.table("games").count) == (1, 1)
    assert [two.settle(reply_lost=True), two.plays((*C, 0)).send()] == [200, 200]
    assert (phone.taken(game), len(phone.taken(two.address))) == ([A], 3)


def test_a_penalty_for_someone_whose_joining_was_undone_is_asked_about(phone, one, two, game):
    one.does("leave-or-join", name="Eli").sent()
    two.opens().does("adjust", seat=4, points=5)
    one.undoes().sent()
    assert (two.settle(), phone.json(game)["totals"]) == (200, [*A])


def test_points_that_another_phone_has_just_added_are_not_added_again_unasked(
    phone, one, two, game
):
    one.does("adjust", seat=1, points=10).sent()
    two.opens().does("adjust", 1500, seat=1, points=10)
    choices = [radio["value"] for radio in two.question().select("[data-choice]")]
    assert (choices, two.settle()) == (["theirs", "both"], 200)
    assert phone.json(game)["totals"] == [4, 23, 6, 3]
    two.does("adjust", 1500, seat=2, points=10).sent()


def test_a_revoke_and_26_for_the_same_player_are_likeliest_one_hand(phone, one, two, game):
    one.does("adjust", seat=3, points=26, ends_hand=True).sent()
    assert two.plays((0, 0, 0, 26)).settle() == 200
    assert phone.json(game)["totals"] == [4, 13, 6, 29]
