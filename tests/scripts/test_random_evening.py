"""Three phones at one table. An evening that fails tells its story."""

from dataclasses import replace

import pytest

from tests.effort import rounds
from tests.random_operations import tried
from tests.scripts.evening import Evening
from tests.scripts.phones import game_from

SEEDS = range(rounds(5))


def sheet_of(game):
    lines = [(line.id, line.entry, line.removed) for line in game.lines]
    return game.names, game.rules, lines, game.called, game.sheet.upcoming


def assert_all_can_be_put_back(game):
    """Only a change of players can be in a hand's way, and then the refusal names the player."""
    for line in game.lines:
        if line.removed and line.is_hand:
            fields = {"line": line.id, "how": "both"}
            operation = {"id": "putback", "kind": "put-back", "at": 0, "fields": fields}
            refusal, _ = tried(replace(game, binned=False), operation)
            assert refusal is None or "was not at the table" in refusal


@pytest.mark.parametrize("seed", SEEDS)
def test_no_hand_is_lost_and_none_is_doubled_unasked(computer, seed):
    evening = Evening(computer, seed)
    try:
        evening.go_on(90)
        evening.go_home()
    finally:
        print(*evening.story, sep="\n")

    stored = computer.games()
    for phone in evening.phones:
        assert phone.screen["waiting"] == 0
        for game in map(game_from, phone.call("heldGames")):
            assert sheet_of(game) == sheet_of(stored[game.id])
    lost = evening.entered - evening.hands_on(*stored.values(), removed_too=True).keys()
    assert not lost
    off_the_sheet = evening.entered - evening.hands_on(*stored.values()).keys()
    assert off_the_sheet <= evening.decided | evening.swept_along
    for game in stored.values():
        assert_all_can_be_put_back(game)
    if not evening.two_games:
        in_games = [hand for game in stored.values() for hand in evening.hands_on(game)]
        assert len(in_games) == len(set(in_games)), "A hand is in two games."
