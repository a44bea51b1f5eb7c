"""A phone with no script: it reads a page's form, fills it in, and sends it as a browser would."""

import copy
import http.client
import json
import re
from dataclasses import dataclass
from functools import cached_property
from http.cookies import SimpleCookie
from secrets import token_hex
from urllib.parse import urlencode

import lxml.html
from bs4 import BeautifulSoup

from scorekeeper.actions.backups import wait_for_backups

FOUR = ("Ann", "Bob", "Cleo", "Dev")
TEMPLATE = re.compile("<template.*?</template>", re.DOTALL)


@dataclass
class Page:
    status: int
    headers: object
    body: bytes

    @cached_property
    def html(self):
        """Without its templates, which only a script would open."""
        return BeautifulSoup(TEMPLATE.sub("", self.body.decode()), "lxml")

    @property
    def text(self):
        return self.words("body")

    @property
    def location(self):
        return self.headers["Location"]

    def words(self, selector):
        """Those that can be seen."""
        shown = copy.copy(self.html.select_one(selector))
        for hidden in shown.select("[hidden]"):
            hidden.extract()
        return " ".join(shown.get_text(" ").split())

    def form(self, action=""):
        """The one form that posts to an address ending in `action`."""
        posting = lxml.html.fromstring(self.body.decode()).xpath("//form[@method='post']")
        (form,) = [each for each in posting if each.action.endswith(action)]
        fields = {}
        for control in form.inputs:
            is_tick = control.get("type") in ("checkbox", "radio")
            if control.name and (not is_tick or control.checked):
                name, value = control.name, control.get("value") if is_tick else control.value or ""
                fields[name] = [*fields.get(name, []), value] if name == "no_tricks" else value
        return Form(form.action, fields)


@dataclass
class Form:
    action: str
    fields: dict


def points(*taken):
    return {f"points-{seat}": each for seat, each in enumerate(taken)}


def players(*names):
    return {f"player-{seat}": name for seat, name in enumerate(names)}


def etag_of(given):
    return f'"{given["revision"][-10:]}"'


class Phone:
    def __init__(self, request):
        self.request = request

    @classmethod
    def of(cls, app):
        """A phone that talks to the app in this process, and waits for any backup that follows."""
        client = app.test_client()

        def request(method, path, data=None, headers=None):
            reply = client.open(path, method=method, data=data, headers=headers)
            wait_for_backups()
            return Page(reply.status_code, reply.headers, reply.data)

        phone = cls(request)
        phone.client = client
        return phone

    @classmethod
    def at(cls, port):
        """A phone that talks to a real server on 127.0.0.1."""
        cookies = SimpleCookie()

        def request(method, path, data=None, headers=None):
            sent = {
                "Cookie": "; ".join(f"{name}={each.value}" for name, each in cookies.items()),
                "Content-Type": "application/x-www-form-urlencoded",
                **(headers or {}),
            }
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            body = urlencode(data, doseq=True) if isinstance(data, dict) else data
            try:
                connection.request(method, path, body, sent)
                reply = connection.getresponse()
                for cookie in reply.headers.get_all("Set-Cookie", []):
                    cookies.load(cookie)
                return Page(reply.status, reply.headers, reply.read())
            finally:
                connection.close()

        phone = cls(request)
        phone.cookies = cookies
        return phone

    def join(self, key):
        assert self.get(f"/join/{key}").status == 303
        return self

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def send(self, form, changes=None, headers=None):
        """Sends a form with some fields changed. None leaves a field out."""
        fields = {**form.fields, **(changes or {})}
        sent = {name: value for name, value in fields.items() if value is not None}
        return self.request("POST", form.action, sent, headers)

    def submit(self, path, changes=None, action=""):
        return self.send(self.get(path).form(action), changes)

    def follow(self, page):
        assert page.status == 303, page.text
        return self.get(page.location)

    def start(self, names=FOUR, day=None, **fields):
        page = self.submit("/games/new", {**players(*names), **fields})
        assert page.status == 303, page.text
        if day:
            assert self.submit(f"{page.location}/recap", {"day": day}).status == 303
        return page.location

    def enter(self, game, *taken, **marks):
        return self.submit(game, {**points(*taken), **marks}, "/hands")

    def play(self, game, *hands):
        """To set a game up. It opens the page once, and each hand follows whatever is last."""
        form = self.get(game).form("/hands")
        for hand in hands:
            page = self.send(form, {**points(*hand), "after": None, "submission": token_hex(10)})
            assert page.status == 303, page.text
        return game

    def watch_link(self, game):
        link = self.get(f"{game}/share").html.select_one("[data-watch]")["href"]
        return link[link.index("/watch/") :]

    def json(self, game):
        return json.loads(self.get(f"{game}.json").body)

    def poll(self, game, known=None):
        """The game as the script is given, or None if it is still the `known` one."""
        tag = {"If-None-Match": etag_of(known)} if known else {}
        page = self.get(f"{game}/state", **tag)
        return None if page.status == 304 else json.loads(page.body)["base"]

    def taken(self, game):
        return [tuple(hand["points"]) for hand in self.json(game)["hands"]]
