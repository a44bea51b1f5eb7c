"""A tab under its reading: whatever its shape, a row of scores for each hand or result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from scorekeeper.formats.cells import GridRow, column_name, sentence
from scorekeeper.formats.parsed import ImportIssue, Scores, Spot
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.importer.choices import Reading, Role, Roles, Use
from scorekeeper.importer.dates import find_date, is_date, year_in
from scorekeeper.importer.grid import Tab
from scorekeeper.importer.hands import loose_scores
from scorekeeper.importer.words import MOON, TICKED, UNTICKED, hand_number, is_name, name_in
from scorekeeper.model import search_key

MISSING = "\0"  # in place of the cell of a player who has no row for a hand
# Why a row is left out.
NO_SCORES = "there are no scores under any names"
CHOSEN = "you chose so"
NO_GAME = "that is no hand and no game"

_WRITTEN_ONCE = (Role.HAND, Role.GAME, Role.DATE, Role.TARGET)  # and left blank while they hold
_FACTS = (*_WRITTEN_ONCE, Role.WINNER, Role.JACK, Role.NOTE)
_TOTALS = 10**9  # in place of a hand's number


class Parting(IntEnum):
    """What stands between a row and the one before it."""

    NOTHING = 0
    GAP = 1  # an empty row, or some words
    HEADING = 2  # the names again, a new date or a game's title
    NEW_GAME = 3


def having(columns: Roles, role: Role) -> list[int]:
    return [at for at in sorted(columns) if columns[at] is role]


@dataclass(eq=False)
class Table:
    """The rows under one row of headings."""

    tab: Tab
    mends: Reading
    reading: Reading
    heading: GridRow
    rows: dict[int, GridRow]  # by their numbers
    columns: Roles

    def __post_init__(self) -> None:
        self.scores_at = having(self.columns, Role.SCORES)
        self.names_at = having(self.columns, Role.NAMES)
        self.facts_at = {role: at for role in _FACTS if (at := having(self.columns, role))}
        self.is_down = len(self.names_at) == 1  # each row is one player's

    def used_as(self, *uses: Use) -> list[GridRow]:
        return [row for number, row in self.rows.items() if self.reading.rows[number] in uses]

    @cached_property
    def titles(self) -> dict[int, str]:
        return {row.number: self.tab.text_of(row.cells) for row in self.used_as(Use.TITLE)}

    @cached_property
    def gaps(self) -> set[int]:
        """The rows of scores that follow an empty row or words, or two on a double-spaced sheet."""
        scored = {row.number for row in self.used_as(Use.SCORES, Use.TOTALS)}
        numbers = [n for n in self.rows if n in scored or self.mends.rows.get(n) is Use.SKIP]
        steps = {number: number - above for above, number in pairwise(numbers)}
        spacing = 2 if len(steps) > 2 and 1 not in steps.values() else 1
        return {number for number in steps if steps[number] > spacing}

    def fact(self, role: Role, row: GridRow) -> str:
        """What a row says in the columns of a role. Two may share one, as a day and a year do."""
        cells = [cell for at in self.facts_at.get(role, ()) if (cell := row.cell(at))]
        if role is not Role.DATE:
            return ", ".join(cells[:1] if role is Role.HAND else cells)
        is_in_parts = len(cells) == 3 and "".join(cells).isdigit() and year_in(*cells)
        return next(filter(is_date, cells), ("/" if is_in_parts else ", ").join(cells))


@dataclass(slots=True, eq=False)
class ScoreRow:
    """A cell for each player: a hand, totals or a result. Sequences run by seat."""

    table: Table
    names: Sequence[str]
    cells: Sequence[str]
    rows: Sequence[int]  # where those cells are in the tab
    columns: Sequence[int]
    facts: dict[Role, str]
    is_total: bool
    parting: Parting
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
    def line(self) -> GridRow:
        """The row of the tab that has its first cell."""
        return self.table.rows[self.rows[0]]

    @property
    def is_kept(self) -> bool:
        """Whether the person has said that it is a hand or a result."""
        return self.table.mends.rows.get(self.rows[0]) is Use.SCORES

    @property
    def is_told_to_start(self) -> bool | None:
        """Whether a game starts here, if the person has said."""
        return self.table.mends.breaks.get(self.rows[0])

    @property
    def column(self) -> int | None:
        """Its own, in a table that has a column for each hand."""
        return self.columns[0] if self.table.is_down and self.table.scores_at[1:] else None

    @property
    def where(self) -> str:
        column = "" if self.column is None else f"column {column_name(self.column)} of "
        return self.table.tab.where(sorted({*self.rows}), column)

    def issue(self, text: str, choice: str, seat: int | None = None) -> ImportIssue:
        tab = self.table.tab
        if seat is not None:
            return tab.issue([self.rows[seat]], text, choice, self.columns[seat])
        spot = Spot(tab.title, tuple(dict.fromkeys(self.rows)), self.column)
        return ImportIssue(sentence(self.where, text), choice, spot=spot)


def score_rows(tables: Sequence[Table]) -> Iterator[ScoreRow]:
    for table in tables:
        if table.scores_at:
            shape = _down if table.is_down else _across
            yield from shape(table, table.used_as(Use.SCORES, Use.TOTALS))


def _across(table: Table, body: list[GridRow]) -> Iterator[ScoreRow]:
    seats = table.scores_at
    names = [name_in(table.heading.cell(at)) for at in seats]
    hands = [(hand_number(table.fact(Role.HAND, row)) or _TOTALS, row) for row in body]
    counted = [number for number, _ in hands if number != _TOTALS]
    if counted == [*range(len(counted), 0, -1)]:  # the newest hand is first
        body = [row for _, row in sorted(hands)]
    for row in body:
        is_total, own = table.reading.rows[row.number] is Use.TOTALS, seats
        if is_total and is_name(row.cell(seats[0])):  # its label is in place of the first number
            is_pushed_along = row.cell(seats[-1] + 1)
            own = [at + 1 for at in seats] if is_pushed_along else [len(row.cells), *seats[1:]]
        parting = Parting.GAP if row.number in table.gaps else Parting.NOTHING
        yield ScoreRow(
            table,
            [*map(row.cell, table.names_at)] if len(table.names_at) == len(seats) else names,
            [*map(row.cell, own)],
            [row.number] * len(seats),
            own,
            {role: table.fact(role, row) for role in table.facts_at},
            is_total,
            Parting.HEADING if row is body[0] else parting,
        )


def _down(table: Table, body: list[GridRow]) -> Iterator[ScoreRow]:
    heading, totals_at = table.heading, having(table.columns, Role.TOTAL)[:1]
    scores_at = sorted(table.scores_at, key=lambda at: hand_number(heading.cell(at)) or 0)
    for players in _groups_of_players(table, body):
        firsts = [min(own.values()) for own in players]
        lasts = [own[max(own)] for own in players]
        names = [row.cell(table.names_at[0]) for row in firsts]
        lines = [(hand, at) for hand in sorted(set().union(*players)) for at in scores_at]
        lines += [(_TOTALS, at) for at in totals_at if len({row.cell(at) for row in lasts}) > 1]
        is_apart = scores_at[1:] or firsts[0] is body[0] or firsts[0].number in table.gaps
        parting = Parting.HEADING if is_apart else Parting.NOTHING
        for hand, at in lines:
            rows = lasts if hand == _TOTALS else [own.get(hand) for own in players]
            facts = {
                role: _gathered(role, names, [table.fact(role, row) if row else "" for row in rows])
                for role in table.facts_at
            }
            label = heading.cell(at)
            facts.setdefault(Role.DATE if find_date(label) else Role.HAND, label)
            cells = tuple(row.cell(at) if row else MISSING for row in rows)
            numbers = tuple((row or min(filter(None, rows))).number for row in rows)
            columns, is_total = (at,) * len(names), hand == _TOTALS
            if any(cells):
                yield ScoreRow(table, names, cells, numbers, columns, facts, is_total, parting)
                parting = Parting.NOTHING


def _groups_of_players(table: Table, body: list[GridRow]) -> list[list[dict[int, GridRow]]]:
    """For each group that played together, each player's rows by the number of the hand.

    Rows with a hand's number may come in any order. Others belong with their neighbours.
    """
    groups: list[dict[str, dict[int, GridRow]]] = []
    latest: dict[object, int] = {}
    written_once = table.names_at + [
        at for at in table.columns if table.columns[at] in _WRITTEN_ONCE
    ]
    in_force = [""] * (max(table.columns) + 1)
    for row in body:
        for at in written_once:
            in_force[at] = row.cell(at) or in_force[at]
        whole = GridRow(row.number, tuple(in_force))
        hand, game, day = (table.fact(role, whole) for role in (Role.HAND, Role.GAME, Role.DATE))
        name = search_key(in_force[table.names_at[0]])
        number = _TOTALS if table.reading.rows[row.number] is Use.TOTALS else hand_number(hand) or 0
        key = game_key(game), day_key(day)
        # A table with a column for each hand may have an empty row in it.
        is_after_gap = row.number in table.gaps and not (number or table.scores_at[1:])
        is_parted = table.mends.breaks.get(row.number, is_after_gap)
        if is_parted or key not in latest or number in groups[latest[key]].get(name, ()):
            latest[key] = len(groups)
            groups.append({})
        groups[latest[key]].setdefault(name, {})[number] = row
    return [[*group.values()] for group in groups]


def game_key(label: str) -> object:
    """The same for "Game 2" and 2.0."""
    return hand_number(label) or label.casefold()


def day_key(cell: str) -> object:
    """The same for a day however it is written, and whatever its time."""
    return find_date(cell) or cell


def _gathered(role: Role, names: Sequence[str], cells: list[str]) -> str:
    """As one cell, what the players' rows say in a column. A tick stands for its row's player."""
    if role in _WRITTEN_ONCE:
        return next(filter(None, cells), "")
    if role is not Role.NOTE:
        cells = [
            name if TICKED.fullmatch(cell) else cell
            for name, cell in zip(names, cells, strict=True)
            if not UNTICKED.fullmatch(cell)
        ]
    return ", ".join(dict.fromkeys(filter(None, cells)))
