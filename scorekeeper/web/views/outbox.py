"""What a phone's script is given of a game, and where it sends the operations that it has made."""

import time
from typing import Any

from flask import Blueprint, Response, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions.batches import TOO_DEEP, read_batch
from scorekeeper.actions.commit import OperationRefused, commit
from scorekeeper.actions.starting import next_game
from scorekeeper.actions.two_sheets import Question
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_out import held_json
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import _
from scorekeeper.model import Game
from scorekeeper.store import colours, games, journal, versions
from scorekeeper.store.connection import Db
from scorekeeper.web import csrf
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import STALE

blueprint = Blueprint("outbox", __name__)

VERSIONS_SENT = 5  # each way, for Undo and Redo with no computer
MAX_OUTBOX = 2 * 1024 * 1024  # the longest game, with every hand corrected, several times over


@blueprint.url_value_preprocessor
def _take_long_games(_endpoint: str | None, _values: dict[str, Any] | None) -> None:
    """Runs before the CSRF check, which is the first to read the body."""
    request.max_content_length = MAX_OUTBOX


def etag(revision: str) -> str:
    """A revision grows with each change, and a proxy takes no long header."""
    return revision[-10:]


def for_phone(db: Db, game: Game) -> dict[str, Any]:
    """The game as an export has it, and what a phone needs beside that."""
    rematch = next_game(db, game)
    kept = versions.load(db, game.id)
    own = colours.by_name(db)
    return held_json(game) | {
        "colours": {name: own[name] for name in game.names if name in own},
        "revision": game.revision,
        "versions": {way: kept[way][-VERSIONS_SENT:] for way in kept},
        "last_change": "".join(each.as_read()[0] for each in journal.changes(db, game.id, 1)),
        "rematch": rematch and {"id": rematch.id, "over": rematch.sheet.over},
        "now": round(time.time() * 1000),
    }


@blueprint.get("/games/<game_id>/state")
def state(game_id: str) -> Response:
    """What the script polls."""
    if request.if_none_match.contains_weak(etag(games.revision(db(), game_id))):
        return Response(status=304)
    return jsonify(base=for_phone(db(), games.load(db(), game_id)))


@blueprint.post("/outbox")
def receive() -> ResponseReturnValue:
    """Answers with the id of the last operation, which lets the phone forget them all."""
    if "stale_token" in g:
        return jsonify(fault=_(STALE), token=csrf.token()), 422
    try:
        sent = Fields(request.get_json(silent=True), "outbox")
        batch = read_batch(sent)
        game = commit(db(), batch, sent.maybe("choices", dict)).game
    except Question as question:
        return jsonify(question=render_template("outbox/question.html", question=question)), 409
    except OperationRefused as refused:
        return jsonify(fault=refused.message, refused=refused.operation_id), 422
    except Refusal as refusal:
        return jsonify(fault=refusal.message), 422
    except RecursionError:
        return jsonify(fault=TOO_DEEP), 422
    return jsonify(done=batch.operations[-1].id, base=for_phone(db(), game))
