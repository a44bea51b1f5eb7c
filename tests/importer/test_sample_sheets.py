"""The files in sheets/, in the shapes that families keep, with the result of each."""

from datetime import date

import pytest

from scorekeeper.hearts.entries import Written
from tests.importer.install import Unsettled
from tests.importer.samples import A_TOTALS, NAMES, A, B, only, read, results, sample

FOUR = ("Ines", "Otto", "Pia", "Rolf")
FIRST, SECOND = (35, 102, 11, 34), (102, 10, 25, 19)
NINTH, SIXTEENTH = date(2024, 3, 9), date(2024, 3, 16)
RESULTS = [(FIRST, (2,), 0, NINTH), (SECOND, (1,), 0, SIXTEENTH)]
GAMES = {  # totals, winners, hands, day
    "dealer-max.csv": [((49, 107, 46, 58), (2,), 8, None)],
    "named-totals.csv": [(FIRST, (2,), 5, None)],
    "total-underneath.csv": [(FIRST, (2,), 5, None)],
    "titles.csv": [(FIRST, (2,), 5, date(2023, 12, 25)), (SECOND, (1,), 6, None)],
    "log-compact-dates.txt": [(FIRST, (2,), 5, NINTH), (SECOND, (1,), 6, SIXTEENTH)],
    "final-scores-rows.csv": RESULTS,
    "final-scores-blocks.txt": RESULTS,
    "target-column.csv": [((72, 7, 9, 16), (1,), 4, None)],
    "shared-win.csv": [((100, 18, 6, 6), (2, 3), 5, None)],
    "workbook.xls": [(FIRST, (2,), 5, None)],
    "workbook.ods": [(FIRST, (2,), 5, None)],
}


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("points.csv", "points"),
        ("running-totals.csv", "running totals"),
        ("moon-as-taken.csv", "points"),
        ("excel-europe.csv", "points"),
        ("pasted.txt", "points"),
        ("players-down.csv", "points"),
    ],
)
def test_one_game_in_each_shape(name, read_as):
    found = only(sample(name))
    assert results(sample(name)) == [(NAMES, A)]
    assert (found.game.sheet.totals, found.game.sheet.winners) == (A_TOTALS, (2,))
    assert found.game.hand_lines[2].entry.shooter == 2
    assert (found.read_as, found.game.day, found.game.started_at) == (read_as, None, None)


@pytest.mark.parametrize(
    ("name", "days"),
    [
        ("row-per-player.csv", [date(2025, 11, 7), date(2025, 11, 14)]),
        ("two-games.csv", [None, None]),
        ("workbook.xlsx", [date(2025, 11, 7), None]),
    ],
)
def test_two_games_with_their_dates(name, days):
    games = [found.game for found in read(sample(name)).games]
    assert results(sample(name)) == [(NAMES, A), (NAMES, B)]
    assert [game.day for game in games] == days
    assert [game.sheet.over for game in games] == [True, False]


def test_a_moon_written_as_taken_says_that_adding_is_assumed():
    assert only(sample("moon-as-taken.csv")).remarks == (
        "Hand 3 is a moon written as taken: adding it to the others is assumed.",
    )


def test_a_miscount_is_named_and_counts_as_written():
    found = only(sample("miscount.csv"))
    assert found.issues[0].text.startswith("Row 5: hand 4 adds up to 24, not 26")
    assert found.game.hand_lines[3].entry == Written((1, 0, 15, 8))
    assert found.game.sheet.totals == (47, 109, 27, 49)


def test_a_title_becomes_the_note():
    assert only(sample("excel-europe.csv")).game.note == "Hearts at the lake"


@pytest.mark.parametrize("name", GAMES)
def test_each_imports_with_no_question_and_only_once(install, name):
    install.take(sample(name))
    games = install.games
    assert [(g.sheet.totals, g.sheet.winners, len(g.hand_lines), g.day) for g in games] == GAMES[
        name
    ]
    assert {g.names for g in games} == {("Ann", "Bob", "Cleo", "Max") if "max" in name else FOUR}
    assert install.take(sample(name), keep_impossible=True).adds_nothing


def test_each_title_is_its_own_games_note():
    notes = [found.game.note for found in read(sample("titles.csv")).games]
    assert notes == ["Christmas at the cabin", "Easter at the lake"]


def test_a_column_gives_the_target():
    game = only(sample("target-column.csv")).game
    assert (game.rules.target, game.called) == (50, False)


def test_a_jack_of_another_value_is_read_from_the_scores():
    found = only(sample("jack-30.csv"))
    assert (found.game.rules.jack_value, found.issues) == (30, ())
    assert found.game.sheet.totals == (102, -50, -35, -41)


def test_a_start_time_that_has_lost_its_format_still_gives_the_date():
    data = sample("final-scores-rows.csv").replace(b"2024-03-16 20:00:00", b"45367.83")
    found = read(data.replace(b"2024-03-09 19:30:00", b"45360.81")).games
    assert [each.game.day for each in found] == [NINTH, SIXTEENTH]


def test_a_sheet_that_ends_in_a_tie_for_lowest_shares_the_win():
    assert only(sample("tie-for-lowest.csv")).game.sheet.winners == (2, 3)


def test_a_game_that_passes_the_highest_target_ends_after_its_last_hand(install):
    install.take(sample("all-summer.csv"))
    (sheet,) = (game.sheet for game in install.games)
    assert (sheet.totals, sheet.hands_counted, sheet.over) == ((1081, 997, 1020, 1062), 160, True)


@pytest.mark.parametrize(
    ("name", "each", "hands", "totals"),
    [("queen-worth-12.csv", 25, 10, (43, 42, 106, 59)), ("peppa-36.csv", 36, 9, (54, 104, 90, 76))],
)
def test_hands_that_all_make_another_sum_are_refused_or_kept_whole(
    install, name, each, hands, totals
):
    with pytest.raises(Unsettled, match=f"every hand adds up to {each},"):
        install.take(sample(name))
    install.take(sample(name), keep_impossible=True)
    assert [(len(game.hand_lines), game.sheet.totals) for game in install.games] == [
        (hands, totals)
    ]


def test_a_tie_that_was_played_off_later_is_brought_up_to_date(install):
    install.take(sample("tie-for-lowest.csv"))
    install.take(sample("tie-for-lowest.csv") + b"13,0,13,0\n")
    assert [game.sheet.winners for game in install.games] == [(3,)]
