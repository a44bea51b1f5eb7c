"""The house rules with values, and the penalty that ends a hand, from the form to the exports."""

import re

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.hearts.entries import Adjustment
from scorekeeper.hearts.rules import RULES
from tests.importer.install import Install
from tests.phone import FOUR, players
from tests.scripted import Scripted

A, B = (4, 13, 6, 3), (0, 22, 4, 0)
SWITCHED_ON = {"jack": "on", "no_tricks": "on", "exact_reset": "on"}
VALUES = {"jack_value": 5, "no_tricks_value": 3, "reset_to": "zero", "hand_limit": 2}


@pytest.fixture
def club_game(phone):
    """Two hands by all four rules, of which the second is thrown in."""
    game = phone.start(**SWITCHED_ON, **VALUES)
    assert phone.enter(game, 4, 17, 0, 5, jack="0", no_tricks=["2"]).status == 303
    assert phone.submit(f"{game}/adjust", {"seat": "1", "ends_hand": "on"}).status == 303
    return game


def test_the_values_score_and_the_last_hand_ends_the_game(phone, club_game):
    played = phone.json(club_game)
    assert played["rules"].items() >= VALUES.items()
    assert (played["totals"], played["winners"], played["called"]) == ([-1, 43, -3, 5], [2], False)
    assert "nded early" not in phone.get(club_game).words("#plain") + phone.get("/games").text


def test_a_limit_is_shown_with_the_hand(phone):
    game = phone.play(phone.start(hand_limit="4"), A, B)
    assert phone.get(game).words("#plain h1") == "Hand 3 of 4 · to 100 Pass across"


def test_a_penalty_that_ends_the_hand_needs_only_its_player(phone, game):
    phone.submit(f"{phone.play(game, A)}/adjust", {"seat": "1", "ends_hand": "on"})
    played = phone.json(game)
    assert (played["totals"], played["adjustments"][0]["ends_hand"]) == ([4, 39, 6, 3], True)
    assert [played["next"][key] for key in ("number", "pass", "dealer")] == [3, "across", 2]
    phone.submit(f"{game}/call")
    assert "shot the" not in phone.get(f"{game}/recap").text


@pytest.mark.parametrize(
    ("name", "typed", "allowed"),
    [
        ("jack_value", "51", "from 1 to 50"),
        ("jack_value", "-10", "from 1 to 50"),
        ("jack_value", "0", "from 1 to 50"),
        ("no_tricks_value", "27", "from 1 to 26"),
        ("hand_limit", "101", "from 1 to 100, or 0 for no limit"),
        ("hand_limit", "four", "from 1 to 100, or 0 for no limit"),
    ],
)
def test_a_value_out_of_range_is_refused_with_its_range_and_kept(phone, game, name, typed, allowed):
    sent = {**players(*FOUR), **SWITCHED_ON, name: typed}
    for address in ("/games/new", f"{game}/rules"):
        page = phone.submit(address, sent)
        assert (page.status, allowed in page.words("#fault")) == (422, True)
        assert (page.form().fields[name], page.form().fields["jack"]) == (typed, "on")
    away = Scripted(phone).opens(game).does("rules", **{name: 101})
    assert (away.send(), allowed in away.reply["fault"]) == (422, True)


def test_a_reset_goes_to_half_or_to_zero(phone):
    page = phone.submit("/games/new", {**players(*FOUR), "reset_to": "third"})
    assert (page.status, "one of: half, zero" in page.words("#fault")) == (422, True)


def test_a_blank_value_is_the_default(phone):
    rules = phone.json(phone.start(jack="on", jack_value="", hand_limit=""))["rules"]
    assert (rules["jack_value"], rules["hand_limit"]) == (10, 0)


def test_every_declared_rule_is_in_both_forms(phone, game):
    for address in ("/games/new", f"{game}/rules", "/pocket"):
        fields = {field["name"] for field in phone.get(address).html.select("form [name]")}
        assert fields >= RULES.keys(), address


def test_how_we_play_has_the_values_and_the_revoke(phone, game, club_game):
    sentences = (
        "The jack of diamonds is − 5",
        "Taking no trick is − 3",
        "it goes back to 0",
        "or after hand 2",
    )
    ours, usual = (phone.get(f"{each}/how-we-play").text for each in (club_game, game))
    assert [(each in ours, each in usual) for each in sentences] == [(True, False)] * 4
    assert "takes 26, and the hand ends there" in usual


@pytest.mark.parametrize("format", ["json", "csv"])
def test_both_exports_bring_them_back(data_dir, tmp_path, club_game, format):
    exported = b"".join(export(data_dir, format))
    with Install(tmp_path / "elsewhere") as install:
        install.take(exported)
        (game,) = install.games
        assert game.rules.as_dict().items() >= VALUES.items()
        assert game.lines[-1].entry == Adjustment(1, 26, "", ends_hand=True)
        assert (game.sheet.totals, game.sheet.winners) == ((-1, 43, -3, 5), (2,))
        assert install.export(format) == exported


def test_records_are_kept_apart_by_the_values_that_are_in_effect(phone):
    plain = dict.fromkeys(SWITCHED_ON) | {"jack_value": 10, "no_tricks_value": 5}
    plain |= {"reset_to": "half", "hand_limit": 1, "ties": "share"}
    for rules in (
        {"jack": "on", "jack_value": 5},
        {"jack": "on", "jack_value": 10},
        {},
        {"jack_value": 5, "no_tricks_value": 3, "reset_to": "zero"},  # which are all switched off
    ):
        assert phone.enter(phone.start(**plain | rules), *A, jack="1").status == 303
    said = phone.get("/players").words("#records .hint")
    assert said.endswith("4 players · To 100 · a moon adds 26 · ends at hand 1")


def test_the_sun_is_in_figures_and_records_only_where_someone_shot_one(phone, db):
    def mentions():
        pages = [f"/players/{player_id}" for (player_id,) in db.execute("SELECT id FROM players")]
        pages += ["/players", f"/days/{phone.json(game)['date']}", f"{game}/recap"]
        return [page for page in pages if re.search(r"\bsuns?\b|☼", phone.get(page).text, re.I)]

    game = phone.play(phone.start(target="25"), A, (26, 0, 0, 0))
    assert mentions() == []
    phone.submit(f"{game}/hands/2", {"sun": "on"}, "/hands/2")
    (ann,) = db.execute("SELECT id FROM players WHERE name = 'Ann'").fetchone()
    assert {f"/players/{ann}", f"{game}/recap"} <= set(mentions())
