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
    against = "against a one-line Flask page"
    return [
        (f"Game page, {against}", _times(page, bare), "under 8 times", page < 8 * bare),
        (f"Unchanged poll, {against}", _times(poll, bare), "at most 3 times", poll <= 3 * bare),
    ]


def _times(took, bare):
    return f"{took / bare:.1f} times ({took * 1000:.2f} ms, {bare * 1000:.2f} ms)"
