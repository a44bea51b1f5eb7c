"""Which tabs of a file are Hearts at all."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.exchange.files.grid import Tab, quoted
from scorekeeper.exchange.records import Choices, Progress, check_game_count
from scorekeeper.exchange.sheets.games import check_length
from scorekeeper.exchange.sheets.numbers import likeliest, readings_of
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import SAMPLE, Run, fit, loose_scores
from scorekeeper.exchange.sheets.shapes import runs_in
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS

_OPENING = 4_000
NO_SCORES = (
    f"No Hearts scores were found. A sheet needs the names of {MIN_SEATS} to {MAX_SEATS} players,"
    " with a number for each of them in each hand."
)


def hearts_runs(
    tabs: Sequence[Tab], choices: Choices, progress: Progress
) -> tuple[list[Run], list[str]]:
    """The runs of every tab that is Hearts, and a word on each tab that is not."""
    runs: list[Run] = []
    passed_over = {}
    for tab in tabs:
        progress("Finding the games", 0, 0)
        cause = _wrong_from_the_start(tab, choices)
        own: list[Run] = []
        for run in () if cause else runs_in(tab, choices.target):
            own.append(run)
            check_game_count(len(runs) + len(own))
        if cause := cause or _not_hearts(own):
            passed_over[tab.title] = cause
        else:
            runs += own
    if not runs:
        raise Refusal(next((c for c in passed_over.values() if c != NO_SCORES), NO_SCORES))
    return runs, [
        f"Tab {quoted(title)} is left out: it has no Hearts hands." for title in passed_over
    ]


def _wrong_from_the_start(tab: Tab, choices: Choices) -> str:
    """Judges a very long tab by its opening, so that refusing it is quick."""
    if len(tab.rows) < 100 * _OPENING:
        return ""
    runs = list(runs_in(replace(tab, rows=tab.rows[:_OPENING]), choices.target))
    if cause := _not_hearts(runs):
        return cause
    readings = readings_of(runs[0], choices)
    check_length(readings[choices.numbers or likeliest(readings) or "points"][0], runs[0].place)
    return ""


def _not_hearts(runs: Sequence[Run]) -> str:
    """Why a tab is not Hearts. One hand in ten may well be wrong; most of them can't be."""
    runs = [run for run in runs[:SAMPLE] if run.hands and len(run.names) >= MIN_SEATS]
    samples = [[loose_scores(hand.cells) for hand in run.hands[:SAMPLE]] for run in runs]
    rows = [row for sample in samples for row in sample]
    if not rows:
        return NO_SCORES
    if sum(map(fit, samples)) * 3 >= len(rows):
        return ""
    if len(rows) < 4 and any(abs(sum(row) - HAND_POINTS) < 7 and max(row) > 9 for row in rows):
        return ""
    hand = next(h for run in runs for h in run.hands if not resembles_hand(loose_scores(h.cells)))
    return (
        f"This does not look like Hearts, where a hand adds up to {HAND_POINTS}. Most here don’t,"
        f" as points or as running totals: {hand.place} makes {sum(loose_scores(hand.cells)):,}."
    )
