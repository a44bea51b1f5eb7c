"""Sheets with names across the top and a row per hand."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.files.grid import Row, Tab, is_blank, is_words, sentence, whole_number
from scorekeeper.exchange.sheets.blocks import (
    Block,
    date_among,
    find_blocks,
    is_title,
    side_by_side,
    title_cells,
)
from scorekeeper.exchange.sheets.columns import Columns, find_columns
from scorekeeper.exchange.sheets.footers import is_footer
from scorekeeper.exchange.sheets.headings import (
    game_label,
    hand_number,
    is_summary,
    opens_with,
    role_of,
)
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import SAMPLE, Cells, Run, loose_scores


def read_across(tab: Tab) -> Iterator[Run]:
    def place(number: int) -> str:
        return tab.place(f"row {number}")

    for strip in side_by_side(tab.rows):
        blocks, nameless = find_blocks(strip)
        if nameless and blocks and resembles_hand(loose_scores(nameless[-1].cells)):
            at = place(nameless[0].number)
            yield Run(at, (), fault=sentence(at, "these scores have no names above them."))
        ends = {block.body[-1].number for block in blocks if block.body}
        for block in blocks:
            for nth, run in enumerate(read_block(block, place)):
                run.unspaced = not nth and block.header.number - 1 in ends
                yield run


def read_block(block: Block, place: Callable[[int], str]) -> Iterator[Run]:
    """The runs under one row of names. `place` words a row's number for messages."""
    columns = find_columns(block.header, block.body)
    titles = title_cells(block.titles)
    corner = [cell for at, cell in enumerate(block.header.cells) if at not in columns.seats]
    run = Run(place(block.header.number), columns.names, remarks=columns.remarks)
    run.date = titled = date_among([*titles, *corner])
    run.note = "\n".join(t for t in titles if not find_date(t) and not opens_with(t, "other"))
    game, gap, since_totals = "", False, 0
    sample = block.body[:SAMPLE]
    labels_are_rare = 2 * sum(bool(_label(row, columns)) for row in sample) < len(sample)
    for row, after_gap, title in _with_text_rows(block, columns):
        gap = gap or after_gap
        label = _label(row, columns)
        if role_of(label) == "total":
            run.totals = run.totals or _totals(row, columns, place)
            continue
        hand = _hand(row, columns, place)
        if hand is None or (is_summary(label) and not resembles_hand(loose_scores(hand.cells))):
            continue
        hand.label = label
        if is_footer(hand, run, labels_are_rare):
            run.remarks += (sentence(hand.place, "these numbers are no hand, and are left out."),)
            continue
        own_game = game_label(row.cell(columns.roles.get("game")))
        date = row.cell(columns.roles.get("date")) or date_among([title])
        last = run.hands[-1].number if run.hands else None
        goes_on = last is not None and hand.number == last + 1
        restarts = last is not None and hand.number in (0, 1) and hand.number <= last
        new_date = bool(date) and (find_date(date) or date) != (find_date(run.date) or run.date)
        same_game = bool(own_game) and own_game == game
        summed = run.totals is not None and (gap or since_totals > 1)
        parted = bool(summed or title or (new_date and not same_game))
        if run.hands and (restarts or own_game not in ("", game) or (parted and not goes_on)):
            yield run
            kept_date = "" if title else titled
            run = Run(hand.place, columns.names, date=kept_date, remarks=columns.remarks)
        hand.after_gap = bool(run.hands) and (gap or parted) and not same_game
        hand.date = date
        run.date = run.date if run.hands else date or run.date
        run.hands.append(hand)
        run.labelled = run.labelled or bool(own_game)
        since_totals = 1 if run.totals or len(run.hands) == 1 else since_totals + 1
        run.totals, game, gap = None, own_game or game, False
    if run.hands:
        yield run


def _with_text_rows(block: Block, columns: Columns) -> Iterator[tuple[Row, bool, str]]:
    """Each row that may hold scores, whether a gap is before it, and any title of a new game."""
    rows = _oldest_first(block.body, columns)
    title, gap = "", False
    for above, row in pairwise([block.header, *rows]):
        gap = gap or (rows is block.body and row.number > above.number + 1)
        numbered = whole_number(row.cell(columns.roles.get("hand"))) is not None
        if numbered or not is_title(row):
            yield row, gap, title
            title, gap = "", False
            continue
        [text] = title_cells([row])
        if date_among([text]) or (opens_with(text, "game") and not date_among([title])):
            title = text
        gap = True


def _oldest_first(rows: list[Row], columns: Columns) -> list[Row]:
    numbers = [hand_number(row.cell(columns.roles.get("hand"))) for row in rows]
    counted = [number for number in numbers if number is not None]
    if len(counted) < 2 or counted != list(range(len(counted), 0, -1)):
        return rows
    return [row for _, row in sorted(zip([n or len(rows) for n in numbers], rows, strict=True))]


def _label(row: Row, columns: Columns) -> str:
    """The words that a row begins with, if any."""
    before = row.cells[: columns.seats[0] + 1] if columns.seats else ()
    words = [cell for cell in before if is_words(cell)]
    return next((cell for cell in words if role_of(cell) == "total"), words[0] if words else "")


def _totals(row: Row, columns: Columns, place: Callable[[int], str]) -> Cells:
    cells = [row.cell(at) for at in columns.seats]
    if is_words(cells[0]):  # the label has taken the first player's cell
        pushed = row.cell(columns.seats[-1] + 1)
        cells = [*cells[1:], pushed] if whole_number(pushed) is not None else ["", *cells[1:]]
    return Cells(place(row.number), tuple(cells))


def _hand(row: Row, columns: Columns, place: Callable[[int], str]) -> Cells | None:
    cells = tuple(map(row.cell, columns.seats))
    if all(map(is_blank, cells)):
        return None
    return Cells(
        place(row.number),
        cells,
        hand_number(row.cell(columns.roles.get("hand"))),
        jack=row.cell(columns.roles.get("jack")),
        note=row.cell(columns.roles.get("note")),
    )
