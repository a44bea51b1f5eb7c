"""Reading the CSV export, also after a spreadsheet has saved it in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from scorekeeper.formats import checks
from scorekeeper.formats.cells import GridRow, column_name, number_in, quoted, sentence
from scorekeeper.formats.csv_out import COLUMNS, from_text
from scorekeeper.formats.parsed import (
    AN_EXPORT,
    ImportIssue,
    ParsedFile,
    ParsedGame,
    check_game_count,
)
from scorekeeper.hearts.entries import Entry, Hand
from scorekeeper.hearts.passing import Turn, pass_cycle
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import RULE_NAMES, HouseRules
from scorekeeper.model import MAX_HANDS, Game, Line, Player, clean_group, clean_note, safe_id
from scorekeeper.progress import Progress, watched

TOP_ROWS = 10  # among which the headings may be, under a title that someone has added
_NEEDED = {"game", "player", "seat", "points", "kind", "written", "rules", "line", "line_id"}


class _Columns:
    def __init__(self, header: GridRow) -> None:
        headings = [cell.strip().casefold().replace(" ", "_") for cell in header.cells]
        self.at = {name: headings.index(name) for name in COLUMNS if name in headings}

    def text(self, row: GridRow, name: str) -> str:
        return row.cell(self.at.get(name))

    def first(self, rows: Sequence[GridRow], name: str) -> str:
        return next(filter(None, (self.text(row, name) for row in rows)), "")

    def number(self, row: GridRow, name: str) -> int:
        cell = row.cell(self.at.get(name))
        number = number_in(cell)
        if number is None:
            raise Refusal(f"{quoted(cell)} under “{name}” in row {row.number} is no whole number.")
        return number

    def ticked(self, rows: Sequence[GridRow], name: str) -> tuple[int, ...]:
        at = self.at.get(name)
        return tuple(seat for seat, row in enumerate(rows) if number_in(row.cell(at)))

    def seats(self, rows: Sequence[GridRow], name: str) -> tuple[int, ...]:
        """The seats of those rows that have a tick."""
        return tuple(self.number(rows[at], "seat") for at in self.ticked(rows, name))


def header_at(rows: Sequence[GridRow]) -> int | None:
    """Where the headings are, if these rows are an export."""
    openings = enumerate(rows[:TOP_ROWS])
    return next((at for at, row in openings if _Columns(row).at.keys() >= _NEEDED), None)


def dates_in(rows: Sequence[GridRow]) -> list[str]:
    """A spreadsheet may have written them its own way."""
    at = header_at(rows) or 0
    columns = _Columns(rows[at])
    return list(dict.fromkeys(columns.text(row, "date") for row in rows[at + 1 :]))


def read_csv_export(
    rows: Sequence[GridRow], read_day: Callable[[str], date | None], progress: Progress
) -> ParsedFile:
    at = header_at(rows) or 0
    header, stray = rows[at], list(rows[:at])
    columns = _Columns(header)
    by_game: dict[str, list[GridRow]] = {}
    for row in rows[at + 1 :]:
        if not (columns.text(row, "player") or columns.text(row, "kind")):
            stray.append(row)
        elif row.cells != header.cells:
            game_id = safe_id(columns.text(row, "game").lower())
            by_game.setdefault(game_id, []).append(row)
    check_game_count(len(by_game))
    games = []
    for game_id, own in watched(list(by_game.items()), "Reading the games", progress):
        where = f"row {own[0].number}"
        try:
            day = read_day(columns.first(own, "date"))
        except Refusal as refusal:
            raise Refusal(sentence(where, refusal.message), refusal.field) from refusal
        try:
            game, issues = _game(game_id, day, own, columns)
        except Refusal as refusal:
            raise Refusal(f"The game that starts in {where}: {refusal.message}") from refusal
        games.append(ParsedGame(game, where, AN_EXPORT, issues=tuple(issues), exported=True))
    added = set(range(max(len(row.cells) for row in rows))) - set(columns.at.values())
    filled = [column for column in sorted(added) if any(row.cell(column) for row in rows[at:])]
    parts = [
        *(f"Row {row.number}" for row in stray),
        *(f"Column {column_name(column)} ({quoted(header.cell(column))})" for column in filled),
    ]
    return ParsedFile(
        games, left_out=[f"{part} is left out: it is no part of an export." for part in parts]
    )


def _game(
    game_id: str, day: date | None, rows: Sequence[GridRow], columns: _Columns
) -> tuple[Game, list[ImportIssue]]:
    seated: dict[int, str] = {}
    by_line: dict[str, list[GridRow]] = {}
    for row in rows:
        name = columns.text(row, "player")
        if seated.setdefault(columns.number(row, "seat"), name) != name:
            raise Refusal(f"Row {row.number} puts {quoted(name)} in someone else’s seat.")
        by_line.setdefault(columns.text(row, "line_id"), []).append(row)
    names = checks.table_of(tuple(from_text(seated.get(seat, "")) for seat in range(len(seated))))
    unplayed = by_line.pop("", [])
    if stray := [row for row in unplayed if columns.text(row, "kind").lower() != "seat"]:
        raise Refusal(f"Row {stray[0].number} has nothing under “line_id”.")
    moving = (row for row in rows if columns.text(row, "kind").lower() in ("leaves", "joins"))
    staying = set(seated) - {columns.number(row, "seat") for row in moving}
    issues: list[ImportIssue] = []
    lines: list[Line] = []
    turns: list[Turn] = []
    totals = [0] * len(names)
    for line_id, own in sorted(
        by_line.items(), key=lambda each: columns.number(each[1][0], "line")
    ):
        own.sort(key=lambda row: columns.number(row, "seat"))
        line = Line(
            safe_id(line_id.lower()),
            _entry(own, names, staying, columns, len(turns), issues),
        )
        lines.append(line)
        if line.is_hand:
            dealer = next(iter(columns.seats(own, "dealer")), 0)
            turns.append(Turn(len(turns) + 1, columns.text(own[0], "pass").lower(), dealer))
        for row in own if "total" in columns.at else ():
            totals[columns.number(row, "seat")] = columns.number(row, "total")
    rules = _rules(columns.first(rows, "rules").lower())
    dealers = [turn.dealer for turn in turns[:1]] or columns.ticked(
        unplayed[: len(names)], "dealer"
    )
    game = Game(
        game_id,
        tuple(Player("", name) for name in names),
        rules,
        tuple(lines),
        dealer=dealers[0] if dealers else 0,
        called=bool(columns.ticked(rows, "called")),
        day=day,
        note=clean_note(from_text(columns.first(rows, "note"))),
        group=clean_group(from_text(columns.first(rows, "group"))),
    )
    if any(columns.text(row, "kind").lower() == "result" for row in rows):
        game = checks.as_result(replace(game, lines=game.lines[1:]), game.sheet.totals)
    elif "dealer" in columns.at:
        game = _with_turns(game, turns)
    checks.check_limits(game, totals if "total" in columns.at and not issues else None)
    return game, issues


def _entry(
    rows: Sequence[GridRow],
    names: tuple[str, ...],
    staying: set[int],
    columns: _Columns,
    at: int,
    issues: list[ImportIssue],
) -> Entry:
    """`staying` are the seats of those who neither left nor joined."""
    first, kind = rows[0], columns.text(rows[0], "kind").lower()
    given = [row for row in rows if columns.text(row, "written")]
    if kind == "adjustment" and len(given) < 2:
        own = given[0] if given else first
        seat, points = columns.number(own, "seat"), columns.number(own, "written")
        reason, ends_hand = columns.text(own, "reason"), bool(columns.ticked(rows, "ends_hand"))
        return checks.adjustment(seat, points, from_text(reason), ends_hand, len(names))
    by_seat = {columns.number(row, "seat"): row for row in rows}
    if kind in ("leaves", "joins"):
        named = {columns.text(row, "kind").lower(): seat for seat, row in by_seat.items()}
        total = columns.number(given[0], "written") if given else None
        return checks.seat_change(named.get("leaves"), named.get("joins"), total, len(names))
    if len(by_seat) < len(rows) or not by_seat.keys() >= staying:
        raise Refusal(f"The hand in row {first.number} needs one row for each player.")

    def numbers(name: str) -> tuple[int, ...]:
        seats = range(len(names))
        return tuple(columns.number(by_seat[s], name) if s in by_seat else 0 for s in seats)

    if kind in ("written", "result"):
        return checks.written(numbers("written"), len(names))
    way = columns.first(rows, "moon").lower()
    hand = Hand(
        numbers("points"),
        next(iter(columns.seats(rows, "queen")), None),
        next(iter(columns.seats(rows, "jack")), None),
        columns.seats(rows, "no_tricks"),
        bool(columns.ticked(rows, "sun")),
        None if way in ("", "shot") else way,
    )
    return checks.hand_or_written(hand, names, f"Row {first.number}", at, issues)


def _rules(cell: str) -> HouseRules:
    values: dict[str, object] = {}
    for setting in cell.split():
        name, _, text = setting.partition("=")
        if name not in RULE_NAMES:
            raise Refusal(f"There is no house rule {quoted(name)}.")
        number = number_in(text)
        values[name] = {"on": True, "off": False}.get(text, text if number is None else number)
    return HouseRules.from_dict(values)


def _with_turns(game: Game, turns: Sequence[Turn]) -> Game:
    """The game with those of the file's turns set that do not follow from the one before."""
    hands = game.sheet.hands
    for at, turn in enumerate(turns[:MAX_HANDS]):
        cycle = pass_cycle(game.rules.passing, len(hands[at].seated))
        if turn != hands[at].turn and turn.direction in cycle:
            game = replace(game, set_turns=(*game.set_turns, turn))
            hands = game.sheet.hands
    return game
