"""What it costs a Save to outlast a power cut, and to check the backup as a game ends."""

import time
from datetime import date
from statistics import median
from unittest.mock import patch

from scorekeeper.actions.demo import make_season
from scorekeeper.store.connection import connect
from scorekeeper.web import context, create_app
from tests.benchmarks.timing import TEN_HANDS, medians, scratch_data_dir
from tests.phone import Phone
from tests.scripted import Scripted


def timed_save(phone, game, hand):
    script = Scripted(phone).opens(game).does("compare").sent().plays(hand)  # it has its token
    began = time.perf_counter()
    assert script.send() == 200
    return time.perf_counter() - began


def saving(phone, synchronous):
    def with_setting(*arguments):
        db = connect(*arguments)
        db.execute(f"PRAGMA synchronous = {synchronous}")
        return db

    def save():
        game = phone.start()
        with patch.object(context, "connect", with_setting):
            return timed_save(phone, game, TEN_HANDS[0])

    return save


def ending_a_game(phone):
    game = phone.play(phone.start(target="40"), (20, 3, 2, 1))
    return timed_save(phone, game, (20, 3, 2, 1))


def measure():
    for games, most in ((500, 0.2), (5000, 1)):
        with scratch_data_dir() as data_dir:
            make_season(data_dir, date.today(), games=games)
            phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
            took = median(ending_a_game(phone) for _ in range(7))
            figure = f"The Save that ends a game, with its checked backup, at {games:,} games"
            yield figure, f"{took:.2f} s", f"at most {most} s", took <= most
            if games == 500:
                full, extra = medians([saving(phone, "FULL"), saving(phone, "EXTRA")], rounds=200)
                yield (
                    "A Save that outlasts a power cut, against SQLite’s default",
                    f"{(extra - full) * 1e3:+.1f} ms ({extra * 1e3:.1f} ms, {full * 1e3:.1f} ms)",
                    "at most +10 ms",
                    extra - full <= 0.01,
                )
