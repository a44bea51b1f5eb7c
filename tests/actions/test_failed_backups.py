"""No good copy is replaced by a worse one, and a failure is said."""

import shutil

import pytest

from scorekeeper.actions.backups import back_up, prepare, restore
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.store.connection import StorageError
from scorekeeper.web import create_app
from tests.damage import (
    HAND,
    change_bytes,
    command,
    exported,
    finish_game,
    games_in,
    id_of,
    patch_file,
    zero_page_of,
)
from tests.phone import Phone, points
from tests.played_once import played_once


def warning(phone):
    return phone.get("/").html.select_one("[data-backup-failed]")


def test_the_home_page_warns_from_a_failed_backup_until_one_succeeds(data_dir, phone, game):
    assert not warning(phone)
    data_dir.backups.write_text("in the way")
    phone.play(game, HAND)
    assert "backups" in warning(phone).text
    assert warning(Phone.of(create_app(data_dir.folder)).join(data_dir.key()))
    data_dir.backups.unlink()
    phone.play(game, HAND)
    assert not warning(phone)


def test_damage_while_serving_is_not_copied_over_the_days_backup(data_dir, phone):
    finish_game(phone)
    (daily,) = data_dir.backups.iterdir()
    good = daily.read_bytes()
    zero_page_of(data_dir.database, "sources")  # which playing never reads
    finish_game(phone)
    assert [path.read_bytes() for path in data_dir.backups.iterdir()] == [good]
    assert "damaged" in warning(phone).text
    assert command(data_dir, "restore", daily).returncode == 0
    assert not warning(phone)


def test_the_failure_is_logged(data_dir, phone, caplog):
    zero_page_of(data_dir.database, "sources")
    finish_game(phone)
    assert "backup could not be made: The database is damaged" in caplog.text


def test_an_older_database_put_in_by_hand_costs_the_days_backup_no_game(data_dir, phone, tmp_path):
    first = played_once(finish_game, phone, data_dir)
    shutil.copy(data_dir.database, tmp_path / "older.db")
    second = finish_game(phone)
    shutil.copy(tmp_path / "older.db", data_dir.database)
    third = finish_game(phone)
    kept = [games_in(path) for path in sorted(data_dir.backups.iterdir())]
    assert kept == [{id_of(first), id_of(second)}, {id_of(first), id_of(third)}]


def test_a_letter_that_changed_by_itself_leaves_the_earlier_backup(data_dir, phone):
    phone.submit(f"{finish_game(phone)}/recap", {"note": "At the lake"})
    finish_game(phone)
    change_bytes(data_dir.database, b"At the lake", b"At the l\xffke")
    finish_game(phone)
    older, daily = (path.read_bytes() for path in sorted(data_dir.backups.iterdir()))
    assert (b"At the lake" in older, b"At the lake" in daily) == (True, False)


def test_ordinary_changes_leave_one_backup(data_dir, phone):
    game = played_once(finish_game, phone, data_dir)
    phone.submit(game, action="/undo")
    player = phone.get(f"{finish_game(phone)}/recap").html.select_one(".order a")["href"]
    phone.submit(f"{player}/edit", {"name": "Someone else"})
    phone.submit(f"{game}/delete")
    finish_game(phone)
    assert len(list(data_dir.backups.iterdir())) == 1


def test_backup_keeps_a_file_that_has_more_and_says_so(data_dir, phone, tmp_path):
    first = played_once(finish_game, phone, data_dir)
    back_up(data_dir, tmp_path / "early.db")
    second = finish_game(phone)
    back_up(data_dir, tmp_path / "stick.db")
    restore(data_dir, tmp_path / "early.db")
    said = command(data_dir, "backup", tmp_path / "stick.db").stdout
    (older,) = tmp_path.glob("stick-older-*.db")
    assert str(older) in said
    assert (games_in(tmp_path / "stick.db"), id_of(second) in games_in(older)) == (
        {id_of(first)},
        True,
    )


def test_backup_keeps_a_file_whose_game_went_on_differently(data_dir, phone, game, tmp_path):
    back_up(data_dir, tmp_path / "early.db")
    phone.play(game, (4, 13, 6, 3))
    assert back_up(data_dir, tmp_path / "stick.db") is None
    restore(data_dir, tmp_path / "early.db")
    phone.play(game, (0, 22, 4, 0))
    assert b"[4,13,6,3]" in back_up(data_dir, tmp_path / "stick.db").read_bytes()


def test_a_database_with_no_games_replaces_no_backup(data_dir, game, tmp_path):
    back_up(data_dir, tmp_path / "stick.db")
    wrong_folder = DataDir.at(tmp_path / "wrong")
    prepare(wrong_folder)
    with pytest.raises(Refusal, match="no games"):
        back_up(wrong_folder, tmp_path / "stick.db")
    assert games_in(tmp_path / "stick.db") == {id_of(game)}


def test_the_pages_say_when_the_games_were_backed_up(phone, game):
    assert "no backup yet" in phone.get("/data").words("#backup")
    assert phone.get("/").words("#kept") == "1 game, not backed up yet"
    finish_game(phone)
    assert "last backup was made on" in phone.get("/data").words("#backup")
    assert phone.get("/").words("#kept") == "2 games, backed up today"


def test_a_download_is_of_now_and_the_days_backup_follows_a_correction(data_dir, phone, tmp_path):
    game = finish_game(phone)
    phone.submit(f"{game}/hands/1", points(20, 0, 1, 5), "/hands/1")
    running = phone.play(phone.start(), HAND)
    (tmp_path / "saved.db").write_bytes(phone.get("/data/backup.db").body)
    assert id_of(running) in games_in(tmp_path / "saved.db")
    for file in (tmp_path / "saved.db", *data_dir.backups.iterdir()):
        restore(elsewhere := DataDir.at(tmp_path / file.stem), file)
        assert exported(elsewhere)[id_of(game)]["totals"] == [40, 3, 3, 6]


def test_the_days_backup_follows_a_new_name(data_dir, phone):
    player = phone.get(f"{finish_game(phone)}/recap").html.select_one(".order a")["href"]
    phone.submit(f"{player}/edit", {"name": "Someone else"})
    assert b"Someone else" in next(data_dir.backups.iterdir()).read_bytes()


def test_a_header_that_says_read_only_is_not_backed_up_but_can_be_restored_over(data_dir, phone):
    played_once(finish_game, phone, data_dir)
    (daily,) = data_dir.backups.iterdir()
    patch_file(data_dir.database, 18, b"\x03")
    with pytest.raises(StorageError, match="read-only"):
        back_up(data_dir, daily)
    restore(data_dir, daily)
    assert phone.json(finish_game(phone))["over"]
