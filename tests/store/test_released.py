"""A database of each schema version opens whole. Beside each is the export that it gave."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.actions.safekeeping import prepare, restore
from scorekeeper.stats import summary
from scorekeeper.store import upgrade
from scorekeeper.store.connection import StorageError, opened, version_of
from scorekeeper.store.migrations import SCHEMA_VERSION, migrations
from scorekeeper.web import create_app
from tests.phone import Phone

RELEASED = Path(__file__).parent / "released"
VERSIONS = range(1, SCHEMA_VERSION + 1)


def holds(new, old):
    """Whether `new` has all of `old`. Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def is_whole(household, version):
    expected = json.loads((RELEASED / f"version-{version}.json").read_bytes())
    return holds(json.loads(b"".join(export(household, "json"))), expected)


def install(household, version):
    household.create()
    shutil.copy(RELEASED / f"version-{version}.db", household.database)


@pytest.mark.parametrize("version", VERSIONS)
def test_it_opens_whole_and_its_running_game_goes_on(household, version):
    install(household, version)
    phone = Phone.of(create_app(household.folder)).join(household.key())
    assert is_whole(household, version)
    game = phone.get("/").html.select_one(".running a")["href"]
    assert phone.json(phone.play(game, (13, 7, 6)))["totals"] == [14, 27, 11]
    with opened(household.database) as db:
        assert (version_of(db), len(migrations.applied(db))) == (SCHEMA_VERSION, SCHEMA_VERSION)


@pytest.mark.parametrize("version", VERSIONS)
def test_it_restores_whole_as_a_backup(household, version):
    restore(household, RELEASED / f"version-{version}.db")
    assert is_whole(household, version)


def test_an_upgrade_is_backed_up_first_and_only_once(household):
    install(household, 1)
    prepare(household)
    prepare(household)
    (backup,) = household.backups.glob("before-upgrade-*.db")
    with opened(backup) as db:
        assert (version_of(db), db.table("games").count) == (1, 4)


def test_an_upgrade_that_fails_changes_nothing(household):
    install(household, 1)
    with opened(household.database) as db:
        db.execute("CREATE TABLE sources (in_the_way)")  # the last table of migration 2
        before = list(db.iterdump())
        with pytest.raises(StorageError):
            upgrade.migrate(db)
        assert (list(db.iterdump()), version_of(db)) == (before, 1)


def test_summaries_are_rebuilt_when_their_version_changes(household, monkeypatch):
    install(household, SCHEMA_VERSION)
    with opened(household.database) as db:
        db.execute("UPDATE games SET summary = 'of another shape'")
    monkeypatch.setattr(summary, "VERSION", "next")
    phone = Phone.of(create_app(household.folder)).join(household.key())
    assert "3 finished games" in phone.get("/players").text
