"""One message, carried across a redirect to the page it is meant for."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import redirect, session
from werkzeug import Response

from scorekeeper.actions.commit import Outcome
from scorekeeper.wording.scores import what_moved


@dataclass(frozen=True)
class Notice:
    text: str


def redirect_to(address: str, notice: Notice | None = None) -> Response:
    """The redirect that ends a successful post."""
    if notice:
        session["notice"] = [urlsplit(address).path, notice.text]
    return redirect(address, 303)


def take(address: str) -> Notice | None:
    waiting = session.get("notice")
    return Notice(session.pop("notice")[1]) if waiting and waiting[0] == address else None


def change_notice(outcome: Outcome) -> Notice | None:
    """What was done, and what that moved."""
    if not (outcome.edits and outcome.was):
        return None
    return Notice(f"{outcome.edits[-1].what}. {what_moved(outcome.was, outcome.game)}".strip())
