"""Knowing a game again by the rows that it came from, and bringing it up to date with them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.formats.parsed import Scores, Source
from scorekeeper.hearts.entries import Entry
from scorekeeper.hearts.rules import MIN_SEATS, HouseRules
from scorekeeper.importer.scoring import evened, with_every_hand_counted
from scorekeeper.model import MAX_HANDS, Change, Game, Line, first_order, new_id

PARTED = "It has gone on differently here and in the file, so it is left as it is here."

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


def continue_sheet(here: Game, old: Source, found: Game, new: Source, update: bool) -> Continued:
    """`found` and `new` are in the seat order of `old`. With `update`, edited hands come in too."""
    entries = [line.entry.reseated(here.seating) for line in found.hand_lines]
    scores = scores_in_first_seats(here)
    made = Continued(here, None)
    for at in edited_hands(here, old, new) if update else ():
        line = here.line(old.line_ids[at])
        if line is None or scores.get(line.id) != old.rows[at]:
            made.remarks.append(f"Hand {at + 1} was corrected here too, and stays as it is here.")
        elif at < len(entries):
            made.game = made.game.with_line(replace(line, entry=entries[at]))
            made.hands.add(at)
        else:
            made.game = made.game.with_line(replace(line, removed=True))
    line_ids = list(old.line_ids[: len(new.rows)])
    played_here = [line_id for line_id in scores if line_id not in old.line_ids]
    for at in range(len(old.rows), len(new.rows)):
        if not played_here:
            line_ids.append(_append(made, entries[at], at))
        elif scores[played_here[0]] == new.rows[at]:
            line_ids.append(played_here.pop(0))
        else:
            return Continued(here, None, remarks=[PARTED])
    if made.game == here:
        return made
    made.source = replace(new, names=old.names, day=old.day, line_ids=tuple(line_ids))
    by = tuple(new.evened[first] - old.evened[first] for first in here.seating)
    made.game = evened(replace(made.game, rules=_rules(here.rules, old.rules, new.rules)), by)
    return _ended(made, here, found)


def continue_result(here: Game, old: Source, found: Game, new: Source, update: bool) -> Continued:
    """Puts the file's hands, or with `update` its other totals, in the place of a bare result."""
    found = found.reseated(here.seating)
    if new.result_only and (not update or here.lines == found.lines):
        return Continued(here, None)
    if not here.result_only or here.sheet.totals != tuple(old.rows[0][at] for at in here.seating):
        return Continued(
            here, None, remarks=["It was corrected here too, and stays as it is here."]
        )
    rules = here.rules if new.result_only else found.rules
    game = replace(
        here, lines=found.lines, rules=rules, called=not found.sheet.over or found.called
    )
    source = replace(new, names=old.names, day=old.day)
    return Continued(game, source, set(range(len(new.rows))))


def continue_export(here: Game, found: Game) -> Continued:
    """Adds the lines that the game has gained in the install that it was exported from."""
    if here.result_only or found.result_only:
        return Continued(here, None)
    known = {line.id for line in here.lines}
    gained = [line for line in found.standing_lines if line.id not in known]
    made = Continued(here, None)
    if not gained:
        return made
    earlier = {line.id for line in found.standing_lines[: -len(gained)]}
    has_only_grown = {line.id for line in here.standing_lines} <= earlier <= known
    seated = [player.id for player in found.players]
    if not has_only_grown or sorted(seated) != sorted(player.id for player in here.players):
        return Continued(here, None, remarks=[PARTED])
    order = [seated.index(player.id) for player in here.players]
    lines = (replace(line, entry=line.entry.reseated(order)) for line in gained)
    made.game = replace(here, lines=(*here.lines, *lines))
    made.hands = {at for at, line in enumerate(found.hand_lines) if line.id not in known}
    return _ended(made, here, found)


def _append(made: Continued, entry: Entry, at: int) -> str:
    line = Line(new_id(), entry)
    made.game = replace(made.game, lines=(*made.game.lines, line))
    made.hands.add(at)
    return line.id


def _rules(here: HouseRules, old: HouseRules, new: HouseRules) -> HouseRules:
    """The rules as they are here, but for those that the new rows have shown to be otherwise."""
    was = old.as_dict()
    shown = {name: value for name, value in new.as_dict().items() if value != was[name]}
    return HouseRules.from_dict(here.as_dict() | shown)


def _ended(made: Continued, here: Game, found: Game) -> Continued:
    if len(made.game.hand_lines) > MAX_HANDS:
        return Continued(here, None, remarks=[f"It would pass {MAX_HANDS} hands, so it is left."])
    made.game = replace(made.game, called=found.called)
    if all(row.counted for row in found.sheet.rows):
        made.game, assumed = with_every_hand_counted(made.game)
        made.remarks += assumed
    return made
