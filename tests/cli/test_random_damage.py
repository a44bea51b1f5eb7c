"""Seeded damage to the database, the key and the secret, between games."""

import json
import random
import shutil
from contextlib import suppress

from scorekeeper.actions.backups import prepare, restore
from scorekeeper.actions.exporting import export
from scorekeeper.data_dir import DataDir, plain_key
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.store import backup_files
from scorekeeper.store.connection import StorageError
from scorekeeper.web import create_app
from tests.damage import ENDS_IT, finish_game, patch_file
from tests.effort import rounds
from tests.phone import FOUR, Phone, players

PAGES = ("/", "/games", "/games/new", "/players", "/data", "/data/export.json", "/healthz")


def spoil(path, chance):
    data = path.read_bytes()
    in_use = chance.choice([at for at, byte in enumerate(data) if byte])
    page, size = in_use // 4096 * 4096, min(len(data), 4096)
    match chance.choice(["byte", "byte", "byte", "zeros", "ones", "noise", "cut", "empty", "gone"]):
        case "byte":
            patch_file(path, in_use, bytes([data[in_use] ^ chance.randrange(1, 256)]))
        case "zeros":
            patch_file(path, page, bytes(size))
        case "ones":
            patch_file(path, page, b"\xff" * size)
        case "noise":
            patch_file(path, page, chance.randbytes(size))
        case "cut":
            path.write_bytes(data[: in_use // 2])
        case "empty":
            path.write_bytes(b"")
        case "gone":
            path.unlink()


def never_failing(phone):
    def request(method, path, data=None, headers=None):
        page = phone.request(method, path, data, headers)
        assert page.status != 500, (method, path)
        return page

    return Phone(request)


def play_on(phone, earlier):
    """Looks around, and plays a game for as long as the server goes along with it."""
    for path in (*PAGES, *(f"/games/{game['id']}/recap" for game in earlier[-2:])):
        phone.get(path)
    if phone.get("/games/new").status == 200:
        page = phone.submit("/games/new", {**players(*FOUR), "target": "40"})
        for hand in ENDS_IT:
            if page.status == 303 and phone.get(game := page.location).status == 200:
                page = phone.enter(game, *hand)


def games_of(data_dir):
    """Without what the start of the next game adds to each."""
    games = json.loads(b"".join(export(data_dir, "json")))["games"]
    for game in games:
        game["log"] = [change for change in game["log"] if change[1] != "Next game started"]
        del game["next_game"], game["log_recipes"]
    return games


def backup_with(earlier, data_dir):
    """The newest backup that restores with just these games first, as they were."""
    elsewhere = DataDir(data_dir.folder.with_name("elsewhere"))
    for path in backup_files.newest_first(data_dir.backups):
        shutil.rmtree(elsewhere.folder, ignore_errors=True)
        with suppress(Refusal, StorageError):
            restore(elsewhere, path)
            if games_of(elsewhere)[: len(earlier)] == earlier:
                return path
    return None


def damage_and_recover(data_dir, chance, visitor, restart):
    finish_game(visitor().join(data_dir.key()))
    earlier = games_of(data_dir)
    name = chance.choice(["scorekeeper.db"] * 4 + ["key", "secret"])
    spoil(data_dir.folder / name, chance)
    if name == "secret":
        restart()
    elif chance.random() < 0.3:
        with suppress(StorageError):  # a start may refuse, and must do no harm either way
            prepare(data_dir)

    stranger = never_failing(visitor())
    for path in ("/join", "/join/-", f"/join/{'0' * 16}", "/", "/data/backup.db"):
        assert stranger.get(path).status == 401, path
    assert len(plain_key(data_dir.key())) == 16
    play_on(never_failing(visitor()).join(data_dir.key()), earlier)

    backup = backup_with(earlier, data_dir)
    assert backup
    restore(data_dir, backup)
    assert games_of(data_dir)[: len(earlier)] == earlier


def test_a_whole_backup_remains_nobody_gets_in_and_nothing_is_a_500(data_dir, app):
    def restart():
        nonlocal app
        app = create_app(data_dir.folder)

    chance = random.Random(26)
    for _ in range(rounds(3)):
        damage_and_recover(data_dir, chance, lambda: Phone.of(app), restart)
