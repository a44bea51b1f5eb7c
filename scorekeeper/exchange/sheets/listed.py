"""Sheets with a row per player per hand, in any order of rows and columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.files.grid import (
    Row,
    Tab,
    quoted,
    sentence,
    whole_number,
)
from scorekeeper.exchange.sheets.blocks import date_among, numbers_in, title_cells
from scorekeeper.exchange.sheets.headings import game_label, hand_number, role_of
from scorekeeper.exchange.sheets.runs import Cells, Run
from scorekeeper.model import search_key

_UNTICKED = ("", "-", "0", "n", "no", "false")
_key = lru_cache(maxsize=1024)(search_key)


@dataclass(frozen=True)
class Layout:
    header: int  # its place among the tab's rows
    player: int
    value: int
    roles: dict[str, int]  # game, date, hand, total, note
    is_headed: bool  # the headings themselves say that this is the shape


@dataclass(slots=True)
class _Game:
    date: str
    rows: dict[str, dict[int, Row]] = field(default_factory=dict)  # by player, then by hand
    totals: dict[str, Row] = field(default_factory=dict)


def read_listed(tab: Tab, layout: Layout) -> Iterator[Run]:
    header = tab.rows[layout.header]
    titled = date_among(title_cells(tab.rows[: layout.header]))
    headed = {"points": "points", "total": "totals"}.get(role_of(header.cell(layout.value)) or "")
    for game in _games(tab.rows[layout.header + 1 :], header, layout):
        run = _run(game, layout, tab)
        run.date, run.headed, run.labelled = game.date or titled, headed, "game" in layout.roles
        yield run


def _games(rows: Sequence[Row], header: Row, layout: Layout) -> list[_Game]:
    game_at, date_at, hand_at = (layout.roles.get(role) for role in ("game", "date", "hand"))
    games: list[_Game] = []
    current: dict[object, _Game] = {}
    latest: dict[str, _Game] = {}
    label = date = name = hand = ""
    for row in rows:
        named = row.cell(layout.player)
        if row.cells == header.cells or (named and role_of(named) == "total"):
            continue
        if not named and (not row.cell(hand_at) or role_of(row.cell(hand_at)) == "total"):
            continue
        if not numbers_in(row) and not (named and row.cell(hand_at)):
            continue
        # A label is often written once, and left blank for as long as it holds.
        if (own_label := game_label(row.cell(game_at))) not in ("", label):
            label, date = own_label, ""
        date, name, hand = row.cell(date_at) or date, named or name, row.cell(hand_at) or hand
        key, player, number = (label, find_date(date) or date), _key(name), hand_number(hand)
        game = current.get(key)
        if game is None and label and (earlier := latest.get(label)):
            played = earlier.rows.get(player, {})
            resumed = number is not None and number not in played and number - 1 in played
            game = earlier if resumed or not date else None
        if game and role_of(hand) == "total":
            game.totals[player] = row
            continue
        if game is None or number in game.rows.get(player, ()):
            games.append(game := _Game(row.cell(date_at)))
        current[key] = latest[label] = game
        own = game.rows.setdefault(player, {})
        own[len(own) + 1 if number is None else number] = row
    return games


def _run(game: _Game, layout: Layout, tab: Tab) -> Run:
    seats = list(game.rows.values())
    firsts = [next(iter(own.values())) for own in seats]
    names = tuple(row.cell(layout.player) for row in firsts)
    run = Run(tab.place(f"row {firsts[0].number}"), names)
    by_hand: dict[int, list[Row]] = defaultdict(list)
    for own in seats:
        for number, row in own.items():
            by_hand[number].append(row)
    for number, rows in sorted(by_hand.items()):
        place = tab.place("rows " + ", ".join([str(row.number) for row in rows[:6]]))
        if len(rows) < len(seats):
            absent = next(n for n, own in zip(names, seats, strict=True) if number not in own)
            missing = (
                f"hand {number} has no row for {quoted(absent)}."
                " Check that name’s spelling, and the game and date in its rows."
            )
            run.fault = run.fault or sentence(place, missing)
            continue
        notes = dict.fromkeys(row.cell(layout.roles.get("note")) for row in rows)
        cells = tuple([row.cell(layout.value) for row in rows])
        run.hands.append(
            Cells(place, cells, number, jack=_jack(rows, layout), note=" ".join(notes).strip())
        )
    run.totals = _totals(game, layout, tab)
    return run


def _jack(rows: Sequence[Row], layout: Layout) -> str:
    """The jack's taker, who is ticked in their own row or named in every one."""
    if "jack" not in layout.roles:
        return ""
    cells = [(row.cell(layout.roles["jack"]), row.cell(layout.player)) for row in rows]
    marked = [(cell, name) for cell, name in cells if cell.casefold() not in _UNTICKED]
    cell, name = marked[0] if marked else ("", "")
    return name if len(marked) == 1 else cell


def _totals(game: _Game, layout: Layout, tab: Tab) -> Cells | None:
    """The sheet's own final totals: in rows of their own, or last in a column beside the points."""
    if game.totals.keys() == game.rows.keys():
        rows, column = [game.totals[player] for player in game.rows], layout.value
    else:
        rows = [own[max(own)] for own in game.rows.values()]
        column = layout.roles.get("total", layout.value)
        if column == layout.value or len({whole_number(row.cell(column)) for row in rows}) < 2:
            return None
    return Cells(tab.place(f"row {rows[-1].number}"), tuple(row.cell(column) for row in rows))
