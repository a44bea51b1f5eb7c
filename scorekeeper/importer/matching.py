"""Knowing a sheet's game again by its rows, though it may have grown or been edited since."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from scorekeeper.formats.parsed import Scores, Source

_FIRST_HANDS = 3  # an edited game still has one of its first three rows
_NO_CHANCE = 5  # hands that two games never have alike


class _Outline(NamedTuple):
    """A source with its players' spellings and the order of their columns taken out."""

    table: tuple[str, ...]
    rows: tuple[Scores, ...]
    totals: frozenset[tuple[str, int]]  # each with its player
    day: date | None
    is_result: bool


def match_games(
    found: Mapping[int, Source], known: Mapping[str, Source], who: Callable[[str], str]
) -> dict[int, str]:
    """Pairs each known game's id with one of the file at most. `who` tells a name's player."""
    if not known:
        return {}
    free = {game_id: _outline(source, who) for game_id, source in known.items()}
    equals = defaultdict(list)
    for game_id, old in free.items():
        equals[old].append(game_id)
    matches, rest = {}, {}
    for at, source in found.items():
        if ids := equals.get(new := _outline(source, who)):
            matches[at] = ids.pop(0)
            del free[matches[at]]
        else:
            rest[at] = new
    for _, at, game_id in sorted(_near_pairs(rest, free)):
        if at not in matches and game_id in free:
            matches[at] = game_id
            del free[game_id]
    return matches


def _outline(source: Source, who: Callable[[str], str]) -> _Outline:
    table, order = zip(
        *sorted((who(name), at) for at, name in enumerate(source.names)), strict=True
    )
    own = source.reseated(order)
    totals = frozenset(zip(table, map(sum, zip(*own.rows, own.evened, strict=True)), strict=True))
    return _Outline(table, own.rows, totals, own.day, own.result_only)


def _near_pairs(
    found: Mapping[int, _Outline], known: Mapping[str, _Outline]
) -> Iterator[tuple[tuple[int, ...], int, str]]:
    by_sign = defaultdict(list)
    for game_id, old in known.items():
        for sign in _signs(old):
            by_sign[sign].append(game_id)
    for at, new in found.items():
        for game_id in {each for sign in _signs(new) for each in by_sign.get(sign, ())}:
            if distance := _distance(known[game_id], new):
                yield distance, at, game_id


def _signs(game: _Outline) -> list[object]:
    """Two versions of one game share one of these, so no others need be compared."""
    if game.is_result:
        return [game.totals, *(game.totals - {one} for one in game.totals)]
    return [game.totals, _nameless(game), *((game.table, row) for row in game.rows[:_FIRST_HANDS])]


def _nameless(game: _Outline) -> object:
    """What is left if names were misread, or someone absent was read as scoring 0."""
    columns = tuple(sorted(filter(any, zip(*game.rows, strict=True))))
    return columns if len(game.rows) >= _NO_CHANCE else game


def _distance(old: _Outline, new: _Outline) -> tuple[int, ...] | None:
    """Of two that share a sign. It is least for the likeliest pair, and None for two games."""
    redated = bool(old.day and new.day and old.day != new.day)
    shared = min(len(old.rows), len(new.rows))
    if old.is_result or new.is_result:
        agrees, edited = old.totals == new.totals, old.is_result and new.is_result
    else:
        same_table = old.table == new.table
        # Among many days' games, some begin with the same hand by chance.
        agrees = (
            same_table and old.rows[:shared] == new.rows[:shared] and (shared > 1 or not redated)
        )
        edited = (same_table and _is_edit(old.rows, new.rows)) or _nameless(old) == _nameless(new)
    if agrees or (edited and not redated):
        return redated, not agrees, -shared, abs(len(old.rows) - len(new.rows))
    return None


def _is_edit(old: tuple[Scores, ...], new: tuple[Scores, ...]) -> bool:
    """Whether two hands at most differ, and a third at most, or one was put in or taken out."""
    pairs = list(zip(old, new, strict=False))
    differing = [at for at, (one, other) in enumerate(pairs) if one != other]
    if len(differing) <= min(2, len(pairs) / 3):
        return True
    at = differing[0]
    put_in = new[at + 1 : len(old) + 1] == old[at:]
    taken_out = new[at : len(old) - 1] == old[at + 1 :]
    return (put_in or taken_out) and len(old) > 3
