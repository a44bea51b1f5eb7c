import json

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.data_dir import DataDir
from scorekeeper.model import Player, clean_name
from scorekeeper.store import players as stored
from scorekeeper.store.connection import writing
from tests.importer.install import take
from tests.phone import players

BLANKS = ["\u3164", "\u2800", "\uffa0", "\u115f\u1160", "\ufe0f", "\u034f", "\u2800 \u200d\u3164"]


@pytest.fixture
def edit(db, game):
    return f"/players/{stored.named(db, 'Ann').id}/edit"


@pytest.mark.parametrize("blank", BLANKS)
def test_a_name_that_looks_blank_is_refused(phone, edit, blank):
    new_game = phone.submit("/games/new", players("Ann", "Bob", blank, "Dev"))
    for page in (new_game, phone.submit(edit, {"name": blank})):
        assert (page.status, page.words("#fault")) == (422, "A player needs a name.")


@pytest.mark.parametrize("name", ["❤\ufe0f", "⠁⠝⠝\u2800⠃", "민준", "?", "\U0001fae9"])
def test_a_name_with_anything_to_see_is_taken(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_blank_name_that_was_stored_earlier_still_imports(data_dir, db, game, tmp_path, format):
    with writing(db):
        stored.update(db, Player(stored.named(db, "Ann").id, "\u3164"))
    elsewhere = DataDir.at(tmp_path / "elsewhere")
    take(elsewhere, b"".join(export(data_dir, format)))
    assert json.loads(b"".join(export(elsewhere, "json")))["games"][0]["players"][0] == "\u3164"


def test_a_stale_form_does_not_undo_a_rename(phone, other_phone, game, edit):
    stale = phone.get(edit).form()
    other_phone.submit(edit, {"name": "Annie"})
    page = phone.send(stale, {"hidden": "on"})
    assert (page.status, "now Annie" in page.words("#fault")) == (409, True)
    assert phone.json(game)["players"][0] == "Annie"
    assert (page.form().fields["name"], page.form().fields["hidden"]) == ("Ann", "on")
    assert phone.send(page.form(), {"name": "Annie"}).status == 303


def test_a_stale_form_keeps_the_name_typed_and_does_not_undo_hiding(phone, other_phone, edit):
    stale = phone.get(edit).form()
    other_phone.submit(edit, {"hidden": "on"})
    page = phone.send(stale, {"name": "Anna"})
    assert (page.status, "hidden" in page.words("#fault")) == (409, True)
    assert page.form().fields["name"] == "Anna"
    assert phone.get(edit).form().fields["hidden"] == "on"


def test_a_rename_sent_twice_is_no_conflict(phone, edit):
    form = phone.get(edit).form()
    assert [phone.send(form, {"name": "Anna"}).status for _ in range(2)] == [303, 303]
