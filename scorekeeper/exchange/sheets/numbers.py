"""Whether a run's numbers are points or running totals, and where its games part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from scorekeeper.exchange.files.grid import is_blank, quoted, sentence, whole_number
from scorekeeper.exchange.records import MAX_SCORE, Choices, Doubt, Scores
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import (
    MISCOUNT,
    Cells,
    Run,
    as_added,
    highest_totals,
    minus,
    plus,
)
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.sheet import lowest

Values = tuple[int | None, ...]  # None for a blank

_SEVERAL = (
    "This may be several games with nothing between them. To part them at the target, take an"
    " empty row as the start of a new game (--gaps new-game)."
)


@dataclass(slots=True)
class Scored:
    """One game of a run, with what each of its hands scored."""

    hands: list[Cells] = field(default_factory=list)
    rows: list[Scores] = field(default_factory=list)
    totals: Cells | None = None
    remarks: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def values_of(hand: Cells, names: Sequence[str]) -> Values:
    values = tuple(map(whole_number, hand.cells))
    for name, cell, value in zip(names, hand.cells, values, strict=True):
        if value is None and not is_blank(cell):
            fault = "is not a whole number"
        elif value and abs(value) > MAX_SCORE:
            fault = "is no score in Hearts"
        else:
            continue
        raise Refusal(sentence(hand.place, f"{quoted(cell)} under {quoted(name)} {fault}."))
    return values


def readings_of(run: Run, choices: Choices) -> dict[str, list[Scored]]:
    """The run's games if its numbers are "points", and if they are "totals"."""
    values = [values_of(hand, run.names) for hand in run.hands]
    gaps = [hand.after_gap for hand in run.hands]
    double_spaced = len(gaps) > 3 and sum(gaps) * 2 > len(gaps)
    if choices.gaps == "same-game" or (double_spaced and not choices.gaps):
        gaps = [False] * len(gaps)
    return {
        "points": list(_as_points(run, values, gaps, choices)),
        "totals": list(_as_totals(run, values, gaps)),
    }


def likeliest(readings: dict[str, list[Scored]]) -> str | None:
    """The reading under which more hands add up or, failing that, they come much nearer to."""
    points, totals = (
        [row for game in readings[way] for row in game.rows] for way in ("points", "totals")
    )
    if points == totals:
        return "points"
    lead = sum(map(resembles_hand, points)) - sum(map(resembles_hand, totals))
    if not lead:
        off_points, off_totals = (sum(map(_distance, rows)) for rows in (points, totals))
        lead = (off_totals > 2 * off_points) - (off_points > 2 * off_totals)
    return "points" if lead > 0 else "totals" if lead < 0 else None


def _distance(row: Scores) -> int:
    if resembles_hand(row):
        return 0
    return 1 + abs(sum(row) - HAND_POINTS) + sum(-score for score in row if score < 0)


def _as_points(
    run: Run, values: Sequence[Values], gaps: Sequence[bool], choices: Choices
) -> Iterator[Scored]:
    nothing = (0,) * len(run.names)
    rows = [tuple([value or 0 for value in written]) for written in values]
    game, sums, added = Scored(), nothing, nothing
    for at, (hand, row) in enumerate(zip(run.hands, rows, strict=True)):
        if _sums_up(row, (sums, added), game, at + 1 == len(rows) and not run.totals):
            game.totals = hand
            continue
        is_over = max(added) >= choices.target
        ends = bool(is_over and game.totals)
        if game.rows and gaps[at]:
            ends = is_over or bool(game.totals or choices.gaps)
            if not ends:
                end = next((to for to in range(at + 1, len(rows)) if gaps[to]), len(rows))
                ends = _ends_unfinished(game, added, rows[at:end], hand, choices.target)
        elif is_over and not ends and _SEVERAL not in game.remarks:
            ends = _ends_at_target(game, added, rows, at, choices)
        if ends:
            yield _trimmed(game)
            game, sums, added = Scored(), nothing, nothing
        game.hands.append(hand)
        game.rows.append(row)
        game.totals = None
        sums, added = plus(sums, row), plus(added, as_added(row))
    game.totals = run.totals or game.totals
    yield _trimmed(game)


def _ends_at_target(
    game: Scored, totals: Scores, rows: Sequence[Scores], at: int, choices: Choices
) -> bool:
    """Whether a won game ends where nothing marks it, with enough rows after it for another."""
    rest = (rows[later] for later in range(at, len(rows)))
    if len(lowest(totals)) > 1 or not any(top >= choices.target for top in highest_totals(rest)):
        return False
    if not choices.gaps:
        game.remarks.append(_SEVERAL)
    return choices.gaps == "new-game"


def _ends_unfinished(
    game: Scored, totals: Scores, rest: Sequence[Scores], hand: Cells, target: int
) -> bool:
    """Whether a gap ends a game that nobody has lost yet, going by the rows up to the next one."""
    alone = list(accumulate(map(as_added, rest), plus))
    place = hand.place
    if max(map(max, alone)) < target and not hand.after_names:
        game.remarks.append(
            f"The game is taken to go on at {place}, as nobody had reached {target}."
        )
        return False
    if any(max(plus(totals, sums)) >= target for sums in alone[:-1]):
        game.remarks.append(f"It is taken as unfinished, as a whole game follows at {place}.")
        return True
    gap = "the names" if hand.after_names else "the empty row"
    said = sentence(place, f"after {gap}, this could be a new game or the same one.")
    game.doubts.append(Doubt(said, None, "gaps"))
    return False


def _sums_up(row: Scores, sums: Sequence[Scores], game: Scored, is_last: bool) -> bool:
    """Whether a row without a label is the total of those above. The last may be a little off."""
    if len(game.rows) < 2 or resembles_hand(row) or not any(row):
        return False
    near = sum(row) > 2 * HAND_POINTS - 10 and minus(row, sums[0]).count(0) * 2 >= len(row)
    return row in sums or (is_last and near)


def _as_totals(run: Run, values: Sequence[Values], gaps: Sequence[bool]) -> Iterator[Scored]:
    nothing = (0,) * len(run.names)
    game, before = Scored(), nothing
    for hand, written, gap in zip(run.hands, values, gaps, strict=True):
        zeroed = tuple([value or 0 for value in written])
        row = minus(zeroed, before)
        if None in written:
            # A total that has not moved is often left blank.
            kept = tuple([0 if v is None else step for v, step in zip(written, row, strict=True)])
            row = row if resembles_hand(row) and not resembles_hand(kept) else kept
        if game.rows and not resembles_hand(row) and _starts_again(zeroed, before, gap):
            yield _trimmed(game)
            game, before, row = Scored(), nothing, zeroed
        game.hands.append(hand)
        game.rows.append(row)
        before = plus(before, row)
    game.totals = run.totals
    yield _trimmed(game)


def _starts_again(row: Scores, before: Scores, after_gap: bool) -> bool:
    if resembles_hand(before) and not after_gap:
        return False
    fell = sum(before) - sum(row)
    if after_gap:
        return fell > 0 or resembles_hand(row)
    # A new game may open with a row of zeros, or with a miscount.
    collapsed = fell >= 3 * HAND_POINTS and max(row) <= HAND_POINTS + MISCOUNT
    return collapsed or (fell >= HAND_POINTS and resembles_hand(row))


def _trimmed(game: Scored) -> Scored:
    """Without the zeros before the first hand, and rows that were filled in past the last."""
    played = [at for at, row in enumerate(game.rows) if any(row)]
    span = slice(played[0], played[-1] + 1) if played else slice(0)
    game.hands, game.rows = game.hands[span], game.rows[span]
    return game
