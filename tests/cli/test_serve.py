import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from scorekeeper import network
from scorekeeper.cli import main
from scorekeeper.network import Address
from scorekeeper.terminal import invitation
from tests.damage import command
from tests.phone import Phone
from tests.server import Server, free_port, run


def test_serve_says_how_to_get_in_and_where_the_games_are(server):
    assert f"http://127.0.0.1:{server.port}/join/{server.data_dir.key()}" in server.said
    assert all(said in server.said for said in ("▀", str(server.data_dir.folder), "awake"))
    assert Phone.at(server.port).get("/").status == 401  # loopback gets no exception


def test_the_command_that_serve_suggests_works_as_printed(server):
    suggested = shlex.split(re.search("To see this link again: (.*)", server.said)[1])
    assert f":{server.port}/join/{server.data_dir.key()}" in run(program=suggested).stdout


def test_a_new_key_puts_every_device_out_with_no_restart(server):
    phone = server.phone()
    said = command(server.data_dir, "link", "--new").stdout
    assert phone.get("/").status == 401
    assert phone.join(re.search(r"/join/(\S+)", said)[1]).get("/").status == 200


def test_a_port_in_use_is_one_line_that_says_what_to_do(server):
    flags = (
        "--data",
        str(server.data_dir.folder),
        "--host",
        "127.0.0.1",
        "--port",
        str(server.port),
    )
    done = run(*flags)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"Port {server.port} is in use" in line
    assert line.endswith(f"{shlex.join(flags)} --port {server.port + 2}")


def test_opened_twice_it_shows_the_running_one(data_dir, forker):
    with Server(data_dir, port=free_port(), forker=forker) as server:
        done = command(data_dir, "--host", "127.0.0.1", "--port", server.port)
        assert (done.returncode, "running already" in done.stdout) == (0, True)
        assert f":{server.port}/join/{data_dir.key()}" in done.stdout


def test_no_key_says_so_and_lets_anyone_in(data_dir, forker):
    with Server(data_dir, "--no-key", forker=forker) as server:
        assert "No key" in server.said
        assert Phone.at(server.port).get("/").status == 200


@pytest.mark.parametrize("url", ["hearts.example", "https://hearts.example/sub", "https://[", ""])
def test_a_public_address_must_be_a_bare_origin(data_dir, url):
    done = command(data_dir, "serve", "--host", "127.0.0.1", "--url", url)
    assert (done.returncode, "scheme and a host" in done.stderr) == (2, True)


def test_the_demo_has_a_season_a_cookie_of_its_own_and_leaves_nothing(tmp_path, forker):
    with Server(None, command="demo", forker=forker) as demo:
        phone = Phone.at(demo.port).join(re.search(r"/join/(\S+)", demo.said)[1])
        assert "80 finished games" in phone.get("/players").text
        assert list(phone.cookies) == ["scorekeeper_demo_key"]
        folder = re.search(r"Its data, in (.*), goes", demo.said)[1]
    assert not Path(folder).exists()
    assert not (tmp_path / "default-data").exists()


def test_flask_run_prints_the_join_link_too():
    port = free_port()
    words = [sys.executable, "-m", "flask", "--app", "scorekeeper", "run", "--port", str(port)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as p:
        try:
            said = "".join(_until(p.stdout, "Running on"))
            key = re.search(rf"127.0.0.1:{port}/join/(\S+)", said)[1]
            assert Phone.at(port).join(key).get("/").status == 200
        finally:
            p.terminate()


def _until(lines, words):
    for line in lines:
        yield line
        if words in line:
            return


def test_help_and_version():
    said = CliRunner().invoke(main, "--help").stdout
    listed = re.findall(r"^  (\w+)", said.partition("Commands:")[2], re.MULTILINE)
    assert listed == ["backup", "demo", "export", "import", "link", "restore", "serve"]
    assert re.search(r"version \d+\.\d+", CliRunner().invoke(main, "--version").stdout)


def with_adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name=name)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


def test_the_wifi_comes_first_then_the_name_then_the_others(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    hosts = re.findall(r"http://(.*):8026/join/abcd", invitation(Address(), "abcd"))
    assert [hosts[0], hosts[1][-6:], *hosts[2:]] == ["192.168.1.20", ".local", "172.17.0.1"]
    assert "A second try" in invitation(Address(), "abcd")


def test_with_no_network_address_it_says_that_phones_cannot_reach_it(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    said = invitation(Address(), "abcd")
    assert "Phones cannot reach this computer: it has no network address" in said
    assert "http://127.0.0.1:8026/join/abcd" in said
