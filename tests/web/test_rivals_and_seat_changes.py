"""Two phones' hands in one place, where only one of them follows a change of players."""

import pytest

from tests.phone import FOUR, points
from tests.scripted import Clock, Scripted, ready_choices

FIRST = (4, 13, 6, 3)
WITH_DEV, LATER_WITH_DEV = (7, 1, 2, 16), (0, 20, 1, 5)
WITH_ELI, LATER_WITH_ELI = (15, 6, 0, 0, 5), (1, 2, 14, 0, 9)


@pytest.fixture
def one(phone):
    return Scripted(phone, Clock()).starts().plays(FIRST).sent()


@pytest.fixture
def two(other_phone, one):
    return Scripted(other_phone, one.clock).opens(one.address)


def swaps(phone):
    """Eli takes over from Dev, and comes fifth in a hand."""
    return phone.does("leave-or-join", wait=1000, leaves=3, name="Eli")


def plays(phone, *hands, wait=None):
    return phone.plays(*hands, wait=wait, seating=list(range(len(hands[0]))))


def sheet_of(phone):
    """The hands after the first, in the order Ann, Bob, Cleo, Dev, Eli, and where Eli joined."""
    game = phone.opens().game.in_seating(range(5))
    lines = game.standing_lines[1:]
    return [line.entry.points if line.is_hand else "Eli joins" for line in lines]


@pytest.mark.parametrize("first_home", ["dev", "eli"])
@pytest.mark.parametrize("first_entered", ["dev", "eli"])
@pytest.mark.parametrize("kept", ["dev", "eli", "both"])
def test_each_hand_stays_with_the_players_who_took_it(one, two, first_home, first_entered, kept):
    entering = {"dev": lambda: plays(one, WITH_DEV), "eli": lambda: plays(swaps(two), WITH_ELI)}
    entering.pop(first_entered)()
    entering.popitem()[1]()
    home, away = (one, two) if first_home == "dev" else (two, one)
    home.sent()
    assert (
        away.settle(kept if kept == "both" else "theirs" if kept == first_home else "mine") == 200
    )
    before, after = [(*WITH_DEV, 0)] * (kept != "eli"), [WITH_ELI] * (kept != "dev")
    assert sheet_of(one) == [*before, "Eli joins", *after]


def test_so_does_one_entered_just_after_the_other_was_seen(one, two):
    plays(one, WITH_DEV).sent()
    swaps(two.opens()).sent()
    assert plays(two, WITH_ELI, wait=30_000).settle("both") == 200
    assert sheet_of(one) == [(*WITH_DEV, 0), "Eli joins", WITH_ELI]


@pytest.mark.parametrize(
    ("picks", "sheet"),
    [
        (("theirs", "theirs"), [(*WITH_DEV, 0), (*LATER_WITH_DEV, 0), "Eli joins"]),
        (("mine", "theirs"), [(*LATER_WITH_DEV, 0), "Eli joins", WITH_ELI]),
        (
            ("both", "both"),
            [(*WITH_DEV, 0), (*LATER_WITH_DEV, 0), "Eli joins", WITH_ELI, LATER_WITH_ELI],
        ),
    ],
)
def test_and_several_in_a_row(one, two, picks, sheet):
    plays(one, WITH_DEV, LATER_WITH_DEV).sent()
    assert plays(swaps(two), WITH_ELI, LATER_WITH_ELI).settle(*picks) == 200
    assert sheet_of(one) == sheet


def test_the_hand_that_was_left_off_can_be_put_back(one, two):
    plays(one, WITH_DEV).sent()
    left_off = one.line(2)
    plays(swaps(two), WITH_ELI).settle("mine")
    one.opens().does("put-back", line=left_off, how="both").sent()
    assert sheet_of(one) == [(*WITH_DEV, 0), "Eli joins", WITH_ELI]


def test_each_hand_is_shown_with_its_own_players(one, two):
    plays(one, WITH_DEV).sent()
    shown = plays(swaps(two), WITH_ELI).question().select(".doubt .scores")
    assert [" ".join(each.text.replace("differs", "").split()) for each in shown] == [
        "Ann 7 Bob 1 Cleo 2 Dev 16",
        "Ann 15 Bob 6 Cleo 0 Eli 5",
    ]


def test_a_hand_that_the_choices_leave_no_place_for_is_named(one, two):
    swaps(one).sent()
    plays(two.opens(), WITH_ELI)
    one.undoes().sent()
    question = two.question()
    assert not question.select("[data-left-off]")
    (key,) = ready_choices(question)
    two.send(choices={key: "theirs"})
    assert "Eli 5" in two.reply["question"].partition("data-left-off")[2]


def test_a_change_that_one_took_back_is_asked_about_though_both_played_on(one, two):
    swaps(one).sent()
    plays(two.opens(), WITH_ELI)
    one.undoes().plays(WITH_DEV).sent()
    assert two.settle("mine", "both") == 200
    assert sheet_of(one) == [(*WITH_DEV, 0), "Eli joins", WITH_ELI]


def test_but_not_where_only_the_one_who_took_it_back_played_on(one, two):
    swaps(plays(one, WITH_DEV)).sent()
    two.opens().does("undo", wait=1000, line=two.game.lines[-1].id)
    assert two.plays(LATER_WITH_DEV, wait=1000).settle("both") == 200
    assert two.game.shown.sheet.totals == (11, 34, 9, 24)


def test_a_form_that_was_overtaken_by_a_hand_and_a_change_keeps_its_players(phone, one):
    form = phone.get(one.address).form("/hands")
    plays(one, LATER_WITH_DEV).does("leave-or-join", leaves=3).sent()
    question = phone.send(form, points(*WITH_DEV))
    (key,) = ready_choices(question.html)
    phone.send(question.form("/hands"), {key: "mine", "confirmed": "on"})
    assert phone.taken(one.address) == [FIRST, WITH_DEV]


def test_someone_who_was_named_by_mistake_can_join_after_all(one):
    joining = one.does("leave-or-join", name="Eli").sent().game.lines[-1].id
    swaps(one.does("leave-or-join", line=joining, name="Gus")).sent()
    assert [one.game.names[seat] for seat in one.game.sheet.seated] == [*FOUR[:3], "Eli", "Gus"]
