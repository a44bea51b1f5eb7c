"""The tests that are written in JavaScript. One alone: node --test tests/scripts/NAME.test.js"""

import subprocess

import pytest

from tests.scripts.phones import HERE


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_passes(node, name):
    ran = subprocess.run([node, "--test", HERE / name], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
