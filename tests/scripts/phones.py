"""Phones that run the real scripts under Node, and the computer that they talk to."""

import json
import subprocess
import threading
import time
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup
from werkzeug.serving import WSGIRequestHandler, make_server

from scorekeeper.actions.backups import back_up, restore
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_game
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.store import games
from scorekeeper.store.connection import opened
from tests.phone import FOUR, Phone

HERE = Path(__file__).parent
MINUTE = 60


def game_from(spelled):
    return read_game(Fields(spelled, "game"), "the game", {}, spelled.get("binned", False)).game


def points_of(lines):
    return [line.entry.points for line in lines if isinstance(line.entry, Hand)]


class Quiet(WSGIRequestHandler):
    def log_request(self, *_):
        pass


class Computer:
    """The app on 127.0.0.1. It is in this process so that a test can move its clock on."""

    def __init__(self, app, data_dir, node):
        self.data_dir, self.now, self.seeds = data_dir, float(int(time.time())), count(1)
        self.server = make_server("127.0.0.1", 0, app, request_handler=Quiet)
        threading.Thread(target=self.server.serve_forever, args=[0.02]).start()
        self.plain_phone = Phone.at(self.server.port).join(data_dir.key())
        command = [node, "--experimental-vm-modules", "--no-warnings", HERE / "phones.js"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.node = subprocess.Popen(command, encoding="utf-8", **pipes)

    def close(self):
        self.node.kill()
        self.node.communicate()
        self.server.shutdown()

    def time(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds

    def new_phone(self, game_id=None, fast_by=0):
        phone = ScriptedPhone(self, next(self.seeds), fast_by)
        phone.call("fetchHousehold")
        return phone.open_page(game_id) if game_id else phone

    def start(self, names=FOUR, **fields):
        return self.plain_phone.start(names, **fields).split("/")[-1]

    def games(self):
        with opened(self.data_dir.database) as db:
            return {each: games.load(db, each) for each in games.every_id(db)}

    def back_up(self):
        back_up(self.data_dir, self.data_dir.folder / "kept.db")

    def restore(self):
        return restore(self.data_dir, self.data_dir.folder / "kept.db")


class ScriptedPhone:
    """Nothing reaches the computer but by `sync`. `network` is explained in phones.js."""

    def __init__(self, computer, seed, fast_by):
        self.computer, self.seed, self.fast_by, self.network = computer, seed, fast_by, "on"

    def call(self, name, *given):
        """Calls a function of page.js."""
        computer = self.computer
        cookies = computer.plain_phone.cookies
        world = {
            "now": round((computer.now + self.fast_by) * 1000),
            "network": self.network,
            "port": computer.server.port,
            "cookie": next(f"{n}={each.value}" for n, each in cookies.items() if n.endswith("key")),
        }
        asked = {"seed": self.seed, "world": world, "call": name, "given": given}
        print(json.dumps(asked), file=computer.node.stdin, flush=True)
        said = json.loads(computer.node.stdout.readline())
        assert "error" not in said, said["error"]
        return said.get("result")

    @property
    def screen(self):
        return self.call("screen")

    @property
    def game(self):
        return game_from(self.screen["game"])

    def open_page(self, game_id):
        self.call("open", game_id, self.computer.plain_phone.poll(f"/games/{game_id}"))
        return self

    def reload(self):
        game_id = self.game.id
        self.call("closePage")
        self.call("open", game_id)

    def begin(self, names=FOUR, group=None, **rules):
        self.call("begin", names, HouseRules(**rules).as_dict(), group)
        return self

    def play(self, *hands, wait=5 * MINUTE):
        for hand in hands:
            self.computer.wait(wait)
            self.call("tapKeys", hand)
            assert self.call("save") is None
        return self

    def sync(self):
        self.call("sync")
        return self

    def questions(self):
        """By game, the rows in doubt."""
        troubles = self.screen["troubles"].items()
        return {
            game_id: BeautifulSoup(trouble["question"], "lxml").select(".doubt")
            for game_id, trouble in troubles
            if "question" in trouble
        }

    def answer(self, *picks):
        """Answers the one open question row by row. With no picks, it takes the ready ones."""
        ((game_id, rows),) = self.questions().items()
        ready = {radio["name"]: radio["value"] for row in rows for radio in row.select("[checked]")}
        self.call("choose", game_id, dict(zip(ready, picks, strict=True)) if picks else ready)
        return self.sync()
