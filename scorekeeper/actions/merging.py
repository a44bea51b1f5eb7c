"""Making one game of two that were compared. Whatever is not chosen stays, as a removed line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.actions.comparison import (
    Choice,
    Comparison,
    Doubt,
    Pairing,
    adds_hands,
    played_first,
)
from scorekeeper.hearts.checks import check_at_table
from scorekeeper.hearts.entries import SeatChange
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import RULE_NAMES, HouseRules
from scorekeeper.hearts.sheet import seated_after
from scorekeeper.model import MAX_HANDS, MAX_PLAYERS, Game, Line, Player, new_id

_SETTINGS = ("called", "binned", "day", "note", "group", "set_turns")


class Merge:
    """`rows` are those of the comparison, and then any doubts about the whole game."""

    def __init__(self, base: Game, mine: Game, theirs: Game, from_phone: bool) -> None:
        self.sent, self.stored = mine, theirs  # each with its own players, to show
        # A form's hand is meant to count even if the game has ended since the form was shown.
        last_hands = {line.id for line in mine.lines[len(base.lines) :] if line.is_hand}
        counted = mine.counted_ids | (last_hands if base.sheet.over else set())
        base, mine, theirs = _in_common_seats(base, mine, theirs)
        self.base, self.mine, self.theirs = base, mine, theirs
        comparison = Comparison(base, mine, theirs, from_phone)
        self.rows, self.is_restored = comparison.rows, comparison.is_restored
        self._reentries = comparison.my_reentries | comparison.their_reentries
        self._doubt_what_has_no_place(counted)
        if mine.called != theirs.called and not base.called:
            playing_on = Choice.THEIRS if mine.called else Choice.MINE
            if adds_hands(self.rows, playing_on):
                self.rows.append(Pairing(None, None, Choice.BOTH, Doubt.ENDED, theirs.id))
        if theirs.binned and not base.binned and not mine.binned and mine != base:
            self.rows.append(Pairing(None, None, Choice.MINE, Doubt.BINNED, theirs.id))

    @property
    def is_possible(self) -> bool:
        """Not if the two have seated more people than a game holds, or one person twice."""
        people = self.theirs.players
        return len({player.id for player in people}) == len(people) <= MAX_PLAYERS

    def game(self, choices: Mapping[str, str]) -> Game:
        """The game with these choices made, and the ready one in every other row."""
        return _without_impossible(self._as_chosen(choices))

    def left_off(self, choices: Mapping[str, str]) -> list[Line]:
        """The lines that these choices keep, and yet leave no place for."""
        wanted = self._as_chosen(choices)
        possible = _without_impossible(wanted).standing_lines
        return [line for line in wanted.standing_lines if line not in possible]

    def _as_chosen(self, choices: Mapping[str, str]) -> Game:
        base, mine, theirs = self.base, self.mine, self.theirs
        settings = _merged(_SETTINGS, base, mine, theirs)
        settings["rules"] = HouseRules(**_merged(RULE_NAMES, base.rules, mine.rules, theirs.rules))
        if mine.id != theirs.id:  # begun on two phones, of which only one may have named its group
            settings["group"] = settings["group"] or mine.group
        lines: list[Line] = []
        stands_for: dict[str, str] = {}  # for a line that both have, the id that it ends up under
        for row in self.rows:
            choice = chosen(row, choices)
            side = mine if choice is Choice.MINE else theirs
            if row.doubt is Doubt.ENDED and choice is not Choice.BOTH:
                settings["called"] = side.called
                if side.called:  # and so the hands that only the other has came after the end
                    alone = {r.lines[0].id for r in self.rows if len(r.lines) == 1}
                    later = {x.id for x in lines if x.id in alone and not side.line(x.id)}
                    lines = [replace(x, removed=True) if x.id in later else x for x in lines]
            elif row.doubt is Doubt.BINNED:
                settings["binned"] = side.binned
            elif row.lines:
                lines += self._lines_of(row, choice)
                if len(row.lines) == 2 and not row.has_rival_scores:
                    stands_for |= {line.id: lines[-1].id for line in row.lines}
        corrections = (x.id for x in lines if x.is_seat_change and x.id in self._reentries)
        stands_for |= {self._reentries[new]: new for new in corrections}
        if any(line.is_seat_change for line in lines):
            _keep_with_their_players(lines, theirs, mine, stands_for)
            _keep_with_their_players(lines, mine, theirs, stands_for)
        return replace(theirs, lines=tuple(lines), **settings)

    def seats_of(self, line: Line, own: Game) -> list[int]:
        """Those at the table for a line of `own`, which has seats for the other's newcomers too."""
        never_joined = (self.mine.latecomers | self.theirs.latecomers) - own.latecomers
        return [seat for seat in own.sheet_before(line).seated if seat not in never_joined]

    def same_as(self) -> dict[str, str]:
        """The stored lines that stand for those of mine which another phone entered too."""
        pairs = ((row.mine, row.theirs) for row in self.rows if not row.doubt)
        return {own.id: other.id for own, other in pairs if own and other and own.id != other.id}

    def _lines_of(self, row: Pairing, choice: Choice) -> list[Line]:
        mine, theirs = row.mine, row.theirs
        if mine is None or theirs is None:
            (line,) = row.lines
            taken = choice is (Choice.MINE if mine else Choice.THEIRS)
            return [line if taken else replace(line, removed=True)]
        if mine.id == theirs.id and (not row.doubt or mine.entry == theirs.entry):
            return [replace(mine, at=theirs.at) if choice is Choice.MINE else theirs]
        if not row.doubt:
            return [theirs]
        if mine.id == theirs.id and choice is Choice.MINE:  # the line keeps its id
            theirs = replace(theirs, id=new_id())
        elif self.theirs.line(mine.id):
            mine = replace(mine, id=new_id())
        if choice is Choice.BOTH:
            seen = self.base.line(theirs.id)
            return [mine, theirs] if played_first(mine, theirs) and not seen else [theirs, mine]
        taken_line, other = (mine, theirs) if choice is Choice.MINE else (theirs, mine)
        replaced = other.is_hand and not taken_line.removed
        return [replace(other, removed=True, replaced=replaced), taken_line]

    def _doubt_what_has_no_place(self, meant_to_count: frozenset[str]) -> None:
        ready = replace(self.game({}), called=False)
        counted = ready.counted_ids
        for row in self.rows:
            line = row.line_of(row.ready)
            if row.doubt or line is None or line.removed:
                continue
            is_new = row.theirs is None and line.id in meant_to_count
            if (is_new and line.id not in counted) or (ready.line(line.id) or line).removed:
                row.doubt = Doubt.NO_PLACE
                row.ready = Choice.THEIRS if row.ready is Choice.MINE else Choice.MINE


def chosen(row: Pairing, choices: Mapping[str, str]) -> Choice:
    choice = choices.get(row.key) if row.doubt else None
    return Choice(choice) if choice in row.choices else row.ready


def _merged(names: Sequence[str], base: object, mine: object, theirs: object) -> dict[str, Any]:
    """Each of these attributes as mine has it if it was changed here, and otherwise as stored."""
    changed = [name for name in names if getattr(mine, name) != getattr(base, name)]
    return {name: getattr(mine if name in changed else theirs, name) for name in names}


def _keep_with_their_players(
    lines: list[Line], own: Game, other: Game, stands_for: Mapping[str, str]
) -> None:
    """Scores that only `own` has were taken before any change of players that it didn't know of.

    So where such a change parts one from the line that it followed there, it moves to that line.
    """
    shared = {line.id for line in other.lines} | stands_for.keys()
    start = 0
    for line in own.lines:
        if line.is_seat_change and line.removed:
            continue
        at = [each.id for each in lines].index(stands_for.get(line.id, line.id))
        between = lines[min(start, at) : max(start, at)]
        is_parted = any(each.is_seat_change and not each.removed for each in between)
        if is_parted and line.id not in shared and not line.is_seat_change:
            moving, at = lines.pop(at), start - (at < start)
            lines.insert(at, moving)
        start = max(start, at + 1)


def _without_impossible(game: Game) -> Game:
    """Takes off any line that can't have happened with those who were then at the table."""
    seated = tuple(seat for seat in range(len(game.players)) if seat not in game.latecomers)
    lines, hands = [], 0
    for line in game.lines:
        if not line.removed:
            try:
                check_at_table(line.entry, seated, game.names, "that")
                hands += line.is_hand
                seated = seated_after(line.entry, seated)
            except Refusal:
                line = replace(line, removed=True)
        lines.append(replace(line, removed=True) if line.is_hand and hands > MAX_HANDS else line)
    return replace(game, lines=tuple(lines))


def _in_common_seats(base: Game, mine: Game, theirs: Game) -> tuple[Game, Game, Game]:
    """All three with everyone who sat on either side, in one order."""
    known = dict(zip(base.seating, base.players, strict=True))
    people = dict(zip(theirs.seating, theirs.players, strict=True))
    first_seats = _same_seats(mine, known, theirs)
    for first, player in sorted(zip(mine.seating, mine.players, strict=True)):
        is_new = first not in first_seats
        first_seats.setdefault(first, len(people))
        if is_new or known.get(first, player) != player:
            people[first_seats[first]] = player
    own_order = [first_seats[first] for first in mine.seating]
    reordered = [first for first in mine.seating if first in known] != list(base.seating)
    orders = (own_order, theirs.seating) if reordered else (theirs.seating, own_order)
    order = _interleaved(*orders)

    def reseated(game: Game, seating: Sequence[int]) -> Game:
        missing = [first for first in order if first not in seating]
        for first in missing:
            game = game.with_player(people[first])
        game = replace(game, moved_from=(*seating, *missing)).in_seating(order)
        return replace(game, players=tuple(people[first] for first in order))

    base_order = [first_seats[first] for first in base.seating]
    return reseated(base, base_order), reseated(mine, own_order), reseated(theirs, theirs.seating)


def _same_seats(mine: Game, known: Mapping[int, Player], theirs: Game) -> dict[int, int]:
    """For each first seat of mine, that of theirs: by who sits in it, or by how it came to be."""
    found: dict[int, int] = {}
    own, other = dict(_origins(mine)), dict(_origins(theirs))
    their_seats = {p.id: first for first, p in zip(theirs.seating, theirs.players, strict=True)}
    for first, player in sorted(zip(mine.seating, mine.players, strict=True)):
        seat = their_seats.pop(known.get(first, player).id, None)
        # In one game, a starter's seat stays theirs even if the wrong person was named for it.
        if seat is not None and (mine.id != theirs.id or (own[first] and other[seat])):
            found[first] = seat
    for first in sorted(own.keys() - found.keys()):
        free = (seat for seat in sorted(other) if seat not in found.values())
        if (seat := next((s for s in free if other[s] == own[first]), None)) is not None:
            found[first] = seat
    return found


def _origins(game: Game) -> Iterator[tuple[int, str]]:
    """Each first seat, with the id of the line that brought it in. A starter's is blank."""
    for seat, first in enumerate(game.seating):
        lines = game.lines if seat in game.latecomers else ()
        joining = (x.id for x in lines if isinstance(x.entry, SeatChange) and x.entry.joins == seat)
        yield first, next(joining, "")


def _interleaved(order: Sequence[int], other: Sequence[int]) -> list[int]:
    """`order`, with anyone who is only in `other` put after their neighbour there."""
    merged = list(order)
    for at, first in enumerate(other):
        if first not in merged:
            merged.insert(merged.index(other[at - 1]) + 1 if at else 0, first)
    return merged
