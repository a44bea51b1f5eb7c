"""What the terminal says about getting in: the join link, its QR code, and commands to try."""

import io
import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import click
import colorama
import segno

from scorekeeper.data_dir import DataDir
from scorekeeper.network import Address, join_link

_PLAIN = re.compile(r"[\w:\\/.-]+")
_QUOTES = re.compile("['\u2018-\u201b]")  # PowerShell takes a curly one for a straight one


def show_invitation(address: Address, key: str | None) -> None:
    """Prints the invitation, without the QR code where the output has no block characters."""
    colorama.just_fix_windows_console()  # or the classic console prints the escape codes
    blocks = "▀▄█".encode(sys.stdout.encoding or "utf-8", "replace")
    click.echo(invitation(address, key, with_code=b"?" not in blocks))


def invitation(address: Address, key: str | None, with_code: bool = True) -> str:
    """How to get in at this address. `key` is None where there is no gate."""
    best, *others = address.for_phones() or [address.for_this_computer()]
    link = join_link(best, key)
    lines = [_qr_code(link)] if with_code else []
    if address.for_phones():
        where = "" if address.url else " on the same Wi-Fi"
        how = f"Scan this with a phone{where}, or" if with_code else f"On a phone{where},"
        lines += [f"{how} open:", f"  {link}"]
    else:
        why = "has no network address" if address.everywhere else f"serves only {address.host}"
        lines += [f"Phones cannot reach this computer: it {why}. On it, open:", f"  {link}"]
    if by_name := address.by_name():
        lines.append("A second try, by name. Where it works, it outlasts a change of address:")
        lines.append(f"  {join_link(by_name, key)}")
    if others:
        lines.append("This computer’s other addresses, if phones can’t reach the first:")
        lines += [f"  {join_link(other, key)}" for other in others]
    return "\n".join(lines)


def command(data_dir: DataDir | None, *words: str) -> str:
    """A Scorekeeper command that works as printed, however Scorekeeper was installed."""
    whole = [*_program(), *words]
    if data_dir and (data_dir != DataDir.at() or "SCOREKEEPER_DATA" in os.environ):
        whole += ["--data", str(data_dir.folder)]
    return for_powershell(whole) if sys.platform == "win32" else shlex.join(whole)


def for_powershell(words: Sequence[str]) -> str:
    """It runs a program whose name is in quotes only after an ampersand."""
    typed = [
        word if _PLAIN.fullmatch(word) else "'" + _QUOTES.sub(r"\g<0>\g<0>", word) + "'"
        for word in words
    ]
    return " ".join(typed if typed[0] == words[0] else ["&", *typed])


def _program() -> list[str]:
    if start_file := os.environ.get("SCOREKEEPER_START_FILE"):
        return [start_file]
    installed = shutil.which("scorekeeper", path=sysconfig.get_path("scripts"))
    on_path = shutil.which("scorekeeper")
    if installed and on_path and Path(on_path).samefile(installed):
        return ["scorekeeper"]
    return [installed] if installed else [sys.executable, "-m", "scorekeeper"]


def _qr_code(link: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(link, error="l").terminal(drawn, compact=True, border=2)
    # segno draws the light modules, so the code needs white on black whatever the terminal's theme.
    return "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in drawn.getvalue().splitlines())
