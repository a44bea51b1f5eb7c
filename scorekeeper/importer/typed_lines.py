"""Scores that were typed as names and numbers, on a line for each game or for each player.

    Dec 25, 2023: Ann 35, Bob 102, Cleo 11, Dev 34 (at the cabin)

Such a line is not a grid. Its date comes off first, and then the pairs of a name and a number.
It becomes a row of cells: the date, its other words, and each name with its score.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile

from scorekeeper.formats.cells import is_words
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS
from scorekeeper.importer.choices import Role
from scorekeeper.importer.columns import counts_up
from scorekeeper.importer.dates import DATE_MARK, is_yearless, take_date, with_year, year_in
from scorekeeper.importer.grid import Tab, filled
from scorekeeper.importer.hands import loose_scores, whole_hands
from scorekeeper.importer.words import (
    GIVEN_NAMES,
    HEARTS,
    is_name,
    note_in,
    opens_with,
    role_of,
    winner_in,
)

_OPENING_LINES = 200  # enough to judge a text by
_LONGEST_LINE = 500
_PAIR = re.compile(
    r"(?<!\w)(?:\d(?:[.)]|st|nd|rd|th):? +|(?:and|und|et|en|[ye]|[Hh]earts) +)?"
    r"(?P<name>[^\W\d_]+(?:(?:\.? |[.'’-])[^\W\d_]+){0,3}\.?)"
    r"(?:(?P<dash>[-–—] *| +[-–—] +)|[ .:=(]+?)"
    r"(?P<score>[-−]?\d{1,3})(?!\w|[/.]\d| *:)(?: ?(?:pts?|points)\b)?\)?(?P<mark> *[^\w\s(]?)"
)
_PAIR_MARK = "\1"
_IN_BRACKETS = re.compile(r"\([^\d()]*\)")
_NUMBERED = re.compile(r"^ *(\d+)\.(?= +[^\W\d]+ \d{1,3}\b)")  # "1. May 35" may be a date
_NUMBERING = re.compile(r"^[^\x01\d]*\d{1,3} *[.:)](?!.*\d)|^\W*\d+\W*\0|#\d+|\b(?:19|20)\d\d\b")


@dataclass
class _Line:
    text: str
    date: str
    rest: str  # with marks in place of the date and the pairs
    pairs: list[re.Match[str]]

    @property
    def names(self) -> list[str]:
        return [pair["name"] for pair in self.pairs]

    @property
    def note(self) -> str:
        words = re.sub(r"[^\w()\0]*\x01[^\w()\0]*", " ", self.rest)
        note = note_in(words).strip(' \t",;:.()–—-')
        return note if is_words(note) else ""

    @property
    def has_label(self) -> bool:
        """Whether a word that could be a game's name stands by the date, ahead of the scores."""
        ahead = self.rest.partition(_PAIR_MARK)[0] if self.pairs and self.date else ""
        word = re.search(r"[^\W\d]+", note_in(ahead))
        is_a_name = word and word[0].istitle() and role_of(word[0]) in (None, Role.SKIP)
        return bool(is_a_name) and not HEARTS.search(ahead)

    @property
    def loose_numbers(self) -> int:
        """Those that are no score and no label, such as "Game 3" or the number of the line."""
        return len(re.findall(r"\d+", _NUMBERING.sub("", _PAIR.sub("", self.rest))))


def read_typed(title: str, texts: Iterable[str]) -> Tab | None:
    """The lines as a tab, or None unless most of those with numbers are such pairs."""
    texts = iter(texts)
    first = [*islice(texts, _OPENING_LINES)]
    numbers = [found[1] for found in map(_NUMBERED.match, first) if found]
    is_numbered = numbers[:2] == ["1", "2"] and counts_up(numbers)
    lines = (_line(_NUMBERED.sub(r"\1)", t) if is_numbered else t) for t in chain(first, texts))
    opening = [*islice(lines, _OPENING_LINES)]
    counts = [len(line.pairs) for line in opening if len(line.pairs) > line.loose_numbers]
    scored = sum(bool(line.pairs or line.loose_numbers) for line in opening)
    if 2 * len(counts) <= scored or sum(counts) < MIN_SEATS:
        return None
    every = [*opening, *lines]
    is_list = 2 * counts.count(1) > len(counts)  # which has a line for each player
    _take_dates_that_look_like_scores(every, is_list)
    players = Counter(name for line in every for name in line.names)
    unread = {
        number: line.text
        for number, (above, line) in enumerate(pairwise([_line(""), *every]), 1)
        if (_is_odd(line, players) if line.pairs else is_list and _may_be_a_player(line, above))
    }
    labelled = {at: line.text for at, line in enumerate(every, 1) if line.has_label}
    if not is_list and 2 * len(labelled) < len(counts):  # each may be the name of another game
        unread |= labelled
    # A line that is to be mended may need room for one more player.
    seats = 1 if is_list else max(len(line.pairs) for line in every) + bool(unread)
    are_hands = 2 * sum(opens_with(line.rest, Role.HAND) for line in opening) > scored
    roles = [Role.DATE, Role.HAND if are_hands else Role.NOTE, *[Role.NAMES, Role.SCORES] * seats]
    tab = Tab(title, roles=dict(enumerate(roles)), unread=unread)
    return filled(tab, (_cells(line, seats) for line in every))


def _line(text: str) -> _Line:
    text = unicodedata.normalize("NFC", text.strip()).replace("\xa0", " ")
    if len(text) > _LONGEST_LINE:
        return _Line(text, "", text, [])
    date, rest = take_date(text)
    pairs = []

    def taken(pair: re.Match[str]) -> str:
        name = pair["name"]
        if role_of(name) not in (None, Role.SKIP) and name.lower() not in GIVEN_NAMES:
            return pair[0]  # such as "Game 3"
        pairs.append(pair)
        return _PAIR_MARK + pair["mark"]

    return _Line(text, date, _PAIR.sub(taken, rest), pairs)


def _take_dates_that_look_like_scores(lines: list[_Line], is_list: bool) -> None:
    """A game may open with "May 12". That stays a player's unless something shows otherwise."""
    games = {}
    for at, line in enumerate(lines):
        above = lines[at - 1] if at else _line("")
        if line.pairs and not line.date and not (is_list if above.pairs else above.date):
            own = takewhile(lambda each: each.pairs, lines[at : at + MAX_SEATS + 1])
            games[at] = [pair for each in own for pair in each.pairs] if is_list else line.pairs
    leading = {pairs[0] for pairs in games.values() if is_yearless(pairs[0][0])}
    players = {pair["name"] for line in lines for pair in line.pairs if pair not in leading}
    for at, (first, *others) in games.items():
        scores = loose_scores(pair["score"] for pair in (first, *others))
        is_apart = others[1:] and first["mark"].strip() not in ("", others[0]["mark"].strip())
        is_extra = whole_hands(scores[1:]) and not whole_hands(scores)
        if first in leading and (is_apart or (is_extra and first["name"] not in players)):
            line = lines[at]
            line.date = " ".join(first.group("name", "score"))
            line.rest = line.rest.replace(_PAIR_MARK, DATE_MARK, 1)
            line.pairs = line.pairs[1:]


def _is_odd(line: _Line, players: Counter[str]) -> bool:
    """Whether a line of scores has anything that is no date, no name with its score and no note."""
    before, *between, after = _IN_BRACKETS.sub("", _PAIR.sub("", line.rest)).split(_PAIR_MARK)
    # Words may be a name with no score, unless a date or a mark of their own sets them apart.
    ends = (before.rpartition(DATE_MARK)[2][::-1], after.partition(DATE_MARK)[0])
    marks = {words.lstrip(" ")[0] for words in ends if re.search(r"[^\W\d]|\?", words)}
    scores = line.pairs[0].string[line.pairs[0].start() : line.pairs[-1].end("score")]
    words = re.findall(r"\w+", " ".join([line.rest, *line.names]))
    return bool(
        line.loose_numbers
        or re.search(r"[\w?]", "".join(between))
        or marks - (set('\t":.,;–—-') - set(scores))
        or len({pair["dash"] is None for pair in line.pairs}) > 1  # a dash may be a minus
        or any(players[word] > 1 and not {word, f"{word}."} & {*line.names} for word in words)
        or any(name[0].isupper() != name.split()[-1][0].isupper() for name in line.names)
    )


def _may_be_a_player(line: _Line, above: _Line) -> bool:
    """In a list, a line with no score that follows one, or that has part of one."""
    is_heading = line.date or year_in(line.text) or role_of(line.text) or winner_in(line.text)
    return not is_heading and bool(re.search(r"\w" if above.pairs else r"[\d=?]", line.text))


def _cells(line: _Line, seats: int) -> list[str]:
    if not line.pairs or (len(line.pairs) == 1 < seats):
        parts = re.split(r"[,;\t]", line.text)
        is_headings = parts[1:] and any(map(role_of, parts)) and all(map(is_name, parts))
        return [] if is_headings else [line.text]
    cells = [*chain.from_iterable(pair.group("name", "score") for pair in line.pairs)]
    if len(line.pairs) > seats:  # among lines of one player each, it is no score that can be read
        cells = [cells[0], " ".join(cells[1:])]
    year = is_yearless(line.date) and year_in(line.rest)
    date = with_year(line.date, year) if year else line.date
    return [date, line.note, *cells, *[""] * (2 * seats - len(cells))]
