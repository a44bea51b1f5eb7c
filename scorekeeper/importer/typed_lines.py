"""Scores that were typed as names and numbers, on a line for each game or for each player.

    Dec 25, 2023: Ann 35, Bob 102, Cleo 11, Dev 34 (at the cabin)

Such a line is not a grid. Its date comes off first, and then the pairs of a name and a number.
It becomes a row of cells: the date, its other words, and each name with its score.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice, takewhile

from scorekeeper.formats.cells import is_words
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS
from scorekeeper.importer.choices import Role
from scorekeeper.importer.columns import counts_up
from scorekeeper.importer.dates import DATE_MARK, is_yearless, take_date, with_year, year_in
from scorekeeper.importer.grid import Tab, filled
from scorekeeper.importer.hands import loose_scores, whole_hands
from scorekeeper.importer.words import (
    HEARTS,
    is_keyword,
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
_SCORE_FIRST = re.compile(
    r"(?<![^\s,;:\0])([-−]?\d{1,3}) +([^\W\d_][^\d,;(\t]*?)(?= *(?:[,;(\t]|$))"
)
_NUMBERED = re.compile(r"^ *(\d+)\.(?= +[^\W\d]+ \d{1,3}\b)")  # "1. May 35" may be a date
_NUMBERING = re.compile(r"^[^\x01\d]*\d{1,3} *[.:)](?!.*\d)|^\W*\d+\W*\0|#\d+|\b(?:19|20)\d\d\b")


def _is_label(pair: re.Match[str]) -> bool:
    """Such as "Game 3"."""
    return is_keyword(pair["name"]) and role_of(pair["name"]) is not Role.SKIP


class _Line:
    """`rest` has marks in place of the date and the pairs."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", text.strip()).replace("\xa0", " ")
        self.date, rest = take_date(self.text if len(text) <= _LONGEST_LINE else "")
        if not _PAIR.search(rest) and len(_SCORE_FIRST.findall(rest)) >= MIN_SEATS:
            rest = _SCORE_FIRST.sub(r"\2 \1", rest)
        self.pairs = [pair for pair in _PAIR.finditer(rest) if not _is_label(pair)]
        self.rest = _PAIR.sub(lambda p: p[0] if _is_label(p) else _PAIR_MARK + p["mark"], rest)
        # Those that are no score and no label, such as "Game 3" or the number of the line.
        self.loose_numbers = len(re.findall(r"\d+", _NUMBERING.sub("", _PAIR.sub("", self.rest))))

    @property
    def names(self) -> list[str]:
        return [pair["name"] for pair in self.pairs]

    @property
    def ahead(self) -> str:
        """What stands before its scores."""
        return self.rest.partition(_PAIR_MARK)[0]


def read_typed(title: str, texts: Iterable[str]) -> Tab | None:
    """The lines as a tab, or None unless most of those with numbers are such pairs."""
    texts = iter(texts)
    first = [*islice(texts, _OPENING_LINES)]
    numbers = [found[1] for found in map(_NUMBERED.match, first) if found]
    is_numbered = numbers[:2] == ["1", "2"] and counts_up(numbers)
    rest = (_Line(_NUMBERED.sub(r"\1)", t) if is_numbered else t) for t in chain(first, texts))
    lines = [*islice(rest, _OPENING_LINES)]
    counts = [len(line.pairs) for line in lines if len(line.pairs) > line.loose_numbers]
    scored = sum(bool(line.pairs or line.loose_numbers) for line in lines)
    if 2 * len(counts) <= scored or sum(counts) < MIN_SEATS:
        return None
    is_list = 2 * counts.count(1) > len(counts)  # which has a line for each player
    are_hands = 2 * sum(opens_with(line.rest, Role.HAND) for line in lines) > scored
    lines += rest
    above = [_Line(""), *lines]
    _take_dates_that_look_like_scores(lines, above, is_list)
    players = Counter(name for line in lines for name in line.names)
    are_labels_rare = not is_list and 2 * sum(map(_has_label, lines)) < len(counts)
    unread = {
        at + 1: line.text
        for at, line in enumerate(lines)
        if (_is_odd(line, players) if line.pairs else is_list and _may_be_a_player(line, above[at]))
        or (are_labels_rare and _has_label(line))
    }
    # A line that is to be mended may need room for one more player.
    seats = 1 if is_list else max(len(line.pairs) for line in lines) + bool(unread)
    roles = [Role.DATE, Role.HAND if are_hands else Role.NOTE, *[Role.NAMES, Role.SCORES] * seats]
    tab = Tab(title, roles=dict(enumerate(roles)), unread=unread, joined_names=_joined_names(lines))
    return filled(tab, (_cells(line, seats) for line in lines))


def _take_dates_that_look_like_scores(
    lines: list[_Line], above: list[_Line], is_list: bool
) -> None:
    """A game may open with "May 12". That stays a player's unless something shows otherwise."""
    players = {pair["name"] for line in lines for pair in line.pairs if not is_yearless(pair[0])}
    for at, line in enumerate(lines):
        is_opening = not (line.date or (is_list if above[at].pairs else above[at].date))
        if is_opening and line.pairs and is_yearless(line.pairs[0][0]):
            own = takewhile(lambda each: each.pairs, lines[at : at + 1 + is_list * MAX_SEATS])
            first, *others = pairs = [pair for each in own for pair in each.pairs]
            scores = loose_scores(pair["score"] for pair in pairs)
            is_apart = others[1:] and first["mark"].strip() not in ("", others[0]["mark"].strip())
            is_extra = whole_hands(scores[1:]) and not whole_hands(scores)
            if is_apart or (is_extra and first["name"] not in players):
                line.date = " ".join(line.pairs.pop(0).group("name", "score"))
                line.rest = line.rest.replace(_PAIR_MARK, DATE_MARK, 1)


def _joined_names(lines: list[_Line]) -> set[str]:
    """Such as "Cabin Rosa": longer than another, only ever first, and not plainly a name.

    It is plain where a mark sets it apart, unless another name ends in the same word.
    """
    later = {name for line in lines for name in line.names[1:]}
    endings = Counter(name.split()[-1] for name in {n for line in lines for n in line.names})
    return {
        first
        for line in lines
        for first in {*line.names[:1]} - later
        if any(first.count(" ") > name.count(" ") for name in line.names)
        and (line.ahead.strip(" ") in ("", DATE_MARK) or endings[first.split()[-1]] > 1)
    }


def _has_label(line: _Line) -> bool:
    """Whether a word that could be another game's name stands by the date, ahead of the scores."""
    word = line.pairs and line.date and re.search(r"[^\W\d]+", note_in(line.ahead))
    is_a_name = word and word[0].istitle() and role_of(word[0]) in (None, Role.SKIP)
    return bool(is_a_name) and not HEARTS.search(line.ahead)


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
    note = note_in(re.sub(r"[^\w()\0]*\x01[^\w()\0]*", " ", line.rest)).strip(' \t",;:.()–—-')
    return [date, note if is_words(note) else "", *cells, *[""] * (2 * seats - len(cells))]
