"""Knowing the games of a sheet again, by the rows that they were first imported from."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.exchange.records import Scores, Source

_OPENING = 3  # an edited game still has one of its first three rows
_MOST_COMPARED = 40
_FEW_GAMES = 20


class Likeness(IntEnum):
    """How a game in a file stands to one imported before, the closest first."""

    SAME = 0
    GROWN = 1
    EARLIER = 2  # the file is from before the game grew
    EDITED = 3


@dataclass(frozen=True)
class Match:
    game_id: str
    likeness: Likeness


class _Print(NamedTuple):
    """A source with its players' spellings and the order of their columns taken out."""

    table: tuple[str, ...]
    rows: tuple[Scores, ...]
    day: date | None


def match_games(
    found: Mapping[int, Source], known: Mapping[str, Source], who: Callable[[str], str]
) -> dict[int, Match]:
    """Pairs each known game with one in the file at most. `who` tells a name's player."""
    if not known:
        return {}
    prints = {at: _print(source, who) for at, source in found.items()}
    free = {game_id: _print(source, who) for game_id, source in known.items()}
    games_at = Counter(each.table for each in free.values())
    alike: dict[_Print, deque[str]] = defaultdict(deque)
    for game_id, each in free.items():
        alike[each].append(game_id)
    matches = {}
    for at, each in prints.items():
        if alike.get(each):
            matches[at] = Match(alike[each].popleft(), Likeness.SAME)
            del free[matches[at].game_id]
    rest = {at: each for at, each in prints.items() if at not in matches}
    for likeness, _, at, game_id in sorted(_near_pairs(rest, free, games_at)):
        if at not in matches and game_id in free:
            matches[at] = Match(game_id, likeness)
            del free[game_id]
    return matches


def _print(source: Source, who: Callable[[str], str]) -> _Print:
    table, order = zip(
        *sorted((who(name), at) for at, name in enumerate(source.names)), strict=True
    )
    return _Print(table, tuple(tuple([row[at] for at in order]) for row in source.rows), source.day)


def _near_pairs(
    found: Mapping[int, _Print], known: Mapping[str, _Print], games_at: Counter[tuple[str, ...]]
) -> Iterator[tuple[Likeness, int, int, str]]:
    opening: dict[object, dict[date | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    for game_id, old in known.items():
        for row in set(old.rows[:_OPENING]):
            opening[old.table, row][old.day].append(game_id)
    for at, new in found.items():
        candidates: set[str] = set()
        for row in new.rows[:_OPENING]:
            days = opening.get((new.table, row), {})
            lists = [days.get(new.day, []), days.get(None, [])] if new.day else days.values()
            candidates.update(islice(chain.from_iterable(lists), _MOST_COMPARED))
        for game_id in candidates:
            old = known[game_id]
            likeness = _likeness(old.rows, new.rows)
            shared = min(len(old.rows), len(new.rows))
            # Among many games, some begin with the same hand by chance.
            by_chance = likeness is Likeness.EARLIER and shared == 1 and not (new.day and old.day)
            if likeness is not None and not (by_chance and games_at[new.table] > _FEW_GAMES):
                yield likeness, -shared, at, game_id


def _likeness(old: tuple[Scores, ...], new: tuple[Scores, ...]) -> Likeness | None:
    pairs = list(zip(old, new, strict=False))
    differing = [at for at, (one, other) in enumerate(pairs) if one != other]
    if not differing:
        longer = Likeness.GROWN if len(new) > len(old) else Likeness.EARLIER
        return Likeness.SAME if len(new) == len(old) else longer
    if len(differing) <= 2 and len(pairs) >= 3 * len(differing):
        return Likeness.EDITED
    at = differing[0]
    put_in = new[at + 1 : len(old) + 1] == old[at:]
    taken_out = new[at : len(old) - 1] == old[at + 1 :]
    return Likeness.EDITED if (put_in or taken_out) and len(old) > 3 else None
