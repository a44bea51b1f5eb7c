"""Two phones on one game: it is one sheet or the other, and what is in doubt is asked."""

import pytest

from scorekeeper.actions.backups import back_up, restore
from scorekeeper.store import games
from tests.phone import FOUR, points
from tests.scripted import MINUTE, Clock, Scripted, headings, offered, ready_choices
from tests.web.routes import contents

A, B, C, D = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 6, 0, 0)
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


@pytest.fixture
def in_bin(db):
    def hands():
        binned = (games.load(db, each) for each in games.binned_ids(db))
        return [[line.entry.points for line in game.hand_lines] for game in binned]

    return hands


@pytest.mark.parametrize(
    ("theirs", "mine", "sheet"),
    [([B], [B, C], [A, B, C]), ([B, C], [B], [A, B, C]), ([B, B], [B, B], [A, B, B])],
)
def test_hands_that_both_entered_count_once(phone, one, two, game, theirs, mine, sheet):
    ids = [hand["id"] for hand in one.plays(*theirs).sent().sheet["hands"]]
    assert (two.plays(*mine).send(), phone.taken(game), two.sheet["removed"]) == (200, sheet, [])
    assert [hand["id"] for hand in two.sheet["hands"]][: len(ids)] == ids
    assert phone.get(f"{game}/changes").text.count("Hand 2 saved") == 1
    for hands in (2, 1):
        phone.submit(game, action="/undo")
        assert phone.taken(game) == sheet[:hands]


def test_a_later_operation_finds_the_hand_that_another_phone_saved(phone, one, two, game):
    one.plays(B).sent()
    two.plays(B).send(reply_lost=True)
    assert (two.corrects(2, C).send(), phone.taken(game), two.sheet["removed"]) == (200, [A, C], [])


def test_both_may_undo_the_same_hand(phone, one, two, game):
    one.undoes().sent()
    assert (two.undoes().send(), phone.taken(game)) == (200, [])


def test_each_rule_and_detail_comes_from_whoever_changed_it(phone, one, two, game):
    one.does("rules", target=50).does("details", note="At the lake").sent()
    sheet = two.does("rules", jack=True).plays(B, jack=0).sent().sheet
    assert (sheet["rules"]["target"], sheet["rules"]["jack"]) == (50, True)
    phone.submit(game, action="/undo")
    assert (phone.json(game)["note"], phone.taken(game)) == ("At the lake", [A])


@pytest.mark.parametrize("had_seen_it", [False, True])
@pytest.mark.parametrize(
    ("choice", "sheet", "aside"),
    [
        ("theirs", [A, B], [[A, NEARLY_B]]),
        ("mine", [A, NEARLY_B], [[A, B]]),
        ("both", [A, B, NEARLY_B], []),
    ],
)
def test_a_hand_ten_seconds_after_another_phones_is_asked_about(
    phone, db, one, two, game, in_bin, had_seen_it, choice, sheet, aside
):
    one.plays(B).sent()
    if had_seen_it:
        two.opens()
    before, question = contents(db), two.plays(NEARLY_B, wait=10_000).question()
    assert (headings(question), contents(db)) == ([SAME_HAND], before)
    assert [*ready_choices(question).values()] == ["theirs"]
    assert [two.settle(choice, reply_lost=True), two.send()] == [200, 200]
    assert (phone.taken(game), in_bin()) == (sheet, aside)


def test_one_scorer_and_two_who_take_turns_are_never_asked(phone, one, two, game):
    one.plays(C, wait=1000).sent().plays(C, wait=1000).sent()
    for scorer in (two, one, two):
        scorer.opens().plays(D, wait=3 * MINUTE).corrects(1, B).sent()
    assert phone.taken(game) == [B, C, C, D, D, D]


def test_the_question_shows_both_sheets_where_they_part_and_the_longer_is_ready(phone, one, two):
    one.plays(NEARLY_B).sent()
    question = two.plays(B, C).question()
    theirs, mine, _ = (" ".join(each.text.split()) for each in question.select("label"))
    assert "Hand 2: Ann 0, Bob 21, Cleo 5, Dev 0" in theirs and "Bob 34" in theirs
    assert "Hand 2: Ann 0, Bob 22, Cleo 4, Dev 0" in mine and "3 hands" in mine
    assert (two.settle(), phone.taken(one.address)) == (200, [A, B, C])
    assert "two sheets" in phone.get("/games/bin").text


def test_undo_reverses_the_choice(phone, one, two, game):
    one.plays(NEARLY_B).sent()
    two.plays(B).settle("mine")
    phone.submit(game, action="/undo")
    assert phone.taken(game) == [A, NEARLY_B]


def test_counting_both_keeps_the_order_of_play_and_doubles_no_hand(phone, one, two, game):
    two.plays(B)
    one.plays(C, D).sent()
    assert (two.plays(D, wait=0).settle("both"), phone.taken(game)) == (200, [A, B, C, D])


def test_a_choice_made_before_the_sheet_changed_again_is_asked_again(phone, one, two, game):
    one.plays(NEARLY_B).sent()
    (key,) = ready_choices(two.plays(B).question())
    one.plays(C).sent()
    assert (two.send(choices={key: "mine"}), phone.taken(game)) == (409, [A, NEARLY_B, C])


def penalty(phone):
    return phone.does("adjust", seat=3, points=5)


def dev_leaves(phone, **more):
    return phone.does("leave-or-join", leaves=3, **more)


def passes(direction):
    return lambda phone: phone.does("turn", direction=direction, dealer=1)


PARTINGS = {
    "another order": (lambda p: penalty(p.plays(D)), lambda p: penalty(p).plays(D)),
    "a leaving": (lambda p: dev_leaves(p.plays(D)), lambda p: dev_leaves(p).plays(D)),
    "who takes over": (
        lambda p: dev_leaves(p).plays((0, 26, 0, 0)),
        lambda p: dev_leaves(p, name="Eli"),
    ),
    "the pass": (passes("hold"), passes("across")),
    "the seats": (lambda p: p.does("seats", seat=[1, 0, 2, 3]), lambda p: p.plays(B)),
    "a correction": (lambda p: p.corrects(1, C), lambda p: p.plays(B)),
    "two corrections": (lambda p: p.corrects(1, C), lambda p: p.corrects(1, B)),
    "an undo": (lambda p: p.undoes(), lambda p: p.plays(B)),
    "an early end": (lambda p: p.does("call"), lambda p: p.plays(B)),
    "one person twice": (
        lambda p: p.does("player", seat=0, name="Eli"),
        lambda p: p.does("leave-or-join", name="Eli").plays((*B, 0)),
    ),
}


@pytest.mark.parametrize("choice", ["theirs", "mine"])
@pytest.mark.parametrize("how", PARTINGS)
def test_anything_else_is_asked_and_gives_a_sheet_that_was_shown(db, one, two, how, choice):
    def shown(game):
        return game.shown.names, game.shown.sheet.totals, game.sheet.upcoming.direction

    first, second = PARTINGS[how]
    sheets = {"theirs": shown(first(one).sent().game), "mine": shown(second(two).game)}
    assert offered(two.question()) == ["theirs", "mine"]
    assert (two.settle(choice), shown(two.game)) == (200, sheets.pop(choice))
    has_nothing_more = (how, choice) == ("an undo", "mine")
    in_bin = [shown(games.load(db, each)) for each in games.binned_ids(db)]
    assert in_bin == ([] if has_nothing_more else [*sheets.values()])


def test_the_same_penalty_and_the_same_newcomer_from_both_count_once(one, two):
    for each in (one, two):
        each.does("adjust", seat=1, points=26).does("leave-or-join", name="Eli", after=0).sent()
    assert (two.sheet["players"][:2], two.sheet["totals"]) == (["Ann", "Eli"], [4, 39, 39, 6, 3])


def test_points_that_another_phone_has_just_added_are_not_added_again_unasked(
    phone, one, two, game
):
    one.does("adjust", seat=1, points=10).sent()
    two.opens().does("adjust", 1500, seat=1, points=10)
    assert (offered(two.question()), two.settle()) == (["theirs", "both"], 200)
    assert phone.json(game)["totals"] == [4, 23, 6, 3]
    two.does("adjust", 1500, seat=2, points=10).sent()


def test_hands_that_a_restore_lost_are_offered_and_come_back_once(
    phone, data_dir, tmp_path, one, two, game, in_bin
):
    back_up(data_dir, tmp_path / "copy.db")
    one.plays(B, C).sent()
    two.opens()
    restore(data_dir, tmp_path / "copy.db")
    assert "gone back to a backup" in headings(one.does("compare").question())[0]
    assert (one.settle(), two.plays(D).send()) == (200, 200)
    assert (phone.taken(game), in_bin()) == ([A, B, C, D], [])


def test_a_form_that_was_overtaken_by_a_hand_and_a_change_keeps_its_players(phone, one):
    form = phone.get(one.address).form("/hands")
    dev_leaves(one.plays(B)).sent()
    question = phone.send(form, points(*C))
    (key,) = ready_choices(question.html)
    phone.send(question.form("/hands"), {key: "mine"})
    assert phone.taken(one.address) == [A, C]


def test_someone_who_was_named_by_mistake_can_join_after_all(one):
    joining = one.does("leave-or-join", name="Eli").sent().game.lines[-1].id
    dev_leaves(one.does("leave-or-join", line=joining, name="Gus"), name="Eli").sent()
    assert [one.game.names[seat] for seat in one.game.sheet.seated] == [*FOUR[:3], "Eli", "Gus"]


@pytest.mark.parametrize(("choice", "hands", "target"), [("mine", 4, 100), ("theirs", 1, 30)])
def test_new_rules_that_would_change_a_phones_totals_are_asked_about(
    one, two, choice, hands, target
):
    one.does("rules", target=30).sent()
    assert "To 30" in two.plays(B, C, D).question().text
    assert (two.settle(choice), two.game.sheet.hands_counted) == (200, hands)
    assert two.game.rules.target == target


def test_the_question_names_what_only_each_sheet_has(one, two):
    one.plays(B).sent()
    two.opens().corrects(2, D).does("turn", direction="hold", dealer=3)
    one.corrects(1, C).does("turn", direction="hold", dealer=2).sent()
    theirs, mine = (each.text for each in two.question().select("label"))
    assert "Hand 1: Ann 1," in theirs and "Cleo deals" in theirs
    assert "Hand 2: Ann 20," in mine and "Dev deals" in mine
