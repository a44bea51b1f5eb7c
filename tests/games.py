"""Seeded random games, under all house rules together."""

from dataclasses import replace

from hypothesis import strategies as st

from scorekeeper.actions.backups import wait_for_backups
from scorekeeper.actions.commit import Batch, commit
from scorekeeper.actions.editing import Operation
from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.checks import entered_hand
from scorekeeper.hearts.entries import Adjustment, Hand, SeatChange, Written
from scorekeeper.hearts.passing import DIRECTIONS, Turn
from scorekeeper.hearts.rules import RULES, HouseRules
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import Game, Line, Player, new_id, now

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eli", "Farah", "Gus", "Hana")

# Values for the rules that are numbers, chosen so that games end and totals land on the target.
NUMBERS = {
    "target": (25, 26, 39, 50, 52, 100),
    "sun": (0, 27, 52, 200),
    "jack_value": (1, 5, 10, 50),
    "no_tricks_value": (1, 3, 5, 26),
    "hand_limit": (0, 0, 0, 1, 4, 8),
}


def random_rules(chance):
    """Every declared rule gets a value. A number that is not in NUMBERS gets one of its ends."""

    def values(name, rule):
        return NUMBERS.get(name) or rule.span or tuple(rule.options) or (False, True)

    return HouseRules(**{name: chance.choice(values(name, rule)) for name, rule in RULES.items()})


def game_of(*entries, seats=4, **rules):
    table = tuple(Player(name.lower(), name) for name in NAMES[:seats])
    hands = [Hand(entry) if isinstance(entry, tuple) else entry for entry in entries]
    lines = tuple(Line(str(at), entry) for at, entry in enumerate(hands))
    return Game("game", table, HouseRules(**rules), lines)


def operate(db, game_id, kind, **fields):
    """Commits one operation, as a form does, and gives the game."""
    operation = Operation(new_id(), kind, now(), Fields(fields, "fields"))
    game = commit(db, Batch(game_id, [operation])).game
    wait_for_backups()
    return game


def random_points(columns, seats, chance):
    points = [0] * columns
    for worth in chance.choice([(26,), (13, 13), (13, 5, 4, 3, 1), (13, *[1] * 13), (20, 6)]):
        points[chance.choice(seats)] += worth
    return points


def random_hand(game, chance):
    seats = game.sheet.present
    points = random_points(len(game.players), seats, chance)
    sun = 26 in points and chance.random() < 0.3
    jack = points.index(26) if sun else chance.choice(seats)
    trickless = tuple(s for s in seats if not points[s] and s != jack and chance.random() < 0.4)
    way = None
    if 26 in points:
        way = chance.choice(moon_ways(game.rules, game.sheet.totals[points.index(26)], sun))
    hand = Hand(tuple(points), jack=jack, no_tricks=trickless, sun=sun, moon=way)
    return entered_hand(hand, game.names, game.rules, game.sheet.totals)


@st.composite
def games(draw):
    chance = draw(st.randoms(use_true_random=True))
    game = game_of(seats=draw(st.integers(3, 6)), **random_rules(chance).as_dict())
    for at in range(draw(st.integers(1, 20))):
        if game.sheet.over:
            break
        entry = _revoke(game, chance) if chance.random() < 0.1 else random_hand(game, chance)
        game = game.with_line(Line(str(at), entry))
    return game


def random_game(chance):
    """With all that a sheet can hold. Lowering the target afterwards may leave hands uncounted."""
    rules, seats = random_rules(chance).as_dict(), chance.randint(3, 6)
    game = replace(game_of(seats=seats, **rules), dealer=chance.randrange(seats))
    for at in range(chance.randrange(12)):
        if game.sheet.over:
            break
        seated, luck = game.sheet.seated, chance.random()
        if luck < 0.05:
            entry = _revoke(game, chance)
        elif luck < 0.08:
            entry = Written(
                tuple(chance.randrange(9) * (s in seated) for s in range(len(game.names)))
            )
        elif luck < 0.16 and len(game.names) < len(NAMES):
            game, entry = _seat_change(game, chance)
        else:
            entry = random_hand(game, chance)
        game = game.with_line(Line(f"line{at:02}", entry))
        if chance.random() < 0.1:
            turn = Turn(
                game.sheet.upcoming.number, chance.choice(DIRECTIONS), chance.choice(seated)
            )
            game = replace(game, set_turns=(*game.set_turns, turn))
    target = chance.choice((25, *[game.rules.target] * 4))
    game = replace(game, rules=replace(game.rules, target=target), called=chance.random() < 0.1)
    return game.reseated(chance.sample(range(len(game.names)), len(game.names)))


def _revoke(game, chance):
    seat, points = chance.choice(game.sheet.seated), chance.choice((-7, 13))
    return Adjustment(seat, points, "Revoke", ends_hand=chance.random() < 0.5)


def _seat_change(game, chance):
    seated, newest = game.sheet.seated, len(game.names)
    leaves = chance.choice(seated) if len(seated) == 6 or chance.random() < 0.5 else None
    if leaves is not None and len(seated) > 3 and chance.random() < 0.5:
        return game, SeatChange(leaves)
    joins = chance.choice([seat for seat in range(newest + 1) if seat not in seated])
    game = game.with_player(Player("new", NAMES[newest])) if joins == newest else game
    takes_over = leaves is not None and chance.random() < 0.5
    return game, SeatChange(leaves, joins, None if takes_over else chance.randrange(25))
