"""What could pass for a game, a player or a date, and is none."""

from datetime import date

import pytest

from scorekeeper.importer.choices import Reading, Role, Use
from tests.importer.samples import A_TOTALS, NAMES, A, B, asked, only, read, running, text, workbook
from tests.importer.test_family_habits import FINALS, JUNE, MAY, days_and_totals, log

LOG = log(MAY, MAY, JUNE, JUNE)


@pytest.mark.parametrize(
    "headings",
    [[], ["P1", "S1", "P2", "S2", "P3", "S3"], ["Winner", "Pts", "2nd", "Pts", "3rd", "Pts"]],
)
def test_names_beside_their_scores_are_the_players_whatever_the_headings(headings):
    rows = [("Bob", 20, "Dev", 35, "Ann", 101), ("Dev", 12, "Ann", 40, "Eve", 104)]
    names = [each.game.names for each in read(text(headings, *rows)).games]
    assert names == [row[::2] for row in rows]


def test_each_row_may_list_its_names_before_all_its_scores():
    headings = [f"{word} {n}" for word in ("Player", "Score") for n in (1, 2, 3)]
    game = only(text(headings, ("Bob", "Dev", "Ann", 20, 35, 101))).game
    assert (game.names, game.sheet.totals) == (("Bob", "Dev", "Ann"), (20, 35, 101))


def test_a_score_before_each_name_is_not_given_to_the_name_before_it():
    pairs = [[cell for pair in zip(row, NAMES, strict=True) for cell in pair] for row in FINALS]
    assert days_and_totals(text(["Score", "Name"] * 4, *pairs)) == [(None, row) for row in FINALS]
    parsed = read(text(*((MAY, *row) for row in pairs)))
    assert (parsed.games, parsed.issues[0].choice) == ([], "columns")


def test_dates_under_the_games_are_not_given_to_the_next_ones():
    data = text(NAMES, *A, ("Played 14 May 2021",), (), NAMES, *B, ("Played 18 June 2021",))
    assert [day for day, _ in days_and_totals(data)] == [MAY, JUNE]


@pytest.mark.parametrize("rows", [LOG, [NAMES, *A]])
def test_a_copy_of_a_tab_adds_no_game(rows):
    parsed = read(workbook(Scores=rows, Copy=rows))
    assert (len(parsed.games), parsed.issues) == (len(read(text(*rows)).games), [])
    assert parsed.left_out[0].endswith("left out: that is on an earlier tab too.")


def test_the_same_scores_on_another_day_are_another_game():
    data = workbook(One=log(MAY, totals=FINALS[:1]), Other=log(JUNE, totals=FINALS[:1]))
    assert days_and_totals(data) == [(MAY, FINALS[0]), (JUNE, FINALS[0])]


@pytest.mark.parametrize("label", ["Biggest win", MAY])
def test_a_result_that_is_written_again_is_asked_about(label):
    data = text(*LOG, (label, *FINALS[1]))
    assert [issue.text.endswith("the game of row 3 again.") for issue in asked(data)] == [True]
    assert len(days_and_totals(data, readings={"": Reading(rows={6: Use.SCORES})})) == 5


def test_a_result_with_a_slip_does_not_double_its_game_of_hands():
    rows = log(MAY, JUNE, totals=[(*A_TOTALS[:3], 50), FINALS[1]])
    (issue,) = asked(workbook(Hands=[NAMES, *A], Results=rows))
    assert (issue.choice, issue.spot.tab, issue.spot.rows) == ("rows", "Results", (2,))


def test_a_dated_count_of_wins_that_makes_52_is_asked_about():
    (issue,) = asked(text(*LOG, (JUNE, 20, 12, 14, 6)))
    assert (issue.choice, issue.spot.rows) == ("rows", (6,))


def test_a_seasons_standings_are_no_games():
    parsed = read(text(*log(MAY, MAY, JUNE, JUNE, totals=running(FINALS))))
    assert (parsed.games, "standings" in parsed.issues[0].text) == ([], True)


def test_a_column_of_small_counts_wins_no_game_unasked():
    rows = [(MAY, *row[:3], row[3] + 1, 3 + at) for at, row in enumerate(FINALS)]
    data = text(("Date", *NAMES, "Beers"), *rows)
    assert {(issue.choice, issue.spot.column) for issue in asked(data)} == {("newcomers", 5)}
    skipped = {"readings": {"": Reading(columns={0: {5: Role.SKIP}})}}
    for answer, seats in ((skipped, 4), ({"newcomers": "players"}, 5)):
        games = days_and_totals(data, **answer)
        assert {len(totals) for _, totals in games} == {seats}


def test_a_ditto_under_a_blank_repeats_no_older_score():
    rows = [(*row, cell) for row, cell in zip(LOG, ["Eve", 26, "", '"', 52], strict=True)]
    assert [len(totals) for _, totals in days_and_totals(text(*rows))] == [5, 4, 4, 5]


def test_only_an_answer_that_helps_is_offered_for_rows_that_are_no_hands():
    (issue,) = asked(text(*log(MAY, JUNE, totals=[(320, 510, 180, 240), (505, 330, 410, 90)])))
    assert [answer for answer, _ in issue.answers] == ["results"]


def test_no_tricks_may_be_worth_as_much_as_the_jack():
    rows = [A[0], (20, 2, 4, -10), A[0], (16, -10, 2, 8), A[0]]
    found = only(text(NAMES, *rows))
    assert (found.issues, found.game.rules.jack, found.game.rules.no_tricks_value) == (
        (),
        False,
        10,
    )


def test_someone_who_is_away_between_two_hands_is_named():
    rows = [(3, 13, 6, 3, 1), *((*row, "x") for row in A[3:6]), (3, 16, 0, 6, 1)]
    assert "“Eve” is taken as playing" in only(text((*NAMES, "Eve"), *rows)).remarks[0]


def test_a_date_still_to_come_is_named():
    found = only(text(*log(date(2099, 1, 25), totals=FINALS[:1])))
    assert found.remarks == ("Its date is still to come, and may be mistyped.",)


@pytest.mark.parametrize("title", ["[2025-11-07] Friday", "[1]", "{2} at home", "[[7 Nov 2025]]"])
def test_a_title_in_brackets_is_no_json(title):
    assert only(text([title], NAMES, *A)).game.sheet.totals == A_TOTALS
