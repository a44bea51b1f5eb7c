"""Sheets with a row per player per hand, in any order of rows and columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.files.grid import (
    Row,
    Tab,
    is_blank,
    is_words,
    quoted,
    sentence,
    whole_number,
)
from scorekeeper.exchange.sheets.blocks import date_among, numbers_in, title_cells
from scorekeeper.exchange.sheets.headings import game_label, hand_number, role_of
from scorekeeper.exchange.sheets.runs import Cells, Run, counts_up, fit_of
from scorekeeper.model import search_key

_SAMPLE = 400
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


def find_layout(tab: Tab) -> Layout | None:
    """The columns that make the best sense of a tab in this shape, if any do."""
    at = next((at for at, row in enumerate(tab.rows[:30]) if _is_header(row, tab, at)), None)
    if at is None:
        return None
    header, sample = tab.rows[at], tab.rows[at + 1 : at + 1 + _SAMPLE]
    headings = {column: role_of(cell) for column, cell in enumerate(header.cells[:40])}
    roles = {role: column for column, role in reversed(headings.items()) if role}
    filled = {c: [cell for row in sample if not is_blank(cell := row.cell(c))] for c in headings}
    for column in sorted(headings, key=lambda column: headings[column] is not None):
        cells = filled[column]
        if cells and headings[column] is None and all(map(find_date, cells)):
            roles.setdefault("date", column)
        elif headings[column] is None and all(map(is_words, cells)) and len(set(cells)) > 2:
            roles.setdefault("player", column)
    if "player" not in roles:
        return None
    numeric = [c for c in headings if sum(map(is_words, filled[c])) * 2 < len(filled[c])]
    for column in numeric:
        if headings[column] is None and _numbers_hands(sample, roles["player"], column):
            roles.setdefault("hand", column)
    taken = [roles.get(role) for role in ("game", "date", "hand", "player")]
    values = [column for column in numeric if column not in taken]
    values.sort(key=lambda column: _preference(header.cells[column]))
    is_headed = headings[roles["player"]] == "player" and "hand" in roles
    is_headed = is_headed and hand_number(header.cells[roles["hand"]]) is None
    layouts = [Layout(at, roles["player"], value, roles, is_headed) for value in values[:6]]
    opening = replace(tab, rows=tab.rows[: at + 1 + _SAMPLE])
    return max(layouts, key=lambda layout: fit_of(read_listed(opening, layout)), default=None)


def _is_header(row: Row, tab: Tab, at: int) -> bool:
    below = [other for other in tab.rows[at + 1 : at + 4] if not all(map(is_blank, other.cells))]
    headings = sum(map(is_words, row.cells))
    return headings > 1 and not numbers_in(row) and any(map(numbers_in, below[:1]))


def _preference(heading: str) -> int:
    """What a hand scored says more than the points taken in it, where a sheet has both."""
    role = role_of(heading)
    return 0 if "score" in heading.lower() and role == "points" else 1 if role == "points" else 2


def _numbers_hands(sample: Sequence[Row], player: int, column: int) -> bool:
    first = sample[0].cell(player)
    return counts_up([hand_number(r.cell(column)) for r in sample if r.cell(player) == first])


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
            games.append(game := _Game(date))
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
        run.hands.append(Cells(place, cells, number, note=" ".join(notes).strip()))
    run.totals = _totals(game, layout, tab)
    return run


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
