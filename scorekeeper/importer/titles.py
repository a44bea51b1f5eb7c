"""Which row of scores each title speaks of."""

import re
from collections.abc import Sequence

from scorekeeper.importer.choices import Role, Use
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.tables import ScoreRow, Table
from scorekeeper.importer.words import winner_in


def place_titles(tables: Sequence[Table], rows: Sequence[ScoreRow]) -> None:
    """A title is for the scores under it, but winners and dates may be written under their games.

    Winners are, unless one stands over the first game. Dates are if the last game has one under it,
    and the first has none over it.
    """
    tab, reading = tables[0].tab, tables[0].reading
    titles: dict[int, str] = {}
    for table in tables:
        titles |= table.titles
        # A date or "Game 2" may stand in the corner, before the names.
        first = 0 if table.names_at[1:] else min(table.scores_at, default=0)
        corner = table.heading.cells[:first]
        if label := tab.text_of(cell for cell in corner if re.search(r"\d", cell)):
            titles[table.heading.number] = label
    starts = {min(row.rows): row for row in reversed(rows)}
    top, bottom = min(starts, default=0), max(starts, default=0)
    dated = sorted(number for number in titles if find_date(titles[number]))
    dates_are_under = dated and top < dated[0] < bottom < dated[-1]
    winners_are_under = not any(winner_in(titles[number]) for number in titles if number < top)
    waiting: list[int] = []
    since: list[ScoreRow] = []  # since the last date that stood under a game
    for number in sorted(titles | starts):
        if row := starts.get(number):
            for each in waiting:
                _give(row, titles[each])
            row.is_page_title = bool(waiting) and waiting[0] + len(waiting) + 1 < number
            waiting, last = [], row
            since.append(row)
        elif winner_in(titles[number]) and winners_are_under and top and not waiting:
            _give(last, titles[number])
        elif find_date(titles[number]) and dates_are_under and since:
            _give(since[0], titles[number])
            since = []
        else:
            waiting.append(number)
    for number in waiting:
        if reading.rows[number] is Use.TITLE:
            reading.leave_out(number, "no game follows")


def _give(row: ScoreRow, title: str) -> None:
    if winner := winner_in(title):
        row.facts[Role.WINNER] = winner
    else:
        row.titles += (title,)
