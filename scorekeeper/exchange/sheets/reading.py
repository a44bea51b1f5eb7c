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
from scorekeeper.exchange.sheets.games import READ_AS, assemble
from scorekeeper.exchange.sheets.numbers import Scored, likeliest, readings_of
from scorekeeper.exchange.sheets.runs import Run
from scorekeeper.exchange.sheets.seating import seated
from scorekeeper.exchange.sheets.tabs import NO_SCORES, hearts_runs
from scorekeeper.hearts.refusal import Refusal


def read_sheets(tabs: Sequence[Tab], choices: Choices, progress: Progress) -> Reading:
    runs, remarks = hearts_runs(tabs, choices, progress)
    dates = [cell for run in runs for cell in (run.date, *(hand.date for hand in run.hands))]
    calendar = Calendar(dict.fromkeys(dates), choices.dates)
    read: list[tuple[Run, str | None, dict[str, list[Scored]]]] = []
    count = 0
    for run in watched(runs, "Checking the numbers", progress):
        if run.fault:
            raise Refusal(run.fault)
        readings = readings_of(run, choices)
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
    games, twice = _without_twins(games)
    return Reading(games, [*remarks, *twice, *calendar.remarks], calendar.doubts)


def _without_twins(games: list[Found]) -> tuple[list[Found], list[str]]:
    """Some sheets have each game twice: what the hands scored, and running totals beside them."""

    def same(found: Found) -> object:
        return (found.where, found.game.names, found.source and found.source.rows)

    totals = {same(found) for found in games if found.read_as == READ_AS["totals"]}
    kept, remarks = [], []
    for found in games:
        if found.read_as == READ_AS["points"] and same(found) in totals:
            said = "this game is there as points and as running totals, and is taken once."
            remarks.append(sentence(found.where, said))
        else:
            kept.append(found)
    return kept, remarks


def _games(
    run: Run, games: Sequence[Scored], numbers: str, calendar: Calendar, choices: Choices
) -> Iterator[Found]:
    has_own_dates = any(hand.date for hand in run.hands)
    for at, scored in enumerate(game for game in games if game.rows):
        place = scored.hands[0].place if at else run.place
        written = scored.hands[0].date if at and has_own_dates else run.date
        day = calendar.day(written, place)
        scored.remarks[:0] = run.remarks
        if written and not day:
            scored.remarks.append(f"It stays undated, as {quoted(written)} is not a whole date.")
        scored, names = seated(scored, run.names, place)
        yield assemble(scored, names, numbers, place, day, "" if at else run.note, choices)


def _in_doubt(found: Found) -> Found:
    said = sentence(found.where, "the numbers could be points or running totals.")
    return replace(found, doubts=(Doubt(said, None, "numbers"), *found.doubts))
