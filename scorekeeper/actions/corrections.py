"""Correcting, removing and putting back lines. None overwrites what its sender has not seen."""

from dataclasses import dataclass, replace

from scorekeeper.actions.editing import Conflict, Edit, Outcome, digest, edit_game
from scorekeeper.hearts.checks import entered_hand
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.passing import Turn
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import MAX_HANDS, Game, Line, first_order
from scorekeeper.phrases.sheet import describe
from scorekeeper.store.connection import Db, NotFound


@dataclass(frozen=True)
class SentHand:
    """A hand with the seating that it was entered for, which may have changed since."""

    hand: Hand
    seating: tuple[int, ...]

    def in_first_seats(self) -> Hand:
        return self.hand.reseated(first_order(self.seating))

    def seated_for(self, game: Game) -> Hand:
        return self.in_first_seats().reseated(game.seating)


def fingerprint(game: Game, line: Line) -> str:
    """What a form carries as `seen`: the line's contents, whatever the order of the seats."""
    return digest(line.entry.reseated(first_order(game.seating)))


def recorded_hand(line: Line) -> Hand:
    """What a correction replaces. Scores kept as written recorded nothing of what was taken."""
    return line.entry if isinstance(line.entry, Hand) else Hand(())


def corrected(game: Game, line: Line, hand: Hand) -> Edit:
    totals = game.row_of(line).before
    hand = entered_hand(hand, game.names, game.rules, totals, recorded_hand(line))
    if hand == line.entry:
        return Edit(game, line_id=line.id)
    return Edit(
        game.with_line(replace(line, entry=hand)),
        f"{_title(game, line)} corrected",
        describe(line.entry, game.names),
        describe(hand, game.names),
        line.id,
    )


def correct_hand(
    db: Db, game_id: str, submission: str, line_id: str, seen: str | None, sent: SentHand
) -> Outcome:
    def edit(game: Game) -> Edit:
        line = _line(game, line_id)
        if line.removed or not line.is_hand:
            raise Conflict("That hand was taken off the sheet meanwhile. Put it back first.")
        made = corrected(game, line, sent.seated_for(game))
        if made.what:
            _check_seen(game, line, seen, "Save again to put yours in its place.")
        return made

    return edit_game(db, game_id, submission, ("correct", line_id, sent.in_first_seats()), edit)


def undo(db: Db, game_id: str, submission: str, line_id: str | None, seen: str | None) -> Outcome:
    """Takes back the last hand, which must be `line_id` where that is given."""

    def edit(game: Game) -> Edit:
        line = game.line(line_id)
        if line and line.removed:
            return Edit(game)
        if not game.hand_lines:
            raise Refusal("There is no hand to undo.")
        last = game.hand_lines[-1]
        if line_id and line != last:
            raise Conflict(
                f"Nothing was undone: the last hand is now hand {len(game.hand_lines)}"
                f" ({describe(last.entry, game.names)})."
            )
        _check_seen(game, last, seen, "Nothing was undone.")
        return _take_off(game, last, "undone")

    return edit_game(db, game_id, submission, ("undo", line_id), edit)


def remove(db: Db, game_id: str, submission: str, line_id: str, seen: str | None) -> Outcome:
    def edit(game: Game) -> Edit:
        line = _line(game, line_id)
        if line.removed:
            return Edit(game)
        _check_seen(game, line, seen, "Nothing was removed.")
        return _take_off(game, line, "removed")

    return edit_game(db, game_id, submission, ("remove", line_id), edit)


def put_back(db: Db, game_id: str, submission: str, line_id: str) -> Outcome:
    def edit(game: Game) -> Edit:
        line = _line(game, line_id)
        if not line.removed:
            return Edit(game)
        if line.is_hand and len(game.hand_lines) >= MAX_HANDS:
            raise Refusal(f"A game holds at most {MAX_HANDS} hands.")
        whole = _shift_turns(game, line, 1).with_line(replace(line, removed=False))
        said = describe(line.entry, game.names)
        return Edit(whole, f"{_title(game, line)} put back", after=said)

    return edit_game(db, game_id, submission, ("put back", line_id), edit)


def _line(game: Game, line_id: str) -> Line:
    line = game.line(line_id)
    if line is None:
        raise NotFound("That line is not on this game’s sheet.")
    return line


def _title(game: Game, line: Line) -> str:
    return f"Hand {game.number_of(line)}" if line.is_hand else "Adjustment"


def _check_seen(game: Game, line: Line, seen: str | None, advice: str) -> None:
    if seen and seen != fingerprint(game, line):
        now_reads = describe(line.entry, game.names)
        raise Conflict(f"{_title(game, line)} was changed meanwhile, to {now_reads}. {advice}")


def _take_off(game: Game, line: Line, verb: str) -> Edit:
    without = _shift_turns(game, line, -1).with_line(replace(line, removed=True))
    said = describe(line.entry, game.names)
    return Edit(without, f"{_title(game, line)} {verb}", before=said, line_id=line.id)


def _shift_turns(game: Game, line: Line, by: int) -> Game:
    """Keeps a pass or dealer that was set with its hand, as the hands after `line` renumber."""
    number = game.number_of(line)
    first_moved = number if line.removed else number + 1
    if not line.is_hand or first_moved > len(game.hand_lines):
        return game

    def shifted(turn: Turn) -> Turn:
        if turn.line_id == line.id:
            return replace(turn, line_id=None)
        if turn.number >= first_moved:
            return replace(turn, number=turn.number + by)
        own = turn.number == number and not turn.line_id
        return replace(turn, line_id=line.id) if own else turn

    return replace(game, set_turns=tuple(map(shifted, game.set_turns)))
