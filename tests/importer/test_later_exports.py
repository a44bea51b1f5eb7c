"""Importing an export of games that are here already, and have gone on elsewhere."""

import pytest

from scorekeeper.actions import player_settings
from scorekeeper.store import journal
from tests.importer.install import Install, Unsettled
from tests.importer.samples import A, B, sheet

OTHER = (13, 0, 13, 0)


@pytest.fixture
def home(tmp_path):
    with Install(tmp_path / "home") as install:
        install.take(sheet(A[:3]))
        yield install


@pytest.fixture
def other(tmp_path, home):
    with Install(tmp_path / "other") as install:
        install.take(home.export())
        yield install


def log_of(install):
    return journal.changes(install.db, install.games[0].id)


def test_it_brings_the_corrections_made_since_and_an_earlier_one_undoes_none(home, other):
    earlier, log = home.export(), log_of(other)
    home.correct(0, 1, OTHER)
    home.do(0, "remove", line=home.games[0].lines[-1].id)
    home.do(0, "details", note="At the lake")
    other.take(home.export())
    assert (other.scores, other.games[0].note) == ([[OTHER, A[1]]], "At the lake")
    assert other.actions(earlier) == home.actions(earlier) == ["already here"]
    other.undo()
    assert (other.scores, other.games[0].note, log_of(other)) == ([list(A[:3])], "", log)


def test_it_brings_changes_of_players_and_a_deletion(home, other):
    (before,) = other.games
    home.do(0, "player", seat=0, name="Chrissie")
    home.do(0, "leave-or-join", name="Eli")
    home.play(0, (1, 2, 3, 4, 16))
    home.do(0, "delete")
    other.take(home.export())
    (there,), (here,) = home.games, other.games
    assert (here.names, here.lines, here.binned) == (there.names, there.lines, True)
    other.undo()
    (back,) = other.games
    assert (back.shown.sheet.totals, back.binned) == (before.sheet.totals, False)
    assert back.names == before.names


def test_one_after_another_brings_every_change_with_its_history_either_way(home, other):
    changes = (
        lambda install: install.play(0, A[3]),
        lambda install: install.correct(0, 1, OTHER[::-1] if install is other else OTHER),
        lambda install: install.do(0, "undo"),
        lambda install: install.do(0, "delete"),
        lambda install: install.do(0, "restore"),
    )
    for there, here in ((home, other), (other, home)):
        for change in changes:
            change(there)
            here.take(there.export())
            assert here.exported()["games"] == there.exported()["games"]
            assert log_of(here) == log_of(there)


def test_each_of_them_can_be_undone_in_turn(home, other):
    states = []
    for hand in A[3:5]:
        states.append(other.exported()["games"])
        home.play(0, hand)
        home.correct(0, 1, hand)
        other.take(home.export())
    for state in reversed(states):
        other.undo()
        assert other.exported()["games"] == state


def test_a_merge_of_two_players_here_outlasts_a_rename_there_and_holds_up_no_correction(
    home, other
):
    other.take(sheet(B, names=("Annie", "Eve", "Fay", "Gus")))
    player_settings.merge_players(other.db, other.player("Ann"), other.player("Annie"))
    player_settings.update_player(home.db, home.player("Ann"), "Gran", False)
    home.play(0, A[3])
    home.correct(0, 1, OTHER)
    other.take(home.export())
    assert (other.games[0].names[0], other.scores[0]) == ("Annie", [OTHER, *A[1:4]])


def test_a_group_that_was_given_on_import_stays(home, tmp_path):
    with Install(tmp_path / "club") as club:
        club.take(home.export(), group="Lake")
        home.play(0, A[3])
        club.take(home.export())
        assert (club.scores, club.games[0].group) == (home.scores, "Lake")


def test_changes_that_cancel_out_do_not_hold_up_the_next(home, other):
    home.do(0, "delete")
    home.do(0, "restore")
    other.take(home.export())
    other.correct(0, 1, OTHER)
    home.take(other.export())
    assert home.scores == other.scores


@pytest.mark.parametrize("answer", ["update", "keep", "new"])
def test_where_both_have_changed_it_one_is_chosen_once_and_the_other_kept(home, other, answer):
    other.correct(0, 1, OTHER)
    home.play(0, A[3])
    before, sheets = other.export(), [[OTHER, *A[1:3]], list(A[:4])]
    with pytest.raises(Unsettled, match="another sheet here"):
        other.take(home.export())
    other.take(home.export(), edited=answer)
    assert other.scores == (sheets[::-1] if answer == "update" else sheets)
    assert [game.binned for game in other.games] == [False, answer != "new"]
    assert other.take(home.export()).adds_nothing
    other.undo()
    assert other.export() == before


def test_where_both_only_added_the_longer_is_taken_and_each_detail_from_who_set_it(home, other):
    other.play(0, A[3])
    other.do(0, "details", note="At the lake")
    for hand in A[3:5]:
        home.play(0, hand)
    home.do(0, "rules", target=200)
    other.take(home.export())
    (game,) = other.games
    assert (other.scores, game.note, game.rules.target) == (home.scores, "At the lake", 200)


def test_a_hand_that_was_undone_here_does_not_come_back_unasked(home, other):
    other.do(0, "undo")
    home.play(0, A[3])
    with pytest.raises(Unsettled):
        other.take(home.export())
