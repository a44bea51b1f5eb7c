"""The socket and the waitress server behind `serve`."""

import copy
import errno
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

import click
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from scorekeeper.importer.choices import MAX_EXPORT_BYTES
from scorekeeper.network import MAX_PORT, Address, is_loopback
from scorekeeper.terminal import command
from scorekeeper.web.views.outbox import MAX_OUTBOX

MAX_BODY = 2 * MAX_EXPORT_BYTES  # up to this, it is the app that refuses an upload, in words


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        said = f"Can’t listen on {host} port {port}: {error}. Check --host and --port."
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            # Two ports away, since the one after the usual port is the demo's.
            other = port + 2 if port + 2 <= MAX_PORT else port - 2
            said = (
                f"Port {port} is in use. Stop what is using it (another Scorekeeper?),"
                f" or run: {command(None, *sys.argv[1:], '--port', str(other))}"
            )
        raise click.ClickException(said) from error


def make_server(
    app: Any, listener: socket.socket, address: Address, admits: Callable[[str], bool]
) -> Any:
    """`admits` tells from a Cookie header whether its sender has the key."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    proxy: dict[str, Any] = {}
    if address.url:
        own = listener.getsockname()[0]
        loopback = "::1" if ":" in own else "127.0.0.1"
        proxy = {
            "trusted_proxy": loopback if is_loopback(own) else own,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-host x-forwarded-proto",
        }
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=8,
        connection_limit=400,
        channel_timeout=30,
        max_request_body_size=MAX_BODY,
        ident="",
        **proxy,
    )
    server.channel_class = _guarded_channel(admits)
    return server


class _Dropped(OverflowableBuffer):
    def append(self, s: bytes) -> None:
        pass


def _guarded_channel(admits: Callable[[str], bool]) -> type[HTTPChannel]:
    """waitress stores a whole body before the app sees the request, so the key is checked here."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None and not admits(self.headers.get("COOKIE", "")):
                self.body_rcv.buf = _Dropped(self.adj.inbuf_overflow)
                self.adj = copy.copy(self.adj)
                # Enough that a phone with a long game waiting still hears that it must join again.
                self.adj.max_request_body_size = MAX_OUTBOX

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
