"""Files that wait between preview and import: in memory only, and worked on in a thread.

A request never waits long for the work, so a page can show its progress with no script.
"""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flask import current_app

from scorekeeper.data_dir import DataDir
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Choices
from scorekeeper.language import ENGLISH, _, speaking
from scorekeeper.model import new_id
from scorekeeper.store.connection import NotFound, StorageError
from scorekeeper.web.context import site

if TYPE_CHECKING:
    from scorekeeper.importer.plan import Plan
    from scorekeeper.importer.report import Report

KEPT = 4
KEPT_SECONDS = 2 * 60 * 60
PATIENCE = 1.0  # seconds that a request waits for the work before showing its progress

_ADVICE = {KEEP_IMPOSSIBLE: "Tick “Keep as written”", LEAVE_OUT: "Tick “Leave these out”"}

log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()  # two large files at once would double the memory


@dataclass
class Upload:
    name: str  # empty for pasted text
    data: bytes
    id: str = field(default_factory=lambda: new_id(20))
    choices: Choices = field(default_factory=Choices)
    plan: "Plan | None" = None  # the preview's, which is large, and can be made again
    report: "Report | None" = None
    phone_copy: Sequence[Fields] = ()  # in place of those, if the file is one
    fault: Refusal | None = None
    imported: bool = False
    progress: tuple[str, int, int] = ("", 0, 0)
    _busy: bool = False
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def start(self, choices: Choices, for_real: bool = False) -> None:
        """Previews or imports the file, unless that is going on or done: a double tap is one."""
        with self._changed:
            if self.imported or self._busy:
                return
            self._busy = True
        self.choices, self.fault, self.progress = choices, None, ("Waiting its turn", 0, 0)
        threading.Thread(target=self._run, args=(site().data_dir, for_real), daemon=True).start()

    def wait(self, within: float) -> bool:
        """Waits at most that many seconds for the work, and gives whether it is over."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._busy, within)

    def _run(self, data_dir: DataDir, for_real: bool) -> None:
        try:
            with _one_at_a_time, speaking(ENGLISH):
                self._work(data_dir, for_real)
        except Refusal as refusal:
            self.fault = Refusal(refusal.message, refusal.field)  # without its frames
        except (StorageError, OSError) as error:
            self.fault = Refusal(str(error))
        except Exception:
            log.exception("An import failed")
            self.fault = Refusal("Something went wrong in Scorekeeper, and nothing was imported.")
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()

    def _work(self, data_dir: DataDir, for_real: bool) -> None:
        from scorekeeper.importer import pipeline

        plan, choices = self.plan, self.choices
        if plan is None or not for_real:
            self.plan = self.report = plan = None
            plan, report = pipeline.preview(data_dir, self.data, choices, self._note)
            if plan.parsed.phone_copy:
                self.phone_copy = plan.parsed.phone_copy
                return
            self.plan, self.report = plan, report
        if for_real:
            self.report = pipeline.carry_out(data_dir, plan, choices, self.name, self._note)
            if unsettled := self.report.unsettled(choices):
                choice, issues = next(iter(unsettled.items()))
                advice = _ADVICE.get(choice, "Settle that")
                raise Refusal(f"{issues[0].text} {advice} below, or mend the file.")
            self.imported, self.data, self.plan = True, b"", None

    def _note(self, stage: str, done: int, total: int) -> None:
        self.progress = (stage, done, total)


class Uploads:
    """The latest few, each for a couple of hours. Only the last keeps its plan."""

    def __init__(self) -> None:
        self._held: dict[str, tuple[Upload, threading.Timer]] = {}
        self._lock = threading.Lock()

    def add(self, upload: Upload) -> None:
        expiry = threading.Timer(KEPT_SECONDS, self.drop, [upload.id])
        expiry.daemon = True
        expiry.start()
        with self._lock:
            for earlier, _expiry in self._held.values():
                earlier.plan = None
            self._held[upload.id] = (upload, expiry)
            spare = list(self._held)[:-KEPT]
        for upload_id in spare:
            self.drop(upload_id)

    def resume(self, upload_id: str) -> Upload:
        """Gives the upload, previewed again if a later one has made it give up its plan."""
        held = self._held.get(upload_id)
        if held is None:
            raise NotFound(_("This file is no longer waiting to be imported. Choose it again."))
        upload = held[0]
        if upload.report and not upload.plan:
            upload.start(upload.choices)
            upload.wait(PATIENCE)
        return upload

    def drop(self, upload_id: str) -> None:
        with self._lock:
            if held := self._held.pop(upload_id, None):
                held[1].cancel()


def of_app() -> Uploads:
    held: Uploads = current_app.extensions["uploads"]
    return held
