"""The copy that someone saves of what waits on a phone, brought in by the command."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.store.connection import writing
from tests.scripted import Scripted, copy_of
from tests.web.routes import contents

A, B, C, D = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8), (20, 1, 2, 3)
RELEASED = Path(__file__).parents[1] / "formats" / "released"


@pytest.fixture
def bring_in(data_dir, tmp_path):
    def run(data, *flags):
        (tmp_path / "copy.json").write_bytes(data)
        words = ["import", str(tmp_path / "copy.json"), "--data", str(data_dir.folder), *flags]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.fixture
def away(phone, other_phone, game):
    return Scripted(other_phone).opens(phone.play(game, A))


def test_corrections_and_new_games_come_too_and_nothing_doubles(phone, db, bring_in, away, game):
    away.plays(B, C).undoes().corrects(1, D).does("call")
    rematch = Scripted(phone, away.clock).starts(follows=away.sheet["id"]).plays(A)
    copy = copy_of(away, rematch)
    assert "From this copy: 7 changes to 2 games." in bring_in(copy).output
    assert (phone.taken(game), phone.taken(rematch.address)) == ([D, B], [A])
    assert phone.poll(game)["rematch"]["id"] == rematch.sheet["id"]
    before = contents(db)
    assert "here already" in bring_in(copy).output
    assert (away.send(), rematch.send(reply_lost=True), contents(db)) == (200, 200, before)
    assert (rematch.plays(B).send(), phone.taken(rematch.address)) == (200, [A, B])


def test_it_comes_in_after_another_phone_has_entered_one_of_its_hands(phone, bring_in, away, game):
    copy = copy_of(away.plays(B, C))
    phone.play(game, B)
    assert (bring_in(copy).exit_code, phone.taken(game)) == (0, [A, B, C])


def test_it_comes_into_a_computer_that_never_had_the_game(phone, bring_in, away):
    away.plays(B).sheet |= {"id": "fromelsewhere", "players": [*"WXYZ"], "player_ids": []}
    assert (bring_in(copy_of(away)).exit_code, phone.taken(away.address)) == (0, [A, B])


def test_a_dry_run_writes_nothing(db, bring_in, away):
    before, said = contents(db), bring_in(copy_of(away.plays(B)), "--dry-run").output
    assert ("copy: 1 change to 1 game. Nothing was written" in said, contents(db)) == (
        True,
        before,
    )


def test_a_dry_run_makes_no_data_folder(tmp_path, bring_in, away):
    unused = tmp_path / "unused"
    said = bring_in(copy_of(away.plays(B)), "--dry-run", "--data", str(unused)).output
    assert ("Nothing was written" in said, unused.exists()) == (True, False)


def test_a_dry_run_does_not_wait_for_a_table(db, bring_in, away, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.connection.BUSY_SECONDS", 0)
    copy = copy_of(away.plays(B))
    with writing(db):
        assert "1 change to 1 game" in bring_in(copy, "--dry-run").output


def test_a_doubt_in_one_game_says_where_to_choose_and_brings_in_none(
    phone, db, bring_in, away, game
):
    another = Scripted(phone).starts(("Eli", "Fay", "Gus")).plays((13, 7, 6))
    copy = copy_of(another, away.plays(B))
    phone.play(game, (0, 21, 5, 0))
    before, refused = contents(db), bring_in(copy)
    assert (refused.exit_code, contents(db)) == (1, before)
    assert "“Import and export” page" in refused.output


def test_a_damaged_copy_is_refused_in_words(db, bring_in, away):
    before, refused = contents(db), bring_in(copy_of(away.plays(B, (1, 2, 3, 4))))
    assert (refused.exit_code, "16 short" in refused.output, contents(db)) == (1, True, before)


def test_a_copy_as_text_of_the_last_release_still_imports(phone, db, bring_in):
    """That release's script made it, of the game in the export beside it and of a new one."""
    text = (RELEASED / "copy-as-text.json").read_bytes()
    known, begun = json.loads(text)["games"]
    assert bring_in((RELEASED / "before-copy-as-text.json").read_bytes()).exit_code == 0
    away = Scripted(phone).opens(f"/games/{known['id']}")
    assert bring_in(text).exit_code == 0
    assert phone.json(away.address)["totals"] == [30, 61, 15, 29]
    assert phone.json(f"/games/{begun['id']}")["totals"] == [1, 20, -5]

    for hand in known["hands"][1:]:  # the phone itself gets through later
        away.plays(hand["points"]).operations[-1]["id"] = hand["id"]
    assert (away.plays(C).send(), phone.taken(away.address)) == (200, [A, B, (0, 0, 26, 0), C])


@pytest.mark.parametrize("depth", [1, 900, 960, 980, 5000])
def test_a_copy_of_no_known_game_or_nested_too_deeply_gets_a_sentence(phone, bring_in, depth):
    hand = f'{{"id":"hand01","kind":"hand","fields":{{"x":{"[" * depth}{"]" * depth}}}}}'
    batch = f'{{"id":"unknown","operations":[{hand}]}}'
    copy = f'{{"format":"scorekeeper","version":1,"waiting":[{batch}]}}'
    refused = bring_in(copy.encode())
    assert (refused.exit_code, len(refused.output.splitlines())) == (1, 1)
    page = phone.submit("/data", {"text": copy}, "/data")
    page = phone.follow(page) if page.status == 303 else page
    assert (page.status, page.words("#fault").endswith(".")) == (422, True)
