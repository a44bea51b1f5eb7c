"""A backup, or the database of any release, is imported like an export."""

import io
import json
from pathlib import Path

import pytest

from scorekeeper.hearts.refusal import Refusal
from tests.damage import change_bytes, command, finish_game, id_of, run_sql
from tests.importer.install import Install

RELEASED = Path(__file__).parents[1] / "store" / "released"


@pytest.fixture
def install(tmp_path):
    """Another than the one that `phone` plays in."""
    with Install(tmp_path / "other") as made:
        yield made


def outline(export):
    return [(game["id"], game["players"], game["totals"]) for game in export["games"]]


@pytest.mark.parametrize("file", sorted(RELEASED.glob("version-*.db")), ids=lambda file: file.stem)
def test_every_release_comes_in_once_and_can_be_undone(install, file):
    expected = json.loads(file.with_suffix(".json").read_text("utf-8"))
    done = command(install.data_dir, "import", file)
    assert (done.returncode, done.stdout.count("goes to the bin")) == (0, len(expected["bin"]))
    assert outline(install.exported()) == outline(expected)
    assert len(install.exported()["bin"]) == len(expected["bin"])
    assert install.take(file.read_bytes()).adds_nothing
    install.undo()
    assert install.games == []


def test_it_adds_what_is_missing_and_replaces_nothing(install, phone, data_dir):
    finish_game(phone)
    install.take(data_dir.database.read_bytes())
    install.correct(0, 1, (20, 1, 2, 3))
    finish_game(phone)
    assert install.actions(data_dir.database.read_bytes()) == ["already here", "new"]
    assert install.scores[0][0] == (20, 1, 2, 3)


def test_it_mends_a_damaged_game_and_names_one_that_it_has_damaged(install, phone, data_dir):
    game = finish_game(phone)
    install.take(good := data_dir.database.read_bytes())
    change_bytes(data_dir.database, b"[20,3,2,1]", b"[20,3,2,9]")
    assert id_of(game) in install.preview(data_dir.database.read_bytes()).left_out[0]
    assert command(data_dir, "import", install.data_dir.database).returncode == 0
    assert (phone.json(game)["over"], install.take(good).adds_nothing) == (True, True)


def test_another_database_is_refused_in_words(install, tmp_path):
    run_sql(tmp_path / "other.db", "CREATE TABLE scores (points)")
    whole = (RELEASED / "version-5.db").read_bytes()
    for data in ((tmp_path / "other.db").read_bytes(), whole[: len(whole) // 2]):
        with pytest.raises(Refusal, match="not a whole Scorekeeper backup"):
            install.take(data)


def test_an_empty_home_page_leads_to_it(phone):
    link = phone.get("/").html.find("a", string="Used Scorekeeper before?")["href"]
    assert "scorekeeper.db" in phone.get(link).text
    file = (io.BytesIO((RELEASED / "version-5.db").read_bytes()), "scorekeeper.db")
    preview = phone.submit(link, {"file": file}, "/data").location
    assert "Added" in phone.follow(phone.submit(preview, {"step": "import"})).text
    assert phone.get("/").words("#kept").endswith("games, backed up today")
