"""Games in a download's instance/ come to the user's data folder, once."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.data_dir import DataDir
from scorekeeper.importer import moving
from scorekeeper.network import Address
from scorekeeper.web import create_app
from tests.damage import files_in, finish_game, games_in, id_of, zero_page_of
from tests.phone import Phone
from tests.server import free_port

RELEASED = Path(__file__).parents[1] / "store" / "released"


@pytest.fixture
def instance(data_dir, migrated, monkeypatch):
    """Where `phone` plays, as it did under an earlier release."""
    monkeypatch.setattr(moving, "INSTANCE", data_dir)
    if not (data_dir.folder / "address").exists():
        data_dir.remember_served(Address("127.0.0.1", free_port()), gated=True)
    return data_dir


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_DATA")
    monkeypatch.setattr("scorekeeper.data_dir.user_data_path", lambda *_, **__: tmp_path / "own")
    return DataDir.at()


def invoke(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def test_they_come_with_their_key_and_backups_and_leave_a_note(phone, instance, own):
    game, key = finish_game(phone), instance.key()
    backups = files_in(instance.backups)
    again = Phone.of(create_app())
    again.client.set_cookie("scorekeeper_key", phone.client.get_cookie("scorekeeper_key").value)
    assert (again.json(game)["over"], own.key()) == (True, key)
    assert set(backups.values()) <= set(files_in(own.backups).values())
    assert str(own.folder) in (instance.folder / moving.NOTE).read_text()
    assert not instance.database.exists()

    again.submit(f"{game}/delete")
    assert json.loads(invoke("export").stdout)["games"] == []  # so they came only once


@pytest.mark.parametrize("version", range(1, 6))
def test_any_command_finds_the_games_of_any_release(instance, own, version):
    instance.create()
    shutil.copy(RELEASED / f"version-{version}.db", instance.database)
    expected = json.loads((RELEASED / f"version-{version}.json").read_text("utf-8"))["games"]
    found = json.loads(invoke("export").stdout)["games"]
    assert [(g["id"], g["totals"]) for g in found] == [(g["id"], g["totals"]) for g in expected]


def test_where_both_places_have_games_none_is_lost(phone, instance, own):
    there = finish_game(Phone.of(create_app(own.folder)).join(own.key()))
    here, key = finish_game(phone), own.key()
    create_app()
    assert (games_in(own.database), own.key()) == ({id_of(here), id_of(there)}, key)
    assert games_in(next(own.backups.glob("before-move-*.db"))) == {id_of(here)}


def test_a_damaged_database_is_left_where_it_is_until_it_is_restored(phone, instance, own):
    game = finish_game(phone)
    zero_page_of(instance.database, "lines")
    refused = invoke("export")
    assert (refused.exit_code, own.database.exists()) == (1, False)
    assert f"--data {instance.folder}" in refused.stderr
    invoke("restore", next(instance.backups.iterdir()), "--data", instance.folder)
    assert id_of(game) in invoke("export").stdout


def test_a_portable_copy_is_never_moved(phone, instance, own):
    game = finish_game(phone)
    create_app(instance.folder)
    create_app()
    assert (games_in(instance.database), games_in(own.database)) == ({id_of(game)}, set())


def test_nothing_is_moved_to_a_folder_that_is_named(phone, instance, tmp_path):
    finish_game(phone)
    create_app()  # SCOREKEEPER_DATA names one
    create_app(tmp_path / "named")
    assert instance.database.exists()


def test_where_both_have_another_sheet_of_one_game_the_other_goes_to_the_bin(phone, instance, own):
    game = phone.play(phone.start(), (4, 13, 6, 3))
    invoke("import", instance.database, "--data", own.folder)
    there = Phone.of(create_app(own.folder)).join(own.key())
    there.play(game, (0, 22, 4, 0))
    phone.play(game, (20, 1, 2, 3))
    exported = json.loads(invoke("export").stdout)
    totals = [each["totals"] for each in exported["games"] + exported["bin"]]
    assert totals == [[4, 35, 10, 3], [24, 14, 8, 6]]


def test_nothing_is_moved_from_under_a_release_that_is_still_running(server, instance, own):
    game = finish_game(server.phone())
    refused = invoke("export")
    assert (refused.exit_code, "still running" in refused.stderr) == (1, True)
    assert server.phone().json(game)["over"]
