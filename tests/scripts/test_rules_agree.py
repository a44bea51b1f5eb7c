"""The rules in static/js/hearts against their twins in Python."""

import json
import random
import subprocess
from dataclasses import replace

import pytest

from scorekeeper.formats.json_out import entered_json
from scorekeeper.hearts.entries import Adjustment, Hand, SeatChange
from scorekeeper.hearts.passing import receivers
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import Game, Line, Player
from scorekeeper.wording.house_rules import facts_of, pack_in_words
from scorekeeper.wording.scores import describe, title_of
from scorekeeper.wording.short_names import short_names
from tests.effort import rounds
from tests.games import random_game, random_rules
from tests.hearts.test_worked_examples import EXAMPLES, enter, from_totals
from tests.phone import FOUR
from tests.random_operations import random_operations, replayed, tried
from tests.scripts.phones import HERE, game_from

SEEDS = range(rounds(40))
NEED_THE_COMPUTER = ("rules", "details", "result", "delete")
LEFT_TO_THE_KEYS = (
    "from 0 to 26.",
    "A hand holds 26 points.",
    "the jack of diamonds.",
    "or subtract it.",
)


@pytest.fixture
def in_script(node):
    def run(cases):
        """Each case is a game, with an operation to apply, taps on the keys, or None."""
        sent = [
            (entered_json(game) | {"binned": game.binned, "player_ids": []}, operation)
            for game, operation in cases
        ]
        command = [node, HERE / "rules.js"]
        said = subprocess.run(command, input=json.dumps(sent).encode(), capture_output=True)
        assert said.returncode == 0, said.stderr.decode()
        return json.loads(
            said.stdout.decode().replace("\ufe0e", "")
        )  # which asks for suits as text

    return run


def scored(game):
    """As rules.js has it."""

    def turn(each):
        return each and [each.number, each.direction, each.dealer]

    sheet, rules, seats = game.sheet, game.rules, len(game.sheet.seated)
    to = receivers(sheet.upcoming.direction, sheet.seated)
    noted = [x.entry for x in game.lines if isinstance(x.entry, Adjustment | SeatChange)]
    expected = {
        "rows": [[r.scores, r.totals, r.halved, r.counted, turn(r.turn)] for r in sheet.rows],
        "result": [
            *(sheet.totals, sheet.winners, sheet.called, sheet.playing_off),
            turn(sheet.upcoming),
        ],
        "seats": [sheet.starters, sheet.seated, sheet.played, sheet.present],
        "passes": [to.get(seat, seat) for seat in sheet.seated],
        "ways": [moon_ways(rules, total, seat % 2 > 0) for seat, total in enumerate(sheet.totals)],
        "pack": [pack_in_words(rules, seats), pack_in_words(rules, seats, 5)],
        "facts": facts_of(rules, seats),
        "names": [short_names(game.names, room) for room in (3, 4, 7, 14)],
        "titles": [title_of(game, line) for line in game.lines],
        "words": [describe(entry, game.names) for entry in noted],
    }
    return json.loads(json.dumps(expected))


def as_held(game):
    """Without what a phone doesn't keep of a game."""
    players = tuple(Player("", name) for name in game.names)
    return replace(game, id="", players=players, started_at=None)


def test_the_worked_examples_come_out_right(in_script):
    cases = [(enter(from_totals(at, **rules), hand), None) for rules, at, hand, _, _ in EXAMPLES]
    results = [outcome["scored"]["result"][:2] for outcome in in_script(cases)]
    assert results == [[list(after), list(winners)] for *_, after, winners in EXAMPLES]


def test_random_games_score_the_same_and_come_back_whole(in_script):
    chance = random.Random(26)
    games = [random_game(chance) for _ in range(20 * len(SEEDS))]
    # An adjustment puts Ann on the target, where a hand that gives her nothing must leave her.
    on_target = enter(from_totals((100, 5, 5, 9), exact_reset=True), Hand((0, 20, 6, 0)))
    (outcome,) = in_script([(on_target, None)])
    assert outcome["scored"] == scored(on_target)
    for game, outcome in zip(games, in_script((game, None) for game in games), strict=True):
        assert outcome["scored"] == scored(game), game
        assert as_held(game_from(outcome["game"])) == as_held(game)

    rows = [(game.rules, row) for game in games for row in game.sheet.rows]
    hands = [(rules, row.entry) for rules, row in rows if isinstance(row.entry, Hand)]
    seen = {
        "a cut to half": any(row.halved and rules.reset_to == "half" for rules, row in rows),
        "a cut to 0": any(row.halved and rules.reset_to != "half" for rules, row in rows),
        "a jack of 5": any(rules.jack and rules.jack_value == 5 for rules, _ in hands),
        "no tricks for 3": any(h.no_tricks and rules.no_tricks_value == 3 for rules, h in hands),
        "a hand thrown in": any(r.turn and isinstance(r.entry, Adjustment) for _, r in rows),
        "the last hand": any(g.sheet.hands_counted == g.rules.hand_limit > 1 for g in games),
        "hands past the end": not all(row.counted for _, row in rows),
        "a play-off": any(game.sheet.playing_off for game in games),
        "a shared win": any(len(game.sheet.winners) > 1 for game in games),
        "a change of players": any(game.seat_changes for game in games),
    }
    assert all(seen.values()), seen


def test_random_operations_give_the_same_sheet_and_the_same_refusals(in_script):
    """The script leaves it to the keys to check a hand, and the next test holds them to that."""
    steps = []
    for seed in SEEDS:
        table, operations = random_operations(seed)
        before = game_from(table)
        for operation, refusal, game in replayed(table, operations):
            is_bad_hand = refusal and refusal.endswith(LEFT_TO_THE_KEYS)
            if operation["kind"] not in NEED_THE_COMPUTER and not is_bad_hand:
                steps.append((before, operation, refusal, game))
            before = game
    outcomes = in_script((before, operation) for before, operation, _, _ in steps)
    for (before, operation, refusal, game), outcome in zip(steps, outcomes, strict=True):
        assert outcome.get("refusal") == refusal, (operation, before)
        if not refusal:
            assert as_held(game_from(outcome["game"])) == as_held(game), (operation, before)
            assert outcome["scored"] == scored(game), (operation, before)
    assert len({refusal for _, _, refusal, _ in steps}) > 20


@pytest.mark.parametrize(("ends_hand", "title"), [(False, "an adjustment"), (True, "hand 1")])
def test_a_penalty_keeps_its_player_at_the_table(in_script, ends_hand, title):
    joined = Line("joined", SeatChange(None, 4, 0))
    penalty = Line("penalty", Adjustment(4, 13, "Revoke", ends_hand))
    players = tuple(Player("", name) for name in (*FOUR, "Eli"))
    game = Game("latecomer", players, lines=(joined, penalty))
    remove = {"id": "removing", "at": 1762548000000, "kind": "remove", "fields": {"line": "joined"}}
    (outcome,) = in_script([(game, remove)])
    assert outcome.get("refusal") == f"Eli was not at the table for {title}."
    assert outcome["refusal"] == tried(game, remove)[0]


def test_the_computer_takes_every_hand_that_the_keys_let_through(in_script):
    chance, cases = random.Random(13), []
    for _ in range(20 * len(SEEDS)):
        game = random_game(chance)
        line = chance.choice([None, *game.hand_lines[:2]])
        if chance.random() < 0.3:  # its hands were entered under other rules
            game = replace(game, rules=random_rules(chance))
        if line or not game.sheet.over:
            taps = [[chance.random(), chance.random()] for _ in range(60)]
            keys = {"line": line and line.id, "ahead": chance.random() < 0.3, "taps": taps}
            cases.append((game, keys))
    saved = []
    for (before, _), outcome in zip(cases, in_script(cases), strict=True):
        if operation := outcome.get("operation"):
            refusal, game = tried(before, operation)
            assert refusal is None, (operation, before)
            assert as_held(game_from(outcome["game"])) == as_held(game), (operation, before)
            saved.append(operation["fields"])
    for mark in ("jack", "no_tricks", "sun", "moon", "line", "before"):
        assert any(fields.get(mark) for fields in saved), mark


def test_long_names_are_cut_alike(in_script):
    tables = (
        ("Christopher Lee", "Mary Ann Smith", "Mary Beth Stone", "Bartholomew"),
        ("Grandma", "Grandpa", "Alexandra Montgomery-Smith", "Alexander Montgomery-Smythe"),
    )
    games = [Game("longnames", tuple(Player("", name) for name in names)) for names in tables]
    said = in_script([(game, None) for game in games])
    assert [each["scored"] for each in said] == [scored(game) for game in games]
