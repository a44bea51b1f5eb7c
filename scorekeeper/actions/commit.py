"""The one way in which a table's changes reach the database: each exactly once, or none."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial, reduce
from itertools import dropwhile
from typing import NamedTuple

from scorekeeper.actions import starting, two_sheets, undoing
from scorekeeper.actions.backups import back_up_soon
from scorekeeper.actions.editing import Conflict, Edit, Operation, digest, save, write
from scorekeeper.actions.operations import apply
from scorekeeper.actions.stories import goes_on_from, story
from scorekeeper.actions.two_sheets import Choice, Question
from scorekeeper.formats.fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import _
from scorekeeper.model import Game, new_id, now, safe_id
from scorekeeper.store import games, journal, players, versions
from scorekeeper.store.connection import Db, NotFound, writing
from scorekeeper.store.damage import DamagedGame
from scorekeeper.wording.scores import totals_of

NO_LINE = "start"  # what the first hand of a game follows
GAMES_AT_ONCE = 100
PAUSE = 0.05  # seconds, which is how often SQLite has a writer try again, early in its wait

Answers = Mapping[str, str]  # each choice, under the key of its question


class Step(NamedTuple):
    operation: Operation
    before: Game
    edit: Edit


Steps = Sequence[Step]


@dataclass(frozen=True)
class Batch:
    """Operations on one game, in order. A form sends one, and a phone all that has waited."""

    game_id: str
    operations: Sequence[Operation]
    steps: Steps = ()  # on the sender's own sheet; by default, on the stored one
    after: str | None = None  # the line that a new hand follows there; blank for the last
    from_phone: bool = False

    @classmethod
    def on(cls, base: Game, operations: Sequence[Operation], from_phone: bool = False) -> "Batch":
        """They are applied here, so that no other table waits for a long batch."""
        return cls(base.id, operations, _steps(base, operations, from_phone), None, from_phone)


@dataclass(frozen=True)
class Outcome:
    was: Game | None
    game: Game
    edits: Sequence[Edit] = ()  # none for a retry, and where there was nothing to change


class OperationRefused(Refusal):
    """One of a phone's operations can't be applied to the sheet that it was made for."""

    def __init__(self, operation: Operation, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.operation_id = operation.id


def commit(db: Db, batch: Batch, answers: Answers | None = None) -> Outcome:
    """Raises Question, and writes nothing, while the table has to choose between two sheets."""
    with writing(db):
        outcome = take_in(db, batch, answers or {})
    if outcome.game.lines:
        back_up_soon(db)
    return outcome


def commit_to_each(db: Db, game_ids: Sequence[str], operation: Operation) -> int:
    """Gives how many games took it. One that is damaged, gone or in the bin is passed over.

    They go a few to a transaction, so that no table waits for thousands of them.
    """
    taken, sent = 0, digest(operation.fields.values)
    for first in range(0, len(game_ids), GAMES_AT_ONCE):
        if first:
            time.sleep(PAUSE)
        with writing(db):
            for game_id in game_ids[first : first + GAMES_AT_ONCE]:
                own = replace(operation, id=f"{operation.id} {sent} {game_id}")
                with suppress(DamagedGame, NotFound, Conflict):
                    _apply_to_stored(db, game_id, own)
                    taken += 1
    back_up_soon(db)
    return taken


def _apply_to_stored(db: Db, game_id: str, operation: Operation) -> None:
    """For a change that was made on no sheet of the sender's, and so has none to compare."""
    stored = games.load(db, game_id)
    if not journal.receipt(db, operation.id):
        if (edit := apply(stored, operation)).what:
            _remember(db, write(db, edit, stored), [Step(operation, stored, edit)])
        journal.save_receipt(db, journal.Receipt(operation.id, "", game_id))


def take_in(db: Db, batch: Batch, answers: Answers) -> Outcome:
    """`commit`, inside the caller's transaction."""
    stored, done = _already_here(db, batch)
    if stored and done == len(batch.operations):
        return Outcome(stored, stored)
    # A phone sends operations again until it hears that they are in. Those are part of its base.
    steps = (batch.steps or _steps_on_stored(db, stored, batch))[done:]
    identified = cache(partial(players.identified, db))  # it may have an old name, or only a name
    steps = _with_each(steps, lambda game: replace(game, players=identified(game.players)))
    theirs, first, mine = stored, steps[0].operation, _with_undone_lines(steps)
    if stored:
        verdict = two_sheets.compare(steps[0].before, mine, stored, batch.from_phone)
    else:
        theirs, verdict = starting.twin_of(db, mine, first, batch.from_phone)
    choice = verdict.answer(answers) if isinstance(verdict, Question) else verdict

    if theirs is None or (choice is Choice.BOTH and not stored):
        theirs, game = None, starting.add(db, mine, first)
        _remember(db, game, steps, lambda was: two_sheets.with_details(was, mine, was, game))
    elif isinstance(verdict, Question):
        game, steps = _take_chosen(db, verdict, choice, steps)
    else:
        if not stored:
            steps = _with_each(steps, partial(two_sheets.in_seats_of, theirs))
        game, steps = _take(db, choice, theirs, steps)

    made = [step for step in steps if step.edit.what]
    journal.log(db, game.id, *(step.edit.as_logged(step.operation.at) for step in made))
    same = two_sheets.same_lines(mine, game)
    for operation in batch.operations[done:]:
        line_id = same.get(operation.new_line_id)
        receipt = journal.Receipt(operation.id, _digest(batch, operation), game.id, line_id)
        journal.save_receipt(db, receipt)
    return Outcome(theirs, game, [step.edit for step in made])


def _take(db: Db, choice: Choice, theirs: Game, steps: Steps) -> tuple[Game, Steps]:
    """Stores the sheet that is plainly right. Gives it, with the steps that it didn't have yet."""
    base, mine = steps[0].before, _with_undone_lines(steps)
    ids = two_sheets.same_lines(mine, theirs) | two_sheets.same_lines(base, theirs)

    def as_stored(own: Game) -> Game:
        sheet = two_sheets.under_stored_ids(own, ids, theirs)
        return two_sheets.with_details(sheet, base, own, theirs)

    game = as_stored(mine)
    if choice is Choice.THEIRS:
        game, other, steps = two_sheets.with_details(theirs, base, mine, theirs), game, []
    else:
        other, had = theirs, len(theirs.standing_lines)
        if steps[0].operation.kind == "start" or story(base) != story(theirs):
            steps = list(dropwhile(lambda step: len(step.edit.game.standing_lines) <= had, steps))
    game = two_sheets.keeping_lines_of(game, other)
    if game == theirs and not any(step.edit.what for step in steps):
        return theirs, []
    _remember(db, game, steps, as_stored)
    return save(db, game, theirs), steps


def _take_chosen(db: Db, question: Question, choice: Choice, steps: Steps) -> tuple[Game, Steps]:
    """Stores the sheet that the table chose. The other goes to the bin, if it has anything more."""
    theirs, mine = question.sheets[Choice.THEIRS], question.sheets[Choice.MINE]
    game, other = question.sheets[choice], mine if choice is Choice.THEIRS else theirs
    game = two_sheets.under_stored_ids(game, two_sheets.same_lines(game, theirs), theirs)
    if question.about != "game":
        merged = two_sheets.with_details(game, steps[0].before, mine, theirs)
        is_as_shown = merged.sheet.totals == game.sheet.totals
        game = merged if is_as_shown else replace(merged, rules=game.rules)
    if choice is not Choice.BOTH and not goes_on_from(story(game), story(other)):
        write(db, Edit(two_sheets.set_aside(other, new_id()), _("Sheet set aside")), None)
    else:
        other = two_sheets.under_stored_ids(other, two_sheets.same_lines(other, game), game)
        game = two_sheets.keeping_lines_of(game, other)

    choosing = Operation(new_id(), "choice", now(), Fields({}, "choice"))
    chosen = Step(
        choosing, theirs, Edit(game, _("Two sheets compared"), totals_of(other), totals_of(game))
    )
    if choice is Choice.THEIRS:
        return save(db, game, theirs), [chosen]
    _remember(db, game, [chosen])
    return save(db, game, theirs), [*steps, chosen]


def _remember(
    db: Db, game: Game, steps: Steps, as_stored: Callable[[Game], Game] = lambda g: g
) -> None:
    """Keeps the versions that these steps leave behind. Of a long batch, only the latest matter."""
    if changes := [step for step in steps if step.edit.what]:
        latest = changes[-2 * undoing.VERSIONS_KEPT :]
        kept = versions.load(db, game.id) if len(latest) == len(changes) else versions.none()
        for operation, before, edit in latest:
            undoing.remember(kept, operation, as_stored(before), edit.game)
        versions.save(db, game.id, kept)


def _already_here(db: Db, batch: Batch) -> tuple[Game | None, int]:
    """The stored game, if there is one, and how many of the first operations it has had."""
    game_id, done = batch.game_id, 0
    for operation in batch.operations:
        if not (receipt := journal.receipt(db, operation.id)):
            break
        if receipt.digest and _digest(batch, operation) not in ("", receipt.digest):
            raise Conflict(
                _(
                    "This form has already been sent once, with something else in it."
                    " Check it, and send it again if you mean it."
                )
            )
        game_id, done = receipt.game_id, done + 1
    try:  # a damaged game is an error, so that its changes stay on the phone
        return games.load(db, starting.stored_id(db, game_id)), done
    except NotFound:
        if not batch.steps:
            raise
        return None, 0


def _digest(batch: Batch, operation: Operation) -> str:
    """A phone never uses an id twice, so what it sent need not be remembered."""
    game_id = None if operation.kind == "start" else batch.game_id
    return "" if batch.from_phone else digest(game_id, operation.kind, operation.fields.values)


def _steps(game: Game, operations: Sequence[Operation], from_phone: bool) -> list[Step]:
    steps = []
    for operation in operations:
        try:
            steps.append(Step(operation, game, apply(game, operation)))
        except Refusal as refusal:
            raise OperationRefused(operation, refusal) if from_phone else refusal from None
        game = steps[-1].edit.game
    return steps


def _steps_on_stored(db: Db, stored: Game | None, batch: Batch) -> list[Step]:
    assert stored
    operations = list(batch.operations)
    if latest := versions.load(db, stored.id).get(operations[0].kind):  # an Undo or a Redo
        operations[0] = replace(operations[0], fields=Fields({"version": latest[-1]}, "form"))
    base = stored if batch.after is None else _up_to(db, stored, batch.after, batch.from_phone)
    return _steps(base, operations, batch.from_phone)


def _with_each(steps: Steps, change: Callable[[Game], Game]) -> Steps:
    """The steps with that change made to each of their games."""
    return [Step(op, change(was), replace(edit, game=change(edit.game))) for op, was, edit in steps]


def _with_undone_lines(steps: Steps) -> Game:
    """The sender's sheet, on which whatever an Undo or a Redo has taken off is marked removed."""
    left = (step.before for step in steps if step.operation.kind in undoing.OPPOSITE)
    return reduce(two_sheets.keeping_lines_of, left, steps[-1].edit.game)


def _up_to(db: Db, stored: Game, after: str, from_phone: bool) -> Game:
    """The open game that a hand was entered for, if it was to follow that line."""
    game = replace(stored, called=stored.called and not stored.sheet.over, binned=False)
    receipt = journal.receipt(db, after)
    anchor = game.line(receipt.line_id if receipt and receipt.line_id else safe_id(after))
    if anchor or after == NO_LINE:
        known = game.lines.index(anchor) + 1 if anchor else 0
        lines, unseen = list(game.lines[:known]), False
        if anchor:
            lines[-1] = replace(anchor, removed=False)
        for line in game.lines[known:]:
            unseen = unseen or (line.is_hand and not line.removed)
            if not unseen:
                lines.append(line)
            elif line.is_seat_change:  # which says that a newcomer's seat was empty
                lines.append(replace(line, removed=True))
        game = replace(game, lines=tuple(lines))
    elif after and not from_phone:
        raise Conflict(_("The hand before this one is not on the sheet. Check, and save again."))
    if game.sheet.over and not from_phone:
        raise Conflict(_("The game has ended meanwhile, so this hand is not saved."))
    return game
