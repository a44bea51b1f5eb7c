"""Sheets in the shapes that families keep, with the result of each."""

from datetime import date

import pytest

from tests.importer.samples import only, read, sample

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
