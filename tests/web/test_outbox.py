"""What the computer makes of the operations that one phone made by itself."""

import json
import random
import time
from datetime import date, datetime

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.formats.json_in import read_json_export
from scorekeeper.model import new_id
from tests.phone import FOUR
from tests.scripted import MINUTE, Clock, Scripted, milliseconds
from tests.web.routes import contents

A, B, C, D = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 1, 2, 3)
YEAR = 365 * 24 * 60 * MINUTE


@pytest.fixture
def away(phone, other_phone, game):
    return Scripted(other_phone).opens(phone.play(game, A))


def test_operations_are_made_in_order_logged_and_never_made_twice(phone, db, away, game):
    assert away.plays(B, C).undoes().corrects(1, D).send(reply_lost=True) == 200
    after = contents(db)
    assert (away.send(reply_lost=True), contents(db), phone.taken(game)) == (200, after, [D, B])
    assert (away.plays(C).send(), phone.taken(game)) == (200, [D, B, C])
    log = [each.text for each in phone.get(f"{game}/changes").html.select("ol b")]
    assert log[1:5] == ["Hand 1 corrected", "Hand 3 undone", "Hand 3 saved", "Hand 2 saved"]
    assert len(log) == 7


def test_a_late_retry_does_not_bring_back_an_undone_hand(phone, away, game):
    away.plays(B).send(reply_lost=True)
    phone.submit(game, action="/undo")
    assert (away.send(), phone.taken(game)) == (200, [A])


def test_a_whole_game_with_a_penalty_a_leaver_and_an_early_end_arrives_once(phone, db):
    away = Scripted(phone).starts((*FOUR, "Eli")).plays((*A, 0)).does("adjust", seat=2, points=26)
    away.does("leave-or-join", leaves=4).plays((*B, 0), (*D, 0)).undoes().does("call")
    assert [away.send(reply_lost=True), away.send(), db.table("games").count] == [200, 200, 1]
    played = phone.json(away.address)
    assert (played["totals"], played["winners"], played["called"]) == ([4, 35, 36, 3, 0], [3], True)


def test_420_waiting_hands_arrive(server):
    phone = server.phone()
    game = phone.start(target="1000", jack="on", jack_value="26")
    away = Scripted(phone, Clock(hours_ago=40)).opens(game)
    for number in range(420):
        turned = A[number % 4 :] + A[: number % 4]
        away.plays(turned, seating=[0, 1, 2, 3], jack=number % 4, no_tricks=[], sun=False)
    assert len(json.dumps(away.batch)) > 64 * 1024
    assert (away.send(), phone.json(game)["next"]["number"]) == (200, 421)
    assert (away.undoes().send(), len(phone.taken(game))) == (200, 419)


@pytest.mark.parametrize("year", [1970, 2036])
@pytest.mark.parametrize("put_right_since", [False, True])
def test_a_game_from_a_phone_with_a_wrong_clock_has_believable_times(phone, year, put_right_since):
    away = Scripted(phone, Clock(hours_ago=1))
    away.fast_by = round(datetime(year, 1, 5).timestamp() * 1000) - milliseconds()
    away.starts(totals=[5]).plays(A, B)
    away.sheet["adjustments"][0]["at"] = f"{year}-01-05T00:00:00+00:00"
    away.fast_by = 0 if put_right_since else away.fast_by
    sheet = away.sent().sheet
    times = [sheet["started_at"], *(line["at"] for line in sheet["adjustments"] + sheet["hands"])]
    ago = [time.time() - datetime.fromisoformat(each).timestamp() for each in times]
    assert ago == pytest.approx([0] * 4 if put_right_since else [3300, 3300, 3000, 2700], abs=200)
    assert sheet["date"] == str(datetime.fromisoformat(times[0]).astimezone().date())


def test_a_game_from_last_weekend_keeps_its_day(phone):
    away = Scripted(phone, Clock(hours_ago=6 * 24)).starts().plays(A)
    played_on = away.sheet["date"]
    assert away.sent().sheet["date"] == played_on < str(date.today())


def test_names_that_the_store_would_take_for_one_still_play(phone):
    away = Scripted(phone).starts().plays(A)
    away.sheet["players"] = ["Straße", "STRASSE", "\u200d", "x" * 50]
    assert away.sent().sheet["players"] == ["Straße", "STRASSE 2", "\u200d 3", "x" * 40]


def test_hands_with_no_sheet_follow_their_line_and_name_their_own_seats(phone, away, game):
    away.plays(B, seating=[1, 0, 2, 3]).plays(C)
    sent = {"id": away.sheet["id"], "after": away.line(1), "operations": away.operations}
    phone.play(game, (22, 0, 4, 0))
    assert [away.post(sent), away.post(sent)] == [200, 200]
    assert phone.taken(game) == [A, (22, 0, 4, 0), C]


def test_a_hand_with_no_sheet_is_kept_uncounted_once_the_game_is_over(phone, away, game):
    sent = {"id": away.sheet["id"], "after": "", "operations": away.plays(C).operations}
    phone.play(game, B, B, B, B)
    assert (away.post(sent), phone.json(game)["hands"][-1]["counted"]) == (200, False)


def test_a_correction_or_a_forgotten_hand_past_the_end_is_not_in_doubt(phone, away, game):
    away.plays(B, B, B).does("leave-or-join", name="Eli").plays((*C, 0))
    away.corrects(1, (0, 25, 1, 0, 0)).does("rules", target=90).sent()
    joining = away.game.seat_changes[0].id
    away.does("hand", points=[*D, 0], before=joining).does(
        "leave-or-join", line=joining, name="Fay"
    )
    assert (away.send(), phone.json(game)["players"][4], len(phone.taken(game))) == (200, "Fay", 6)


def test_a_refused_operation_is_named_with_its_reason_and_nothing_is_written(db, away):
    before = contents(db)
    assert (away.plays(B, (1, 2, 3, 4), C).send(), contents(db)) == (422, before)
    assert away.reply == {
        "fault": "That makes 10, 16 short. A hand holds 26 points.",
        "refused": away.operations[1]["id"],
    }


def test_a_stale_token_writes_nothing_and_brings_a_new_one(phone, away, game):
    reply = away.phone.client.post("/outbox", json=away.plays(B).batch)
    assert (reply.status_code, bool(reply.json["token"]), phone.taken(game)) == (422, True, [A])


def test_a_hand_for_a_game_in_the_bin_asks_whether_to_bring_it_back(phone, away, game):
    phone.submit(f"{game}/delete")
    assert "It was deleted" in away.plays(B).question().text
    assert (away.settle(), away.sheet["binned"], phone.taken(game)) == (200, False, [A, B])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda away: away.operations.clear(), "There must be operations"),
        (lambda away: away.operations.extend(away.operations), "an id of its own"),
        (lambda away: away.sheet.update(seating=[0, 0, 1, 2]), "each player one seat"),
        (lambda away: away.does("cheat"), "“kind” must be one of"),
        (lambda away: away.plays((13, 13, 0)), "each of the 4"),
        (lambda away: away.plays((13, 13, 0), seating=[0, 1, 2]), "The players have changed"),
        (lambda away: away.plays((*B, 0), seating=[0, 1, 2, 3, 4]), "The players have changed"),
        (lambda away: away.plays(B, queen=4), "at this table"),
        (lambda away: away.does("rules", jack=True).plays(B, jack=4), "at this table"),
        (lambda away: away.does("rules", no_tricks=True).plays(B, no_tricks=[4]), "at this table"),
        (lambda away: away.does("leave-or-join", name="Eli", total=-(10**8)), "Eli must start"),
    ],
)
def test_what_no_phone_could_have_made_is_refused(phone, away, game, spoil, message):
    spoil(away.plays(B))
    assert (away.send(), phone.taken(game)) == (422, [A])
    assert message in away.reply["fault"]


@pytest.mark.parametrize(
    "fields",
    [{"totals": [10**8, 2, 3]}, {"names": ["", "B", "C"]}, {"names": ["x" * 41, "B", "C"]}],
)
def test_a_result_is_held_to_the_limits_of_its_form(phone, fields):
    typed = {"player-0": "A", "player-1": "B", "player-2": "C"}
    game = phone.submit("/games/result", typed | {"total-0": 101, "total-1": 2, "total-2": 3})
    away = Scripted(phone).opens(game.location)
    away.does("result", **{"names": ["A", "B", "C"], "totals": [102, 2, 3]} | fields)
    assert (away.send(), phone.json(game.location)["totals"]) == (422, [101, 2, 3])


@pytest.mark.parametrize("text", ["", "[]", "{", "9" * 5000, "[" * 100_000], ids=len)
def test_a_body_that_is_no_batch_is_refused(away, text):
    assert away.post(text) == 422


def test_no_body_yields_a_500_or_a_game_that_cannot_be_read(phone, data_dir, away, game):
    chance = random.Random(26)
    odd = [None, True, -1, 0, 3, 99, 10**8, 9 * 10**13, 10**30, 1.5, "", "x", "start", "\ud800"]
    odd += ["call", "\x00", "x" * 3000, [], [0], [[]], {}, {"\ud800": 1}]
    away.does("leave-or-join", name="Eli", total=3, after=1).does(
        "turn", direction="hold", dealer=1
    )
    away.does("adjust", seat=1, points=3, reason="Revoke").plays((*A, 0)).undoes().sent()
    away.plays((*B, 0), seating=[0, 1, 2, 3, 4], queen=1).corrects(2, (*D, 0)).undoes()
    away.does("put-back", line=away.operations[0]["id"], how="both").does("rules", target=200)
    away.does("leave-or-join", leaves=0, name="Fay", start="lowest").does("details", note="Late")
    away.does("player", seat=1, name="Gus").does("seats", seat=[1, 2, 3, 4, 5]).does("call")
    fresh = Scripted(phone).starts(ids=["a"], follows=away.sheet["id"], held={"x": True}).plays(A)
    bare = {"id": away.sheet["id"], "after": "start", "operations": away.operations[:1]}

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key]) if isinstance(value[key], dict | list) else ()

    statuses = set()
    for batch in [away.batch, away.batch, fresh.batch, bare] * 75:
        text = json.dumps(batch | {"sent": milliseconds(), "choices": {}, "confirmed": False})
        body = json.loads(text.replace(away.own, new_id(6)).replace(fresh.own, new_id(6)))
        for holder, key in chance.sample(list(places(body)), chance.choice((1, 1, 2))):
            holder[key] = chance.choice(odd)
        statuses.add(away.post(body))
        assert statuses <= {200, 404, 409, 422}, body
    assert (statuses >= {200, 409, 422}, phone.get(game).status) == (True, 200)
    exported = b"".join(export(data_dir, "json")).decode()
    assert read_json_export(exported, lambda *_: None).games


@pytest.mark.parametrize(("at", "sent"), [(3, 9 * 10**13), (9 * 10**13, 3), (10**18, None)])
def test_no_clock_puts_a_hand_in_the_future_or_the_far_past(away, at, sent):
    away.plays(B).operations[0]["at"] = at
    assert away.send(sent=sent) == 200
    saved = datetime.fromisoformat(away.sheet["hands"][1]["at"])
    assert saved.timestamp() == pytest.approx(time.time(), abs=600)


def test_an_id_that_is_half_a_character_does_no_harm(phone, away, game):
    away.plays(B).operations[0]["id"] += "\ud800"
    assert (away.post(away.batch), away.post(away.batch), phone.taken(game)) == (200, 200, [A, B])


def test_a_batch_that_no_weekend_reaches_is_refused_at_once(phone, away, game):
    for _ in range(2000):
        hand = away.plays(B, wait=1).operations[-1]["id"]
        away.does("undo", 1, line=hand)
    assert (away.send(), "At most 1,000 changes" in away.reply["fault"]) == (422, True)


def test_a_moon_is_undone_and_redone_in_the_batch_that_enters_it(phone, away, game):
    away.plays((0, 26, 0, 0), B).undoes().undoes()
    assert (away.send(), phone.submit(game, action="/redo").status) == (200, 303)
    assert phone.taken(game) == [A, (0, 26, 0, 0)]
