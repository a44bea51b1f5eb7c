"""Any word can be a name, and every number in a file is used or named."""

import re
from random import Random

import pytest

from scorekeeper.formats.cells import column_name
from scorekeeper.hearts.refusal import Refusal
from tests.effort import rounds
from tests.importer.random_sheets import random_sheet
from tests.importer.samples import NAMES, A, issues_in, read, running, text


def parse(rows):
    return read(text(*rows), jack="written")


def games_in(parsed):
    found = parsed.games
    return [(each.game.names, [row.totals for row in each.game.sheet.hands]) for each in found]


@pytest.mark.parametrize("keywords", [False, True])
def test_any_layout_is_read_and_players_called_by_keywords_at_worst_raise_a_question(keywords):
    for seed in range(rounds(8)):
        sheet = random_sheet(Random(seed), keywords)
        parsed = parse(sheet.rows)
        if not (keywords and issues_in(parsed)):
            assert games_in(parsed) == [(sheet.names, totals) for totals in sheet.totals], seed


@pytest.mark.parametrize("written", [list, running])
@pytest.mark.parametrize("name", ["Max", "Min", "Won", "Jack", "May", "Sun", "Check", "Total"])
def test_such_a_name_may_sit_anywhere_and_deal(name, written):
    for seat in (0, 3):
        names = (*NAMES[:seat], name, *NAMES[seat + 1 :])
        rows = [(names[at % 4], *row) for at, row in enumerate(written(A))]
        assert games_in(parse([("Dealer", *names), *rows])) == [(names, running(A))]


def test_a_check_that_makes_up_for_a_miscount_is_no_player():
    rows = [(*row, 26 - sum(row)) for row in (*A[:2], (1, 0, 15, 8), *A[4:])]
    assert [names for names, _ in games_in(parse([(*NAMES, "Diff"), *rows]))] == [NAMES]


def outcome(rows):
    """All that is said of the games, and apart from that, what is said to be left out."""
    parsed = parse(rows)
    games = [(f.game.names, f.game.day, f.game.note, f.game.rules) for f in parsed.games]
    details = [(f.source.rows, f.source.evened, f.remarks, f.issues) for f in parsed.games]
    return (games, details, parsed.issues), " ".join(parsed.left_out)


def assert_used_or_named(before, rows, row, column, number):
    changed = [*rows[row], *[""] * (column + 1 - len(rows[row]))]
    changed[column] = number
    try:
        after, left_out = outcome([*rows[:row], changed, *rows[row + 1 :]])
    except Refusal:
        return
    letter = column_name(column)
    spans = re.findall(r"(\d+)(?: to (\d+))?", left_out)
    named = f"Column {letter}" in left_out or any(
        int(a) <= row + 1 <= int(b or a) for a, b in spans
    )
    assert after != before or named, (row, column, text(*rows))


def test_a_number_beside_a_row_of_totals_is_named_and_its_label_is_not():
    rows = [("", *NAMES), *(("", *hand) for hand in A), ("Total", *running(A)[-1])]
    assert outcome(rows)[1] == ""
    assert outcome([*rows[:-1], (*rows[-1], 77)])[1].startswith("Column F is left out")


@pytest.mark.parametrize("seed", range(rounds(5)))
def test_any_number_that_is_changed_or_put_in_is_used_or_named(seed):
    chance = Random(seed)
    rows = random_sheet(chance, miscounts=0.03).rows
    before, _ = outcome(rows)
    cells = [(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]
    for row, column, cell in chance.sample([each for each in cells if type(each[2]) is int], 3):
        assert_used_or_named(before, rows, row, column, cell + 40)
    row = chance.choice([at for at, cells in enumerate(rows) if "Player" not in cells])
    assert_used_or_named(before, rows, row, len(rows[row]) + chance.randrange(3), 77)
