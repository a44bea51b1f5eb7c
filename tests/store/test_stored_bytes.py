"""Stored spellings stay readable, whatever becomes of the classes behind them.

`released/submitted.db` was written by the first release from the forms in `submitted.json`.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from scorekeeper.actions.editing import digest
from scorekeeper.hearts.entries import Adjustment, Hand, Written
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Summary
from scorekeeper.store import columns
from scorekeeper.store.connection import opened
from scorekeeper.web import create_app
from tests.phone import Phone
from tests.web.routes import contents

RELEASED = Path(__file__).parent / "released"
HAND = Hand((13, 13, 0, 0), 1, 2, (3,))


@dataclass(frozen=True, slots=True)
class GrownHand(Hand):
    added_later: int = 0


def test_every_form_that_the_first_release_saved_is_known_when_it_is_retried(data_dir):
    data_dir.create()
    shutil.copy(RELEASED / "submitted.db", data_dir.database)
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    token = phone.get("/games/new").form().fields["csrf_token"]
    forms = json.loads((RELEASED / "submitted.json").read_bytes())
    with opened(data_dir.database) as db:
        before = contents(db)
        for address, fields in forms:
            assert phone.request("POST", address, {**fields, "csrf_token": token}).status == 303
        assert (len(forms), contents(db)) == (20, before)


def test_a_digest_is_spelled_as_version_5_stores_it():
    assert digest("game", "seats", {"seat": [2, 0], "note": "Zoë"}) == "f1666e456a64f59f"


def test_what_was_stored_without_the_newer_fields_has_their_defaults():
    assert columns.load_entry('["adjustment",1,13,"Revoke"]') == Adjustment(1, 13, "Revoke", False)
    assert columns.load_rules('{"target":100,"jack":true}') == HouseRules(jack=True, jack_value=10)


def test_a_field_added_to_a_record_changes_no_stored_byte():
    grown = GrownHand(HAND.points, HAND.queen, HAND.jack, HAND.no_tricks)
    assert columns.dump_entry(grown) == columns.dump_entry(HAND)


@pytest.mark.parametrize(
    ("kind", "record", "text"),
    [
        ("entry", HAND, '["hand",[13,13,0,0],1,2,[3],false,null]'),
        ("entry", Hand((0, 26, 0), 1, 1, (), True, "add"), '["hand",[0,26,0],1,1,[],true,"add"]'),
        ("entry", Adjustment(1, 13, "Zoë"), '["adjustment",1,13,"Zo\\u00eb",false]'),
        ("entry", Adjustment(1, 26, "", True), '["adjustment",1,26,"",true]'),
        ("entry", Written((1, -2, 3)), '["written",[1,-2,3]]'),
        ("turns", (Turn(3, "hold", 2, "k3v9"),), '[[3,"hold",2,"k3v9"]]'),
        (
            "rules",
            HouseRules(),
            '{"target":100,"moon":"add","sun":52,"jack":false,"no_tricks":false,'
            '"exact_reset":false,"ties":"play_on","passing":"standard","removed":"diamond",'
            '"lead":"lowest_club","jokers":0,"break_hearts":true,"first_trick":"no_points",'
            '"jack_value":10,"no_tricks_value":5,"reset_to":"half","hand_limit":0}',
        ),
        (
            "summary",
            Summary((1,), (0,), True, False, 2, 3, 4, (5,), (6,), (7,), (8,), (9,), (10,)),
            "[[1],[0],true,false,2,3,4,[5],[6],[7],[8],[9],[10],[],[],[],[],[]]",
        ),
    ],
)
def test_columns(kind, record, text):
    assert getattr(columns, f"dump_{kind}")(record) == text
    assert getattr(columns, f"load_{kind}")(text) == record
