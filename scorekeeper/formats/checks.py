"""What a game must satisfy to be stored. A file may have been edited or damaged."""

from collections.abc import Sequence

from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, MAX_SCORE, ImportIssue, Scores
from scorekeeper.hearts.checks import check_seated, possible_hand
from scorekeeper.hearts.entries import Adjustment, Hand, SeatChange, Written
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


def hand_or_written(
    hand: Hand, names: tuple[str, ...], where: str, at: int, issues: list[ImportIssue]
) -> Hand | Written:
    """The hand, or its points as written, with an issue, if they are what is wrong with it."""
    try:
        possible_hand(Hand(hand.points), names)
    except Refusal as refusal:
        kept = written(hand.points, len(names))
        said = f"{where}: hand {at + 1} is impossible ({by_name(names, hand.points)})."
        issues.append(ImportIssue(f"{said} {refusal.message}", KEEP_IMPOSSIBLE, at))
        return kept
    return possible_hand(hand, names)


def written(scores: Scores, seats: int) -> Written:
    widest = 2 * MAX_SCORE  # the step between two running totals
    if len(scores) != seats or any(abs(score) > widest for score in scores):
        raise Refusal(f"A hand needs a score within {widest:,} for each of {seats} players.")
    return Written(scores)


def as_result(game: Game, totals: Scores) -> Game:
    if game.lines or len(totals) != len(game.players) or max(map(abs, totals)) > MAX_SCORE:
        raise Refusal(f"A result has no hands, and for each player a total within {MAX_SCORE:,}.")
    return game.with_result(totals)


def adjustment(seat: int, points: int, reason: str, ends_hand: bool, seats: int) -> Adjustment:
    reason = clean_text(reason)
    if seat not in range(seats) or abs(points) > MAX_ADJUSTMENT or len(reason) > MAX_REASON:
        raise Refusal(
            f"An adjustment needs a player at the table, at most {MAX_ADJUSTMENT:,} points,"
            f" and a reason of at most {MAX_REASON} characters."
        )
    return Adjustment(seat, points, reason, ends_hand)


def seat_change(leaves: int | None, joins: int | None, total: int | None, seats: int) -> SeatChange:
    named = {leaves, joins} - {None}
    if not named or not named <= set(range(seats)) or abs(total or 0) > MAX_SCORE:
        raise Refusal("A change of players needs someone of this game who leaves or joins.")
    return SeatChange(leaves, joins, total if len(named) == 2 else total or 0)


def check_limits(game: Game, totals: Sequence[int] | None = None) -> None:
    """`totals` are those that the file gives, if any."""
    if len(game.hand_lines) > MAX_HANDS:
        raise Refusal(_("A game holds at most %(most)s hands.", most=MAX_HANDS))
    if len(game.standing_lines) - len(game.hand_lines) > MAX_ADJUSTMENTS:
        raise Refusal(_("A game holds at most %(most)s adjustments.", most=MAX_ADJUSTMENTS))
    if len(game.players) > MAX_SEATS or game.seat_changes:
        check_seated(game.sheet, game.names)
    if len({line.id for line in game.lines}) < len(game.lines):
        raise Refusal("Two of its lines have the same id.")
    if totals is not None and tuple(totals) != game.sheet.totals:
        stated = ", ".join(map(str, totals[:MAX_PLAYERS]))
        made = by_name(game.names, game.sheet.totals)
        raise Refusal(f"Its totals ({stated}) are not what its hands add up to ({made}).")
