"""A damaged key or secret opens nothing, and the key stays out of logs."""

import hmac
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.data_dir import plain_key
from scorekeeper.web import create_app
from tests.damage import command
from tests.phone import Phone
from tests.server import Server

DAMAGE = [b"\0" * 20, b"\xff" * 20, b"----\n", b"ab", b"U" * 16, b"abcd" + b"\0" * 16, b""]


def with_forged_cookie(app, secret, key):
    visitor = Phone.of(app)
    ticket = hmac.digest(secret.encode(), plain_key(key).encode(), "sha256").hex()[:32]
    visitor.client.set_cookie("scorekeeper_key", ticket)
    return visitor


def test_a_damaged_key_lets_nobody_in_and_link_shows_a_new_one(server):
    for damage in DAMAGE:
        for typed in ("", "/-", f"/{plain_key(damage.decode(errors='replace')) or '0'}"):
            (server.data_dir.folder / "key").write_bytes(damage)
            assert Phone.at(server.port).get(f"/join{typed}").status == 401, damage
    link = command(server.data_dir, "link").stdout
    assert Phone.at(server.port).join(link.split("/join/")[1].split()[0]).get("/").status == 200


def test_requests_that_meet_a_damaged_key_together_agree_on_the_new_one(data_dir, app):
    (data_dir.folder / "key").write_bytes(b"\0" * 20)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: data_dir.key(), range(8))) == {data_dir.key()}


def test_a_key_that_cannot_be_read_keeps_everyone_out(data_dir, phone):
    (data_dir.folder / "key").unlink()
    (data_dir.folder / "key").mkdir()
    assert (phone.get("/").status, phone.get("/join").status) == (503, 503)


@pytest.mark.parametrize("damage", DAMAGE[:-1])
def test_a_damaged_secret_signs_nothing(data_dir, app, damage):
    key = data_dir.key()
    assert with_forged_cookie(app, data_dir.secret(), key).get("/").status == 200
    (data_dir.folder / "secret").write_bytes(damage)
    restarted = create_app(data_dir.folder)
    guess = damage.decode(errors="replace").strip()
    assert with_forged_cookie(restarted, guess, key).get("/").status == 401
    assert Phone.of(restarted).join(key).get("/").status == 200


@pytest.mark.parametrize("saved", ["{}\n", "\ufeff{}\r\n"])
def test_a_sound_key_and_secret_are_kept(data_dir, saved):
    data_dir.create()
    (data_dir.folder / "key").write_bytes(saved.format("k3v9-x2mq-7a0b-c1de").encode())
    (data_dir.folder / "secret").write_bytes(saved.format("5e" * 32).encode())
    assert (data_dir.key(), data_dir.secret()) == ("k3v9-x2mq-7a0b-c1de", "5e" * 32)


def test_a_damaged_address_does_not_stop_link(data_dir):
    data_dir.create()
    (data_dir.folder / "address").write_text('{"host": 7, "port": null, "gated": 0}')
    assert f":8026/join/{data_dir.key()}" in command(data_dir, "link").stdout


def test_quiet_prints_neither_the_key_nor_its_code(data_dir, forker):
    with Server(data_dir, "--quiet", forker=forker) as server:
        assert server.phone().get("/").status == 200
    assert f"127.0.0.1:{server.port}" in server.said and " link" in server.said
    assert not any(secret in server.said for secret in (data_dir.key(), "/join", "▀"))
