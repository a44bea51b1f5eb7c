"""Files that wait between preview and import: in memory only, and worked on in a thread.

A request never waits long for the work, so a page can show its progress with no script.
The importer is loaded on first use, since it would make serving start a tenth slower.
"""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scorekeeper.data_dir import DataDir
from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Choices
from scorekeeper.model import new_id
from scorekeeper.store.connection import StorageError

if TYPE_CHECKING:
    from scorekeeper.importer.plan import Plan
    from scorekeeper.importer.report import Report
    from scorekeeper.importer.sheets import ReadTab

KEPT = 4
KEPT_SECONDS = 2 * 60 * 60
PATIENCE = 1.0  # seconds that a request waits for the work before showing its progress

_ADVICE: dict[str | None, str] = {
    "keep_impossible": "Tick “Keep as written”",
    "leave_out": "Tick “Leave these out”",
}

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
    phone_copy: Sequence[Fields] = ()  # in place of those, if the file is a phone's copy
    fault: Refusal | None = None
    imported: bool = False
    progress: tuple[str, int, int] = ("", 0, 0)
    _busy: bool = False
    _changed: threading.Condition = field(default_factory=threading.Condition)

    @property
    def tabs(self) -> "Sequence[ReadTab]":
        """The sheet as it was last read. An export has none."""
        return getattr(self.plan and self.plan.parsed, "tabs", ())

    def start(self, data_dir: DataDir, choices: Choices, for_real: bool = False) -> None:
        """Previews or imports the file, unless that is going on or done: a double tap is one."""
        with self._changed:
            if self.imported or self._busy:
                return
            self._busy = True
        self.choices, self.fault, self.progress = choices, None, ("Waiting its turn", 0, 0)
        threading.Thread(target=self._run, args=(data_dir, for_real), daemon=True).start()

    def wait(self, within: float) -> bool:
        """Waits at most that many seconds for the work, and gives whether it is over."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._busy, within)

    def _run(self, data_dir: DataDir, for_real: bool) -> None:
        try:
            with _one_at_a_time:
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
        from scorekeeper.importer.apply import Unsettled, apply_plan
        from scorekeeper.importer.plan import plan_for
        from scorekeeper.importer.reader import read_file
        from scorekeeper.importer.report import report_on

        plan, choices = self.plan, self.choices
        if plan is None or not for_real:
            parsed = plan.parsed if plan and choices.reads_like(plan.choices) else None
            self.plan = self.report = plan = None
            parsed = parsed or read_file(self.data, choices, self._note)
            if parsed.phone_copy:
                self.phone_copy = parsed.phone_copy
                return
            self.plan = plan = plan_for(data_dir, parsed, choices, self._note)
            self.report = report_on(plan)
        if for_real:
            try:
                self.report = apply_plan(data_dir, plan, choices, self.name, self._note)
            except Unsettled as refusal:
                self.report, advice = refusal.report, _ADVICE.get(refusal.field, "Settle that")
                raise Refusal(f"{refusal.message} {advice} below, or mend the file.") from refusal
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
            for earlier, _ in self._held.values():
                earlier.plan = None
            self._held[upload.id] = (upload, expiry)
            spare = list(self._held)[:-KEPT]
        for upload_id in spare:
            self.drop(upload_id)

    def find(self, upload_id: str) -> Upload | None:
        held = self._held.get(upload_id)
        return held[0] if held else None

    def drop(self, upload_id: str) -> None:
        with self._lock:
            if held := self._held.pop(upload_id, None):
                held[1].cancel()
