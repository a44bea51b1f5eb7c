"""What each row of the score sheet says, on pages that the server draws."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.hearts.entries import Adjustment, Hand, SeatChange
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.sheet import Row
from scorekeeper.model import Game, Line
from scorekeeper.wording.scores import describe
from scorekeeper.wording.short_names import sentence_names


class Cell(NamedTuple):
    words: str  # what the hand scored, and its marks
    jack: bool
    shot: bool
    total: int | str


class SheetRow(NamedTuple):
    line: Line
    number: int | None
    remark: str
    counted: bool
    cells: list[Cell]


def sheet_rows(game: Game) -> Iterator[SheetRow]:
    starting = [line for line in game.starting_lines if not line.removed]
    for line, row in zip(game.standing_lines, game.sheet.rows, strict=True):
        if line in starting[:-1]:
            continue
        if line in starting:
            row = replace(row, scores=row.totals)
        cells = [_cell(row, seat, game.rules) for seat in range(len(game.players))]
        remark = "Starting totals" if line in starting else _remark(game, row)
        yield SheetRow(line, row.turn.number if row.turn else None, remark, row.counted, cells)


def _remark(game: Game, row: Row) -> str:
    if not row.counted:
        return "Not counted: the game had ended"
    if isinstance(row.entry, Adjustment):
        return row.entry.reason or ("Penalty: the hand was thrown in" if row.turn else "")
    if isinstance(row.entry, SeatChange):
        return describe(row.entry, sentence_names(game.names))
    return "" if isinstance(row.entry, Hand) else "Kept as written: it doesn’t add up"


def _cell(row: Row, seat: int, rules: HouseRules) -> Cell:
    if seat not in row.seated:
        return Cell("", False, False, "")
    hand = row.entry if isinstance(row.entry, Hand) else Hand(())
    score, shot = row.scores[seat], hand.shooter == seat
    marks = [f"{score:+d}" if score else "" if shot else "–"]
    if shot:
        marks.append("☼" if hand.sun and rules.sun else "☾")
    elif hand.queen == seat:
        marks.append("Q♠\ufe0e")
    if seat in row.halved:
        marks.append("½" if rules.reset_to == "half" else "↺")
    total = row.totals[seat] if row.counted else ""
    return Cell(" ".join(marks).strip(), rules.jack and hand.jack == seat, shot, total)
