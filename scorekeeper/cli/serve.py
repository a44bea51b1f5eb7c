"""`serve`, `demo` and `link`."""

import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import click
from filelock import FileLock, Timeout

from scorekeeper.actions.backups import back_up_before_stopping, last_failure
from scorekeeper.actions.demo import make_season
from scorekeeper.cli.awake import STAY_AWAKE, keep_awake
from scorekeeper.cli.common import data_option
from scorekeeper.data_dir import DataDir
from scorekeeper.network import DEFAULT_HOST, DEFAULT_PORT, MAX_PORT, Address, join_link
from scorekeeper.terminal import command, show_invitation

DEMO_PORT = 8027


class Flags(NamedTuple):
    host: str
    port: int
    url: str | None
    no_key: bool
    no_browser: bool
    quiet: bool
    allow_sleep: bool


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not extras:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise click.BadParameter("give a scheme and a host with no path: https://hearts.example.org")


@click.command("serve")
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="Listen here.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, MAX_PORT))
@click.option(
    "--url",
    metavar="URL",
    callback=_public_url,
    help="The public address, when a reverse proxy on this machine is in front.",
)
@click.option("--no-key", is_flag=True, help="Let in anyone on the network.")
@click.option("--no-browser", is_flag=True, help="Don't open a browser.")
@click.option("--quiet", is_flag=True, help="Print neither the key nor its QR code.")
@click.option("--allow-sleep", is_flag=True, help="Let the computer sleep during a game.")
@data_option
def serve_command(data_dir: DataDir, **given: Any) -> None:
    """Serve the score sheet, and show the link for phones."""
    flags = Flags(**given)
    data_dir.create()
    with ExitStack() as held:
        try:
            if flags.port:  # the lock says that these games are served on this port
                lock = data_dir.folder / f"serving-{flags.port}.lock"
                held.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            click.echo("Scorekeeper is running already, in another window.")
            address, gated = data_dir.last_served()
            _invite(replace(address, port=flags.port), data_dir.key() if gated else None, flags)
            return
        except OSError:
            pass  # a full or read-only disk must not stop the games being read
        _serve(data_dir, flags, demo=False)


@click.command(
    "demo",
    params=[option for option in serve_command.params if option.name != "data_dir"],
    context_settings={"default_map": {"port": DEMO_PORT}},
)
def demo_command(**given: Any) -> None:
    """Serve a made-up season, leaving your own games alone."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-") as folder:
        data_dir = DataDir.at(folder)
        make_season(data_dir, date.today())
        _serve(data_dir, Flags(**given), demo=True)


@click.command("link")
@click.option("--new", is_flag=True, help="Replace the key. Every device is out at once.")
@data_option
def link_command(data_dir: DataDir, new: bool) -> None:
    """Show the join link and its QR code."""
    address, gated = data_dir.last_served()
    key = data_dir.replace_key() if new else data_dir.key()
    show_invitation(address, key if gated else None)
    if not gated:
        click.echo("It was last served with --no-key, so no key is asked for.")
    elif new:
        click.echo("The key is new: every device has to join again.")


def _serve(data_dir: DataDir, flags: Flags, demo: bool) -> None:
    # Imported here, so that the other commands start without Flask and waitress.
    from scorekeeper.cli.http_server import listen, make_server
    from scorekeeper.web import auth, create_app

    gated = not flags.no_key
    with listen(flags.host, flags.port) as listener:
        address = Address(flags.host, listener.getsockname()[1], flags.url)
        app = create_app(data_dir.folder, address, gated, demo)
        server = make_server(app, listener, address, partial(auth.admits, app))
        data_dir.remember_served(address, gated)
        _invite(address, data_dir.key() if gated else None, flags)
        click.echo("\n".join(["", *_advice(data_dir, flags, demo)]))
        if not flags.allow_sleep:
            threading.Thread(target=keep_awake, args=[data_dir], daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: sys.exit())  # its window is closed
        with suppress(KeyboardInterrupt):
            server.run()
        back_up_before_stopping(data_dir)


def _invite(address: Address, key: str | None, flags: Flags) -> None:
    if flags.quiet:
        click.echo(f"Serving at {[*address.for_phones(), address.for_this_computer()][0]}")
    else:
        show_invitation(address, key)
    if not flags.no_browser and _has_desktop():
        link = join_link(address.for_this_computer(), key)
        threading.Thread(target=click.launch, args=[link]).start()


def _advice(data_dir: DataDir, flags: Flags, demo: bool) -> Iterator[str]:
    if flags.no_key:
        yield "No key: anyone on this network can see and change the games."
    if demo:
        yield f"This is a made-up season. Its data, in {data_dir.folder}, goes when it stops."
    else:
        yield f"The games are kept in {data_dir.folder}"
    if flags.quiet:
        yield f"To see the link for phones: {command(data_dir, 'link')}"
    elif not demo:
        yield f"To see this link again: {command(data_dir, 'link')}"
    if failure := last_failure(data_dir):
        yield f"The last backup failed. {failure}"
    asked = "During a game this computer is asked to stay awake. Keep its lid open."
    yield STAY_AWAKE if flags.allow_sleep else asked
    yield "Leave this window open. Closing it, or Ctrl+C, stops Scorekeeper."


def _has_desktop() -> bool:
    screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return bool(screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
