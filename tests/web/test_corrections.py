from tests.phone import points

ONE, TWO, THREE = (4, 13, 6, 3), (0, 22, 4, 0), (1, 0, 17, 8)


def correct(phone, game, number, *taken):
    return phone.submit(f"{game}/hands/{number}", points(*taken), f"/hands/{number}")


def test_a_correction_opens_filled_in_and_says_what_moved(phone, game):
    phone.play(game, ONE, TWO)
    assert phone.get(f"{game}/hands/1").form("/hands/1").fields["points-1"] == "13"
    page = phone.follow(correct(phone, game, 1, 13, 4, 6, 3))
    assert page.words("#notice") == "Hand 1 corrected. Ann 4 → 13, Bob 35 → 26."


def test_a_correction_that_ends_the_game_earlier_leaves_later_hands_uncounted(phone):
    game = phone.play(phone.start(target="40"), ONE, TWO, THREE)
    page = phone.follow(correct(phone, game, 1, 1, 20, 3, 2))
    assert "1 hand after hand 2 not counted" in page.text
    assert [hand["counted"] for hand in phone.json(game)["hands"]] == [True, True, False]
    assert "The game is open again" in phone.follow(correct(phone, game, 1, *ONE)).text


def test_undo_sent_twice_or_from_two_phones_takes_back_one_hand(phone, other_phone, game):
    phone.play(game, ONE, TWO)
    mine, theirs = (each.get(game).form("/undo") for each in (phone, other_phone))
    sent = [phone.send(mine), phone.send(mine), other_phone.send(theirs)]
    assert ([page.status for page in sent], phone.taken(game)) == ([303, 303, 409], [ONE])


def test_a_stale_undo_takes_back_nothing(phone, game):
    form = phone.get(phone.play(game, ONE)).form("/undo")
    correct(phone, game, 1, *TWO)
    assert phone.send(form).status == 409
    phone.play(game, THREE)
    assert (phone.send(form).status, phone.taken(game)) == (409, [TWO, THREE])


def test_a_stale_correction_shows_what_it_would_overwrite_first(phone, other_phone, game):
    form = phone.get(f"{phone.play(game, ONE)}/hands/1").form("/hands/1")
    correct(other_phone, game, 1, *TWO)
    page = phone.send(form, points(*THREE))
    assert (page.status, phone.taken(game)) == (409, [TWO])
    assert "Ann 0, Bob 22, Cleo 4, Dev 0" in page.words("#fault")
    assert (phone.send(page.form("/hands/1")).status, phone.taken(game)) == (303, [THREE])


def test_a_correction_follows_its_hand_when_the_numbers_shift(phone, game):
    form = phone.get(f"{phone.play(game, ONE, TWO)}/hands/2").form("/hands/2")
    phone.submit(f"{game}/hands/1", action="/remove")
    assert (phone.send(form, points(*THREE)).status, phone.taken(game)) == (303, [THREE])


def test_correcting_a_hand_that_was_removed_is_a_conflict(phone, game):
    form = phone.get(f"{phone.play(game, ONE, TWO)}/hands/1").form("/hands/1")
    phone.submit(f"{game}/hands/1", action="/remove")
    page = phone.send(form, points(*THREE))
    assert (page.status, phone.taken(game)) == (409, [TWO])
    assert "Ann 1, Bob 0, Cleo 17, Dev 8" in page.text


def test_a_stale_removal_shows_the_hand_as_it_now_is(phone, game):
    form = phone.get(f"{phone.play(game, ONE)}/hands/1").form("/remove")
    correct(phone, game, 1, *TWO)
    page = phone.send(form)
    assert (page.status, page.form("/hands/1").fields["points-1"]) == (409, "22")
    assert (phone.send(page.form("/remove")).status, phone.taken(game)) == (303, [])


def test_removing_a_hand_from_a_game_that_ended_early_says_who_wins_now(phone, game):
    phone.submit(f"{phone.play(game, (0, 13, 7, 6), (20, 0, 3, 3))}/call")
    page = phone.follow(phone.submit(f"{game}/hands/2", action="/remove"))
    assert "Now Ann wins" in page.words("#notice")


def test_a_removed_hand_is_put_back_in_its_place(phone, game):
    phone.submit(f"{phone.play(game, ONE, TWO, THREE)}/hands/2", action="/remove")
    assert phone.taken(game) == [ONE, THREE]
    phone.submit(f"{game}/changes", action="/put-back")
    assert phone.taken(game) == [ONE, TWO, THREE]


def test_the_changes_say_what_and_when_with_before_and_after(phone, game):
    correct(phone, phone.play(game, ONE), 1, *TWO)
    latest = phone.get(f"{game}/changes").html.select_one("ol.rows li")
    assert latest.b.text == "Hand 1 corrected"
    assert latest.time["datetime"]
    assert [p.text for p in latest.select("p")] == [
        "Before: Ann 4, Bob 13, Cleo 6, Dev 3",
        "After: Ann 0, Bob 22, Cleo 4, Dev 0",
    ]


def test_a_forgotten_hand_goes_in_and_a_pass_that_was_set_stays_with_its_hand(phone, game):
    phone.submit(f"{phone.play(game, ONE)}/turn", {"direction": "hold"})
    correcting = phone.get(f"{phone.play(game, THREE)}/hands/2")
    form = phone.get(correcting.html.select_one("a[href$=before]")["href"]).form("/before")
    for _ in range(2):
        page = phone.send(form, points(*TWO))
    assert phone.taken(game) == [ONE, TWO, THREE]
    assert "Hand 2 put in. Bob 13 → 35" in phone.follow(page).text
    assert [hand["pass"] for hand in phone.json(game)["hands"]] == ["left", "right", "hold"]


def test_a_stale_undo_spares_a_later_hand_with_the_same_points(phone, game):
    form = phone.get(phone.play(game, ONE)).form("/undo")
    phone.play(game, ONE)
    assert (phone.send(form).status, phone.taken(game)) == (409, [ONE, ONE])


def test_removing_a_line_that_the_game_never_had_is_a_404(phone, game):
    form = phone.get(f"{phone.play(game, ONE)}/hands/1").form("/remove")
    assert phone.request("POST", f"{game}/lines/x/remove", form.fields).status == 404
