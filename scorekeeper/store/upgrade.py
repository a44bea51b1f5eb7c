"""Checking a database file, and bringing it up to this release's schema."""

from functools import cache

from scorekeeper.language import _
from scorekeeper.store.connection import (
    DamagedDatabase,
    Db,
    NewerDatabase,
    StorageError,
    cell,
    scratch_database,
    version_of,
    writing,
)
from scorekeeper.store.migrations import APPLICATION_ID, SCHEMA_VERSION, migrations


def is_empty(db: Db) -> bool:
    return not db.table_names()


def check(db: Db) -> int:
    """The schema version of a sound database of ours, or 0 for an empty one."""
    if is_empty(db):
        return 0
    if cell(db, "PRAGMA application_id") != APPLICATION_ID:
        raise DamagedDatabase(_("This is not a Scorekeeper database, and has been left as it is."))
    version = version_of(db)
    try:
        applied = len(migrations.applied(db))
    except KeyError as error:
        raise DamagedDatabase from error
    if max(version, applied) > SCHEMA_VERSION:
        raise NewerDatabase
    if version < 1 or cell(db, "PRAGMA integrity_check(1)") != "ok":
        raise DamagedDatabase
    if version == SCHEMA_VERSION and not _names(db) >= _expected_names():
        raise DamagedDatabase
    return version


def migrate(db: Db) -> None:
    """Applies every pending migration, or none."""
    if db.sqlite_version < (3, 37):  # for STRICT tables
        raise StorageError("Scorekeeper needs a Python that comes with SQLite 3.37 or later.")
    with writing(db, foreign_keys=False):
        migrations.apply(db)
        if cell(db, "PRAGMA foreign_key_check"):
            raise DamagedDatabase
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _names(db: Db) -> set[tuple[str | None, ...]]:
    """Each table's columns and indexes, and what it refers to."""
    return set(
        db.execute(
            """SELECT tbl_name, info.name, NULL
               FROM sqlite_master AS own, pragma_table_info(own.name) AS info
               UNION SELECT tbl_name, link."table", link."to"
               FROM sqlite_master AS own, pragma_foreign_key_list(own.name) AS link
               UNION SELECT tbl_name, name, type FROM sqlite_master WHERE type = 'index'"""
        )
    )


@cache
def _expected_names() -> set[tuple[str | None, ...]]:
    """A changed letter in one of these passes SQLite's own checks."""
    with scratch_database() as db:
        migrate(db)
        return {names for names in _names(db) if names[0] != migrations.migrations_table}
