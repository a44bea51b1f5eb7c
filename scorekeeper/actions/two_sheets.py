"""Where a phone and the table have two sheets of one game, it is one or the other.

`base` is the sheet that the sender last had from the computer, `mine` is that with the sender's
operations applied, and `theirs` is what is stored.
"""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum, auto
from typing import Any

from scorekeeper.actions.editing import Conflict, digest
from scorekeeper.actions.stories import goes_on_from, shared, story
from scorekeeper.hearts.entries import Adjustment, Hand, widened
from scorekeeper.hearts.rules import RULE_NAMES, HouseRules
from scorekeeper.language import _
from scorekeeper.model import (
    MAX_HANDS,
    MAX_NOTE,
    MAX_PLAYERS,
    SET_ASIDE,
    Game,
    Line,
    now,
    phone_of,
    search_key,
)

ONE_HAND = timedelta(minutes=2)  # no two hands are played in less


class Choice(StrEnum):
    THEIRS = auto()
    MINE = auto()
    BOTH = auto()


class Question(Conflict):
    """The table must choose between `sheets`. Between two games, BOTH has none: they stay two."""

    def __init__(self, about: str, mine: Game, theirs: Game, both: Game | None = None) -> None:
        super().__init__(_("Another phone has changed this game too. Nothing is saved yet."))
        self.about = about  # "sheet", "hand", "game" or "restore"
        self.sheets = {Choice.THEIRS: theirs, Choice.MINE: mine}
        stories = story(theirs), story(mine)
        self.key = digest(*stories)  # an answer is sent under it, so a stale one is not taken
        at = min(shared(*stories), max(map(len, stories)) - 1)  # of equal sheets, their last line
        self.parting = {  # what each has at that place, and what else only it has
            choice: [*own[at : at + 1], *(each for each in own[at + 1 :] if each not in other)]
            for choice, own, other in zip(self.sheets, stories, reversed(stories), strict=True)
        }
        is_longer = len(mine.standing_lines) > len(theirs.standing_lines)
        self.ready = Choice.MINE if is_longer else Choice.THEIRS
        self.choices = [Choice.THEIRS] if stories[0] == stories[1] else [*self.sheets]
        if both and both.sheet.totals != theirs.sheet.totals:
            self.sheets[Choice.BOTH] = both
        if Choice.BOTH in self.sheets or about == "game":
            self.choices.append(Choice.BOTH)

    def answer(self, answers: Mapping[str, str]) -> Choice:
        """It raises itself while it has none."""
        if answers.get(self.key) not in self.choices:
            raise self
        return Choice(answers[self.key])


def compare(base: Game, mine: Game, theirs: Game, from_phone: bool) -> Choice | Question:
    """The sheet to take, where that is plain. It isn't if new rules would change its totals."""
    verdict = _compare_stories(base, mine, theirs, from_phone)
    if verdict is Choice.MINE and theirs.rules != base.rules:
        rescored = with_details(mine, base, mine, theirs).sheet
        return verdict if rescored.totals == mine.sheet.totals else Question("sheet", mine, theirs)
    return verdict


def _compare_stories(base: Game, mine: Game, theirs: Game, from_phone: bool) -> Choice | Question:
    was, own, other = story(base), story(mine), story(theirs)
    if other == was:
        return (from_phone and _entered_twice(base, mine, theirs)) or Choice.MINE
    is_restored = not theirs.revision.startswith(base.revision)
    if own == other or (own == was and (not is_restored or goes_on_from(other, own))):
        return Choice.THEIRS
    if not (goes_on_from(own, was) and goes_on_from(other, was)):
        return Question("restore" if is_restored else "sheet", mine, theirs)
    common = shared(own, other)
    if common in (len(own), len(other)):
        return Choice.MINE if len(own) > len(other) else Choice.THEIRS
    tails = [[each.line for each in told[common:]] for told in (own, other)]
    if not all(line and line.is_hand for tail in tails for line in tail):
        return Question("sheet", mine, theirs)
    about = "hand" if len(own) == len(other) == common + 1 else "sheet"
    return Question(about, mine, theirs, _hands_of_both(mine, theirs))


def _entered_twice(base: Game, mine: Game, theirs: Game) -> Question | None:
    """Asks about a hand, or a player's points, entered just after another phone's."""
    seen = len(base.standing_lines)
    if not 0 < seen < len(mine.standing_lines) or not goes_on_from(story(mine), story(base)):
        return None
    last, new = mine.standing_lines[seen - 1 : seen + 1]
    is_close = last.at and new.at and abs(new.at - last.at) <= ONE_HAND
    if base.line(new.id) or phone_of(last.id) == phone_of(new.id) or not is_close:
        return None
    match last.entry, new.entry:
        case Hand() as one, Hand() as other:
            # A form doesn't say which phone sent it, so its hand is doubted only as a miscount.
            differing = sum(a != b for a, b in zip(one.points, other.points, strict=True))
            may_be_one = bool(phone_of(last.id)) or differing <= 2
        case Adjustment() as one, Adjustment() as other:
            may_be_one = one.seat == other.seat
        case _:
            may_be_one = False
    instead = mine.with_line(replace(last, removed=True))
    return Question("hand", instead, theirs, mine) if may_be_one else None


def _hands_of_both(mine: Game, theirs: Game) -> Game | None:
    """Theirs with the hands that only mine has, in the order in which they were entered."""
    own, other = story(mine), story(theirs)
    common = shared(own, other)
    extra = {each.line.id for each in own[common:] if each.line and each not in other[common:]}
    later = {each.line.id for each in other[common:] if each.line}
    game = keeping_lines_of(theirs, under_stored_ids(mine, same_lines(mine, theirs), theirs))
    tails = [[line for line in game.lines if line.id in ids] for ids in (later, extra)]
    if not tails[1] or len(theirs.hand_lines) + len(extra) > MAX_HANDS:
        return None
    merged = heapq.merge(*tails, key=lambda line: line.at or now())
    head = [line for line in game.lines if line.id not in later | extra]
    return replace(game, lines=(*head, *(replace(line, removed=False) for line in merged)))


def in_seats_of(stored: Game, own: Game) -> Game:
    """A game that was begun twice, as the stored one has its players: either may be typed first."""
    if set(own.players) != set(stored.players):
        return own
    order = [own.players.index(player) for player in stored.players]
    return replace(own.reseated(order), moved_from=stored.moved_from)


def same_lines(own: Game, stored: Game) -> dict[str, str]:
    """The stored id of each line that both entered, up to where they part."""
    these, those = story(own), story(stored)
    pairs = zip(these[: shared(these, those)], those, strict=False)
    ids = ((this.line.id, that.line.id) for this, that in pairs if this.line and that.line)
    return {a: b for a, b in ids if a != b and not stored.line(a) and not own.line(b)}


def under_stored_ids(own: Game, ids: Mapping[str, str], stored: Game) -> Game:
    """The sender's sheet as the stored game. A line keeps the id and the time that it first got."""
    times = {line.id: line.at for line in stored.lines}
    lines: dict[str, Line] = {}
    for line in own.lines:
        line_id = ids.get(line.id)
        if line_id is None or line_id in lines or own.line(line_id):
            line_id = line.id
        lines[line_id] = replace(line, id=line_id, at=times.get(line_id, line.at))
    return replace(
        own,
        id=stored.id,
        lines=tuple(lines.values()),
        revision=stored.revision,
        started_at=stored.started_at,
        next_game_id=stored.next_game_id,
    )


def with_details(sheet: Game, base: Game, mine: Game, theirs: Game) -> Game:
    """The date, the note, the group and each rule come from whoever changed them."""

    def taken(names: Sequence[str], was: object, own: object, other: object) -> dict[str, Any]:
        changed = [name for name in names if getattr(own, name) != getattr(was, name)]
        return {name: getattr(own if name in changed else other, name) for name in names}

    rules = HouseRules(**taken(RULE_NAMES, base.rules, mine.rules, theirs.rules))
    details = taken(("day", "note", "group"), base, mine, theirs)
    if not base.revision:  # begun on two phones, of which only one may have named its group
        details["group"] = details["group"] or mine.group
    return replace(sheet, rules=rules, **details)


def keeping_lines_of(game: Game, other: Game) -> Game:
    """The game with the lines that only `other` has, marked removed, so that none is deleted."""
    known = {line.id for line in game.lines}
    if all(line.id in known for line in other.lines):
        return game
    kept, order = _with_seats_of(game, other)
    follows: dict[str, list[Line]] = {"": []}  # those to keep, by the line that they came after
    anchor = ""
    for line in other.lines:
        if line.id in known:
            anchor = line.id
        else:
            entry = widened(line.entry).reseated(order)
            follows.setdefault(anchor, []).append(replace(line, entry=entry, removed=True))
    lines = [each for line in kept.lines for each in (line, *follows.get(line.id, ()))]
    kept = replace(kept, lines=(*follows[""], *lines))
    has_room = len(set(map(search_key, kept.names))) == len(kept.names) <= MAX_PLAYERS
    return kept if has_room and kept.sheet.starters == game.sheet.starters else game


def _with_seats_of(game: Game, other: Game) -> tuple[Game, list[int]]:
    """The game with a seat for each of `other`'s players, and the seat there of each of its own.

    Where the two have different people in one seat, one of them named the wrong player.
    """
    these, those = ([search_key(name) for name in each.names] for each in (game, other))
    found = {these.index(who): seat for seat, who in enumerate(those) if who in these}
    for seat, first in enumerate(other.seating):
        if seat not in found.values():
            if first in game.seating and game.seating.index(first) not in found:
                found[game.seating.index(first)] = seat
            else:
                found[len(game.players)] = seat
                game = game.with_player(other.players[seat])
    return game, [found.get(seat, len(other.players)) for seat in range(len(game.players))]


def set_aside(game: Game, new_id: str) -> Game:
    """A sheet that was not chosen, as a game of its own in the bin."""
    note = f"{SET_ASIDE}\n{game.note}".strip()[:MAX_NOTE]
    return replace(game, id=new_id, binned=True, note=note, next_game_id=None)
