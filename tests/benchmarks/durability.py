"""What it costs a Save to outlast a power cut, and what the day's backup costs the tables."""

import time
from datetime import date
from itertools import chain, cycle
from statistics import median
from unittest.mock import patch

from scorekeeper.actions.backups import back_up_day
from scorekeeper.actions.demo import make_season
from scorekeeper.store.connection import connect, opened
from scorekeeper.web import context, create_app
from tests.benchmarks.timing import TEN_HANDS, as_ratio, in_ms, medians, scratch_data_dir
from tests.damage import ENDS_IT
from tests.phone import Phone
from tests.scripted import Clock, Scripted
from tests.server import Server


def sitting_down(phone, **rules):
    game = phone.start(**rules)
    return Scripted(phone, Clock(hours_ago=24)).opens(game).does("compare").sent()  # for its token


def timed_save(script, hand):
    script.plays(hand)
    began = time.perf_counter()
    assert script.send() == 200
    return time.perf_counter() - began


def saving(phone, synchronous):
    def with_setting(*arguments):
        db = connect(*arguments)
        db.execute(f"PRAGMA synchronous = {synchronous}")
        return db

    def save():
        script = sitting_down(phone)
        with patch.object(context, "connect", with_setting):
            return timed_save(script, TEN_HANDS[0])

    return save


def around_the_end(phone, other_phone, data_dir):
    """The times of an ordinary Save, of one that ends a game, and of those during its backup."""

    def last_backup():
        return max(path.stat().st_mtime_ns for path in data_dir.backups.glob("*.db"))

    other, script = sitting_down(other_phone, target="1000"), sitting_down(phone, target="40")
    before = last_backup()
    ordinary, ending = (timed_save(script, hand) for hand in ENDS_IT)
    during, hands = [], cycle(TEN_HANDS)
    while last_backup() == before:
        during.append(timed_save(other, next(hands)))
    return ordinary, ending, during


def measure():
    with scratch_data_dir() as data_dir:
        make_season(data_dir, date.today(), games=500)
        phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
        full, extra = medians([saving(phone, "FULL"), saving(phone, "EXTRA")], rounds=200)
    yield (
        "A Save that outlasts a power cut, against SQLite’s default",
        f"{(extra - full) * 1e3:+.1f} ms ({extra * 1e3:.1f} ms, {full * 1e3:.1f} ms)",
        "at most +10 ms",
        extra - full <= 0.01,
    )
    with scratch_data_dir() as data_dir:
        make_season(data_dir, date.today(), games=5000)
        with opened(data_dir.database) as db:
            back_up_day(db)
        with Server(data_dir) as server:
            phones = server.phone(), server.phone()
            rounds = [around_the_end(*phones, data_dir) for _ in range(15)]
    ordinary, ending, during = zip(*rounds, strict=True)
    figure = "The Save that ends a game at 5,000 games, against any other"
    yield as_ratio(figure, median(ending), median(ordinary), 1.5)
    figure = "Another table’s Save during that game’s backup, slowest"
    yield in_ms(figure, max(chain(*during)), 100)
