"""Downloads: everything, one game, and a copy of the database."""

from datetime import date
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response

from scorekeeper.actions.backups import back_up
from scorekeeper.actions.exporting import export
from scorekeeper.formats.csv_out import csv_export
from scorekeeper.store import games
from scorekeeper.web.context import db, site

blueprint = Blueprint("exporting", __name__)

_TYPES = {"json": "application/json", "csv": "text/csv"}


@blueprint.get("/data/export.<any(json, csv):format>")
def everything(format: str) -> Response:
    pieces = export(site().data_dir, format)
    first = next(pieces)  # a failure must come before the download has begun
    response = Response(chain([first], pieces), mimetype=_TYPES[format])
    response.call_on_close(pieces.close)
    return _download(response, f"scorekeeper-{date.today()}.{format}")


@blueprint.get("/data/backup.db")
def backup() -> Response:
    with TemporaryDirectory() as folder:
        back_up(site().data_dir, copy := Path(folder, "backup.db"))
        response = Response(copy.read_bytes(), mimetype="application/vnd.sqlite3")
    return _download(response, f"scorekeeper-{date.today()}.db")


@blueprint.get("/games/<game_id>.csv")
def game_csv(game_id: str) -> Response:
    game = games.load(db(), game_id)
    response = Response("".join(csv_export([game])), mimetype=_TYPES["csv"])
    return _download(response, f"hearts-{game.day or 'undated'}-{game.id}.csv")


def _download(response: Response, name: str) -> Response:
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
