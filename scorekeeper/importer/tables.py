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
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.grid import Tab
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

    tab: Tab
    names: tuple[str, ...]
    cells: tuple[str, ...]
    rows: tuple[int, ...]  # where those cells are in the tab
    columns: tuple[int, ...]
    facts: dict[Role, str]
    is_total: bool = False
    parting: Parting = Parting.NOTHING
    label: str = ""  # the words that it begins with
    titles: tuple[str, ...] = ()  # over it
    footer: str = ""  # a date under it, on a sheet that dates its games there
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
    def where(self) -> str:
        first, last = min(self.rows), max(self.rows)
        column = f"column {column_name(self.columns[0])} of "
        if last > first and len(self.rows) == last - first + 1:
            return self.tab.where(f"{column}rows {first} to {last}")
        several = f"rows {', '.join(map(str, self.rows[:8]))}"
        return self.tab.where(f"row {first}" if first == last else several)

    def issue(self, text: str, choice: str, seat: int | None = None) -> ImportIssue:
        column = self.columns[0] if len(set(self.columns)) == 1 else None
        spot = Spot(self.tab.title, tuple(dict.fromkeys(self.rows)), column)
        if seat is not None:
            spot = Spot(self.tab.title, (self.rows[seat],), self.columns[seat])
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


@dataclass
class _Table:
    """The rows of scores and totals under one row of headings."""

    tab: Tab
    reading: Reading
    heading: GridRow
    body: list[GridRow]
    gaps: set[int]  # the rows that follow one

    def __post_init__(self) -> None:
        self.columns = self.reading.columns[self.heading.number]
        self.facts_at = {role: at for at, role in reversed(self.columns.items()) if role in _FACTS}


def score_rows(tab: Tab, reading: Reading) -> Iterator[ScoreRow]:
    titles, winners, footers = _titles(tab, reading)
    for heading, body in tables_in(tab, reading):
        kept = [row for row in body if reading.rows[row.number] in _WITH_SCORES]
        chosen = (row for row in body if reading.reasons.get(row.number) == CHOSEN)
        numbers = sorted(row.number for row in (*kept, *chosen))
        # On a double-spaced sheet it takes two empty rows to make a gap.
        spacing = 2 if numbers[3:] and all(b - a > 1 for a, b in pairwise(numbers)) else 1
        gaps = {number for above, number in pairwise(numbers) if number > above + spacing}
        table = _Table(tab, reading, heading, kept, gaps)
        shape = _down if len(having(table.columns, Role.NAMES)) == 1 else _across
        for row in shape(table) if having(table.columns, Role.SCORES) else ():
            first, last = min(row.rows), max(row.rows)
            if over := titles.pop(first, None):
                row.titles = tuple(tab.text_of(title.cells) for title in over)
                row.is_page_title = over[0].number + len(over) + 1 < first
            if winner := winners.get(first) or winners.get(last):
                row.facts[Role.WINNER] = winner
            row.footer = footers.get(last, "")
            yield row


def _titles(
    tab: Tab, reading: Reading
) -> tuple[dict[int, list[GridRow]], dict[int, str], dict[int, str]]:
    """Titles, winners and footers, by their row of scores. A date may stand among the headings."""
    titles: dict[int, list[GridRow]] = {}
    winners: dict[int, str] = {}
    footers: dict[int, str] = {}
    waiting: list[GridRow] = []
    last, dates_are_under = 0, _dates_are_under(tab, reading)
    winners_are_above, next_winner = False, ""
    for row in tab.rows:
        use = reading.rows[row.number]
        if use in _WITH_SCORES:
            last = row.number
            if waiting:
                titles[last], waiting = waiting, []
            if next_winner:
                winners[last], next_winner = next_winner, ""
        elif use is Use.HEADINGS:
            first = min(having(reading.columns[row.number], Role.SCORES), default=0)
            if corner := tuple(cell for cell in row.cells[:first] if re.search(r"\d", cell)):
                waiting.append(GridRow(row.number, corner))
        elif use is Use.TITLE:
            text = tab.text_of(row.cells)
            if winner := winner_in(text):
                # Once a game has its winner above it, so have the others.
                if winners_are_above or waiting or not last:
                    winners_are_above, next_winner = True, winner
                else:
                    winners[last] = winner
            elif dates_are_under and find_date(text) and last not in footers:
                footers[last] = text
            else:
                waiting.append(row)
    for row in (row for row in waiting if reading.rows[row.number] is Use.TITLE):
        reading.leave_out(row.number, "no game follows")
    return titles, winners, footers


def _dates_are_under(tab: Tab, reading: Reading) -> bool:
    """Whether dates stand between the games and under the last, but none over the first."""
    scored = [number for number, use in reading.rows.items() if use in _WITH_SCORES]
    titles = (row for row in tab.rows if reading.rows[row.number] is Use.TITLE)
    dated = [row.number for row in titles if find_date(tab.text_of(row.cells))]
    return bool(scored and dated) and min(scored) < dated[0] < max(scored) < dated[-1]


def _across(table: _Table) -> Iterator[ScoreRow]:
    columns, facts_at, body = table.columns, table.facts_at, table.body
    seats, names_at = tuple(having(columns, Role.SCORES)), having(columns, Role.NAMES)
    names = tuple(name_in(table.heading.cell(at)) for at in seats)
    numbers = [hand_number(row.cell(facts_at.get(Role.HAND))) for row in body]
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
            table.tab,
            tuple(map(row.cell, names_at)) if len(names_at) == len(seats) else names,
            tuple(map(row.cell, own)),
            (row.number,) * len(seats),
            own,
            {role: row.cell(at) for role, at in facts_at.items()},
            is_total,
            Parting.HEADING if row is body[0] else parting,
            next(filter(is_words, row.cells[: seats[0]]), ""),
        )


_Players = dict[str, dict[int, GridRow]]  # each one's rows, by the number of the hand
_TOTALS = 10**9  # in place of a hand's number


def _down(table: _Table) -> Iterator[ScoreRow]:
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
            there = [row or first for row, first in zip(rows, firsts, strict=True)]
            facts = {role: _gathered(role, names, there, c) for role, c in table.facts_at.items()}
            facts.setdefault(
                Role.DATE if find_date(heading.cell(at)) else Role.HAND, heading.cell(at)
            )
            cells = tuple(row.cell(at) if row else MISSING for row in rows)
            numbers, own_columns = tuple(row.number for row in there), (at,) * len(names)
            if any(cells):
                yield ScoreRow(
                    table.tab, names, cells, numbers, own_columns, facts, hand == _TOTALS, parting
                )
                parting = Parting.NOTHING


def _tables_of_players(table: _Table, name_at: int, gaps: set[int]) -> list[_Players]:
    """Rows with a hand's number may come in any order. Others belong with their neighbours."""
    tables: list[_Players] = []
    current: dict[object, _Players] = {}
    game_at, date_at, hand_at = map(table.facts_at.get, (Role.GAME, Role.DATE, Role.HAND))
    game = day = name = hand = ""
    reading = table.reading
    for row in table.body:
        # Each of these is often written once, and left blank for as long as it holds.
        game, day = row.cell(game_at) or game, row.cell(date_at) or day
        name, hand = search_key(row.cell(name_at)) or name, row.cell(hand_at) or hand
        number = _TOTALS if reading.rows[row.number] is Use.TOTALS else hand_number(hand) or 0
        key = (hand_number(game) or game.casefold(), find_date(day) or day)
        is_parted = reading.breaks.get(row.number, not number and row.number in gaps)
        if key not in current or number in current[key].get(name, ()) or is_parted:
            tables.append({})
            current[key] = tables[-1]
        current[key].setdefault(name, {})[number] = row
    return tables


def _gathered(role: Role, names: Sequence[str], rows: Sequence[GridRow], at: int) -> str:
    """As one cell, what the players' rows say in a column. A tick stands for its row's player."""
    if role in _WRITTEN_ONCE:
        return rows[0].cell(at) or next(filter(None, (row.cell(at) for row in rows)), "")
    cells = [row.cell(at) for row in rows]
    if role is not Role.NOTE:
        keys = zip(names, cells, map(search_key, cells), strict=True)
        cells = [name if key in _TICKS else "" if key in _UNTICKED else c for name, c, key in keys]
    return ", ".join(dict.fromkeys(filter(None, cells)))
