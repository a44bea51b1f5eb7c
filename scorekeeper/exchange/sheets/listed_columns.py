"""Which column is which, in a sheet with a row per player per hand."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.files.grid import (
    Row,
    Tab,
    is_blank,
    is_words,
)
from scorekeeper.exchange.sheets.blocks import numbers_in
from scorekeeper.exchange.sheets.headings import hand_number, role_of
from scorekeeper.exchange.sheets.listed import Layout, read_listed
from scorekeeper.exchange.sheets.runs import counts_up, fit_of

_SAMPLE = 400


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
        if headings[column] in (None, "count") and _numbers_hands(sample, roles["player"], column):
            roles.setdefault("hand", column)
    taken = [roles.get(role) for role in ("game", "date", "hand", "player", "count")]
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
