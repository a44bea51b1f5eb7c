"""Connections, transactions, and what to tell people when SQLite fails."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from operator import methodcaller
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from sqlite_utils import Database
from sqlite_utils.db import Table

from scorekeeper.language import N_, _, joined
from scorekeeper.store.migrations import SCHEMA_VERSION

Db = Database
SqliteError = sqlite3.Error

BUSY_SECONDS = 30


# SQLite has no error code for a lost table or a senseless header, only these words.
_DAMAGE = re.compile("no such |has no column|unsupported file format")
_CAUSES = {
    sqlite3.SQLITE_FULL: N_("The computer’s disk is full, so nothing was saved. Free some space."),
    sqlite3.SQLITE_CANTOPEN: N_(
        "The database can’t be opened. Check that the data folder is there and can be written to."
    ),
    sqlite3.SQLITE_IOERR: N_(
        "The disk failed to read or write, so nothing was saved. Check that it isn’t full."
    ),
    sqlite3.SQLITE_BUSY: N_("The database is busy with something else. Try again in a moment."),
}


class StorageError(Exception):
    """The database cannot do its job. The message says why and what to do."""


class DamagedDatabase(StorageError):
    """The file as a whole cannot be trusted."""

    def __init__(self, fault: str = "") -> None:
        self.fault = fault or _("The database is damaged, and has been left as it is.")
        advice = _("Start Scorekeeper again, and it offers to restore the newest good backup.")
        super().__init__(joined(" ", [self.fault, advice]))


class NewerDatabase(StorageError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This database was written by a newer Scorekeeper. Upgrade Scorekeeper to open it;"
                " nothing in it has been changed."
            )
        )


class ReadOnlyDatabase(StorageError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The database is read-only, so nothing was saved."
                " Check the data folder’s permissions."
            )
        )


class NotFound(Exception):
    """There is no such game, player or line."""


class _Database(Database):
    """Closes its cursors with it. One that an error left half read would keep writers out."""

    def __init__(self, conn: sqlite3.Connection) -> None:
        conn.text_factory = methodcaller("decode", "utf-8", "replace")  # a bad byte spoils no page
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        super().__init__(conn, recursive_triggers=False, execute_plugins=False)

    def execute(self, sql: str, parameters: Any = None) -> sqlite3.Cursor:
        try:
            cursor = super().execute(sql, parameters)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes a damaged schema
            raise DamagedDatabase from error
        self._cursors.add(cursor)
        return cursor

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        self._cursors.clear()
        super().close()


class _SchemaTable(Table):
    def exists(self) -> bool:
        return True


def table(db: Db, name: str) -> Table:
    """A table of the schema. If damage has lost it, using it fails.

    `db.table(name)` would read a lost table as an empty one, and make it again on an insert.
    """
    return _SchemaTable(db, name)


def column(db: Db, query: str, *values: object) -> list[Any]:
    """The first value of each row."""
    return [row[0] for row in db.execute(query, values)]


def cell(db: Db, query: str, *values: object) -> Any:
    """The first value of the first row, or None if there is none."""
    return next(iter(column(db, query, *values)), None)


def explain(error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or _DAMAGE.search(str(error)):
        return DamagedDatabase()
    if code == sqlite3.SQLITE_READONLY:
        return ReadOnlyDatabase()
    said = _CAUSES.get(code, N_("The database failed, and nothing was saved: %(cause)s."))
    return StorageError(_(said, cause=str(error)))


def uri_of(path: PurePath) -> str:
    """`Path.as_uri` makes the server of a Windows share the URI's host, which SQLite refuses."""
    spelled = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{spelled}" if spelled.startswith("/") else f"file:///{spelled}"


def connect(path: Path, mode: str = "rw") -> Db:
    """Opens a database. Only mode "rwc" creates one, so a missing file is never papered over."""
    if mode != "rwc" and not path.exists():
        raise DamagedDatabase(_("The database is missing."))
    address = f"{uri_of(path.absolute())}?mode={mode}"
    db = _Database(sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True))
    try:
        # Deleting the journal is what commits. Only EXTRA waits for that to reach the disk,
        # and on macOS only fullfsync waits for the drive's own cache.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
    except Exception:
        db.close()
        raise
    return db


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error) from error


@contextmanager
def opened(path: Path, mode: str = "rw") -> Iterator[Db]:
    with _explaining(), connect(path, mode) as db:
        yield db


@contextmanager
def scratch_database() -> Iterator[Db]:
    """An empty database with no name, of which nothing is left even if the process is killed."""
    with _explaining(), _Database(sqlite3.connect("")) as db:
        yield db


def lock_until_closed(db: Db) -> None:
    """Shuts every other connection out. A transaction would do, but a backup can't write in one."""
    db.execute("BEGIN EXCLUSIVE")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.commit()


def path_of(db: Db) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def version_of(db: Db) -> int:
    return int(cell(db, "PRAGMA user_version"))


@contextmanager
def reading(db: Db) -> Iterator[None]:
    """Makes several queries see one state of the database."""
    if db.conn.in_transaction:
        yield
        return
    db.begin()
    try:
        yield
    finally:
        db.rollback()


@contextmanager
def writing(db: Db, foreign_keys: bool = True) -> Iterator[None]:
    """One transaction that takes the write lock first.

    `db.atomic()` takes it at the first write, and of two that have read, one then fails.
    """
    with _explaining():
        db.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        db.execute("PRAGMA cache_spill = OFF")  # so a long write shuts readers out only to commit
        db.execute("BEGIN IMMEDIATE")
        try:
            if version_of(db) > SCHEMA_VERSION:
                raise NewerDatabase
            yield
            db.commit()
        finally:
            db.rollback()
