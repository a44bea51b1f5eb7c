"""A table with three phones, at which all that can happen happens in a seeded order.

No two hands that are dealt have the same numbers, so a hand is known by them on any sheet.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_

from scorekeeper.actions.stories import story
from scorekeeper.store import games
from scorekeeper.store.connection import opened
from tests.games import operate
from tests.phone import FOUR
from tests.random_operations import random_operation
from tests.scripts.phones import MINUTE, game_from, points_of

YEAR = 365 * 24 * 60 * MINUTE
TARGETS = (30, 50, 100, 200)
ON_THE_KEYS = ("hand", "correct")
BY_THE_COMPUTER = ("rules", "details", "result", "delete")


def numbers(points):
    return tuple(sorted(taken for taken in points if taken))


def told(game):
    """A line in the middle that is taken off can leave a sheet that has no story."""
    with suppress(ValueError):
        return [each for each in story(game) if each.kind not in ("ended", "deleted")]


def entered_on(game):
    return Counter(map(numbers, points_of(game.standing_lines)))


class Evening:
    def __init__(self, computer, seed):
        self.computer, self.chance, self.story = computer, random.Random(seed), []
        clocks = (0, 0, 7 * MINUTE, -3 * 60 * MINUTE, 10 * YEAR, 60 * MINUTE - computer.now)
        self.phones = [computer.new_phone(fast_by=self.chance.choice(clocks)) for _ in range(3)]
        self.hand_of = {}  # by its numbers, or those of a miscount: which dealt hand it is
        self.entered = set()  # the hands that some phone has saved
        self.restored_over = set()  # those in the files that each restore leaves
        self.answered = {}  # by phone and game: the question and its answer, until it is sent
        self.round_of = dict.fromkeys(self.phones, 0)  # how many games each has gone on from
        self.unfinished = {}  # by phone: the points, by first seat, of the hand on its keys
        self.sit_down()
        computer.back_up()

    def note(self, phone, what, *details):
        self.story.append(" ".join(map(str, ["-ABC"[phone.seed if phone else 0], what, *details])))

    def sit_down(self):
        first, *others = self.phones
        self.rules = {"target": self.chance.choice(TARGETS)}
        if self.chance.random() < 0.5:
            game_id = self.computer.start(**self.rules)
            for phone in self.phones:
                phone.open_page(game_id)
            return
        first.begin(**self.rules)
        for phone in others:
            self.computer.wait(20)
            turn = self.chance.randrange(4)
            phone.begin(FOUR[turn:] + FOUR[:turn], **self.rules)
        self.note(None, "begun on every phone")

    def go_on(self, steps):
        weights = {
            **{self.deal: 20, self.sync: 40, self.finish_hand: 6, self.use_menu: 9},
            **{self.correct: 3, self.change_network: 8, self.reload: 3, self.use_computer: 1},
            **{self.go_back: 4, self.rematch: 12, self.back_up: 1, self.restore: 1},
        }
        for step in self.chance.choices(list(weights), list(weights.values()), k=steps):
            self.computer.wait(self.chance.randrange(1, 10))
            step(self.chance.choice(self.phones))

    # Hands

    def new_points(self, names, hand=None):
        """By name, with numbers that none has had: those of a new hand, or others for `hand`."""
        while True:
            points = dict.fromkeys(names, 0)
            takers = self.chance.sample(names, self.chance.randint(2, len(names)))
            for worth in (13, *[1] * 13):
                points[self.chance.choices(takers, [9, 5, 3, 2, 1, 1][: len(takers)])[0]] += worth
            key = numbers(points.values())
            if key not in self.hand_of and len(key) > 1:
                self.hand_of[key] = key if hand is None else hand
                return points

    def at_the_table(self):
        latest = max(self.round_of.values())
        return [phone for phone in self.phones if self.round_of[phone] == latest]

    def deal(self, _):
        """One or two phones enter the hand. One may miscount it, or be put down halfway."""
        self.computer.wait(5 * MINUTE)
        points = None
        free = [phone for phone in self.at_the_table() if phone not in self.unfinished]
        for phone in self.chance.sample(free, min(len(free), self.chance.choice((1, 1, 2)))):
            game = phone.game
            names = [game.names[seat] for seat in game.sheet.seated]
            if game.sheet.over or game.binned or (points and set(points) != set(names)):
                continue
            if points and self.chance.random() < 0.3:
                points = self.new_points(names, self.hand_of[numbers(points.values())])
                self.note(phone, "miscounts")
            points = points or self.new_points(names)
            self.begin_hand(phone, game, points)
            self.computer.wait(self.chance.randrange(2, 20))

    def begin_hand(self, phone, game, points):
        self.unfinished[phone] = points
        first = game.names[game.seating.index(phone.screen["columns"][0])]
        phone.call("tapKeys", [points[first]])
        self.note(phone, "begins", points)
        if self.chance.random() < 0.8:
            self.finish_hand(phone)
            if self.chance.random() < 0.5:
                self.sync(phone)

    def finish_hand(self, phone):
        points = self.unfinished.pop(phone, None)
        if points is None:
            return
        screen, game = phone.screen, phone.game
        names = [game.names[game.seating.index(first)] for first in screen["columns"]]
        hand = self.hand_of[numbers(points.values())]
        is_gone = not screen["correcting"] and set(screen["entered"]) == {None}
        if is_gone or set(names) != set(points):
            phone.call("act", "clearDraft")
            phone.call("act", "closeView")
            self.note(phone, "gives up its hand")
            return
        phone.call("fillIn", [points[name] for name in names])
        refusal = phone.call("save")
        self.note(phone, "saves, overtaken" if screen["overtaken"] else "saves", points, refusal)
        if refusal:
            phone.call("act", "clearDraft")
            phone.call("act", "closeView")
        else:
            self.entered.add(hand)

    def correct(self, phone):
        """Corrects a hand, or puts a forgotten one in before it."""
        game = phone.game
        lines = [line for line in game.hand_lines if points_of([line])]
        if phone in self.unfinished or game.binned or not lines:
            return
        line, ahead = self.chance.choice(lines), self.chance.random() < 0.3
        phone.call("act", "beginCorrection", line.id, ahead)
        self.note(phone, "puts in before" if ahead else "corrects", line.entry.points)
        names = [game.names[seat] for seat in game.sheet_before(line).present]
        hand = None if ahead else self.hand_of[numbers(line.entry.points)]
        self.begin_hand(phone, game, self.new_points(names, hand))

    # All else that a table does

    def use_menu(self, phone):
        before = phone.game
        kind, fields = random_operation(before, self.chance)
        while kind in ON_THE_KEYS + BY_THE_COMPUTER:
            kind, fields = random_operation(before, self.chance)
        if phone.screen["correcting"] or phone.call("act", "perform", kind, fields):
            return
        self.note(phone, kind, fields)

    def go_back(self, phone):
        if not phone.screen["correcting"]:
            way = self.chance.choice(("undo", "undo", "redo"))
            self.note(phone, way, phone.call("act", "goBack", way))

    def use_computer(self, phone):
        game = self.computer.games().get(phone.game.id)
        if game and not game.binned:
            rules = game.rules.as_dict() | {"target": self.chance.choice(TARGETS)}
            changes = [("rules", rules), ("details", {"note": "At the lake"}), ("delete", {})]
            kind, fields = self.chance.choice(changes)
            with opened(self.computer.data_dir.database) as db:
                operate(db, game.id, kind, **fields)
            self.note(None, kind, game.id, fields.get("target"))

    def rematch(self, phone):
        if phone in self.unfinished or not phone.game.sheet.over or phone.game.binned:
            return
        if unseen := phone.call("rematch"):
            if phone.network != "on" or unseen not in self.computer.games():
                return
            phone.open_page(unseen)
        self.round_of[phone] += 1
        self.note(phone, "rematch", phone.game.id)

    def change_network(self, phone):
        phone.network = self.chance.choice(("on", "on", "off", "deaf"))
        self.note(phone, f"network {phone.network}")

    def reload(self, phone):
        before = phone.screen
        phone.reload()
        self.note(phone, "reloads")
        assert (phone.screen["game"], phone.screen["entered"]) == (
            before["game"],
            before["entered"],
        )

    def back_up(self, _):
        self.computer.back_up()
        self.note(None, "backup")

    def restore(self, _):
        with opened(self.computer.restore()) as db:
            replaced = [games.load(db, each) for each in games.every_id(db)]
        self.restored_over |= self.hands_on(*replaced, removed_too=True).keys()
        self.note(None, "restore of the backup")

    # The computer

    def hands_on(self, *sheets, removed_too=False):
        lines = [x for game in sheets for x in (game.lines if removed_too else game.standing_lines)]
        return Counter(self.hand_of[numbers(points)] for points in points_of(lines))

    def sync(self, phone):
        """A question is answered at random, now or later."""
        if phone.network != "off" and self.chance.random() < 0.7:
            for game_id, rows in phone.questions().items():
                self.answer(phone, game_id, rows)
        before = self.computer.games()
        own = [game_from(each) for each in phone.call("heldGames")]
        phone.sync()
        after = self.computer.games()
        self.note(
            phone, "sync", *(self.in_brief(g) for g in after.values() if g != before.get(g.id))
        )
        for game_id, trouble in phone.screen["troubles"].items():
            if (
                trouble["status"] == 404
                and game_id == phone.game.id
                and not phone.screen["waiting"]
            ):
                assert not phone.call("act", "perform", "compare")
                self.note(phone, "sends it again")
            else:
                assert trouble["status"] in (404, 409) and "refused" not in trouble, trouble
        self.check_step(phone, before, own, after)

    def answer(self, phone, game_id, rows):
        choices = {}
        for row in rows:
            radio = self.chance.choice(row.select("input") + row.select("[checked]"))
            choices[radio["name"]] = radio["value"]
            self.answered[phone, game_id] = (row.legend.text.strip(), radio["value"])
            self.note(phone, "answers", row.legend.text.strip(), radio["value"])
        phone.call("choose", game_id, choices)

    def in_brief(self, game):
        lines = (f"{'~' * x.removed}{getattr(x.entry, 'points', x.entry)}" for x in game.lines)
        return f"\n      {game.id} {' '.join(game.names)}: {' '.join(lines)}"

    def check_step(self, phone, before, own, after):
        """Each stored sheet was there before or on that phone, and has no hand more often."""
        answers = {said for (who, _), said in self.answered.items() if who is phone}
        seen = [*before.values(), *own]
        sheets = [told(game) for game in seen]
        if any("same hand" in question for question, _ in answers):
            # The question shows this phone's sheet with its hand in the place of the other's.
            sheets += [told(g.with_line(replace(x, removed=True))) for g in own for x in g.lines]
        for game in after.values():
            is_both = any(choice == "both" for _, choice in answers)
            assert is_both or told(game) in sheets, f"Nobody saw {self.in_brief(game)}"
            most = reduce(or_, map(entered_on, seen))
            assert entered_on(game) <= most, f"A hand is doubled in {self.in_brief(game)}"
        if not phone.screen["waiting"]:
            self.answered = {
                key: said for key, said in self.answered.items() if key[0] is not phone
            }

    def go_home(self):
        """Every phone finishes its hand, is back on the network, and opens each of its games."""
        for phone in self.phones:
            self.finish_hand(phone)
            phone.network = "on"
        for _ in range(3):
            for phone in self.phones:
                for game in phone.call("heldGames"):
                    phone.call("open", game["id"])
                    self.sync(phone)
                    for _ in range(30):
                        if not phone.screen["waiting"]:
                            break
                        self.sync(phone)
