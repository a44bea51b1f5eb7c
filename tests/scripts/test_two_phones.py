"""What two phones at one table come to, where that depends on what the script sends."""

from datetime import date

import pytest

from scorekeeper.actions.player_settings import update_player
from tests.phone import FOUR
from tests.scripts.phones import MINUTE, game_from, points_of

ONE, TWO, THREE, FOURTH = (4, 13, 6, 3), (0, 22, 4, 0), (1, 2, 3, 20), (9, 0, 17, 0)


@pytest.fixture
def table(computer):
    """Two phones on one game, which has its first hand."""
    game_id = computer.start(target="500")
    first = computer.new_phone(game_id).play(ONE).sync()
    return first, computer.new_phone(game_id)


def stored_hands(computer):
    (game,) = (each for each in computer.games().values() if not each.binned)
    return points_of(game.standing_lines)


def headings(phone):
    return [row.legend.text.strip() for rows in phone.questions().values() for row in rows]


def test_a_phones_own_changes_are_never_news(table):
    a, b = table
    assert a.play(TWO).sync().sync().screen["saved"] == "Hand 2 saved"
    assert b.sync().screen["notice"] == "Another phone saved hand 2."
    a.call("act", "goBack", "undo")
    assert a.sync().sync().screen["notice"] == "Hand 2 undone."
    assert b.sync().screen["notice"].startswith("On another phone: Hand 2 undone. Bob 35 → 13")


def test_nor_are_they_when_the_answer_was_lost_or_another_phone_had_the_same(table):
    a, b = table
    a.play(TWO).sync()
    b.network = "deaf"
    b.play(TWO, wait=10).play(THREE).sync()
    b.network = "on"
    screen = b.sync().sync().screen
    assert (screen["notice"], screen["saved"], screen["waiting"]) == ("", "Hand 3 saved", 0)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_half_entered_hand_that_another_phone_saves_is_that_hand(computer, table, reloads):
    a, b = table
    b.call("tapKeys", TWO[:1])
    a.play(TWO, THREE).sync()
    b.sync()
    if reloads:
        b.reload()
    assert b.screen["number"] == 2
    assert b.play(TWO[1:]).sync().screen["waiting"] == 0
    assert stored_hands(computer) == [ONE, TWO, THREE]


def test_a_miscount_just_after_seeing_the_hand_saved_is_a_question(computer, table):
    a, b = table
    a.play((0, 6, 6, 14)).sync()
    b.sync().play((0, 6, 7, 13), wait=10).sync()
    assert headings(b) == ["Is this the same hand?"]
    assert b.answer("mine").screen["notice"] == "This phone and the computer now agree."
    assert stored_hands(computer) == [ONE, (0, 6, 7, 13)]


def test_a_correction_that_another_phone_overtakes_is_a_question(computer, table):
    a, b = table
    for phone in table:
        phone.call("act", "beginCorrection", phone.game.lines[0].id, False)
    b.play(TWO).sync()
    a.sync().play(THREE).sync()
    assert headings(a) == ["There are two sheets. Which is right?"]
    a.answer("theirs")
    assert stored_hands(computer) == [TWO]


@pytest.mark.parametrize("waiting", [[], [FOURTH]])
def test_after_a_restore_the_hands_that_only_a_phone_has_are_ready(computer, table, waiting):
    a, b = table
    computer.back_up()
    a.play(TWO, THREE).sync()
    b.sync()
    a.play(*waiting)
    computer.restore()
    a.sync().sync()
    assert "gone back to a backup" in headings(a)[0]
    a.answer()
    assert stored_hands(computer) == [ONE, TWO, THREE, *waiting]
    assert b.sync().sync().screen["waiting"] == 0
    assert points_of(b.game.lines) == stored_hands(computer)


def test_a_game_that_proves_to_be_anothers_twice_is_still_found(computer):
    computer.back_up()
    a, b, c = (computer.new_phone().begin() for _ in range(3))
    own_id = c.game.id
    for hand in (ONE, TWO):
        computer.wait(5 * MINUTE)
        for phone in (a, b, c):
            phone.play(hand, wait=5)
    a.sync()
    assert c.sync().game.id == a.game.id
    computer.restore()
    b.sync()
    assert c.play(THREE).sync().game.id == b.game.id
    assert [game["id"] for game in c.call("heldGames")] == [b.game.id]
    c.call("open", own_id)
    assert points_of(c.game.lines) == stored_hands(computer) == [ONE, TWO, THREE]


@pytest.mark.parametrize("is_rematch", [False, True])
def test_a_player_renamed_while_a_phone_is_away_stays_one_player(computer, db, table, is_rematch):
    a, _ = table
    a.call("fetchHousehold")
    a.call("act", "perform", "call")
    (first,) = computer.games().values()
    update_player(db, first.players[0].id, "Annie", hidden=False)
    a.call("rematch") if is_rematch else a.begin(FOUR)
    assert a.play(TWO).sync().screen["waiting"] == 0
    second = computer.games()[a.game.id]
    assert (second.id != first.id, second.players[0].id) == (True, first.players[0].id)
    assert a.game.names[0] == "Annie"


@pytest.mark.parametrize("year", [1970, 2036])
def test_a_wrong_clock_gives_a_believable_date_and_times(computer, year):
    wrong = (date(year, 6, 1) - date(1970, 1, 1)).total_seconds()
    began = computer.now
    computer.new_phone(fast_by=wrong - began).begin().play(ONE, TWO).sync()
    (game,) = computer.games().values()
    assert game.day == date.fromtimestamp(began)
    assert [round(line.at.timestamp() - began) for line in game.lines] == [5 * MINUTE, 10 * MINUTE]


def test_a_clock_that_is_put_back_does_not_reorder_what_waits(computer, table):
    a, _ = table
    a.play(TWO).fast_by = -60 * MINUTE
    a.play(THREE).sync()
    assert stored_hands(computer) == [ONE, TWO, THREE]


def test_420_hands_that_wait_in_one_game_arrive(computer):
    """Every total stays low, as each player in turn shoots a moon that is subtracted."""
    phone = computer.new_phone().begin(moon="subtract")
    hands = [tuple(26 * (seat == number % 4) for seat in range(4)) for number in range(420)]
    phone.call("recordHands", hands)
    phone.reload()
    assert phone.screen["waiting"] == 421
    # On a busy computer the phone gives up waiting for the first answer, and asks again.
    assert phone.sync().sync().sync().screen["waiting"] == 0
    assert stored_hands(computer) == hands == points_of(game_from(phone.screen["game"]).lines)


@pytest.mark.parametrize("groups", [("Club", None), (None, "Club")])
def test_a_game_begun_on_two_phones_has_the_group_that_either_named(computer, groups):
    phones = [computer.new_phone().begin(group=group) for group in groups]
    for phone in phones:
        phone.play(ONE, TWO, wait=10).sync()
    assert [game.group for game in computer.games().values()] == ["Club"]


def test_a_change_of_group_outlasts_the_hands_that_waited(computer):
    game_id = computer.start(group="Family")
    away = computer.new_phone(game_id).play(ONE)
    computer.plain_phone.submit(f"/games/{game_id}/recap", {"group": "Club"})
    assert away.sync().game.group == computer.games()[game_id].group == "Club"


@pytest.mark.parametrize(("turn", "entered"), [(0, 1), (1, None)])
def test_a_half_entered_hand_never_moves_to_other_players_in_a_twin(computer, turn, entered):
    a = computer.new_phone().begin()
    b = computer.new_phone().begin(FOUR[turn:] + FOUR[:turn])
    for hand in (ONE, TWO):
        a.play(hand)
        b.play(hand[turn:] + hand[:turn], wait=5)
    a.sync()
    b.call("tapKeys", [1])
    assert (b.sync().game.id, b.screen["entered"][0]) == (a.game.id, entered)
