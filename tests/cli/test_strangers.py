"""What the real server stores of a request that comes without the key."""

import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

MEGABYTE = 1 << 20


def post(server, *headers):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    lines = ["POST /data HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return closing(connection)


def status(connection):
    return int(connection.recv(64).split()[1])


def temporary_bytes(server):
    """waitress keeps a large body in a file that has no name."""
    total = 0
    for link in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(OSError):
            if int(link.name) > 2 and str(link.readlink()).endswith("(deleted)"):
                total += link.stat().st_size
    return total


@pytest.mark.parametrize("cookie", ["", "scorekeeper_key=0123456789abcdef0123456789abcdef"])
def test_a_large_body_is_refused_on_its_headers(server, cookie):
    with post(server, f"Cookie: {cookie}", f"Content-Length: {100 * MEGABYTE}") as connection:
        assert status(connection) == 413


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
@pytest.mark.parametrize("chunked", [False, True])
def test_a_smaller_one_is_stored_nowhere_and_still_gets_its_answer(server, chunked):
    body = b"x" * MEGABYTE
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {MEGABYTE + 1}"
    phone = server.phone()
    with post(server, length) as connection:
        connection.sendall(b"%x\r\n%b\r\n" % (len(body), body) if chunked else body)
        for _ in range(150):  # each answer takes a turn of the loop, which reads 8 KB of the body
            phone.get("/healthz")
        assert temporary_bytes(server) == 0
        connection.sendall(b"0\r\n\r\n" if chunked else b"x")
        assert status(connection) == 401


def test_a_phone_with_the_key_can_send_more(server):
    cookies = "; ".join(f"{name}={each.value}" for name, each in server.phone().cookies.items())
    with post(server, f"Cookie: {cookies}", f"Content-Length: {3 * MEGABYTE}") as connection:
        connection.sendall(b"x" * 3 * MEGABYTE)
        assert status(connection) == 422
