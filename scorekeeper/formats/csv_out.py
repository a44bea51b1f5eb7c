"""The CSV export: a row per player per hand, for a spreadsheet's pivot table."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from scorekeeper.hearts.entries import Adjustment, Hand, Result, SeatChange
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.sheet import Row, Sheet
from scorekeeper.model import Game

COLUMNS = (
    *("game", "date", "hand", "player", "seat", "points", "score", "total", "result"),
    *("queen", "jack", "no_tricks", "moon", "sun", "pass", "dealer", "counted"),
    *("kind", "written", "reason", "called", "rules", "note", "line", "line_id", "ends_hand"),
    "group",
)

# What a spreadsheet would run as a formula, or turn into a number, a date or TRUE.
_NOT_TEXT = re.compile(
    r"[-=+@'\t\r\uff0d\uff1d\uff0b\uff20]|[\d .,:/%$()-]+$|(true|false|\d+e\d+)$", re.I
)
_USUAL = HouseRules().as_dict()

Cells = dict[str, object]


def as_text(text: str) -> str:
    """Text behind the apostrophe that makes a spreadsheet leave it alone, where it needs one."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def csv_export(games: Iterable[Game]) -> Iterator[str]:
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"  # without the mark, Excel garbles accents
    for game in games:
        rows, text = list(_game_rows(game.shown)), io.StringIO()
        rows[0] |= {"called": _tick(game.called), "rules": _rules(game), "note": as_text(game.note)}
        csv.writer(text).writerows(map(cells.get, COLUMNS) for cells in rows)
        yield text.getvalue()


def _game_rows(game: Game) -> Iterator[Cells]:
    sheet = game.sheet
    seats: list[Cells] = [
        {
            "game": game.id,
            "date": game.day,
            "player": as_text(name),
            "seat": seat,
            "result": _result(sheet, seat),
            "group": as_text(game.group or ""),
        }
        for seat, name in enumerate(game.names)
    ]
    if not (game.hand_lines or game.result_only):
        for seat, cells in enumerate(seats):
            dealer = _tick(seat == game.dealer)
            yield cells | {"kind": "seat", "score": 0, "total": 0, "dealer": dealer}
    for number, (line, row) in enumerate(zip(game.standing_lines, sheet.rows, strict=True), 1):
        for seat in _concerned(row):
            yield seats[seat] | {"line": number, "line_id": line.id} | _line_cells(row, seat)


def _result(sheet: Sheet, seat: int) -> str | None:
    if seat not in sheet.seated:
        return "left"
    return ("won" if seat in sheet.winners else "lost") if sheet.over else None


def _concerned(row: Row) -> Iterable[int]:
    if isinstance(row.entry, SeatChange):
        return [seat for seat in (row.entry.leaves, row.entry.joins) if seat is not None]
    return [row.entry.seat] if isinstance(row.entry, Adjustment) and not row.turn else row.seated


def _line_cells(row: Row, seat: int) -> Cells:
    entry, total = row.entry, row.totals[seat]
    # The score is how far the total moved, so that summing the column always gives the total.
    cells: Cells = {"score": total - row.before[seat], "total": total, "counted": int(row.counted)}
    if row.turn:
        dealer = _tick(seat == row.turn.dealer)
        cells |= {"hand": row.turn.number, "pass": row.turn.direction, "dealer": dealer}
    if isinstance(entry, Adjustment):
        cells |= {"kind": "adjustment", "ends_hand": _tick(entry.ends_hand)}
        own = {"written": entry.points, "reason": as_text(entry.reason)}
        return cells | own if seat == entry.seat else cells
    if isinstance(entry, SeatChange):
        joins = seat == entry.joins
        return cells | ({"kind": "joins", "written": entry.total} if joins else {"kind": "leaves"})
    if not isinstance(entry, Hand):
        kind = "result" if isinstance(entry, Result) else "written"
        return cells | {"kind": kind, "written": entry.scores[seat]}
    shot = seat == entry.shooter
    return cells | {
        "kind": "hand",
        "points": entry.points[seat],
        "queen": _tick(seat == entry.queen),
        "jack": _tick(seat == entry.jack),
        "no_tricks": _tick(seat in entry.no_tricks),
        "moon": (entry.moon or "shot") if shot else None,
        "sun": _tick(shot and entry.sun),
    }


def _tick(applies: bool) -> int | None:
    return 1 if applies else None


def _rules(game: Game) -> str:
    """The target, and every rule that is not the default."""
    return " ".join(
        f"{name}={('on' if value else 'off') if isinstance(value, bool) else value}"
        for name, value in game.rules.as_dict().items()
        if name == "target" or value != _USUAL[name]
    )
