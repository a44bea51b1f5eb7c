"""Writing a file so that it has its name only once it is whole."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_of(target: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file to write, which replaces `target` if all goes well and is removed if not."""
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.touch(mode)
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
