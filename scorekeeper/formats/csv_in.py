"""Reading the CSV export, also after a spreadsheet has saved it in its own way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date

from scorekeeper.formats import checks
from scorekeeper.formats.cells import GridRow, column_name, number_in, quoted
from scorekeeper.formats.csv_out import COLUMNS, from_text
from scorekeeper.formats.parsed import (
    ParsedFile,
    ParsedGame,
    check_game_count,
)
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Result, SeatChange, Written
from scorekeeper.hearts.passing import Turn, pass_cycle
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import RULE_NAMES, HouseRules
from scorekeeper.model import Game, Line, Player, clean_group, clean_note, safe_id
from scorekeeper.progress import Progress, watched

TOP_ROWS = 10  # among which the headings may be, under a title that someone has added
_NEEDED = {"game", "player", "seat", "points", "kind", "written", "rules", "line", "line_id"}


def _headings(header: GridRow) -> list[str]:
    """Each column's name. It is blank for one that someone has added."""
    names = [cell.strip().casefold().replace(" ", "_") for cell in header.cells]
    return [n if n in COLUMNS and n not in names[:at] else "" for at, n in enumerate(names)]


class _Row(dict[str, str]):
    """Its cells by their headings."""

    def __init__(self, row: GridRow, headings: Sequence[str]) -> None:
        super().__init__(zip(headings, row.cells, strict=False))
        self.number, self.kind = row.number, self["kind"].lower()
        self.seat = self.whole("seat")

    def __missing__(self, name: str) -> str:
        return ""

    def whole(self, name: str) -> int:
        if (number := number_in(self[name])) is None:
            cell = quoted(self[name])
            raise Refusal(f"{cell} under “{name}” in row {self.number} is no whole number.")
        return number


def _first(rows: Sequence[_Row], name: str) -> str:
    return from_text(next((row[name] for row in rows if row[name]), ""))


def _ticked(rows: Sequence[_Row], name: str) -> tuple[int, ...]:
    """The seats of the rows that have a tick."""
    return tuple(row.seat for row in rows if number_in(row[name]))


def _first_ticked(rows: Sequence[_Row], name: str) -> int | None:
    return next(iter(_ticked(rows, name)), None)


def header_at(rows: Sequence[GridRow]) -> int | None:
    """Where the headings are, if these rows are an export."""
    openings = enumerate(rows[:TOP_ROWS])
    return next((at for at, row in openings if _NEEDED.issubset(_headings(row))), None)


def dates_in(rows: Sequence[GridRow]) -> list[str]:
    """A spreadsheet may have written them its own way."""
    header, *body = rows[header_at(rows) :]
    headings = _headings(header)
    column = headings.index("date") if "date" in headings else None
    return list(dict.fromkeys(row.cell(column) for row in body))


def read_csv_export(
    rows: Sequence[GridRow], read_day: Callable[[str], date | None], progress: Progress
) -> ParsedFile:
    at = header_at(rows) or 0
    header, *body = rows[at:]
    headings = _headings(header)
    game, player, kind = map(headings.index, ("game", "player", "kind"))
    stray = [f"Row {row.number}" for row in rows[:at]]
    by_game = defaultdict(list)
    for row in body:
        if not (row.cell(player) or row.cell(kind)):
            stray.append(f"Row {row.number}")
        elif row.cells != header.cells:
            by_game[safe_id(row.cell(game).lower())].append(row)
    for column in range(max(len(row.cells) for row in rows)):
        if not any(headings[column : column + 1]) and any(row.cell(column) for row in rows[at:]):
            stray.append(f"Column {column_name(column)} ({quoted(header.cell(column))})")
    check_game_count(len(by_game))
    games = []
    for game_id, own in watched(list(by_game.items()), "Reading the games", progress):
        try:
            games.append(_game(game_id, [_Row(row, headings) for row in own], read_day))
        except Refusal as refusal:
            said = f"The game that starts in row {own[0].number}: {refusal.message}"
            raise Refusal(said, refusal.field) from refusal
    left_out = [f"{part} is left out: it is no part of an export." for part in stray]
    return ParsedFile(games, left_out=left_out)


def _game(game_id: str, rows: list[_Row], read_day: Callable[[str], date | None]) -> ParsedGame:
    where = f"row {rows[0].number}"
    rows.sort(key=lambda row: (0 if row.kind == "seat" else row.whole("line"), row.seat))
    seated: dict[int, str] = {}
    by_line = defaultdict(list)
    for row in rows:
        if seated.setdefault(row.seat, row["player"]) != row["player"]:
            raise Refusal(f"Row {row.number} puts {quoted(row['player'])} in someone else’s seat.")
        if row.kind != "seat":
            by_line[row["line_id"].lower()].append(row)
    if "" in by_line:
        raise Refusal(f"Row {by_line[''][0].number} has nothing under “line_id”.")
    names = checks.table_of(tuple(from_text(seated.get(seat, "")) for seat in range(len(seated))))
    game = Game(
        game_id,
        tuple(Player("", name) for name in names),
        _rules(_first(rows, "rules").lower()),
        tuple(Line(safe_id(id_), _entry(own, len(names))) for id_, own in by_line.items()),
        dealer=_first_ticked(rows, "dealer") or 0,
        called=bool(_ticked(rows, "called")),
        day=read_day(_first(rows, "date")),
        note=clean_note(_first(rows, "note")),
        group=clean_group(_first(rows, "group")),
    )
    totals = {row.seat: row.whole("total") for row in rows if "total" in row}
    found = checks.exported_game(game, where, [totals[seat] for seat in sorted(totals)])
    return replace(found, game=_with_turns(found.game, by_line.values()))


def _entry(rows: Sequence[_Row], seats: int) -> Entry:
    kind, given = rows[0].kind, max(rows, key=lambda row: bool(row["written"]))
    if kind == "adjustment":
        seat, points = given.seat, given.whole("written")
        return Adjustment(seat, points, _first(rows, "reason"), bool(_ticked(rows, "ends_hand")))
    if kind in ("leaves", "joins"):
        moves = {row.kind: row.seat for row in rows}
        total = given.whole("written") if given["written"] else None
        return SeatChange(moves.get("leaves"), moves.get("joins"), total)
    column = "written" if kind in ("written", "result") else "points"
    by_seat = {row.seat: row.whole(column) for row in rows}
    numbers = tuple(by_seat.get(seat, 0) for seat in range(seats))
    if column == "written":
        return Result(numbers) if kind == "result" else Written(numbers)
    way = _first(rows, "moon").lower()
    return Hand(
        numbers,
        _first_ticked(rows, "queen"),
        _first_ticked(rows, "jack"),
        _ticked(rows, "no_tricks"),
        bool(_ticked(rows, "sun")),
        None if way in ("", "shot") else way,
    )


def _rules(cell: str) -> HouseRules:
    values: dict[str, object] = {}
    for setting in cell.split():
        name, _, text = setting.partition("=")
        if name not in RULE_NAMES:
            raise Refusal(f"There is no house rule {quoted(name)}.")
        number = number_in(text)
        values[name] = {"on": True, "off": False}.get(text, text if number is None else number)
    return HouseRules.from_dict(values)


def _with_turns(game: Game, lines: Iterable[Sequence[_Row]]) -> Game:
    """Checks each hand's rows, and sets its turn if that does not follow from the one before."""
    for at, rows in enumerate(lines):
        scored, dealer = game.sheet.rows[at], _first_ticked(rows, "dealer")
        if not scored.turn:
            continue
        if tuple(row.seat for row in rows) != scored.seated:
            raise Refusal(f"The hand in row {rows[0].number} needs one row for each player.")
        turn = Turn(scored.turn.number, rows[0]["pass"].lower(), dealer or 0)
        cycle = pass_cycle(game.rules.passing, len(scored.seated))
        if turn != scored.turn and turn.direction in cycle and dealer is not None:
            game = replace(game, set_turns=(*game.set_turns, turn))
    return game
