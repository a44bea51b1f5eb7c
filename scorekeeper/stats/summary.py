"""One game boiled down to the figures that lists and standings use."""

from collections.abc import Iterable

from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.model import Game, Summary

# Raise it with any change here, to Summary or to scoring: stored summaries are then rebuilt.
# A game whose totals differ from its current summary's is taken to be damaged.
VERSION = "4"


def summarise(game: Game) -> Summary:
    game = game.as_played
    sheet, seats = game.sheet, range(len(game.players))
    rows = [row for row in sheet.rows if row.counted]
    known = [row for row in rows if isinstance(row.entry, Hand)]
    hands = [row.entry for row in known if isinstance(row.entry, Hand)]
    played = list(zip(hands, (row.seated for row in known), strict=True))
    ordinary = [(hand, seated) for hand, seated in played if hand.shooter is None]
    after_hands = [(row.totals, min(row.totals[s] for s in row.seated)) for row in rows if row.turn]
    changed = bool(game.seat_changes)
    starting = sum(not line.removed for line in game.starting_lines)
    adjustments = [row for row in rows[starting:] if isinstance(row.entry, Adjustment)]

    def tally(takers: Iterable[int | None]) -> tuple[int, ...]:
        found = list(takers)
        return tuple(found.count(seat) for seat in seats)

    def missed(tables: list[tuple[int, ...]]) -> tuple[int, ...]:
        return tuple(sum(seat not in seated for seated in tables) for seat in seats if changed)

    return Summary(
        totals=sheet.totals,
        winners=sheet.winners,
        called=sheet.called,
        head_start=changed or any(isinstance(r.entry, Adjustment) and not r.turn for r in rows[:1]),
        hands=sheet.hands_counted,
        known_hands=len(hands),
        queen_hands=sum(hand.queen is not None for hand in hands),
        scored=tuple(sum(row.scores[seat] for row in known) for seat in seats),
        queens=tally(hand.queen for hand in hands),
        clean=tuple(
            sum(not hand.points[seat] and seat in at for hand, at in ordinary) for seat in seats
        ),
        moons=tally(hand.shooter for hand in hands),
        suns=tally(hand.shooter for hand in hands if hand.sun and game.rules.sun),
        behind=tuple(
            max((totals[seat] - least for totals, least in after_hands), default=0)
            for seat in seats
        ),
        left=tuple(seat for seat in seats if seat not in sheet.seated),
        missed=missed([seated for _, seated in played]),
        missed_queens=missed([seated for hand, seated in played if hand.queen is not None]),
        adjusted=tuple(sum(r.scores[seat] for r in adjustments) for seat in seats if adjustments),
        thrown_in=tuple(
            sum(seat in row.seated for row in adjustments if row.turn)
            for seat in seats
            if adjustments
        ),
    )
