"""The rules on the phone, as the server sends them, against the rules in Python."""

import json
import random
from dataclasses import asdict, replace

from playwright.sync_api import expect
from scorekeeper.web.game_state import for_phone

from scorekeeper.actions.editing import Edit, write
from scorekeeper.actions.merging import Kind, Step, as_on_phone
from scorekeeper.hearts.entries import Hand
from scorekeeper.hearts.passing import receivers
from scorekeeper.hearts.scoring import moon_ways
from scorekeeper.model import now
from scorekeeper.store import players
from scorekeeper.store.connection import opened, writing
from scorekeeper.web import assets
from scorekeeper.wording.house_rules import pack_in_words
from tests.games import random_game, random_hand
from tests.hearts.test_worked_examples import EXAMPLES, enter, from_totals

PLAY = """async ([files, text]) => {
    const { changed, sheetOf } = await import(`${files}/table/games.js`);
    const { passTo } = await import(`${files}/hearts/passing.js`);
    const { moonWays } = await import(`${files}/hearts/scoring.js`);
    const { packInWords } = await import(`${files}/pocket/new-game.js`);
    return JSON.stringify(JSON.parse(text).map(([game, changes]) => {
        const { rows, upcoming, seated, ...sheet } = sheetOf(changed(game, changes));
        return [
            rows.map((r) => [r.scores, r.totals, r.halved, r.counted, r.seated, r.turn]),
            [sheet.totals, sheet.winners, sheet.called, sheet.playingOff, seated, upcoming],
            seated.map((_, at) => seated[passTo(upcoming.direction, seated.length, at)]),
            sheet.totals.map((total, seat) => moonWays(game.rules, total, seat % 2 > 0)),
            packInWords(game.rules, seated.length),
        ];
    }));
}"""
SHOWN = """(html) => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    const parts = "#turn, #undo, #trouble > span, .seat :is(.name, .to, .total, .last, .rank),"
        + " .deals:not([hidden]), #result .card, .sheet :is(td, th), #sheet .legend";
    return [...page.querySelectorAll(parts)].map((each) =>
        [each.textContent.replace(/\\s/g, ""), each.className, each.querySelector("a")?.pathname]);
}"""


def in_python(game):
    def turn(each):
        return each and {"number": each.number, "direction": each.direction, "dealer": each.dealer}

    sheet = game.sheet
    to = receivers(sheet.upcoming.direction, sheet.seated)
    return [
        [[r.scores, r.totals, r.halved, r.counted, r.seated, turn(r.turn)] for r in sheet.rows],
        [
            *(sheet.totals, sheet.winners, sheet.called, sheet.playing_off),
            sheet.seated,
            turn(sheet.upcoming),
        ],
        [to.get(seat, seat) for seat in sheet.seated],
        [moon_ways(game.rules, total, seat % 2 > 0) for seat, total in enumerate(sheet.totals)],
        pack_in_words(game.rules, len(sheet.seated)),
    ]


def random_steps(game, chance):
    """What a phone might do to the game by itself. Hands stay with the players of their time."""
    for at in range(chance.randrange(4) * bool(game.hand_lines) * (not game.seat_changes)):
        kind = chance.choice([Kind.HAND, Kind.HAND, Kind.CORRECT, Kind.REMOVE, Kind.PUT_BACK])
        line = chance.choice([each for each in game.lines if each.is_hand]).id
        before = chance.choice([None, line]) if kind is Kind.HAND else None
        own = f"step{at}"
        yield Step(
            own, kind, now(), own if kind is Kind.HAND else line, random_hand(game, chance), before
        )


def agree(page, cases):
    sent = [
        [
            for_phone(game),
            [
                {
                    "id": s.id,
                    "kind": s.kind,
                    "line": s.line_id,
                    "before": s.before,
                    "entry": asdict(s.hand),
                }
                for s in steps
            ],
        ]
        for game, steps in cases
    ]
    played = json.loads(page.evaluate(PLAY, [assets.asset("js"), json.dumps(sent)]))
    expected = [in_python(as_on_phone(game, steps)) for game, steps in cases]
    for mine, theirs, case in zip(played, json.loads(json.dumps(expected)), cases, strict=True):
        assert mine == theirs, case
    return played


def test_on_the_worked_examples_and_thousands_of_random_games(open_page):
    page = open_page("/pocket")
    examples = [(enter(from_totals(at, **rules), hand), []) for rules, at, hand, _, _ in EXAMPLES]
    results = [sheet[1][:2] for sheet in agree(page, examples)]
    assert results == [[list(after), list(winners)] for *_, after, winners in EXAMPLES]

    # An adjustment puts Ann on the target, where a hand that gives her nothing must leave her.
    agree(page, [(enter(from_totals((100, 5, 5, 9), exact_reset=True), Hand((0, 20, 6, 0))), [])])

    chance = random.Random(26)
    games = [random_game(chance) for _ in range(2000)]
    agree(page, [(game, list(random_steps(game, chance))) for game in games])
    rows = [row for game in games for row in game.sheet.rows]
    seen = {
        "halving": any(row.halved for row in rows),
        "hands past the end": not all(row.counted for row in rows),
        "a play-off": any(game.sheet.playing_off for game in games),
        "a shared win": any(len(game.sheet.winners) > 1 for game in games),
        "a change of players": any(game.seat_changes for game in games),
    }
    assert all(seen.values()), seen


def test_the_script_draws_what_the_server_rendered(data_dir, phone, open_page):
    page, chance = open_page(), random.Random(1)
    for number in range(16):
        game = random_game(chance)
        with opened(data_dir.database) as db, writing(db):
            seated = tuple(players.all_named(db, game.names))
            write(db, Edit(replace(game, id=f"game{number:04}", players=seated), "Made"), None)
        page.goto(f"/games/game{number:04}")
        expect(page.locator("#spoken")).to_contain_text("Totals")
        rendered = phone.get(f"/games/game{number:04}").body.decode()
        assert page.evaluate(SHOWN, "") == page.evaluate(SHOWN, rendered), game
