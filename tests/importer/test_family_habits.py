"""What families add to a sheet: dittos, sums, absences, titles and their own values."""

import io
from datetime import date

import pytest
from openpyxl import load_workbook

from scorekeeper.importer.choices import Reading, Role
from tests.importer.samples import (
    A_TOTALS,
    NAMES,
    A,
    B,
    asked,
    only,
    read,
    refusal,
    results,
    running,
    text,
    workbook,
)

FIVE = (*NAMES, "Eve")
FINALS = [(47, 109, 29, 49), (104, 20, 44, 40), (61, 33, 101, 39), (18, 72, 66, 104)]
MAY, JUNE = date(2021, 5, 14), date(2021, 6, 18)


def log(*days, totals=FINALS):
    return [("Date", *NAMES), *((day, *row) for day, row in zip(days, totals, strict=True))]


def days_and_totals(data, **choices):
    assert asked(data, **choices) == []
    return [(each.game.day, each.game.sheet.totals) for each in read(data, **choices).games]


TWO_NIGHTS = list(zip([MAY, MAY, JUNE, JUNE], FINALS, strict=True))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("again", ['"', "''", "”", "ditto", "", '""""'])
def test_a_date_written_once_holds_for_the_games_under_it(again, separator):
    assert days_and_totals(text(*log(MAY, again, JUNE, again), separator=separator)) == TWO_NIGHTS


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [
        (*row, note)
        for row, note in zip(log(MAY, MAY, JUNE, JUNE), ["Note", "Rain", "", "", ""], strict=True)
    ]
    book, saved = load_workbook(io.BytesIO(workbook(Log=rows))), io.BytesIO()
    book.active.merge_cells("F2:F3")
    book.save(saved)
    assert [each.game.note for each in read(saved.getvalue()).games] == ["Rain", "Rain", "", ""]


def test_a_quotation_mark_that_is_never_closed_swallows_no_row():
    rows = [(*NAMES, "Note"), (*B[0], '"hm'), B[1], (*B[2], 'so there"')]
    assert results(text(*rows)) == [(NAMES, B)]


def test_one_title_holds_for_numbered_games_under_it():
    data = text(("Reunion 14 May 2021",), ("Game 1",), NAMES, *A, (), ("Game 2",), NAMES, *B)
    games = [each.game for each in read(data).games]
    assert [(game.day, game.note) for game in games] == [
        (MAY, "Reunion\nGame 1"),
        (MAY, "Reunion\nGame 2"),
    ]


@pytest.mark.parametrize("label", ["", "2021", "2021-12-31", "Total"])
def test_a_seasons_sums_are_no_game_whatever_they_are_labelled(label):
    rows = log(MAY, MAY, JUNE, JUNE)
    data = text(
        *rows[:3], (label, *running(FINALS)[1]), *rows[3:], (label, *running(FINALS[2:])[1])
    )
    assert days_and_totals(data) == days_and_totals(data, numbers="results") == TWO_NIGHTS
    assert read(data).left_out == ["Rows 4 and 7 are left out: that sums up other games."]


def test_a_row_that_may_be_a_game_or_everyones_worst_is_asked_about():
    (issue,) = asked(text(*log(MAY, MAY, JUNE, JUNE), ("", 104, 109, 101, 49)))
    assert (issue.choice, issue.spot.rows) == ("rows", (6,))


def test_a_word_for_a_date_becomes_the_note():
    game = read(text(*log(MAY, "Midsummer", JUNE, JUNE))).games[1].game
    assert (game.day, game.note, game.sheet.totals) == (None, "Midsummer", FINALS[1])


@pytest.mark.parametrize("cells", [(26, 26, "Moon!", 26), ("", "", "moon", "")])
def test_the_word_moon_stands_for_the_shooters_score(cells):
    assert results(text(NAMES, *A[:2], cells, *A[3:])) == [(NAMES, A)]


def test_tabs_that_only_line_things_up_are_no_cells():
    data = "Wilhelmina\t47\nBo\t\t\t109\nKonstantin\t29\nDev\t\t49\n"
    assert only(data).game.sheet.totals == A_TOTALS


def with_absences(mark):
    rows = [(*row[:at], mark, *row[at:]) for at, row in enumerate(FINALS)]
    return text(("Date", *FIVE), *((MAY, *row) for row in rows))


@pytest.mark.parametrize("mark", ["", "-", "x", "X", "DNP", "N/A", "away"])
def test_whoever_is_marked_as_absent_did_not_play(mark):
    assert days_and_totals(with_absences(mark)) == [(MAY, row) for row in FINALS]


def test_whoever_is_marked_as_absent_did_not_play_where_a_dash_is_0():
    data = text(FIVE, (4, 13, 6, 3, "DNP"), (4, 17, "-", 5, "DNP"), (0, 26, 26, 26, "DNP"))
    assert days_and_totals(data) == [(None, (8, 56, 32, 34))]


def test_a_final_score_of_0_is_asked_about():
    data = with_absences(0)
    assert {issue.choice for issue in asked(data)} == {"zeros"}
    assert days_and_totals(data, zeros="absent") == [(MAY, row) for row in FINALS]
    assert days_and_totals(data, zeros="scored")[0] == (MAY, (0, *FINALS[0]))


@pytest.mark.parametrize("written", [list, running])
def test_someone_whose_column_stops_may_have_left(written):
    rows = written([(4, 13, 6, 1, 2), *((*row, 0) for row in A[1:])])
    data = text(FIVE, rows[0], *(row[:4] for row in rows[1:]))
    assert [issue.choice for issue in asked(data)] == ["zeros"]
    found = only(data, zeros="absent")
    assert (found.issues, found.game.sheet.winners, found.game.sheet.totals[4]) == ((), (2,), 2)


def test_a_stated_winner_shows_that_zeros_may_be_someone_who_left():
    hands = [(3, 13, 6, 2, 2), *((*row, 0) for row in (A[1], *A[3:], A[1], A[1]))]
    data = text(FIVE, *hands, ("Winner: Ann",))
    assert [issue.choice for issue in asked(data)] == ["zeros"]
    assert only(data, zeros="absent").game.sheet.winners == (0,)


@pytest.mark.parametrize("title", ["Trip to 150 Elm Road", "Recreation hall", "Drove to 66"])
def test_a_title_gives_its_date_and_no_rule_that_the_hands_do_not_bear_out(title):
    game = only(text((f"{title} 14 May 2021",), NAMES, *A)).game
    assert (game.day, game.note, game.rules.target, game.sheet.over) == (MAY, title, 100, True)


def test_of_two_rows_of_headings_the_names_are_taken_or_asked_for():
    assert results(text(NAMES, ("North", "East", "South", "West"), *A)) == [(NAMES, A)]
    (issue,) = asked(text(NAMES, ("Red", "Blue", "Green", "Gold"), *A))
    assert (issue.choice, issue.spot.rows) == ("names", (1, 2))


def test_a_list_may_repeat_the_final_totals_in_every_row():
    rows = [
        (n, *each) for n, row in enumerate(A, 1) for each in zip(NAMES, A_TOTALS, row, strict=True)
    ]
    assert results(text(("round", "name", "final score", "points"), *rows)) == [(NAMES, A)]


def test_each_row_may_name_its_own_players():
    headings = [f"{word} {n}" for n in (1, 2, 3) for word in ("Player", "Score")]
    data = text(headings, ("Ann", 101, "Bob", 20, "Dev", 35), ("Dev", 12, "Eve", 104, "Ann", 40))
    assert [each.game.names for each in read(data).games] == [
        ("Ann", "Bob", "Dev"),
        ("Dev", "Eve", "Ann"),
    ]


@pytest.mark.parametrize(("reset_to", "cut"), [("half", 50), ("zero", 0)])
@pytest.mark.parametrize("as_totals", [True, False])
def test_a_total_that_is_cut_on_the_target_shows_that_rule(reset_to, cut, as_totals):
    before, after = [(1, 25, 0, 0), (0, 25, 1, 0), (0, 25, 0, 1), (1, 25, 0, 0)], [(20, 2, 2, 2)]
    totals = running(before) + running([(2, cut, 1, 1), *after])[1:]
    totals[3] = (2, cut, 1, 1)
    found = only(text(NAMES, *(totals if as_totals else [*before, *after, ("Total", *totals[-1])])))
    assert (found.issues, found.game.sheet.totals) == ((), totals[-1])
    assert (found.game.rules.exact_reset, found.game.rules.reset_to) == (True, reset_to)


@pytest.mark.parametrize("written", [list, running])
@pytest.mark.parametrize(
    ("rows", "rules"),
    [
        ([(20, 6, -2, 0), B[1], (-2, 18, 8, -2)], {"no_tricks": True, "no_tricks_value": 2}),
        ([(20, 6, -7, 0), (-5, 5, 19, 0), (18, 0, -1, 2)], {"jack": True, "jack_value": 7}),
    ],
)
def test_house_values_are_read_where_they_fit_every_hand(written, rows, rules):
    assert results(text(NAMES, *written(rows))) == [(NAMES, rows)]
    assert rules.items() <= only(text(NAMES, *written(rows))).game.rules.as_dict().items()


@pytest.mark.parametrize("written", [list, running])
def test_hands_that_all_add_up_to_something_else_are_another_game(written):
    data = text(NAMES[:3], *written([(30, 6, 7), (2, 40, 1), (35, 4, 4), (41, 0, 2)]))
    assert "add up to 43, so it is another game" in refusal(data)
    assert (read(data).games, [issue.choice for issue in asked(data)]) == ([], ["columns"])


def test_a_tab_of_results_dates_the_hands_on_other_tabs():
    data = workbook(Results=log(MAY, JUNE, totals=FINALS[:2]), Hands=[NAMES, *A])
    assert set(days_and_totals(data)) == {(MAY, A_TOTALS), (JUNE, FINALS[1])}


def test_unused_rows_of_a_template_are_named_in_one_line():
    rows = [(n, *row, 26) for n, row in enumerate(A, 1)] + [
        (n, "", "", "", "", 0) for n in range(8, 23)
    ]
    said = [each for each in read(text(("Hand", *NAMES, "Check"), *rows)).left_out if "Row" in each]
    assert said == ["Rows 9 to 23 are left out: there are no scores under any names."]


@pytest.mark.parametrize("name", ["D’Arcy", "Noël", "André", "Søren", "Émile", "Jürgen"])
def test_a_windows_sheet_is_never_misread(name):
    names = (name, *NAMES[1:])
    assert results(text(names, *B, separator="\t").encode("cp1252")) == [(names, B)]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_a_spelling_in_doubt_is_shown_each_way(encoding):
    (issue,) = asked(text(("André", *NAMES[1:]), *B).encode(encoding))
    assert dict(issue.answers)[encoding].startswith("André, Zoë")


def test_a_stray_cell_far_from_the_scores_is_named():
    book, saved = load_workbook(io.BytesIO(workbook(Hands=[NAMES, *A]))), io.BytesIO()
    book.active["WW90000"] = "oops"
    book.save(saved)
    assert "it reaches to WW90000" in refusal(saved.getvalue())


def test_a_jack_who_joins_far_down_a_log_is_a_player():
    rows = [(MAY, *FINALS[at % 4]) for at in range(80)]
    games = read(text(("Date", *NAMES, "Jack"), *rows, (JUNE, *FINALS[0], 26))).games
    assert games[-1].game.names == (*NAMES, "Jack")


def test_an_empty_row_among_players_down_the_side_parts_nothing():
    rows = [*zip(NAMES, *A, strict=True)]
    assert results(text(*rows[:3], (), rows[3])) == [(NAMES, A)]


def test_rows_that_a_spreadsheet_has_folded_into_one_cell_are_named():
    data = text(*log(MAY, '"\n2021-05-14\t104\t20\t44\t40\n"', JUNE, JUNE))
    assert "Row 4: “2021-05-14 104 20 44 40” has numbers" in refusal(data)


def test_games_side_by_side_are_taken_one_at_a_time():
    data = text(
        (*NAMES, "", *NAMES), *((*a, "", *b) for a, b in zip(A, [*B, (), (), (), ()], strict=True))
    )
    left = Reading(columns={0: dict.fromkeys(range(4), Role.SKIP)})
    assert (results(data), len(read(data).left_out)) == ([(NAMES, A)], 4)
    assert results(data, readings={"": left}) == [(NAMES, B)]
