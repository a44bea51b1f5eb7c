import io
import random
import re
from collections import defaultdict

import pytest

from scorekeeper.store import backup_files, imports
from scorekeeper.store.connection import scratch_database
from scorekeeper.web import uploads
from tests.effort import rounds
from tests.importer.install import take
from tests.importer.samples import B, C, sheet
from tests.phone import FOUR, players, points
from tests.web.routes import contents, every_route

NASTY = '<b>O\'Neil & "Co"'
ODD = ["", " ", "0", "1", "5", "26", "-1", "9" * 400, "٣", "²", "\x00", "on", "mine", "both"]
ODD += ["add", "start", "0123", "3210", "2025-02-30", "0001-01-01", "%", NASTY, "李" * 50]
FIELDS = """submission seen after line seating confirmed ends_hand jack_value hand_limit reset_to
    queen jack no_tricks sun moon seat way
    points reason number direction dealer name hidden into day note target jokers carry follows
    points-0 points-1 player-0 player-1 player-2 start-0 below-0 seat-0 page from to year q state
    player shooter key game how leaves start total passing text step dates gaps
    keep_impossible encoding total-0 total-1 sort group every out of""".split()  # noqa: SIM905
TOTALS = {f"total-{seat}": total for seat, total in enumerate((35, 102, 11, 34))}


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(uploads, "PATIENCE", 60)


@pytest.fixture
def routes_of(app, db, data_dir, phone):
    """Every route for a game, with a real import and a real upload for those that take one."""
    take(data_dir, sheet(B, names=(NASTY, "Eli", "Fay", "Gus")), NASTY)
    (past,) = imports.every_import(db)
    result = phone.submit(
        "/games/result", {**players(NASTY, "Eli", "Fay", "Gus"), **TOTALS}
    ).location

    def routes(game):
        file = io.BytesIO(sheet(C, names=(NASTY, "Eli", "Fay", "Gus"))), "<b>O'Neil.csv"
        upload_id = phone.submit("/data", {"file": file}, "/data").location.split("/")[-1]
        more = {"upload_id": upload_id, "token": phone.watch_link(game).split("/")[-1]}
        found = every_route(app, db, game, import_id=past.id, format="csv", **more)
        return [(how, to.replace(f"{game}/result", f"{result}/result")) for how, to in found]

    return routes


def good_fields(db):
    """What any one form needs to be accepted."""
    (other,) = db.table("players").rows_where("name = 'Eli'")
    return {
        **points(4, 13, 6, 3),
        **players(*FOUR),
        **TOTALS,
        **{f"seat-{seat}": 3 - seat for seat in range(4)},
        **{"seat": 1, "points": 2, "reason": "Revoke", "direction": "hold", "dealer": 1},
        **{"name": "Hana", "into": other["id"], "note": "Late", "text": sheet(C).decode()},
        **{"group": "Club", "every": "on"},
    }


def test_no_input_yields_a_500(app, db, phone, routes_of):
    chance = random.Random(26)
    running = phone.play(phone.start(), (4, 13, 6, 3))
    finished = phone.play(phone.start(target="25"), (4, 13, 6, 3), (4, 13, 6, 3))
    token = phone.get(running).form("/hands").fields["csrf_token"]
    good, statuses = good_fields(db), defaultdict(set)
    with scratch_database() as untouched:
        backup_files.copy(db, untouched)
        # The first round has nothing odd, so that no form needs luck to be accepted once.
        for turn, game in enumerate([running, running, finished] * rounds(2)):
            for method, address in routes_of(game):
                names = chance.sample(FIELDS, chance.choice((3, 25))) if turn else []
                odd = {name: chance.choice(ODD) for name in names}
                sent = {**good, **odd, "csrf_token": token}
                where = {"data": sent} if method == "POST" else {"query_string": odd}
                status = phone.client.open(address, method=method, **where).status_code
                assert status < 500, (method, address, odd)
                statuses[method, app.url_map.bind("").match(address, method)[0]].add(status)
                if (method, status) == ("POST", 303):  # so that no post gets in the next one's way
                    backup_files.copy(untouched, db)
    never_found = {endpoint for (_, endpoint), seen in statuses.items() if seen == {404}}
    assert never_found == {"static", "script", "words"}  # no such file
    never_done = {e for (how, e), seen in statuses.items() if how == "POST" and 303 not in seen}
    assert never_done == {"outbox.receive"}  # which takes JSON


def test_no_one_field_of_any_form_yields_a_500(db, phone, game, routes_of):
    """With many odd fields at once, the first refusal hides what the others would do."""
    routes, good = routes_of(phone.play(game, (4, 13, 6, 3))), good_fields(db)
    pages = [phone.get(address) for method, address in routes if method == "GET"]
    forms = {
        form["action"]: page
        for page in pages
        if "html" in page.headers["Content-Type"]
        for form in page.html.select("form[method=post]")
    }
    assert len(forms) >= 15
    with scratch_database() as untouched:
        backup_files.copy(db, untouched)
        for action, page in forms.items():
            form = page.form(action)
            for name in sorted(form.fields.keys() - {"csrf_token", "submission", "file"}):
                status = phone.send(form, {**good, "step": "preview", name: NASTY}).status
                assert status < 500, (action, name)
                if status == 303:
                    backup_files.copy(untouched, db)


def test_no_post_writes_without_its_token(db, phone, game, routes_of):
    routes, good = routes_of(phone.play(game, (4, 13, 6, 3))), good_fields(db)
    before = contents(db)
    for method, address in routes:
        if method == "POST":
            page = phone.request(method, f"{address}?tab=0&row=1", good)  # a row of an upload
            assert (page.status, b"open too long" in page.body) == (422, True), address
    assert contents(db) == before


@pytest.mark.parametrize(
    "address", ["/hands/0", "/hands/2", "/hands/" + "9" * 5000, "x", "/lines/x"]
)
def test_what_is_not_there_is_a_404_with_a_way_back(phone, game, address):
    page = phone.get(phone.play(game, (4, 13, 6, 3)) + address)
    assert (page.status, bool(page.html.find("a", href="/"))) == (404, True)


def test_a_host_that_is_no_name_gets_an_error_page(app):
    reply = app.test_client().get("/", environ_overrides={"HTTP_HOST": "x" * 80})
    assert (reply.status_code, b"Join the table" in reply.data) == (401, True)


def test_a_form_over_64_kb_is_refused_in_words(phone, game):
    page = phone.submit(f"{game}/recap", {"note": "x" * 66_000})
    assert (page.status, "limit of 64 KB" in page.text) == (413, True)


def test_a_json_body_is_refused_like_an_empty_form(phone, game):
    token = {"X-CSRFToken": phone.get(game).form("/hands").fields["csrf_token"]}
    assert phone.client.post(f"{game}/hands", json=[1], headers=token).status_code == 422


def test_what_people_type_stays_text_on_every_page(phone, routes_of):
    game = phone.start((NASTY, "Bob", "Cleo"), target="25")
    phone.submit(f"{game}/adjust", {"seat": "1", "points": "1", "reason": NASTY})
    phone.submit(f"{phone.play(game, (0, 25, 1))}/recap", {"note": f"</textarea>{NASTY}"})
    assert phone.get(game).words("[data-winner]") == f"{NASTY} wins"
    for method, address in routes_of(game):
        page = phone.get(address)
        if method == "GET" and "html" in page.headers["Content-Type"]:
            assert not re.search(b"<b>O['&]", page.body), address
            assert not page.html.select("script:not([src], [type$=json]), [style], style"), address
            assert "default-src 'self';" in page.headers["Content-Security-Policy"]


def test_a_player_who_is_not_there_is_a_404(phone):
    assert phone.get("/players/nobody").status == 404
