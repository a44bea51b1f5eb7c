"""What the server shows of a game: the rows of its sheet, and the table for one hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.actions.line_edits import recorded_hand
from scorekeeper.hearts.checks import recorded_way
from scorekeeper.hearts.entries import HAND_POINTS, Adjustment, Entry, Hand, SeatChange
from scorekeeper.hearts.passing import receivers
from scorekeeper.hearts.rules import HouseRules, MoonRule, MoonWay
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.hearts.sheet import Row
from scorekeeper.language import _, joined
from scorekeeper.model import Game, Line
from scorekeeper.web.colours import colours_of
from scorekeeper.wording.house_rules import pack_in_words
from scorekeeper.wording.scores import by_name, describe, reason_of, verdict
from scorekeeper.wording.short_names import narrow_names, sentence_names


class Cell(NamedTuple):
    words: str  # what the hand scored, and its marks
    jack: bool
    shot: bool
    total: int | str


class SheetRow(NamedTuple):
    line: Line
    number: int | None
    remark: str
    counted: bool
    correctable: bool  # it is a hand that was played out
    cells: list[Cell]


def sheet_rows(game: Game) -> Iterator[SheetRow]:
    starting = [line for line in game.starting_lines if not line.removed]
    for line, row in zip(game.standing_lines, game.sheet.rows, strict=True):
        if line in starting[:-1]:
            continue
        if line in starting:
            row = replace(row, scores=row.totals)
        cells = list(_cells(row, game.rules))
        remark = _("Starting totals") if line in starting else _remark(game, row)
        number = row.turn.number if row.turn else None
        correctable = line.is_hand and not isinstance(line.entry, Adjustment)
        yield SheetRow(line, number, remark, row.counted, correctable, cells)


def _remark(game: Game, row: Row) -> str:
    if not row.counted:
        return _("Not counted: the game had ended")
    if isinstance(row.entry, Adjustment):
        return reason_of(row.entry) or (_("Hand thrown in") if row.turn else "")
    if isinstance(row.entry, SeatChange):
        return describe(row.entry, sentence_names(game.names))
    return "" if isinstance(row.entry, Hand) else _("Kept as written: it doesn’t add up")


def _cells(row: Row, rules: HouseRules) -> Iterator[Cell]:
    hand = row.entry if isinstance(row.entry, Hand) else Hand(())
    shooter = hand.shooter
    for seat, score in enumerate(row.scores):
        if seat not in row.seated:
            yield Cell("", False, False, "")
            continue
        words = f"{score:+d}" if score else "" if seat == shooter else "–"
        if seat == shooter:
            words += " ☼" if hand.sun and rules.sun else " ☾"
        elif seat == hand.queen:
            words += " " + _("Q♠") + "\ufe0e"
        if seat in row.halved:
            words += " ½" if rules.reset_to == "half" else " ↺"
        total = row.totals[seat] if row.counted else ""
        yield Cell(words.strip(), rules.jack and hand.jack == seat, seat == shooter, total)


@dataclass(frozen=True)
class Seat:
    number: int
    colour: int
    total: int
    place: str  # "lowest" or "9 behind"; blank while all are level
    near: bool  # the target is within one hand
    deals: bool
    role: str  # both of those in words: "deals · passes to Bob"


def _place(behind: int) -> str:
    return _("%(points)s behind", points=behind) if behind else _("lowest")


class TableView:
    def __init__(self, game: Game, line_id: str | None = None, ahead: bool = False) -> None:
        """The hand with that id, or with `ahead` a forgotten one that goes in before that line."""
        self.game = game = game.shown
        self.line, self.ahead = game.line(line_id), ahead
        self.recorded = recorded_hand(self.line) if self.line and not ahead else None
        sheet = game.sheet_before(self.line)
        self.turn, self.totals = sheet.upcoming, sheet.totals
        if self.line:  # which may be past the game's end
            self.turn = replace(self.turn, number=game.number_of(self.line))
        self.seated = sheet.present if self.line else sheet.seated
        self.names, self.narrow_names = sentence_names(game.names), narrow_names(game.names)
        self.options = [(seat, self.names[seat]) for seat in self.seated]  # to choose a player by

    @property
    def pack(self) -> str:
        """What must be done to the pack before this hand."""
        hands = self.game.sheet.hands
        before = len(hands[-1].seated) if hands else None
        return pack_in_words(self.game.rules, len(self.seated), before)

    def seats(self) -> list[Seat]:
        colours = colours_of(self.game.names)
        to = receivers(self.turn.direction, self.seated)
        totals = [self.totals[seat] for seat in self.seated]
        least, level = min(totals), len(set(totals)) == 1
        return [
            Seat(
                number=seat,
                colour=colours[seat],
                total=total,
                place="" if level else _place(total - least),
                near=total > least and self.game.rules.target - total <= HAND_POINTS,
                deals=seat == self.turn.dealer,
                role=self._role(seat, to.get(seat)),
            )
            for seat, total in zip(self.seated, totals, strict=True)
        ]

    def _role(self, seat: int, to: int | None) -> str:
        passes = to is not None and _("passes to %(name)s", name=self.names[to])
        return joined(" · ", [seat == self.turn.dealer and _("deals"), passes])

    def previews(self, hand: Hand | None) -> dict[str, str]:
        """If the hand is a moon, what it would do to the game for each way that is open."""
        if hand is None or hand.shooter is None:
            return {}
        rules = self.game.rules
        ways = moon_ways(rules, self.totals[hand.shooter], hand.sun)
        chosen = recorded_way(self.recorded, rules, hand.shooter, hand.sun)
        if chosen == MoonWay.SUBTRACT and rules.moon == MoonRule.CHOOSE_FLOOR:
            ways = tuple(MoonWay)  # a recorded choice stays open in a correction
        return {way: self._preview(replace(hand, moon=way)) for way in ways}

    def _preview(self, moon: Hand) -> str:
        lines: tuple[Line, ...] = self.game.standing_lines
        entries: list[Entry] = [line.entry for line in lines]
        at = lines.index(self.line) if self.line else len(lines)
        if self.recorded:
            entries[at] = moon
        else:
            entries.insert(at, moon)
        sheet = self.game.sheet_of(entries)
        ending = _("Tied: play on") if sheet.playing_off else _("Play goes on")
        if sheet.over:
            ending = _("Ends the game, and %(verdict)s", verdict=verdict(self.names, sheet.winners))
        return f"{by_name(self.narrow_names, sheet.totals)}. {ending}."
