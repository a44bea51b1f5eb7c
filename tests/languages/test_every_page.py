"""Every page, with its refusals, in a made-up language."""

import json

import lxml.html

from scorekeeper.store import imports
from tests.importer.install import take
from tests.importer.samples import B, sheet
from tests.languages import made_up
from tests.languages.made_up import NAMES
from tests.phone import Phone, players
from tests.web.routes import every_route

DOWNLOADS = (".csv", ".json", ".db", ".js", ".css", ".webmanifest", "/healthz")
EVERY_RULE = {"jack": "on", "no_tricks": "on", "exact_reset": "on", "moon": "choose", "jokers": "1"}
AT_FAULT = dict.fromkeys(("points-0", "day", "target", "total", "total-0", "year", "from"), "ω")


def play_some_games(phone):
    running = phone.start(NAMES[:3], group="Λέσχη", hand_limit="9", **EVERY_RULE)
    phone.enter(running, 26, jack="0", moon="subtract", sun="on")
    phone.enter(running, 13, 13, queen="0", jack="1", no_tricks="2")
    phone.submit(f"{running}/adjust", {"seat": 0, "ends_hand": "on"})
    phone.submit(f"{running}/turn", {"dealer": 2, "direction": "right"})
    phone.submit(f"{running}/rules", {"passing": "every_seat", "break_hearts": "off"})
    phone.submit(f"{running}/leave-or-join", {"name": NAMES[3]})
    phone.submit(f"{running}/adjust", {"seat": 1})
    phone.submit(running, action="/undo")

    plain = dict.fromkeys(EVERY_RULE) | {"target": "25", "carry": "on", "start-0": "3"}
    for day in ("2020-02-02", None, None):
        finished = phone.play(phone.start(NAMES, day, **plain), (4, 13, 6, 3), (0, 0, 26, 0))
    called = phone.play(phone.start(NAMES, **plain), (4, 13, 6, 3))
    phone.submit(f"{called}/call")
    phone.submit(f"{called}/delete")
    totals = {f"total-{seat}": total for seat, total in enumerate((35, 102, 11, 34))}
    result = phone.submit("/games/result", players(*NAMES) | totals).location
    return running, finished, called, result


def test_no_word_is_left_unmarked(server, app, db, tmp_path):
    take(server.data_dir, sheet(B, names=NAMES), "φύλλο")
    made_up.speak_it(server, tmp_path / "translations")
    phone, stranger = server.phone(), Phone.at(server.port)
    phone.get(f"/?lang={made_up.CODE}")
    games = play_some_games(phone)
    token = phone.get("/games/new").form().fields["csrf_token"]

    pages = [stranger.get(f"/join/0?lang={made_up.CODE}")]
    routes = {("GET", "/players?sort=rank"): None, ("GET", "/players?year=2020"): None}
    routes["GET", "/games?state=finished&from=2020-01-01&to=2100-01-01"] = None
    for game in games:
        more = {"token": phone.watch_link(game).split("/")[-1]}
        more["import_id"] = imports.every_import(db)[0].id
        routes |= dict.fromkeys(every_route(app, db, game, **more))
    for method, address in sorted(routes):
        if not address.endswith(DOWNLOADS):
            sent = {"csrf_token": token, **AT_FAULT} if method == "POST" else None
            pages.append(phone.request(method, address, sent))

    assert {page.status for page in pages} >= {200, 401, 404, 409, 422}
    shown = [page for page in pages if page.status != 303 and b"</" in page.body]
    found = set().union(
        *(made_up.unmarked(lxml.html.fromstring(page.body.decode())) for page in shown)
    )
    assert not found, json.dumps(sorted(found), indent=0, ensure_ascii=False)
