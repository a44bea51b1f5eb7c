"""Importing an export of games that are here already, and have gone on elsewhere."""

import pytest

from scorekeeper.actions import player_settings
from scorekeeper.importer.undo import plan_undo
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
    other.undo(seen=plan_undo(other.db, other.imports[-1]).seen)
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


def test_a_merge_of_two_players_here_is_no_work_on_their_games(home, other):
    other.take(sheet(B, names=("Annie", "Eve", "Fay", "Gus")))
    player_settings.merge_players(other.db, other.player("Ann"), other.player("Annie"))
    home.correct(0, 1, OTHER)
    other.take(home.export())
    assert (other.scores[0], other.games[0].names[0]) == (home.scores[0], "Annie")


def test_where_both_have_changed_it_the_new_hands_come_and_the_difference_is_said(home, other):
    other.correct(0, 1, OTHER)
    home.play(0, A[3])
    (game,) = other.take(home.export()).games
    assert other.scores == [[OTHER, *A[1:4]]]
    assert "Its totals are different here, and stay so." in game.remarks
