"""Nobody waits for the day's backup, and yet it misses nothing."""

import signal
import sys
import threading
import time

import pytest

from scorekeeper.actions import backups
from tests.damage import finish_game, id_of, run_sql
from tests.server import Server

# The real command, whose backups are held up until it has stopped serving.
HELD_UP = """
import signal, threading, waitress.server
from scorekeeper.actions import backups
from scorekeeper.cli import main
stopped, run, check = threading.Event(), waitress.server.TcpWSGIServer.run, backups.check_database
waitress.server.TcpWSGIServer.run = lambda server: (run(server), stopped.set())
backups.check_database = lambda *given: stopped.wait() and check(*given)
signal.signal(signal.SIGINT, signal.default_int_handler)  # also if the tests were told to ignore it
main()
"""


def finished_in_backup(data_dir):
    (daily,) = data_dir.backups.iterdir()
    return {game_id for (game_id,) in run_sql(daily, "SELECT id FROM games WHERE finished")}


def test_games_end_while_a_backup_runs_and_get_into_the_next(data_dir, phone, monkeypatch):
    copied, go_on, check = threading.Event(), threading.Event(), backups.check_database

    def held_up(*given):
        copied.set()
        assert go_on.wait(20)
        return check(*given)

    monkeypatch.setattr(backups, "check_database", held_up)
    monkeypatch.setattr("tests.phone.wait_for_backups", lambda: None)
    first = finish_game(phone)
    assert copied.wait(20)
    second = finish_game(phone)
    assert not list(data_dir.backups.glob("*.db"))
    go_on.set()
    backups.wait_for_backups()
    assert finished_in_backup(data_dir) == {id_of(first), id_of(second)}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_server_that_is_stopped_finishes_its_backup(data_dir, migrated, stop):
    with Server(data_dir, program=(sys.executable, "-c", HELD_UP)) as server:
        game = finish_game(server.phone())
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
    assert finished_in_backup(data_dir) == {id_of(game)}


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGTERM])
def test_a_server_that_is_stopped_backs_up_an_unfinished_game(data_dir, server, stop):
    phone = server.phone()
    game = phone.play(phone.start(), (4, 13, 6, 3))
    while not list(data_dir.backups.glob("*.db")):
        time.sleep(0.01)
    phone.play(game, (0, 22, 4, 0))
    server.process.send_signal(stop)
    assert server.process.wait(30) == 0
    (daily,) = data_dir.backups.iterdir()
    assert run_sql(daily, "SELECT count(*) FROM lines") == [(2,)]


def test_a_server_that_is_stopped_makes_no_backup_if_nobody_played(data_dir, phone, forker):
    finish_game(phone)
    (daily,) = data_dir.backups.iterdir()
    earlier = daily.rename(daily.with_name("daily-2020-01-01.db"))
    Server(data_dir, forker=forker).start().stop()
    assert list(data_dir.backups.iterdir()) == [earlier]


def test_a_failure_of_any_kind_is_shown(phone, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(backups, "check_database", fail)
    finish_game(phone)
    assert "MemoryError" in phone.get("/").words("[data-backup-failed]")
