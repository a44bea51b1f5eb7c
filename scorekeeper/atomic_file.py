"""Writing a file so that it has its name only once it is whole, and on the disk."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

# A draft, SQLite's journal of it, and the lock that its writer holds.
_DRAFT_FILE = re.compile(r"(\.[0-9a-f]{12})\.(part|part-journal|part-lock)")


@contextmanager
def atomic_file(target: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file to write, which replaces `target` if all goes well and is removed if not."""
    clear_leftovers(target.parent)
    with _claimed(target.with_name(f".{secrets.token_hex(6)}.part")) as draft:
        draft.touch(mode)
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
        with suppress(OSError):  # Windows and some shares cannot do this for a folder
            _sync(target.parent, os.O_RDONLY)


def clear_leftovers(folder: Path) -> None:
    """Removes what killed commands left. A draft that is being written is locked, and stays."""
    for path in list(folder.glob(".*.part*")):
        if named := _DRAFT_FILE.fullmatch(path.name):
            with suppress(OSError), _claimed(folder / f"{named[1]}.part", wait=False):
                pass


@contextmanager
def _claimed(draft: Path, wait: bool = True) -> Iterator[Path]:
    """Locks a draft's name, and in the end removes all its files."""
    lock = FileLock(f"{draft}-lock", blocking=wait)
    lock.acquire()
    try:
        yield draft
    finally:
        lock.release()
        for ending in ("", "-journal", "-lock"):
            with suppress(OSError):
                Path(f"{draft}{ending}").unlink()


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
