import random
from dataclasses import replace

from hypothesis import HealthCheck, given, settings

from scorekeeper.actions.editing import Edit, write
from scorekeeper.formats.json_out import entry_json
from scorekeeper.model import new_id
from scorekeeper.store import games as stored
from scorekeeper.store import players
from scorekeeper.store.connection import writing
from tests.effort import rounds
from tests.games import games, operate, random_hand


@settings(max_examples=rounds(20), suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(games())
def test_undo_restores_the_sheet_exactly_and_putting_back_redoes_it(db, game):
    with writing(db):
        table = players.identified(db, game.players)
        game = replace(game, id=new_id(), players=table, lines=game.lines[:-1])
        game = write(db, Edit(game, "Made"), None)
    assert stored.load(db, game.id) == game

    hand = random_hand(game, random.Random(len(game.lines)))
    saved = operate(
        db, game.id, "hand", **entry_json(hand) | {"moon": hand.moon and str(hand.moon)}
    )
    assert saved.sheet != game.sheet
    operate(db, game.id, "undo")
    assert stored.load(db, game.id).sheet == game.sheet
    operate(db, game.id, "put-back", line=saved.lines[-1].id)
    assert stored.load(db, game.id).sheet == saved.sheet
