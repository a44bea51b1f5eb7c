"""The few things worth telling about one game."""

from collections.abc import Iterator
from datetime import timedelta

from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.sheet import Row, lowest
from scorekeeper.language import N_, _, listed, ngettext
from scorekeeper.model import Game
from scorekeeper.stats.summary import summarise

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
    said = N_("%(hours)s h %(minutes)s min") if hours else N_("%(minutes)s min")
    return _(said, hours=hours, minutes=minutes)


def _moons(game: Game, hands: list[Row]) -> Iterator[str]:
    shots: dict[tuple[int, bool], list[int]] = {}
    for number, row in enumerate(hands, 1):
        if isinstance(row.entry, Hand) and row.entry.shooter is not None:
            is_sun = row.entry.sun and game.rules.sun > 0
            shots.setdefault((row.entry.shooter, is_sun), []).append(number)
    for (seat, is_sun), numbers in shots.items():
        places = {"name": game.names[seat], "hands": listed(numbers)}
        if is_sun:
            yield ngettext(
                "%(name)s shot the sun in hand %(hands)s.",
                "%(name)s shot the sun in hands %(hands)s.",
                len(numbers),
                **places,
            )
        else:
            yield ngettext(
                "%(name)s shot the moon in hand %(hands)s.",
                "%(name)s shot the moon in hands %(hands)s.",
                len(numbers),
                **places,
            )


def _leads(game: Game, hands: list[Row]) -> list[str]:
    lows = [lowest(row.totals, row.seated) for row in hands]
    winners = game.sheet.winners
    if len(lows) > 1 and len(winners) == 1 and all(winners[0] in low for low in lows):
        return [
            _("%(name)s was lowest from the first hand to the last.", name=game.names[winners[0]])
        ]
    return []


def _comebacks(game: Game) -> list[str]:
    behind = summarise(game).behind
    return [
        _(
            "%(name)s came back from %(points)s points behind.",
            name=game.names[seat],
            points=behind[seat],
        )
        for seat in game.sheet.winners
        if behind[seat] >= COMEBACK_FROM
    ]
