"""Where a game ends, on sheets that don't say so plainly."""

import pytest

from tests.importer.samples import A_TOTALS, NAMES, A, B, only, read, results, running, text

NUMBERED = [("", *NAMES), *((number, *row) for number, row in enumerate(A, 1))]


def test_running_totals_go_on_under_names_repeated_on_a_new_page():
    assert results(text(NAMES, *running(A)[:3], NAMES, *running(A)[3:])) == [(NAMES, A)]


def test_two_part_games_that_make_exactly_one_are_asked_about():
    paged = text(NAMES, *A[:3], NAMES, *A[3:])
    assert [issue.choice for issue in only(paged).issues] == ["gaps"]
    assert results(paged, gaps="same-game") == [(NAMES, A)]
    assert results(paged, gaps="new-game") == [(NAMES, A[:3]), (NAMES, A[3:])]


def test_two_part_games_that_make_no_whole_one_stay_two():
    assert results(text(NAMES, *B, NAMES, *B)) == [(NAMES, B), (NAMES, B)]


def test_running_totals_go_on_past_midnight():
    rows = [("2024-12-31" if at < 4 else "2025-01-01", *row) for at, row in enumerate(running(A))]
    game = only(text(("Date", *NAMES), *rows)).game
    assert (game.sheet.totals, str(game.day)) == (A_TOTALS, "2024-12-31")


@pytest.mark.parametrize("opening", [[(0, 0, 0, 0), B[0]], [(21, 6, 0, 0)]])
def test_running_totals_start_again_with_zeros_or_a_miscount(opening):
    first, second = read(text(NAMES, *running(A), *opening, *running(B)[1:])).games
    assert (first.game.sheet.totals, second.game.sheet.totals) == (A_TOTALS, running(B)[-1])


def test_games_of_points_with_nothing_between_are_asked_about_and_can_be_parted():
    fused = text(NAMES, *A, *A)
    assert only(fused).issues[0].choice == "gaps"
    assert results(fused, gaps="new-game") == [(NAMES, A), (NAMES, A)]


@pytest.mark.parametrize(
    "footer",
    [
        [("Games won", 3, 1, 0, 2)],
        [("Behind", 18, 80, 0, 20)],
        [("Total", *A_TOTALS), ("Owes", 5, 10, 0, 10)],
        [("", 2, 4, 1, 3)],
    ],
)
def test_a_footer_is_left_out_and_named(footer):
    found = only(text(*NUMBERED, *footer))
    assert (found.game.sheet.totals, found.issues) == (A_TOTALS, ())
    (said,) = read(text(*NUMBERED, *footer)).left_out
    assert said.startswith(f"Row {8 + len(footer)} ") and said.endswith("no hand and no game.")


def test_a_miscount_with_a_word_beside_it_is_still_a_hand():
    found = only(text(*NUMBERED[:-1], ("oops", 3, 16, 0, 5)))
    assert "adds up to 24" in found.issues[0].text


def test_a_penalty_of_26_is_not_taken_for_a_moon():
    found = only(text(*NUMBERED[:3], ("Renege", 0, 26, 0, 0)))
    assert found.game.sheet.totals == (4, 61, 10, 3)
    assert "is a penalty, going by “Renege”" in found.issues[0].text


def test_a_q_may_mark_the_queen():
    assert results(text(NAMES, (4, "13Q", 6, 3), (0, "22 q", 4, 0))) == [(NAMES, A[:2])]
