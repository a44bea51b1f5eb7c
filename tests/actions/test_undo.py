import random
from dataclasses import replace

from hypothesis import HealthCheck, given, settings

from scorekeeper.actions import corrections, hands
from scorekeeper.actions.editing import Edit, write
from scorekeeper.model import new_id
from scorekeeper.store import games as stored
from scorekeeper.store import players
from scorekeeper.store.connection import writing
from tests.games import games, random_hand


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(games())
def test_undo_restores_the_sheet_exactly_and_putting_back_redoes_it(db, game):
    with writing(db):
        table = tuple(players.named_or_new(db, name) for name in game.names)
        game = replace(game, id=new_id(), players=table, lines=game.lines[:-1])
        game = write(db, Edit(game, "Made"), None)
    assert stored.load(db, game.id) == game

    hand = corrections.SentHand(random_hand(game, random.Random(len(game.lines))), game.seating)
    saved = hands.record_hand(db, game.id, new_id(), hand, hands.place_after(game)).game
    assert saved.sheet != game.sheet
    corrections.undo(db, game.id, new_id(), None, None)
    assert stored.load(db, game.id).sheet == game.sheet
    corrections.put_back(db, game.id, new_id(), saved.lines[-1].id)
    assert stored.load(db, game.id).sheet == saved.sheet
