"""A restore during play, a killed command, and a power cut."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.actions.backups import back_up, prepare, restore
from scorekeeper.atomic_file import atomic_file
from scorekeeper.store import backup_files
from tests.damage import HAND, run_sql
from tests.phone import points
from tests.server import run

# The real command, killed when it has made so many copies of the database.
KILLED = """
import os, signal, sys
from scorekeeper.cli import main
from scorekeeper.store import backup_files as backups
copy, left = backups.copy, [None] * int(sys.argv.pop(1))
def copy_then_die(*both):
    copy(*both)
    left.pop()
    left or os.kill(os.getpid(), signal.SIGKILL)
backups.copy = copy_then_die
main()
"""


def hidden(folder):
    return sorted(path.name for path in folder.rglob(".*"))


def test_a_hand_confirmed_during_a_restore_is_in_one_of_the_two(server, tmp_path, monkeypatch):
    data_dir, phone = server.data_dir, server.phone()
    game = phone.start()
    back_up(data_dir, tmp_path / "copy.db")
    form, copy_to, answered = (
        phone.get(game).form("/hands"),
        backup_files.copy_to,
        threading.Event(),
    )

    with ThreadPoolExecutor(1) as pool:
        sent = []

        def send_a_hand_between_the_steps(db, target):
            copy_to(db, target)
            sent.append(pool.submit(phone.send, form, points(*HAND)))
            sent[0].add_done_callback(lambda _: answered.set())
            answered.wait(0.4)

        monkeypatch.setattr(backup_files, "copy_to", send_a_hand_between_the_steps)
        replaced = restore(data_dir, tmp_path / "copy.db")
    assert sent[0].result().status == 303
    assert len(phone.taken(game)) + len(run_sql(replaced, "SELECT * FROM lines")) == 1


@pytest.mark.parametrize(("word", "copies"), [("backup", 1), ("restore", 2), ("export", 1)])
def test_what_a_killed_command_leaves_is_cleared(data_dir, phone, game, tmp_path, word, copies):
    back_up(data_dir, tmp_path / "stick.db")
    phone.play(game, HAND)
    (tmp_path / "temp").mkdir()
    done = run(
        *(copies, word, tmp_path / ("all.json" if word == "export" else "stick.db")),
        *("--data", data_dir.folder),
        program=(sys.executable, "-c", KILLED),
        env=os.environ | {"TMPDIR": str(tmp_path / "temp")},
    )
    assert (done.returncode, bool(hidden(tmp_path))) == (-signal.SIGKILL, True)
    assert (phone.taken(game), list((tmp_path / "temp").iterdir())) == ([HAND], [])
    prepare(data_dir)
    back_up(data_dir, tmp_path / "stick.db")
    assert hidden(tmp_path) == []


def test_leftovers_go_but_not_a_draft_in_use(data_dir, app):
    for name in (".0123456789ab.part-journal", ".gitignore"):
        (data_dir.folder / name).touch()
    with atomic_file(data_dir.folder / "slow") as draft:
        draft.write_text("whole")
        prepare(data_dir)
    assert (data_dir.folder / "slow").read_text() == "whole"
    assert hidden(data_dir.folder) == [".gitignore"]


def test_a_commit_waits_for_the_disk_and_for_the_journal_to_be_gone(db):
    extra = 3
    settings = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert settings == [extra, 1]


def test_a_file_is_on_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, target.exists()))
    )
    with atomic_file(target := tmp_path / "key") as draft:
        draft.write_text("whole")
    assert synced == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
