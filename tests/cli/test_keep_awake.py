import os
import sys
import time
from contextlib import closing

import pytest
import wakepy

from scorekeeper.cli import awake
from scorekeeper.cli.awake import AFTER_A_GAME, LONGEST_PAUSE, LOOK_EVERY, watch
from scorekeeper.model import now
from tests.server import Server

ENDS_IT = (20, 3, 2, 1), (20, 3, 2, 1)

# The real command, with wakepy's log in a file, and no wait between looks.
WATCHED = """
import logging, sys
from scorekeeper.cli import awake, main
logging.getLogger("wakepy").addHandler(logging.FileHandler(sys.argv.pop(1)))
logging.getLogger("wakepy").setLevel("DEBUG")
awake.LOOK_EVERY = 0.02
main()
"""


@pytest.fixture
def look(data_dir, app):
    """Looks once more. Gives whether the computer is held awake, and for how long at least."""
    with closing(watch(data_dir)) as pauses:

        def look():
            pause = next(pauses)
            return any(mode.active for mode in wakepy.global_modes()), pause

        yield look


def test_it_stays_awake_for_a_game_and_long_enough_for_a_rematch(phone, look):
    assert look() == (False, LOOK_EVERY)
    for _ in range(2):
        game = phone.start(target="40")
        assert look() == (True, LOOK_EVERY)
        phone.play(game, *ENDS_IT)
        assert look() == (True, AFTER_A_GAME)
    assert look() == (False, LOOK_EVERY)


def test_an_abandoned_game_lets_it_sleep(game, look, monkeypatch):
    assert look() == (True, LOOK_EVERY)
    monkeypatch.setattr(awake, "now", lambda: now() + 1.5 * LONGEST_PAUSE)
    assert [look(), look()] == [(True, AFTER_A_GAME), (False, LOOK_EVERY)]


def test_a_database_that_cannot_be_read_is_no_game(data_dir, game, look):
    data_dir.database.write_bytes(b"wrecked" * 1000)
    assert look() == (False, LOOK_EVERY)


def test_where_it_fails_the_advice_is_given_once(game, look, monkeypatch, caplog):
    monkeypatch.setitem(os.environ, "WAKEPY_FORCE_FAILURE", "yes")
    assert look() == look() == (False, LOOK_EVERY)
    assert caplog.text.count("Keep this computer awake while you play") == 1


def test_the_server_does_so_unless_sleep_is_allowed(data_dir, game, tmp_path):
    def watched(log, *flags):
        return Server(data_dir, *flags, program=(sys.executable, "-c", WATCHED, tmp_path / log))

    with watched("allowed", "--allow-sleep") as allowed, watched("usual"):
        for _ in range(500):
            if "keep.running" in (tmp_path / "usual").read_text():
                break
            time.sleep(0.02)
    assert "keep.running" in (tmp_path / "usual").read_text()
    assert not (tmp_path / "allowed").read_text()
    assert "Keep this computer awake while you play" in allowed.said
