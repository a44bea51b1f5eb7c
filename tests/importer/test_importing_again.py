from dataclasses import replace

import pytest

from scorekeeper.actions import player_settings, starting
from scorekeeper.actions.backups import last_failure
from scorekeeper.actions.editing import Edit, write
from scorekeeper.actions.recovery import count_games
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.pipeline import carry_out, preview
from scorekeeper.model import Player, new_id
from scorekeeper.store import journal, listings
from scorekeeper.store.connection import writing
from tests.importer.install import Install, Unsettled
from tests.importer.samples import NAMES, A, B, C, running, sample, sheet, text

HERE = "already here"
OTHER = (13, 0, 13, 0)


def test_an_import_counts_in_the_standings_at_once(install):
    before = journal.mark(install.db, journal.RESULTS)
    assert install.take(sheet(A, B)).outcome == "Added 2 games and 4 players."
    assert [game.summary.winners for game in listings.finished(install.db)] == [(2,)]
    assert journal.mark(install.db, journal.RESULTS) != before


def test_a_preview_tells_new_names_from_known_ones_and_writes_nothing(install):
    install.take(sheet(B))
    player_settings.update_player(install.db, install.player("Bob"), "Robert", False)
    before = install.data_dir.database.read_bytes()
    report = install.preview(sheet(A, names=("ANN", "Bob", "Zoë", "Eve")))
    assert (report.new_names, report.known_names) == (["Eve"], ["Ann", "Bob (as Robert)", "Zoë"])
    assert install.data_dir.database.read_bytes() == before


def test_one_impossible_hand_keeps_every_game_out(install):
    before = install.export()
    with pytest.raises(Unsettled, match="hand 4 adds up to 24"):
        install.take(sheet(B) + sample("miscount.csv"))
    assert install.export() == before


def test_a_failure_while_saving_leaves_nothing(install):
    install.db.execute(
        """CREATE TRIGGER fails BEFORE INSERT ON games WHEN NOT new.finished
           BEGIN SELECT raise(ABORT, 'out of order'); END"""
    )
    before = install.export()
    with pytest.raises(Exception, match="out of order"):
        install.take(sheet(A, B))
    assert (install.export(), install.imports) == (before, [])


def test_a_kept_hand_counts_in_the_totals_alone_until_it_is_corrected(install):
    install.take(sample("miscount.csv"), keep_impossible=True)
    (kept,) = listings.finished(install.db)
    assert (kept.summary.totals, kept.summary.known_hands) == ((47, 109, 27, 49), 6)
    install.correct(0, 4, A[3])
    assert listings.finished(install.db)[0].summary.known_hands == 7
    assert install.actions(sample("miscount.csv")) == [HERE]


def test_the_same_games_add_nothing_in_any_shape(install):
    install.take(sample("row-per-player.csv"))
    before = install.export()
    for name in ("two-games.csv", "row-per-player.csv", "workbook.xlsx", "moon-as-taken.csv"):
        assert install.take(sample(name)).adds_nothing
    assert install.take(text(NAMES[::-1], *(row[::-1] for row in A)).encode()).adds_nothing
    assert (install.export(), len(install.imports)) == (before, 1)


def test_two_games_alike_are_two_games(install):
    assert install.actions(sheet(A, A)) == ["new", "new"]
    assert install.actions(sheet(A, A, A)) == [HERE, HERE, "new"]


def test_the_same_hands_by_other_people_or_on_two_days_of_one_file_are_another_game(install):
    install.take(b"2025-11-07\n" + sheet(B))
    assert install.actions(sheet(B, names=("Ann", "Bob", "Zoë", "Eve"))) == ["new"]
    twice = b"2025-11-14\n" + sheet(B) + b"2025-11-07\n" + sheet(B)
    assert install.actions(twice) == ["new", HERE]


def test_a_date_added_to_the_sheet_is_stored_until_that_is_undone(install):
    install.take(sheet(A, B))
    before, dated = install.export(), b"7 Nov 2025\n" + sheet(A, B)
    assert install.actions(dated) == ["updated", HERE]
    assert (days(install), install.take(dated).adds_nothing) == (["2025-11-07", "None"], True)
    install.undo()
    assert install.export() == before


@pytest.mark.parametrize("rows", [A[:4], A])
@pytest.mark.parametrize(
    ("answer", "years"), [("update", ["2025"]), ("keep", ["2024"]), ("new", ["2024", "2025"])]
)
def test_a_corrected_year_is_asked_about(install, rows, answer, years):
    install.take(b"2024-11-07\n" + sheet(A[:4]))
    with pytest.raises(Unsettled, match="but for its date, which was 2024-11-07"):
        install.take(b"2025-11-07\n" + sheet(rows))
    install.take(b"2025-11-07\n" + sheet(rows), edited=answer)
    assert ([day[:4] for day in days(install)], install.scores[-1]) == (years, rows)


def test_a_date_that_was_set_here_outlasts_the_sheets(install):
    install.take(sheet(A))
    install.do(0, "details", day="2020-01-02")
    (game,) = install.take(b"2025-11-07\n" + sheet(A)).games
    assert (game.action, days(install)) == (HERE, ["2020-01-02"])
    assert "2020-01-02" in game.remarks[0]


def days(install):
    return [str(game.day) for game in install.games]


def test_a_plan_is_made_again_if_the_games_have_changed_since(install):
    stale, _ = preview(install.data_dir, sheet(A, B), Choices())
    install.take(sheet(A))
    report = carry_out(install.data_dir, stale, Choices(), "scores.csv")
    assert ([game.action for game in report.games], install.scores) == ([HERE, "new"], [A, B])


def test_last_months_sheet_with_more_on_it_after_corrections_and_a_merge(install):
    install.take(sheet(B, A[:4]))
    install.take(sheet(C, names=("Ann", "Robert", "Zoë", "Dev")))
    install.correct(0, 1, OTHER)
    install.correct(1, 2, OTHER)
    player_settings.merge_players(install.db, install.player("Bob"), install.player("Robert"))
    report = install.take(sheet(B, A, C[:2][::-1], B[::-1]))
    assert [game.action for game in report.games] == [HERE, "continued by 3 hands", "new", "new"]
    assert install.scores[:2] == [[OTHER, *B[1:]], [A[0], OTHER, *A[2:]]]
    assert {game.names[1] for game in install.games} == {"Robert"}
    assert install.take(sheet(B, A, C[:2][::-1], B[::-1])).adds_nothing


def test_a_game_goes_on_in_its_present_seats(install):
    install.take(sheet(A[:2]))
    install.do(0, "seats", seat=[2, 0, 3, 1])
    revision = install.games[0].revision
    install.take(text(NAMES[::-1], *(row[::-1] for row in running(A))).encode())
    (game,) = install.games
    assert dict(zip(game.names, game.sheet.totals, strict=True)) == dict(
        zip(NAMES, running(A)[-1], strict=True)
    )
    assert game.revision != revision


def test_rules_follow_what_the_new_hands_show(install):
    install.take(sheet(A[:3]))
    install.take(sheet([*A[:3], (0, -26, 0, 0)]))
    assert install.scores == [[*A[:3], (0, -26, 0, 0)]]
    assert install.games[0].rules.moon == "choose"


def test_a_finished_game_that_grows_keeps_every_hand_counted(install):
    install.take(sheet(A))
    install.take(sheet([*A, *B]))
    assert install.games[0].sheet.totals == running(A + B)[-1]


def test_an_older_copy_of_the_sheet_takes_nothing_away(install):
    install.take(sheet(A))
    assert (install.actions(sheet(A[:3])), install.scores) == ([HERE], [A])


def test_hands_that_were_also_entered_here_are_not_doubled(install):
    install.take(sheet(A[:3]))
    install.play(0, A[3])
    assert (install.actions(sheet(A)), install.scores) == (["continued by 3 hands"], [A])


def test_a_game_that_went_on_differently_here_is_left_and_said_to_be(install):
    install.take(sheet(A[:3]))
    install.play(0, OTHER)
    assert "gone on differently" in install.take(sheet(A)).games[0].remarks[0]
    assert install.scores == [[*A[:3], OTHER]]


@pytest.mark.parametrize("again", [lambda _: sheet(A[:3]), lambda _: sheet(A), Install.export])
def test_a_deleted_game_is_said_to_be_in_the_bin_and_comes_back_if_asked(install, again):
    install.take(sheet(A[:3]))
    data = again(install)
    install.do(0, "delete")
    before = install.export()
    assert install.take(data).outcome == "Nothing to add: 1 game is in the bin."
    assert install.export() == before
    assert install.take(data, from_bin=True).outcome == "Brought back 1 game."
    assert [game.binned for game in install.games] == [False]
    install.undo()
    assert install.export() == before


def test_a_miscount_mended_in_the_file_is_mended_here(install):
    install.take(sample("miscount.csv"), keep_impossible=True)
    assert install.actions(sample("points.csv"), edited="update") == ["updated"]
    assert install.scores == [A]
    assert isinstance(install.games[0].lines[3].entry, Hand)


@pytest.mark.parametrize(
    "edited", [[A[0], OTHER, *A[2:6]], [*A[:2], OTHER, *A[2:6]], [A[0], *A[2:6]]]
)
@pytest.mark.parametrize("answer", ["update", "new"])
def test_a_game_edited_in_the_file_is_asked_about(install, edited, answer):
    install.take(sheet(A[:6]))
    with pytest.raises(Unsettled, match="here already, but for hand"):
        install.take(sheet(edited))
    install.take(sheet(edited), edited=answer)
    assert install.scores == {"update": [edited], "new": [A[:6], edited]}[answer]
    assert install.take(sheet(edited)).adds_nothing


def test_an_edit_in_the_file_can_be_passed_over_and_never_beats_a_correction(install):
    install.take(sheet(A[:5]))
    install.take(sheet([OTHER, *A[1:6]]), edited="keep")
    install.correct(0, 2, C[0])
    (game,) = install.take(sheet([OTHER, C[1], *A[2:6]]), edited="update").games
    assert game.remarks == ("It was corrected here too, and stays as it is here.",)
    assert install.scores == [[A[0], C[0], *A[2:6]]]


@pytest.mark.parametrize("edited", [[*A[:2], OTHER, *A[2:5]], [A[0], *A[2:7]]])
def test_passing_over_a_row_put_in_or_taken_out_neither_doubles_nor_skips_a_hand(install, edited):
    install.take(sheet(A[:5]))
    (game,) = install.take(sheet(edited), edited="keep").games
    assert ("gone on differently" in game.remarks[0], install.scores) == (True, [A[:5]])


def test_a_longer_game_whose_totals_row_is_off_is_asked_about(install):
    install.take(sheet(A[:3]))
    data = text(NAMES, *A, ("Total", 47, 109, 29, 50)).encode()
    with pytest.raises(Unsettled, match="but for its totals"):
        install.take(data, keep_impossible=True)
    install.take(data, keep_impossible=True, edited="update")
    assert [game.sheet.totals for game in install.games] == [(47, 109, 29, 50)]


@pytest.mark.parametrize(
    ("hands", "action"), [(B, HERE), (B[:2], HERE), ([*B, A[0]], "continued by 1 hand")]
)
def test_a_game_that_was_scored_here_on_the_same_day_is_not_added_again(install, hands, action):
    day = install.preview(b"2025-11-07\n" + sheet(B)).games[0].day
    table = starting.new_game([Player(new_id(), name) for name in NAMES], HouseRules(), 0)
    with writing(install.db):
        write(install.db, Edit(replace(table, day=day), "Game started"), None)
    for points in B:
        install.play(0, points)
    assert install.actions(b"2025-11-07\n" + sheet(hands)) == [action]


def test_two_names_of_one_player_cannot_share_a_table(install):
    install.take(sheet(B))
    player_settings.update_player(install.db, install.player("Bob"), "Robert", False)
    with pytest.raises(Refusal, match="Bob and Robert are both Robert here"):
        install.take(sheet(A, names=("Ann", "Bob", "Robert", "Dev")))


def test_the_backup_after_an_import_has_its_games_and_still_checks_the_others(install):
    install.take(sheet(A))
    assert count_games(next(install.data_dir.backups.iterdir())) == 1
    install.db.execute("UPDATE lines SET entry = 'garbled' WHERE position = 0")
    install.db.conn.commit()
    install.take(sheet(C, names=("Eve", "Fay", "Gus", "Hal")))
    assert "There is damage in" in last_failure(install.data_dir)


def test_a_game_that_was_read_with_an_absent_player_on_0_is_not_doubled(install):
    data = text((*NAMES, "Eve"), (47, 109, 29, 49, 0)).encode()
    install.take(data, zeros="scored")
    with pytest.raises(Unsettled, match="as played by Ann, Bob, Zoë, Dev and Eve"):
        install.take(data, zeros="absent")


@pytest.mark.parametrize("names", [("Red", "Blue", "Green", "Gold"), ("Red", *NAMES[1:])])
def test_the_same_hands_under_other_names_are_asked_about(install, names):
    install.take(sheet(A, names=names))
    with pytest.raises(Unsettled, match="as played by Red, B"):
        install.take(sheet(A))
    assert install.take(sheet(A), edited="keep").adds_nothing
    assert install.actions(sheet(A), edited="new") == ["new"]


def test_a_misnamed_game_that_was_deleted_does_not_hold_up_the_right_one(install):
    install.take(sheet(A, names=("Red", "Blue", "Green", "Gold")))
    install.do(0, "delete")
    assert install.actions(sheet(A)) == ["new"]


def test_an_imported_game_that_someone_then_joined_is_exported_and_left_alone(tmp_path):
    with Install(tmp_path / "home") as home, Install(tmp_path / "other") as other:
        home.take(sheet(A[:2]))
        home.do(0, "leave-or-join", name="Eli")
        (game,) = home.take(sheet(A[:3])).games
        assert (game.action, "gone on differently" in game.remarks[0]) == (HERE, True)
        other.take(home.export())
        assert other.export() == home.export()
