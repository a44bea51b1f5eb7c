import pytest

from scorekeeper.hearts.entries import Adjustment, Hand, Written
from tests.importer.samples import NAMES, A, B, C, only, read, results, running, text

JACK = [(-10, 13, 13, 0), (20, -7, 3, 0), (26, 16, 0, 26), (-10, 26, 26, 26)]
ANYONES_JACK = [(-10, 13, 13, 0), (3, 13, 0, 0)]


@pytest.mark.parametrize("written", [list, running])
@pytest.mark.parametrize(
    ("rows", "rules"),
    [
        ([*B, (0, -26, 0, 0)], {"moon": "subtract"}),
        ([*B, (0, -26, 0, 0), (26, 26, 0, 26)], {"moon": "choose"}),
        ([*B, (52, 0, 52, 52)], {"moon": "add", "sun": 52}),
        ([*B, (0, 0, 0, -52)], {"moon": "subtract", "sun": 52}),
        ([*B, (39, 39, 39, 0)], {"sun": 39}),
        (JACK, {"jack": True, "moon": "add"}),
        ([*JACK[:2], (-36, 0, 0, 0), (0, -62, 0, 0)], {"jack": True, "moon": "subtract"}),
        ([*B, *JACK[:2]], {"jack": True}),
        ([*B, (20, 6, 0, -5)], {"no_tricks": True, "jack": False}),
    ],
)
def test_house_rules_are_worked_out_from_the_numbers(written, rows, rules):
    data = text(NAMES, *written(rows))
    found = only(data)
    assert results(data) == [(NAMES, rows)]
    assert rules.items() <= found.game.rules.as_dict().items()
    assert all(isinstance(line.entry, Hand) for line in found.game.lines)
    assert found.remarks


def test_the_jack_goes_to_whoever_must_have_taken_it():
    hands = [line.entry for line in only(text(NAMES, *JACK)).game.lines]
    assert [(hand.jack, hand.shooter) for hand in hands] == [(0, None), (1, None), (1, 2), (0, 0)]


def test_a_jack_that_could_be_anyones_is_asked_about():
    (issue,) = only(text(NAMES, *ANYONES_JACK)).issues
    assert (issue.choice, issue.hand) == ("jack", 1)
    assert issue.text.startswith("Row 3: hand 2 was played with the jack")


@pytest.mark.parametrize(
    ("choices", "entry"),
    [
        ({"jack": "written"}, Written((3, 13, 0, 0))),
        ({"jack": "lowest"}, Hand((3, 13, 10, 0), queen=1, jack=2)),
    ],
)
def test_each_answer_about_the_jack_keeps_the_totals(choices, entry):
    found = only(text(NAMES, *ANYONES_JACK), **choices)
    assert (found.game.lines[1].entry, found.issues) == (entry, ())
    assert found.game.sheet.totals == (-7, 26, 13, 0)


def test_a_column_may_name_the_jacks_taker():
    rows = [(*ANYONES_JACK[0], "Ann"), (*ANYONES_JACK[1], "dev")]
    assert only(text((*NAMES, "Jack"), *rows)).game.lines[1].entry.jack == 3


def test_one_hand_that_makes_16_is_a_miscount_and_no_jack():
    found = only(text(NAMES, *B, (3, 13, 0, 0)))
    assert not found.game.rules.jack
    assert "adds up to 16, not 26" in found.issues[0].text


@pytest.mark.parametrize(
    ("row", "fault"),
    [((7, 7, 6, 6), "nobody has the queen"), ((-3, 26, 3, 0), "below 0")],
)
def test_other_impossible_hands(row, fault):
    (issue,) = only(text(NAMES, *B, row, *C)).issues
    assert (issue.hand, fault in issue.text) == (3, True)


def test_running_totals_with_miscounts_keep_their_own_final_totals():
    rows = running([*A[:3], (1, 0, 15, 8), A[4], (13, 13, 1, 0), A[6]])
    found = only(text(NAMES, *rows))
    assert (found.read_as, found.game.sheet.totals) == ("running totals", rows[-1])
    assert [issue.hand for issue in found.issues] == [3, 5]


def test_numbers_that_are_hands_either_way_are_asked_about():
    data = text(NAMES, (0, 26, 26, 26), (0, 52, 52, 52))
    assert only(data).issues[0].choice == "numbers"
    assert only(data, numbers="totals").game.sheet.totals == (0, 52, 52, 52)
    assert only(data, numbers="points").game.sheet.totals == (0, 78, 78, 78)


@pytest.mark.parametrize(
    ("totals", "moon"), [((64, 37, 21, 34), "add"), ((38, 11, -5, 8), "subtract")]
)
def test_the_totals_row_tells_how_a_moon_written_as_taken_was_scored(totals, moon):
    game = only(text(NAMES, *B, (0, 0, 26, 0), ("Total", *totals))).game
    assert (game.rules.moon, game.sheet.totals) == (moon, totals)


def test_a_moon_written_as_taken_can_be_subtracted():
    assert only(text(NAMES, *B, (0, 0, 26, 0)), moon="subtract").game.sheet.totals[2] == -5


def test_totals_that_charge_the_shooter_stay_the_sheets_own():
    rows = running([*B, (0, 0, 26, 0)])
    found = only(text(NAMES, *rows))
    assert found.game.sheet.totals == rows[-1]
    assert "give it to the shooter" in found.issues[0].text


def test_a_totals_row_that_is_wrong_is_named_and_is_the_result():
    found = only(text(("", *NAMES), *[("", *row) for row in A], ("Total", 47, 109, 31, 49)))
    assert found.issues[0].text.startswith("Row 9: the totals (Ann 47, Bob 109, Zoë 31")
    assert (found.game.sheet.totals, found.game.sheet.winners) == ((47, 109, 31, 49), (2,))
    assert [line.entry.points for line in found.game.lines if not line.is_hand] == [2]
    assert isinstance(found.game.lines[-2].entry, Adjustment)


@pytest.mark.parametrize(
    ("more", "target", "called"),
    [
        ([(0, 22, 4, 0), (0, 20, 6, 0)], 150, False),
        ([(0, 13, 13, 0)], 150, True),
        ([(20, 0, 6, 0)], 150, True),
        ([(0, -26, 0, 0)], 150, True),
    ],
)
def test_a_sheet_that_runs_past_100_keeps_every_hand(more, target, called):
    found = only(text(NAMES, *A, *more))
    sheet = found.game.sheet
    assert (sheet.totals, sheet.hands_counted) == (running(A + more)[-1], len(A + more))
    assert (found.game.rules.target, sheet.called, sheet.over) == (target, called, True)
    assert f"a target of {target} is assumed" in found.remarks[-1]


def test_short_games_end_at_the_target_given():
    reading = read(text(NAMES, *A[:3], (), *B), target=50)
    assert [found.game.sheet.winners for found in reading.games] == [(2,), ()]
