"""Operations that have waited on a phone: read as it sends them, or brought in from its copy."""

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta

from scorekeeper.actions.backups import back_up_day, prepare
from scorekeeper.actions.commit import Answer, Batch, Outcome, Question, take_in
from scorekeeper.actions.editing import Operation
from scorekeeper.actions.exporting import snapshot
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.json_in import read_game
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import MAX_NAME, Game, Player, clean_text, search_key
from scorekeeper.store.connection import Db, opened, writing
from scorekeeper.wording.scores import counted

EARLIEST = 1_704_067_200_000  # 2024, in milliseconds: a phone that says less has lost its clock
DAY_DOUBTED = timedelta(days=30)  # from the start, as the computer reckons that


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
            return "Everything in this copy is here already."
        return f"From this copy: {counted(changes, 'change')} to {counted(changed, 'game')}."


class _Unsaved(Exception):
    """Ends a transaction that must leave nothing behind."""


def read_batch(posted: Fields) -> Batch:
    """One game's operations, and the game as the phone had it before them.

    The key "sent" is the phone's clock as it posted, by which its other times are put right.
    """
    # Half of an emoji, which a script can send, can't be stored.
    whole = json.dumps(posted.values, ensure_ascii=False).encode(errors="ignore")
    posted, now = Fields(json.loads(whole), "waiting"), round(time.time() * 1000)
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
    given = posted.maybe("game", dict)
    if given is None:  # hands that release 1.0 left waiting have no sheet
        return Batch(posted.needed("id", str), operations, None, posted.maybe("after", str), True)
    began = operations[0].at if operations[0].kind == "start" else None
    base = _read_base(Fields(given, "game"), began)
    return Batch(base.id, operations, base, from_phone=True)


def bring_in(
    data_dir: DataDir, phone_copy: Sequence[Fields], choices: Mapping[str, str], for_real: bool
) -> BroughtIn:
    """Commits every game of a copy, or none. Unless `for_real`, it is tried on a snapshot."""
    batches, answer = [read_batch(posted) for posted in phone_copy], Answer(choices, for_real)
    if not for_real:
        with snapshot(data_dir) as db, writing(db):
            return _take_in_all(db, batches, answer)
    prepare(data_dir)
    with opened(data_dir.database) as db, suppress(_Unsaved):
        with writing(db):
            brought = _take_in_all(db, batches, answer)
            if brought.questions:
                raise _Unsaved
        back_up_day(db)
    return brought


def _take_in_all(db: Db, batches: Sequence[Batch], answer: Answer) -> BroughtIn:
    """A game with an open question goes in as if that were answered, to show what it would be."""
    brought = BroughtIn()
    for batch in batches:
        try:
            outcome = take_in(db, batch, answer)
        except Question as question:
            brought.questions.append(question)
            outcome = take_in(db, batch, Answer(question.choices, confirmed=True))
        brought.outcomes.append(outcome)
    return brought


def _milliseconds(record: Fields, key: str, default: int) -> int:
    given = record.values.get(key)
    return given if type(given) is int else default


def _read_base(record: Fields, began: datetime | None) -> Game:
    """The game has been played, so it is too late to refuse its names or its date."""
    values = record.values | {"players": _storable(record.each("players", str))}
    if began:
        values["date"] = str(_believable_day(record, began.astimezone().date()))
    binned = bool(record.maybe("binned", bool))
    game = read_game(Fields(values, "game"), "the game", {}, binned).game
    ids = (*record.each("player_ids", str), *[""] * len(game.players))
    if began:  # with the totals that it began from
        game = replace(game, lines=tuple(replace(line, at=began) for line in game.lines))
    players = tuple(map(Player, ids, game.names))
    return replace(game, players=players, revision=record.maybe("revision", str) or "")


def _storable(typed: Sequence[str]) -> list[str]:
    """Two names that a phone tells apart may be one to the computer. The second gets a number."""
    names: list[str] = []
    for seat, name in enumerate(typed, 1):
        name = clean_text(name)[:MAX_NAME]
        is_taken = search_key(name) in ("", *map(search_key, names))
        names.append(f"{name[: MAX_NAME - 2]} {seat}".strip() if is_taken else name)
    return names


def _believable_day(record: Fields, reckoned: date) -> date:
    with suppress(Refusal):
        if (day := record.day("date")) and abs(day - reckoned) <= DAY_DOUBTED:
            return day
    return reckoned
