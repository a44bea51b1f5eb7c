"""What the table screen shows for one hand: the next one, or one being corrected."""

from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.actions.corrections import fingerprint, recorded_hand
from scorekeeper.actions.hands import place_after
from scorekeeper.hearts.checks import jack_is_needed, recorded_way
from scorekeeper.hearts.entries import HAND_POINTS, Hand
from scorekeeper.hearts.passing import pass_cycle, pass_to
from scorekeeper.hearts.scoring import moon_value, moon_ways
from scorekeeper.hearts.sheet import lowest
from scorekeeper.model import Game, Line
from scorekeeper.phrases.names import card_names, narrow_names, short_names, width
from scorekeeper.phrases.rules import PASSES
from scorekeeper.phrases.sheet import by_name, verdict
from scorekeeper.web import assets
from scorekeeper.web.forms.hand import seating_code

SENTENCE_ROOM = 14  # letters of a name in the line above the keys, and on Save


@dataclass(frozen=True)
class Seat:
    name: str
    long: bool
    to: str | None
    total: int
    last: int | None
    lowest: bool
    to_go: int | None  # set once the target is within one hand
    percent: int
    deals: bool


@dataclass(frozen=True)
class Preview:
    totals: str
    ending: str
    ends: bool


class Scene:
    def __init__(self, game: Game, correcting: Line | None = None) -> None:
        self.game, self.correcting = game, correcting
        row = game.row_of(correcting) if correcting else None
        self.turn = row.turn if row and row.turn else game.sheet.upcoming
        self.totals = row.before if row else game.sheet.totals
        self.recorded = recorded_hand(correcting) if correcting else None
        self.names = short_names(game.names, SENTENCE_ROOM)
        self.card_names = card_names(game.names)
        self.narrow_names = narrow_names(game.names)
        self.receivers = self.narrow_names if len(game.players) == 4 else self.card_names
        self.seating = seating_code(game)
        self.after = place_after(game)
        self.line = correcting or (game.hand_lines[-1] if game.hand_lines else None)
        self.seen = fingerprint(game, self.line) if self.line else ""

    def seats(self) -> list[Seat]:
        target, count = self.game.rules.target, len(self.names)
        receivers = pass_to(self.turn.direction, count)
        rows = () if self.correcting else self.game.sheet.rows
        leaders = lowest(self.totals)
        return [
            Seat(
                name=self.card_names[seat],
                long=width(self.card_names[seat]) > 7,
                to=self.receivers[receivers[seat]] if receivers else None,
                total=total,
                last=rows[-1].scores[seat] if rows and rows[-1].turn else None,
                lowest=seat in leaders and len(leaders) < count,
                to_go=target - total if target - total <= min(HAND_POINTS, target // 2) else None,
                percent=max(0, min(100, round(100 * total / target))),
                deals=seat == self.turn.dealer,
            )
            for seat, total in enumerate(self.totals)
        ]

    def ways(self, shooter: int, sun: bool) -> tuple[str, ...]:
        """The ways that a moon can be scored now. A recorded choice stays open in a correction."""
        rules = self.game.rules
        chosen = recorded_way(self.recorded, rules, shooter, sun)
        if chosen == "subtract" and rules.moon == "choose_floor":
            return ("add", "subtract")
        return moon_ways(rules, self.totals[shooter], sun)

    def previews(self, hand: Hand | None) -> dict[str, Preview]:
        """If the hand is a moon, what it would do to the game for each way that is open."""
        if hand is None or hand.shooter is None:
            return {}
        ways = self.ways(hand.shooter, hand.sun)
        return {way: self._preview(replace(hand, moon=way)) for way in ways}

    def _preview(self, moon: Hand) -> Preview:
        lines = self.game.standing_lines
        entries = [moon if line == self.correcting else line.entry for line in lines]
        sheet = self.game.sheet_of(entries if self.correcting else [*entries, moon])
        if sheet.over:
            ending = f"Ends the game, and {verdict(self.names, sheet.winners)}"
        else:
            ending = "Tied for lowest: play goes on" if sheet.playing_off else "Play goes on"
        return Preview(by_name(self.narrow_names, sheet.totals), ending, sheet.over)

    def for_script(self) -> dict[str, Any]:
        """All that the script knows of the rules. It counts to 26, and scores nothing."""
        game, count = self.game, len(self.names)
        cycle = pass_cycle(game.rules.passing, count)
        at = cycle.index(self.turn.direction)
        return {
            "game": game.id,
            "revision": game.revision,
            "assets": assets.version(),
            "names": self.names,
            "receivers": self.receivers,
            "seating": self.seating,
            "totals": self.totals,
            "after": self.after,
            "number": self.turn.number,
            "dealer": self.turn.dealer,
            "passes": [[PASSES[way], pass_to(way, count)] for way in cycle[at:] + cycle[:at]],
            "correcting": bool(self.correcting),
            "verdict": verdict(self.names, game.sheet.winners) if game.sheet.over else None,
            "needsJack": jack_is_needed(game.rules, self.recorded),
            "moonValues": [moon_value(game.rules, sun) for sun in (False, True)],
            "ways": [[self.ways(seat, sun) for sun in (False, True)] for seat in range(count)],
            "anyWays": moon_ways(game.rules, moon_value(game.rules, True), True),
        }
