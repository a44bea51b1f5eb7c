"""A made-up season, the same for the same day."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from scorekeeper.actions.backups import prepare
from scorekeeper.actions.editing import Edit, write
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.checks import entered_hand
from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS, Hand
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.language import _
from scorekeeper.model import Game, Line, Player, new_id
from scorekeeper.store import players
from scorekeeper.store.connection import Db, opened, writing

# Each example player: how often they turn up, and how much they tend to take.
CAST = {
    "Ann": (9, 0.85),
    "Bob": (9, 1.2),
    "Cleo": (8, 0.75),
    "Dev": (8, 1.0),
    "Zoë": (4, 0.95),
    "李明": (3, 0.9),
    "Farah": (8, 0.8),
    "Gus": (6, 1.1),
    "Grandma Jo": (0.5, 0.7),
}
USUAL = HouseRules()
# Each group: who comes, and the rules that its games are drawn from.
GROUPS = {
    "Family": (
        ("Ann", "Bob", "Cleo", "Dev", "Zoë", "Grandma Jo"),
        (*[USUAL] * 7, HouseRules(target=50)),
    ),
    "Club": (
        ("Ann", "Dev", "Zoë", "李明", "Farah", "Gus"),
        (HouseRules(jack=True, moon="choose"),),
    ),
}
TONIGHT = 3  # finished games
NOTES = ("At the lake", "Bob’s birthday", "Power cut: played by candlelight", "New pack of cards")


def make_season(data_dir: DataDir, today: date, games: int = 80) -> None:
    """Finished games on weekly evenings, three of them today, and one that is still running.

    Every third evening is the club's. Eighty games reach back into a finished year.
    """
    chance = random.Random(28)
    prepare(data_dir)
    with opened(data_dir.database) as db, writing(db):
        for left in range(games, 0, -1):
            weeks = max(0, (left - TONIGHT) * 3 + 3) // 4
            group = "Club" if weeks % 3 == 1 else "Family"
            members, rules = GROUPS[group]
            day = today - timedelta(weeks=weeks)
            note = chance.choice(NOTES) if chance.random() < 0.12 else ""
            game = _seated(db, _who_turns_up(members, chance), chance.choice(rules), day, group)
            write(db, Edit(_played(replace(game, note=note), chance), _("Game made up")), None)
        running = _seated(db, list(CAST)[:4], USUAL, today, "Family")
        write(db, Edit(_played(running, chance, most_hands=5), _("Game made up")), None)


def _who_turns_up(members: Sequence[str], chance: random.Random) -> list[str]:
    keenest = sorted(members, key=lambda name: chance.expovariate(CAST[name][0]))
    return keenest[: chance.choice((3, 4, 4, 4, 4, 4, 5, 6))]


def _seated(db: Db, names: Sequence[str], rules: HouseRules, day: date, group: str) -> Game:
    table = players.identified(db, [Player("", name) for name in names])
    began = datetime.combine(day, time(0), UTC)
    return Game(new_id(), table, rules, day=day, started_at=began, group=group)


def _played(game: Game, chance: random.Random, most_hands: int = 100) -> Game:
    at = game.started_at
    while not game.sheet.over and len(game.lines) < most_hands:
        at = at and at + timedelta(seconds=chance.randint(200, 420))
        hand = entered_hand(_dealt(game, chance), game.names, game.rules, game.sheet.totals)
        game = game.with_line(Line(new_id(), hand, at))
    return game


def _dealt(game: Game, chance: random.Random) -> Hand:
    seats = range(len(game.players))
    greed = [CAST[name][1] for name in game.names]
    jack = chance.choice(seats)
    points = [0] * len(seats)
    if chance.random() < 0.05:
        points[chance.choices(seats, [1 / each for each in greed])[0]] = HAND_POINTS
    else:
        points[chance.choices(seats, greed)[0]] = QUEEN_POINTS
        for hearts in (4, 3, 2, 2, 1, 1):
            points[chance.choices(seats, greed)[0]] += hearts
    hand = Hand(tuple(points), jack=jack)
    if hand.shooter is None:
        return hand
    sun = chance.random() < 0.1
    way = chance.choice(moon_ways(game.rules, game.sheet.totals[hand.shooter], sun))
    return replace(hand, sun=sun, moon=way, jack=hand.shooter if sun else jack)
