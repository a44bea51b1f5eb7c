"""Each player's chance to win, from playing the game out many times with everyone equally good."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import add
from statistics import fmean
from typing import NamedTuple

from scorekeeper.hearts.entries import HAND_POINTS, QUEEN_POINTS, Hand
from scorekeeper.hearts.rules import HouseRules, MoonWay, Ties
from scorekeeper.hearts.scoring import moon_ways, score
from scorekeeper.hearts.sheet import Row, Sheet, lowest, totals_after
from scorekeeper.model import Game

# With these, four players' scores are spread like those of one family's real games, which
# kmaurinjones published.
QUEEN_TAKERS_HEARTS = 0.35  # how likely they are to take a lot of hearts, where others have 1
MOONS_AMONG_FOUR = 0.1  # of all hands. More players shoot fewer.
# These two are guesses.
SUNS = 0.05  # of moons
NO_TRICK = 0.4  # of those who take no points

DEALS = 600  # each of which goes to every seat in turn
GAMES = 2000
MOST_DRAWS = 20_000  # for all those games, so that long ones take no more time
MOST_DRAWS_A_GAME = 60  # under some rules totals fall, and a game might never end
STRETCH = 10  # hands that are drawn as one, while the end is far off
LONG_ODDS = 10  # percent

Totals = tuple[int, ...]


class Deal(NamedTuple):
    scores: Totals
    shooter: int | None
    sun: bool
    subtracted: Totals  # the scores, if the shooter chooses to subtract


def chances(rules: HouseRules, sheet: Sheet) -> dict[int, float]:
    """By seat, in a running game. They add up to 1, so a shared win is split."""
    return _by_seat(rules, sheet.totals, sheet.seated, sheet.hands_counted, sheet.playing_off)


def long_odds(game: Game, winner: int) -> tuple[int, int] | None:
    """A winner's smallest percentage and the hand that it came after, if under LONG_ODDS."""

    def chance_after(row: Row, number: int, share_of_work: float = 1) -> int:
        playing_off = max(row.totals[seat] for seat in row.seated) >= game.rules.target
        by_seat = _by_seat(game.rules, row.totals, row.seated, number, playing_off, share_of_work)
        return whole_percent(by_seat[winner])

    # A rough look passes over most hands in a twentieth of the time.
    close_calls = [
        (chance_after(row, number), number)
        for number, row in enumerate(game.sheet.hands[: game.sheet.hands_counted - 1], 1)
        if winner in row.seated and chance_after(row, number, 0.05) < 2 * LONG_ODDS
    ]
    return min((each for each in close_calls if each[0] < LONG_ODDS), default=None)


def whole_percent(chance: float) -> int:
    """Never 0 or 100, since nothing is certain while a game runs."""
    return min(99, max(1, round(chance * 100)))


def _by_seat(
    rules: HouseRules,
    totals: Totals,
    seated: tuple[int, ...],
    hands_played: int,
    playing_off: bool,
    share_of_work: float = 1,
) -> dict[int, float]:
    to_play = max(1, rules.hand_limit - hands_played) if rules.hand_limit else None
    in_order = tuple(sorted(totals[seat] for seat in seated))
    by_total = _by_total(rules, in_order, 1 if playing_off else to_play, share_of_work)
    return {seat: by_total[totals[seat]] for seat in seated}


@lru_cache(maxsize=1024)
def _by_total(
    rules: HouseRules, totals: Totals, to_play: int | None, share_of_work: float
) -> dict[int, float]:
    """From totals in rising order. Luck in the draw never favours a higher or an equal total."""
    hands, stretches = _draws(rules, len(totals))
    to_come = iter(hands), iter(stretches)
    wins, games, draws = [0.0] * len(totals), 0, 0
    while games < GAMES * share_of_work and draws < MOST_DRAWS * share_of_work:
        winners, drawn = _played_out(rules, totals, to_play, *to_come)
        games, draws = games + 1, draws + drawn
        for seat in winners:
            wins[seat] += 1 / len(winners)
    if not rules.exact_reset:  # under which a higher total really can be the better one
        wins.sort(reverse=True)
    return {
        total: fmean(won for won, own in zip(wins, totals, strict=True) if own == total) / games
        for total in totals
    }


def _played_out(
    rules: HouseRules,
    totals: Totals,
    to_play: int | None,
    hands: Iterator[Deal],
    stretches: Iterator[Totals],
) -> tuple[tuple[int, ...], int]:
    """The winners of one game, and how many draws it took."""
    target, highest = rules.target, max(totals)
    far_off = target - STRETCH * QUEEN_POINTS
    remaining = STRETCH * MOST_DRAWS_A_GAME if to_play is None else to_play
    drawn = 0
    while drawn < MOST_DRAWS_A_GAME:
        drawn += 1
        if highest < far_off and remaining > STRETCH:
            scores, remaining = next(stretches), remaining - STRETCH
        else:
            deal, remaining = next(hands), remaining - 1
            scores = deal.scores if deal.shooter is None else _moon(rules, totals, deal)
        before, totals = totals, tuple(map(add, totals, scores))
        highest = max(totals)
        if highest >= target and rules.exact_reset:  # the slower sum, only where it can differ
            totals, _ = totals_after(before, scores, rules, may_reset=True)
            highest = max(totals)
        if highest >= target:
            remaining = 0
        if remaining <= 0 and (rules.ties == Ties.SHARE or totals.count(min(totals)) == 1):
            break
    return lowest(totals), drawn


def _moon(rules: HouseRules, totals: Totals, deal: Deal) -> Totals:
    """A shooter who may choose adds if that makes them lowest, and otherwise plays for time."""
    if deal.scores == deal.subtracted or deal.shooter is None:
        return deal.scores
    may_subtract = MoonWay.SUBTRACT in moon_ways(rules, totals[deal.shooter], deal.sun)
    is_lowest = deal.shooter in lowest(tuple(map(add, totals, deal.scores)))
    return deal.subtracted if may_subtract and not is_lowest else deal.scores


@lru_cache(maxsize=8)
def _draws(rules: HouseRules, seats: int) -> tuple[list[Deal], list[Totals]]:
    """Hands, and the scores of stretches of hands, in an order that is always the same."""
    luck = random.Random(0)
    moons = round(DEALS * MOONS_AMONG_FOUR * 4 / seats)
    deals = []
    for number in range(DEALS):
        hand = _dealt(luck, seats, moon=number < moons, sun=number < moons * SUNS)
        scores, subtracted = (score(replace(hand, moon=way), rules) for way in MoonWay)
        for by in range(seats):
            shooter = None if hand.shooter is None else (hand.shooter - by) % seats
            deals.append(Deal(_turned(scores, by), shooter, hand.sun, _turned(subtracted, by)))
    stretches = []
    for _ in range(DEALS):
        rows = (deal.scores for deal in luck.choices(deals, k=STRETCH))
        summed = tuple(map(sum, zip(*rows, strict=True)))
        stretches += [_turned(summed, by) for by in range(seats)]
    enough = MOST_DRAWS + MOST_DRAWS_A_GAME
    return luck.choices(deals, k=enough), luck.choices(stretches, k=enough)


def _dealt(luck: random.Random, seats: int, moon: bool, sun: bool) -> Hand:
    """The first seat takes the queen, and the hearts fall in three lots."""
    points = [0] * seats
    points[0] = HAND_POINTS if moon else QUEEN_POINTS
    if not moon:
        hearts = HAND_POINTS - QUEEN_POINTS
        cuts = sorted(luck.sample(range(1, hearts), 2))
        takers = luck.choices(range(seats), [QUEEN_TAKERS_HEARTS, *[1] * (seats - 1)], k=3)
        for taker, (start, end) in zip(takers, pairwise([0, *cuts, hearts]), strict=True):
            points[taker] += end - start
    jack = 0 if sun else luck.randrange(seats)
    pointless = (seat for seat in range(seats) if not points[seat] and seat != jack)
    no_tricks = tuple(seat for seat in pointless if luck.random() < NO_TRICK)
    return Hand(tuple(points), jack=jack, no_tricks=no_tricks, sun=sun)


def _turned(scores: Totals, by: int) -> Totals:
    return scores[by:] + scores[:by]
