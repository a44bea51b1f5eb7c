"""What the benchmarks share: a scratch data folder, a timed client, and a process's memory."""

import gzip
import http.client
import json
import re
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from scorekeeper.data_dir import DataDir

TEN_HANDS = [(13, 6, 4, 3), (3, 13, 6, 4), (4, 3, 13, 6), (7, 4, 2, 13), (1, 2, 20, 3)] * 2


@contextmanager
def scratch_data_dir():
    with tempfile.TemporaryDirectory() as folder:
        yield DataDir.at(folder)


class Client:
    """One kept-alive connection with a phone's cookies, asking for gzip as a browser does."""

    def __init__(self, port, phone):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        cookie = "; ".join(f"{name}={each.value}" for name, each in phone.cookies.items())
        self.headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}

    def time(self, path, headers=None, body=None, expect=(200,)):
        """Seconds until the whole reply has been read. The reply is left in `self.reply`."""
        began = time.perf_counter()
        self.connection.request(
            "POST" if body else "GET", path, body, self.headers | (headers or {})
        )
        self.reply = self.connection.getresponse()
        self.body = self.reply.read()
        took = time.perf_counter() - began
        if self.reply.status not in expect:
            raise http.client.HTTPException(f"{path} answered {self.reply.status}")
        return took

    def json(self):
        zipped = self.reply.headers["Content-Encoding"] == "gzip"
        return json.loads(gzip.decompress(self.body) if zipped else self.body)


def medians(requests, rounds):
    """The median time of each request. They take turns, so that noise falls on all alike."""
    times = [[request() for request in requests] for _ in range(20 + rounds)]
    return [median(each) for each in zip(*times[20:], strict=True)]


def in_ms(figure, took, most):
    return figure, f"{took * 1000:.0f} ms", f"at most {most:,} ms", took * 1000 <= most


def as_ratio(figure, took, against, most):
    measured = f"{took / against:.2f} times ({took * 1000:.1f} ms)"
    return figure, measured, f"at most {most} times", took / against <= most


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6
