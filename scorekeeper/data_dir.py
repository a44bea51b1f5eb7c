"""One install's data folder: where its files are, and the key that lets phones in."""

import json
import logging
import os
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_data_path

from scorekeeper.atomic_file import atomic_file
from scorekeeper.model import ALPHABET, new_id
from scorekeeper.network import Address

KEY_LENGTH = 16  # 80 bits
ORIGINS_KEPT = 5
_LOOKALIKES = str.maketrans("oil", "011")
_KEY = re.compile(f"([{ALPHABET}oil][- ]?){{{KEY_LENGTH}}}", re.IGNORECASE | re.ASCII)
_SECRET = re.compile("[0-9a-f]{64}")

log = logging.getLogger(__name__)
_renewing = threading.Lock()


def default_folder() -> Path:
    named = os.environ.get("SCOREKEEPER_DATA")
    return Path(named) if named else user_data_path("scorekeeper", appauthor=False)


def plain_key(typed: str) -> str:
    """A key without its grouping, letter case, or the letters mistaken for 0 and 1."""
    return "".join(filter(str.isalnum, typed.lower())).translate(_LOOKALIKES)


def _new_key() -> str:
    return "-".join(new_id(4) for _ in range(KEY_LENGTH // 4))


@dataclass(frozen=True)
class DataDir:
    folder: Path

    @classmethod
    def at(cls, folder: str | Path | None = None) -> "DataDir":
        return cls(Path(folder or default_folder()).expanduser().resolve())

    @cached_property
    def database(self) -> Path:
        return self.folder / "scorekeeper.db"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def backup_failure(self) -> Path:
        """Says why the last automatic backup failed. It is there until one succeeds."""
        return self.folder / "backup-failed"

    def create(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def key(self) -> str:
        """The current key, read afresh each time so that a new one needs no restart."""
        return self._well_formed("key", _KEY, _new_key)

    def replace_key(self) -> str:
        return self._write("key", _new_key())

    def secret(self) -> str:
        """What signs cookies. It is stored so that a restart leaves open pages working."""
        return self._well_formed("secret", _SECRET, lambda: secrets.token_hex(32))

    def last_served(self) -> tuple[Address, bool]:
        """The address last served, and whether it asked for the key."""
        with suppress(OSError, ValueError):
            match json.loads(self._read("address")):
                case {
                    "host": str(host),
                    "port": int(port),
                    "url": str() | None as url,
                    "gated": bool(gated),
                }:
                    return Address(host, port, url), gated
        return Address(), True

    def remember_served(self, address: Address, gated: bool) -> None:
        """Notes the address for `link`. A full disk must not stop the games being read."""
        if (address, gated) != self.last_served():
            with suppress(OSError):
                self._write("address", json.dumps({**asdict(address), "gated": gated}))

    def origins(self) -> list[str]:
        """The addresses at which phones have opened Scorekeeper, the latest first."""
        return self._read("origins").split()

    def remember_origin(self, origin: str) -> None:
        known = self.origins()
        if known[:1] != [origin]:
            with suppress(OSError):
                latest = list(dict.fromkeys([origin, *known]))[:ORIGINS_KEPT]
                self._write("origins", "\n".join(latest))

    def _well_formed(self, name: str, form: re.Pattern[str], new: Callable[[], str]) -> str:
        """The file's text, or a new one: what a failing disk leaves of it is easy to guess."""
        with _renewing:
            text = self._read(name)
            if form.fullmatch(text):
                return text
            if (self.folder / name).exists():
                log.warning("The %s was damaged, and is replaced. Every device joins again.", name)
            return self._write(name, new())

    def _read(self, name: str) -> str:
        try:
            return (self.folder / name).read_bytes().decode("utf-8-sig", "replace").strip()
        except FileNotFoundError:
            return ""

    def _write(self, name: str, text: str) -> str:
        self.create()
        with atomic_file(self.folder / name) as draft:
            draft.write_text(text + "\n", encoding="utf-8")
        return text
