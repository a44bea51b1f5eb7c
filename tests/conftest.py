import pytest
from hypothesis import settings

from scorekeeper.household import Household
from scorekeeper.store.connection import opened
from scorekeeper.web import create_app
from tests.phone import Phone
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _away_from_real_games(tmp_path, monkeypatch):
    """A test that forgets to name a data folder still never opens instance/."""
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "default-data"))


@pytest.fixture
def household(tmp_path):
    return Household.at(tmp_path / "data")


@pytest.fixture
def app(household):
    return create_app(household.folder)


@pytest.fixture
def db(app, household):
    with opened(household.database) as connection:
        yield connection


@pytest.fixture
def phone(app, household):
    """A browser with no script that has joined. CSRF is on."""
    return Phone.of(app).join(household.key())


@pytest.fixture
def other_phone(app, household):
    return Phone.of(app).join(household.key())


@pytest.fixture
def game(phone):
    """The address of a new game of Ann, Bob, Cleo and Dev."""
    return phone.start()


@pytest.fixture
def server(household):
    """The real `scorekeeper serve`, on 127.0.0.1."""
    with Server(household) as running:
        yield running
