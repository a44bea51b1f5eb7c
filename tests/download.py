"""The project as someone downloads it: a zip, unpacked anywhere, in a home folder of their own."""

import os
import subprocess
import zipfile
from pathlib import Path

from scorekeeper.data_dir import DataDir

CHECKOUT = Path(__file__).parents[1]


def unpack(folder):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!tests"]
    names = subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0")[:-1]
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / "download.zip", "w") as archive:
        for name in names:
            if (CHECKOUT / name).exists():
                archive.write(CHECKOUT / name, name)
        for member in archive.infolist():
            Path(archive.extract(member, folder)).chmod(member.external_attr >> 16)
    return folder


def at_home(home, **more):
    """The environment of someone who has named no data folder, and where their games then are."""
    env = {**os.environ, "HOME": str(home), "SCOREKEEPER_DATA": "", "XDG_DATA_HOME": "", **more}
    return env, DataDir.at(home / ".local/share/scorekeeper")
