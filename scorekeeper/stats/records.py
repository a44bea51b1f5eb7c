"""Moons and records. Those set in one game compare only games of the same kind."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import compress

from scorekeeper.hearts.rules import RULES, HouseRules
from scorekeeper.model import Listing, Player


@dataclass(frozen=True)
class Record:
    """A best figure, with all who share it and the game in which it was first set."""

    value: int
    holders: list[Player]
    game: Listing | None


@dataclass(frozen=True)
class Kind:
    """Games at one size of table under the same scoring rules, played in full."""

    seats: int
    rules: HouseRules
    lowest_win: Record | None
    comeback: Record | None
    moons: Record | None


@dataclass
class Moons:
    """One player's, suns included. They keep those of a game that they went on to leave."""

    player: Player
    games: list[tuple[Listing, int]] = field(default_factory=list)  # each with how many
    total: int = 0
    suns: int = 0


def played_in_full(game: Listing) -> bool:
    """From zero to its end, so that its totals can be compared with another game's."""
    return not (game.summary.called or game.summary.head_start)


def same_kind(one: Listing, other: Listing) -> bool:
    """A bare result's rules are not known, so it is of every kind with as many players."""
    if not (played_in_full(one) and played_in_full(other)) or len(one.players) != len(
        other.players
    ):
        return False
    is_bare = one.summary.result_only or other.summary.result_only
    return is_bare or _scoring_rules(one.rules) == _scoring_rules(other.rules)


def most_played(games: Sequence[Listing]) -> Kind | None:
    """Bare results count as in `same_kind`."""
    alike: dict[tuple[int, HouseRules], list[Listing]] = defaultdict(list)
    results: dict[int, list[Listing]] = defaultdict(list)
    for game in filter(played_in_full, games):
        seats = len(game.players)
        own = alike[seats, _scoring_rules(game.rules)]
        (results[seats] if game.summary.result_only else own).append(game)
    if not alike:
        return None
    seats, rules = max(alike, key=lambda kind: len(alike[kind]) + len(results[kind[0]]))
    played = sorted(results[seats] + alike[seats, rules], key=lambda game: game.day or date.min)
    wins = [(game, seat) for game in played for seat in game.summary.winners]
    totals = ((g.summary.totals[seat], g.players[seat], g) for g, seat in wins)
    deficits = ((g.summary.behind[seat], g.players[seat], g) for g, seat in wins)
    moons = (
        (n, g.players[seat], g) for g in played for seat, n in enumerate(g.summary.moons) if n > 1
    )
    return Kind(
        seats,
        rules,
        lowest_win=best(min, totals),
        comeback=best(max, (each for each in deficits if each[0])),
        moons=best(max, moons),
    )


def moons_by_player(games: Sequence[Listing]) -> dict[str, Moons]:
    """By player id, of those who shot any."""
    found: dict[str, Moons] = {}
    for game in games:
        for player, shot, suns in zip(
            game.players, game.summary.moons, game.summary.suns, strict=True
        ):
            if shot:
                moons = found.setdefault(player.id, Moons(player))
                moons.games.append((game, shot))
                moons.total += shot
                moons.suns += suns
    return found


def last_moon(games: Sequence[Listing]) -> Record | None:
    """Everyone who shot one in the last game that had any."""
    for game in reversed(games):
        if shooters := list(compress(game.players, game.summary.moons)):
            return Record(len(shooters), shooters, game)
    return None


@lru_cache
def _scoring_rules(rules: HouseRules) -> HouseRules:
    """The rules that move totals. Passing, ties and the rest make no other kind of game."""
    in_effect = rules.in_effect().items()
    return HouseRules.from_dict({name: value for name, value in in_effect if RULES[name].scores})


def best(
    pick: Callable[[list[int]], int], tries: Iterable[tuple[int, Player, Listing | None]]
) -> Record | None:
    tried = list(tries)
    if not tried:
        return None
    best = pick([value for value, _, _ in tried])
    _, players, games = zip(*(each for each in tried if each[0] == best), strict=True)
    return Record(best, list(dict.fromkeys(players)), games[0])
