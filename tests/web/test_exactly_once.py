import pytest

from tests.phone import points
from tests.scripted import headings, ready_choices

HAND, OTHER = (4, 13, 6, 3), (5, 13, 5, 3)


@pytest.fixture
def form(phone, game):
    return phone.get(game).form("/hands")


def settle(phone, page, choice):
    choices = dict.fromkeys(ready_choices(page.html), choice)
    return phone.send(page.form(), choices | {"confirmed": "on"})


def test_a_form_sent_twice_saves_one_hand(phone, game, form):
    assert [phone.send(form, points(*HAND)).status for _ in range(2)] == [303, 303]
    assert phone.taken(game) == [HAND]


def test_a_late_retry_does_not_bring_back_an_undone_hand(phone, game, form):
    phone.send(form, points(*HAND))
    phone.submit(game, action="/undo")
    assert (phone.send(form, points(*HAND)).status, phone.taken(game)) == (303, [])


def test_a_form_sent_again_with_other_numbers_is_a_conflict(phone, game, form):
    phone.send(form, points(*HAND))
    assert (phone.send(form, points(*OTHER)).status, phone.taken(game)) == (409, [HAND])


def test_two_phones_that_agree_both_succeed_and_are_both_remembered(phone, other_phone, game, form):
    other_phone.play(game, HAND)
    assert (phone.send(form, points(*HAND)).status, phone.taken(game)) == (303, [HAND])
    phone.submit(game, action="/undo")
    assert (phone.send(form, points(*HAND)).status, phone.taken(game)) == (303, [])


def test_two_phones_that_gave_the_queen_to_different_players_differ(phone, game, form):
    second = phone.get(game).form("/hands")
    phone.enter(game, 13, 13, 0, 0, queen="0")
    assert phone.send(form, {**points(13, 13, 0, 0), "queen": "0"}).status == 303
    assert phone.send(second, {**points(13, 13, 0, 0), "queen": "1"}).status == 409


@pytest.mark.parametrize(
    ("choice", "sheet"), [("theirs", [HAND]), ("mine", [OTHER]), ("both", [HAND, OTHER])]
)
def test_two_phones_that_differ_see_both_and_choose(phone, other_phone, game, form, choice, sheet):
    other_phone.play(game, HAND)
    page = phone.send(form, points(*OTHER))
    assert page.status == 409
    assert headings(page.html) == ["Is this the same hand?"]
    assert phone.taken(game) == [HAND]
    for _ in range(2):
        assert settle(phone, page, choice).status == 303
    assert (phone.send(form, points(*OTHER)).status, phone.taken(game)) == (303, sheet)


def test_replacing_a_hand_that_has_changed_again_is_a_new_conflict(phone, game, form):
    phone.play(game, HAND)
    page = phone.send(form, points(*OTHER))
    phone.submit(f"{game}/hands/1", points(0, 26, 0, 0), "/hands/1")
    assert settle(phone, page, "mine").status == 409
    assert phone.taken(game) == [(0, 26, 0, 0)]


def test_a_hand_keeps_its_place_when_an_earlier_one_is_removed(phone, game):
    form = phone.get(phone.play(game, HAND, OTHER)).form("/hands")
    phone.submit(f"{game}/hands/1", action="/remove")
    assert (phone.send(form, points(*HAND)).status, phone.taken(game)) == (303, [OTHER, HAND])


def test_a_hand_whose_predecessor_was_undone_is_asked_about(phone, game):
    form = phone.get(phone.play(game, HAND)).form("/hands")
    phone.submit(game, action="/undo")
    page = phone.send(form, points(*OTHER))
    assert (page.status, phone.taken(game)) == (409, [])
    settle(phone, page, "mine")
    assert phone.taken(game) == [HAND, OTHER]


def test_a_waiting_hand_can_follow_the_submission_before_it(phone, game, form):
    phone.send(form, {**points(*HAND), "submission": "first"})
    phone.send(form, {**points(*HAND), "submission": "second", "after": "first"})
    assert phone.taken(game) == [HAND, HAND]


def test_a_hand_that_follows_an_unknown_one_is_asked_about(phone, game, form):
    page = phone.send(form, {**points(*HAND), "after": "neversaved"})
    assert (page.status, phone.taken(game)) == (409, [])


def test_a_hand_whose_rival_was_undone_meanwhile_takes_the_empty_place(phone, game, form):
    phone.play(game, HAND)
    page = phone.send(form, points(*OTHER))
    phone.submit(game, action="/undo")
    assert (settle(phone, page, "mine").status, phone.taken(game)) == (303, [OTHER])


def test_a_hand_that_its_table_undid_is_saved_when_it_is_entered_again(phone, game):
    phone.submit(phone.play(game, HAND), action="/undo")
    assert (phone.enter(game, *HAND).status, phone.taken(game)) == (303, [HAND])


def test_a_retry_after_someone_has_joined_doubles_nothing(phone, game, form):
    phone.send(form, points(*HAND))
    phone.submit(f"{game}/leave-or-join", {"name": "Eli"})
    page = phone.send(form, points(*HAND))
    for _ in range(2):  # it is shown in the new seats, and then as a form that was sent before
        page = phone.send(page.form("/hands"))
    assert (page.status, phone.taken(game)) == (303, [(*HAND, 0)])
