"""The one way in which a table's changes reach the database: each exactly once, or none."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from scorekeeper.actions import starting
from scorekeeper.actions.backups import back_up_day
from scorekeeper.actions.comparison import Choice, Doubt, Pairing
from scorekeeper.actions.editing import Conflict, Edit, Operation, digest, save
from scorekeeper.actions.merging import Merge, chosen
from scorekeeper.actions.operations import apply
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Change, Game, new_id, now, safe_id
from scorekeeper.store import games, journal, players
from scorekeeper.store.connection import Db, NotFound, writing
from scorekeeper.store.damage import DamagedGame
from scorekeeper.wording.scores import describe, title_of

NO_LINE = "start"  # what the first hand of a game follows
GAMES_AT_ONCE = 100
PAUSE = 0.1  # seconds, which is how often SQLite has a waiting writer try again


@dataclass(frozen=True)
class Batch:
    """Operations on one game, in order. A form sends one, and a phone all that has waited."""

    game_id: str
    operations: Sequence[Operation]
    base: Game | None = None  # what they were made to; by default, the stored game up to `after`
    after: str | None = None  # the line that a new hand follows; blank for the last
    from_phone: bool = False


@dataclass(frozen=True)
class Answer:
    """The choice for each row in doubt, by its key. Unless `confirmed`, it is only tried out."""

    choices: Mapping[str, str] = field(default_factory=dict)
    confirmed: bool = False


@dataclass(frozen=True)
class Outcome:
    was: Game | None
    game: Game
    edits: Sequence[Edit] = ()  # none for a retry, and where there was nothing to change


class Question(Conflict):
    """The sheets differ, and the table must choose.

    `game` is what the choices so far give, unless they keep two games apart.
    """

    def __init__(
        self, merge: Merge, rows: Sequence[Pairing], answer: Answer, game: Game | None
    ) -> None:
        super().__init__("Another phone has changed this game too. Nothing is saved yet.")
        self.merge, self.rows, self.game = merge, rows, game
        self.left_off = merge.left_off(answer.choices) if game else []
        self.choices = {row.key: chosen(row, answer.choices) for row in rows if row.doubt}


class OperationRefused(Refusal):
    """One of a phone's operations can't be applied to the sheet that it was made for."""

    def __init__(self, operation: Operation, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.operation_id = operation.id


def commit(db: Db, batch: Batch, answer: Answer | None = None) -> Outcome:
    """Raises Question, and writes nothing, while a row in doubt has no confirmed choice."""
    with writing(db):
        outcome = take_in(db, batch, answer or Answer())
    if outcome.game.lines:
        back_up_day(db)
    return outcome


def commit_to_each(db: Db, game_ids: Sequence[str], operation: Operation) -> int:
    """Gives how many games took it. One that is damaged, gone or in the bin is passed over.

    They go a few to a transaction, so that no table waits for thousands of them.
    """
    taken = 0
    for first in range(0, len(game_ids), GAMES_AT_ONCE):
        if first:
            time.sleep(PAUSE)
        with writing(db):
            for game_id in game_ids[first : first + GAMES_AT_ONCE]:
                own = replace(operation, id=f"{operation.id} {game_id}")
                with suppress(DamagedGame, NotFound, Conflict):
                    take_in(db, Batch(game_id, [own]), Answer())
                    taken += 1
    back_up_day(db)
    return taken


def take_in(db: Db, batch: Batch, answer: Answer) -> Outcome:
    """`commit`, inside the caller's transaction."""
    stored, done = _already_here(db, batch)
    new = batch.operations[done:]
    if stored and not new:
        return Outcome(stored, stored)
    base, mine, edits = _sheets(db, batch, stored, done)

    theirs, doubts = stored, list[Pairing]()
    if stored is None:
        theirs, doubts = starting.twin_of(db, mine, new[0], batch.from_phone)
    merge, rows = None, doubts
    if theirs:
        merge, rows = _settled(Merge(base, mine, theirs, batch.from_phone), doubts, answer)

    if merge and theirs:
        game, same_as = merge.game(answer.choices), merge.same_as()
        game = theirs if game == theirs else save(db, game, theirs)
    else:
        game, same_as = save(db, replace(mine, id=new_id()) if stored else mine, None), {}
        starting.link_to_previous(db, game, new[0])

    was, made = theirs if merge else None, []
    for operation, edit in zip(new, edits, strict=True):
        line_id = same_as.get(operation.new_line_id)
        receipt = journal.Receipt(operation.id, _digest(batch, operation), game.id, line_id)
        journal.save_receipt(db, receipt)
        made_by_another = line_id or (was and operation.kind == "start")
        if edit.what and game is not was and not made_by_another:
            journal.log(db, game.id, Change(operation.at, edit.what, edit.before, edit.after))
            made.append(edit)
    journal.log(db, game.id, *_choices_in_words(game, rows, answer))
    return Outcome(was, game, made)


def _already_here(db: Db, batch: Batch) -> tuple[Game | None, int]:
    """The stored game, if there is one, and how many of the first operations it has had."""
    receipts = list(takewhile(bool, (_receipt(db, batch, each) for each in batch.operations)))
    known_as = receipts[-1].game_id if receipts and receipts[-1] else batch.game_id
    try:  # a damaged game is an error, so that its changes stay on the phone
        return games.load(db, starting.stored_id(db, known_as)), len(receipts)
    except NotFound:
        if batch.base is None:
            raise
        return None, 0


def _settled(
    merge: Merge, doubts: list[Pairing], answer: Answer
) -> tuple[Merge | None, list[Pairing]]:
    """The merge, or None if they stay two games, with all that was compared. Or else a Question.

    `doubts` are those over whether they are one game at all.
    """
    if not merge.is_possible:
        doubts = [Pairing(None, None, Choice.BOTH, Doubt.OTHER_PLAYERS, merge.mine.id)]
    apart = any(chosen(row, answer.choices) is Choice.BOTH for row in doubts)
    rows = doubts if apart else doubts + merge.rows
    asked = [row for row in rows if row.doubt]
    answered = all(answer.choices.get(row.key) in row.choices for row in asked)
    if asked and not (answered and answer.confirmed):
        raise Question(merge, rows, answer, None if apart else merge.game(answer.choices))
    return None if apart else merge, rows


def _digest(batch: Batch, operation: Operation) -> str:
    """A phone never uses an id twice, so what it sent need not be remembered."""
    game_id = None if operation.kind == "start" else batch.game_id
    return "" if batch.from_phone else digest(game_id, operation.kind, operation.fields.values)


def _receipt(db: Db, batch: Batch, operation: Operation) -> journal.Receipt | None:
    receipt, sent = journal.receipt(db, operation.id), _digest(batch, operation)
    if receipt and receipt.digest and sent and receipt.digest != sent:
        raise Conflict(
            "This form has already been sent once, with something else in it."
            " Check it, and send it again if you mean it."
        )
    return receipt


def _sheets(db: Db, batch: Batch, stored: Game | None, done: int) -> tuple[Game, Game, list[Edit]]:
    """The sender's sheet before and after its new operations, and what each of them did.

    A phone sends operations again until it hears that they are in. The first `done` are such, and
    are part of the base.
    """
    base = batch.base or stored
    assert base
    if batch.base is None and batch.after is not None:
        base = _up_to(db, base, batch.after, batch.from_phone)
    games_after = [base]
    edits = []
    for operation in batch.operations:
        try:
            edits.append(apply(games_after[-1], operation))
        except Refusal as refusal:
            raise OperationRefused(operation, refusal) if batch.from_phone else refusal from None
        games_after.append(edits[-1].game)
    base, mine = games_after[done], games_after[-1]

    # A line that the sender made may have proved to be another phone's, and be stored under its id.
    sent_as = {operation.new_line_id: operation.id for operation in batch.operations[:done]}
    unknown = (line.id for line in base.lines if stored and not stored.line(line.id))
    receipts = {each: journal.receipt(db, sent_as.get(each, each)) for each in unknown}
    ids = {own: r.line_id for own, r in receipts.items() if r and r.line_id}
    ids = {own: other for own, other in ids.items() if not mine.line(other)}
    people = dict(zip(mine.players, players.identified(db, mine.players), strict=True))

    def as_stored(game: Game) -> Game:
        lines = tuple(replace(x, id=ids[x.id]) if x.id in ids else x for x in game.lines)
        return replace(game, lines=lines, players=tuple(people.get(p, p) for p in game.players))

    return as_stored(base), as_stored(mine), edits[done:]


def _up_to(db: Db, stored: Game, after: str, from_phone: bool) -> Game:
    """The open game that a hand was entered for, if it was to follow that line."""
    game = replace(stored, called=stored.called and not stored.sheet.over, binned=False)
    receipt = journal.receipt(db, after)
    anchor = game.line(receipt.line_id if receipt and receipt.line_id else safe_id(after))
    if anchor is None and after != NO_LINE:
        if after and not from_phone:
            raise Conflict("The hand before this one is not on the sheet. Check, and save again.")
        return game
    known = game.lines.index(anchor) + 1 if anchor else 0
    lines, unseen = list(game.lines[:known]), False
    if anchor:
        lines[-1] = replace(anchor, removed=False, replaced=False)
    for line in game.lines[known:]:
        unseen = unseen or (line.is_hand and not line.removed)
        if not unseen:
            lines.append(line)
        elif line.is_seat_change:  # which says that a newcomer's seat was empty
            lines.append(replace(line, removed=True))
    return replace(game, lines=tuple(lines))


def _choices_in_words(game: Game, rows: Sequence[Pairing], answer: Answer) -> Iterator[Change]:
    for row in rows:
        if row.doubt and row.lines:
            sides = {Choice.THEIRS: row.theirs, Choice.MINE: row.mine}
            said = {
                side: describe(line.entry, game.names) if line and not line.removed else ""
                for side, line in sides.items()
            }
            choice = chosen(row, answer.choices)
            kept = said.pop(choice) if choice in said else "Both count."
            set_aside = "" if choice is Choice.BOTH else "".join(said.values())
            stored = next(filter(None, (game.line(line.id) for line in row.lines)), None)
            what = title_of(game, stored) if stored else "Two sheets"
            yield Change(now(), f"{what} compared", set_aside, kept)
