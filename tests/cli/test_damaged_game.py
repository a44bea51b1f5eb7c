"""One damaged game is named, and costs no other."""

import json
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.actions.backups import restore
from scorekeeper.actions.exporting import export
from scorekeeper.actions.integrity import damaged_games
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.stats import summary
from scorekeeper.store.connection import opened
from scorekeeper.web import create_app
from tests.damage import (
    ENDS_IT,
    change_bytes,
    command,
    exported,
    finish_game,
    games_in,
    id_of,
    run_sql,
)
from tests.importer.install import take
from tests.importer.samples import SHEETS
from tests.phone import Phone
from tests.played_once import played_once

NAMED = "Ann, Bob, Cleo and Eli"
ONE_BYTE = {
    "no longer JSON": (b"[5,14,6,1]", b"[5,14,6,1x"),
    "no longer text": (b"[5,14,6,1]", b"[5,\xff4,6,1]"),
    "no longer 26": (b"[5,14,6,1]", b"[5,14,7,1]"),
    "a seat too few": (b"[5,14,6,1]", b"[5,14,6.1]"),
    "the queen elsewhere": (b"[5,14,6,1],1", b"[5,14,6,1],8"),
    "another kind": (b'hand",[5,14', b'band",[5,14'),
    "an adjustment": (b'7,"Revoke"', b'9,"Revoke"'),
    "a house rule": (b'"target":41', b'"target":01'),
}


@pytest.fixture
def unlucky(phone, data_dir):
    return played_once(play_unlucky, phone, data_dir)


@pytest.fixture
def unlucky_and_sound(phone, data_dir):
    return played_once(play_both, phone, data_dir)


def play_both(phone):
    return play_unlucky(phone), finish_game(phone)


def play_unlucky(phone):
    game = phone.play(phone.start(("Ann", "Bob", "Cleo", "Eli"), target="41"), (5, 14, 6, 1))
    phone.submit(f"{game}/adjust", {"seat": 1, "points": 7, "reason": "Revoke"})
    return phone.play(game, *ENDS_IT)


def damage(data_dir, how="no longer 26"):
    change_bytes(data_dir.database, *ONE_BYTE[how])


def after_a_restart(data_dir):
    """Until then, the standings have the games as they were read before the damage."""
    return Phone.of(create_app(data_dir.folder)).join(data_dir.key())


@pytest.mark.parametrize("how", ONE_BYTE)
def test_it_is_named_and_all_else_is_read_and_exported(data_dir, phone, unlucky_and_sound, how):
    unlucky, sound = unlucky_and_sound
    damage(data_dir, how)
    page = phone.get(unlucky)
    assert (page.status, NAMED in page.text, id_of(unlucky) in page.text) == (503, True, True)
    for path in ("/", sound, "/games", "/games/new", "/players", "/data"):
        assert phone.get(path).status == 200, path
    assert NAMED in phone.get("/data").words("[data-damaged]")
    everything = json.loads(phone.get("/data/export.json").body)
    assert [game["id"] for game in everything["games"]] == [id_of(sound)]
    assert [game["id"] for game in everything["left_out"]] == [id_of(unlucky)]
    assert id_of(sound).encode() in phone.get("/data/export.csv").body


def test_a_damaged_log_names_its_game(data_dir, phone, unlucky):
    run_sql(data_dir.database, "UPDATE changes SET at = 'x' || at")
    page = phone.get(f"{unlucky}/changes")
    assert (page.status, NAMED in page.text) == (503, True)


def test_a_read_that_fails_halfway_leaves_no_lock(data_dir, unlucky):
    run_sql(data_dir.database, "UPDATE changes SET at = 'x' || at")
    with opened(data_dir.database) as db:
        (failure,) = damaged_games(db)  # which holds on to the read that failed
    with closing(sqlite3.connect(data_dir.database, timeout=0)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
    assert failure.game_id == id_of(unlucky)


def test_the_game_before_a_damaged_rematch_still_opens(data_dir, phone):
    first = finish_game(phone)
    phone.play(phone.submit(first, action="/rematch").location, (5, 14, 6, 1))
    damage(data_dir)
    assert phone.get(first).status == 200


def test_lists_say_what_they_leave_out_and_a_change_mends_a_summary(data_dir, phone, unlucky):
    finish_game(phone)
    run_sql(data_dir.database, "UPDATE games SET summary = '[[1]]' WHERE id = ?", id_of(unlucky))
    phone = after_a_restart(data_dir)
    for path in ("/games", "/players"):
        assert NAMED in phone.get(path).words("[data-damaged]")
    phone.submit(f"{unlucky}/recap", {"note": "At the lake"})
    assert "2 finished games" in phone.get("/players").text


def test_it_does_not_stop_the_summaries_being_rebuilt(data_dir, phone, unlucky, monkeypatch):
    finish_game(phone)
    damage(data_dir)
    run_sql(data_dir.database, "UPDATE games SET summary = 'of another shape'")
    monkeypatch.setattr(summary, "VERSION", "next")
    assert "1 finished game" in after_a_restart(data_dir).get("/players").text


def test_the_commands_name_it_and_spare_earlier_copies(data_dir, phone, unlucky, tmp_path):
    copies = {"backup": tmp_path / "stick.db", "export": tmp_path / "all.json"}
    for path in copies.values():
        path.write_text("earlier")
    damage(data_dir)
    for word, path in copies.items():
        done = command(data_dir, word, path)
        assert (done.returncode, id_of(unlucky) in done.stderr) == (1, True)
        assert path.read_text() == "earlier"
    done = command(data_dir, "export", tmp_path / "new.csv")
    assert (done.returncode, f"The game of {NAMED}" in done.stderr) == (0, True)


def test_play_goes_on_and_importing_the_backup_loses_nothing(data_dir, phone, unlucky):
    (daily,) = data_dir.backups.iterdir()
    good = daily.read_bytes()
    damage(data_dir)
    later = finish_game(phone)
    assert NAMED in phone.get("/").words("[data-backup-failed]")
    assert [path.read_bytes() for path in data_dir.backups.iterdir()] == [good]

    command(data_dir, "import", daily)
    assert exported(data_dir).keys() == {id_of(unlucky), id_of(later)}
    assert not phone.get("/").html.select("[data-backup-failed]")


def test_a_backup_that_holds_it_replaces_no_sound_database(data_dir, phone, unlucky, tmp_path):
    sound = finish_game(phone)
    (daily,) = data_dir.backups.iterdir()
    change_bytes(daily, *ONE_BYTE["no longer 26"])
    with pytest.raises(Refusal, match=NAMED):
        restore(data_dir, daily)
    assert phone.get(unlucky).status == 200
    elsewhere = DataDir.at(tmp_path / "elsewhere")
    assert NAMED in command(elsewhere, "restore", daily).stdout
    assert id_of(sound).encode() in b"".join(export(elsewhere, "csv"))


def test_damage_to_the_record_of_an_import_stops_neither_the_page_nor_the_next(data_dir, phone):
    sheet = (SHEETS / "points.csv").read_bytes()
    take(data_dir, sheet)
    run_sql(data_dir.database, "UPDATE imports SET at = 'x' || at")
    run_sql(data_dir.database, "UPDATE sources SET source = 'x' || source")
    assert phone.get("/data").status == 200
    take(data_dir, sheet)
    assert len(games_in(data_dir.database)) == 1
