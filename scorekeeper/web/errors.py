"""Error pages. Each says what happened, and has a way back."""

from flask import Flask, Response, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.actions.integrity import check_database
from scorekeeper.language import N_, _
from scorekeeper.store.connection import NotFound, SqliteError, StorageError, explain, opened
from scorekeeper.store.damage import DamagedGame
from scorekeeper.web.context import site

_TITLES = {
    400: N_("That didn’t work"),
    404: N_("Not here"),
    413: N_("Too much to take"),
    503: N_("The games can’t be reached"),
}
_MESSAGES = {
    400: N_("That request could not be understood."),
    404: N_("There is no page at this address."),
    405: N_("This address can’t be used that way."),
    500: N_(
        "Something went wrong in Scorekeeper. Go back and check the sheet before trying again."
    ),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, http_error)
    app.register_error_handler(NotFound, lambda error: _page(404, str(error)))
    app.register_error_handler(StorageError, _storage_error)
    app.register_error_handler(SqliteError, lambda error: _storage_error(explain(error)))
    app.register_error_handler(OSError, _disk_error)


def wants_json() -> bool:
    """A script has no use for a page, only for the message."""
    return request.accept_mimetypes.best == "application/json"


def _storage_error(error: StorageError) -> ResponseReturnValue:
    return _page(503, str(error), N_("A damaged game") if isinstance(error, DamagedGame) else "")


def _disk_error(error: OSError) -> ResponseReturnValue:
    current_app.logger.error("A file could not be read or written: %s", error)
    return _page(
        503, _("The computer can’t read or write one of Scorekeeper’s files. Check its disk.")
    )


def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 500 and (damage := _damage_that_caused_it()):
        return _storage_error(damage)
    message = _(_MESSAGES.get(status, _MESSAGES[400]))
    if status == 413:
        limit = request.max_content_length or 0
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        message = _("That is more than the limit of %(size)s, and nothing was saved.", size=size)
    allowed = error.valid_methods if isinstance(error, MethodNotAllowed) else None
    return *_page(status, message), {"Allow": ", ".join(allowed)} if allowed else {}


def _damage_that_caused_it() -> StorageError | None:
    """A damaged page of the file can read as rows that nothing expects."""
    if "db" not in g:
        return None
    try:
        with opened(site().data_dir.database, "ro") as db:
            damaged = {game.game_id: game for game in check_database(db)}
    except StorageError as error:
        return error
    return damaged.get((request.view_args or {}).get("game_id", ""))


def _page(status: int, message: str, title: str = "") -> tuple[Response | str, int]:
    if wants_json():
        return jsonify(fault=message), status
    title = _(title or _TITLES.get(status, _TITLES[400]))
    return render_template("error.html", title=title, message=message, status=status), status
