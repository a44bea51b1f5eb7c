"""What all forms share: a submission id, and one way to succeed or be refused."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from flask import g, render_template, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import HiddenField

from scorekeeper.actions.editing import Conflict
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import new_id
from scorekeeper.store.connection import StorageError

Done = TypeVar("Done")

STALE = (
    "This page had been open too long to be sure it’s yours, so nothing is saved yet. Try again."
)
_SUBMISSION = re.compile(r"[\w-]{1,64}", re.ASCII)


class Form(FlaskForm):  # type: ignore[misc]
    """A form with only a button. Those with fields extend it."""

    class Meta:
        csrf = False  # web/csrf.py checks every post, form or not

    submission = HiddenField()
    seen = HiddenField()  # a fingerprint of what the sender saw, for forms that overwrite

    fault: Refusal | None = None
    status = 200

    def __init__(self, typed: MultiDict[str, str] | None = None, **initial: Any) -> None:
        """Binds what was posted (or `typed`), and shows `initial` on a GET."""
        self.posted = request.method == "POST" and typed != MultiDict()
        sent = request.form if typed is None else typed
        super().__init__(sent if self.posted else None, data=None if self.posted else initial)
        self.sent_id: str = self.submission.data or new_id(20)

    def attempt(self, action: Callable[[], Done]) -> Done | None:
        """Runs the action if the form was posted. If that is refused, notes why and gives None."""
        if not self.posted:
            return None
        try:
            if "stale_token" in g:
                raise Refusal(STALE)
            if not _SUBMISSION.fullmatch(self.sent_id):
                self.sent_id = new_id(20)
                raise Refusal("This form came without a proper id. Send it again.")
            done = action()
        except Conflict as conflict:
            self.fault, self.status, self.sent_id = conflict, 409, new_id(20)
        except Refusal as refusal:
            self.fault, self.status = refusal, 422
        except StorageError as error:
            self.fault, self.status = Refusal(str(error)), 503
        else:
            g.done = self.sent_id
            return done
        return None

    def pinned(self, name: str, current: object) -> object:
        """A hidden field's value: as it was sent, until a conflict has shown what is current."""
        return self[name].data if self[name].data and self.status != 409 else current

    def at_fault(self, name: str) -> bool:
        return bool(self.fault and self.fault.field == name)

    def page(self, template: str, **context: Any) -> tuple[str, int]:
        return render_template(template, form=self, **context), self.status
