"""Random sheets with what families add to them. Each is read rightly or asked about."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

import pytest

from scorekeeper.hearts.refusal import Refusal
from tests.effort import rounds
from tests.importer import random_logs
from tests.importer.random_games import random_points
from tests.importer.samples import issues_in, read, running, text

PEOPLE = ("Ann", "Bob", "Zoë", "Dev", "Eve", "Max")
TITLES = ("Hearts at the lake", "Welcome to 221 Baker St", "Room 101", "Up to 60 guests", "Finals")
SHEETS = rounds(20)


@dataclass
class Played:
    day: date
    names: list
    hands: list = field(default_factory=list)

    @property
    def totals(self):
        return dict(zip(self.names, running(self.hands)[-1], strict=True))


def random_games(chance, people, count):
    day, games = date(2015, 1, 13), []
    for _ in range(count):
        day += timedelta(chance.choice([0, 31, 200]))
        absent = chance.choice([None, *people]) if len(people) > 4 else None
        game = Played(day, [name for name in people if name != absent])
        while not game.hands or not is_won(list(game.totals.values())):
            points = random_points(chance, len(game.names))
            game.hands.append(tuple(26 - n for n in points) if 26 in points else points)
        games.append(game)
    return games


def is_won(totals):
    return max(totals) >= 100 and totals.count(min(totals)) == 1


def summary_row(chance, people, games):
    """A label or none, and one figure for each person."""
    own = [[game.totals[name] for game in games if name in game.names] for name in people]
    wins = [sum(min(g.totals, key=g.totals.get) == name for g in games) for name in people]
    figures = {
        "Total": [sum(each) for each in own],
        "Wins": wins,
        "Games": [len(each) for each in own],
        "Average": [sum(each) // max(len(each), 1) for each in own],
        "Lowest": [min(each, default=0) for each in own],
        "Highest": [max(each, default=0) for each in own],
    }
    label = chance.choice(list(figures))
    return (chance.choice([label, "", "", str(games[-1].day.year)]), *figures[label])


def date_cell(games, at, again):
    return (
        again if again is not None and at and games[at - 1].day == games[at].day else games[at].day
    )


def log_of_results(chance, people):
    games = random_games(chance, people, chance.randint(4, 14))
    away, again = chance.choice(["", "-", "x", "DNP", "n/a", 0]), chance.choice([None, "", '"'])
    rows, since = [*[(chance.choice(TITLES),), ()][: chance.randrange(3)], ("Date", *people)], 0
    for at, game in enumerate(games):
        cells = [game.totals.get(name, away) for name in people]
        rows.append((date_cell(games, at, again) if at > since else game.day, *cells))
        if at > since and chance.random() < 0.25:
            over = games[chance.choice([0, since]) : at + 1]
            rows += [()] * chance.randrange(2) + [summary_row(chance, people, over)]
            rows += [()] * chance.randrange(2)
            since = at + 1
    return rows, games


def pad_of_hands(chance, people):
    games = random_games(chance, people, chance.randint(1, 4))
    away, written = chance.choice(["", "-", "x", 0]), chance.choice([list, running])
    is_blocks, again = chance.random() < 0.5, chance.choice(["", '"'])
    rows = [] if is_blocks else [("Date", *people)]
    for at, game in enumerate(games):
        if is_blocks:
            rows += [(f"{chance.choice(TITLES)} {game.day:%d %b %Y}",), ("", *people)]
        for number, hand in enumerate(written(game.hands)):
            own = dict(zip(game.names, hand, strict=True))
            day = again if number else date_cell(games, at, again)
            rows.append(("" if is_blocks else day, *(own.get(name, away) for name in people)))
        if chance.random() < 0.4:
            rows.append((chance.choice(["Total", ""]), *(game.totals.get(n, away) for n in people)))
        rows += [()] * (1 if not is_blocks else chance.randrange(2))
    if len(games) > 1 and chance.random() < 0.7:
        rows.append(summary_row(chance, people, games))
    return rows, games


def is_right_or_asked(data, games):
    """Fails if the sheet is misread in silence. Gives whether it was read with no question."""
    try:
        parsed = read(data)
    except Refusal:
        return False
    if any(issue.choice == "zeros" for issue in issues_in(parsed)):
        has_a_zero = any(0 in game.totals.values() for game in games)
        parsed = read(data, zeros="scored" if has_a_zero else "absent")
    # Someone who wins their only game is asked about, unless they are known here.
    known = {name for game in games for name in game.names}
    if any(issue.unless_known not in known for issue in issues_in(parsed)):
        return False
    found = [each.game for each in parsed.games]
    assert [
        (game.day, dict(zip(game.names, game.sheet.totals, strict=True)), game.sheet.over)
        for game in found
    ] == [(game.day, game.totals, True) for game in games], data
    return True


def random_sheet(layout, seed):
    chance = Random(seed)
    rows, games = layout(chance, PEOPLE[: chance.randint(4, 6)])
    if layout is log_of_results and chance.random() < 0.2:
        at = chance.randrange(len(rows))
        rows[at] = (*rows[at], *[""] * chance.randrange(2), chance.choice(random_logs.STRAYS))
    return text(*rows, separator=chance.choice(",;\t")), games


def random_log(seed, is_messy):
    chance = Random(seed)
    people = chance.sample(random_logs.PEOPLE, chance.randint(3, 6))
    games = random_games(chance, people, chance.randint(1, 6))
    return random_logs.typed_log(chance, games, is_messy), games


@pytest.mark.parametrize("layout", [log_of_results, pad_of_hands])
def test_no_sheet_is_misread_in_silence_and_most_need_no_answer(layout):
    taken = [is_right_or_asked(*random_sheet(layout, seed)) for seed in range(SHEETS)]
    assert sum(taken) > SHEETS / 2


def test_a_clean_typed_log_is_taken_with_no_question():
    for seed in range(SHEETS):
        data, games = random_log(seed, is_messy=False)
        assert is_right_or_asked(data, games), data


def test_a_messy_typed_log_is_right_or_asked_about():
    taken = [is_right_or_asked(*random_log(seed, is_messy=True)) for seed in range(SHEETS)]
    assert not all(taken)
