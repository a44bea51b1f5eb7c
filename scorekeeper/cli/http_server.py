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
from scorekeeper.web.views.outbox import MAX_OUTBOX

MAX_BODY = 2 * MAX_EXPORT_BYTES  # up to this, it is the app that refuses an upload, in words


def listen(address: Address, elsewhere: Callable[[int], str]) -> socket.socket:
    """A bound socket. `elsewhere` gives the command that would serve on another port."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    listener = socket.socket(family)
    if sys.platform == "win32":  # where SO_REUSEADDR would let a second copy share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address.host, address.port))
    except (OSError, TypeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            # Two ports away, since the one after the usual port is the demo's.
            other = address.port + 2 if address.port + 2 <= MAX_PORT else address.port - 2
            raise click.ClickException(
                f"Port {address.port} is in use. Stop what is using it (another Scorekeeper?),"
                f" or run: {elsewhere(other)}"
            ) from error
        raise click.ClickException(
            f"Can’t listen on {address.host} port {address.port}:"
            f" {getattr(error, 'strerror', error)}. Check --host and --port."
        ) from error
    return listener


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
