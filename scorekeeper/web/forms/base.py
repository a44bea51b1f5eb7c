"""What all forms share: a submission id, their operation, and one fault if they are refused."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from flask import g, render_template, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, HiddenField
from wtforms.form import BaseForm

from scorekeeper.actions.commit import Batch, Outcome, commit
from scorekeeper.actions.editing import Conflict, Operation
from scorekeeper.actions.two_sheets import Question
from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_, _
from scorekeeper.model import Game, new_id
from scorekeeper.store.connection import StorageError
from scorekeeper.web.context import db

STALE = N_(
    "This page had been open too long to be sure it’s yours, so nothing is saved yet. Try again."
)
_SUBMISSION = re.compile(r"[\w-]{1,64}", re.ASCII)


def new_submission_id() -> str:
    return new_id(20)


def first_error(form: BaseForm) -> Refusal | None:
    """Of a form that has been validated, in the order of its fields."""
    for field in form:
        for each in field.entries if isinstance(field, FieldList) else [field]:
            if each.errors:
                return Refusal(each.errors[0], each.name)
    return None


class Form(FlaskForm):  # type: ignore[misc]
    """A form with only a button. Those with fields extend it."""

    class Meta:
        csrf = False  # web/csrf.py checks every post, form or not

    submission = HiddenField()
    seen = HiddenField()  # a fingerprint of what the sender saw, for forms that overwrite

    fault: Refusal | None = None
    status = 200

    def __init__(
        self, formdata: MultiDict[str, str] | None = None, blank: bool = False, **initial: Any
    ) -> None:
        """Binds what was posted. On a GET, or if it is to be `blank`, it shows `initial`."""
        self._posted = request.method == "POST" and not blank
        if self._posted:
            super().__init__(formdata or request.form)
        else:
            super().__init__(None, data=initial)
        self.submission_id: str = self.submission.data or new_submission_id()

    def is_submitted(self) -> bool:
        return self._posted

    def validate(self, extra_validators: Any = None) -> bool:
        if "stale_token" in g:
            self.refuse(Refusal(_(STALE)))
        elif not _SUBMISSION.fullmatch(self.submission_id):
            self.submission_id = new_submission_id()
            self.refuse(Refusal(_("This form came without a proper id. Send it again.")))
        elif not super().validate(extra_validators):
            self.refuse(first_error(self))
        return self.fault is None

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        """Goes round the action. If that is refused, the view goes on to show the form again."""
        try:
            yield
        except Question as question:  # the answer comes under the same id
            self.refuse(question, 409)
        except Conflict as conflict:
            self.submission_id = new_submission_id()
            self.refuse(conflict, 409)
        except Refusal as refusal:
            self.refuse(refusal)
        except StorageError as error:
            self.refuse(Refusal(str(error)), 503)

    def operation_fields(self) -> dict[str, Any]:
        """Those of the operation that it stands for."""
        return {name: v for name, v in self.data.items() if name not in ("submission", "seen")}

    def commit(
        self, game_id: str, kind: str, after: str | None = None, **fields: object
    ) -> Outcome | None:
        """Commits it if it was posted. None if not, or if it was refused and has a `fault`."""
        if self.validate_on_submit():
            with self.catching_refusals():
                batch = Batch(game_id, [self.operation(kind, **fields)], after=after)
                return commit(db(), batch, request.form)
        return None

    def begin(self, game: Game, **fields: object) -> Game:
        """Stores a new game, unless this form has done so already."""
        start = replace(self.operation("start", **fields), seen=None)  # it overwrites nothing
        return commit(db(), Batch.on(game, [start])).game

    def operation(self, kind: str, **more: object) -> Operation:
        as_json = json.loads(json.dumps(self.operation_fields() | more, default=str))
        fields = Fields(as_json, "form")
        return Operation(self.submission_id, kind, datetime.now(UTC), fields, self.seen.data)

    def refuse(self, fault: Refusal | None, status: int = 422) -> None:
        self.fault, self.status = fault, status

    def field(self, name: str) -> Field:
        """By its name in the page, which for one of a `PerSeat` ends in the seat."""
        name, _dash, seat = name.partition("-")
        found: Field = self[name][int(seat)] if seat else self[name]
        return found

    def pinned(self, name: str, current: object) -> object:
        """A hidden field's value: as it was sent, until a conflict has shown what is current."""
        sent = next(iter(self[name].raw_data or ()), "")
        return sent if sent and self.status != 409 else current

    def at_fault(self, name: str) -> bool:
        return bool(self.fault and self.fault.field == name)

    def page(self, template: str, **context: Any) -> tuple[str, int]:
        return render_template(template, form=self, **context), self.status
