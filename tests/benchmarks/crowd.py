"""40 phones poll each second while 10 of them score a hand every two seconds."""

import http.client
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.timing import TEN_HANDS, Client, scratch_data_dir
from tests.phone import etag_of
from tests.scripted import Scripted
from tests.server import Server

PHONES, GAMES, SECONDS = 40, 10, 30


def sit(client, script, scores, begin):
    """Each request's time, or None for an error."""
    times, posting = [], {"Content-Type": "application/json", "X-CSRFToken": script.token}
    for second in range(SECONDS):
        time.sleep(max(0, begin + second - time.monotonic()))
        try:
            if scores and second % 2:
                batch = script.plays(TEN_HANDS[second // 2 % 10]).batch
                times.append(client.time("/outbox", posting, json.dumps(batch)))
                script.operations = []
            else:
                known = {"If-None-Match": etag_of(script.sheet)}
                times.append(client.time(f"{script.address}/state", known, expect=(200, 304)))
            if client.reply.status == 200:
                script.sheet = client.json()["base"]
        except (OSError, http.client.HTTPException):
            times.append(None)
            client.connection.close()
    return times


def measure():
    chance = random.Random(26)
    with scratch_data_dir() as data_dir, Server(data_dir) as server:
        phone = server.phone()
        games = [phone.start(target="500") for _ in range(GAMES)]
        scripts = [Scripted(phone).opens(games[at % GAMES]) for at in range(PHONES)]
        for script in scripts:
            script.does("compare").sent()  # which gets it a token
        begin = time.monotonic() + 1
        with ThreadPoolExecutor(PHONES) as pool:
            sitting = [
                pool.submit(sit, Client(server.port, phone), script, at < GAMES, begin + offset)
                for at, script in enumerate(scripts)
                for offset in [chance.uniform(0, 2)]
            ]
            times = [took for each in sitting for took in each.result()]
        missing = GAMES * SECONDS // 2 - sum(len(phone.taken(game)) for game in games)
    answered = sorted(took for took in times if took is not None)
    errors, slowest = len(times) - len(answered) + abs(missing), answered[len(answered) * 99 // 100]
    return [
        (
            "40 phones polling while 10 games are scored, for 30 s",
            f"{errors} errors in {len(times):,}, 99% under {slowest * 1000:.0f} ms",
            "no errors, 99% under 50 ms",
            not errors and slowest < 0.05,
        )
    ]
