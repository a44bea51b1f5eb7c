"""Three phones at one table. An evening that fails tells its story."""

import pytest

from tests.effort import rounds
from tests.scripts.evening import Evening
from tests.scripts.phones import game_from

SEEDS = range(rounds(5))


def sheet_of(game):
    lines = [(line.id, line.entry, line.removed) for line in game.standing_lines]
    return game.names, game.rules, lines, game.called, game.sheet.upcoming


@pytest.mark.parametrize("seed", SEEDS)
def test_every_sheet_was_seen_and_no_hand_is_lost_or_doubled(computer, seed):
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
    kept = evening.hands_on(*stored.values(), removed_too=True).keys() | evening.restored_over
    assert not evening.entered - kept
