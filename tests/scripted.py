"""A phone with the script: it holds a sheet, makes operations on it, and posts them to /outbox."""

import json
import time
from datetime import date

from bs4 import BeautifulSoup

from scorekeeper.actions.batches import read_batch
from scorekeeper.actions.starting import new_game
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_out import entered_json
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import Player, new_id
from tests.phone import FOUR

MINUTE = 60_000


def milliseconds():
    return round(time.time() * 1000)


class Clock:
    """The time at a table, which sat down some hours ago. Each operation moves it on."""

    def __init__(self, hours_ago=6, step=5 * MINUTE):
        self.now, self.step = milliseconds() - hours_ago * 60 * MINUTE, step

    def tick(self, wait=None):
        self.now += self.step if wait is None else wait
        return self.now


class Scripted:
    """`phone` has joined. Nothing reaches the computer but by `opens`, `send` and `settle`."""

    def __init__(self, phone, clock=None):
        self.phone, self.clock, self.own, self.token = phone, clock or Clock(), new_id(6), ""
        self.sheet, self.operations = None, []
        self.fast_by = 0  # how wrong its own clock is

    @property
    def address(self):
        return f"/games/{self.sheet['id']}"

    @property
    def batch(self):
        return {"game": self.sheet, "operations": self.operations}

    @property
    def game(self):
        """What its screen shows."""
        looking = {"id": "looking", "kind": "compare", "fields": {}}
        sent = self.batch | {"operations": [*self.operations, looking]}
        batch = read_batch(Fields(json.loads(json.dumps(sent)), "batch"))
        return batch.steps[-1].edit.game

    def opens(self, address=None):
        self.sheet, self.operations = self.phone.poll(address or self.address), []
        return self

    def starts(self, names=FOUR, ids=(), follows=None, held=None, wait=None, totals=(), **rules):
        self.operations = []
        self.does("start", wait, follows=follows, held=held or {})
        table = new_game([Player("", name) for name in names], HouseRules(**rules), 0, totals)
        (start,) = self.operations
        own = {"id": start["id"], "date": str(date.fromtimestamp(start["at"] / 1000))}
        self.sheet = entered_json(table) | own | {"player_ids": list(ids)}
        return self

    def does(self, kind, wait=None, **fields):
        """`wait` is the time since the table's last operation, in milliseconds."""
        at = self.clock.tick(wait) + self.fast_by
        self.operations.append(
            {"id": self.own + new_id(), "kind": kind, "at": at, "fields": fields}
        )
        return self

    def plays(self, *hands, wait=None, **marks):
        for hand in hands:
            self.does("hand", wait, points=list(hand), **marks)
        return self

    def line(self, number):
        return self.game.hand_lines[number - 1].id

    def corrects(self, number, hand, **marks):
        return self.does("correct", line=self.line(number), points=list(hand), **marks)

    def undoes(self):
        return self.does("undo", line=self.game.standing_lines[-1].id)

    def post(self, body):
        """The status. The answer is left in `reply`. A stale token is renewed on the way."""
        headers = {"Content-Type": "application/json", "Accept": "application/json"}
        text = body if isinstance(body, str) else json.dumps(body)
        page = self.phone.request("POST", "/outbox", text, headers | {"X-CSRFToken": self.token})
        self.reply = json.loads(page.body)
        if "token" in self.reply:
            self.token = self.reply["token"]
            return self.post(body)
        return page.status

    def send(self, reply_lost=False, **answer):
        status = self.post(self.batch | {"sent": milliseconds() + self.fast_by} | answer)
        if status == 200 and not reply_lost:
            assert self.reply["done"] == self.operations[-1]["id"]
            self.sheet, self.operations = self.reply["base"], []
        return status

    def sent(self):
        """Sends what waits, which must be taken with no question."""
        assert self.send() == 200, self.reply
        return self

    def question(self):
        assert self.send() == 409, self.reply
        return BeautifulSoup(self.reply["question"], "lxml")

    def settle(self, pick=None, reply_lost=False):
        """With no pick, it takes the ready answer."""
        choices = {key: pick or ready for key, ready in ready_choices(self.question()).items()}
        return self.send(reply_lost, choices=choices)


def ready_choices(html):
    """Of a comparison, by the key of each question."""
    return {radio["name"]: radio["value"] for radio in html.select("[data-choice][checked]")}


def offered(html):
    return [radio["data-choice"] for radio in html.select("[data-choice]")]


def headings(html):
    return [" ".join(legend.text.split()) for legend in html.select(".doubt legend")]


def copy_of(*phones):
    """The file that "Save a copy" gives."""
    waiting = [phone.batch for phone in phones]
    return json.dumps({"format": "scorekeeper", "version": 1, "waiting": waiting}).encode()
