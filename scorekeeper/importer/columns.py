"""Guessing what each column of a table holds."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import mode

from scorekeeper.formats.cells import GridRow, count_numbers, is_blank, number_in
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Role
from scorekeeper.importer.dates import find_date, is_date, is_yearless, year_in
from scorekeeper.importer.hands import (
    loose_scores,
    proved,
    whole_hands,
)
from scorekeeper.importer.tables import (
    Roles,
    having,
)
from scorekeeper.importer.words import (
    GIVEN_NAMES,
    TABLE,
    hand_number,
    is_absent,
    is_name,
    role_of,
)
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
    roles, numeric = {}, []
    for at in range(max(len(row.cells) for row in (heading, *body))):
        word, role = heading.cell(at), role_of(heading.cell(at))
        cells = [c for row in sample if not (is_blank(c := row.cell(at)) or is_absent(c))]
        if 2 * sum(map(_reads_as_date, cells)) > len(cells):
            role = Role.DATE
        elif shape and role and TABLE.match(word):  # in a list, it says who played together
            role = Role.GAME
        elif 2 * count_numbers(cells) >= len(cells):
            numeric.append(at)
        is_fact = role not in (Role.SCORES, Role.NAMES) and not re.search(r"\d", word)
        roles[at] = role if role and (is_fact or role is Role.DATE) else Role.SKIP
    beside = having(told, Role.NAMES) or _names_beside(heading, sample, numeric)
    if shape:
        scores = _hand_columns(heading, numeric, roles, shape, told)
    elif len(beside) >= MIN_SEATS:
        roles |= dict.fromkeys(beside, Role.NAMES)
        free = [at for at in numeric if roles[at] is Role.SKIP]
        first = beside[0] if beside[-1] + 1 in free else beside[0] - 1  # a score before each name
        headed = [at for at in free if role_of(heading.cell(at)) is Role.SCORES]
        scores = (headed or [at for at in free if at >= first])[: len(beside)]
    else:
        roles |= dict.fromkeys(having(roles, Role.TOTAL), Role.SKIP)
        named = [at for at in numeric if is_name(heading.cell(at)) and at not in told]
        scores = _player_columns(heading, sample, named, having(told, Role.SCORES))
    names = dict.fromkeys(having(shape, Role.NAMES), Role.NAMES)
    roles |= dict.fromkeys(scores, Role.SCORES) | names | told
    for at in names:  # in a list, the hands count up in each player's own rows
        sample = [row for row in sample if row.cell(at) == sample[0].cell(at)]
    for at in having(roles, Role.SKIP) if Role.HAND not in roles.values() else ():
        cells = [row.cell(at) for row in sample]
        is_counter = 1 in map(hand_number, cells) or not is_name(heading.cell(at))
        if at not in told and is_counter and counts_up(cells):
            return roles | {at: Role.HAND}
    return roles


def _names_beside(heading: GridRow, sample: list[GridRow], numeric: list[int]) -> list[int]:
    """The columns in which each row names its own players, if it does."""
    worded = sorted({at for row in sample for at, cell in enumerate(row.cells) if is_name(cell)})
    worded = [at for at in worded if at not in numeric]
    names = [at for at in worded if role_of(heading.cell(at).rstrip("123456")) is Role.NAMES]
    if len(names) < MIN_SEATS:
        names = [at for at in worded if at + 1 in numeric]
    seated = sum(len({*filter(is_name, map(row.cell, names))}) >= MIN_SEATS for row in sample)
    if 2 * seated <= len(sample):
        return []
    # Each score may just as well belong to the name after it.
    is_open = names[0] - 1 in numeric and names[-1] + 2 in worded
    return [] if is_open and not role_of(heading.cell(names[-1] + 2)) else names


def _hand_columns(
    heading: GridRow, numeric: list[int], roles: Roles, shape: Roles, told: Roles
) -> list[int]:
    """Of a table with names down the side: the numbered columns, or else those under no keyword."""
    labelled = [at for at, c in enumerate(heading.cells) if hand_number(c) or find_date(c)]
    if labelled or Role.SCORES in told.values():
        return labelled
    if Role.SCORES in shape.values():
        return [at for at in having(shape, Role.SCORES) if heading.cell(at)]
    plain = [at for at in numeric if role_of(heading.cell(at)) in (None, Role.SCORES)]
    if Role.HAND in roles.values():  # what a hand scored says more than the points taken in it
        return sorted(plain, key=lambda at: "score" not in heading.cell(at).lower())[:1]
    return [at for at in plain if at > min(shape)] or having(roles, Role.TOTAL)


def _player_columns(
    heading: GridRow, sample: list[GridRow], named: list[int], told: list[int]
) -> list[int]:
    """Those under no keyword, unless more rows add up in some others that stand side by side.

        Ann, Bob, Jack, Beers
        4,   13,  9,    2        Jack is a keyword and Beers is none, but only the
        0,   22,  4,    3        first three make 26, so they are the players.

    Every second column is tried too, for sheets that give each player points and a total.
    """
    numbers = {at: loose_scores(row.cell(at) for row in sample) for at in (*named, *told)}
    takers = {at for at in named if max(numbers[at], default=0) >= QUEEN_POINTS}
    called = {at for at in takers if heading.cells[at].lower() in GIVEN_NAMES}
    plain = [at for at in named if at in called or not role_of(heading.cells[at])]
    plain = [at for at in plain if numbers[at][:3] != (1, 2, 3)]  # or it numbers the rows
    # A check is small or hardly changes, and could pass for a player by making up for a miscount.
    steady = {at for at in takers if 2 * numbers[at].count(mode(numbers[at])) > len(sample)}
    checks = {at for at in named if at not in plain and (at not in takers or at in steady)}
    likely = [at for at in named if plain and plain[0] <= at <= plain[-1] and at not in checks]
    spans = [named[a:b] for a, b in combinations(range(len(named[:WIDEST]) + 1), 2)]
    tries = [likely, plain, plain[1::2], plain[::2], *spans] if len(sample) > 1 else [likely, named]
    tries.sort(key=lambda seats: (not checks.isdisjoint(seats), len({*seats} ^ {*likely})))
    for measure in (proved, lambda rows: sum(map(whole_hands, rows))):
        best: list[int] = []
        most = len(sample) // 2
        for seats in (each for each in tries if len(each) + len(told) >= MIN_SEATS):
            if most == len(sample) or (best and not checks.isdisjoint(seats)):
                break
            rows = [*zip(*(numbers[at] for at in sorted([*seats, *told])), strict=True)]
            if (fits := measure(rows)) > most:
                best, most = seats, fits
        if best:
            return best
    return likely
