"""What several commands share: --data, and a line of progress for slow work."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scorekeeper.importer.moving import data_folder
from scorekeeper.progress import Progress

STANDARD_STREAM = Path("-")

PATIENCE = 1.0  # seconds before progress is shown, and between lines of a log
_REDRAW = 0.2
_WIDTH = 60

data_option = click.option(
    "--data",
    "data_dir",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _option, folder: data_folder(folder),
    help="The data folder. Default: SCOREKEEPER_DATA, else your own data folder.",
)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A terminal gets one line that is redrawn. A thread draws, as a stage can be one long call."""
    latest = "Working…"
    finished = threading.Event()
    on_terminal = sys.stderr.isatty()

    def note(stage: str, done: int, total: int) -> None:
        nonlocal latest
        latest = f"{stage}… {done / total:.0%}" if total else f"{stage}…"

    def draw() -> None:
        if finished.wait(PATIENCE):
            return
        while True:
            sys.stderr.write(f"\r{latest:{_WIDTH}}" if on_terminal else f"{latest}\n")
            sys.stderr.flush()
            if finished.wait(_REDRAW if on_terminal else PATIENCE):
                break
        if on_terminal:
            sys.stderr.write(f"\r{'':{_WIDTH}}\r")

    drawing = threading.Thread(target=draw, daemon=True)
    drawing.start()
    try:
        yield note
    finally:
        finished.set()
        drawing.join()
