import re
from pathlib import Path

import pytest

from scorekeeper.data_dir import DataDir
from tests.damage import ENDS_IT, command, id_of


def test_a_restore_shows_at_once_in_a_running_server_and_keeps_what_it_replaced(server, tmp_path):
    phone, data_dir = server.phone(), server.data_dir
    game = phone.play(phone.start(target="40"), ENDS_IT[0])
    command(data_dir, "backup", tmp_path / "copy.db")
    phone.play(game, ENDS_IT[1])
    assert "1 finished game" in phone.get("/players").text

    said = command(data_dir, "restore", tmp_path / "copy.db").stdout
    assert len(phone.taken(game)) == 1
    assert "1 finished game" not in phone.get("/players").text
    command(data_dir, "restore", re.search("What it replaced is in (.*)", said)[1])
    assert len(phone.taken(game)) == 2


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b"hello", lambda b: b[: len(b) // 2]])
def test_a_bad_backup_is_refused_and_nothing_changes(data_dir, game, tmp_path, spoil):
    before = data_dir.database.read_bytes()
    (tmp_path / "bad.db").write_bytes(spoil(before))
    done = command(data_dir, "restore", tmp_path / "bad.db")
    assert (done.returncode, "not a whole Scorekeeper backup" in done.stderr) == (1, True)
    assert data_dir.database.read_bytes() == before


def test_a_damaged_database_is_set_aside_by_a_restore(data_dir, phone, game, tmp_path):
    command(data_dir, "backup", tmp_path / "copy.db")
    data_dir.database.write_bytes(b"wrecked" * 1000)
    refused = command(data_dir, "serve", "--host", "127.0.0.1", "--port", 0)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    said = command(data_dir, "restore", tmp_path / "copy.db").stdout
    assert Path(re.search("is in (.*)", said)[1]).read_bytes() == b"wrecked" * 1000
    assert phone.get(game).status == 200


def test_a_backup_never_overwrites_the_database(data_dir, game):
    done = command(data_dir, "backup", data_dir.database)
    assert (done.returncode, "the database itself" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("word", "file", "message"),
    [
        ("backup", "copy.db", "There is no database in"),
        ("backup", "nowhere/copy.db", "There is no folder"),
        ("restore", "copy.db", "There is no file"),
    ],
)
def test_what_is_missing_is_named(data_dir, tmp_path, word, file, message):
    done = command(data_dir, word, tmp_path / file)
    assert (done.returncode, message in done.stderr) == (1, True)


def test_an_export_of_the_wrong_folder_says_so_and_spares_an_earlier_one(data_dir, game, tmp_path):
    earlier, typo = tmp_path / "all.json", DataDir.at(tmp_path / "typo")
    command(data_dir, "export", earlier)
    done = command(typo, "export", earlier)
    assert (done.returncode, f"no games in {typo.folder}" in done.stderr) == (1, True)
    assert id_of(game) in earlier.read_text()
    assert f"no games in {typo.folder}" in command(typo, "export", tmp_path / "new.json").stderr
