"""A target, a winner, a date or a total is used, or named. A row that is blamed is at fault."""

import pytest

from tests.importer.samples import A_TOTALS, B_TOTALS, NAMES, A, B, only, read, running, text

SEASON = tuple(map(sum, zip(A_TOTALS, B_TOTALS, strict=True)))


def numbered(rows):
    return [("Hand", *NAMES), *((at, *row) for at, row in enumerate(rows, 1))]


def underneath(hands, totals):
    return [NAMES, *(row for pair in zip(hands, totals, strict=True) for row in pair)]


def slipped(rows, at):
    return [(row[0] + (number == at), *row[1:]) for number, row in enumerate(rows)]


@pytest.mark.parametrize("title", [("Played to 35",), ("Target", 35)])
def test_a_title_gives_the_target(title):
    game = only(text(title, NAMES, *B)).game
    assert (game.rules.target, game.sheet.winners, game.called) == (35, (3,), False)


def test_a_target_that_is_overruled_is_named():
    found = only(text(("Played to 35",), NAMES, *B), target=50)
    assert found.remarks == ("It is taken as played to 50, not “35”.",)


@pytest.mark.parametrize("line", [("Target", 35), ("Played on 3 March 2024",)])
def test_what_stands_under_the_last_game_is_named(line):
    (said,) = read(text(NAMES, *B, line)).left_out
    assert said.startswith("Row 5 is left out")


@pytest.mark.parametrize("above", [True, False])
def test_a_stated_winner_ends_a_game_early_or_is_said_to_be_ignored(above):
    def game(winner, hands):
        line = [(f"Winner: {winner}",)]
        return text(*line * above, NAMES, *hands, *line * (not above), ())

    early, wrong = read(game("Dev", B) + game("Bob", A)).games
    assert (early.game.sheet.winners, early.game.called) == ((3,), True)
    assert wrong.game.sheet.winners == (2,)
    assert wrong.remarks == ("The lowest total wins, so “Bob” as the winner is ignored.",)


AT_FAULT = {
    "Row 5: hand 4": [NAMES, *slipped(A, 3)],
    "Row 9: the totals": [NAMES, *A, (48, 109, 29, 49)],
    "Row 9: the totals (Ann 57": [NAMES, *A, (57, 119, 39, 50)],
    "Row 11: the totals": [NAMES, *A, (), [f"{n} Total" for n in NAMES], (48, 109, 29, 49)],
    "Row 7: hand 4": [("At the lake",), (), *numbered(slipped(A, 3))],
    "Column E of rows 2 to 5: hand 4": list(zip(*numbered(slipped(A, 3)), strict=True)),
}


@pytest.mark.parametrize("blamed", AT_FAULT)
def test_only_the_row_at_fault_is_blamed_and_no_total_counts_as_a_hand(blamed):
    found = only(text(*AT_FAULT[blamed]))
    assert [issue.text[: len(blamed)] for issue in found.issues] == [blamed]
    assert len(found.game.hand_lines) == len(A)


def test_a_slip_in_one_total_along_the_way_is_named_and_changes_nothing():
    found = only(text(*underneath(A, slipped(running(A), 3))))
    assert (found.game.sheet.totals, found.issues) == (A_TOTALS, ())
    assert found.remarks[0].startswith("Row 9: the totals (Ann 32")


NO_GAME = {
    "a season's sums": ([NAMES, *A, (), NAMES, *B, (), ("Season",), NAMES, SEASON], 17),
    "the same, labelled": ([*numbered(A), (), *numbered(B), ("Total", *SEASON)], 14),
    "the same, bare": ([NAMES, *B, (), NAMES, *A, (), SEASON], 15),
    "the totals twice": ([NAMES, *A, A_TOTALS, A_TOTALS], 10),
    "totals over the hands": ([NAMES, A_TOTALS, *A], 2),
    "games won": ([NAMES, *A, (), (3, 1, 4, 0)], 10),
    "averages": ([NAMES, *A, (), ("Average",), (7, 16, 4, 7)], 11),
    "running totals, summed": ([*numbered(running(A)), ("Total", *running(running(A))[-1])], 9),
}


@pytest.mark.parametrize("kind", NO_GAME)
def test_figures_about_the_games_are_named_and_make_no_game(kind):
    rows, number = NO_GAME[kind]
    parsed = read(text(*rows))
    games = {(len(each.game.hand_lines), each.game.sheet.totals) for each in parsed.games}
    assert games - {(len(B), B_TOTALS)} == {(len(A), A_TOTALS)}
    assert len(parsed.games) == len(games)
    assert [issue for each in parsed.games for issue in each.issues] == []
    assert any(said.startswith(f"Row {number} is left out") for said in parsed.left_out)
