from datetime import date, timedelta

import pytest

from tests.phone import FOUR, players

ENDS_IT = (25, 1, 0, 0), (20, 3, 2, 1)
DEFAULT_RULES = {
    "target": 100,
    "moon": "add",
    "sun": 52,
    "jack": False,
    "no_tricks": False,
    "exact_reset": False,
    "ties": "play_on",
    "passing": "standard",
    "removed": "diamond",
    "lead": "lowest_club",
    "jokers": 0,
    "break_hearts": True,
    "first_trick": "no_points",
    "jack_value": 10,
    "no_tricks_value": 5,
    "reset_to": "half",
    "hand_limit": 0,
}


def test_a_game_starts_with_the_default_rules(phone, game):
    started = phone.json(game)
    assert (started["players"], started["rules"]) == (list(FOUR), DEFAULT_RULES)
    assert started["next"] == {"number": 1, "pass": "left", "pass_to": [1, 2, 3, 0], "dealer": 0}


def test_rules_that_a_script_leaves_out_take_their_defaults(phone):
    game = phone.start(**dict.fromkeys(DEFAULT_RULES))
    assert phone.json(game)["rules"] == DEFAULT_RULES


def test_blank_names_are_skipped_and_known_ones_matched_in_any_case(phone, game):
    again = phone.json(phone.start(("ann", "", " BOB ", "", "Eli"), dealer="2"))
    assert (again["players"], again["next"]["dealer"]) == (["Ann", "Bob", "Eli"], 2)


def test_house_rules_are_offered_again(phone):
    first = phone.start(target="50", jack="on", moon="choose", break_hearts="off", jokers="2")
    assert "To 50 · a moon adds or takes off 26 · jack −10" in phone.get("/games/new").text
    assert phone.json(phone.start())["rules"] == phone.json(first)["rules"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (players("Ann", "Bob", "", ""), "3 to 6 players, not 2"),
        (players("Ann", "ann"), "Ann is seated twice"),
        (players("x" * 41), "at most 40 characters"),
        ({"dealer": "4"}, "one of the players"),
        ({"target": "24"}, "from 25 to 1000"),
        ({"target": "1_00"}, "from 25 to 1000"),
        ({"target": "9" * 400}, "from 25 to 1000"),
        ({"sun": "26"}, "27 to 200"),
        ({"moon": "both"}, "must be one of"),
        ({"carry": "on", "start-1": "100"}, "Bob must start below 100"),
        ({"carry": "on", "start-1": "x"}, "Bob’s total must"),
    ],
)
def test_a_refused_game_keeps_what_was_typed_and_writes_nothing(phone, db, changes, message):
    typed = {**players(*FOUR), **changes}
    page = phone.submit("/games/new", typed)
    assert page.status == 422
    assert message in page.words("#fault")
    assert {name: page.form().fields[name] for name in typed if name != "moon"} == {
        name: value for name, value in typed.items() if name != "moon"
    }
    assert db.table("games").count == db.table("players").count == 0


def test_a_game_is_dated_by_the_phone_or_else_by_the_server(phone):
    today, tomorrow = (str(date.today() + timedelta(days=days)) for days in (0, 1))
    for given, taken in ((tomorrow, tomorrow), ("nonsense", today)):
        game = phone.submit("/games/new", players(*FOUR) | {"day": given}).location
        assert phone.json(game)["date"] == taken


def test_the_same_form_sent_twice_starts_one_game(phone):
    form = phone.get("/games/new").form()
    assert len({phone.send(form, players(*FOUR)).location for _ in range(2)}) == 1


def test_the_same_form_with_other_names_is_a_conflict_and_can_then_be_sent(phone):
    form = phone.get("/games/new").form()
    phone.send(form, players(*FOUR))
    page = phone.send(form, players(*FOUR[:3]))
    assert page.status == 409
    assert phone.json(phone.send(page.form()).location)["players"] == list(FOUR[:3])


def test_two_phones_that_tap_rematch_land_in_one_game_with_the_deal_moved_on(phone, other_phone):
    game = phone.play(phone.start(target="40", dealer="1"), *ENDS_IT)
    forms = [(each, each.get(game).form("/rematch")) for each in (phone, other_phone)]
    (rematch,) = {each.send(form).location for each, form in forms}
    again = phone.json(rematch)
    assert (again["players"], again["rules"]["target"], again["hands"]) == (list(FOUR), 40, [])
    assert (again["next"]["dealer"], again["next"]["pass"]) == (3, "left")
    assert phone.get(game).html.find("a", href=rematch).text == "Join the rematch"


def test_deleting_the_rematch_offers_another_on_open_pages(phone):
    game = phone.play(phone.start(target="40"), *ENDS_IT)
    rematch = phone.submit(game, action="/rematch").location
    known = phone.poll(game)
    phone.submit(f"{rematch}/delete")
    assert (bool(known["rematch"]), phone.poll(game, known)["rematch"]) == (True, None)
    assert phone.submit(game, action="/rematch").location != rematch


def test_a_new_game_from_this_one_can_carry_totals_below_zero(phone):
    game = phone.play(phone.start(moon="subtract"), (26, 0, 0, 0), (0, 20, 5, 1))
    edited = {"carry": "on", "player-1": "", "player-4": "Eli", "start-4": "12"}
    new = phone.submit(f"/games/new?from={game.split('/')[-1]}", edited).location
    assert phone.json(new)["players"] == ["Ann", "Cleo", "Dev", "Eli"]
    assert (phone.json(new)["totals"], phone.json(new)["next"]["number"]) == ([-26, 5, 1, 12], 1)
    assert "The table has started another game" in phone.get(game).text


def test_two_phones_that_start_the_same_game_from_this_one_land_in_one(phone, game):
    forms = [phone.get(f"/games/new?from={game.split('/')[-1]}").form() for _ in range(3)]
    first, second = (phone.send(form, {"player-4": "Eli"}) for form in forms[:2])
    assert first.location == second.location
    other = phone.send(forms[2], {"player-4": "Farah"})
    assert (other.status, other.html.select_one("#fault a")["href"]) == (409, first.location)
    assert phone.send(other.form()).location not in (first.location, game)


def test_the_picker_leads_with_recent_players_and_marks_those_who_are_playing(phone):
    for table in range(10):
        last = phone.start([f"{letter}{table}" for letter in "XYZ"])
        if table < 9:
            phone.submit(f"{phone.play(last, (13, 7, 6))}/call")
    page = phone.get("/games/new").html
    chips = [chip.text for chip in page.select("[data-name]")]
    assert chips[:4] == ["X9 playing", "Y9 playing", "Z9 playing", "X0"]
    assert len(page.select("#known option")) == 30


def test_a_name_given_up_in_a_merge_finds_its_player_but_a_renamed_one_is_free(phone, db):
    phone.start(("Ann", "Bobby", "Cleo"))
    phone.start(("Ann", "Bob", "Cleo"))
    ids = dict(db.execute("SELECT name, id FROM players"))
    phone.submit(f"/players/{ids['Bobby']}/merge", {"into": ids["Bob"]})
    phone.submit(f"/players/{ids['Ann']}/edit", {"name": "Ann B"})
    assert phone.json(phone.start(("bobby", "Ann", "Cleo")))["players"] == ["Bob", "Ann", "Cleo"]
    assert phone.json(phone.start(("Bobby", "Bob", "Cleo")))["players"] == ["Bobby", "Bob", "Cleo"]


def test_a_typo_that_is_replaced_leaves_the_picker(phone):
    game = phone.start(("Ann", "Bbo", "Cleo"))
    phone.submit(f"{game}/player", {"seat": "1", "name": "Bob"})
    known = [option["value"] for option in phone.get("/games/new").html.select("#known option")]
    assert known == ["Ann", "Bob", "Cleo"]


def test_a_game_that_is_open_again_has_no_rematch(phone, db):
    game = phone.play(phone.start(target="40"), *ENDS_IT)
    form = phone.get(game).form("/rematch")
    phone.submit(game, action="/undo")
    assert (phone.send(form).status, db.table("games").count) == (409, 1)
