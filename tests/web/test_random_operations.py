"""Seeded operations of every kind: by forms, by the outbox, and from three phones at once."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from bs4 import BeautifulSoup

from scorekeeper.actions.backups import back_up, restore
from scorekeeper.actions.operations import KINDS
from scorekeeper.formats.json_out import entered_json
from scorekeeper.hearts.entries import Hand
from tests.effort import rounds
from tests.phone import Phone, points
from tests.random_operations import random_operation, random_operations, replayed, tried
from tests.scripted import Clock, Scripted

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
    assert done == KINDS.keys() - {"result"}  # which is for a game that has no hands
    assert refused >= KINDS.keys() - {"start", "delete", "restore", "compare", "details"}


@pytest.mark.parametrize("seed", SEEDS)
def test_forms_make_the_sheet_that_the_operations_stand_for(phone, seed):
    table, operations = random_operations(seed)
    more = {"dealer": table["first_dealer"], "day": table["date"]}
    address = phone.start(table["players"], **typed(table["rules"]), **more)
    token = {"csrf_token": phone.get("/games/new").form().fields["csrf_token"]}
    before = None
    for operation, refusal, game in replayed(table, operations):
        if operation["kind"] not in ("start", "compare", "result"):
            path, fields = as_form(operation, before)
            page = phone.request("POST", f"{address}/{path}", fields | token)
            assert page.status in ((409, 422) if refusal else (303,)), (operation, refusal)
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


def hands_on(game, removed_too=False):
    """The points of each hand, in an order that no change of seats disturbs."""
    lines = game.lines if removed_too else game.standing_lines
    hands = (line.entry.points for line in lines if isinstance(line.entry, Hand))
    return Counter(tuple(sorted(taken for taken in each if taken)) for each in hands)


def deliver(away, chance):
    """Sends what waits, and answers any question at random. True if there was one."""
    choices = {}
    for _ in range(3):  # saying that two games are one can lead to a second question
        status = away.send(chance.random() < 0.25, choices=choices, confirmed=True)
        if status != 409:
            assert status == 200, away.reply
            return bool(choices)
        for row in BeautifulSoup(away.reply["question"], "lxml").select(".doubt"):
            radio = chance.choice(row.select("input") + row.select("[checked]"))
            choices.setdefault(radio["name"], radio["value"])
    raise AssertionError("The question is asked again and again.")


@pytest.mark.parametrize("seed", SEEDS)
def test_three_phones_lose_no_hand_and_double_none_unasked(app, db, data_dir, tmp_path, seed):
    chance, clock = random.Random(seed), Clock(step=150_000)
    *phones, onlooker = [Scripted(Phone.of(app).join(data_dir.key()), clock) for _ in range(4)]
    address = phones[0].starts(target=500).sent().address
    for each in phones:
        each.opens(address)
    back_up(data_dir, tmp_path / "copy.db")
    for _ in range(60):
        away, luck = chance.choice(phones), chance.random()
        if luck < 0.02:
            restore(data_dir, tmp_path / "copy.db")
        elif luck < 0.6:
            seen = away.game
            kind, fields = random_operation(seen, chance)
            if tried(seen, away.does(kind, **fields).operations[-1])[0]:
                away.operations.pop()
            elif kind == "hand" and "before" not in fields:  # which another may enter too
                other = chance.choice(phones)
                if other is not away and not other.game.sheet.over:
                    seen = other.game
                    if tried(seen, other.does(kind, 5000, **fields).operations[-1])[0]:
                        other.operations.pop()
        else:
            mine, theirs = away.does("compare").game, onlooker.opens(address).game
            is_known = "SELECT 1 FROM submissions WHERE id = ?"
            new = {
                o["id"] for o in away.operations if not db.execute(is_known, [o["id"]]).fetchone()
            }
            asked = deliver(away, chance)
            if away.reply["base"]["id"] != theirs.id:  # the table has agreed to two games
                assert asked
                away.opens(address)
                continue
            merged = onlooker.opens(address).game
            assert {line.id for line in theirs.lines} <= {line.id for line in merged.lines}
            entered = replace(mine, lines=tuple(line for line in mine.lines if line.id in new))
            assert hands_on(entered).keys() <= hands_on(merged, removed_too=True).keys()
            if not asked:
                assert_no_double(merged, mine, theirs)


def assert_no_double(merged, mine, theirs):
    """Two hands that are the same and seconds apart stand only if one side had both."""
    hands = [line for line in merged.standing_lines if isinstance(line.entry, Hand)]
    for one, other in combinations(hands, 2):
        if one.entry == other.entry and abs(one.at - other.at).total_seconds() < 60:
            assert any(game.line(one.id) and game.line(other.id) for game in (mine, theirs))
