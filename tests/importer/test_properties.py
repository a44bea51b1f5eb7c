import json
import tempfile
from contextlib import suppress
from math import ceil
from pathlib import Path
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scorekeeper.actions.editing import Edit, write
from scorekeeper.formats.json_out import game_json
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.hearts.scoring import score
from scorekeeper.model import Player, new_id
from scorekeeper.store import players
from scorekeeper.store.connection import writing
from tests.effort import rounds
from tests.importer.install import Install
from tests.importer.random_games import TEXTS, random_game, random_hand
from tests.importer.samples import EXPORTS, SHEETS, read, running, text

seeds = st.integers(0, 2**32).map(Random)
FILES = [path.read_bytes() for path in sorted([*SHEETS.iterdir(), *EXPORTS.iterdir()])]
SCRAPS = [b"", b",", b"\n", b'"', b"-", b"0", b"26", b"99999", b"\xff", b"\0", b"Total", b"Ann"]
SCRAPS += [b"1/2/03", b";", b"\t", b" ", b"\n\n", b"Game 2", b"1e999", "²".encode(), b"Player"]
VALUES = [None, True, -1, 7, 10**30, 1.5, "", "x", "\ud800", [], [[]], {}, [None], [0] * 4]


@settings(max_examples=rounds(1))
@given(seeds)
def test_random_games_come_back_from_both_exports(chance):
    with (
        tempfile.TemporaryDirectory() as folder,
        Install(Path(folder, "first")) as first,
        Install(Path(folder, "json")) as from_json,
        Install(Path(folder, "csv")) as from_csv,
    ):
        with writing(first.db):
            people = [Player(new_id(), name, chance.random() < 0.2) for name in TEXTS]
            for player in people:
                players.add(first.db, player)
            players.add_former_name(first.db, "Once", people[0])
            for _ in range(25):
                write(first.db, Edit(random_game(chance, people[:8]), "Game started"), None)
        from_json.take(first.export())
        from_csv.take(first.export("csv"))
        assert from_json.export() == first.export()
        assert [shown(game) for game in from_csv.games] == [
            shown(game) for game in first.games if not game.binned
        ]


def shown(game):
    """All that the CSV holds, which leaves out only a pass set for a hand not yet played."""
    return game_json(game) | {"next": None}


def test_a_sheet_of_random_games_keeps_its_totals_and_seldom_asks():
    sheets = rounds(30)
    asked = [seed for seed in range(sheets) if asks_when_read_back(Random(seed))]
    assert len(asked) <= ceil(sheets / 100), asked


def asks_when_read_back(chance):
    """Checks one random sheet. Only a game that raises a question may have other totals."""
    names = ("Ann", "Bob", "Zoë", "Dev", "Eve", "Fay")[: chance.randint(3, 6)]
    rules = HouseRules(
        moon=chance.choice(["add", "subtract", "choose"]),
        jack=chance.random() < 0.3,
        no_tricks=chance.random() < 0.3,
    )
    written, shape = chance.choice([list, running]), chance.choice([across, down, listed])
    games = [random_rows(chance, rules, len(names)) for _ in range(chance.randint(1, 3))]
    rows = [row for at, game in enumerate(games) for row in shape(at, names, written(game))]
    found = read(text(*rows), jack="written").games
    asked = {issue.choice for each in found for issue in each.issues} - {KEEP_IMPOSSIBLE}
    if "gaps" in asked:
        found = read(text(*rows), jack="written", gaps="new-game").games
    assert [each.game.names for each in found] == [names] * len(games)
    for each, game in zip(found, games, strict=True):
        asks = any(issue.choice != KEEP_IMPOSSIBLE for issue in each.issues)
        assert asks or [row.totals for row in each.game.sheet.hands] == running(game)
    return asked


def random_rows(chance, rules, seats):
    """What each hand scored. From the third on, one in ten is miscounted."""
    rows = []
    for number in range(chance.randint(2, 14)):
        row = list(score(random_hand(chance, rules, [0] * seats), rules))
        if number > 1 and chance.random() < 0.1:
            row[chance.randrange(seats)] += chance.choice([1, 2, 3])
        rows.append(tuple(row))
    return rows


def across(at, names, rows):
    return [names, *rows]


def down(at, names, rows):
    return [("Player", *range(1, len(rows) + 1)), *zip(names, *rows, strict=True)]


def listed(at, names, rows):
    cells = [(n, *each) for n, row in enumerate(rows, 1) for each in zip(names, row, strict=True)]
    return [("game", "hand", "player", "value")] * (not at) + [(at + 1, *row) for row in cells]


def assert_sound_or_refused(data):
    with suppress(Refusal):
        for found in read(data, keep_impossible=True).games:
            assert len(found.game.names) == len(found.game.sheet.totals)
            assert 3 <= len(found.game.sheet.seated) <= 6
            assert found.exported or all(row.counted for row in found.game.sheet.rows)
            assert json.dumps(game_json(found.game), ensure_ascii=False).encode()


@settings(max_examples=rounds(30), phases=[Phase.generate])
@given(seeds)
def test_a_mangled_file_is_read_or_refused(chance):
    data = chance.choice(FILES)
    for _ in range(chance.randint(1, 5)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        scrap = chance.choice([*SCRAPS, data[other : other + 30]])
        data = data[:at] + scrap + data[at + chance.choice([0, 0, 1, 1, 3, 20, 10**6]) :]
    assert_sound_or_refused(data)


@settings(max_examples=rounds(60))
@given(seeds)
def test_json_with_any_value_replaced_is_read_or_refused(chance):
    export = json.loads((EXPORTS / "version-1.json").read_bytes())
    holder, key = chance.choice(list(places_in(export)))
    holder[key] = chance.choice(VALUES)
    assert_sound_or_refused(json.dumps(export))


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])
