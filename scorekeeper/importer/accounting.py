"""The one rule for a bare result, which has no 26 to prove it.

It is taken unasked only when all of its row or block is accounted for, as a date, a name with its
score or a note. `newcomers.py` says which names count as accounted for.
"""

import re
from collections.abc import Iterator, Sequence
from statistics import median_high

from scorekeeper.formats.cells import is_blank, is_words, quoted
from scorekeeper.importer.choices import MAX_COLUMNS, Role
from scorekeeper.importer.dates import is_dated, numbers_in, year_in
from scorekeeper.importer.games import seats_named
from scorekeeper.importer.hands import looks_finished, whole_hands
from scorekeeper.importer.splitting import Draft
from scorekeeper.importer.tables import ScoreRow
from scorekeeper.importer.words import HEARTS, WHICH_GAME, is_absent, note_in, role_of
from scorekeeper.model import search_key

_TITLE = MAX_COLUMNS  # in place of a column


def has_own_date(game: Draft) -> bool:
    return any(map(is_dated, (game.first.says(Role.DATE), *game.first.titles)))


def _words(row: ScoreRow) -> dict[int, str]:
    """Whatever could say which game it was, by its column."""
    title = "" if row.is_page_title or not row.titles else note_in(row.titles[-1])
    return {
        at: cell
        for at, cell in (*enumerate(row.line.cells), (_TITLE, title))
        if is_words(cell) and not (at in row.table.names_at or is_dated(cell) or is_absent(cell))
    }


class Accounts:
    """What the results of a file show about each other."""

    def __init__(self, drafts: Sequence[Draft], is_told: bool) -> None:
        self.is_told = is_told  # that the numbers are results
        results = [game for game in drafts if game.is_result and game.result]
        self.names = {name for game in results for name, _ in game.result}
        self.usual_top = median_high([max(game.added) for game in results] or [0])
        self.usual_seats = median_high([len(game.result) for game in results] or [0])
        self.are_whole = 2 * sum(whole_hands(game.added) for game in results) > len(results)
        # Where some results say "Hearts", the others name their games too. The first may stand
        # under the title of the whole sheet.
        self.naming_games = {
            at
            for game in results
            for at, words in _words(game.first).items()
            if HEARTS.fullmatch(words) and (at != _TITLE or game is not results[0] or game.date)
        }

    def looks_played(self, game: Draft) -> bool:
        """To the target, or else stopped early, with a date and totals like those of the rest."""
        is_usual = self.usual_top < 2 * max(game.added) < 3 * self.usual_top
        is_vouched_for = self.is_told or (has_own_date(game) and whole_hands(game.added))
        return looks_finished(game.added, game.target) or (is_usual and is_vouched_for)

    def is_another_game(self, row: ScoreRow) -> bool:
        named = self.naming_games.intersection(row.table.facts_at.get(Role.GAME, ()))
        return any(at in named and not HEARTS.search(text) for at, text in _words(row).items())

    def doubts(self, game: Draft) -> Iterator[str]:
        """What is not understood in a result's own rows, or right beside them."""
        row, table = game.first, game.first.table
        unread, words = table.tab.unread, _words(row)
        for line in filter(None, map(unread.get, row.rows)):
            read = ", ".join(map("{} {}".format, filter(None, row.names), row.cells))
            yield f"not all of {quoted(line, 100)} is understood. It reads as {read}."
        for text in (row.says(Role.DATE), *filter(year_in, row.titles)):
            if numbers_in(text) and not is_dated(text):
                yield f"{quoted(text)} is not understood as a date."
        for at, text in words.items():
            heading = table.heading.cell(at)
            is_a_name = WHICH_GAME.fullmatch(heading) and re.fullmatch(r"\D{3,}", text)
            if (is_a_name or at in self.naming_games) and not HEARTS.search(text):
                yield f"{quoted(text)} may be another game than Hearts."
        winner = row.says(Role.WINNER)
        least = min(filter(None, game.added), default=0)
        if any(game.added[seat] > least for seat in seats_named(winner, row.names)):
            yield f"{quoted(winner)} is given as the winner, but is not the lowest."
        for number in table.titles.keys() & {min(row.rows) - 1, max(row.rows) + 1}:
            text = table.titles[number]
            name = search_key(re.split(r"\W*\d|[,:?]|$", text)[0])
            is_missing = name in self.names and name not in map(search_key, row.names)
            if number in unread or (is_missing and not (year_in(text) or is_dated(text))):
                yield f"{quoted(text)} in row {number} may be one more of its players."
        is_plain = len(game.result) >= self.usual_seats and (has_own_date(game) or self.is_told)
        if (words or not is_plain) and self.are_whole and not whole_hands(game.added):
            yield "this may be a game, or part of one: unlike the others, it makes no whole hands."


def is_accounted_for(heading: str, cell: str) -> bool:
    """Of a cell beside a result, in a column that is left out: by its heading, or as a note."""
    is_note = heading and (is_words(cell) or ":" in cell) and not numbers_in(cell)
    return bool(role_of(heading) or is_note or is_blank(cell))
