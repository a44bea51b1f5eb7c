"""One game boiled down to the figures that lists and standings use."""

from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.hearts.sheet import Row
from scorekeeper.model import Game, Summary

# Raise it with any change here, to Summary or to scoring: stored summaries are then rebuilt.
# A game whose totals differ from its current summary's is taken to be damaged.
VERSION = "4"


def summarise(game: Game) -> Summary:
    game = game.as_played
    sheet, seats, changed = game.sheet, range(len(game.players)), bool(game.seat_changes)
    rows = [row for row in sheet.rows if row.counted]
    hands = [(row.entry, row) for row in rows if isinstance(row.entry, Hand)]
    with_queen = [row for hand, row in hands if hand.queen is not None]
    after_hands = [(row.totals, min(row.totals[s] for s in row.seated)) for row in rows if row.turn]
    starting = sum(not line.removed for line in game.starting_lines)
    adjustments = [row for row in rows[starting:] if isinstance(row.entry, Adjustment)]

    def tally(found: list[int | None]) -> tuple[int, ...]:
        return tuple(map(found.count, seats))

    def scored(among: list[Row]) -> tuple[int, ...]:
        return tuple(sum(row.scores[seat] for row in among) for seat in seats)

    def missed(among: list[Row]) -> tuple[int, ...]:
        return tuple(sum(seat not in row.seated for row in among) for seat in seats if changed)

    return Summary(
        totals=sheet.totals,
        winners=sheet.winners,
        called=sheet.called,
        head_start=changed or any(isinstance(r.entry, Adjustment) and not r.turn for r in rows[:1]),
        hands=sheet.hands_counted,
        known_hands=len(hands),
        queen_hands=len(with_queen),
        scored=scored([row for _, row in hands]),
        queens=tally([hand.queen for hand, _ in hands]),
        clean=tally(
            [s for h, row in hands if h.shooter is None for s in row.seated if not h.points[s]]
        ),
        moons=tally([hand.shooter for hand, _ in hands]),
        suns=tally([hand.shooter for hand, _ in hands if hand.sun and game.rules.sun]),
        behind=tuple(
            max((totals[seat] - least for totals, least in after_hands), default=0)
            for seat in seats
        ),
        left=tuple(seat for seat in seats if seat not in sheet.seated),
        missed=missed([row for _, row in hands]),
        missed_queens=missed(with_queen),
        adjusted=scored(adjustments) if adjustments else (),
        thrown_in=tally([s for r in adjustments if r.turn for s in r.seated])
        if adjustments
        else (),
    )
