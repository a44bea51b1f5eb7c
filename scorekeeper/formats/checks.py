"""What a game must satisfy to be stored. A file may have been edited or damaged."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.cells import sentence
from scorekeeper.formats.parsed import (
    AN_EXPORT,
    KEEP_IMPOSSIBLE,
    MAX_SCORE,
    ImportIssue,
    ParsedGame,
    Scores,
)
from scorekeeper.hearts.checks import check_seated, possible_hand
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Result, SeatChange, Written
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS
from scorekeeper.language import _
from scorekeeper.model import (
    MAX_ADJUSTMENT,
    MAX_ADJUSTMENTS,
    MAX_HANDS,
    MAX_PLAYERS,
    MAX_REASON,
    Game,
    check_table,
    clean_text,
    stored_name,
)
from scorekeeper.wording.scores import by_name


def table_of(written: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(map(stored_name, written))
    check_table(names, MAX_PLAYERS)
    return names


def exported_game(game: Game, where: str, totals: Sequence[int]) -> ParsedGame:
    """Checks a game as an export has spelled it, and the `totals` that it gives, if any.

    A hand whose points are impossible is an issue, and can be kept as written.
    """
    lines, issues, hands = [], [], 0
    for line in game.lines:
        entry, fault = line.entry, None
        if isinstance(entry, Hand) and (fault := _fault_in(entry.points, game.names)):
            entry = Written(entry.points)
        try:
            entry = _checked(entry, game)
        except Refusal as refusal:
            raise Refusal(f"At hand {hands + 1}: {refusal.message}") from refusal
        if fault and isinstance(entry, Written) and not line.removed:
            said = f"hand {hands + 1} is impossible ({by_name(game.names, entry.scores)}). {fault}"
            issues.append(ImportIssue(sentence(where, said), KEEP_IMPOSSIBLE, hands))
        lines.append(line if entry == line.entry else replace(line, entry=entry))
        hands += line.is_hand and not line.removed
    game = replace(game, lines=tuple(lines))
    if game.result_only:
        game = as_result(game, game.sheet.totals)
    check_limits(game)
    if totals and not issues and tuple(totals) != game.sheet.totals:
        stated = ", ".join(map(str, totals[:MAX_PLAYERS]))
        made = by_name(game.names, game.sheet.totals)
        raise Refusal(f"Its totals ({stated}) are not what its hands add up to ({made}).")
    return ParsedGame(game, where, AN_EXPORT, issues=tuple(issues), exported=True)


def _fault_in(points: Scores, names: Sequence[str]) -> str | None:
    try:
        possible_hand(Hand(points), names)
    except Refusal as refusal:
        return refusal.message
    return None


def _checked(entry: Entry, game: Game) -> Entry:
    seats = range(len(game.players))
    match entry:
        case Hand():
            return possible_hand(entry, game.names)
        case Adjustment(seat, points, reason):
            if seat in seats and abs(points) <= MAX_ADJUSTMENT and len(reason) <= MAX_REASON:
                return replace(entry, reason=clean_text(reason))
            raise Refusal(
                f"An adjustment needs a player at the table, at most {MAX_ADJUSTMENT:,} points,"
                f" and a reason of at most {MAX_REASON} characters."
            )
        case SeatChange(leaves, joins, total):
            named = {leaves, joins} - {None}
            if named and named.issubset(seats) and abs(total or 0) <= MAX_SCORE:
                return entry if len(named) == 2 else replace(entry, total=total or 0)
            raise Refusal("A change of players needs someone of this game who leaves or joins.")
        case Result() if len(game.lines) > 1:
            raise Refusal("A result has no hands.")
    widest = 2 * MAX_SCORE  # the step between two running totals
    if len(entry.scores) != len(seats) or max(map(abs, entry.scores)) > widest:
        raise Refusal(f"It needs a score within {widest:,} for each of {len(seats)} players.")
    return entry


def as_result(game: Game, totals: Scores) -> Game:
    if max(map(abs, totals)) > MAX_SCORE:
        raise Refusal(f"A result’s totals must be within {MAX_SCORE:,}.")
    return game.with_result(totals)


def check_limits(game: Game) -> None:
    if len(game.hand_lines) > MAX_HANDS:
        raise Refusal(_("A game holds at most %(most)s hands.", most=MAX_HANDS))
    if len(game.standing_lines) - len(game.hand_lines) > MAX_ADJUSTMENTS:
        raise Refusal(_("A game holds at most %(most)s adjustments.", most=MAX_ADJUSTMENTS))
    if len(game.players) > MAX_SEATS or game.seat_changes:
        check_seated(game.sheet, game.names)
    if len({line.id for line in game.lines}) < len(game.lines):
        raise Refusal("Two of its lines have the same id.")
