"""Sheets with names down the side and a column per hand, read by turning them over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.files.grid import Row, Tab, column_name, is_words
from scorekeeper.exchange.sheets.across import read_block
from scorekeeper.exchange.sheets.blocks import Block, numbers_in
from scorekeeper.exchange.sheets.headings import hand_number, role_of
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import Run, counts_up, loose_scores
from scorekeeper.hearts.rules import MIN_SEATS

_NO_ROW = Row(0, ())


@dataclass
class _Table:
    titles: list[Row]
    header: Row
    name_column: int
    players: list[Row] = field(default_factory=list)

    def takes(self, row: Row) -> bool:
        """Whether a row is one more player of this game, and not the first of the next."""
        name = row.cell(self.name_column).casefold()
        if any(name == other.cell(self.name_column).casefold() for other in self.players):
            return False
        if row.number > self.players[-1].number + 1 and _adds_up(self):
            return False
        labels = [at for at, cell in enumerate(self.header.cells) if _is_label(cell)]
        return all(row.cell(at) in ("", self.players[0].cell(at)) for at in labels)


def read_down(tab: Tab) -> Iterator[Run]:
    for table in _tables(tab.rows):
        first, last = table.players[0].number, table.players[-1].number

        def place(column: int, rows: str = f"rows {first} to {last}") -> str:
            return tab.place(f"column {column_name(column - 1)} of {rows}" if column else rows)

        yield from read_block(_turned(table), place)


def _tables(rows: Sequence[Row]) -> Iterator[_Table]:
    table: _Table | None = None
    header = _NO_ROW
    titles: list[Row] = []
    for row in rows:
        is_header = _is_header(row)
        column = None if is_header else _name_column(row, header)
        if column is not None and not (numbers_in(row) or (table and _is_bare(row, table))):
            column = None
        if table and (column is None or not table.takes(row)):
            yield table
            table = None
        if is_header:
            header = row
        elif column is None:
            titles.append(row)
        else:
            table = table or _Table(titles, header, column)
            table.players.append(row)
            titles = []
    if table:
        yield table


def _is_label(heading: str) -> bool:
    return role_of(heading) in ("game", "date") and hand_number(heading) is None


def _is_header(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    numbered = [number for cell in cells if (number := hand_number(cell)) is not None]
    if any(role_of(cell) == "player" for cell in (*cells[:3], cells[-1])) and len(cells) > 1:
        return True
    # A player could score 1, 2, 3, but would have a name beside it.
    unnamed = not numbers_in(row) or not is_words(cells[0]) or role_of(cells[0]) is not None
    return unnamed and counts_up(numbered[-len(cells) + 1 :] if numbered[:1] != [1] else numbered)


def _name_column(row: Row, header: Row) -> int | None:
    named = next((at for at, cell in enumerate(header.cells) if role_of(cell) == "player"), None)
    columns = range(min(len(row.cells), 4)) if named is None else [named]
    return next((at for at in columns if is_words(c := row.cell(at)) and not find_date(c)), None)


def _is_bare(row: Row, table: _Table) -> bool:
    """A name with nothing beside it, straight under the others: someone yet to score."""
    follows = row.number == table.players[-1].number + 1
    name = row.cell(table.name_column)
    return follows and role_of(name) is None and len(name.split()) < 3 and ":" not in name


def _adds_up(table: _Table) -> bool:
    hands = [at for at in range(len(table.players[0].cells)) if at != table.name_column]
    fits = [resembles_hand(loose_scores(row.cell(at) for row in table.players)) for at in hands]
    return len(table.players) >= MIN_SEATS and sum(fits) * 2 > len(fits)


def _turned(table: _Table) -> Block:
    players, header = table.players, table.header
    names = Row(0, ("Hand", *(row.cell(table.name_column) for row in players)))
    titles, body = list(table.titles), []
    numbered = any(hand_number(cell) is not None for cell in header.cells)
    for at in range(max(len(row.cells) for row in players)):
        heading, cells = header.cell(at), [row.cell(at) for row in players]
        if role_of(heading) == "date" or find_date(cells[0]):
            titles.append(Row(0, (cells[0],)))
        elif find_date(heading):
            titles.append(Row(0, (heading,)))
        is_score = role_of(heading) == "total" or hand_number(heading) is not None
        if at == table.name_column or (at < table.name_column and not is_score):
            continue
        is_hand = hand_number(heading) is not None or not (numbered and heading)
        if is_hand or role_of(heading) == "total" or resembles_hand(loose_scores(cells)):
            body.append(Row(at + 1, (heading, *cells)))
    if body and role_of(body[0].cells[0]) == "total":  # it stands before the hands it sums
        body.append(body.pop(0))
    return Block(titles, names, body)
