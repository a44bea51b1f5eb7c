"""Every game on the tabs of somebody's score sheet, with all else in them accounted for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, product, starmap

from scorekeeper.formats.cells import GridRow, column_name, number_in, quoted, sentence
from scorekeeper.formats.parsed import ImportIssue, ParsedFile, ParsedGame, check_game_count
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS
from scorekeeper.importer.accounting import is_accounted_for
from scorekeeper.importer.choices import Choices, Reading, Role, Use
from scorekeeper.importer.dates import Calendar, is_yearless, numbers_in
from scorekeeper.importer.dating import find_dates, pass_new_years
from scorekeeper.importer.games import parsed_game
from scorekeeper.importer.grid import NO_ROW, Tab, with_cells
from scorekeeper.importer.guess import guess
from scorekeeper.importer.hands import could_be_hand, loose_scores
from scorekeeper.importer.results import COPIED, Sifter
from scorekeeper.importer.splitting import games_in
from scorekeeper.importer.tables import NO_GAME, NO_SCORES, having, score_rows
from scorekeeper.importer.titles import place_titles
from scorekeeper.importer.words import DITTOS, role_of
from scorekeeper.model import FIRST_DAY, LAST_DAY
from scorekeeper.progress import Progress, watched

_BARE_NUMBERS = re.compile(r"\d\W+\d+\W+\d")
MAX_SCORE_ROWS = 600_000
NOTHING_FOUND = (
    f"No Hearts scores were found. A sheet needs the names of {MIN_SEATS} to {MAX_SEATS} players,"
    " with one number for each of them in each hand, or their final scores. If they are typed,"
    " write each name before its score. A formula counts only if it has a saved result that is no"
    " error."
)


@dataclass
class ReadTab:
    tab: Tab
    reading: Reading
    starts: dict[int, list[ParsedGame]] = field(default_factory=dict)  # by their first rows
    lacks_years: bool = False  # some of its dates do

    def row(self, number: int) -> GridRow:
        return next((row for row in self.tab.rows if row.number == number), NO_ROW)

    def heading_of(self, number: int) -> int:
        """The number of the row of headings that a row is, or stands under."""
        return max((each for each in self.reading.columns if each <= number), default=0)

    def width_at(self, row: GridRow) -> int:
        return len(self.reading.columns[self.heading_of(row.number)])


@dataclass(frozen=True)
class ReadSheets(ParsedFile):
    tabs: Sequence[ReadTab] = ()


def read_sheets(tabs: Sequence[Tab], choices: Choices, progress: Progress) -> ReadSheets:
    if unknown := choices.readings.keys() - {"", *(tab.title for tab in tabs)}:
        raise Refusal(f"The file has no tab {quoted(min(unknown))}.")
    if choices.year is not None and not FIRST_DAY.year <= choices.year <= LAST_DAY.year:
        raise Refusal(f"Give a year from {FIRST_DAY.year} to {LAST_DAY.year}.", "year")
    progress("Finding the games", 0, 0)
    readers = [_TabReader(tab, choices) for tab in tabs]
    sifter = Sifter([game for reader in readers for game in reader.drafts], choices)
    for reader in readers:
        reader.drafts = sifter.sift(reader.drafts, reader.reading)
    dates = [game.date for reader in readers for game in reader.drafts]
    check_game_count(len(dates))
    calendar = Calendar(dates, choices.dates)
    games, issues = [], calendar.issues
    left_out: list[str] = []
    for reader in readers:
        unread = [*reader.unread_rows()]
        games += reader.games(calendar, choices, progress)
        left_out += reader.left_out()
        if reader.drafts or not dates:
            issues += unread + reader.reading.issues
    if not (games or issues):
        issues = [ImportIssue(NOTHING_FOUND, "columns")]
    read = [reader.read for reader in readers]
    return ReadSheets(games, calendar.remarks, issues, left_out if dates else [], tabs=read)


class _TabReader:
    """One tab on its way through."""

    def __init__(self, tab: Tab, choices: Choices) -> None:
        mends = choices.reading_of(tab.title)
        mends.columns[0] = tab.roles | mends.columns_under(0)
        self.tab = _as_meant(tab, mends)
        self.tables = guess(self.tab, mends)
        self.reading = self.tables[0].reading
        self.read = ReadTab(self.tab, self.reading)
        rows = [*islice(score_rows(self.tables), MAX_SCORE_ROWS + 1)]
        if len(rows) > MAX_SCORE_ROWS:
            raise Refusal(f"The file is too large: it has over {MAX_SCORE_ROWS:,} hands.")
        place_titles(self.tables, rows)
        self.drafts = sorted(games_in(rows, choices), key=lambda game: min(game.first.rows))
        find_dates(self.drafts, self.tab.title, choices.year)

    def unread_rows(self) -> Iterator[ImportIssue]:
        """Rows that no game took, though they may hold a hand or a result."""
        tab, has_results = self.tab, any(game.is_result for game in self.drafts)
        for table in self.tables:
            rows = [row for number, row in table.rows.items() if number not in table.mends.rows]
            if not table.scores_at:
                for row in islice(filter(_has_scores_of_a_hand, rows), 1):
                    yield tab.issue(
                        [row.number], "these scores have no names above them.", "columns"
                    )
            for row in rows if self.drafts else ():
                is_empty = has_results and self.reading.reasons.get(row.number) == NO_SCORES
                if is_empty or row.number in table.titles:
                    text = tab.text_of(row.cells)
                    if numbers_in(text) >= MIN_SEATS and (
                        has_results or _BARE_NUMBERS.search(text)
                    ):
                        said = f"{quoted(text, 100)} has numbers that are not understood."
                        yield tab.issue([row.number], said, "cell")

    def games(self, calendar: Calendar, choices: Choices, progress: Progress) -> list[ParsedGame]:
        games = []
        self.read.lacks_years = any(is_yearless(game.date) for game in self.drafts)
        self.reading.issues += pass_new_years(self.drafts, calendar, choices.year)
        for game in watched(self.drafts, "Working out the hands", progress):
            made = parsed_game(game, calendar, choices)
            if isinstance(made, list):
                self.reading.issues += made
            else:
                games.append(made)
                self.read.starts.setdefault(min(game.first.rows), []).append(made)
        days = [each.game.day for each in games if each.game.day and each.game.result_only]
        is_newest_first = days == sorted(days, reverse=True) != sorted(days)
        return games[::-1] if is_newest_first and len(days) == len(games) else games

    def left_out(self) -> Iterator[str]:
        """Puts each row's use right by what the games took, and says what they left."""
        tab, reading = self.tab, self.reading
        taken = {n: Use.TOTALS for game in self.drafts for row in game.rows for n in row.rows}
        taken |= {n: Use.SCORES for game in self.drafts for row in game.hands for n in row.rows}
        for number, use in reading.rows.items():
            if use in (Use.SCORES, Use.TOTALS) and number not in taken:
                reading.leave_out(number, NO_GAME)
        reading.rows |= taken
        if not (self.drafts or COPIED in reading.reasons.values()):
            yield f"Tab {quoted(tab.title)} is left out: it has no Hearts games."
            return
        yield from reading.left_out
        rows = sorted((reading.reasons[n], n) for n, use in reading.rows.items() if use is Use.SKIP)
        for reason, own in groupby(rows, lambda each: each[0]):
            numbers = [number for _, number in own]
            said = f"{tab.where(numbers)} {'are' if numbers[1:] else 'is'} left out"
            yield sentence(said, f"{reason}.")
        yield from self._unused_columns()

    def _unused_columns(self) -> Iterable[str]:
        """Each is named. Beside a result, one that is not accounted for is asked about too."""
        named = {}
        asked: dict[int, ImportIssue] = {}
        results = {number for game in self.drafts if game.is_result for number in game.first.rows}
        for table in self.tables:
            told = table.mends.columns_under(table.heading.number)
            rows = table.used_as(Use.SCORES, Use.TOTALS)
            for at, row in product(having(table.columns, Role.SKIP), rows):
                heading, cell = table.heading.cell(at), row.cell(at)
                # In a row of totals only a number counts, since words there are its label.
                if not (number_in(cell) if self.reading.rows[row.number] is Use.TOTALS else cell):
                    continue
                column = f"column {column_name(at)}" + (heading and f" ({quoted(heading)})")
                named[self.tab.where([], f"{column} is left out")] = "no game was read from it."
                if row.number in results and not (at in told or is_accounted_for(heading, cell)):
                    said = f"{quoted(cell)} in {column} is not understood."
                    asked.setdefault(at, self.tab.issue([row.number], said, "columns", at))
        self.reading.issues += asked.values()
        return starmap(sentence, named.items())


def _as_meant(tab: Tab, mends: Reading) -> Tab:
    """The tab with the person's cells put in, and each ditto replaced by the cell above it."""
    dittos = set(filter(DITTOS.fullmatch, {cell for row in tab.rows for cell in row.cells}))
    rows = list(tab.rows)
    above: dict[int, str] = {}
    for at, row in enumerate(rows if dittos or mends.cells else ()):
        row = with_cells(row, mends.cells.get(row.number, {}))
        repeated = {n: above.get(n, cell) for n, cell in enumerate(row.cells) if cell in dittos}
        row = rows[at] = with_cells(row, repeated)
        if sum(map(bool, row.cells)) >= MIN_SEATS:  # a score holds for the next row only
            above = {n: "" if number_in(cell) else cell for n, cell in above.items()}
        above |= {n: c for n, c in enumerate(row.cells) if c and role_of(c) is not Role.TOTAL}
    unread = {number: line for number, line in tab.unread.items() if number not in mends.cells}
    return replace(tab, rows=rows, unread=unread)


def _has_scores_of_a_hand(row: GridRow) -> bool:
    """Perhaps after the hand's number."""
    scores = loose_scores(row.cells)
    return any(could_be_hand(own) and sum(map(bool, own)) > 1 for own in (scores, scores[1:]))
