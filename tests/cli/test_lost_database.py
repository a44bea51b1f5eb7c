"""Lost games are never shown as a fresh start, and never copied over a good backup."""

import json
import os
import shutil
import subprocess

import pytest

from scorekeeper.actions.backups import prepare
from scorekeeper.actions.exporting import export
from scorekeeper.store.connection import StorageError
from tests.damage import (
    change_bytes,
    command,
    files_in,
    finish_game,
    id_of,
    run_sql,
    suggested,
    zero_page_of,
)
from tests.played_once import played_once
from tests.server import SCOREKEEPER, run

SERVE = ("serve", "--host", "127.0.0.1", "--port", 0, "--no-browser")
LOSSES = {
    "cut to nothing": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
    "a page zeroed": lambda path: zero_page_of(path, "lines"),
    "a migration misspelled": lambda path: change_bytes(path, b"applied_at", b"applied_et"),
    "a link misspelled": lambda path: change_bytes(path, b"imports (id)", b"imparts (id)"),
    "a column misspelled": lambda path: change_bytes(path, b"former_key TEXT", b"formar_key TEXT"),
}


@pytest.fixture
def game(phone, data_dir):
    """A finished one, which is in the day's backup."""
    return played_once(finish_game, phone, data_dir)


@pytest.mark.parametrize("loss", ["cut to nothing", "deleted"])
def test_every_command_stops_and_no_copy_is_touched(data_dir, game, tmp_path, loss):
    (daily,) = data_dir.backups.iterdir()
    stick = tmp_path / "stick"
    stick.mkdir()
    shutil.copy(daily, stick / "hearts.db")
    (stick / "all.json").write_bytes(b"".join(export(data_dir, "json")))
    before = files_in(stick), files_in(data_dir.backups)
    LOSSES[loss](data_dir.database)
    for done in (
        command(data_dir, *SERVE),
        command(data_dir, "backup", stick / "hearts.db"),
        command(data_dir, "export", stick / "all.json"),
        command(data_dir, "import", stick / "all.json"),
    ):
        (line,) = done.stderr.splitlines()
        assert (done.returncode, done.stdout, str(daily) in suggested(line)) == (1, "", True)
    assert (files_in(stick), files_in(data_dir.backups)) == before


@pytest.mark.parametrize("loss", ["deleted", "a page zeroed"])
def test_the_printed_command_brings_back_the_newest_good_backup(data_dir, phone, game, loss):
    (daily,) = data_dir.backups.iterdir()
    daily.rename(data_dir.backups / "daily-2020-01-02.db")
    shutil.copy(data_dir.backups / "daily-2020-01-02.db", data_dir.backups / "daily-2020-01-01.db")
    daily.write_bytes(b"")
    LOSSES[loss](data_dir.database)
    with pytest.raises(StorageError, match=r"daily-2020-01-02.db, with 1 game") as stop:
        prepare(data_dir)
    assert run(program=suggested(str(stop.value))).returncode == 0
    assert phone.json(game)["over"]


@pytest.mark.parametrize("loss", LOSSES)
def test_the_way_to_start_afresh_works_as_told(data_dir, phone, game, tmp_path, loss):
    LOSSES[loss](data_dir.database)
    with pytest.raises(StorageError) as stop:
        prepare(data_dir)
    names = str(stop.value).partition("afresh, move ")[2].partition(" out of ")[0]
    for name in names.split(" and "):
        (data_dir.folder / name).rename(tmp_path / name)
    prepare(data_dir)
    assert "Shuffle the cards" in phone.get("/").text


def test_with_no_good_backup_it_still_stops(data_dir, game):
    for path in (data_dir.database, *data_dir.backups.iterdir()):
        path.write_bytes(b"")
    with pytest.raises(StorageError, match="no good backup"):
        prepare(data_dir)


def test_a_folder_that_never_had_a_game_starts_afresh(data_dir, phone):
    data_dir.database.write_bytes(b"")  # as when the very first start is killed
    assert json.loads(b"".join(export(data_dir, "json")))["games"] == []
    prepare(data_dir)
    assert "Shuffle the cards" in phone.get("/").text


@pytest.mark.parametrize("loss", ["cut to nothing", "deleted"])
def test_a_loss_while_serving_is_said(game, server, loss):
    phone = server.phone()
    LOSSES[loss](server.data_dir.database)
    for path in ("/", game, "/games", "/players", "/data", "/data/export.json", "/data/backup.db"):
        page = phone.get(path)
        assert (page.status, "newest good backup" in page.text) == (503, True), path


def test_someone_at_the_window_gets_the_games_back_with_return(data_dir, game):
    data_dir.database.unlink()
    keyboard, window = os.openpty()
    os.write(keyboard, b"\n")
    words = [*SCOREKEEPER, "export", data_dir.folder / "all.json", "--data", data_dir.folder]
    assert subprocess.run(words, stdin=window, stdout=window, stderr=window).returncode == 0
    os.close(window)
    said = b""
    while b"?" not in said:
        said += os.read(keyboard, 4096)
    assert b"with 1 game. Bring it back?" in said
    assert id_of(game) in (data_dir.folder / "all.json").read_text()
    os.close(keyboard)


def test_the_backup_made_last_is_advised_whatever_its_name_and_time(data_dir, phone, game):
    (first,) = data_dir.backups.iterdir()
    run_sql(first, "UPDATE changes SET at = '2020-01-02T00:30:00+00:00'")
    in_london = first.rename(data_dir.backups / "daily-2020-01-02.db")
    finish_game(phone)
    first.rename(data_dir.backups / "daily-2020-01-01.db")  # in Honolulu
    in_london.touch()  # as when the folder is copied
    data_dir.database.unlink()
    with pytest.raises(StorageError, match=r"daily-2020-01-01.db, with 2 games"):
        prepare(data_dir)
