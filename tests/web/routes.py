"""Every route of the app, with its blanks filled in from a real game."""

import re

from scorekeeper.store import games

HOLD_NO_DATA = ("/healthz", "/pocket", "/manifest.webmanifest", "/service-worker.js", "/static/")


def every_route(app, db, game, **more):
    """Pairs of method and address."""
    played = games.load(db, game.split("/")[-1])
    known = {
        "game_id": played.id,
        "player_id": played.players[0].id,
        "line_id": played.lines[-1].id,
        "number": "1",
        "day": str(played.day),
        **more,
    }
    return [
        (method, re.sub(r"<(?:[^>]*:)?(\w+)>", lambda blank: known.get(blank[1], "x"), pattern))
        for rule in app.url_map.iter_rules()
        for pattern in _spelled_out(rule.rule)
        for method in sorted(rule.methods & {"GET", "POST"})
    ]


def _spelled_out(rule):
    """A rule with a choice of words stands for one route for each."""
    choice = re.search(r"<any\((.*?)\):\w+>", rule)
    words = re.findall(r"[\w-]+", choice[1]) if choice else ()
    return [rule.replace(choice[0], word) for word in words] or [rule]


def contents(db):
    return list(db.iterdump())
