"""The real server, raced and killed."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from scorekeeper.data_dir import DataDir
from tests.damage import command
from tests.effort import rounds
from tests.phone import Phone, points
from tests.scripted import Clock, Scripted
from tests.server import Server

MOST_HANDS = 140  # any more could end a game to 1000


def nth_hand(number):
    """Hands that differ from their neighbours, and share the points round so no game ends."""
    taken = [13 + number % 7, 7 - number % 7, 4, 2]
    return tuple(taken[number % 4 :] + taken[: number % 4])


def race(phones, hands, save):
    """Each round's statuses. All save a hand at once, and in odd rounds half of them disagree."""
    together = threading.Barrier(len(phones), timeout=60)

    def take_part(racer):
        statuses = []
        for number in range(hands):
            together.wait()
            send = save(phones[racer], nth_hand(number + racer % 2 * (number % 2)))
            together.wait()
            statuses.append(send())
        return statuses

    with ThreadPoolExecutor(len(phones)) as pool:
        return [sorted(each) for each in zip(*pool.map(take_part, range(len(phones))), strict=True)]


def test_8_racing_phones_save_each_hand_once(server):
    pairs = min(rounds(3), 60)  # any more would end the game
    game = server.phone().start(target="1000")
    phones = [Scripted(server.phone(), Clock(hours_ago=12)) for _ in range(8)]

    def save(phone, hand):
        return phone.opens(game).plays(hand).send

    assert race(phones, 2 * pairs, save) == [[200] * 8, [200] * 4 + [409] * 4] * pairs
    assert len(server.phone().taken(game)) == 2 * pairs


def test_so_do_8_racing_forms(server):
    phones = [server.phone() for _ in range(8)]
    game = phones[0].start(target="1000")

    def save(phone, hand):
        form = phone.get(game).form("/hands")
        return lambda: phone.send(form, points(*hand)).status

    assert race(phones, 4, save) == [[303] * 8, [303] * 4 + [409] * 4] * 2
    assert len(phones[0].taken(game)) == 4


class Scorer(threading.Thread):
    """Saves hand after hand until it is cut off or near the target. What it can't send waits."""

    def __init__(self, phone, game):
        super().__init__()
        self.script, self.saved, self.refused = Scripted(phone).opens(game), 0, None

    def save(self):
        status = self.script.plays(nth_hand(self.saved), wait=1000).send()
        self.saved += status == 200
        self.refused = None if status == 200 else status

    def run(self):
        with suppress(OSError, http.client.HTTPException):
            while self.saved < MOST_HANDS and not self.refused:
                self.save()


def test_killing_the_server_loses_no_hand_and_doubles_none(server):
    chance, phone = random.Random(26), server.phone()
    for _ in range(rounds(3)):
        game = phone.start(target="1000")
        scorer = Scorer(phone, game)
        scorer.start()
        time.sleep(chance.uniform(0.02, 0.15))
        server.stop(kill=True)
        scorer.join()
        server.start()
        acknowledged = [nth_hand(number) for number in range(scorer.saved)]
        assert (scorer.refused, phone.taken(game)[: scorer.saved]) == (None, acknowledged)
        entered = [*acknowledged, *(tuple(o["fields"]["points"]) for o in scorer.script.operations)]
        assert scorer.script.plays(nth_hand(len(entered))).send() == 200
        assert phone.taken(game) == [*entered, nth_hand(len(entered))]


def test_a_backup_taken_during_writes_restores_whole(server, tmp_path, forker):
    phone, saved, done = server.phone(), threading.Event(), threading.Event()
    game = phone.start(target="1000")
    scorer = Scorer(phone, game)
    for _ in range(3):
        scorer.save()

    def keep_playing():
        while scorer.saved < MOST_HANDS and not done.is_set():
            scorer.save()
            saved.set()

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(keep_playing)
        saved.wait(60)
        backed_up = command(server.data_dir, "backup", tmp_path / "copy.db")
        done.set()
        playing.result()
    elsewhere = DataDir.at(tmp_path / "elsewhere")
    restored = command(elsewhere, "restore", tmp_path / "copy.db")
    assert (scorer.refused, backed_up.returncode, restored.returncode) == (None, 0, 0)
    with Server(elsewhere, forker=forker) as second:
        reader = Phone.at(second.port).join(elsewhere.key())
        taken = reader.taken(game)
        assert len(taken) >= 3
        assert taken == [nth_hand(number) for number in range(len(taken))]
        assert reader.get(f"{game}/changes").text.count("saved") == len(taken)
