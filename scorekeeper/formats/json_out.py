"""Writing JSON: one game, and the whole export with a game to a line, so that it can be streamed.

Other programs rely on the keys, so they are added to but never changed.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from scorekeeper.formats.parsed import Source
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, SeatChange
from scorekeeper.hearts.passing import Turn, receivers
from scorekeeper.hearts.sheet import Sheet
from scorekeeper.model import Change, Game, Player

FORMAT, VERSION = "scorekeeper", 1

dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_dump_ascii = json.JSONEncoder(separators=(",", ":")).encode


def json_export(
    players: Sequence[Player],
    former_names: Mapping[str, str],
    games: Iterable[dict[str, Any]],
    binned: Iterable[dict[str, Any]],
    left_out: Sequence[dict[str, str]] = (),
    only_ascii: bool = False,
) -> Iterator[str]:
    """`left_out` is read last, so it may grow while the games are read."""
    encode = _dump_ascii if only_ascii else dump
    names_of: dict[str, list[str]] = {}
    for name, player_id in former_names.items():
        names_of.setdefault(player_id, []).append(name)
    people = (
        {"id": p.id, "name": p.name, "hidden": p.hidden, "former_names": names_of.get(p.id, [])}
        for p in players
    )
    yield f'{{"format": "{FORMAT}", "version": {VERSION}'
    for key, records in (("players", people), ("games", games), ("bin", binned)):
        yield f',\n"{key}": ['
        for at, record in enumerate(records):
            yield f"{',' if at else ''}\n{encode(record)}"
        yield "\n]"
    if left_out:
        yield f',\n"left_out": {encode(left_out)}'
    yield "}\n"


def whole_game_json(
    game: Game, position: int, log: Sequence[Change], source: Source | None
) -> dict[str, Any]:
    """All that it takes to bring the game back as it is."""
    return entered_json(game) | {
        "position": position,
        "log": [[_iso(change.at), change.what, change.before, change.after] for change in log],
        "log_recipes": [change.recipes for change in log],
        "source": source_json(source) if source else None,
    }


def entered_json(game: Game) -> dict[str, Any]:
    """The public shape, and all else that was entered."""
    places = {
        line.id: {"line": at, "id": line.id, "at": _iso(line.at)}
        for at, line in enumerate(game.lines)
    }
    return game_json(game, places) | {
        "call_stands": game.called,
        "first_dealer": game.dealer,
        "set_turns": [
            turn_json(turn) | ({"line": turn.line_id} if turn.line_id else {})
            for turn in game.set_turns
        ],
        "seating": list(game.seating),
        "started_at": _iso(game.started_at),
        "next_game": game.next_game_id,
        "removed": [
            entry_json(line.entry) | places[line.id] | ({"replaced": True} if line.replaced else {})
            for line in game.lines
            if line.removed and not game.result_only
        ],
    }


def held_json(game: Game) -> dict[str, Any]:
    """The game as a phone holds it."""
    return entered_json(game) | {"player_ids": [p.id for p in game.players], "binned": game.binned}


def source_json(source: Source) -> dict[str, Any]:
    return {
        "names": source.names,
        "date": _iso(source.day),
        "rules": source.rules.as_dict(),
        "rows": source.rows,
        "lines": source.line_ids,
        "evened": source.evened,
    }


def _iso(moment: date | None) -> str | None:
    return moment.isoformat() if moment else None


def game_json(game: Game, places: Mapping[str, dict[str, Any]] | None = None) -> dict[str, Any]:
    """The public shape. `places` has more keys for each line, by its id."""
    sheet, after_hand = game.sheet, 0
    hands, adjustments, seat_changes = [], [], []
    for line, row in zip(game.standing_lines, sheet.rows, strict=True):
        own = entry_json(row.entry) | {"totals": list(row.totals), "counted": row.counted}
        own |= places[line.id] if places else {}
        if isinstance(row.entry, Adjustment):
            adjustments.append({"after_hand": after_hand} | own)
        elif isinstance(row.entry, SeatChange):
            seat_changes.append({"after_hand": after_hand} | own)
        elif row.turn:
            hands.append(turn_json(row.turn) | own | {"scores": list(row.scores)})
        after_hand += bool(row.turn)
    record = {
        "id": game.id,
        "date": _iso(game.day),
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
    if seat_changes or game.latecomers:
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
            "moon": entry.moon and str(entry.moon),
        }
    return {"points": None, "scores": list(entry.scores)}


def turn_json(turn: Turn) -> dict[str, Any]:
    return {"number": turn.number, "pass": turn.direction, "dealer": turn.dealer}


def _next_json(sheet: Sheet) -> dict[str, Any]:
    to = receivers(sheet.upcoming.direction, sheet.seated)
    by_seat = [to.get(seat) for seat in range(len(sheet.totals))]
    return turn_json(sheet.upcoming) | {"pass_to": by_seat if to else None}
