"""Which of the dates in a tab belongs to each game, and the year of one that has none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from scorekeeper.formats.cells import quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Role
from scorekeeper.importer.dates import (
    Calendar,
    is_date,
    is_dated,
    is_yearless,
    with_year,
    year_in,
)
from scorekeeper.importer.games import cells_under
from scorekeeper.importer.splitting import DraftGame

_HALF_A_YEAR = 183  # days


def find_dates(drafts: Sequence[DraftGame], given_year: int | None) -> None:
    """Gives each game the nearest date: in its rows, over them, or in the tab's name.

    A date with no year takes the one that was last named beside or over a date.
    """
    above, year = "", year_in(drafts[0].hands[0].tab.title) if drafts else None
    for game in drafts:
        row = game.hands[0]
        # A date that is written once holds until the next. One on every row doesn't,
        # nor one in a typed line.
        first, *others = (each.says(Role.DATE) for each in game.hands)
        if first or any(others) or row.titles or Role.DATE not in row.facts or row.tab.roles:
            above = first if is_dated(first) and not any(others) else ""
        cells, titles = [*cells_under(game, Role.DATE), above], [*game.titles[::-1], row.tab.title]
        dates = [*filter(is_date, cells), *filter(is_yearless, cells)]
        dates += filter(is_dated, titles)
        game.date = [*dates, *cells][0]
        if (named := year_in(first, *row.titles[::-1])) and named != year:
            year = named if dates else None
        if is_yearless(game.date) and (own_year := year or given_year):
            game.yearless_date, game.date = game.date, with_year(game.date, own_year)


def pass_new_years(
    drafts: Sequence[DraftGame], calendar: Calendar, given_year: int | None
) -> Iterator[ImportIssue]:
    """Where December is followed by January, the year that was given goes on to the next.

    A year that the sheet names may be either of the two, so then it asks.
    """
    days = []
    for game in drafts if any(game.yearless_date for game in drafts) else ():
        with suppress(Refusal):  # which is raised again for the game itself
            days += [(game, day)] if (day := calendar.day(game.date)) else []
    for year, own in groupby(days, lambda each: each[1].year):
        steps = [(game, (day - last).days) for (_, last), (game, day) in pairwise(own)]
        way = -1 if 2 * sum(step < 0 for _, step in steps) > len(steps) > 1 else 1  # newest first
        turns = 0
        for game, step in steps:
            turns += step * way < -_HALF_A_YEAR
            if turns and game.yearless_date and year == given_year:
                game.date = with_year(game.yearless_date, year + turns * way)
            elif turns and game.yearless_date and not year_in(game.yearless_date):
                said = f"{quoted(game.yearless_date)} may not be in {year}. Write its year."
                yield game.hands[0].issue(said, "cell")
                break
