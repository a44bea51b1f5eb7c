"""Taking things off the sheet and putting them back, from a form or from a phone."""

import pytest

from tests.phone import FOUR, points
from tests.scripted import Scripted

A, B, C = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8)


class ByForms:
    def __init__(self, phone, game):
        self.phone, self.game = phone, game

    def does(self, kind, **fields):
        """The message that refuses it, if any."""
        line, token = fields.get("line"), self.phone.get("/games/new").form().fields["csrf_token"]
        path = {"hand": "hands", "correct": "hands/1"}.get(kind, kind)
        if "before" in fields or kind in ("remove", "put-back"):
            path = f"lines/{line}/{kind}" if line else f"lines/{fields['before']}/before"
        if kind in ("hand", "correct"):
            fields |= points(*fields.pop("points"))
        page = self.phone.request("POST", f"{self.game}/{path}", fields | {"csrf_token": token})
        return None if page.status == 303 else page.words("#fault")


class ByOutbox:
    def __init__(self, phone, game):
        self.away, self.game = Scripted(phone), game

    def does(self, kind, **fields):
        self.away.opens(self.game).does(kind, **fields).send()
        return self.away.reply.get("fault")


@pytest.fixture(params=[ByForms, ByOutbox])
def does(request, phone, game):
    return request.param(phone, game).does


def ids(phone, game, key):
    return [line["id"] for line in phone.poll(game)[key]]


def test_hands_undone_with_the_leaving_before_them_can_all_be_put_back(phone, game, does):
    does("leave-or-join", name="Eli")
    does("hand", points=[*A, 0])
    does("leave-or-join", leaves=4)
    does("hand", points=[*B, 0])
    does("hand", points=[*C, 0])
    before = phone.json(game)
    assert [does("undo") for _ in range(3)] == [None] * 3
    assert (len(phone.taken(game)), phone.json(game)["seated"]) == (1, [0, 1, 2, 3, 4])
    assert [does("put-back", line=line) for line in ids(phone, game, "removed")] == [None] * 3
    assert phone.json(game) == before


def test_undo_after_a_penalty_takes_the_penalty(phone, game, does):
    does("hand", points=A)
    does("adjust", seat=1, points=26)
    does("undo")
    assert (phone.taken(game), phone.json(game)["totals"]) == ([A], list(A))
    assert "undone" in phone.get(f"{game}/changes").text


def test_undo_after_an_early_end_plays_on(phone, game, does):
    does("hand", points=A)
    does("call")
    does("undo")
    assert (phone.taken(game), phone.json(game)["over"]) == ([A], False)


def test_a_refusal_says_why(phone, game, does):
    does("leave-or-join", name="Eli")
    does("hand", points=[0, 0, 0, 1, 25])
    (joining,) = ids(phone, game, "seat_changes")
    assert does("remove", line=joining) == "Eli was not at the table for hand 1."
    does("call")
    does("delete")
    assert does("resume") == "This game is in the bin. Restore it before changing it."


def test_a_forgotten_hand_goes_in_just_before_someone_left(phone, game, does):
    does("hand", points=A)
    does("leave-or-join", leaves=3)
    does("hand", points=B)
    (leaving,) = ids(phone, game, "seat_changes")
    assert "points-3" in phone.get(f"{game}/lines/{leaving}/before").form("/before").fields
    assert (does("hand", points=C, before=leaving), phone.taken(game)) == (None, [A, C, B])


def test_a_change_of_players_is_corrected_later(phone, game, does):
    does("leave-or-join", name="Elly", total=5)
    does("hand", points=[0, 0, 0, 1, 25])
    (joining,) = ids(phone, game, "seat_changes")
    assert does("leave-or-join", line=joining, name="Eli", total=9) is None
    assert (phone.json(game)["players"][4:], phone.json(game)["totals"][4:]) == (["Eli"], [34])


def test_a_rematch_seats_those_at_the_table_though_the_game_ended_before_one_came(
    phone, game, does
):
    does("rules", target=25)
    does("hand", points=A)
    does("leave-or-join", leaves=3, name="Eli")
    does("correct", line=ids(phone, game, "hands")[0], points=[25, 1, 0, 0, 0])
    does("rules", target=25, ties="share")
    assert "Eli" not in phone.get(game).words(".order")
    rematch = phone.submit(game, action="/rematch").location
    assert phone.json(rematch)["players"] == [*FOUR[:3], "Eli"]


def test_a_game_whose_early_end_lost_its_hands_takes_the_next_one(phone, game, does):
    does("hand", points=A)
    does("call")
    does("remove", line=ids(phone, game, "hands")[0])
    assert (does("hand", points=B), phone.json(game)["over"]) == (None, False)


def test_the_notice_of_playing_on_is_shown_once(phone, game):
    phone.submit(f"{phone.play(game, A)}/call")
    assert "Early end undone" in phone.follow(phone.submit(game, action="/resume")).words("#notice")
    assert "Early end" not in phone.get(phone.play(game, B, C)).body.decode()


def test_the_undo_button_says_what_it_takes_back(phone, game):
    def label():
        return phone.get(game).words("#plain [data-undo]")

    phone.play(game, A)
    assert label() == "Undo hand 1"
    phone.submit(f"{game}/adjust", {"seat": "1"})
    assert label() == "Undo points"
    phone.submit(f"{game}/call")
    assert label() == "Undo early end"
    phone.submit(f"{game}/hands/1", points(*B), "/hands/1")
    assert label() == "Undo correction"


def test_an_undo_for_a_sheet_that_has_gone_on_is_refused(phone, game):
    form = phone.get(phone.play(game, A)).form("/undo")
    phone.submit(f"{game}/hands/1", points(*B), "/hands/1")
    assert (phone.send(form).status, phone.taken(game)) == (409, [B])


def test_undo_goes_back_twenty_changes_and_then_takes_the_last_line(phone, game):
    phone.play(game, A)
    for hand in (B, C) * 11:
        phone.submit(f"{game}/hands/1", points(*hand), "/hands/1")
    for _ in range(20):
        phone.submit(game, action="/undo")
    assert (phone.taken(game), phone.get(game).words("[data-undo]")) == ([C], "Undo hand 1")
    phone.submit(game, action="/undo")
    assert phone.taken(game) == []
    phone.submit(game, action="/redo")
    assert phone.taken(game) == [C]


def test_a_forgotten_first_hand_follows_the_starting_totals(phone, db):
    away = Scripted(phone).starts(totals=[5, 6, 7, 8]).plays(A)
    for starting in away.game.starting_lines[:2]:
        away.does("hand", points=list(B), before=starting.id)
    assert [line.is_hand for line in away.sent().game.lines] == [False] * 4 + [True] * 3


def test_a_bare_result_takes_no_hand_ahead_of_it(phone):
    typed = {"player-0": "A", "player-1": "B", "player-2": "C"}
    game = phone.submit("/games/result", typed | {"total-0": 101, "total-1": 2, "total-2": 3})
    for way in (ByForms, ByOutbox):
        refusal = way(phone, game.location).does("hand", points=[13, 7, 6], before="result")
        assert "Only this game’s result is known" in refusal


def test_a_joining_is_not_removed_from_under_the_newcomers_penalty(phone, game, does):
    does("leave-or-join", name="Eli")
    does("adjust", seat=4, points=5)
    (joining,) = ids(phone, game, "seat_changes")
    assert "Eli was not at the table" in does("remove", line=joining)
