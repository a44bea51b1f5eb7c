"""What a page without the pad shows for one hand: the next, one to correct, or one forgotten."""

from dataclasses import dataclass, replace

from scorekeeper.actions.line_edits import recorded_hand
from scorekeeper.hearts.checks import recorded_way
from scorekeeper.hearts.entries import HAND_POINTS, Entry, Hand
from scorekeeper.hearts.passing import receivers
from scorekeeper.hearts.rules import MoonRule, MoonWay
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import Game, Line
from scorekeeper.wording.house_rules import pack_in_words
from scorekeeper.wording.scores import by_name, verdict
from scorekeeper.wording.short_names import narrow_names, sentence_names


@dataclass(frozen=True)
class Seat:
    number: int
    colour: int
    to: int | None  # the seat that it passes to
    total: int
    place: str  # "leads" or "9 behind"; blank while all are level
    near: bool  # the target is within one hand
    deals: bool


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

    @property
    def pack(self) -> str:
        """What must be done to the pack before this hand."""
        hands = self.game.sheet.hands
        before = len(hands[-1].seated) if hands else None
        return pack_in_words(self.game.rules, len(self.seated), before)

    def seats(self) -> list[Seat]:
        to = receivers(self.turn.direction, self.seated)
        totals = [self.totals[seat] for seat in self.seated]
        least, level = min(totals), len(set(totals)) == 1
        return [
            Seat(
                number=seat,
                colour=self.game.seating[seat],
                to=to.get(seat),
                total=total,
                place="" if level else f"{total - least} behind" if total > least else "leads",
                near=total > least and self.game.rules.target - total <= HAND_POINTS,
                deals=seat == self.turn.dealer,
            )
            for seat, total in zip(self.seated, totals, strict=True)
        ]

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
        entries[at : at + bool(self.recorded)] = [moon]
        sheet = self.game.sheet_of(entries)
        ending = "Tied for lowest: play goes on" if sheet.playing_off else "Play goes on"
        if sheet.over:
            ending = f"Ends the game, and {verdict(self.names, sheet.winners)}"
        return f"{by_name(self.narrow_names, sheet.totals)}. {ending}."
