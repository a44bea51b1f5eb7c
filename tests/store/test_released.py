"""A database of each schema version opens whole. Beside each is the export that it gave."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.actions.backups import prepare, restore
from scorekeeper.actions.exporting import export
from scorekeeper.hearts.entries import Adjustment
from scorekeeper.stats import summary
from scorekeeper.store import colours, games, imports, players, upgrade
from scorekeeper.store.connection import DamagedDatabase, StorageError, opened, version_of
from scorekeeper.store.migrations import SCHEMA_VERSION, migrations
from scorekeeper.web import create_app
from tests.exports import holds
from tests.phone import Phone, points

RELEASED = Path(__file__).parent / "released"
VERSIONS = range(1, SCHEMA_VERSION + 1)


def is_whole(data_dir, version):
    expected = json.loads((RELEASED / f"version-{version}.json").read_bytes())
    return holds(json.loads(b"".join(export(data_dir, "json"))), expected)


def install(data_dir, version):
    data_dir.create()
    shutil.copy(RELEASED / f"version-{version}.db", data_dir.database)


@pytest.mark.parametrize("version", VERSIONS)
def test_it_opens_whole_and_its_running_game_goes_on(data_dir, version):
    install(data_dir, version)
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    assert is_whole(data_dir, version)
    game = phone.get("/games?state=unfinished").html.select_one("a.game")["href"]
    assert phone.json(phone.play(game, (13, 7, 6)))["totals"] == [14, 27, 11]
    with opened(data_dir.database) as db:
        assert (version_of(db), len(migrations.applied(db))) == (SCHEMA_VERSION, SCHEMA_VERSION)


@pytest.mark.parametrize("version", VERSIONS)
def test_it_restores_whole_as_a_backup(data_dir, version):
    restore(data_dir, RELEASED / f"version-{version}.db")
    assert is_whole(data_dir, version)


def test_an_upgrade_gives_those_who_played_together_different_colours(data_dir):
    install(data_dir, 1)
    prepare(data_dir)
    with opened(data_dir.database) as db:
        given = colours.by_name(db)
    assert len(set(given.values())) == len(given) >= 3


def test_an_upgrade_is_backed_up_first_and_only_once(data_dir):
    install(data_dir, 1)
    prepare(data_dir)
    prepare(data_dir)
    (backup,) = data_dir.backups.glob("before-upgrade-*.db")
    with opened(backup) as db:
        assert (version_of(db), db.table("games").count) == (1, 4)


def test_an_upgrade_that_fails_changes_nothing(data_dir):
    install(data_dir, 1)
    with opened(data_dir.database) as db:
        db.execute("CREATE TABLE sources (in_the_way)")  # the last table of migration 2
        before = list(db.iterdump())
        with pytest.raises(StorageError):
            upgrade.migrate(db)
        assert (list(db.iterdump()), version_of(db)) == (before, 1)


def test_summaries_are_rebuilt_when_their_version_changes(data_dir, monkeypatch):
    install(data_dir, SCHEMA_VERSION)
    with opened(data_dir.database) as db:
        db.execute("UPDATE games SET summary = 'of another shape'")
    monkeypatch.setattr(summary, "VERSION", "next")
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    assert "6 finished games" in phone.get("/players").text


@pytest.mark.parametrize(("logged", "is_edit"), [("Players merged", False), ("Game called", True)])
def test_a_merge_in_an_older_log_is_no_change_to_an_imported_game(data_dir, logged, is_edit):
    install(data_dir, 2)
    with opened(data_dir.database) as db:
        import_id, game_id = db.execute("SELECT import_id, game_id FROM imported_games").fetchone()
        change = {"game_id": game_id, "at": "2025-11-07T20:00:00+00:00", "what": logged}
        db.table("changes").insert({**change, "was": "Bobby", "became": "Bob"})
    prepare(data_dir)
    with opened(data_dir.database) as db:
        changed = {touch.game_id: touch.changed_since for touch in imports.touches(db, import_id)}
    assert changed[game_id] == is_edit


def test_an_upgrade_stops_at_rows_that_belong_to_no_game(data_dir):
    install(data_dir, 1)
    with opened(data_dir.database) as db:
        db.execute("DELETE FROM games WHERE position = 1")
        with pytest.raises(DamagedDatabase):
            upgrade.migrate(db)
        assert version_of(db) == 1


def test_notes_stored_by_an_older_release_are_found_without_their_accents(data_dir):
    install(data_dir, 2)
    with opened(data_dir.database) as db:
        db.execute(
            "UPDATE games SET note = 'Zoë’s café', note_key = 'zoë’s café' WHERE position = 1"
        )
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    assert len(phone.get("/games?q=cafe+zoe's").html.select(".game")) == 1


def test_a_submission_from_before_version_5_is_done_whatever_it_holds(data_dir):
    install(data_dir, 4)
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    game = phone.get("/games?state=unfinished").html.select_one("a.game")["href"]
    with opened(data_dir.database) as db:
        receipts = db.execute("SELECT id, digest FROM submissions WHERE game_id = ?", [game[7:]])
        _, (submission, digest) = receipts.fetchall()
    page = phone.submit(game, {**points(13, 7, 6), "submission": submission}, "/hands")
    assert (digest, page.status, phone.taken(game)) == ("", 303, [(1, 20, 5)])


def test_version_5_has_lines_of_the_kinds_that_it_added(data_dir):
    install(data_dir, 5)
    with opened(data_dir.database) as db:
        game = games.load(db, games.every_id(db)[-1])
        assert ("Gus" in game.names, "Gus" in [p.name for p in players.for_picker(db)]) == (
            True,
            False,
        )
    assert game.group == "Zoë’s club"
    assert game.hand_lines[1].entry == Adjustment(2, 26, "", ends_hand=True)
    assert [line.removed for line in game.seat_changes] == [True, True, False]
    assert (game.shown.sheet.totals, game.sheet.winners) == ((19, 0, 28, 5, 4), (1,))


def test_version_6_has_versions_to_return_to(data_dir):
    install(data_dir, 6)
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    game = phone.get("/games?state=unfinished").html.select_one("a.game")["href"]
    for way, hands in (("redo", [(1, 20, 5), (0, 13, 13)]), ("undo", [(1, 20, 5)])):
        phone.submit(game, action=f"/{way}")
        assert phone.taken(game) == hands
    phone.submit(game, action="/undo")
    assert phone.taken(game) == [(2, 19, 5)]
