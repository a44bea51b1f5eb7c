"""Seeded lists of operations of every kind, spelled as a phone sends them.

table, operations = random_operations(seed)
for operation, refusal, game in replayed(table, operations): ...
"""

import random
from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.actions.editing import Operation
from scorekeeper.actions.line_edits import CALL
from scorekeeper.actions.operations import apply
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_game
from scorekeeper.formats.json_out import entered_json
from scorekeeper.hearts.entries import Adjustment
from scorekeeper.hearts.passing import DIRECTIONS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import Game, Player
from tests.games import NAMES, random_points, random_rules

BEGAN = 1_762_545_600_000  # on 7 November 2025, in milliseconds
PEOPLE = (*NAMES, "Ida", "Zoë")
WEIGHTS = {
    **{"hand": 24, "correct": 6, "adjust": 6, "undo": 7, "remove": 5, "put-back": 8},
    **{"call": 2, "resume": 2, "leave-or-join": 8, "seats": 2, "player": 2, "turn": 4, "rules": 2},
    **{"details": 1, "delete": 1, "restore": 1, "result": 1, "compare": 1},
}


def random_operations(seed, count=40):
    """A table as it sits down, in the export's spelling, and its `start` with those that follow.

    About a quarter are refused, and those after them are made for the game without them.
    """
    chance = random.Random(seed)
    operations = [{"id": f"p{seed:05}{0:010}", "kind": "start", "at": BEGAN, "fields": {}}]
    players = tuple(Player("", name) for name in NAMES[: chance.randint(3, 6)])
    game = Game(operations[0]["id"], players, random_rules(chance))
    game = replace(game, dealer=chance.randrange(len(players)), day=_time(operations[0]).date())
    table = entered_json(game) | {"player_ids": []}
    for number in range(1, count):
        kind, fields = random_operation(game, chance)
        made = {"id": f"p{seed:05}{number:010}", "at": BEGAN + number * 300_000}
        operations.append(made | {"kind": kind, "fields": fields})
        _, game = tried(game, operations[-1])
    return table, operations


def replayed(table, operations):
    """Each operation, the message that refuses it or None, and the game after it."""
    game = read_game(Fields(table, "table"), "the table", {}).game
    for operation in operations:
        refusal, game = tried(game, operation)
        yield operation, refusal, game


def tried(game, sent):
    operation = Operation(sent["id"], sent["kind"], _time(sent), Fields(sent["fields"], "fields"))
    try:
        return None, apply(game, operation).game
    except Refusal as refusal:
        return refusal.message, game


def random_operation(game, chance):
    """Its kind and its fields. As at a table, no next hand is entered once the game is over."""
    (kind,) = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
    if game.binned and chance.random() < 0.6:
        kind = "restore"
    elif game.sheet.over and (kind == "hand" or chance.random() < 0.2):
        kind = "undo"
    if kind in _NEEDING_A_LINE and not _NEEDING_A_LINE[kind](game):
        kind = "undo" if game.sheet.over else "hand"
    return kind, _fields(kind, game, chance)


_NEEDING_A_LINE = {
    "correct": lambda game: game.hand_lines,
    "remove": lambda game: game.standing_lines,
    "put-back": lambda game: [line for line in game.lines if line.removed],
}


def _fields(kind, game, chance):
    seated = [game.seating[seat] for seat in game.sheet.seated]
    someone = chance.choice(game.seating if chance.random() < 0.1 else seated)
    line = chance.choice(_NEEDING_A_LINE[kind](game)) if kind in _NEEDING_A_LINE else None
    match kind:
        case "hand" if game.standing_lines and chance.random() < 0.15:
            before = chance.choice(game.standing_lines)
            return _hand(game, before, chance) | {"before": before.id}
        case "hand":
            return _hand(game, None, chance)
        case "correct":
            return _hand(game, line, chance) | {"line": line.id}
        case "undo":  # as where there is no version to return to
            lines = [None, *(each.id for each in game.standing_lines)]
            return {"line": CALL if game.sheet.called else lines[-1]}
        case "remove":
            return {"line": line.id}
        case "put-back":
            return {"line": CALL if chance.random() < 0.05 else line.id}
        case "adjust":
            adjustments = [each.id for each in game.lines if isinstance(each.entry, Adjustment)]
            return {
                "line": chance.choice((None, chance.choice(adjustments or [None]))),
                "seat": someone,
                "way": chance.choice(("add", "add", "subtract")),
                "points": chance.choice((0, 1, 5, 13, 26, 26)),
                "reason": chance.choice(("", "Revoke", " Zoë’s  misdeal ")),
                "ends_hand": chance.random() < 0.4,
            }
        case "leave-or-join":
            return _seat_change(game, seated, chance)
        case "seats":
            order = chance.sample(seated, len(seated))
            return {"seat": order if chance.random() < 0.8 else [*order[1:], someone]}
        case "player":
            return {"seat": someone, "name": chance.choice(PEOPLE)}
        case "turn":
            number = game.sheet.upcoming.number + chance.choice((0, 0, 0, 0, 1))
            return {"number": number, "direction": chance.choice(DIRECTIONS), "dealer": someone}
        case "rules":
            return random_rules(chance).as_dict() | chance.choice(({}, {}, {"jack_value": 51}))
        case "details":
            return {"day": "2025-11-08", "note": chance.choice(("", "At the lake"))}
        case "result":
            return {"names": list(NAMES[:3]), "totals": [101, 20, 35]}
    return {}


def _hand(game, place, chance):
    """With its columns in any order, and now and then a miscount or a mark left out."""
    sheet = game.sheet_before(place)
    seating = chance.sample(game.shown.seating, len(game.shown.seating))
    columns = [seating.index(game.seating[seat]) for seat in sheet.present]
    points = random_points(len(seating), columns, chance)
    sun = 26 in points and chance.random() < 0.3
    jack = points.index(26) if sun else chance.choice(columns)
    trickless = [c for c in columns if not points[c] and c != jack and chance.random() < 0.4]
    moon = None
    if 26 in points:
        total = sheet.totals[game.seating.index(seating[points.index(26)])]
        moon = chance.choice([*map(str, moon_ways(game.rules, total, sun)), None])
    queen = chance.choice([None, *(c for c in columns if points[c] >= 13)])
    if chance.random() < 0.05:
        points[chance.randrange(len(points))] += 1
    return {
        **{"seating": seating, "points": points, "queen": queen, "no_tricks": trickless},
        **{"jack": None if chance.random() < 0.05 else jack, "sun": sun, "moon": moon},
    }


def _seat_change(game, seated, chance):
    fields = {"leaves": chance.choice(seated) if chance.random() < 0.5 else None}
    if chance.random() < 0.7:
        fields |= {"name": chance.choice(PEOPLE), "after": chance.choice([None, *seated])}
        fields |= chance.choice(({}, {}, {"start": "average"}, {"start": "lowest"}, {"total": 30}))
    if game.seat_changes and chance.random() < 0.25:
        fields["line"] = chance.choice(game.seat_changes).id
    return fields


def _time(sent):
    return datetime.fromtimestamp(sent["at"] / 1000, UTC)
