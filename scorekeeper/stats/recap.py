"""The few things worth telling about one game."""

from datetime import timedelta

from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.sheet import Row, lowest
from scorekeeper.model import Game
from scorekeeper.stats.summary import summarise
from scorekeeper.wording.scores import listed

COMEBACK_FROM = 13  # points behind; less than the queen is no story
LONGEST_SITTING = timedelta(hours=8)


def highlights(game: Game) -> list[str]:
    game = game.as_played
    hands = [row for row in game.sheet.hands if row.counted]
    return [*_moons(game, hands), *_leads(game, hands), *_comebacks(game)]


def duration(game: Game) -> str | None:
    """From the start to the last counted hand, where both are known and in one sitting."""
    hands = game.hand_lines[: game.sheet.hands_counted]
    if not (hands and hands[-1].at and game.started_at):
        return None
    took = hands[-1].at - game.started_at
    if took > LONGEST_SITTING:
        return None
    hours, minutes = divmod(max(1, round(took.total_seconds() / 60)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _moons(game: Game, hands: list[Row]) -> list[str]:
    shots: dict[tuple[int, str], list[str]] = {}
    for number, row in enumerate(hands, 1):
        if isinstance(row.entry, Hand) and row.entry.shooter is not None:
            what = "sun" if row.entry.sun and game.rules.sun else "moon"
            shots.setdefault((row.entry.shooter, what), []).append(str(number))
    return [
        f"{game.names[seat]} shot the {what}"
        f" in {'hand' if len(numbers) == 1 else 'hands'} {listed(numbers)}."
        for (seat, what), numbers in shots.items()
    ]


def _leads(game: Game, hands: list[Row]) -> list[str]:
    lows = [lowest(row.totals, row.seated) for row in hands]
    winners = game.sheet.winners
    if len(lows) > 1 and len(winners) == 1 and all(winners[0] in low for low in lows):
        return [f"{game.names[winners[0]]} was lowest from the first hand to the last."]
    return []


def _comebacks(game: Game) -> list[str]:
    behind = summarise(game).behind
    return [
        f"{game.names[seat]} came back from {behind[seat]} points behind."
        for seat in game.sheet.winners
        if behind[seat] >= COMEBACK_FROM
    ]
