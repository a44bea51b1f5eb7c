"""What Windows and a phone's hotspot do, with stand-ins for them."""

import json
import os
import shutil
from pathlib import PureWindowsPath

import colorama
import ifaddr
import pytest

from scorekeeper import network
from scorekeeper.data_dir import DataDir
from scorekeeper.network import Address
from scorekeeper.store.connection import opened, uri_of
from scorekeeper.terminal import for_powershell, show_invitation
from tests.damage import command
from tests.server import run


def with_adapters(monkeypatch, *adapters):
    """Each is the device's description, the connection's name, and its address."""
    found = [
        ifaddr.Adapter("{id}", device, [ifaddr.IP(ip, 24, name)]) for device, name, ip in adapters
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_windows_names_the_wifi_on_the_address(monkeypatch):
    with_adapters(
        monkeypatch,
        ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.0.5"),
        ("Unnamed adapter", "vEthernet (WSL)", "192.168.0.1"),
        ("Intel(R) Dual Band AC 8265", "Wi-Fi", "192.168.1.20"),
    )
    assert network.lan_addresses() == ["192.168.1.20", "192.168.0.5", "192.168.0.1"]


def test_the_address_that_a_hotspot_keeps_inside_one_device_is_never_offered(monkeypatch):
    with_adapters(monkeypatch, ("en0", "en0", "192.0.0.2"), ("en5", "en5", "172.20.10.2"))
    assert Address().for_phones() == ["http://172.20.10.2:8026"]


def test_the_console_is_told_to_obey_escape_codes_before_the_code_is_drawn(monkeypatch, capsys):
    monkeypatch.setattr(colorama, "just_fix_windows_console", lambda: print("obeying"))
    show_invitation(Address("127.0.0.1"), "abcd")
    said = capsys.readouterr().out
    assert said.startswith("obeying") and "▀" in said


def test_output_that_cannot_hold_the_code_has_the_link_alone(data_dir):
    data_dir.remember_served(Address(url="https://hearts.example"), gated=True)
    western = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    said = run("link", "--data", data_dir.folder, **western).stdout
    assert f"https://hearts.example/join/{data_dir.key()}" in said
    assert not any(junk in said for junk in ("?", "\x1b", "Scan"))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\share\hearts.db", "file:////nas/share/hearts.db"),
        (r"C:\Zoë\100% #1.db", "file:///C:/Zo%C3%AB/100%25%20%231.db"),
    ],
)
def test_a_windows_path_is_spelled_as_sqlite_takes_it(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


@pytest.mark.skipif(os.name == "nt", reason="needs a system where //tmp is /tmp")
def test_sqlite_opens_a_path_on_a_share(data_dir, game, tmp_path):
    class OnShare(PureWindowsPath):
        def absolute(self):
            return self

        def exists(self):
            return True

    shutil.copy(data_dir.database, tmp_path / "what?.db")
    with opened(OnShare(f"/{tmp_path}/what?.db")) as db:
        assert db.table("games").count == 1


def test_json_on_standard_output_survives_powershell(data_dir, phone, tmp_path):
    phone.start(("Zoë", "李明", "Cleo 🃏"))
    printed, new = command(data_dir, "export").stdout, DataDir.at(tmp_path / "new")
    (tmp_path / "all.json").write_text(printed.encode().decode("cp437"), "utf-16")  # as > does
    assert command(new, "import", tmp_path / "all.json").returncode == 0
    command(new, "export", tmp_path / "again.json")
    again = (tmp_path / "again.json").read_text("utf-8")
    assert json.loads(again) == json.loads(printed) and "李明" in again


def test_a_command_is_printed_as_powershell_takes_it():
    assert for_powershell([r"C:\hearts\start.bat", "link"]) == r"C:\hearts\start.bat link"
    spelled = for_powershell([r"C:\Zoë’s games\start.bat", "restore", "$1's.db"])
    assert spelled == r"& 'C:\Zoë’’s games\start.bat' restore '$1''s.db'"
