"""The score sheet: totals, passes and the winner, derived by replaying what was entered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Result, SeatChange, is_hand
from scorekeeper.hearts.passing import Turn, first_turn, fitted, moved_on
from scorekeeper.hearts.rules import MAX_TARGET, HouseRules, Ties
from scorekeeper.hearts.scoring import score


@dataclass(frozen=True, slots=True)
class Row:
    """One entry, scored. A row past the game's end is not counted and moves no total."""

    entry: Entry
    turn: Turn | None  # None for a line that is no hand
    scores: tuple[int, ...]
    before: tuple[int, ...]
    totals: tuple[int, ...]
    halved: tuple[int, ...]  # the seats that landed exactly on the target, and were cut
    counted: bool
    seated: tuple[int, ...] = ()  # the seats that are taken once it is on the sheet


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    called: bool  # ended by the table's call, not by the target
    playing_off: bool  # the target or the last hand has been reached, but the lowest are tied
    upcoming: Turn  # after the last counted hand; once over, it names a rematch's dealer
    seated: tuple[int, ...] = ()  # at that point. Only these can win.
    starters: tuple[int, ...] = ()  # those seated at the start

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def hands(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.turn)

    @property
    def hands_counted(self) -> int:
        return self.upcoming.number - 1

    @property
    def played(self) -> tuple[int, ...]:
        """The seats that were taken at any time up to the game's end."""
        later = (seat for row in self.rows if row.counted for seat in row.seated)
        return tuple(sorted({*self.starters, *later}))

    @property
    def present(self) -> tuple[int, ...]:
        """Those at the table now, who may have sat down after the game's end."""
        return self.rows[-1].seated if self.rows else self.starters


def lowest(totals: Sequence[int], seated: Sequence[int] = ()) -> tuple[int, ...]:
    """The seats with the lowest total, of all or of those seated."""
    seats = seated or range(len(totals))
    least = min([totals[seat] for seat in seats])
    return tuple(seat for seat in seats if totals[seat] == least)


def places(totals: Sequence[float]) -> tuple[int, ...]:
    """Each seat's place from 1. Tied seats share the better one."""
    ordered = sorted(totals)
    return tuple(ordered.index(total) + 1 for total in totals)


def finishing_order(sheet: Sheet) -> list[tuple[int | None, int]]:
    """Each place with its seat, best first. Those who left come last, and have no place."""
    placed = sorted(zip(places([sheet.totals[s] for s in sheet.seated]), sheet.seated, strict=True))
    return [*placed, *((None, s) for s in sheet.played if s not in sheet.seated)]


def latecomers(entries: Iterable[Entry]) -> set[int]:
    """The seats that were empty at the start."""
    late, left = set[int](), set[int | None]()
    for entry in entries:
        if isinstance(entry, SeatChange):
            if entry.joins is not None and entry.joins not in left:
                late.add(entry.joins)
            left.add(entry.leaves)
    return late


def seated_after(entry: Entry, seated: tuple[int, ...]) -> tuple[int, ...]:
    if not isinstance(entry, SeatChange):
        return seated
    joining = [] if entry.joins is None else [entry.joins]
    return tuple(sorted({*seated, *joining} - {entry.leaves}))


def replay(
    entries: Iterable[Entry],
    rules: HouseRules,
    seats: int,
    dealer: int = 0,
    set_turns: Sequence[Turn] = (),
    called: bool = False,
    late: Iterable[int] | None = None,
) -> Sheet:
    """`late` are the seats that were empty at the start, where `entries` alone don't tell."""
    entries = tuple(entries)
    empty = latecomers(entries) if late is None else set(late)
    starters = seated = last_seated = tuple(seat for seat in range(seats) if seat not in empty)
    upcoming = turn = fitted(first_turn(rules.passing, dealer), rules.passing, seated, set_turns)
    totals: tuple[int, ...] = (0,) * seats
    winners: tuple[int, ...] = ()
    reached = False
    # No target is higher, so a game that went on past this one ends only where it was called.
    target = inf if called and rules.target == MAX_TARGET else rules.target
    rows = []
    for entry in entries:
        seated = seated_after(entry, seated)
        scores = _scores(entry, rules, totals, seated)
        own = turn if is_hand(entry) else None
        turn = fitted(
            moved_on(own, rules.passing) if own else turn, rules.passing, seated, set_turns
        )
        before, counted = totals, not winners
        halved: tuple[int, ...] = ()
        if counted:
            totals, halved = totals_after(before, scores, rules, isinstance(entry, Hand))
            reached = reached or max([totals[seat] for seat in seated]) >= target
            reached = reached or 0 < rules.hand_limit < turn.number
            decided = reached and (rules.ties == Ties.SHARE or len(lowest(totals, seated)) == 1)
            if decided or isinstance(entry, Result):
                winners = lowest(totals, seated)
            upcoming, last_seated = turn, seated
        rows.append(Row(entry, own, scores, before, totals, halved, counted, seated))
    called = called and not winners and upcoming.number > 1
    winners = lowest(totals, last_seated) if called else winners
    playing_off = reached and not winners
    return Sheet(tuple(rows), totals, winners, called, playing_off, upcoming, last_seated, starters)


def _scores(
    entry: Entry, rules: HouseRules, totals: Sequence[int], seated: Sequence[int]
) -> tuple[int, ...]:
    seats = range(len(totals))
    if isinstance(entry, Hand):
        scores = score(entry, rules)
    elif isinstance(entry, Adjustment):
        scores = tuple(entry.points if seat == entry.seat else 0 for seat in seats)
    elif isinstance(entry, SeatChange):
        total = totals[entry.leaves or 0] if entry.total is None else entry.total
        scores = tuple(total - totals[seat] if seat == entry.joins else 0 for seat in seats)
    else:
        scores = entry.scores
    everyone = len(seated) == len(totals)
    return scores if everyone else tuple(scores[seat] if seat in seated else 0 for seat in seats)


def totals_after(
    before: Sequence[int], scores: Sequence[int], rules: HouseRules, may_reset: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The new totals, and the seats whose total was cut on the way."""
    totals = [total + scored for total, scored in zip(before, scores, strict=True)]
    if not (may_reset and rules.exact_reset):
        return tuple(totals), ()
    halved = tuple(s for s, total in enumerate(totals) if total == rules.target and scores[s])
    for seat in halved:
        totals[seat] = totals[seat] // 2 if rules.reset_to == "half" else 0
    return tuple(totals), halved
