"""Every game on the tabs of somebody's score sheet, with all else in them accounted for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice

from scorekeeper.formats.cells import GridRow, column_name, number_in, quoted, sentence
from scorekeeper.formats.parsed import (
    ImportIssue,
    ParsedFile,
    ParsedGame,
    check_game_count,
)
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS
from scorekeeper.importer.choices import Choices, Reading, Role, Use
from scorekeeper.importer.dates import Calendar, is_yearless, numbers_in
from scorekeeper.importer.dating import find_dates, pass_new_years
from scorekeeper.importer.games import misspelt_names, parsed_game
from scorekeeper.importer.grid import Tab, rows_in_words
from scorekeeper.importer.guess import guess
from scorekeeper.importer.hands import could_be_hand, loose_scores
from scorekeeper.importer.results import COPIED, Sifter
from scorekeeper.importer.splitting import games_in
from scorekeeper.importer.tables import (
    NO_GAME,
    NO_GAME_FOLLOWS,
    NO_SCORES,
    ScoreRow,
    having,
    score_rows,
    tables_in,
)
from scorekeeper.importer.words import DITTOS, is_name, role_of
from scorekeeper.model import FIRST_DAY, LAST_DAY
from scorekeeper.progress import Progress, watched

_BARE_NUMBERS = re.compile(r"\d\W+\d+\W+\d")
MAX_SCORE_ROWS = 600_000
NOTHING_FOUND = (
    f"No Hearts scores were found. A sheet needs the names of {MIN_SEATS} to {MAX_SEATS} players,"
    " with one number for each of them in each hand, or their final scores. A formula counts"
    " only if it has a saved result that is no error."
)


@dataclass
class ReadTab:
    tab: Tab
    reading: Reading
    starts: dict[int, list[ParsedGame]] = field(default_factory=dict)  # by their first rows
    lacks_years: bool = False  # some of its dates do

    def row(self, number: int) -> GridRow:
        """Row 0, the headings of a table that has none, is empty."""
        return next((row for row in self.tab.rows if row.number == number), GridRow(0, ()))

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
        reader.drafts, issues = sifter.sift(reader.drafts, reader.reading, reader.mends)
        reader.issues += [*reader.unread_rows(), *issues]
    drafts = [game for reader in readers for game in reader.drafts]
    check_game_count(len(drafts))
    calendar = Calendar((game.date for game in drafts), choices.dates)
    games = [game for reader in readers for game in reader.games(calendar, progress)]
    relevant = [reader for reader in readers if reader.drafts] or readers
    issues = [*calendar.issues, *(issue for reader in relevant for issue in reader.issues)]
    if not (games or issues):
        issues = [ImportIssue(NOTHING_FOUND, "columns")]
    for reader in readers:
        reader.settle_uses()
    left_out = [words for reader in readers for words in reader.left_out()] if drafts else []
    read = [reader.read for reader in readers]
    return ReadSheets(games, calendar.remarks, issues, left_out, tabs=read)


class _TabReader:
    """One tab on its way through."""

    def __init__(self, tab: Tab, choices: Choices) -> None:
        self.choices, self.mends = choices, choices.reading_of(tab.title)
        self.mends.columns[0] = tab.roles | self.mends.columns.get(0, {})
        self.tab = tab = _as_meant(tab, self.mends)
        self.reading = guess(tab, self.mends)
        self.read = ReadTab(tab, self.reading)
        self.rows = [*islice(score_rows(tab, self.reading), MAX_SCORE_ROWS + 1)]
        if len(self.rows) > MAX_SCORE_ROWS:
            raise Refusal(f"The file is too large: it has over {MAX_SCORE_ROWS:,} hands.")
        self.drafts = sorted(
            games_in(self.rows, self.mends, choices), key=lambda game: min(game.hands[0].rows)
        )
        find_dates(self.drafts, choices.year)
        self.issues = [] if choices.zeros else [*misspelt_names(self.rows)]
        self.uses: dict[int, Use] = {}  # of the rows that the games took, by their numbers
        self.untaken: list[ScoreRow] = []
        for rows in self.reading.rivals:
            self.issues.append(tab.issue(rows, "either could have the players’ names.", "names"))

    def unread_rows(self) -> Iterator[ImportIssue]:
        """Rows that no game took, though they may hold a hand or a result."""
        has_results = any(game.numbers == "results" for game in self.drafts)
        for heading, body in tables_in(self.tab, self.reading):
            rows = [row for row in body if row.number not in self.mends.rows]
            if Role.SCORES not in self.reading.columns[heading.number].values():
                for row in islice(filter(_has_scores_of_a_hand, rows), 1):
                    said = "these scores have no names above them."
                    yield self.tab.issue([row.number], said, "columns")
            for row in rows if self.drafts else ():
                reason = self.reading.reasons.get(row.number)
                is_words = self.reading.rows[row.number] is Use.TITLE or reason == NO_GAME_FOLLOWS
                is_unused = is_words or (has_results and reason == NO_SCORES)
                text = self.tab.text_of(row.cells) if is_unused else ""
                if numbers_in(text) >= MIN_SEATS and (has_results or _BARE_NUMBERS.search(text)):
                    said = f"{quoted(text, 100)} has numbers that are not understood."
                    yield self.tab.issue([row.number], said, "cell")

    def games(self, calendar: Calendar, progress: Progress) -> list[ParsedGame]:
        games = []
        self.read.lacks_years = any(is_yearless(game.date) for game in self.drafts)
        self.issues += pass_new_years(self.drafts, calendar, self.choices.year)
        for game in watched(self.drafts, "Working out the hands", progress):
            made = parsed_game(game, self.mends, calendar, self.choices)
            if isinstance(made, list):
                self.issues += made
            else:
                games.append(made)
                self.read.starts.setdefault(min(game.hands[0].rows), []).append(made)
        days = [each.game.day for each in games if each.game.day and each.game.result_only]
        is_newest_first = days == sorted(days, reverse=True) and len(set(days)) > 1
        return games[::-1] if is_newest_first and len(days) == len(games) else games

    def settle_uses(self) -> None:
        """Puts the guessed use of each row right, by what the games took."""
        reading = self.reading
        taken = {row: Use.TOTALS for game in self.drafts for row in game.totals.values()}
        taken |= {row: Use.SCORES for game in self.drafts for row in game.hands}
        self.uses = {number: use for row, use in taken.items() for number in row.rows}
        reading.rows |= self.uses
        self.untaken = [row for row in self.rows if row not in taken]
        for row in self.untaken:
            reason = reading.reasons.get(row.rows[0], NO_GAME if any(row.scores) else NO_SCORES)
            for number in {*row.rows} - self.uses.keys():
                reading.leave_out(number, reason)

    def left_out(self) -> Iterator[str]:
        """Whatever no game took, in words. It follows `settle_uses`."""
        tab, reading = self.tab, self.reading
        for row in self.untaken:
            if row.rows[0] in self.uses and any(row.scores):  # a column, if names run down the side
                reason = reading.reasons.get(row.rows[0], NO_GAME)
                yield sentence(f"{row.where} is left out", f"{reason}.")
        if not (self.drafts or COPIED in reading.reasons.values()):
            yield f"Tab {quoted(tab.title)} is left out: it has no Hearts games."
            return
        skipped = sorted(
            (reading.reasons[n], n) for n, use in reading.rows.items() if use is Use.SKIP
        )
        for reason, own in groupby(skipped, lambda each: each[0]):
            numbers = [number for _, number in own]
            rows = f"{rows_in_words(numbers)} {'are' if numbers[1:] else 'is'} left out"
            yield sentence(tab.where(rows), f"{reason}.")
        unused = {
            (at, heading.cell(at))
            for heading, body in tables_in(tab, reading)
            for at in having(reading.columns[heading.number], Role.SKIP)
            if any(self._is_unread(row, at) for row in body)
        }
        for at, heading in sorted(unused):
            column = f"column {column_name(at)}" + (f" ({quoted(heading)})" if heading else "")
            yield sentence(tab.where(f"{column} is left out"), "no game was read from it.")

    def _is_unread(self, row: GridRow, column: int) -> bool:
        """In a row of totals only a number counts, since words there are its label."""
        use, cell = self.uses.get(row.number), row.cell(column)
        return bool(number_in(cell) if use is Use.TOTALS else use and cell)


def _as_meant(tab: Tab, mends: Reading) -> Tab:
    """The tab with the person's cells put in, and each ditto replaced by the cell above it."""
    dittos = set(filter(DITTOS.fullmatch, {cell for row in tab.rows for cell in row.cells}))
    mended: dict[int, dict[int, str]] = {}
    for (number, column), cell in mends.cells.items():
        mended.setdefault(number, {})[column] = cell
    rows = list(tab.rows) if tab.roles else _closed_up(tab.rows)
    above: dict[int, str] = {}
    for at, row in enumerate(rows if dittos or mended else ()):
        own = dict(enumerate(row.cells)) | mended.get(row.number, {})
        own |= {column: above.get(column, cell) for column, cell in own.items() if cell in dittos}
        rows[at] = GridRow(row.number, tuple(own.get(column, "") for column in range(max(own) + 1)))
        if sum(map(bool, own.values())) >= MIN_SEATS:  # a score holds for the next row only
            above = {column: "" if number_in(c) else c for column, c in above.items()}
        above |= {column: c for column, c in own.items() if c and role_of(c) is not Role.TOTAL}
    unread = {number: line for number, line in tab.unread.items() if number not in mended}
    return replace(tab, rows=rows, unread=unread)


def _closed_up(rows: list[GridRow]) -> list[GridRow]:
    """Without empty cells, if those only line things up after names of different lengths.

    Then every row has as many cells filled, and those that begin with no name are all alike.
    """
    examples = {tuple(map(bool, row.cells)): row for row in rows}.values()
    filled = {tuple(at for at, cell in enumerate(row.cells) if cell): row for row in examples}
    filled = {columns: row for columns, row in filled.items() if len(columns) > 1}
    nameless = sum(not is_name(row.cells[columns[0]]) for columns, row in filled.items())
    if len(filled) < 2 or nameless > 1 or len({(len(each), each[0]) for each in filled}) > 1:
        return list(rows)
    return [GridRow(row.number, tuple(filter(None, row.cells))) for row in rows]


def _has_scores_of_a_hand(row: GridRow) -> bool:
    """Perhaps after the hand's number."""
    scores = loose_scores(row.cells)
    return any(could_be_hand(own) and sum(map(bool, own)) > 1 for own in (scores, scores[1:]))
