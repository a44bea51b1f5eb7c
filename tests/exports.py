"""Comparing an export with one that an earlier release gave."""

import csv
import io
import json


def holds(new, old):
    """Whether `new` has all of `old`. Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def assert_holds(new, old):
    """Of two files. A CSV may gain columns, at its end."""
    if old.startswith(b"{"):
        assert holds(json.loads(new), json.loads(old))
        return
    new_rows, old_rows = (list(csv.reader(io.StringIO(f.decode(), newline=""))) for f in (new, old))
    assert [row[: len(old_rows[0])] for row in new_rows] == old_rows
