"""Lining up two sheets of one game, row by row.

`base` is the sheet that the sender last had from the computer, `mine` is that with the sender's
operations applied, and `theirs` is what is stored. All three are in the same seats.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from enum import StrEnum

from scorekeeper.actions.editing import digest
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, SeatChange
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.scoring import score
from scorekeeper.model import Game, Line, phone_of

ONE_HAND = timedelta(minutes=2)  # no two hands are played in less
SLIP = 4  # the most points that a miscount moves from one player to another


class Choice(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


class Doubt(StrEnum):
    RIVALS = "rivals"  # two lines that may tell of the same thing
    CHANGED = "changed"  # both have changed this line
    UNDONE = "undone"  # one has taken it back, and the other has not
    LOST = "lost"  # the computer had it once, and lacks it
    RESTORED = "restored"  # the computer has it otherwise, and may have gone back to a backup
    NO_PLACE = "no-place"  # it comes after the end, or is for someone who was not at the table
    # These are about the whole game, and have no lines.
    ENDED = "ended"
    BINNED = "binned"
    SAME_GAME = "same-game"
    OTHER_PLAYERS = "other-players"  # together they seat too many, or one person twice


@dataclass
class Pairing:
    mine: Line | None
    theirs: Line | None
    ready: Choice  # what is taken; in doubt, the likeliest
    doubt: Doubt | None = None
    game_id: str = ""  # tells apart the rows that have no lines

    @property
    def lines(self) -> list[Line]:
        return [line for line in (self.mine, self.theirs) if line]

    def line_of(self, side: Choice) -> Line | None:
        return self.mine if side is Choice.MINE else self.theirs

    @property
    def has_rival_scores(self) -> bool:
        return self.doubt is Doubt.RIVALS and not self.lines[0].is_seat_change

    @property
    def key(self) -> str:
        """What a choice is sent under. It changes with the row, so no stale choice is taken."""
        lines = [(line.id, line.removed, asdict(line.entry)) for line in self.lines]
        return digest(self.doubt, self.game_id, lines)

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.doubt is Doubt.SAME_GAME:
            return Choice.THEIRS, Choice.BOTH
        if self.doubt is Doubt.OTHER_PLAYERS:
            return (Choice.BOTH,)
        if self.doubt is Doubt.RIVALS and self.lines[0].entry == self.lines[-1].entry:
            return Choice.THEIRS, Choice.BOTH  # neither is more right than the other
        both = [Choice.BOTH] if self.doubt in (Doubt.RIVALS, Doubt.ENDED) else []
        return Choice.THEIRS, Choice.MINE, *both


def same(one: Entry, other: Entry, rules: HouseRules) -> bool:
    """Whether both were taken and score alike. An unknown queen taker contradicts nobody."""
    if isinstance(one, Hand) and isinstance(other, Hand):
        if one.points != other.points or len({one.queen, other.queen} - {None}) > 1:
            return False
        return score(one, rules) == score(other, rules)
    if isinstance(one, Adjustment) and isinstance(other, Adjustment):
        return replace(one, reason=other.reason) == other
    return one == other


def alike(one: Entry, other: Entry) -> bool:
    """Whether one could be a slip for the other."""
    if isinstance(one, Hand) and isinstance(other, Hand):
        apart = [abs(a - b) for a, b in zip(one.points, other.points, strict=True) if a != b]
        is_moon = one.shooter is not None or other.shooter is not None
        return not apart or (not is_moon and (len(apart) == 2 or sum(apart) <= 2 * SLIP))
    if isinstance(one, Adjustment) and isinstance(other, Adjustment):
        return one.seat == other.seat
    for penalty, hand in ((one, other), (other, one)):
        if isinstance(penalty, Adjustment) and isinstance(hand, Hand):  # a revoke, taken for a moon
            return penalty.ends_hand and penalty.seat == hand.shooter
    return isinstance(one, SeatChange) and isinstance(other, SeatChange)


class Comparison:
    """`rows` has every line of both sheets, in the order in which they were played."""

    def __init__(self, base: Game, mine: Game, theirs: Game, from_phone: bool) -> None:
        self.rules, self.from_phone = theirs.rules, from_phone
        self.base, self.mine, self.theirs = (
            {line.id: line for line in game.lines} for game in (base, mine, theirs)
        )
        self.is_restored = not theirs.revision.startswith(base.revision)
        # Once the restored game has been worked on, it is likelier to be right than an idle phone.
        self.newer = Choice.MINE if base.revision.startswith(theirs.revision) else Choice.THEIRS
        self.my_places = dict(_places(mine, self.theirs))
        self.their_places = dict(_places(theirs, self.mine))
        self.my_reentries = _reentries(self.mine, self.theirs)
        self.their_reentries = _reentries(self.theirs, self.mine)
        self.rows = [self._by_id(line) for line in theirs.lines]
        self._pair_reentries()
        self._pair_the_rest()
        self._insert_mine()
        self._doubt_what_was_played_on(base)

    def _agree(self, one: Line, other: Line) -> bool:
        if one.removed or other.removed:
            return one.removed == other.removed
        return same(one.entry, other.entry, self.rules)

    def _by_id(self, theirs: Line) -> Pairing:
        mine, base = self.mine.get(theirs.id), self.base.get(theirs.id)
        if self.is_restored and mine and mine == base and not self._agree(mine, theirs):
            is_undo = mine.removed != theirs.removed and not (mine.replaced or theirs.replaced)
            return Pairing(mine, theirs, self.newer, Doubt.UNDONE if is_undo else Doubt.RESTORED)
        if mine is None or mine == base:
            return Pairing(mine, theirs, Choice.THEIRS)
        if base == replace(theirs, at=mine.at):
            return Pairing(mine, theirs, Choice.MINE)
        if self._agree(mine, theirs):
            return Pairing(mine, theirs, Choice.MINE if mine.replaced else Choice.THEIRS)
        return Pairing(mine, theirs, Choice.THEIRS, Doubt.CHANGED)

    def _pair_reentries(self) -> None:
        """Where one corrected a hand and the other entered it again, those two are compared."""
        rows = {row.theirs.id: row for row in self.rows if row.theirs}
        for new_id, old_id in self.my_reentries.items():
            if rows[old_id].doubt:
                rows[old_id].mine = self.mine[new_id]
        for new_id, old_id in self.their_reentries.items():
            if rows[old_id].doubt:
                rows[new_id].mine, rows[new_id].doubt = rows[old_id].mine, Doubt.CHANGED
                rows[old_id].mine = rows[old_id].doubt = None
        for row in self.rows:
            if row.mine and row.theirs and self._agree(row.mine, row.theirs):
                row.doubt = None

    def _pair_the_rest(self) -> None:
        """By contents, and then by time and place."""
        paired = {row.mine.id for row in self.rows if row.mine}
        loose = [line for line in self.mine.values() if line.id not in paired and not line.removed]
        free = [row for row in self.rows if loose and self._is_free(row, loose)]
        for mine, row in _best_pairs(loose, free, self._likeness):
            assert row.theirs
            is_same = same(mine.entry, row.theirs.entry, self.rules)
            is_sure = self._same_place(mine, row.theirs) or at_one_time(mine, row.theirs)
            if row.theirs.removed:
                row.doubt = Doubt.UNDONE
            elif row.mine or not (is_same and is_sure):
                row.doubt = Doubt.RIVALS
                row.ready = Choice.THEIRS if alike(mine.entry, row.theirs.entry) else Choice.BOTH
            row.mine = mine

    def _is_free(self, row: Pairing, loose: Sequence[Line]) -> bool:
        """Whether the sender hasn't seen its line, or saw it only just before entering another."""
        assert row.theirs
        if row.mine is None:
            return not row.theirs.replaced  # if it was, the hand in its place speaks for it
        untouched = row.ready is Choice.THEIRS and not row.doubt and row.mine.id == row.theirs.id
        if not (self.from_phone and untouched and not row.theirs.removed):
            return False
        return any(self._may_repeat(line, row.theirs) for line in loose)

    def _may_repeat(self, mine: Line, seen: Line) -> bool:
        """A form doesn't say which phone sent it, so its hand is doubted only if it is alike."""
        phone = phone_of(seen.id)
        if mine.id in self.base or not at_one_time(mine, seen) or phone == phone_of(mine.id):
            return False
        is_alike = alike(mine.entry, seen.entry)
        if not (mine.is_hand and seen.is_hand):
            return is_alike and isinstance(seen.entry, Adjustment) and mine.is_hand == seen.is_hand
        return self.my_places[mine.id] == (seen.id, 0) and (phone is not None or is_alike)

    def _likeness(self, mine: Line, row: Pairing) -> int:
        """0 if the two can't tell of the same thing. Otherwise higher is likelier."""
        theirs = row.theirs
        assert theirs
        is_alike, is_close = alike(mine.entry, theirs.entry), at_one_time(mine, theirs)
        is_same = is_alike and same(mine.entry, theirs.entry, self.rules)
        side_by_side = self.my_places[mine.id][0] == self.their_places[theirs.id][0]
        accounted_for = mine.id in self.my_reentries or theirs.id in self.their_reentries
        again = self.my_reentries.get(mine.id)
        same_hand_again = again is not None and again == self.their_reentries.get(theirs.id)
        if row.mine:
            possible = self._may_repeat(mine, theirs)
        elif is_alike:
            possible = side_by_side or is_close or (is_same and not theirs.removed)
        else:
            possible = mine.is_hand and theirs.is_hand and not theirs.removed
            possible = possible and (side_by_side or is_close) and not accounted_for
        if not possible:
            return 0
        in_place = self._same_place(mine, theirs) or same_hand_again
        return 1 + in_place + 2 * is_close + 6 * is_alike + 12 * is_same

    def _same_place(self, mine: Line, theirs: Line) -> bool:
        return self.my_places[mine.id] == self.their_places[theirs.id]

    def _insert_mine(self) -> None:
        """Each line that is mine alone goes after the one before it, and after earlier ones."""
        at = 0
        row_of = {row.mine.id: row for row in self.rows if row.mine}
        row_of = {row.theirs.id: row for row in self.rows if row.theirs} | row_of
        for line in self.mine.values():
            if line.id in row_of:
                at = max(at, next(n for n, r in enumerate(self.rows, 1) if r is row_of[line.id]))
                continue
            while at < len(self.rows) and self._comes_first(self.rows[at], line):
                at += 1
            lost = line.id in self.base and not line.removed
            self.rows.insert(at, Pairing(line, None, Choice.MINE, Doubt.LOST if lost else None))
            at += 1

    def _comes_first(self, row: Pairing, mine: Line) -> bool:
        theirs = row.theirs
        if row.mine or theirs is None:
            return False
        if theirs.removed or theirs.id in self.their_reentries or mine.id in self.my_reentries:
            return mine.id not in self.my_reentries
        return not played_first(mine, theirs)

    def _doubt_what_was_played_on(self, base: Game) -> None:
        """One has taken back the last hand or a change of players, and the other has played on."""
        relied_on = {x.id for x in (*base.hand_lines[-1:], *base.seat_changes) if not x.removed}
        relied_on -= {*self.my_reentries.values(), *self.their_reentries.values()}
        for at, row in enumerate(self.rows, 1):
            mine, theirs = row.mine, row.theirs
            if row.doubt or not (mine and theirs and mine.id in relied_on):
                continue
            if mine.removed == theirs.removed:
                continue
            playing_on = Choice.MINE if theirs.removed else Choice.THEIRS
            has_rivals = mine.is_seat_change and self._adds_rivals(playing_on)
            if has_rivals or adds_hands(self.rows[at:], playing_on):
                row.doubt = Doubt.UNDONE
                row.ready = row.ready if mine.is_hand else playing_on

    def _adds_rivals(self, side: Choice) -> bool:
        own = (row.line_of(side) for row in self.rows if row.has_rival_scores)
        return any(line and line.id not in self.base for line in own)


def adds_hands(rows: Sequence[Pairing], side: Choice) -> bool:
    """Whether that side has a hand on its sheet which the other knows nothing of."""
    own = (row.line_of(side) for row in rows if len(row.lines) == 1)
    return any(line and line.is_hand and not line.removed for line in own)


def played_first(one: Line, other: Line) -> bool:
    return bool(one.at and other.at and one.at < other.at)


def at_one_time(one: Line, other: Line) -> bool:
    return bool(one.at and other.at and abs(one.at - other.at) <= ONE_HAND)


def _stands_in(sheet: dict[str, Line], line: Line) -> bool:
    return line.id in sheet and not sheet[line.id].removed


def _places(game: Game, other: dict[str, Line]) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each line's place: the last hand before it that both have, and the hands since that."""
    anchor, since = "", 0
    for line in game.lines:
        yield line.id, (anchor, since)
        if line.is_hand and not line.removed:
            anchor, since = (line.id, 0) if _stands_in(other, line) else (anchor, since + 1)


def _reentries(own: dict[str, Line], other: dict[str, Line]) -> dict[str, str]:
    """The hands and changes of players made in the place of ones that the other still has."""
    hands, seat_changes, found = list[str](), list[str](), {}
    for line in own.values():
        if not (line.is_hand or line.is_seat_change):
            continue
        undone = hands if line.is_hand else seat_changes
        if not line.removed:
            old_id = undone.pop(0) if undone else None
            if old_id and line.id not in other:
                found[line.id] = old_id
            seat_changes.clear()  # a correction comes straight after what it corrects
        elif _stands_in(other, line) and (line.replaced or not line.is_hand):
            undone.append(line.id)
    return found


def _best_pairs(
    lines: Sequence[Line], rows: Sequence[Pairing], likeness: Callable[[Line, Pairing], int]
) -> Iterator[tuple[Line, Pairing]]:
    """The pairs that are most alike in sum and keep both orders. Of equals, the earliest."""
    weights = [[likeness(line, row) for row in rows] for line in lines]
    best = [[0] * (len(rows) + 1) for _ in range(len(lines) + 1)]  # from that line and row on
    for i in reversed(range(len(lines))):
        for j in reversed(range(len(rows))):
            best[i][j] = max(weights[i][j] + best[i + 1][j + 1], best[i + 1][j], best[i][j + 1])
    i = j = 0
    while i < len(lines) and j < len(rows):
        if weights[i][j] and best[i][j] == weights[i][j] + best[i + 1][j + 1]:
            yield lines[i], rows[j]
            i, j = i + 1, j + 1
        elif best[i][j] == best[i][j + 1]:
            j += 1
        else:
            i += 1
