"""Seeded random games, under all house rules together."""

from hypothesis import strategies as st

from scorekeeper.hearts.checks import entered_hand
from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.hearts.rules import CHOICES, SWITCHES, HouseRules
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import Game, Line, Player

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eli", "Farah")

house_rules = st.builds(
    HouseRules,
    target=st.sampled_from((25, 26, 39, 50, 52, 100)),
    sun=st.sampled_from((0, 27, 52, 200)),
    **{name: st.booleans() for name in SWITCHES},
    **{name: st.sampled_from(allowed) for name, allowed in CHOICES.items()},
)


def game_of(*entries, seats=4, **rules):
    table = tuple(Player(name.lower(), name) for name in NAMES[:seats])
    hands = [Hand(entry) if isinstance(entry, tuple) else entry for entry in entries]
    lines = tuple(Line(str(at), entry) for at, entry in enumerate(hands))
    return Game("game", table, HouseRules(**rules), lines)


def random_hand(game, chance):
    seats = range(len(game.players))
    points = [0] * len(seats)
    for worth in chance.choice([(26,), (13, 13), (13, 5, 4, 3, 1), (13, *[1] * 13), (20, 6)]):
        points[chance.choice(seats)] += worth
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
    game = game_of(seats=draw(st.integers(3, 6)), **draw(house_rules).as_dict())
    for at in range(draw(st.integers(1, 20))):
        if game.sheet.over:
            break
        revoke = Adjustment(chance.randrange(len(game.players)), chance.choice((-7, 13)), "Revoke")
        entry = revoke if chance.random() < 0.1 else random_hand(game, chance)
        game = game.with_line(Line(str(at), entry))
    return game
