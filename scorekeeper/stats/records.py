"""Records. Those set in one game compare only games of the same kind."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.hearts.rules import RULES, HouseRules
from scorekeeper.model import Listing, Player
from scorekeeper.stats.standings import Standing


@dataclass(frozen=True)
class Record:
    """A best figure, with all who share it and the game in which each first set it."""

    value: int
    holders: tuple[tuple[Player, Listing | None], ...]


@dataclass(frozen=True)
class Kind:
    """Games at one size of table under the same scoring rules, played from zero to their end."""

    seats: int
    rules: HouseRules
    games: int
    lowest_win: Record | None
    comeback: Record | None
    moons: Record | None


def longest_streak(standings: Sequence[Standing]) -> Record | None:
    return _best(max, ((s.best_streak, s.player, None) for s in standings if s.best_streak > 1))


def most_moons(standings: Sequence[Standing]) -> Record | None:
    return _best(max, ((s.moons, s.player, None) for s in standings if s.moons))


def by_kind(games: Sequence[Listing]) -> list[Kind]:
    """The most played kind first."""
    scoring = {rules: _scoring(rules) for rules in {game.rules for game in games}}
    alike = defaultdict(list)
    for game in games:
        summary = game.summary
        stopped_early = summary.result_only and max(summary.totals) < game.rules.target
        if not (summary.called or summary.head_start or stopped_early):
            alike[len(game.players), scoring[game.rules]].append(game)
    kinds = [_kind(seats, rules, played) for (seats, rules), played in alike.items()]
    return sorted(kinds, key=lambda kind: -kind.games)


def _scoring(rules: HouseRules) -> HouseRules:
    """The rules that move totals. Passing, ties and the rest make no other kind of game."""
    in_effect = rules.in_effect().items()
    return HouseRules.from_dict({name: value for name, value in in_effect if RULES[name].scores})


def _kind(seats: int, rules: HouseRules, games: Sequence[Listing]) -> Kind:
    wins = [(game, seat) for game in games for seat in game.summary.winners]
    totals = ((g.summary.totals[seat], g.players[seat], g) for g, seat in wins)
    deficits = ((g.summary.behind[seat], g.players[seat], g) for g, seat in wins)
    moons = ((n, g.players[seat], g) for g in games for seat, n in enumerate(g.summary.moons))
    return Kind(
        seats,
        rules,
        len(games),
        lowest_win=_best(min, totals),
        comeback=_best(max, (each for each in deficits if each[0])),
        moons=_best(max, (each for each in moons if each[0])),
    )


def _best(
    pick: Callable[[list[int]], int], tries: Iterable[tuple[int, Player, Listing | None]]
) -> Record | None:
    tried = list(tries)
    if not tried:
        return None
    best = pick([value for value, _, _ in tried])
    holders: dict[Player, Listing | None] = {}
    for value, player, game in tried:
        if value == best:
            holders.setdefault(player, game)
    return Record(best, tuple(holders.items()))
