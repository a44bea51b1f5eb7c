import re
from urllib.parse import urlencode

import pytest

from scorekeeper import network
from scorekeeper.network import Address
from scorekeeper.web import create_app
from tests.phone import Phone
from tests.web.routes import HOLD_NO_DATA, contents, every_route

YEAR = "private, max-age=31536000"


@pytest.mark.parametrize("device", ["never joined", "has the replaced key"])
def test_no_route_gives_anything_away_without_the_key(app, db, data_dir, phone, game, device):
    token = phone.get(phone.play(game, (4, 13, 6, 3))).form("/hands").fields["csrf_token"]
    outsider = Phone.of(app) if device == "never joined" else phone
    key, before = data_dir.replace_key(), contents(db)
    routes = [*every_route(app, db, game), ("GET", "/no/such/page")]
    assert len(routes) > 40
    for method, address in routes:
        page = outsider.request(method, address, {"csrf_token": token, "points-0": "26"})
        refused = page.status == (404 if address.startswith("/watch/") else 401)
        assert refused != address.startswith(HOLD_NO_DATA), address
        assert not re.search(f"Cleo|{key}|{game}", page.body.decode()), address
    assert contents(db) == before


def test_joining_sets_a_cookie_for_a_year_and_leaves_the_key_behind(app, data_dir):
    page = Phone.of(app).get(f"/join/{data_dir.key()}")
    assert page.location == "/"
    assert re.search("Max-Age=31536000; HttpOnly; Path=/; SameSite=Lax", page.headers["Set-Cookie"])
    assert data_dir.key() not in page.headers["Set-Cookie"]


def test_the_key_can_be_typed_in_any_case_and_grouping(app, data_dir):
    visitor = Phone.of(app)
    assert visitor.get("/").html.select_one("form[action='/join'] [name=key]")
    assert "isn’t the key" in visitor.get("/join?key=wrong").text
    typed = data_dir.key().upper().replace("-", "+").replace("0", "O")
    assert visitor.follow(visitor.get(f"/join?key={typed}")).status == 200


def test_the_gate_is_checked_before_the_token(app):
    assert Phone.of(app).request("POST", "/games").status == 401


def shared_link(phone, game):
    link = phone.get(f"{game}/share").html.select_one(".to-score .hint a")
    return link and link["href"]


def test_the_code_for_the_next_phone_leads_into_the_game(app, phone, game, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7"])
    link = shared_link(phone, game)  # asked for at localhost, which is no use to another phone
    assert link.startswith("http://192.0.2.7:8026/join/")
    assert Phone.of(app).get(link.removeprefix("http://192.0.2.7:8026")).location == game


def test_with_no_network_there_is_no_code(phone, game, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", list)
    assert shared_link(phone, game) is None
    assert "Phones can’t reach this computer" in phone.get("/share").text


def test_an_https_address_makes_cookies_secure(data_dir):
    app = create_app(data_dir.folder, Address(url="https://hearts.example"))
    assert "Secure" in Phone.of(app).get(f"/join/{data_dir.key()}").headers["Set-Cookie"]


def test_with_no_gate_anyone_is_in(data_dir):
    assert Phone.of(create_app(data_dir.folder, gated=False)).get("/").status == 200


def test_a_whole_link_can_be_pasted_as_the_key(app, data_dir, game):
    link = f" http://192.0.2.7:8026/join/{data_dir.key()}?game={game.split('/')[-1]} "
    assert Phone.of(app).get(f"/join?{urlencode({'key': link})}").location == game


def test_pocket_is_the_same_for_everyone_and_may_be_kept_for_a_year(app, phone, game):
    page = phone.get("/pocket")
    assert (page.headers["Cache-Control"], page.headers["Vary"]) == (YEAR, "Accept-Encoding")
    assert (page.body, "Set-Cookie" in page.headers) == (Phone.of(app).get("/pocket").body, False)
