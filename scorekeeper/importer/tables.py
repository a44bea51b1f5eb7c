"""A tab under its reading: whatever its shape, a row of scores for each hand or result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from scorekeeper.formats.cells import GridRow, column_name, is_words, sentence
from scorekeeper.formats.parsed import ImportIssue, Scores, Spot
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.importer.choices import Reading, Role, Use
from scorekeeper.importer.dates import find_date, is_date, year_in
from scorekeeper.importer.grid import Tab, rows_in_words
from scorekeeper.importer.hands import loose_scores
from scorekeeper.importer.words import (
    MOON,
    hand_number,
    is_name,
    name_in,
    winner_in,
)
from scorekeeper.model import search_key

Roles = dict[int, Role]
MISSING = "\0"  # in place of the cell of a player who has no row for a hand
# Why a row is left out.
NO_SCORES = "there are no scores under any names"
CHOSEN = "you chose so"
NO_GAME = "that is no hand and no game"
NO_GAME_FOLLOWS = "no game follows"

_WRITTEN_ONCE = (Role.HAND, Role.GAME, Role.DATE, Role.TARGET)
_FACTS = (*_WRITTEN_ONCE, Role.WINNER, Role.JACK, Role.NOTE)
_WITH_SCORES = (Use.SCORES, Use.TOTALS)
_TICKS = ("x", "y", "yes", "1", "true", "*", "✓", "✔", "w", "win", "won", "winner", "ja", "oui")
_UNTICKED = ("", "-", "0", "n", "no", "false", "l", "lost", "nein", "non")


class Parting(IntEnum):
    """What stands between a row and the one before it."""

    NOTHING = 0
    GAP = 1  # an empty row, or some words
    HEADING = 2  # the names again, a new date or a game's title
    NEW_GAME = 3


@dataclass(slots=True, eq=False)
class ScoreRow:
    """A cell for each player: a hand, totals or a result. Tuples run by seat."""

    table: "Table"
    names: tuple[str, ...]
    cells: tuple[str, ...]
    rows: tuple[int, ...]  # where those cells are in the tab
    columns: tuple[int, ...]
    facts: dict[Role, str]
    is_total: bool = False
    parting: Parting = Parting.NOTHING
    label: str = ""  # the words that it begins with
    titles: tuple[str, ...] = ()  # over it
    is_page_title: bool = False  # they stand apart, and so over more than one game
    is_first: bool = field(init=False)  # under its names
    scores: Scores = field(init=False)  # its cells, with 0 for any that is no number
    number: int | None = field(init=False)  # of its hand

    def __post_init__(self) -> None:
        self.is_first = self.parting is Parting.HEADING
        self.scores, self.number = loose_scores(self.cells), hand_number(self.says(Role.HAND))
        if not any(self.scores):  # the word alone is a moon written as taken
            self.scores = tuple(HAND_POINTS if MOON.fullmatch(cell) else 0 for cell in self.cells)

    def says(self, role: Role) -> str:
        return self.facts.get(role, "")

    @property
    def tab(self) -> Tab:
        return self.table.tab

    @property
    def where(self) -> str:
        rows = rows_in_words(sorted({*self.rows}))
        if len({*self.columns}) == 1 and having(self.table.columns, Role.SCORES)[1:]:
            return self.tab.where(f"column {column_name(self.columns[0])} of {rows}")
        return self.tab.where(rows)

    def issue(self, text: str, choice: str, seat: int | None = None) -> ImportIssue:
        if seat is not None:
            return self.tab.issue([self.rows[seat]], text, choice, self.columns[seat])
        column = self.columns[0] if len(set(self.columns)) == 1 else None
        spot = Spot(self.tab.title, tuple(dict.fromkeys(self.rows)), column)
        return ImportIssue(sentence(self.where, text), choice, spot=spot)


def having(columns: Roles, role: Role) -> list[int]:
    return sorted(at for at, own in columns.items() if own is role)


def tables_in(tab: Tab, reading: Reading) -> Iterator[tuple[GridRow, list[GridRow]]]:
    """Each row of headings, with the rows under it. Those above the first have row 0."""
    starts = [at for at, row in enumerate(tab.rows) if reading.rows.get(row.number) is Use.HEADINGS]
    for start, end in pairwise([-1, *starts, len(tab.rows)]):
        heading = tab.rows[start] if start >= 0 else GridRow(0, ())
        if reading.names:
            width = max(len(heading.cells), max(reading.names) + 1)
            cells = (reading.names.get(at, heading.cell(at)) for at in range(width))
            heading = GridRow(heading.number, tuple(cells))
        if end > 0:
            yield heading, tab.rows[start + 1 : end]


class Table:
    """The rows under one row of headings. `body` has those of scores and totals."""

    def __init__(self, tab: Tab, reading: Reading, heading: GridRow, rows: list[GridRow]) -> None:
        self.tab, self.reading, self.heading = tab, reading, heading
        self.columns = reading.columns[heading.number]
        self.rows = {row.number: row for row in rows}
        self.body = [row for row in rows if reading.rows[row.number] in _WITH_SCORES]
        self.facts_at = {role: at for role in _FACTS if (at := having(self.columns, role))}
        chosen = (number for number in self.rows if reading.reasons.get(number) == CHOSEN)
        numbers = sorted([*(row.number for row in self.body), *chosen])
        # On a double-spaced sheet it takes two empty rows to make a gap.
        spacing = 2 if numbers[3:] and all(b - a > 1 for a, b in pairwise(numbers)) else 1
        self.gaps = {number for above, number in pairwise(numbers) if number > above + spacing}

    def fact(self, role: Role, row: GridRow) -> str:
        """What a row says in the columns of a role. Two may share one, as a day and a year do."""
        cells = [cell for at in self.facts_at.get(role, ()) if (cell := row.cell(at))]
        whole_dates = filter(is_date, cells if role is Role.DATE else ())
        is_in_parts = len(cells) == 3 and all(map(str.isdigit, cells)) and year_in(*cells)
        joiner = "/" if is_in_parts else ", "
        return next(whole_dates, joiner.join(cells[:1] if role is Role.HAND else cells))


def score_rows(tab: Tab, reading: Reading) -> Iterator[ScoreRow]:
    titles, winners = _titles(tab, reading)
    for heading, body in tables_in(tab, reading):
        table = Table(tab, reading, heading, body)
        shape = _down if len(having(table.columns, Role.NAMES)) == 1 else _across
        for row in shape(table) if having(table.columns, Role.SCORES) else ():
            first, last = min(row.rows), max(row.rows)
            if over := titles.pop(first, None):
                row.titles = tuple(tab.text_of(title.cells) for title in over)
                row.is_page_title = over[0].number + len(over) + 1 < first
            if winner := winners.get(first) or winners.get(last):
                row.facts[Role.WINNER] = winner
            yield row


def _titles(tab: Tab, reading: Reading) -> tuple[dict[int, list[GridRow]], dict[int, str]]:
    """Titles and winners, by their row of scores. A date may stand among the headings."""
    titles: dict[int, list[GridRow]] = {}
    winners: dict[int, str] = {}
    waiting: list[GridRow] = []
    last = first_undated = 0
    dates_are_under = _dates_are_under(tab, reading)
    winners_are_above, next_winner = False, ""
    for row in tab.rows:
        use = reading.rows[row.number]
        if use in _WITH_SCORES:
            last, first_undated = row.number, first_undated or row.number
            if waiting:
                titles[last], waiting = waiting, []
            if next_winner:
                winners[last], next_winner = next_winner, ""
        elif use is Use.HEADINGS:
            columns = reading.columns[row.number]
            first = min(having(columns, Role.SCORES), default=0)
            before = row.cells[: 0 if having(columns, Role.NAMES)[1:] else first]
            if corner := tuple(cell for cell in before if re.search(r"\d", cell)):
                waiting.append(GridRow(row.number, corner))
        elif use is Use.TITLE:
            text = tab.text_of(row.cells)
            if winner := winner_in(text):
                # Once a game has its winner above it, so have the others.
                if winners_are_above or waiting or not last:
                    winners_are_above, next_winner = True, winner
                else:
                    winners[last] = winner
            elif dates_are_under and find_date(text) and first_undated:
                titles.setdefault(first_undated, []).append(row)
                first_undated = 0
            else:
                waiting.append(row)
    for row in (row for row in waiting if reading.rows[row.number] is Use.TITLE):
        reading.leave_out(row.number, NO_GAME_FOLLOWS)
    return titles, winners


def _dates_are_under(tab: Tab, reading: Reading) -> bool:
    """Whether dates stand between the games and under the last, but none over the first."""
    scored = [number for number, use in reading.rows.items() if use in _WITH_SCORES]
    titles = (row for row in tab.rows if reading.rows[row.number] is Use.TITLE)
    dated = [row.number for row in titles if find_date(tab.text_of(row.cells))]
    return bool(scored and dated) and min(scored) < dated[0] < max(scored) < dated[-1]


def _across(table: Table) -> Iterator[ScoreRow]:
    columns, body = table.columns, table.body
    seats, names_at = tuple(having(columns, Role.SCORES)), having(columns, Role.NAMES)
    names = tuple(name_in(table.heading.cell(at)) for at in seats)
    numbers = [hand_number(table.fact(Role.HAND, row)) for row in body]
    counted = [number for number in numbers if number is not None]
    if counted == list(range(len(counted), 0, -1)):  # the newest hand is first
        body = [row for _, row in sorted(zip([n or len(body) for n in numbers], body, strict=True))]
    for row in body:
        is_total, own = table.reading.rows[row.number] is Use.TOTALS, seats
        if is_total and is_name(row.cell(seats[0])):  # its label has pushed the numbers along
            own = (
                tuple(at + 1 for at in seats)
                if row.cell(seats[-1] + 1)
                else (len(row.cells), *seats[1:])
            )
        parting = Parting.GAP if row.number in table.gaps else Parting.NOTHING
        yield ScoreRow(
            table,
            tuple(map(row.cell, names_at)) if len(names_at) == len(seats) else names,
            tuple(map(row.cell, own)),
            (row.number,) * len(seats),
            own,
            {role: table.fact(role, row) for role in table.facts_at},
            is_total,
            Parting.HEADING if row is body[0] else parting,
            next(filter(is_words, row.cells[: seats[0]]), ""),
        )


_Players = dict[str, dict[int, GridRow]]  # each one's rows, by the number of the hand
_TOTALS = 10**9  # in place of a hand's number


def _down(table: Table) -> Iterator[ScoreRow]:
    columns, heading, gaps = table.columns, table.heading, table.gaps
    name_at, totals_at = having(columns, Role.NAMES)[0], having(columns, Role.TOTAL)[:1]
    scores_at = sorted(
        having(columns, Role.SCORES), key=lambda at: hand_number(heading.cell(at)) or 0
    )
    partings = set() if scores_at[1:] else gaps  # a table of hands may have an empty row in it
    for players in _tables_of_players(table, name_at, partings):
        firsts = [next(iter(own.values())) for own in players.values()]
        lasts = [own[max(own)] for own in players.values()]
        names, hands = tuple(row.cell(name_at) for row in firsts), set().union(*players.values())
        lines = [(hand, at) for hand in sorted(hands) for at in scores_at]
        lines += [(_TOTALS, at) for at in totals_at if len({row.cell(at) for row in lasts}) > 1]
        is_apart = scores_at[1:] or firsts[0] is table.body[0] or firsts[0].number in gaps
        parting = Parting.HEADING if is_apart else Parting.NOTHING
        for hand, at in lines:
            rows = lasts if hand == _TOTALS else [own.get(hand) for own in players.values()]
            there = [row or next(filter(None, rows)) for row in rows]
            facts = {
                role: _gathered(role, names, [table.fact(role, row) if row else "" for row in rows])
                for role in table.facts_at
            }
            facts.setdefault(
                Role.DATE if find_date(heading.cell(at)) else Role.HAND, heading.cell(at)
            )
            cells = tuple(row.cell(at) if row else MISSING for row in rows)
            numbers, own_columns = tuple(row.number for row in there), (at,) * len(names)
            if any(cells):
                yield ScoreRow(
                    table, names, cells, numbers, own_columns, facts, hand == _TOTALS, parting
                )
                parting = Parting.NOTHING


def _tables_of_players(table: Table, name_at: int, gaps: set[int]) -> list[_Players]:
    """Rows with a hand's number may come in any order. Others belong with their neighbours."""
    tables: list[_Players] = []
    current: dict[object, _Players] = {}
    written_once = [at for role in _WRITTEN_ONCE for at in table.facts_at.get(role, ())]
    in_force = [""] * (max(table.columns) + 1)
    reading = table.reading
    for row in table.body:
        # Each of these is often written once, and left blank for as long as it holds.
        for at in (name_at, *written_once):
            in_force[at] = row.cell(at) or in_force[at]
        whole = GridRow(row.number, tuple(in_force))
        hand, game, day = (table.fact(role, whole) for role in (Role.HAND, Role.GAME, Role.DATE))
        name = search_key(whole.cell(name_at))
        number = _TOTALS if reading.rows[row.number] is Use.TOTALS else hand_number(hand) or 0
        key = (hand_number(game) or game.casefold(), find_date(day) or day)
        is_parted = reading.breaks.get(row.number, not number and row.number in gaps)
        if key not in current or number in current[key].get(name, ()) or is_parted:
            tables.append({})
            current[key] = tables[-1]
        current[key].setdefault(name, {})[number] = row
    return tables


def _gathered(role: Role, names: Sequence[str], cells: list[str]) -> str:
    """As one cell, what the players' rows say in a column. A tick stands for its row's player."""
    if role in _WRITTEN_ONCE:
        return next(filter(None, cells), "")
    if role is not Role.NOTE:
        keys = zip(names, cells, map(search_key, cells), strict=True)
        cells = [name if key in _TICKS else "" if key in _UNTICKED else c for name, c, key in keys]
    return ", ".join(dict.fromkeys(filter(None, cells)))
