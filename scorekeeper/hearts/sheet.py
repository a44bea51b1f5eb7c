"""The score sheet: totals, passes and the winner, derived by replaying what was entered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.hearts.entries import Adjustment, Entry, Hand
from scorekeeper.hearts.passing import Turn, rotation
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.scoring import score


@dataclass(frozen=True, slots=True)
class Row:
    """One entry, scored. A row past the game's end is not counted and moves no total."""

    entry: Entry
    turn: Turn | None  # None for an adjustment, which is no hand
    scores: tuple[int, ...]
    before: tuple[int, ...]
    totals: tuple[int, ...]
    halved: tuple[int, ...]
    counted: bool


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    called: bool  # ended by the table's call, not by the target
    playing_off: bool  # the target has been reached, but the lowest are tied
    upcoming: Turn  # after the last counted hand; once over, it names a rematch's dealer

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def hands(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.turn)

    @property
    def hands_counted(self) -> int:
        return self.upcoming.number - 1


def lowest(totals: Sequence[int]) -> tuple[int, ...]:
    least = min(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == least)


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place from 1. Tied seats share the better one."""
    ordered = sorted(totals)
    return tuple(ordered.index(total) + 1 for total in totals)


def replay(
    entries: Iterable[Entry],
    rules: HouseRules,
    seats: int,
    dealer: int = 0,
    set_turns: Sequence[Turn] = (),
    called: bool = False,
) -> Sheet:
    turns = rotation(rules.passing, seats, dealer, set_turns)
    upcoming = turn = next(turns)
    totals: tuple[int, ...] = (0,) * seats
    winners: tuple[int, ...] = ()
    reached = False
    rows = []
    for entry in entries:
        scores = _scores(entry, rules, seats)
        before, counted = totals, not winners
        halved: tuple[int, ...] = ()
        if counted:
            totals, halved = _add(before, scores, rules, isinstance(entry, Hand))
            reached = reached or max(totals) >= rules.target
            if reached and (rules.ties == "share" or len(lowest(totals)) == 1):
                winners = lowest(totals)
        is_hand = not isinstance(entry, Adjustment)
        rows.append(Row(entry, turn if is_hand else None, scores, before, totals, halved, counted))
        if is_hand:
            turn = next(turns)
            upcoming = turn if counted else upcoming
    called = called and not winners and upcoming.number > 1
    winners = lowest(totals) if called else winners
    return Sheet(tuple(rows), totals, winners, called, reached and not winners, upcoming)


def _scores(entry: Entry, rules: HouseRules, seats: int) -> tuple[int, ...]:
    if isinstance(entry, Hand):
        return score(entry, rules)
    if isinstance(entry, Adjustment):
        return tuple(entry.points if seat == entry.seat else 0 for seat in range(seats))
    return entry.scores


def _add(
    before: Sequence[int], scores: Sequence[int], rules: HouseRules, may_reset: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The new totals, and the seats whose total was halved on the way."""
    totals = [total + scored for total, scored in zip(before, scores, strict=True)]
    if not (may_reset and rules.exact_reset):
        return tuple(totals), ()
    halved = tuple(s for s, total in enumerate(totals) if total == rules.target and scores[s])
    for seat in halved:
        totals[seat] //= 2
    return tuple(totals), halved
