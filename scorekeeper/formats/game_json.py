"""The public JSON of one game. Scripts rely on it, so keys are added but never changed."""

from typing import Any

from scorekeeper.hearts.entries import Adjustment, Entry, Hand, SeatChange
from scorekeeper.hearts.passing import Turn, receivers
from scorekeeper.hearts.sheet import Sheet
from scorekeeper.model import Game


def game_json(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    hands: list[dict[str, Any]] = []
    adjustments: list[dict[str, Any]] = []
    seat_changes: list[dict[str, Any]] = []
    after_hand = 0
    for row in () if game.result_only else sheet.rows:
        result = {"totals": list(row.totals), "counted": row.counted}
        if row.turn and not isinstance(row.entry, Adjustment):
            scored = entry_json(row.entry) | {"scores": list(row.scores)}
            hands.append(turn_json(row.turn) | scored | result)
        else:
            others = adjustments if isinstance(row.entry, Adjustment) else seat_changes
            others.append({"after_hand": after_hand} | entry_json(row.entry) | result)
        after_hand += bool(row.turn)
    record = {
        "id": game.id,
        "date": game.day.isoformat() if game.day else None,
        "note": game.note,
        "group": game.group,
        "players": list(game.names),
        "rules": game.rules.as_dict(),
        "hands": hands,
        "adjustments": adjustments,
        "totals": list(sheet.totals),
        "over": sheet.over,
        "called": sheet.called,
        "winners": list(sheet.winners),
        "next": None if sheet.over else _next_json(sheet),
    }
    if game.seat_changes:
        record |= {"seat_changes": seat_changes, "seated": list(sheet.seated)}
    return record | ({"result_only": True} if game.result_only else {})


def entry_json(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Adjustment):
        return {
            "seat": entry.seat,
            "points": entry.points,
            "reason": entry.reason,
            "ends_hand": entry.ends_hand,
        }
    if isinstance(entry, SeatChange):
        return {"leaves": entry.leaves, "joins": entry.joins, "total": entry.total}
    if isinstance(entry, Hand):
        return {
            "points": list(entry.points),
            "queen": entry.queen,
            "jack": entry.jack,
            "no_tricks": list(entry.no_tricks),
            "sun": entry.sun,
            "moon": entry.moon,
        }
    return {"points": None, "scores": list(entry.scores)}


def turn_json(turn: Turn) -> dict[str, Any]:
    return {"number": turn.number, "pass": turn.direction, "dealer": turn.dealer}


def _next_json(sheet: Sheet) -> dict[str, Any]:
    to = receivers(sheet.upcoming.direction, sheet.seated)
    by_seat = [to.get(seat) for seat in range(len(sheet.totals))]
    return turn_json(sheet.upcoming) | {"pass_to": by_seat if to else None}
