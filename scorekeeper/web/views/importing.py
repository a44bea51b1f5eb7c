"""Importing: choosing a file, its preview, and undoing."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from scorekeeper.actions.batches import BroughtIn, bring_in
from scorekeeper.actions.editing import Conflict
from scorekeeper.actions.integrity import check_games
from scorekeeper.actions.recovery import newest_good_backup
from scorekeeper.formats.cells import GridRow, column_name
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer import choices as options
from scorekeeper.importer.undo import AlreadyUndone, plan_undo, undo_import
from scorekeeper.store import imports, listings
from scorekeeper.store.connection import NotFound, SqliteError, StorageError, explain
from scorekeeper.web import errors, uploads
from scorekeeper.web.context import db, site
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import whole_number
from scorekeeper.web.forms.importing import ChoicesForm, ColumnsForm, RowForm, UploadForm
from scorekeeper.web.notices import Notice, redirect_to
from scorekeeper.web.uploads import Upload, Uploads

blueprint = Blueprint("importing", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(uploads=Uploads()))
blueprint.context_processor(lambda: {"options": options, "column_name": column_name})

PAGE_SIZE = 50
_ROOM_FOR_FIELDS = 64 * 1024
_LONGEST_PASTE_SHOWN = 1024 * 1024


@blueprint.url_value_preprocessor
def _take_large_files(endpoint: str | None, _values: dict[str, Any] | None) -> None:
    """Runs before the CSRF check, which is the first to read the form."""
    if endpoint == "importing.index":
        request.max_content_length = options.MAX_EXPORT_BYTES + _ROOM_FOR_FIELDS
        request.max_form_memory_size = options.MAX_BYTES + _ROOM_FOR_FIELDS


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
    form.refuse(Refusal(options.TOO_LARGE), 413)
    return _index_page(form)


@blueprint.errorhandler(AlreadyUndone)
def _already_undone(error: AlreadyUndone) -> ResponseReturnValue:
    return redirect_to(url_for(".index"), Notice(str(error)))


@blueprint.route("/data", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = UploadForm()
    if not form.validate_on_submit():
        return _index_page(form)
    with form.catching_refusals():
        upload = form.upload()
        upload.start(site().data_dir, upload.choices)
        refused = upload.wait(uploads.PATIENCE) and upload.fault
        if refused and not refused.field:
            raise refused
        _uploads().add(upload)
        if refused or (upload.wait(0) and _has_no_games(upload)):
            return _preview_page(upload, ChoicesForm(blank=True))
        return redirect_to(url_for(".preview", upload_id=upload.id))
    return _index_page(form)


@blueprint.route("/data/uploads/<upload_id>", methods=["GET", "POST"])
def preview(upload_id: str) -> ResponseReturnValue:
    upload = _held(upload_id)
    if upload.wait(0.3) and upload.phone_copy:
        return _phone_copy(upload)
    form = ChoicesForm(**vars(upload.choices))
    if form.validate_on_submit():
        with form.catching_refusals():
            notice = _go_on(upload, form)
            return _finished(upload) or redirect_to(request.path, notice)
    if not upload.wait(0) or upload.phone_copy:
        return render_template("importing/working.html", upload=upload), {"Refresh": "1"}
    return (not form.fault and _finished(upload)) or _preview_page(upload, form)


@blueprint.route("/data/uploads/<upload_id>/<any(row, columns):part>", methods=["GET", "POST"])
def mend(upload_id: str, part: str) -> ResponseReturnValue:
    """One row of a tab, or the columns under a row of headings."""
    upload, preview_page = _held(upload_id), url_for(".preview", upload_id=upload_id)
    if not (upload.wait(uploads.PATIENCE) and upload.tabs):
        return redirect_to(preview_page)
    tab_at, number = (request.args.get(key, 0, whole_number) for key in ("tab", "row"))
    read = upload.tabs[tab_at] if tab_at < len(upload.tabs) else None
    if not read or number not in (read.reading.rows if part == "row" else read.reading.columns):
        raise NotFound("The file has no such row.")
    row = next((row for row in read.tab.rows if row.number == number), GridRow(0, ()))
    games = read.starts.get(number, [])
    use, day = read.reading.rows.get(number), games[0].game.day if games else None
    asked = upload.report.doubts.get("rows", ()) if upload.report else ()
    if any(i.spot and i.spot.tab == read.tab.title and number in i.spot.rows for i in asked):
        use = None  # so that a tap on the button alone makes no game of it
    form = RowForm(use=use, day=day) if part == "row" else ColumnsForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            choices, title = upload.choices, read.tab.title
            mends = choices.reading_of(title)
            form.mend(mends, read, row)
            upload.start(
                site().data_dir, replace(choices, readings={**choices.readings, title: mends})
            )
            upload.wait(uploads.PATIENCE)
            return redirect_to(f"{preview_page}?tab={tab_at}&row={number}")
    return form.page(f"importing/{part}.html", upload=upload, read=read, row=row, games=games)


@blueprint.route("/data/imports/<import_id>/undo", methods=["GET", "POST"])
def undo(import_id: str) -> ResponseReturnValue:
    form = Form()
    if form.validate_on_submit():
        with form.catching_refusals():
            undone = undo_import(db(), import_id, form.seen.data or "")
            in_bin = " The games that had changed since are in the bin." if undone.to_bin else ""
            notice = Notice(f"The import of {undone.past.name} is undone.{in_bin}")
            return redirect_to(url_for(".index"), notice)
    found = plan_undo(db(), import_id)
    firsts = listings.by_id(db(), [found.past.first_game_id])
    return form.page("importing/undo.html", undo=found, firsts=firsts)


def _phone_copy(upload: Upload) -> ResponseReturnValue:
    """What waited on a phone is committed as if that phone had sent it."""
    form, brought = ChoicesForm(), BroughtIn()
    for_real = form.validate_on_submit() and form.step.data != "preview"
    with form.catching_refusals():
        brought = bring_in(site().data_dir, upload.phone_copy, request.form.to_dict(), for_real)
        if for_real and not brought.questions:
            return redirect_to(url_for("history.index"), Notice(f"Done. {brought.in_words}"))
        if for_real:
            raise Conflict("Nothing is brought in yet. Choose which is right, below.")
    return form.page("importing/copy.html", brought=brought)


def _uploads() -> Uploads:
    held: Uploads = current_app.extensions["uploads"]
    return held


def _held(upload_id: str) -> Upload:
    """One that a later upload has made give up its plan is read again."""
    upload = _uploads().find(upload_id)
    if upload is None:
        raise NotFound("This file is no longer waiting to be imported. Choose it again.")
    if upload.report and not upload.plan:
        upload.start(site().data_dir, upload.choices)
        upload.wait(uploads.PATIENCE)
    return upload


def _has_no_games(upload: Upload) -> bool:
    return bool(upload.report and upload.tabs and not upload.report.games)


def _index_page(form: UploadForm) -> tuple[str, int]:
    if len(form.text.data or "") > _LONGEST_PASTE_SHOWN:
        form.text.data = ""
    context: dict[str, object] = {"backup": newest_good_backup(site().data_dir)}
    try:
        context["past"] = past = imports.every_import(db())
        context["firsts"] = listings.by_id(db(), [each.first_game_id for each in past])
        context["damaged"] = check_games(db()).damaged
    except (StorageError, SqliteError) as error:  # which is when the backup is wanted most
        said = explain(error) if isinstance(error, SqliteError) else error
        form.refuse(Refusal(str(said)), 503)
    return form.page("importing/index.html", **context)


def _preview_page(upload: Upload, form: ChoicesForm) -> tuple[str, int]:
    """A file that can't be read at all has a preview only if some choice might help."""
    report, chosen = upload.report, upload.choices != options.Choices()
    if upload.fault and report is None and not (upload.fault.field or chosen):
        again = UploadForm(blank=True, text="" if upload.name else upload.data.decode())
        again.refuse(upload.fault)
        return _index_page(again)
    if upload.fault and not form.fault:
        form.refuse(upload.fault, 200 if report else 422)
    if _has_no_games(upload):
        form.status = 422
    page = request.args.get("page", type=whole_number) or 1
    shown = range(len(report.games) if report else 0)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    context: dict[str, object] = {"upload": upload, "report": report, "shown": shown, "page": page}
    if report and upload.tabs:
        tab, row = (request.args.get(key, type=whole_number) for key in ("tab", "row"))
        context["grid"] = report.grid(upload.tabs, tab, row)
    return form.page("importing/preview.html", group_names=listings.groups(db()), **context)


def _go_on(upload: Upload, form: ChoicesForm) -> Notice | None:
    """Imports only what was previewed: with other choices, the preview comes again first."""
    choices = form.choices(upload.choices.readings)
    asked = form.step.data != "preview"
    previewed = (
        bool(upload.report) and choices.without_consent() == upload.choices.without_consent()
    )
    upload.start(site().data_dir, choices, for_real=asked and previewed)
    if upload.wait(uploads.PATIENCE) and upload.fault:
        raise Refusal(f"Nothing was imported. {upload.fault.message}", upload.fault.field)
    again = "Nothing is imported yet. Check the games as they now read."
    return Notice(again) if asked and not previewed else None


def _finished(upload: Upload) -> ResponseReturnValue | None:
    if not upload.imported or upload.report is None:
        return None
    if upload.report.import_id:
        plan_undo(db(), upload.report.import_id)  # raises AlreadyUndone
    return redirect_to(url_for(".index"), Notice(upload.report.outcome))
