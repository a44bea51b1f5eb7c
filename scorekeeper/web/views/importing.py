"""Importing: choosing a file, its preview, and undoing."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from wtforms import StringField

from scorekeeper.actions.backups import damaged_games, last_made
from scorekeeper.actions.batches import BroughtIn, bring_in
from scorekeeper.actions.editing import Conflict
from scorekeeper.formats.cells import column_name
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.importer.choices import (
    ENCODINGS,
    MAX_BYTES,
    MAX_EXPORT_BYTES,
    OFFERS,
    TOO_LARGE,
    Choices,
    Reading,
)
from scorekeeper.importer.undo import AlreadyUndone, plan_undo, undo_import
from scorekeeper.language import _, joined, listed, recipe_of, say, short_day
from scorekeeper.model import clean_group
from scorekeeper.store import imports, listings
from scorekeeper.store.connection import SqliteError, StorageError, explain
from scorekeeper.web import errors, uploads
from scorekeeper.web.context import db, site
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    ChoiceField,
    SwitchField,
    TextField,
    WholeNumberField,
    whole_number,
)
from scorekeeper.web.notices import redirect_to
from scorekeeper.web.uploads import Upload, Uploads
from scorekeeper.web.views import mending

blueprint = Blueprint("importing", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(uploads=Uploads()))
blueprint.context_processor(lambda: {"column_name": column_name})

PAGE_SIZE = 50
NAMED = 5  # games, in a notice
_ROOM_FOR_FIELDS = 64 * 1024
_LONGEST_PASTE_SHOWN = 1024 * 1024
_LABELS = {choice: offer.label for choice, offer in OFFERS.items()} | {
    "encoding": "The right spelling is"
}


class UploadForm(Form):
    text = StringField()

    def upload(self) -> Upload:
        file, pasted = request.files.get("file"), self.text.data or ""
        if file and file.filename and pasted.strip():
            raise Refusal(_("Choose a file or paste the scores, but not both."), "text")
        if file and file.filename:
            return Upload(file.filename, file.read(MAX_EXPORT_BYTES + 1))
        if not pasted.strip():
            raise Refusal(_("Choose a file, or paste the scores into the box."), "text")
        return Upload("", pasted.encode(errors="replace"))


class ChoicesForm(Form):
    """It also has a field for each of the `OFFERS`."""

    step = TextField()  # the button: "preview" or "import"
    target = WholeNumberField(lenient=True)
    year = WholeNumberField("Give a year in four digits, such as 2025.")
    encoding = TextField()
    group = TextField()
    from_bin = SwitchField()
    keep_impossible = SwitchField()
    leave_out = SwitchField()

    def choices(self, readings: Mapping[str, Reading]) -> Choices:
        plain = (*OFFERS, "year", "from_bin", KEEP_IMPOSSIBLE, LEAVE_OUT)
        given = self.target.typed.strip()
        return Choices(
            target=HouseRules(target=self.target.data or 0).target if given else None,
            encoding=self.encoding.data or None,
            group=clean_group(self.group.data),
            readings=readings,
            **{name: self[name].data for name in plain},
        )


for _choice, _offer in OFFERS.items():
    _field = ChoiceField(_offer.answers, "Choose one of the answers that are offered.")
    setattr(ChoicesForm, _choice, _field)


@blueprint.url_value_preprocessor
def _take_large_files(endpoint: str | None, _values: dict[str, Any] | None) -> None:
    """Runs before the CSRF check, which is the first to read the form."""
    if endpoint == "importing.index":
        request.max_content_length = MAX_EXPORT_BYTES + _ROOM_FOR_FIELDS
        request.max_form_memory_size = MAX_BYTES + _ROOM_FOR_FIELDS


@blueprint.after_request
def _never_stored(response: Response) -> Response:
    """Or Back would say "Added 2 games" of an import that has since been undone."""
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.errorhandler(413)
def _too_large(error: HTTPException) -> ResponseReturnValue:
    if request.endpoint != "importing.index":
        return errors.http_error(error)
    form = UploadForm(blank=True)
    form.refuse(_not_imported(Refusal(TOO_LARGE)), 413)
    return _index_page(form)


@blueprint.errorhandler(AlreadyUndone)
def _already_undone(_error: AlreadyUndone) -> ResponseReturnValue:
    return redirect_to(url_for(".index"), _("That import has been undone already."))


@blueprint.route("/data", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = UploadForm()
    if not form.validate_on_submit():
        return _index_page(form)
    with form.catching_refusals():
        upload = form.upload()
        upload.start(upload.choices)
        is_read = upload.wait(uploads.PATIENCE)
        if is_read and upload.fault and not upload.fault.field:  # no choice would help
            raise _not_imported(upload.fault)
        uploads.of_app().add(upload)
        if is_read and (upload.fault or _has_no_games(upload)):
            return _preview_page(upload, ChoicesForm(blank=True))
        return redirect_to(url_for(".preview", upload_id=upload.id))
    return _index_page(form)


@blueprint.route("/data/uploads/<upload_id>", methods=["GET", "POST"])
def preview(upload_id: str) -> ResponseReturnValue:
    upload = uploads.of_app().resume(upload_id)
    if upload.wait(0.3) and upload.phone_copy:
        return _phone_copy(upload)
    form = ChoicesForm(**vars(upload.choices))
    if form.validate_on_submit():
        with form.catching_refusals():
            notice = _go_on(upload, form)
            return _to_outcome(upload) if upload.imported else redirect_to(request.path, notice)
    if not upload.wait(0) or upload.phone_copy:
        return render_template("importing/working.html", upload=upload), {"Refresh": "1"}
    if upload.imported and not form.fault:
        return _to_outcome(upload)
    return _preview_page(upload, form)


blueprint.add_url_rule(
    "/data/uploads/<upload_id>/<any(row, columns):part>",
    view_func=mending.mend,
    methods=["GET", "POST"],
)


@blueprint.route("/data/imports/<import_id>/undo", methods=["GET", "POST"])
def undo(import_id: str) -> ResponseReturnValue:
    form = Form()
    if form.validate_on_submit():
        with form.catching_refusals():
            undone = undo_import(db(), import_id)
            left = "; ".join(f"{listed(g.names)}, {short_day(g.day)}" for g in undone.left[:NAMED])
            more = left and _(
                "Games that had changed since are left as they are: %(games)s.", games=left
            )
            done = _("The import of %(file)s is undone.", file=undone.past.name)
            notice = joined(" ", [done, more])
            return redirect_to(url_for(".index"), notice)
    found = plan_undo(db(), import_id)
    firsts = listings.by_id(db(), [found.past.first_game_id])
    return form.page("importing/undo.html", undo=found, firsts=firsts)


def _phone_copy(upload: Upload) -> ResponseReturnValue:
    """What waited on a phone is committed as if that phone had sent it."""
    form, brought = ChoicesForm(), BroughtIn()
    for_real = form.validate_on_submit()
    with form.catching_refusals():
        brought = bring_in(site().data_dir, upload.phone_copy, request.form.to_dict(), for_real)
        if for_real and not brought.questions:
            return redirect_to(
                url_for("history.index"), _("Done. %(outcome)s", outcome=brought.in_words)
            )
        if for_real:
            raise Conflict(_("Nothing is brought in yet. Choose which is right, below."))
    return form.page("importing/copy.html", brought=brought)


def _not_imported(fault: Refusal) -> Refusal:
    """The importer gives its reasons in English, and other languages say so."""
    return Refusal(_("Nothing was imported. %(reason)s", reason=fault.message), fault.field)


def _has_no_games(upload: Upload) -> bool:
    return bool(upload.plan and upload.plan.tabs and not upload.plan.steps)


def _index_page(form: UploadForm) -> tuple[str, int]:
    if len(form.text.data or "") > _LONGEST_PASTE_SHOWN:
        form.text.data = ""
    context: dict[str, object] = {"backed_up": last_made(site().data_dir)}
    try:
        context["past"] = past = imports.every_import(db())
        context["firsts"] = listings.by_id(db(), [each.first_game_id for each in past])
        context["damaged"] = damaged_games(db())
    except (StorageError, SqliteError) as error:  # which is when the backup is wanted most
        said = explain(error) if isinstance(error, SqliteError) else error
        form.refuse(Refusal(str(said)), 503)
    return form.page(
        "importing/index.html", most_bytes=MAX_EXPORT_BYTES, too_large=TOO_LARGE, **context
    )


def _preview_page(upload: Upload, form: ChoicesForm) -> tuple[str, int]:
    """A file that can't be read at all has a preview only if some choice might help."""
    plan, report, chosen = upload.plan, upload.report, upload.choices != Choices()
    if upload.fault and report is None and not (upload.fault.field or chosen):
        again = UploadForm(blank=True, text="" if upload.name else upload.data.decode())
        again.refuse(_not_imported(upload.fault))
        return _index_page(again)
    if upload.fault and not form.fault:
        form.refuse(upload.fault, 200 if report else 422)
    if _has_no_games(upload):
        form.status = 422
    page = request.args.get("page", type=whole_number) or 1
    shown = range(len(report.games) if report else 0)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    at_fault = form.fault.field if form.fault else None
    questions = [at_fault] if at_fault in OFFERS else []
    return form.page(
        "importing/preview.html",
        upload=upload,
        report=report,
        shown=shown,
        page=page,
        grid=mending.GridPage(plan) if plan and plan.tabs else None,
        at_fault=at_fault,
        questions=report.questions if report else questions,
        group_names=listings.groups(db()),
        LABELS=_LABELS,
        OFFERS=OFFERS,
        ENCODINGS=ENCODINGS,
    )


def _go_on(upload: Upload, form: ChoicesForm) -> str:
    """Imports only what was previewed: with other choices, the preview comes again first."""
    choices = form.choices(upload.choices.readings)
    asked = form.step.data != "preview"
    previewed = bool(upload.report) and choices.as_previewed() == upload.choices.as_previewed()
    upload.start(choices, for_real=asked and previewed)
    if upload.wait(uploads.PATIENCE) and upload.fault:
        raise _not_imported(upload.fault)
    again = "Nothing is imported yet. Check the games as they now read."
    return again if asked and not previewed else ""


def _to_outcome(upload: Upload) -> ResponseReturnValue:
    assert upload.report is not None
    if upload.report.import_id:
        plan_undo(db(), upload.report.import_id)  # raises AlreadyUndone
    return redirect_to(url_for(".index"), say(recipe_of(upload.report.outcome)))
