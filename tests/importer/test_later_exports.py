"""Importing an export of games that are here already, and have gone on elsewhere."""

import pytest

from scorekeeper.actions import player_settings
from scorekeeper.actions.editing import Conflict
from scorekeeper.importer.matching import PARTED
from scorekeeper.store import journal
from tests.importer.install import Install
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
    home.do(0, "undo")
    home.do(0, "details", note="At the lake")
    other.take(home.export())
    assert (other.scores, other.games[0].note) == ([[OTHER, A[1]]], "At the lake")
    assert other.actions(earlier) == home.actions(earlier) == ["already here"]
    other.undo()
    assert (other.scores, other.games[0].note, log_of(other)) == ([list(A[:3])], "", log)


@pytest.mark.parametrize("plays_on", [False, True])
def test_it_brings_changes_of_players_and_a_deletion(home, other, plays_on):
    (before,) = other.games
    home.do(0, "player", seat=0, name="Chrissie")
    home.do(0, "leave-or-join", name="Eli")
    home.play(0, (1, 2, 3, 4, 16))
    home.do(0, "delete")
    other.take(home.export())
    (there,), (here,) = home.games, other.games
    assert (here.names, here.lines, here.binned) == (there.names, there.lines, True)
    if plays_on:
        other.do(0, "restore")
    other.undo_knowingly()
    (back,) = other.games
    assert (back.shown.sheet.totals, back.binned) == (before.sheet.totals, False)
    assert plays_on or back.names == before.names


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


def test_a_merge_of_two_players_here_outlasts_a_rename_there(home, other):
    other.take(sheet(B, names=("Annie", "Eve", "Fay", "Gus")))
    player_settings.merge_players(other.db, other.player("Ann"), other.player("Annie"))
    player_settings.update_player(home.db, home.player("Ann"), "Gran", False)
    home.play(0, A[3])
    (game,) = other.take(home.export()).games
    assert (other.games[0].names[0], game.remarks) == ("Annie", (PARTED,))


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


def test_where_both_have_changed_it_the_new_hands_come_and_the_difference_is_said(home, other):
    other.correct(0, 1, OTHER)
    home.play(0, A[3])
    (game,) = other.take(home.export()).games
    assert other.scores == [[OTHER, *A[1:4]]]
    assert "Its totals are different here, and stay so." in game.remarks


@pytest.mark.parametrize("how", ["entered again", "put in first"])
def test_a_sheet_that_has_not_just_grown_is_then_left_as_it_is(home, other, how):
    other.do(0, "details", note="At the lake")
    if how == "entered again":
        home.do(0, "undo")
    before = home.games[0].lines[0].id if how == "put in first" else None
    home.do(0, "hand", points=list(OTHER), before=before)
    (game,) = other.take(home.export()).games
    assert (other.scores, game.remarks) == ([list(A[:3])], (PARTED,))


@pytest.mark.parametrize(
    ("kind", "fields", "said"),
    [
        ("player", {"seat": 0, "name": "Gran"}, "Its totals are"),
        ("details", {"day": "2024-01-02"}, "Its date or other details are"),
        ("call", {}, "Its date or other details are"),
        ("delete", {}, "Its date or other details are"),
    ],
)
def test_and_so_is_any_other_difference_said(home, other, kind, fields, said):
    other.correct(0, 1, OTHER)
    other.correct(0, 1, A[0])
    earlier = home.export()
    home.do(0, kind, **fields)
    assert other.take(home.export()).games[0].remarks == (f"{said} different here, and stay so.",)
    other.do(0, "details", note="At the lake")
    assert other.take(earlier).games[0].remarks == ()


def test_undoing_it_here_takes_nothing_from_where_it_came_from(home, other):
    home.correct(0, 1, OTHER)
    other.take(home.export())
    other.play(0, A[3])
    other.undo_knowingly()
    home.take(other.export())
    assert home.scores == [[OTHER, *A[1:4]]]


@pytest.mark.parametrize(
    ("change", "hand"), [({"name": "Eli"}, (2, 2, 2, 0, 20)), ({"leaves": 3}, (26, 0, 0, 0))]
)
def test_undoing_it_keeps_a_change_of_players_that_was_played_on(home, other, change, hand):
    home.do(0, "leave-or-join", **change)
    other.take(home.export())
    other.play(0, hand)
    totals = other.games[0].sheet.totals
    other.undo_knowingly()
    assert other.games[0].sheet.totals == totals


def test_an_undo_that_would_leave_an_impossible_sheet_is_refused(home, other):
    home.do(0, "leave-or-join", name="Eli")
    home.play(0, (2, 2, 2, 0, 20))
    other.take(home.export())
    home.do(0, "undo")
    home.do(0, "undo")
    other.take(home.export())
    other.do(0, "adjust", seat=0, points=5)
    before = other.export()
    with pytest.raises(Conflict, match="Eli was not at the table for hand 4"):
        other.undo_knowingly()
    assert other.export() == before
