"""Random score sheets in every layout, with the games that they hold."""

from dataclasses import dataclass
from datetime import date, timedelta

from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.scoring import score
from scorekeeper.importer.words import ROLES
from tests.importer.random_games import random_hand
from tests.importer.samples import running

PLAIN = ("Ann", "Bob", "Zoë", "Dev", "Eve", "Fay")
KEYWORDS = sorted(word.title() for word in {*ROLES, "max", "min", "may", "june", "april", "name"})


@dataclass
class Sheet:
    rows: list
    names: tuple
    totals: list  # each game's, after each hand


def random_names(chance, keywords):
    names = list(PLAIN[: chance.randint(3, 6)])
    words = chance.sample(KEYWORDS, chance.randint(1, len(names)) if keywords else 0)
    for seat, word in zip(chance.sample(range(len(names)), len(words)), words, strict=True):
        names[seat] = word
    return tuple(names)


def random_scores(chance, rules, seats, miscounts):
    """A game to 100 in which everyone scores. From the third hand on, some are miscounted."""
    rows = []
    while (
        len(rows) < 4 or max(running(rows)[-1]) < 100 or not all(map(any, zip(*rows, strict=True)))
    ):
        row = list(score(random_hand(chance, rules, [0] * seats), rules))
        if len(rows) > 1 and chance.random() < miscounts:
            row[chance.randrange(seats)] += chance.choice([1, 2, 3])
        rows.append(tuple(row))
    return rows


def random_sheet(chance, keywords=False, miscounts=0.0):
    names = random_names(chance, keywords)
    rules = HouseRules(
        moon=chance.choice(["add", "add", "subtract", "choose"]),
        jack=chance.random() < 0.2,
        no_tricks=chance.random() < 0.2,
    )
    games = [
        random_scores(chance, rules, len(names), miscounts) for _ in range(chance.randint(1, 3))
    ]
    days = [date(2024, 3, 9) + timedelta(7 * at) for at in range(len(games))]
    layout, written = (
        chance.choice([blocks, one_table, down, listed]),
        chance.choice([list, running]),
    )
    rows = layout(chance, names, list(zip(days, games, strict=True)), written)
    return Sheet(rows, names, [running(game) for game in games])


def some(chance, *options):
    return [option for option in options if chance.random() < 0.35]


def blocks(chance, names, games, written):
    before, after = some(chance, "Hand", "Dealer", "Pass"), some(chance, "Check", "Beers")
    has = some(chance, "title", "total", "average", "gap", "winner", "underneath")
    rows = []
    for day, hands in games:
        rows += [(f"At the lake, {day:%d %b %Y}",)] * ("title" in has) + [(*before, *names, *after)]
        for at, (hand, totals) in enumerate(zip(written(hands), running(hands), strict=True)):
            cells = {
                "Hand": at + 1,
                "Dealer": names[at % len(names)],
                "Pass": ["left", "hold"][at % 2],
            }
            cells |= {"Check": sum(hands[at]), "Beers": 2 + at // 2}
            rows.append((*map(cells.get, before), *hand, *map(cells.get, after)))
            if "underneath" in has and written is list:
                rows.append((*[""] * len(before), *totals))
        if before:
            blank = [""] * (len(before) - 1)
            rows += [("Total", *blank, *totals)] * ("total" in has and "underneath" not in has)
            rows += [("Average", *blank, *(n // len(hands) + 0.5 for n in totals))] * (
                "average" in has
            )
        rows += [(f"Winner: {names[totals.index(min(totals))]}",)] * ("winner" in has)
        rows += [()] * ("gap" in has)
    return rows


def one_table(chance, names, games, written):
    before = some(chance, "Game", "Date", "Hand") or ["Game"]
    rows = [(*before, *names)]
    for number, (day, hands) in enumerate(games, 1):
        for at, hand in enumerate(written(hands), 1):
            rows.append((*map({"Game": number, "Date": day, "Hand": at}.get, before), *hand))
    return rows


def down(chance, names, games, written):
    label, has = chance.choice(["{}", "Hand {}", "R{}"]), some(chance, "total", "gap")
    rows = []
    for _, hands in games:
        numbers = [label.format(at) for at in range(1, len(hands) + 1)]
        last = [running(hands)[-1]] * ("total" in has)
        rows += [("Player", *numbers, *["Total"] * len(last))]
        rows += [*zip(names, *written(hands), *last, strict=True), *[()] * ("gap" in has)]
    return rows


def listed(chance, names, games, written):
    headings = ["Hand", "Player", "Value", *some(chance, "Game", "Date", "Beers")]
    chance.shuffle(headings)
    rows = [headings]
    for number, (day, hands) in enumerate(games, 1):
        for at, hand in enumerate(written(hands), 1):
            for name, value in zip(names, hand, strict=True):
                cells = {"Game": number, "Date": day, "Hand": at, "Player": name, "Value": value}
                rows.append([cells.get(heading, 2) for heading in headings])
    return rows
