"""Knowing a game again by the rows that it came from, and bringing it up to date with them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.formats.parsed import Scores, Source
from scorekeeper.hearts.rules import MIN_SEATS, HouseRules
from scorekeeper.importer.scoring import evened, with_every_hand_counted
from scorekeeper.model import MAX_HANDS, Change, Game, first_order

PARTED = "It has gone on differently here and in the file, so it is left as it is here."
CORRECTED_HERE = "It was corrected here too, and stays as it is here."

_FIRST_HANDS = 3  # an edited game still has one of its first three rows
_MOST = 40  # games compared for each sign
_FEW_GAMES = 20
_NO_CHANCE = 5  # hands that two games never have alike


class Likeness(IntEnum):
    """How a game in a file stands to one imported before, the closest first."""

    SAME = 0
    GROWN = 1  # also from a bare result to its hands
    EARLIER = 2  # the file is from before the game grew
    EDITED = 3
    RENAMED = 4  # the same hands under other names, as when the names were misread


@dataclass(frozen=True)
class Match:
    game_id: str
    likeness: Likeness


class _Outline(NamedTuple):
    """A source with its players' spellings and the order of their columns taken out."""

    table: tuple[str, ...]
    rows: tuple[Scores, ...]
    day: date | None
    is_result: bool
    totals: Scores


def match_games(
    found: Mapping[int, Source], known: Mapping[str, Source], who: Callable[[str], str]
) -> dict[int, Match]:
    """Pairs each known game with one in the file at most. `who` tells a name's player."""
    if not known:
        return {}
    outlines = {at: _outline(source, who) for at, source in found.items()}
    free = {game_id: _outline(source, who) for game_id, source in known.items()}
    games_at = Counter(each.table for each in free.values())
    alike: dict[_Outline, deque[str]] = defaultdict(deque)
    for game_id, each in free.items():
        alike[each].append(game_id)
    matches = {}
    for at, each in outlines.items():
        if alike.get(each):
            matches[at] = Match(alike[each].popleft(), Likeness.SAME)
            del free[matches[at].game_id]
    rest = {at: each for at, each in outlines.items() if at not in matches}
    for _, likeness, _, at, game_id in sorted(_near_pairs(rest, free, games_at)):
        if at not in matches and game_id in free:
            matches[at] = Match(game_id, likeness)
            del free[game_id]
    by_hands = {
        _nameless(known[id_]): id_ for id_, old in free.items() if len(old.rows) >= _NO_CHANCE
    }
    for at in (at for at in rest if at not in matches) if by_hands else ():
        game_id = by_hands.pop(_nameless(found[at]), "")
        if game_id and len({*rest[at].table} - {*free[game_id].table}) > 1:
            matches[at] = Match(game_id, Likeness.RENAMED)
    return matches


def _nameless(source: Source) -> object:
    return source.day, source.rows


def _outline(source: Source, who: Callable[[str], str]) -> _Outline:
    """Whoever has only zeros is left out too, since they may have been read as absent or not."""
    seats = [at for at, own in enumerate(zip(*source.rows, strict=True)) if any(own)]
    if len(seats) < MIN_SEATS or not (source.result_only or len(source.rows) >= _NO_CHANCE):
        seats = [*range(len(source.names))]
    table, order = zip(*sorted((who(source.names[at]), at) for at in seats), strict=True)
    rows = tuple(tuple(row[at] for at in order) for row in source.rows)
    totals = tuple(map(sum, zip(*rows, [source.evened[at] for at in order], strict=True)))
    return _Outline(table, rows, source.day, source.result_only, totals)


def _near_pairs(
    found: Mapping[int, _Outline], known: Mapping[str, _Outline], games_at: Counter[tuple[str, ...]]
) -> Iterator[tuple[bool, Likeness, int, int, str]]:
    """Each begins with whether the two have different dates, so that those sort last."""
    alike: dict[object, dict[date | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    for game_id, old in known.items():
        for sign in _signs(old):
            alike[sign][old.day].append(game_id)
    for at, new in found.items():
        candidates: set[str] = set()
        for sign in _signs(new):
            days = alike.get(sign, {})
            nearest = chain(
                days.get(new.day, []), days.get(None, []), *islice(days.values(), _MOST)
            )
            candidates.update(islice(nearest, _MOST))
        for game_id in candidates:
            old = known[game_id]
            likeness, shared = _likeness(old, new), min(len(old.rows), len(new.rows))
            redated = bool(old.day and new.day and old.day != new.day)
            # Among many games, some begin with the same hand by chance.
            by_chance = shared == 1 and not new.is_result
            if redated:
                fits = likeness not in (None, Likeness.EDITED) and not by_chance
            else:
                by_chance = by_chance and likeness is Likeness.EARLIER and not (new.day and old.day)
                fits = not (by_chance and games_at[new.table] > _FEW_GAMES)
            if likeness is not None and fits:
                yield redated, likeness, -shared, at, game_id


def _signs(game: _Outline) -> set[object]:
    """Two versions of one game share one of these: an opening, or most of a result."""
    totals = game.totals
    but_one = {(seat, totals[:seat] + totals[seat + 1 :]) for seat in range(len(totals))}
    signs = {*game.rows[:_FIRST_HANDS], game.rows[:2], ("totals", totals)}
    return {(game.table, sign) for sign in (signs | but_one if game.is_result else signs)}


def _likeness(old: _Outline, new: _Outline) -> Likeness | None:
    if not (old.is_result or new.is_result):
        return _likeness_of_hands(old.rows, new.rows)
    differing = sum(one != other for one, other in zip(old.totals, new.totals, strict=True))
    if old.is_result and new.is_result:
        return {0: Likeness.SAME, 1: Likeness.EDITED}.get(differing)
    return None if differing else Likeness.GROWN if old.is_result else Likeness.EARLIER


def _likeness_of_hands(old: tuple[Scores, ...], new: tuple[Scores, ...]) -> Likeness | None:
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


@dataclass
class Continued:
    game: Game
    source: Source | None
    hands: set[int] = field(default_factory=set)  # those of the file that were taken, from 0
    remarks: list[str] = field(default_factory=list)
    log: Sequence[Change] = ()  # what was done to it elsewhere, if `game` is the file's as a whole


def reordered(source: Source, order: Sequence[int]) -> Source:
    return replace(
        source,
        names=tuple(source.names[at] for at in order),
        rows=tuple(tuple(row[at] for at in order) for row in source.rows),
        evened=tuple(source.evened[at] for at in order),
    )


def scores_in_first_seats(game: Game) -> dict[str, Scores]:
    """What each hand on the sheet scored, by its line's id."""
    order = first_order(game.seating)
    rows = zip(game.standing_lines, game.sheet.rows, strict=True)
    return {line.id: tuple(row.scores[at] for at in order) for line, row in rows if line.is_hand}


def edited_hands(here: Game, old: Source, new: Source) -> list[int]:
    """The hands that the file has changed since it was imported, to other than they are here."""
    scores = scores_in_first_seats(here)
    return [
        at
        for at, line_id in enumerate(old.line_ids)
        if (row := new.rows[at] if at < len(new.rows) else None) != old.rows[at]
        and row != scores.get(line_id)
    ]


def brought_up_to_date(
    here: Game, old: Source, found: Game, new: Source, update: bool
) -> Continued:
    """A game gets the hands that the file has gained. With `update`, an edited one is taken whole.

    `found` and `new` are in the seat order of `old`.
    """
    found, source = found.reseated(here.seating), replace(new, names=old.names, day=old.day)
    if not (old.result_only or (update and edited_hands(here, old, new))):
        return _with_new_hands(here, old, found, source)
    totals = tuple(map(sum, zip(*old.rows, old.evened, strict=True)))
    rows = tuple(scores_in_first_seats(here).values()) or (totals,)
    if new.result_only and (not update or here.lines == found.lines):
        return Continued(here, None)
    if (rows, here.sheet.totals) != (old.rows, tuple(totals[at] for at in here.seating)):
        return Continued(here, None, remarks=[CORRECTED_HERE])
    rules = here.rules if new.result_only else _rules(here.rules, old.rules, new.rules)
    called = found.called or (old.result_only and not found.sheet.over)
    game = replace(here, lines=found.lines, rules=rules, called=called)
    return Continued(game, source, set(range(len(new.rows))))


def _with_new_hands(here: Game, old: Source, found: Game, new: Source) -> Continued:
    scores = scores_in_first_seats(here)
    played_here = [line_id for line_id in scores if line_id not in old.line_ids]
    rows, count = new.rows[len(old.rows) :], len(old.rows) + len(played_here)
    if any(scores[line_id] != row for line_id, row in zip(played_here, rows, strict=False)):
        return Continued(here, None, remarks=[PARTED])
    added = found.hand_lines[count:]
    if not added:
        return Continued(here, None)
    if len(here.hand_lines) + len(added) > MAX_HANDS:
        return Continued(here, None, remarks=[f"It would pass {MAX_HANDS} hands, so it is left."])
    rules, lines = _rules(here.rules, old.rules, new.rules), (*here.lines, *added)
    by = tuple(new.evened[first] - old.evened[first] for first in here.seating)
    game = evened(replace(here, lines=lines, rules=rules, called=found.called), by)
    source = replace(new, line_ids=(*old.line_ids, *played_here, *(line.id for line in added)))
    made = Continued(game, source, set(range(count, len(new.rows))))
    if all(row.counted for row in found.sheet.rows):
        made.game, assumed = with_every_hand_counted(game)
        made.remarks += assumed
    return made


def _rules(here: HouseRules, old: HouseRules, new: HouseRules) -> HouseRules:
    """The rules as they are here, but for those that the new rows have shown to be otherwise."""
    was = old.as_dict()
    shown = {name: value for name, value in new.as_dict().items() if value != was[name]}
    return HouseRules.from_dict(here.as_dict() | shown)
