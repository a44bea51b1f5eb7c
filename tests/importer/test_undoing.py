import pytest

from scorekeeper.actions import player_settings
from scorekeeper.actions.editing import Conflict
from scorekeeper.store import journal
from tests.importer.samples import EXPORTS, A, B, C, sample, sheet

OTHER = (13, 0, 13, 0)
WITH_EVE = ("Ann", "Bob", "Zoë", "Eve")
EXPORT = (EXPORTS / "version-1.json").read_bytes()


@pytest.mark.parametrize(
    "data", [sheet(A, B) + sheet(C, names=WITH_EVE), sheet([*A, *B]), sheet(A[:3] + C[:1]), EXPORT]
)
def test_undoing_leaves_no_trace_and_the_file_imports_again(install, data):
    install.take(sheet(A[:3]))
    before = install.export()
    outcome = install.take(data).outcome
    results = journal.mark(install.db, journal.RESULTS)
    install.undo()
    assert install.export() == before
    assert journal.mark(install.db, journal.RESULTS) != results
    assert install.take(data).outcome == outcome


def test_undoing_a_mended_hand_brings_back_what_was_written(install):
    install.take(sample("miscount.csv"), keep_impossible=True)
    before = install.export()
    install.take(sample("points.csv"), edited="update")
    install.undo()
    assert install.export() == before


def test_players_stay_while_they_have_other_games(install):
    install.take(sheet(A))
    install.take(sheet(B, names=WITH_EVE))
    install.undo(0)
    assert [each["name"] for each in install.exported()["players"]] == ["Ann", "Bob", "Eve", "Zoë"]
    install.undo(0)
    assert install.exported()["players"] == []


def test_a_merge_or_a_new_name_is_no_work_on_a_game(install):
    install.take(sheet(A))
    install.take(sheet(B, names=WITH_EVE))
    player_settings.merge_players(install.db, install.player("Eve"), install.player("Dev"))
    player_settings.update_player(install.db, install.player("Ann"), "Anna", False)
    install.undo()
    assert install.scores == [A]


def test_an_import_that_a_later_one_continued_waits_for_it(install):
    install.take(sheet(A[:2]))
    install.take(sheet(A))
    with pytest.raises(Conflict, match="Undo that one first"):
        install.undo(0)
    install.undo()
    install.undo()
    assert install.games == []


def test_a_game_that_was_corrected_since_is_left_named_and_not_imported_twice(install):
    install.take(sheet(A, C))
    install.correct(0, 2, OTHER)
    (corrected, _) = install.games
    assert install.undo().left == install.games == [corrected]
    assert install.actions(sheet(A, C)) == ["already here", "new"]


def test_a_continued_game_that_was_played_on_since_is_left_whole(install):
    install.take(sheet(A[:2]))
    install.take(sheet(A[:3]))
    install.play(0, OTHER)
    install.undo()
    assert install.scores == [[*A[:3], OTHER]]


def test_putting_a_game_in_a_group_is_no_work_on_it(install):
    install.take(sheet(A[:2]))
    install.take(sheet(A, C))
    for at in (0, 1):
        install.do(at, "details", group="Club")
    install.undo()
    assert (install.scores, install.games[0].group) == ([A[:2]], "Club")
