"""Operations that have waited on a phone: read as it sends them, or brought in from its copy."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from scorekeeper.actions.backups import back_up_day, prepare
from scorekeeper.actions.commit import Answers, Batch, Outcome, take_in
from scorekeeper.actions.editing import Operation
from scorekeeper.actions.exporting import snapshot
from scorekeeper.actions.starting import believable_day
from scorekeeper.actions.two_sheets import Question
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_held_game
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import _, ngettext, number
from scorekeeper.model import Game
from scorekeeper.store.connection import Db, NotFound, opened, writing

EARLIEST = 1_704_067_200_000  # 2024, in milliseconds: a phone that says less has lost its clock
TOO_DEEP = "That is nested too deeply to be a phone’s changes."
MAX_OPERATIONS = 1000  # on one game: twice what the longest takes


@dataclass
class BroughtIn:
    """What a copy does to each of its games, and what must be answered before it can."""

    outcomes: list[Outcome] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def in_words(self) -> str:
        changes = sum(len(outcome.edits) for outcome in self.outcomes)
        changed = sum(bool(outcome.edits) for outcome in self.outcomes)
        if not changes:
            return _("Everything in this copy is here already.")
        made = ngettext("%(num)s change", "%(num)s changes", changes)
        return ngettext(
            "From this copy: %(changes)s to %(num)s game.",
            "From this copy: %(changes)s to %(num)s games.",
            changed,
            changes=made,
        )


def read_batch(posted: Fields) -> Batch:
    """One game's operations, and the game as the phone had it before them.

    The key "sent" is the phone's clock as it posted, by which its other times are put right.
    """
    # Half of an emoji, which a script can send, can't be stored.
    try:
        whole = json.dumps(posted.values, ensure_ascii=False).encode(errors="ignore")
        posted, now = Fields(json.loads(whole), "waiting"), round(time.time() * 1000)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    error = _milliseconds(posted, "sent", now) - now

    def believable(given: int) -> datetime:
        taken = next((each for each in (given - error, given) if EARLIEST <= each <= now), now)
        return datetime.fromtimestamp(taken / 1000, UTC)

    operations = [
        Operation(
            each.needed("id", str)[:64],
            each.needed("kind", str),
            believable(_milliseconds(each, "at", now + error)),
            Fields(each.needed("fields", dict), "fields"),
        )
        for each in posted.records("operations")
    ]
    if not operations or len({each.id for each in operations}) < len(operations):
        raise Refusal("There must be operations, each with an id of its own.")
    if len(operations) > MAX_OPERATIONS:
        raise Refusal(
            _(
                "At most %(most)s changes to one game can wait on a phone.",
                most=number(MAX_OPERATIONS),
            )
        )
    given = posted.maybe("game", dict)
    if given is None:  # hands that release 1.0 left waiting have no sheet
        after = posted.maybe("after", str)
        return Batch(posted.needed("id", str), operations, after=after, from_phone=True)
    began = operations[0].at if operations[0].kind == "start" else None
    return Batch.on(_read_base(Fields(given, "game"), began), operations, from_phone=True)


def bring_in(
    data_dir: DataDir, phone_copy: Sequence[Fields], answers: Answers, for_real: bool
) -> BroughtIn:
    """Commits all of a copy, if `for_real` and nothing is in doubt. Otherwise it is only tried."""
    batches = [read_batch(posted) for posted in phone_copy]
    if for_real:
        prepare(data_dir)
    with opened(data_dir.database) if for_real else snapshot(data_dir) as db:
        with writing(db):
            brought = _tried(db, batches, answers)
            if brought.questions or not for_real:
                db.rollback()
                return brought
        back_up_day(db)
    return brought


def _tried(db: Db, batches: Sequence[Batch], answers: Answers) -> BroughtIn:
    """A game with an open question goes in as if that were answered, to show what it would be."""
    brought = BroughtIn()
    for batch in batches:
        try:
            outcome = take_in(db, batch, answers)
        except Question as question:
            brought.questions.append(question)
            outcome = take_in(db, batch, {question.key: question.ready})
        except NotFound:
            raise Refusal(
                _("This copy has hands for a game that is neither in it nor here.")
            ) from None
        brought.outcomes.append(outcome)
    return brought


def _milliseconds(record: Fields, key: str, default: int) -> int:
    given = record.values.get(key)
    return given if type(given) is int else default


def _read_base(record: Fields, began: datetime | None) -> Game:
    """A game that `began` on the phone has that time, also for the totals that it began from."""
    if began is None:
        return read_held_game(record)
    given = None
    with suppress(Refusal):
        given = record.day("date")
    game = read_held_game(Fields(record.values | {"date": None}, "game"))
    lines = tuple(replace(line, at=began) for line in game.lines)
    return replace(game, lines=lines, day=believable_day(given, began.astimezone().date()))
