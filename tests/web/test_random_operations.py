"""Seeded operations of every kind: by forms and by the outbox, and each undone."""

import random

import pytest

from scorekeeper.actions.operations import KINDS
from scorekeeper.formats.json_out import entered_json
from tests.effort import rounds
from tests.phone import points
from tests.random_operations import random_operations, replayed
from tests.scripted import Scripted

SEEDS = range(rounds(3))


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(each) for key, each in value.items() if key != "at"}
    return [*map(without_times, value)] if isinstance(value, list) else value


def assert_same(sheet, game):
    expected = without_times(entered_json(game) | {"binned": game.binned})
    del expected["id"], expected["started_at"]
    assert without_times({key: sheet[key] for key in expected}) == expected


def as_form(operation, game):
    """The address under the game's, and the fields, of the form that stands for an operation."""
    kind, fields = operation["kind"], dict(operation["fields"])
    line = fields.get("line")
    if kind in ("hand", "correct"):
        fields |= points(*fields.pop("points")) | {"seating": "".join(map(str, fields["seating"]))}
        fields["after"] = game.hand_lines[-1].id if game.hand_lines else "start"
    elif kind == "seats":
        fields = {f"seat-{seat}": first for seat, first in enumerate(fields["seat"])}
    address = {
        "hand": f"lines/{fields['before']}/before" if "before" in fields else "hands",
        "correct": "hands/1",
        "remove": f"lines/{line}/remove",
        "put-back": f"lines/{line}/put-back",
        "details": "recap",
    }.get(kind, kind)
    return address, typed(fields) | {"submission": operation["id"]}


def typed(fields):
    switches = {name: "on" if v else "off" for name, v in fields.items() if isinstance(v, bool)}
    return {name: value for name, value in fields.items() if value is not None} | switches


def test_the_lists_have_every_kind_and_some_of_each_are_refused():
    done, refused = set(), set()
    for seed in range(40):
        for operation, refusal, _ in replayed(*random_operations(seed)):
            (refused if refusal else done).add(operation["kind"])
    assert done == KINDS.keys() - {"result", "redo"}  # for a bare result, and after an Undo
    assert refused >= KINDS.keys() - {
        "start",
        "delete",
        "restore",
        "compare",
        "details",
        "redo",
        "resume",
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_forms_make_the_sheet_that_they_stand_for_and_undo_reverses_each(phone, seed):
    table, operations = random_operations(seed)
    address = phone.start(
        table["players"], **typed(table["rules"]), dealer=table["first_dealer"], day=table["date"]
    )
    token = {"csrf_token": phone.get("/games/new").form().fields["csrf_token"]}

    def post(path, fields=None):
        return phone.request("POST", f"{address}/{path}", (fields or {}) | token).status

    before = None
    for operation, refusal, game in replayed(table, operations):
        kind, line = operation["kind"], operation["fields"].get("line")
        if kind == "undo" or line == "call":  # these take a line, as no form does
            kind = "call" if kind != "undo" else "resume" if line == "call" else "remove"
        if kind not in ("start", "compare", "result") and (line or kind != "remove"):
            was = phone.json(address)
            status = post(*as_form(operation | {"kind": kind}, before))
            assert status in ((409, 422) if refusal else (303,)), (operation, refusal)
            if game != before and kind not in ("delete", "restore"):
                assert (post("undo"), phone.json(address)) == (303, was), operation
                assert post("redo") == 303
            assert_same(phone.poll(address), game)
        before = game


@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_the_outbox_in_batches_of_any_length(phone, seed):
    chance, away = random.Random(seed), Scripted(phone)
    away.sheet, operations = random_operations(seed)
    for operation, refusal, game in replayed(away.sheet, operations):
        away.operations.append(operation)
        if refusal:
            assert away.send() == 422
            assert away.reply == {"fault": refusal, "refused": away.operations.pop()["id"]}
        elif chance.random() < 0.4:
            assert away.send(reply_lost=chance.random() < 0.3) == 200, away.reply
            assert_same(away.reply["base"], game)
    assert_same(away.does("compare").sent().sheet, game)
