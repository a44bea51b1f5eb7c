"""What the start files run: it sets up `.venv` if need be, and then runs the command in it.

It needs only the standard library. The command runs as `python -m scorekeeper` from the download's
folder, so a folder that has been moved or copied runs its own code and needs no new set-up.
"""

import os
import signal
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
VENV = FOLDER / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / "installed.txt"  # written last, so a set-up that was cut off is done again


def main() -> None:
    project = tomllib.loads((FOLDER / "pyproject.toml").read_text("utf-8"))["project"]
    libraries = project["dependencies"]
    if not _is_set_up(libraries):
        with _only_window():
            if not _is_set_up(libraries):
                _set_up(libraries)
    command = [str(PYTHON), "-m", "scorekeeper", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the server
    sys.exit(subprocess.call(command))


def _is_set_up(libraries: list[str]) -> bool:
    """Importing a library fails once the Python that made `.venv` has been removed or upgraded."""
    try:
        is_current = INSTALLED.read_text("utf-8").splitlines() == libraries
        return is_current and _succeeds(PYTHON, "-c", "import colorama", quietly=True)
    except OSError:
        return False


def _set_up(libraries: list[str]) -> None:
    print("Setting up Scorekeeper. This needs the internet, and takes about a minute.", flush=True)
    if not find_spec("ensurepip"):
        sys.exit("This Python lacks a part. To add it, run: sudo apt install python3-venv")
    INSTALLED.unlink(missing_ok=True)
    # Installing the project too gives programmers `.venv/bin/scorekeeper`. On Windows that would
    # write this folder's path into a file that Python misreads if the path has an accent.
    wanted = libraries if sys.platform == "win32" else ["--editable", "."]
    pip = ("-m", "pip", "install", "-qq", "--disable-pip-version-check")
    made = _succeeds(sys.executable, "-m", "venv", "--clear", VENV)
    if not (made and _succeeds(PYTHON, *pip, *wanted)):
        sys.exit("Scorekeeper could not be set up. Check the internet, and start it again.")
    INSTALLED.write_text("\n".join(libraries), "utf-8")
    print("Scorekeeper is set up. From now on it starts at once, with no internet.", flush=True)


def _succeeds(*command: str | Path, quietly: bool = False) -> bool:
    return subprocess.run(command, cwd=FOLDER, capture_output=quietly).returncode == 0


@contextmanager
def _only_window() -> Iterator[None]:
    """Waits while another window is setting up. The system drops the lock of one that is closed."""
    with (FOLDER / ".setting-up.lock").open("a") as lock:
        if not _locked(lock.fileno()):
            print("Another window is setting Scorekeeper up. Waiting for it.", flush=True)
            while not _locked(lock.fileno()):
                time.sleep(0.5)
        yield


def _locked(file: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Scorekeeper can’t be set up in {FOLDER}: {error.strerror}. Move the folder.")
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. Start Scorekeeper again to finish it.")
