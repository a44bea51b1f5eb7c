import os
import sys
import time
from datetime import timedelta

import pytest
import wakepy

from scorekeeper.cli import awake
from scorekeeper.cli.awake import AFTER_A_GAME, LONGEST_PAUSE, KeepAwake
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
def awake_after(data_dir, app, monkeypatch):
    """Whether wakepy holds the computer awake, once so much more time has passed."""
    keeper, clock = KeepAwake(data_dir), [now()]
    monkeypatch.setattr(awake, "now", lambda: clock[0])

    def look(passed=timedelta()):
        clock[0] += passed
        keeper.update()
        return any(mode.active for mode in wakepy.global_modes())

    yield look
    keeper.release()


def test_it_stays_awake_for_a_game_and_long_enough_for_a_rematch(phone, awake_after):
    assert not awake_after()
    game = phone.start(target="40")
    assert awake_after()
    phone.play(game, *ENDS_IT)
    assert awake_after(AFTER_A_GAME / 2)
    assert not awake_after(AFTER_A_GAME)


def test_an_abandoned_game_lets_it_sleep(game, awake_after):
    assert awake_after(LONGEST_PAUSE / 2)
    assert not awake_after(LONGEST_PAUSE)


def test_a_database_that_cannot_be_read_is_no_game(data_dir, game, awake_after):
    data_dir.database.write_bytes(b"wrecked" * 1000)
    assert not awake_after()


def test_where_it_fails_the_advice_is_given_once(game, awake_after, monkeypatch, caplog):
    monkeypatch.setitem(os.environ, "WAKEPY_FORCE_FAILURE", "yes")
    assert [awake_after(), awake_after()] == [False, False]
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
