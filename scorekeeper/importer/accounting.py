"""The one rule for a bare result, which has no 26 to prove it.

It is taken unasked only when all of its row or block is accounted for, as a date, a name with its
score or a note, and its winner is not a new name that appears nowhere else.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise, product
from statistics import median_high

from scorekeeper.formats.cells import column_name, is_blank, is_words, quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.importer.choices import Reading, Role, Use
from scorekeeper.importer.dates import is_dated, is_yearless, numbers_in, year_in
from scorekeeper.importer.games import seats_named
from scorekeeper.importer.hands import looks_finished, whole_hands
from scorekeeper.importer.splitting import DraftGame
from scorekeeper.importer.tables import NO_GAME_FOLLOWS, ScoreRow, having
from scorekeeper.importer.words import (
    GIVEN_NAMES,
    HEARTS,
    WHICH_GAME,
    is_absent,
    note_in,
    opens_with,
    role_of,
)
from scorekeeper.model import search_key

_TITLE = -1  # in place of a column
_LONGEST_MONTH, _WEEKS = 31, 53  # numbers above these that are close together are no heading's


def has_own_date(game: DraftGame) -> bool:
    texts = (game.hands[0].says(Role.DATE), *game.hands[0].titles)
    return any(map(is_dated, texts))


def _is_a_count(name: str, numbers: list[int], is_first: bool, seats: int) -> bool:
    """As of drinks or minutes, or in the headings "Week 14", "Week 15" and "Week 17".

    One of four may just play well. A fifth who stays low in game after game is less likely.
    """
    is_low = max(numbers) < QUEEN_POINTS * (min(len(numbers) - 1, 4) if seats > 4 else 1)
    counts_on = is_first and all(0 <= after - before <= 3 for before, after in pairwise(numbers))
    is_a_heading = counts_on and max(numbers) <= (_WEEKS if len(numbers) > 2 else _LONGEST_MONTH)
    is_keyword = opens_with(name, Role.SKIP, Role.GAME) and name.lower() not in GIVEN_NAMES
    return is_low or is_a_heading or is_keyword


def _words(row: ScoreRow) -> dict[int, str]:
    """Whatever could say which game it was, by its column."""
    cells = enumerate(row.table.rows[row.rows[0]].cells)
    words = {at: cell for at, cell in cells if row.table.columns[at] is not Role.NAMES}
    words[_TITLE] = "" if row.is_page_title or not row.titles else note_in(row.titles[-1])
    return {
        at: cell
        for at, cell in words.items()
        if is_words(cell) and not (is_dated(cell) or is_absent(cell))
    }


class Accounts:
    """What the games of a file show about each other."""

    def __init__(self, drafts: Sequence[DraftGame], is_told: bool) -> None:
        self.is_told = is_told  # that the numbers are results
        results = [game for game in drafts if game.numbers == "results" and game.result]
        self.totals: dict[str, list[int]] = defaultdict(list)  # by player
        for name, total in (each for game in drafts for each in game.result):
            self.totals[name].append(total)
        self.regulars = {name for name, own in self.totals.items() if own[1:]}
        self.one_too_many = Counter(  # by player, the games that make whole hands only without them
            name
            for game in results
            for name, total in game.result
            if whole_hands((sum(game.added) - total,)) and not whole_hands(game.added)
        )
        self.usual_top = median_high([max(game.added) for game in results] or [0])
        self.are_whole = 2 * sum(whole_hands(game.added) for game in results) > len(results)
        self.usual_seats = median_high([len(game.result) for game in results] or [0])
        # Where some results say "Hearts", the others name their games too. The first may stand
        # under the title of the whole sheet.
        self.naming_games = {
            at
            for game in results
            for at, words in _words(game.hands[0]).items()
            if HEARTS.fullmatch(words)
            and not (at == _TITLE and game is results[0] and not game.date)
        }

    def looks_played(self, game: DraftGame) -> bool:
        """To the target, or else stopped early, with a date and totals like those of the rest."""
        is_usual = self.usual_top < 2 * max(game.added) < 3 * self.usual_top
        is_vouched_for = self.is_told or (has_own_date(game) and whole_hands(game.added))
        return looks_finished(game.added, game.target) or (is_usual and is_vouched_for)

    def is_another_game(self, game: DraftGame) -> bool:
        row = game.hands[0]
        is_named = self.naming_games.intersection(row.table.facts_at.get(Role.GAME, ()))
        return any(at in is_named and not HEARTS.search(text) for at, text in _words(row).items())

    def doubts(self, game: DraftGame) -> Iterator[str]:
        """What is not understood in a result's own rows, or right beside them."""
        row, table = game.hands[0], game.hands[0].table
        for line in filter(None, map(row.tab.unread.get, row.rows)):
            read = ", ".join(map("{} {}".format, filter(None, row.names), row.cells))
            yield f"not all of {quoted(line, 100)} is understood. It reads as {read}."
        for text in (row.says(Role.DATE), *filter(year_in, row.titles)):
            if numbers_in(text) and not is_dated(text):
                yield f"{quoted(text)} is not understood as a date."
        for at, words in _words(row).items():
            is_a_name = table.columns.get(at) is Role.GAME and re.fullmatch(r"\D{3,}", words)
            is_a_name = is_a_name and WHICH_GAME.match(table.heading.cell(at))
            if (is_a_name or at in self.naming_games) and not HEARTS.search(words):
                yield f"{quoted(words)} may be another game than Hearts."
        winners = seats_named(row.says(Role.WINNER), row.names)
        if any(game.added[seat] > min(filter(None, game.added), default=0) for seat in winners):
            yield f"{quoted(row.says(Role.WINNER))} is given as the winner, but is not the lowest."
        for beside in filter(None, map(table.rows.get, (min(row.rows) - 1, max(row.rows) + 1))):
            text = row.tab.text_of(beside.cells)
            name = search_key(re.split(r"\W*\d|[,:?]|$", text)[0])
            is_missing = name in self.totals and name not in map(search_key, row.names)
            is_odd = beside.number in row.tab.unread or (
                is_missing and not (year_in(text) or is_dated(text))
            )
            is_unused = table.reading.rows[beside.number] is Use.TITLE
            if is_odd and (
                is_unused or table.reading.reasons.get(beside.number) == NO_GAME_FOLLOWS
            ):
                yield f"{quoted(text)} in row {beside.number} may be one more of its players."
        is_plain = len(game.result) >= self.usual_seats and (has_own_date(game) or self.is_told)
        if (_words(row) or not is_plain) and self.are_whole and not whole_hands(game.added):
            yield "this may be a game, or part of one: unlike the others, it makes no whole hands."

    def doubtful_names(self, game: DraftGame) -> Iterator[ImportIssue]:
        """A heading such as "March 3", or a column of drinks, would be a player who wins."""
        row, is_whole, seats = game.hands[0], whole_hands(game.added), len(game.result)
        for seat in (seat for seat, total in enumerate(game.added) if total):
            name, total = row.names[seat], game.added[seat]
            own = self.totals[search_key(name)]
            is_extra = 2 * self.one_too_many[search_key(name)] > len(own)
            if not (is_whole or game.date or seat) and is_yearless(f"{name} {total}"):
                yield row.issue(f"“{name} {total}” may be a date, or a player.", "newcomers", seat)
            elif not own[1:] and self._stands_out(game, seat):
                said = f"{quoted(name)} is in no other game, and may be misspelt or no player."
                yield replace(row.issue(said, "newcomers", seat), unless_known=name)
            elif own[1:] and not is_whole and (is_extra or _is_a_count(name, own, not seat, seats)):
                said = f"{quoted(name)} has numbers unlike a player’s totals, and may be no player."
                yield replace(row.issue(said, "newcomers", seat), unless_known=name)

    def _stands_out(self, game: DraftGame, seat: int) -> bool:
        """Whether someone who plays once wins, has nearly another's name, or is one too many."""
        total, totals = game.added[seat], dict(game.result)
        wins, is_whole = total == min(totals.values()), whole_hands(game.added)
        name = search_key(game.hands[0].names[seat])
        is_too_many = name in self.one_too_many
        if self.regulars.isdisjoint(totals):  # everyone is new, so winning alone says nothing
            return is_too_many or (wins and not is_whole and (seat == 0 or total < QUEEN_POINTS))
        is_a_slip = bool(get_close_matches(name, self.regulars - totals.keys(), cutoff=0.75))
        return wins or is_too_many or is_a_slip or (seat == 0 and not is_whole)

    def unread_columns(self, games: Sequence[DraftGame], mends: Reading) -> list[ImportIssue]:
        """One issue for each column beside the results that is no player's and holds no notes."""
        issues: dict[int, ImportIssue] = {}
        for row in (game.hands[0] for game in games if game.numbers == "results"):
            table = row.table
            told = mends.columns.get(0, {}) | mends.columns.get(table.heading.number, {})
            for at, number in product(having(table.columns, Role.SKIP), row.rows):
                heading, cell = table.heading.cell(at), table.rows[number].cell(at)
                is_note = heading and (is_words(cell) or ":" in cell) and not numbers_in(cell)
                if not (at in told or role_of(heading) or is_note or is_blank(cell)):
                    under = f" ({quoted(heading)})" if heading else ""
                    said = f"{quoted(cell)} in column {column_name(at)}{under} is not understood."
                    issues.setdefault(at, row.tab.issue([number], said, "columns", at))
        return [*issues.values()]
