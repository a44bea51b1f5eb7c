"""The game page and an unchanged poll, against the least that Flask can do."""

import sys

from tests.benchmarks.timing import TEN_HANDS, Client, medians, scratch_data_dir
from tests.phone import etag_of
from tests.server import Server


def measure():
    program = (sys.executable, "-m", "tests.benchmarks.one_line")
    with scratch_data_dir() as data_dir, Server(data_dir, program=program) as server:
        phone = server.phone()
        game = phone.play(phone.start(), *TEN_HANDS)
        tag = {"If-None-Match": etag_of(phone.poll(game))}
        phone.get(game)
        client = Client(server.port, phone)
        bare, page, poll = medians(
            [
                lambda: client.time("/one-line"),
                lambda: client.time(game),
                lambda: client.time(f"{game}/state", tag, expect=(304,)),
            ],
            rounds=1000,
        )
    return [
        (
            f"{name}, against a one-line Flask page",
            f"{took / bare:.1f} times ({took * 1000:.2f} ms, {bare * 1000:.2f} ms)",
            f"at most {most} times",
            took / bare <= most,
        )
        for name, took, most in (("Game page", page, 5), ("Unchanged poll", poll, 3))
    ]
