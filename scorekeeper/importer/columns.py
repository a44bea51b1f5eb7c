"""Guessing what each column of a table holds."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from statistics import mode

from scorekeeper.formats.cells import GridRow, count_numbers, is_blank, number_in
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Role, Roles
from scorekeeper.importer.dates import find_date, is_date, is_yearless, year_in
from scorekeeper.importer.hands import count_whole, loose_scores, proved
from scorekeeper.importer.tables import having
from scorekeeper.importer.words import TABLE, hand_number, is_absent, is_keyword, is_name, role_of
from scorekeeper.model import MAX_HANDS

_SAMPLE = 60  # rows enough to judge a table's columns by
WIDEST = 16  # columns among which names and scores are searched for


def counts_up(cells: Sequence[str]) -> bool:
    """Whether most cells read 1, 2, 3, perhaps starting again, or the same backwards."""
    numbers = [n for n in map(hand_number, cells) if n is not None and n <= MAX_HANDS]
    in_order = (all(b in (1, a + 1) for a, b in pairwise(way)) for way in (numbers, numbers[::-1]))
    return len({*numbers}) > 1 and 2 * len(numbers) > sum(map(bool, cells)) and any(in_order)


def _reads_as_date(cell: str) -> bool:
    """Without a heading to say so. A year will do, but no other plain number, nor 4.5."""
    if number_in(cell) is not None:
        return bool(find_date(cell) or year_in(cell))
    return is_date(cell) or (is_yearless(cell) and is_name(cell))


def guess_roles(heading: GridRow, body: Sequence[GridRow], shape: Roles, told: Roles) -> Roles:
    """Each column's role: by its heading or its contents, and for scores by what adds up.

        No, Dealer, Ann, Bob, Cleo
        1,  Ann,    4,   13,  9      HAND, as it counts up; SKIP, by its heading; and three
        2,  Bob,    0,   22,  4      of SCORES, which make 26

    `shape` has the column of names, if they run down the side. `told` are the person's roles.
    """
    late = (next((r for r in body if r.cell(at)), heading) for at in range(len(heading.cells)))
    sample = [row for row in dict.fromkeys([*body[:_SAMPLE], *late]) if count_numbers(row.cells)]
    roles, numeric = {}, {}  # the second has the heading of each column of numbers
    for at in range(max(len(row.cells) for row in (heading, *body))):
        word = heading.cell(at)
        role = role_of(word)
        cells = [c for row in sample if not (is_blank(c := row.cell(at)) or is_absent(c))]
        if 2 * sum(map(_reads_as_date, cells)) > len(cells):
            roles[at] = Role.DATE
        elif shape and role and TABLE.match(word):  # in a list, it says who played together
            roles[at] = Role.GAME
        else:
            is_fact = role not in (Role.SCORES, Role.NAMES) and not re.search(r"\d", word)
            roles[at] = role if role and is_fact else Role.SKIP
            if 2 * count_numbers(cells) >= len(cells):
                numeric[at] = word
    names = having(shape, Role.NAMES)
    if names:
        scores = _hand_columns(heading, numeric, roles, shape, told)
        # In a list, the hands count up in each player's own rows.
        sample = [row for row in sample if row.cell(names[0]) == sample[0].cell(names[0])]
    elif names := having(told, Role.NAMES) or _names_beside(heading, sample, numeric):
        free = [at for at in numeric if roles[at] is Role.SKIP]
        first = names[0] if names[-1] + 1 in free else names[0] - 1  # a score before each name
        headed = [at for at in free if role_of(numeric[at]) is Role.SCORES]
        scores = (headed or [at for at in free if at >= first])[: len(names)]
    else:
        roles |= dict.fromkeys(having(roles, Role.TOTAL), Role.SKIP)
        named = {at: word for at, word in numeric.items() if is_name(word) and at not in told}
        scores = _player_columns(named, sample, having(told, Role.SCORES))
    roles |= dict.fromkeys(scores, Role.SCORES) | dict.fromkeys(names, Role.NAMES) | told
    for at in having(roles, Role.SKIP):
        cells = [row.cell(at) for row in sample]
        is_counter = counts_up(cells) and (
            1 in map(hand_number, cells) or not is_name(heading.cell(at))
        )
        if is_counter and at not in told and Role.HAND not in roles.values():
            roles[at] = Role.HAND
    return roles


def _names_beside(heading: GridRow, sample: list[GridRow], numeric: dict[int, str]) -> list[int]:
    """The columns in which each row names its own players, if it does."""
    worded = {at for row in sample for at, cell in enumerate(row.cells) if is_name(cell)}
    worded -= {*numeric}
    names = [
        at for at in sorted(worded) if role_of(heading.cell(at).rstrip("123456")) is Role.NAMES
    ]
    if len(names) < MIN_SEATS:
        names = [at for at in sorted(worded) if at + 1 in numeric]
    seated = sum(len({*filter(is_name, map(row.cell, names))}) >= MIN_SEATS for row in sample)
    if 2 * seated <= len(sample):
        return []
    after = names[-1] + 2  # if that is a name too, each score may as well be the next name's
    is_open = names[0] - 1 in numeric and after in worded and not role_of(heading.cell(after))
    return [] if is_open else names


def _hand_columns(
    heading: GridRow, numeric: dict[int, str], roles: Roles, shape: Roles, told: Roles
) -> list[int]:
    """Of a table with names down the side: the numbered columns, or else those under no keyword."""
    labelled = [at for at, c in enumerate(heading.cells) if hand_number(c) or find_date(c)]
    if labelled or Role.SCORES in told.values():
        return labelled
    if tried := having(shape, Role.SCORES):
        return [*filter(heading.cell, tried)]
    plain = [at for at in numeric if role_of(numeric[at]) in (None, Role.SCORES)]
    if Role.HAND in roles.values():  # what a hand scored says more than the points taken in it
        return sorted(plain, key=lambda at: "score" not in numeric[at].lower())[:1]
    return [at for at in plain if at > min(shape)] or having(roles, Role.TOTAL)


def _player_columns(named: dict[int, str], sample: list[GridRow], told: list[int]) -> list[int]:
    """Those under no keyword, unless more rows add up in some others that stand side by side.

        Ann, Bob, Jack, Beers
        4,   13,  9,    2        Jack is a keyword and Beers is none, but only the
        0,   22,  4,    3        first three make 26, so they are the players.

    Every second column is tried too, for sheets that give each player points and a total.
    """
    numbers = {at: loose_scores(row.cell(at) for row in sample) for at in (*named, *told)}
    possible, plain = [], []
    for at, word in named.items():
        own = numbers[at]
        takes_queens = max(own, default=0) >= QUEEN_POINTS
        # A check is small or hardly changes, and would pass for a player by making up a miscount.
        if not is_keyword(word) or (takes_queens and 2 * own.count(mode(own)) <= len(own)):
            possible.append(at)
        is_plain = not is_keyword(word) if takes_queens else not role_of(word)
        if is_plain and own[:3] != (1, 2, 3):  # or it numbers the rows
            plain.append(at)
    likely = [at for at in possible if plain and plain[0] <= at <= plain[-1]]
    for measure, columns in product((proved, count_whole), (possible, [*named])):
        spans = [columns[a:b] for a, b in combinations(range(len(columns[:WIDEST]) + 1), 2)]
        tries = (
            [likely, plain, plain[1::2], plain[::2], *spans] if sample[1:] else [likely, columns]
        )
        best, most = None, len(sample) // 2
        for seats in sorted(tries, key=lambda seats: len({*seats} ^ {*likely})):
            if most < len(sample) and len(seats + told) >= MIN_SEATS:
                fits = measure([*zip(*(numbers[at] for at in seats + told), strict=True)])
                if fits > most:
                    best, most = seats, fits
        if best is not None:
            return best
    return likely
