import pytest

from scorekeeper.formats import checks

HAND = (4, 13, 6, 3)
REVOKE = {"seat": "1", "way": "subtract", "points": "5", "reason": "Misdeal"}


def test_an_adjustment_stands_on_the_sheet_until_it_is_removed(phone, game):
    page = phone.follow(phone.submit(f"{phone.play(game, HAND)}/adjust", REVOKE))
    assert "Misdeal" in page.words("#sheet")
    assert (phone.json(game)["totals"], phone.json(game)["next"]["number"]) == ([4, 8, 6, 3], 2)
    phone.submit(page.html.select_one("[aria-label=Adjustment]")["href"])
    assert phone.json(game)["totals"] == list(HAND)


def correction_of(phone, game, title):
    line = phone.get(game).html.select_one(f'#plain [aria-label="{title}"]')["href"]
    return phone.get(phone.get(line).html.find("a", string="Correct it")["href"]).form()


def test_an_adjustment_is_corrected_in_its_place_but_not_from_a_stale_form(phone, game):
    phone.submit(f"{phone.play(game, HAND)}/adjust", REVOKE)
    form, stale = (correction_of(phone, phone.play(game, HAND), "Adjustment") for _ in range(2))
    assert form.fields.items() >= REVOKE.items()
    said = phone.follow(phone.send(form, {"seat": "2"})).words("#notice")
    assert said == "Adjustment corrected. Bob 34 → 39, Cleo 18 → 13."
    assert correction_of(phone, game, "Adjustment").fields["line"] == form.fields["line"]
    assert phone.send(stale, {"points": "9"}).status == 409
    assert phone.json(game)["totals"] == [12, 39, 13, 9]


def test_correcting_a_revoke_that_ended_the_game_opens_it_again(phone):
    game = phone.play(phone.start(target="30"), HAND)
    phone.submit(f"{game}/adjust", {"seat": "1", "ends_hand": "on"})
    page = phone.follow(phone.send(correction_of(phone, game, "Hand 2"), {"seat": "3"}))
    assert "The game is open again." in page.words("#notice")
    assert (phone.json(game)["totals"], phone.json(game)["next"]["number"]) == ([4, 13, 6, 29], 3)


def test_a_pass_that_was_set_stays_with_its_hand_when_points_become_a_revoke(phone, game):
    phone.submit(f"{game}/adjust", REVOKE)
    phone.submit(f"{phone.play(game, HAND)}/turn", {"direction": "hold", "dealer": "0"})
    phone.send(correction_of(phone, game, "Adjustment"), {"ends_hand": "on"})
    assert (phone.json(game)["next"]["number"], next_turn(phone, game)) == (3, ("hold", 0))


@pytest.mark.parametrize(
    "wrong",
    [{"seat": None}, {"seat": "4"}, {"points": "0"}, {"points": "x"}, {"reason": "x" * 101}],
)
def test_an_adjustment_needs_a_player_and_points_and_no_long_reason(phone, game, wrong):
    assert phone.submit(f"{game}/adjust", REVOKE | wrong).status == 422
    assert phone.json(game)["totals"] == [0, 0, 0, 0]


def test_changing_the_rules_scores_the_sheet_again_and_says_what_moved(phone, game):
    phone.play(game, (26, 0, 0, 0))
    page = phone.follow(phone.submit(f"{game}/rules", {"moon": "subtract"}))
    assert "Rules changed. Ann 0 → -26, Bob 26 → 0" in page.words("#notice")


def test_stale_rules_do_not_overwrite_a_change(phone, game):
    form = phone.get(f"{game}/rules").form()
    phone.submit(f"{game}/rules", {"target": "50"})
    assert phone.send(form, {"jack": "on"}).status == 409
    assert phone.json(game)["rules"]["target"] == 50


def test_two_players_cannot_be_given_one_seat(phone, game):
    assert phone.submit(f"{game}/seats", {"seat-0": "1"}).status == 422


def next_turn(phone, game):
    upcoming = phone.json(game)["next"]
    return upcoming["pass"], upcoming["dealer"]


def test_the_pass_and_the_deal_go_on_from_where_they_are_set(phone, game):
    phone.submit(f"{phone.play(game, HAND)}/turn", {"direction": "hold", "dealer": "3"})
    assert next_turn(phone, game) == ("hold", 3)
    assert next_turn(phone, phone.play(game, HAND)) == ("left", 0)


def test_a_pass_that_was_set_stays_with_its_hand(phone, game):
    phone.submit(f"{phone.play(game, HAND, HAND)}/turn", {"direction": "hold", "dealer": "0"})
    phone.submit(f"{game}/hands/2", action="/remove")
    assert next_turn(phone, phone.play(game, HAND)) == ("hold", 0)
    phone.submit(f"{game}/hands/1", action="/remove")
    assert next_turn(phone, game) == ("hold", 0)
    phone.submit(game, action="/undo")
    assert next_turn(phone, game) == ("hold", 0)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_removing_a_hand_and_putting_it_back_leaves_every_turn_as_it_was(phone, game, number):
    phone.submit(f"{phone.play(game, HAND)}/turn", {"direction": "hold", "dealer": "3"})
    phone.submit(f"{phone.play(game, HAND)}/turn", {"direction": "across", "dealer": "1"})
    before = phone.json(phone.play(game, HAND, HAND))
    phone.submit(f"{game}/hands/{number}", action="/remove")
    phone.submit(f"{game}/changes", action="/put-back")
    assert phone.json(game) == before


def test_a_called_game_is_won_by_the_lowest_until_the_call_is_undone(phone, game):
    assert phone.submit(f"{game}/call").status == 422
    page = phone.follow(phone.submit(f"{phone.play(game, (13, 13, 0, 0))}/call"))
    assert page.words("[data-winner]") == "Cleo and Dev share the win"
    phone.submit(game, action="/resume")
    assert not phone.json(game)["over"]


def test_a_game_is_not_called_on_totals_that_the_caller_has_not_seen(phone, game):
    form = phone.get(f"{phone.play(game, HAND)}/call").form()
    phone.play(game, HAND)
    assert (phone.send(form).status, phone.json(game)["over"]) == (409, False)


def test_a_deleted_game_waits_in_the_bin(phone, game):
    form = phone.get(game).form("/hands")
    assert phone.follow(phone.submit(f"{game}/delete")).html.find("a", href=game)
    assert not any(phone.get(page).html.find("a", href=game) for page in ("/", "/games"))
    assert phone.send(form, {"points-0": "26"}).status == 409
    phone.submit(game, action="/restore")
    assert phone.get("/").html.find("a", href=game)


def test_how_we_play_names_this_tables_cards(phone):
    game = phone.start(("Ann", "Bob", "Cleo", "Dev", "Eli"), passing="every_seat")
    card = phone.get(f"{game}/how-we-play").text.replace("\ufe0e", "")
    assert "The pack Take out the 2♦ and 2♣ . Deal 10 cards each" in card
    assert "Whoever has the 3♣ plays it first" in card
    assert "left, right, second left, second right, hold" in card


@pytest.mark.parametrize(
    ("page", "fields"), [("adjust", REVOKE), ("turn", {}), ("leave-or-join", {"name": "Eli"})]
)
def test_a_form_from_before_the_game_ended_changes_nothing(phone, game, page, fields):
    form = phone.get(f"{phone.play(game, HAND)}/{page}").form()
    phone.submit(f"{game}/call")
    refused = phone.send(form, fields)
    assert (refused.status, "The game is over" in refused.words("#fault")) == (409, True)


def test_a_game_holds_only_so_many_adjustments(phone, game, monkeypatch):
    monkeypatch.setattr(checks, "MAX_ADJUSTMENTS", 2)
    assert [phone.submit(f"{game}/adjust", REVOKE).status for _ in range(3)] == [303, 303, 422]


def test_a_pass_is_set_only_for_the_hand_that_was_shown_and_from_this_tables_passes(phone, game):
    assert phone.submit(f"{game}/turn", {"direction": "second_left"}).status == 422
    form = phone.get(f"{game}/turn").form()
    phone.play(game, HAND)
    assert phone.send(form, {"direction": "hold"}).status == 409
    assert next_turn(phone, game) == ("right", 1)
