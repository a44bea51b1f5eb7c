"""What each release left in a phone's storage. The fixtures were written by those releases."""

import json

from scorekeeper.actions.backups import restore
from tests.scripts.phones import HERE, MINUTE, game_from, points_of

OLD_KEYS = ("hand:", "change:", "game:", "draft:", "roster")


def upgraded(computer, text):
    """A phone an hour after it left this storage. A second upgrade must change nothing."""
    kept = json.loads(text)
    times = [value["at"] for key, value in kept.items() if key.startswith(("hand:", "change:"))]
    computer.now = max(times) // 1000 + 60 * MINUTE
    phone = computer.new_phone()
    phone.call("storage", kept)
    phone.call("upgradeStorage")
    once = phone.call("storage")
    assert not [key for key in once if key.startswith(OLD_KEYS)]
    phone.call("closePage")
    phone.call("upgradeStorage")
    assert phone.call("storage") == once
    return phone


def first_release(game_id):
    return (HERE / "released-storage.json").read_text("utf-8").replace("GAME", game_id)


WAITING_HANDS = [(4, 13, 6, 3), (0, 22, 4, 0), (0, 0, 26, 0)]


def test_the_first_releases_hands_arrive_from_any_page(computer):
    game_id = computer.start()
    upgraded(computer, first_release(game_id)).sync()
    assert points_of(computer.games()[game_id].lines) == WAITING_HANDS


def test_its_half_entered_hand_goes_on_and_one_that_had_arrived_is_not_doubled(computer):
    game_id, plain = computer.start(), computer.plain_phone
    first = dict(next(iter(json.loads(first_release(game_id)).values()))["fields"])
    assert plain.send(plain.get(f"/games/{game_id}").form("/hands"), first).status == 303
    phone = upgraded(computer, first_release(game_id)).open_page(game_id).sync()
    assert phone.game.sheet.totals == (30, 61, 10, 29)
    assert phone.screen["entered"] == [1, 2, None, None]
    assert phone.play([3]).sync().screen["waiting"] == 0
    assert points_of(computer.games()[game_id].lines) == [*WAITING_HANDS, (1, 2, 3, 20)]


def test_the_second_releases_weekend_is_whole_on_the_phone_and_then_on_the_computer(computer):
    """A game with an undo and a correction, its rematch, and one begun in /pocket from totals."""
    restore(computer.data_dir, HERE / "released/changes.db")
    untouched = computer.games()
    phone = upgraded(computer, (HERE / "released/changes.json").read_text("utf-8"))

    def assert_whole(begun, rematch, first):
        assert points_of(first.standing_lines) == [(5, 13, 5, 3), (0, 0, 26, 0), (0, 22, 4, 0)]
        assert points_of(line for line in first.lines if line.removed) == [(1, 2, 3, 20)]
        assert (first.sheet.totals, first.sheet.winners) == ((31, 61, 9, 29), (2,))
        assert (rematch.sheet.totals, rematch.dealer) == ((7, 6, 0, 13), 3)
        assert (begun.names, begun.sheet.totals) == (("Zoë", "Ann", "Bob"), (16, 20, 21))
        assert (begun.rules.target, begun.rules.moon) == (60, "choose")
        assert str(begun.day) == "2026-12-29"

    held = [game_from(each) for each in phone.call("heldGames")]
    assert_whole(*held)
    assert [player["name"] for player in phone.call("household")["players"][:2]] == ["Zoë", "Ann"]
    phone.call("open", held[0].id)
    assert phone.sync().screen["waiting"] == 0
    stored = computer.games()
    begun, rematch, first = (stored[game.id] for game in held)
    assert_whole(begun, rematch, first)
    assert len(stored) == len(untouched) + 2
    assert first.next_game_id == rematch.id
    assert begun.players[1:] == first.players[:2]

    assert phone.screen["entered"] == [3, None, None]
    phone.play([13]).sync()
    assert computer.games()[begun.id].sheet.totals == (19, 33, 31)


def test_the_third_releases_undos_and_put_backs_arrive_as_they_were_shown(computer):
    """A hand put back in the place of another, a joining undone, an end put back, and a rematch."""
    restore(computer.data_dir, HERE / "released/operations.db")
    kept = json.loads((HERE / "released/operations.json").read_text("utf-8"))
    computer.now = max(each["at"] for key, each in kept.items() if "operation:" in key) // 1000
    phone = computer.new_phone()
    phone.call("storage", kept)

    def assert_whole(first, rematch):
        assert (first.shown.names[3:], first.sheet.called) == (("Dev", "Eli"), True)
        assert (first.shown.sheet.totals, rematch.sheet.totals) == (
            (4, 35, 10, 3, 8),
            (1, 2, 3, 20),
        )

    assert_whole(*map(game_from, reversed(phone.call("heldGames"))))
    assert_whole(*phone.sync().computer.games().values())


def test_the_fourth_releases_undos_and_half_entered_hand_go_on(computer):
    """A sent hand undone, two hands, and points that were undone and redone."""
    restore(computer.data_dir, HERE / "released/versions.db")
    kept = json.loads((HERE / "released/versions.json").read_text("utf-8"))
    computer.now = max(each["at"] for key, each in kept.items() if "operation:" in key) // 1000
    (game_id,) = computer.games()
    phone = computer.new_phone()
    phone.call("storage", kept)
    phone.call("open", game_id)

    assert (phone.game.sheet.totals, phone.screen["entered"]) == (
        (4, 60, 42, 29),
        [1, 2, None, None],
    )
    assert phone.play([3]).sync().screen["waiting"] == 0
    assert computer.games()[game_id].sheet.totals == (5, 62, 45, 49)
