"""Someone leaves or joins, and it stays one game."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.hearts.entries import SeatChange
from scorekeeper.web.forms import base
from tests.exports import assert_holds
from tests.importer.install import Install
from tests.importer.samples import EXPORTS
from tests.phone import FOUR, points

ONE, TWO = (4, 13, 6, 3), (0, 22, 4, 0)


@pytest.fixture
def game(phone):
    return phone.play(phone.start(target="60"), ONE, TWO)


def move(phone, game, **fields):
    return phone.submit(f"{game}/leave-or-join", fields)


def test_whoever_leaves_cannot_win_and_play_goes_on_for_three(phone, game):
    page = phone.follow(move(phone, game, leaves="3"))
    assert "Dev stopped playing." in page.words("#notice")
    assert "Take out the 2♦\ufe0e. Deal 17 each." in page.text
    upcoming = {"number": 3, "pass": "hold", "pass_to": None, "dealer": 2}
    assert (phone.json(game)["next"], len(page.html.select("[data-seat]"))) == (upcoming, 3)
    phone.play(game, (26, 0, 0))
    done = phone.json(game)
    assert (done["totals"], done["winners"]) == ([4, 61, 36, 3], [0])
    assert phone.get(game).words(".order") == "1st Ann 4 2nd Cleo 36 3rd Bob 61 gone Dev 3"
    assert [each.b.text for each in phone.get("/games").html.select("a.game")] == ["Ann wins"]
    assert [row.a.contents[0].strip() for row in phone.get("/players").html.select("tbody tr")] == [
        *("Ann", "Cleo", "Bob")
    ]
    assert phone.json(phone.submit(game, action="/rematch").location)["players"] == [*FOUR[:3]]


@pytest.mark.parametrize(
    ("fields", "total"),
    [({}, 35), ({"start": "average"}, 13), ({"start": "lowest"}, 3), ({"total": "20"}, 20)],
)
def test_the_table_chooses_a_newcomers_total_and_seat(phone, game, fields, total):
    move(phone, game, name="Eli", after="0", **fields)
    seen = phone.json(game)
    assert (seen["players"], seen["totals"]) == (["Ann", "Eli", *FOUR[1:]], [4, total, 35, 10, 3])
    assert (seen["next"]["number"], seen["next"]["dealer"]) == (3, 3)


def test_correcting_a_newcomers_name_keeps_a_total_below_zero(phone, game):
    phone.submit(f"{game}/adjust", {"seat": 0, "points": 10, "way": "subtract"})
    move(phone, game, name="Elly", start="lowest")
    change = phone.poll(game)["seat_changes"][0]["id"]
    phone.submit(f"{game}/leave-or-join?line={change}", {"name": "Eli"})
    seen = phone.json(game)
    assert (seen["players"][-1], seen["totals"]) == ("Eli", [-6, 35, 10, 3, -6])


def test_a_newcomer_takes_over_a_seat_with_its_total_and_its_deal(phone, game):
    page = phone.follow(move(phone, game, leaves="2", name="Eli"))
    assert page.words("#sheet .remark") == "Cleo stopped playing and Eli took over"
    upcoming = {"number": 3, "pass": "across", "pass_to": [3, 4, None, 0, 1], "dealer": 3}
    assert phone.json(game)["next"] == upcoming
    phone.play(game, (0, 25, 0, 1, 0))
    assert phone.get("/players?sort=rank").words("[data-player=Eli] .points") == "1.0"  # one hand


def test_someone_who_comes_back_has_their_total_again(phone, game):
    move(phone, game, leaves="0")
    phone.play(game, (0, 1, 20, 5))
    move(phone, game, name="ann")
    assert (phone.json(game)["totals"], phone.json(game)["seated"]) == (
        [4, 36, 30, 8],
        [0, 1, 2, 3],
    )


def test_an_earlier_hand_is_corrected_for_those_who_played_it(phone, game):
    move(phone, game, leaves="3", name="Eli")
    form = phone.get(f"{game}/hands/1").form("/hands/1")
    assert sorted(name for name in form.fields if "points" in name) == [*points(*ONE)]
    assert "Eli was not at the table" in phone.send(form, points(4, 13, 6, 0, 3)).text
    phone.send(form, points(3, 13, 6, 4))
    assert phone.json(game)["totals"] == [3, 35, 10, 4, 4]  # Eli’s total follows Dev’s


def test_it_is_undone_whole_but_not_from_under_later_hands(phone, game):
    before = phone.json(game)
    move(phone, game, leaves="1", name="Elly")
    undo, change = phone.get(game).form("/undo"), phone.poll(game)["seat_changes"][0]["id"]
    phone.play(game, (1, 0, 20, 2, 3))
    assert phone.send(undo).status == 409
    assert "Elly was not at the table" in phone.submit(f"{game}/lines/{change}").words("#fault")
    phone.submit(game, action="/undo")
    phone.submit(game, action="/undo")
    assert phone.json(game) == before
    assert "Elly" not in phone.get("/games/new").body.decode()


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([{}], "Choose who leaves"),
        ([{"leaves": "0"}, {"leaves": "1"}], "3 to 6 players, not 2"),
        ([{"name": each} for each in "EFG"], "3 to 6 players, not 7"),
        ([{"name": "bob"}], "Bob is playing already"),
        ([{"name": "Eli", "total": "60"}], "Eli must start below 60"),
        ([{"name": "Eli", "total": "-1"}], "type a whole number"),
        ([{"leaves": str(n), "name": f"N{n}"} for n in range(5)], "room for 8 people"),
    ],
)
def test_what_cannot_be_is_refused(phone, game, moves, message):
    *_, last = [move(phone, game, **fields) for fields in moves]
    assert (last.status, message in last.words("#fault")) == (422, True)


def test_a_hand_typed_before_someone_joined_is_shown_again_in_the_new_seats(phone, game):
    form = phone.get(game).form("/hands")
    move(phone, game, name="Eli", after="0")
    again = phone.send(form, points(*ONE))
    assert (again.status, again.form("/hands").fields["points-2"]) == (422, "13")


@pytest.mark.parametrize("format", ["json", "csv"])
def test_an_export_with_changes_of_players_comes_out_as_it_went_in(tmp_path, format):
    exported = (EXPORTS / f"seat-changes.{format}").read_bytes()
    with Install(tmp_path / "data") as install:
        install.take(exported)
        (game,) = install.games
        assert (game.sheet.totals, game.sheet.seated) == (
            (31, 16, 44, 25, 54, 34, 28),
            (1, 2, 4, 5, 6),
        )
        assert_holds(install.export(format), exported)


def test_whoever_has_left_can_neither_leave_again_nor_be_given_points(phone, game):
    move(phone, game, leaves="3", name="Eli")
    assert move(phone, game, leaves="3").words("#fault") == "Dev has left the game."
    revoke = {"seat": "3", "points": "5", "reason": "Revoke"}
    assert phone.submit(f"{game}/adjust", revoke).words("#fault") == "Dev has left the game."


def test_a_change_of_players_is_not_made_on_top_of_one_that_its_sender_has_not_seen(phone, game):
    form = phone.get(f"{game}/leave-or-join").form()
    move(phone, game, name="Eli")
    assert (phone.send(form, {"name": "Fay"}).status, len(phone.json(game)["players"])) == (409, 5)


def test_a_hand_is_refused_if_someone_joins_in_the_instant_before_it_is_saved(
    phone, other_phone, game, monkeypatch
):
    def commit_after_eli_joins(*arguments):
        monkeypatch.undo()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(move, other_phone, game, name="Eli").result()
        return base.commit(*arguments)

    monkeypatch.setattr(base, "commit", commit_after_eli_joins)
    page = phone.enter(game, *ONE)
    assert (page.status, len(phone.taken(game))) == (422, 2)
    assert "The players have changed" in page.words("#fault")


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_seat_that_was_taken_over_is_still_so_after_export_and_import(
    phone, data_dir, tmp_path, game, format
):
    move(phone, game, leaves="0", name="Eli")
    with Install(tmp_path / "elsewhere") as install:
        install.take(b"".join(export(data_dir, format)))
        assert install.games[0].lines[-1].entry == SeatChange(0, 1, None)
