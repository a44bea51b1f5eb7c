import os
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from scorekeeper.data_dir import DataDir
from tests.server import Server, run

CHECKOUT = Path(__file__).parents[2]


def test_a_wheel_plays_a_game_and_keeps_it_in_the_users_folder(tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "SCOREKEEPER_DATA": ""}
    env |= {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": ""}
    where = "import scorekeeper.data_dir as h; print(h.default_folder())"
    folder = run("-c", where, program=[sys.executable], cwd=tmp_path, env=env).stdout.strip()
    assert Path(folder).is_relative_to(tmp_path / "home")

    with Server(None, cwd=tmp_path, env=env) as server:
        server.data_dir = DataDir.at(folder)
        phone = server.phone()
        page = phone.get(phone.play(phone.start(target="25"), (25, 0, 1, 0), (13, 0, 6, 7)))
        assert page.words("[data-winner]") == "Bob wins"
        assert phone.get(page.html.select_one("script")["src"]).status == 200
        assert phone.get("/?lang=de").words("#new") == "Neues Spiel"
