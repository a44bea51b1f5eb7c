"""One message, carried across a redirect to the page it is meant for."""

from urllib.parse import urlsplit

from flask import redirect, request, session
from werkzeug import Response

from scorekeeper.actions.commit import Outcome
from scorekeeper.wording.scores import what_moved


def redirect_to(address: str, notice: str = "") -> Response:
    """The redirect that ends a successful post."""
    if notice:
        session["notice"] = [urlsplit(address).path, notice]
    return redirect(address, 303)


def take() -> str:
    waiting = session.get("notice")
    return session.pop("notice")[1] if waiting and waiting[0] == request.path else ""


def change_notice(outcome: Outcome) -> str:
    """What was done, and what that moved."""
    if not (outcome.edits and outcome.was):
        return ""
    return f"{outcome.edits[-1].what}. {what_moved(outcome.was, outcome.game)}".strip()
