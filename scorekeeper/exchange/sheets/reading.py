"""Every game on the tabs of somebody's score sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.exchange.dates import Calendar
from scorekeeper.exchange.files.grid import Tab, quoted, sentence
from scorekeeper.exchange.records import (
    Choices,
    Doubt,
    Found,
    Progress,
    Reading,
    check_game_count,
    watched,
)
from scorekeeper.exchange.sheets.games import assemble
from scorekeeper.exchange.sheets.numbers import Scored, likeliest, readings_of
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import SAMPLE, Run, fit, loose_scores
from scorekeeper.exchange.sheets.seating import seated
from scorekeeper.exchange.sheets.shapes import runs_in
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS

NO_SCORES = (
    f"No Hearts scores were found. A sheet needs the names of {MIN_SEATS} to {MAX_SEATS} players,"
    " with a number for each of them in each hand."
)


def read_sheets(tabs: Sequence[Tab], choices: Choices, progress: Progress) -> Reading:
    runs, remarks = _hearts_runs(tabs, progress)
    dates = [cell for run in runs for cell in (run.date, *(hand.date for hand in run.hands))]
    calendar = Calendar(dict.fromkeys(dates), choices.dates)
    read: list[tuple[Run, str | None, dict[str, list[Scored]]]] = []
    count = 0
    for run in watched(runs, "Checking the numbers", progress):
        if run.fault:
            raise Refusal(run.fault)
        readings = readings_of(run, choices.target)
        way = choices.numbers or likeliest(readings) or run.headed
        read.append((run, way, {way: readings[way]} if way else readings))
        check_game_count(count := count + len(readings[way or "points"]))
    ways = Counter(way for run, way, _ in read if way and len(run.hands) > 1)
    agreed = next(iter(ways)) if len(ways) == 1 else None
    games: list[Found] = []
    for run, way, readings in watched(read, "Working out the hands", progress):
        numbers = way or agreed or "points"
        for found in _games(run, readings[numbers], numbers, calendar, choices):
            games.append(found if way or agreed else _in_doubt(found))
    if not games:
        raise Refusal(NO_SCORES)
    return Reading(games, [*remarks, *calendar.remarks], calendar.doubts)


def _hearts_runs(tabs: Sequence[Tab], progress: Progress) -> tuple[list[Run], list[str]]:
    """The runs of every tab that is Hearts, and a word on each tab that is not."""
    runs: list[Run] = []
    passed_over = {}
    for tab in tabs:
        own: list[Run] = []
        for run in runs_in(tab):
            progress("Finding the games", len(runs) + len(own), 0)
            own.append(run)
            check_game_count(len(runs) + len(own))
        if cause := _not_hearts(own):
            passed_over[tab.title] = cause
        else:
            runs += own
    if not runs:
        raise Refusal(next((c for c in passed_over.values() if c != NO_SCORES), NO_SCORES))
    titles = [tab.title for tab in tabs if tab.title in passed_over and tab.rows]
    return runs, [f"Tab {quoted(title)} is left out: it has no Hearts hands." for title in titles]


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


def _games(
    run: Run, games: Sequence[Scored], numbers: str, calendar: Calendar, choices: Choices
) -> Iterator[Found]:
    written = run.date
    for at, scored in enumerate(game for game in games if game.rows):
        place = scored.hands[0].place if at else run.place
        written = (scored.hands[0].date or written) if at else written
        day = calendar.day(written, place)
        scored.remarks[:0] = run.remarks
        if written and not day:
            scored.remarks.append(f"It stays undated, as {quoted(written)} is not a whole date.")
        scored, names = seated(scored, run.names, place)
        yield assemble(scored, names, numbers, place, day, "" if at else run.note, choices)


def _in_doubt(found: Found) -> Found:
    said = sentence(found.where, "the numbers could be points or running totals.")
    return replace(found, doubts=(Doubt(said, None, "numbers"), *found.doubts))
