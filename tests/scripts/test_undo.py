"""Undo and Redo on a phone, with the computer and without."""

import random

import pytest

from scorekeeper.formats.json_out import game_json
from tests.effort import rounds
from tests.random_operations import random_operation, tried
from tests.scripts.evening import BY_THE_COMPUTER

ONE, TWO = (4, 13, 6, 3), (0, 22, 4, 0)


def shown(game):
    return game_json(game.shown)


@pytest.mark.parametrize("syncs", [0, 0.5, 1])
@pytest.mark.parametrize("seed", range(rounds(1)))
def test_each_random_change_is_reversed_exactly_and_brought_back(computer, seed, syncs):
    chance, game_id = random.Random(seed), computer.start(target="200")
    phone = computer.new_phone(game_id)

    def act(*words):
        refusal = phone.call("act", *words)
        if chance.random() < syncs:
            assert phone.sync().screen["waiting"] == 0
            assert shown(computer.games()[game_id]) == shown(phone.game)
        return refusal

    states = [shown(phone.game)]
    while len(states) < 16:
        kind, fields = random_operation(phone.game, chance)
        refusal, _ = tried(phone.game, {"id": "trying", "at": 0, "kind": kind, "fields": fields})
        if refusal or kind in (*BY_THE_COMPUTER, "undo", "restore"):
            continue
        assert act("perform", kind, fields) is None
        if shown(phone.game) != states[-1]:
            states.append(shown(phone.game))
            assert (act("goBack", "undo"), shown(phone.game)) == (None, states[-2]), kind
            assert (act("goBack", "redo"), shown(phone.game)) == (None, states[-1]), kind
    assert phone.sync().screen["waiting"] == 0
    assert shown(computer.games()[game_id]) == states[-1]


def test_with_no_computer_it_goes_back_through_what_came_with_the_game(computer):
    game_id = computer.start()
    phone = computer.new_phone(game_id).play(ONE, TWO)
    phone.call("act", "beginCorrection", phone.game.lines[0].id, False)
    phone.play(TWO).sync().network = "off"
    phone.reload()
    for totals in ((4, 35, 10, 3), ONE):
        phone.call("act", "goBack", "undo")
        assert phone.game.sheet.totals == totals
    phone.network = "on"
    phone.sync().call("act", "goBack", "redo")
    assert phone.sync().screen["notice"].startswith("Hand 2 redone.")
    assert computer.games()[game_id].sheet.totals == (4, 35, 10, 3)
