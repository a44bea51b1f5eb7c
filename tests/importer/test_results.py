"""Games of which a file has only the final scores."""

from datetime import date, timedelta
from random import Random

import pytest

from scorekeeper.importer.choices import Reading, Use
from tests.importer.install import Unsettled
from tests.importer.random_games import random_points
from tests.importer.samples import A_TOTALS, B_TOTALS, NAMES, A, asked, read, sheet, text, workbook

FAMILY = (*NAMES, "Max", "May", "Jack", "Won", "Sun")
HEADINGS = ("Date", *NAMES)
FIRST, SECOND = ("2024-03-09", *A_TOTALS), ("2024-03-16", 102, 10, 25, 19)


def family_games():
    """Sixteen years of them. Some were stopped early, and a few had seven or eight players."""
    chance, games = Random(86), []
    for at in range(86):
        names = chance.sample(FAMILY, 7 + at % 2 if at % 17 == 5 else chance.randint(3, 6))
        totals, target = [0] * len(names), 60 if at % 7 == 3 else 100
        while max(totals) < target:
            totals = [*map(sum, zip(totals, random_points(chance, len(names)), strict=True))]
        games.append(
            (date(2008, 12, 25) + timedelta(68 * at), dict(zip(names, totals, strict=True)))
        )
    return games


def in_rows(games):
    rows = ((day, *(totals.get(name, "") for name in FAMILY)) for day, totals in games)
    return text(("Date", *FAMILY), *rows)


def in_blocks(games):
    return "\n".join(
        text((f"game {day}",), *totals.items(), separator="\t") for day, totals in games
    )


def in_a_list(games):
    rows = ((day, *each) for day, totals in games for each in totals.items())
    return text(("Date", "Player", "Score"), *rows)


@pytest.mark.parametrize(
    ("layout", "consent"),
    [(in_rows, "leave_out"), (in_blocks, "keep_impossible"), (in_a_list, "leave_out")],
)
def test_a_familys_log_imports_without_the_games_of_too_many(install, layout, consent):
    games = family_games()
    with pytest.raises(Unsettled, match="3 to 6 players, not 8"):
        install.take(layout(games).encode())
    report = install.take(layout(games).encode(), **{consent: True})
    stored = [(g.day, dict(zip(g.names, g.sheet.totals, strict=True))) for g in install.games]
    assert stored == [game for game in games if len(game[1]) <= 6]
    assert (len(stored), len(report.issues["leave_out"]), report.left_out) == (81, 5, [])
    assert all(game.result_only and game.sheet.over for game in install.games)
    assert install.take(layout(games).encode(), leave_out=True).adds_nothing


def test_a_game_of_two_is_named_by_its_row():
    (issue,) = read(text(HEADINGS, FIRST, ("2024-03-10", 100, "", 30, ""), SECOND)).issues
    assert issue.text == "Row 3: Hearts needs 3 to 6 players, not 2 (“Ann” and “Zoë”)."


def test_the_lowest_total_wins_however_early_and_a_tie_is_shared():
    data = text(HEADINGS, FIRST, ("2024-03-10", *B_TOTALS), ("2024-03-11", 9, 9, 104, 34))
    assert [issue.spot.rows for issue in asked(data)] == [(3,)]
    found = read(data, readings={"": Reading(rows={3: Use.SCORES})})
    assert [each.game.sheet.winners for each in found.games] == [(2,), (3,), (0, 1)]


@pytest.mark.parametrize("sums", [("Total", 251, 129, 79, 87), ("", 251, 129, 79, 87)])
def test_the_sums_under_a_log_are_no_game(sums):
    parsed = read(
        text(HEADINGS, FIRST, SECOND, ("2024-03-23", *SECOND[1:]), sums), numbers="results"
    )
    assert (len(parsed.games), parsed.left_out[0][:17]) == (3, "Row 5 is left out")


def test_results_that_could_be_anything_need_saying_so():
    data = text(NAMES, (35, 52, 11, 34), (40, 11, 20, 38))
    assert [issue.choice for issue in asked(data)] == ["numbers"]
    assert [each.game.sheet.winners for each in read(data, numbers="results").games] == [(2,), (1,)]


def test_hands_take_the_place_of_their_result_until_that_is_undone(install):
    install.take(text(HEADINGS, FIRST).encode())
    before = install.export()
    assert install.actions(b"2024-03-09\n" + sheet(A)) == ["continued by 7 hands"]
    assert (install.scores, install.games[0].sheet.winners) == ([A], (2,))
    assert install.take(text(HEADINGS, FIRST).encode()).adds_nothing
    install.undo()
    assert install.export() == before


@pytest.mark.parametrize(("answer", "anns"), [("update", [21]), ("keep", [47]), ("new", [47, 21])])
def test_a_total_that_was_changed_in_the_file_is_asked_about(install, answer, anns):
    install.take(text(HEADINGS, FIRST).encode())
    changed = text(HEADINGS, ("2024-03-09", 21, *A_TOTALS[1:])).encode()
    with pytest.raises(Unsettled, match="but for one of its totals"):
        install.take(changed)
    install.take(changed, edited=answer)
    assert [game.sheet.totals[0] for game in install.games] == anns


def test_a_game_keeps_the_date_beside_its_result_when_that_is_listed_twice():
    data = workbook(Hands=[NAMES, *A], March=[HEADINGS, FIRST], All=[HEADINGS, FIRST])
    assert [each.game.day for each in read(data).games] == [date(2024, 3, 9)]
