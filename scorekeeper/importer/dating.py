"""Which of the dates in a tab belongs to each game, and the year of one that has none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from scorekeeper.formats.cells import quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Role
from scorekeeper.importer.dates import Calendar, is_date, is_dated, is_yearless, with_year, year_in
from scorekeeper.importer.splitting import Draft

_HALF_A_YEAR = 183  # days


def find_dates(drafts: Sequence[Draft], tab_title: str, given_year: int | None) -> None:
    """Gives each game the nearest date: in its rows, over them, or in the tab's name.

    A date with no year takes the one that was last named beside or over a date.
    """
    above, year = "", year_in(tab_title)
    for game in drafts:
        row = game.first
        # A date that is written once holds until the next. One on every row doesn't,
        # nor one in a typed line.
        first, *others = (each.says(Role.DATE) for each in game.hands)
        if first or any(others) or row.titles or Role.DATE not in row.facts or row.table.tab.roles:
            above = first if is_dated(first) and not any(others) else ""
        cells = [*game.cells_under(Role.DATE), above]
        dates = [
            *filter(is_date, cells),
            *filter(is_dated, [*cells, *game.titles[::-1], tab_title]),
        ]
        game.date = [*dates, *cells][0]
        if (named := year_in(first, *row.titles[::-1])) and named != year:
            year = named if dates else None
        if is_yearless(game.date) and (own_year := year or given_year):
            game.yearless_date, game.date = game.date, with_year(game.date, own_year)


def pass_new_years(
    drafts: Sequence[Draft], calendar: Calendar, given_year: int | None
) -> Iterator[ImportIssue]:
    """Where December is followed by January, the year that was given goes on to the next.

    A year that the sheet names may be either of the two, so then it asks.
    """
    days = {}
    for game in drafts:
        with suppress(Refusal):  # which is raised again for the game itself
            if day := calendar.day(game.date):
                days[game] = day
    falls = [day < last for last, day in pairwise(days.values()) if day.year == last.year]
    way = -1 if 2 * sum(falls) > len(falls) > 1 else 1  # the newest may be first
    turns = 0
    for (_, last), (game, day) in pairwise(days.items()):
        turns = turns + ((last - day).days * way > _HALF_A_YEAR) if day.year == last.year else 0
        if turns and (written := game.yearless_date):
            if day.year == given_year:
                game.date = with_year(written, day.year + turns * way)
            elif not year_in(written):
                said = f"{quoted(written)} may not be in {day.year}. Write its year."
                yield game.first.issue(said, "cell")
                turns = 0
