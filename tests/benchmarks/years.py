"""Pages with 500 games, ten years of weekly play, and with 5,000."""

import random
import time
from contextlib import ExitStack
from datetime import date
from functools import partial
from statistics import median

from scorekeeper.actions.demo import make_season
from tests.benchmarks.timing import (
    TEN_HANDS,
    Client,
    as_ratio,
    in_ms,
    medians,
    peak_megabytes,
    scratch_data_dir,
)
from tests.damage import games_in
from tests.server import Server

TO_25 = (25, 1, 0, 0), (13, 6, 4, 3)


class Install:
    def __init__(self, stack, games):
        data_dir = stack.enter_context(scratch_data_dir())
        make_season(data_dir, date.today(), games=games)
        self.luck = random.Random(games)
        self.server = stack.enter_context(Server(data_dir))
        self.phone = phone = self.server.phone()
        self.cold = Client(self.server.port, phone).time("/players")
        player = phone.get("/players").html.select_one("[data-player] a")["href"]
        game = phone.play(phone.start(), *TEN_HANDS)
        phone.get(game)
        over = phone.play(phone.start(target="25"), *TO_25)
        self.pages = {
            "Home page": "/",
            "Game page": game,
            "Game page with no hands": phone.start(),
            "Game page when over": over,
            "New game": "/games/new",
            "History page": "/games",
            "A group’s history": "/games?group=Club",
            "A day’s page": f"/days/{date.today()}",
            "Watch page": phone.watch_link(game),
            "Standings": "/players",
            "A player’s page": player,
        }

    def requests(self):
        client = Client(self.server.port, self.phone)
        return [partial(client.time, path) for path in self.pages.values()]

    def first_view(self, name):
        self.phone.play(self.phone.start(target="25"), *TO_25)
        return Client(self.server.port, self.phone).time(self.pages[name])

    def putting_in(self, group):
        ticked = sorted(games_in(self.server.data_dir.database))[:500]
        form = self.phone.get("/games/group").form()
        began = time.perf_counter()
        page = self.phone.send(form, {"game": ticked, "group": group})
        took = time.perf_counter() - began
        assert f"500 games now in {group}." in self.phone.follow(page).text
        return took

    def whole_game(self):
        """The times of the scoreboard after each hand, and of the first view of the result."""
        phone, client = self.phone, Client(self.server.port, self.phone)
        game = phone.start(target="100")
        link, scoreboards = phone.watch_link(game), []
        while not phone.json(game)["over"]:
            phone.play(game, self.luck.choice(TEN_HANDS))
            scoreboards.append(client.time(link))
        return scoreboards, client.time(game)


def measure():
    with ExitStack() as stack:
        few, many = Install(stack, 500), Install(stack, 5000)
        times = medians([*few.requests(), *many.requests()], rounds=200)
        at_500 = dict(zip(few.pages, times, strict=False))
        at_5000 = dict(zip(many.pages, times[len(few.pages) :], strict=True))
        rows = [
            as_ratio(f"{name} at 5,000 games, against 500", at_5000[name], at_500[name], 1.5)
            for name in few.pages
        ]
        scoreboards, results = zip(*(many.whole_game() for _ in range(7)), strict=True)
        slowest = max(map(max, scoreboards))
        rows += [
            in_ms("Scoreboard at 5,000 games, slowest after a hand", slowest, 100),
            in_ms("Game page at 5,000 games, first view of a result", median(results), 100),
        ]
        for name in ("Home page", "Standings", "A player’s page"):
            first = max(many.first_view(name) for _ in range(3))
            rows.append(in_ms(f"{name} at 5,000 games, first view after a game ends", first, 200))
        grouping = median(many.putting_in(group) for group in ("Monday", "Tuesday", "Friday"))
        peak = peak_megabytes(many.server.process)
    return [
        *rows,
        in_ms("Standings at 5,000 games, first view after the server starts", many.cold, 1000),
        in_ms("Putting 500 of 5,000 games in a group", grouping, 1000),
        ("Server memory at 5,000 games", f"{peak:.0f} MB", "under 150 MB", peak < 150),
    ]
