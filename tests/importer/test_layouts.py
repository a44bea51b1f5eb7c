from datetime import date

import pytest

from tests.importer.samples import (
    A_TOTALS,
    NAMES,
    A,
    B,
    C,
    only,
    read,
    results,
    running,
    text,
    workbook,
)


def numbered(rows, label="{}"):
    return [(label.format(number), *row) for number, row in enumerate(rows, 1)]


def turned(rows):
    return list(zip(*rows, strict=True))


def listed(rows, *before):
    return [
        (*before, number, name, score)
        for number, row in enumerate(rows, 1)
        for name, score in zip(NAMES, row, strict=True)
    ]


def paired(rows):
    both = zip(rows, running(rows), strict=True)
    return [[n for pair in zip(*each, strict=True) for n in pair] for each in both]


ONE_GAME = {
    "hands labelled in words": [("", *NAMES), *numbered(A, "Hand {}")],
    "a hand column in another language": [("Kierros", *NAMES), *numbered(running(A))],
    "newest hand first": [("Hand", *NAMES), *numbered(running(A))[::-1]],
    "a dealer column": [("Dealer", *NAMES), *[(NAMES[n % 4], *row) for n, row in enumerate(A)]],
    "a check column": [(*NAMES, "Check"), *[(*row, sum(row)) for row in A]],
    "an unknown column of numbers": [(*NAMES, "Beers"), *[(*r, n + 2) for n, r in enumerate(A)]],
    "a totals row without a label": [NAMES, *A, A_TOTALS],
    "a totals row first": [("", *NAMES), ("Total", *A_TOTALS), *numbered(A)],
    "a label that pushes the totals along": [NAMES, *A, ("Total", *A_TOTALS)],
    "rows of averages and places": [
        *[("", *NAMES), *numbered(A), ("Total", *A_TOTALS)],
        *[("Average", 6.7, 15.6, 4.1, 7), ("Place", 2, 4, 1, 3), ("Winner", "Zoë", 29)],
    ],
    "hands numbered but not yet played": [("Hand", *NAMES), *numbered(A), (8,), (9, "", "")],
    "totals filled down past the end": [NAMES, (0, 0, 0, 0), *running(A), A_TOTALS, A_TOTALS],
    "totals left blank where they stay": [
        NAMES,
        *[
            [total if score else "" for score, total in zip(*each, strict=True)]
            for each in zip(A, running(A), strict=True)
        ],
    ],
    "a total under each hand": [
        *[NAMES, A[0]],
        *[row for each in zip(A[1:], running(A)[1:], strict=True) for row in each],
    ],
    "points and total side by side": [
        [f"{name} {word}" for name in NAMES for word in ("pts", "total")],
        *paired(A),
    ],
    "names over two columns each": [
        [cell for name in NAMES for cell in (name, "")],
        ("Points", "Total") * 4,
        *paired(A),
    ],
    "names repeated on a new page": [
        ("#", *NAMES),
        *numbered(A)[:4],
        ("#", *NAMES),
        *numbered(A)[4:],
    ],
    "an empty row in the middle": [NAMES, *A[:3], (), *A[3:]],
    "a word in the middle": [NAMES, *A[:3], ("dinner",), *A[3:]],
    "players down with no headings": turned([NAMES, *A]),
    "players down under numbers": turned([("", *NAMES), *numbered(running(A))]),
    "players down with a row of sums": [
        *turned([("Name", *NAMES), *numbered(A, "R{}")]),
        ("Total", *map(sum, A)),
    ],
    "players down with a place": turned([("Who", *NAMES), *numbered(A), ("Place", 2, 4, 1, 3)]),
    "players down, backwards": turned(
        [("Total", *A_TOTALS), *numbered(A, "Hand {}")[::-1], ("Player", *NAMES)]
    ),
    "a labelled total under each hand": [
        ("", *NAMES),
        *[
            row
            for points, totals in zip(A, running(A), strict=True)
            for row in (("", *points), ("Total", *totals))
        ],
    ],
    "points beside running totals": [
        (*NAMES, *NAMES),
        *[(*points, *totals) for points, totals in zip(A, running(A), strict=True)],
    ],
    "listed with numbered rows": [("id", "Hand", "Player", "Points"), *numbered(listed(A))],
    "listed": [("Round", "Name", "Score"), *listed(A)],
    "listed in another order": [("pts", "who", "deal"), *[row[::-1] for row in listed(A)]],
    "listed in another language": [("Kierros", "Pelaaja", "Pisteet"), *listed(A)],
    "listed with no hand column": [("Player", "Points"), *[row[1:] for row in listed(A)]],
    "listed with points and totals": [
        ("hand_no", "PlayerName", "running total", "hand score"),
        *[(*total, row[2]) for total, row in zip(listed(running(A)), listed(A), strict=True)],
    ],
}
TWO_GAMES = {
    "parted by an empty row": [NAMES, *A, (), *B],
    "parted by a totals row": [("", *NAMES), *[("", *row) for row in A], ("Total", *A_TOTALS)]
    + [("", *row) for row in B],
    "at one table": [("Table", *NAMES), *[(1, *row) for row in A], (), *[(1, *row) for row in B]],
    "parted by a title": [NAMES, *A, ("Game 2",), *B],
    "parted by the names alone": [NAMES, *A, NAMES, *B],
    "hands numbered from 1 again": [("Hand", *NAMES), *numbered(A), *numbered(B)],
    "rows numbered beside the hands": [
        ("Id", "Hand", *NAMES),
        *numbered(numbered(A) + numbered(B)),
    ],
    "totals that start again": [NAMES, *running(A), *running(B)],
    "a game column": [("Game", *NAMES), *[(1, *row) for row in A], *[(2, *row) for row in B]],
    "a date on each first row": [
        *[("Date", *NAMES), ("2025-11-07", *A[0]), *[("", *row) for row in A[1:]]],
        *[("2025-11-14", *B[0]), *[("", *row) for row in B[1:]]],
    ],
    "players down": [
        *turned([("Player", *NAMES), *numbered(A)]),
        (),
        *turned([("Player", *NAMES), *numbered(B)]),
    ],
    "players down by game": [
        ("Game", "Player", *(f"H{number}" for number in range(1, 8))),
        *[(1, *row) for row in turned([NAMES, *A])],
        *[(2, *row) for row in turned([NAMES, *B])],
    ],
    "listed with no game column": [("Hand", "Player", "Points"), *listed(A), *listed(B)],
    "listed with game 1 on two nights": [
        ("Date", "Game", "Hand", "Player", "Points"),
        *listed(A, "2025-11-07", 1),
        *listed(B, "2025-11-14", 1),
    ],
}


@pytest.mark.parametrize("layout", ONE_GAME)
def test_one_game(layout):
    assert results(text(*ONE_GAME[layout])) == [(NAMES, A)]


@pytest.mark.parametrize("layout", TWO_GAMES)
def test_two_games(layout):
    assert results(text(*TWO_GAMES[layout])) == [(NAMES, A), (NAMES, B)]


@pytest.mark.parametrize(
    "names",
    [
        ("Jack", "Max", "May", "Sun"),
        ("Player 1", "Player 2", "Player 3", "Player 4"),
        ("=SUM(A1)", "李明", "🦊", "Mary Ann"),
        ("Ann", "Bob", "Deal", "Dev"),
    ],
)
def test_names_that_look_like_something_else(names):
    assert results(text(names, *A)) == [(names, A)]
    assert results(text(*turned([("Player", *names), *numbered(A)]))) == [(names, A)]


@pytest.mark.parametrize(
    "rows", [[(13, 6, 7), (26, 0, 26)], [(13, 1, 2, 3, 3, 4), (26, 26, 26, 0, 26, 26)]]
)
def test_three_and_six_players(rows):
    names = (*NAMES, "Eve", "Fay")[: len(rows[0])]
    assert results(text(names, *running(rows))) == [(names, rows)]


def test_a_column_for_everyone_who_ever_plays():
    rows = [*[(1, *row, "") for row in A], *[(2, "", *row) for row in C]]
    assert results(text(("Game", *NAMES, "Eve"), *rows)) == [(NAMES, A), ((*NAMES[1:], "Eve"), C)]


def test_someone_yet_to_score_on_a_sheet_of_blanks_keeps_their_seat():
    found = only(text(NAMES, (20, 6, "", ""), ("", 5, 21, "")))
    assert found.game.names == NAMES
    assert "taken as playing" in found.remarks[0]


def test_a_column_that_is_left_out_is_named():
    assert read(text(*ONE_GAME["an unknown column of numbers"])).left_out == [
        "Column E (“Beers”) is left out: no game was read from it."
    ]


def test_a_game_resumed_on_another_day_is_one_game():
    days = ["2025-11-07"] * 4 + ["2025-11-08"] * 3
    rows = [(day, *row) for day, row in zip(days, numbered(A), strict=True)]
    found = only(text(("Date", "Hand", *NAMES), *rows))
    assert (found.game.day, found.game.sheet.totals) == (date(2025, 11, 7), A_TOTALS)


def test_a_missing_hand_number_is_remarked_on():
    rows = numbered(A)
    assert "from 3 to 5" in only(text(("Hand", *NAMES), *rows[:3], *rows[4:])).remarks[0]


def test_a_tab_that_is_not_hearts_is_left_out_by_name():
    reading = read(workbook(Season=[NAMES, (3, 1, 0, 2), (5, 5, 1, 0)], Friday=[NAMES, *A]))
    assert len(reading.games) == 1
    assert reading.left_out == ["Tab “Season” is left out: it has no Hearts games."]


def test_a_row_of_totals_whose_formulas_have_no_saved_result_is_named():
    reading = read(workbook(Friday=[NAMES, *A, ["=SUM(A2:A8)"] * 4]))
    assert (len(reading.games), reading.issues) == (1, [])
    assert "row 9 is left out" in reading.left_out[0]


def test_an_unfinished_game_may_come_first():
    assert results(text(NAMES, *running(B), *running(A))) == [(NAMES, B), (NAMES, A)]
    assert results(text(NAMES, *C, (), *A)) == [(NAMES, C), (NAMES, A)]


def test_an_empty_row_that_may_or_may_not_end_a_game_is_asked_about():
    data = text(NAMES, B[0], (), *A)
    assert only(data).issues[0].choice == "gaps"
    assert results(data, gaps="new-game") == [(NAMES, B[:1]), (NAMES, A)]
    assert results(data, gaps="same-game") == [(NAMES, B[:1] + A)]


def test_no_label_makes_a_miscount_vanish():
    rows = [("Week 1", *row) for row in (*B, (1, 0, 15, 8))]
    assert only(text(("", *NAMES), *rows)).issues[0].hand == 3


def test_a_listed_sheet_may_tick_the_jack():
    ticks = ["x", "", "", "", "", "", "", "x"]
    rows = zip(listed([(-10, 13, 13, 0), (3, 13, 0, 0)]), ticks, strict=True)
    found = only(text(("hand", "player", "score", "jack"), *[(*row, tick) for row, tick in rows]))
    assert [line.entry.jack for line in found.game.lines] == [0, 3]


@pytest.mark.parametrize(
    "rows",
    [
        [("Date", "Hand", *NAMES), *[("2025-11-07", *row) for row in numbered(A)]]
        + [("", *row) for row in numbered(B)],
        [("Date", *NAMES), *[("2025-11-07", *row) for row in A], (), *[("", *row) for row in B]],
        [("Date", "Hand", "Player", "Points"), *listed(A, "2025-11-07"), *listed(B, "")],
        [("7 Nov 2025",), NAMES, *A, NAMES, *B],
    ],
)
def test_a_game_with_no_date_takes_none_from_the_one_above(rows):
    assert [found.game.day for found in read(text(*rows)).games] == [date(2025, 11, 7), None]


def test_a_dealer_and_a_check_make_no_list_of_moons_beside_a_miscount():
    hands = [*A[:3], (1, 0, 15, 8), *A[4:]]
    rows = [(NAMES[at % 4], *hand, 26) for at, hand in enumerate(hands)]
    found = only(text(("Hand", "Dealer", *NAMES, "Check"), *numbered(rows)))
    assert (found.game.names, [issue.hand for issue in found.issues]) == (NAMES, [3])
