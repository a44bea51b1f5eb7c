"""Where things go on a game's chart. templates/macros/chart.html draws it as inline SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.hearts.entries import Hand
from scorekeeper.model import Game
from scorekeeper.wording.scores import before_figures
from scorekeeper.wording.short_names import short_names

LEFT, RIGHT, TOP, BOTTOM = 34, 234, 14, 214  # of the plot, in a picture of 360 by 240
LABEL_HEIGHT = 15
LABEL_LETTERS = 10  # of a name and its total

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    points: list[Point]
    label: str
    label_y: float
    moons: list[Point]


@dataclass(frozen=True)
class Chart:
    names: Sequence[str]
    series: list[Series]
    grid: list[tuple[float, int]]  # height and total
    steps: list[tuple[float, int]]  # along the bottom: place and hand
    target: tuple[float, int]
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


class Scale:
    def __init__(self, values: Sequence[float], steps: int) -> None:
        spread = max(max(values) - min(values), 10)
        power = 10 ** math.floor(math.log10(spread / 5))
        self.step: int = next(round(power * n) for n in (1, 2, 5, 10) if power * n * 7 >= spread)
        self.low: int = math.floor(min(values) / self.step) * self.step
        self.high: float = max(*values, self.low + self.step) + spread * 0.04
        self.steps = max(steps, 1)

    def x(self, step: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / self.steps, 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.low) / (self.high - self.low), 1)

    def grid(self) -> list[tuple[float, int]]:
        return [(self.y(value), value) for value in range(self.low, int(self.high) + 1, self.step)]


def totals_chart(game: Game) -> Chart:
    """Each total after each counted hand. An adjustment moves the point of the hand before it."""
    after = [(0,) * len(game.players)]
    seated = [game.sheet.starters]
    shooters = {}
    for row in (row for row in game.sheet.rows if row.counted):
        if row.turn:
            shooters[len(after)] = row.entry.shooter if isinstance(row.entry, Hand) else None
            after.append(row.totals)
            seated.append(row.seated)
        else:
            after[-1], seated[-1] = row.totals, (*seated[-1], *row.seated)
    hands = len(after) - 1
    scale = Scale([0, game.rules.target, *(t for totals in after for t in totals)], hands)
    heights = _spread([scale.y(total) for total in after[-1]])
    series = []
    room = LABEL_LETTERS - max(len(str(total)) for total in after[-1])
    for seat, name in enumerate(short_names(game.names, room)):
        points = [(scale.x(step), scale.y(totals[seat])) for step, totals in enumerate(after)]
        moons = [points[step] for step, shooter in shooters.items() if shooter == seat]
        points = [point for step, point in enumerate(points) if seat in seated[step]] or points[-1:]
        label = f"{before_figures(name)} {after[-1][seat]}"
        series.append(Series(points, label, heights[seat], moons))
    every = math.ceil(max(hands, 1) / 10)
    steps = [(scale.x(number), number) for number in range(every, hands + 1, every)]
    target = scale.y(game.rules.target), game.rules.target
    return Chart(game.names, series, scale.grid(), steps, target)


def _spread(heights: Sequence[float]) -> list[float]:
    """Moves labels apart until none overlaps, keeping their order and staying on the chart."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, floor = list(heights), 0.0
    for each in order:
        placed[each] = max(placed[each], floor)
        floor = placed[each] + LABEL_HEIGHT
    ceiling = float(BOTTOM)
    for each in reversed(order):
        placed[each] = round(min(placed[each], ceiling), 1)
        ceiling = placed[each] - LABEL_HEIGHT
    return placed
