import os
import shutil
from contextlib import closing

import pytest

from scorekeeper.actions import batches
from scorekeeper.web.views import outbox
from tests.scripts.phones import Computer


@pytest.fixture(scope="session")
def node():
    found = shutil.which("node")
    if not found:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("The scripts' tests need Node 18 or later (Debian: sudo apt install nodejs).")
    return found


@pytest.fixture
def computer(app, data_dir, node, monkeypatch):
    with closing(Computer(app, data_dir, node)) as running:
        for module in (batches, outbox):
            monkeypatch.setattr(module, "time", running)
        yield running
