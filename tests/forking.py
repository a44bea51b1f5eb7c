"""Starting `scorekeeper` as a fork of a process that has already imported and compiled it all.

That saves most of a second at each start. The fork is still a process of its own, which runs the
real command and can be paused or killed.
"""

import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scorekeeper.language import translations
from scorekeeper.web import create_app
from scorekeeper.web.languages import own_names
from tests.compiled import share_compiled

LONGEST_MESSAGE = 1 << 17


class Forker:
    """The tests' end of the line to that process."""

    def __init__(self):
        self.line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_end:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.forking", str(far_end.fileno())],
                cwd=Path(__file__).parents[1],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,  # so that Python sets it up as the pipe that a fork gets
                pass_fds=[far_end.fileno()],
            )

    def ask(self, files=(), **request):
        socket.send_fds(self.line, [json.dumps(request).encode()], files)
        return json.loads(self.line.recv(LONGEST_MESSAGE))

    def close(self):
        self.line.close()
        self.process.communicate(timeout=30)


class Fork:
    """A running command, with as much of `subprocess.Popen` as the tests use."""

    def __init__(self, forker, words, stderr):
        self.forker, self.returncode = forker, None
        reading, writing = os.pipe()
        place = {"folder": str(Path.cwd()), "environment": dict(os.environ)}
        self.pid = forker.ask([writing, stderr.fileno()], words=list(map(str, words)), **place)
        os.close(writing)
        self.stdout = os.fdopen(reading)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def poll(self):
        if self.returncode is None:
            self.returncode = self.forker.ask(ended=self.pid)
        return self.returncode

    def wait(self, timeout):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("scorekeeper", timeout)
            time.sleep(0.01)
        return self.returncode


def warm_up():
    for module in ("scorekeeper.cli", "wakepy"):
        importlib.import_module(module)
    share_compiled()
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder)
        for name in app.jinja_env.list_templates():
            app.jinja_env.get_template(name)
    for code in own_names():
        translations(code)

    gc.collect()
    gc.freeze()  # or each fork copies all of this memory, only to look for garbage in it


def answer(line):
    """Returns in each fork, with what it is to run. Exits once the tests have hung up."""
    while True:
        message, files, *_ = socket.recv_fds(line, LONGEST_MESSAGE, 2)
        if not message:
            sys.exit()
        request = json.loads(message)
        if "ended" in request:
            ended, status = os.waitpid(request["ended"], os.WNOHANG)
            reply = os.waitstatus_to_exitcode(status) if ended else None
        elif (reply := os.fork()) == 0:
            return request, files
        for file in files:
            os.close(file)
        line.send(json.dumps(reply).encode())


def main():
    warm_up()
    with socket.socket(fileno=int(sys.argv[1])) as line:
        request, files = answer(line)
    for standard, file in enumerate(files, 1):
        os.dup2(file, standard)
        os.close(file)
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv[1:] = request["words"]
    runpy.run_module("scorekeeper", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
