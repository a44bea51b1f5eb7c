import gc
import shutil
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from scorekeeper.data_dir import DataDir
from scorekeeper.store.connection import opened
from scorekeeper.web import create_app
from tests.compiled import share_compiled
from tests.forking import Forker
from tests.phone import Phone
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
share_compiled()


def pytest_collection_finish():
    """Searching the loaded modules and tests for garbage would take a tenth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _commands_are_compiled_once(tmp_path_factory):
    """Where Python may not write .pyc files beside the code, commands keep them out of its way."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def _away_from_real_games(tmp_path, monkeypatch):
    """A test that forgets to name a data folder still never opens anyone's own."""
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "default-data"))


@pytest.fixture
def data_dir(tmp_path):
    return DataDir.at(tmp_path / "data")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    made = DataDir.at(tmp_path_factory.mktemp("empty"))
    create_app(made.folder)
    return made.database


@pytest.fixture
def migrated(data_dir, empty_database):
    """Copying a new database takes a tenth of the time that making one does."""
    if not data_dir.folder.exists():
        data_dir.create()
        shutil.copy(empty_database, data_dir.database)


@pytest.fixture
def app(data_dir, migrated):
    return create_app(data_dir.folder)


@pytest.fixture
def db(app, data_dir):
    with opened(data_dir.database) as connection:
        yield connection


@pytest.fixture
def phone(app, data_dir):
    """A browser with no script that has joined. CSRF is on."""
    return Phone.of(app).join(data_dir.key())


@pytest.fixture
def other_phone(app, data_dir):
    return Phone.of(app).join(data_dir.key())


@pytest.fixture
def game(phone):
    """The address of a new game of Ann, Bob, Cleo and Dev."""
    return phone.start()


@pytest.fixture(scope="session")
def forker():
    """None but on Linux, since elsewhere a fork is missing or unsafe."""
    if sys.platform != "linux":
        yield None
        return
    with closing(Forker()) as started:
        yield started


@pytest.fixture
def server(data_dir, migrated, forker):
    """The real `scorekeeper serve`, on 127.0.0.1."""
    with Server(data_dir, forker=forker) as running:
        yield running
