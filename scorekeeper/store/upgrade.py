"""Checking a database file, and bringing it up to this release's schema."""

from scorekeeper.store.connection import (
    DAMAGED,
    NEWER,
    Db,
    StorageError,
    version_of,
    writing,
)
from scorekeeper.store.migrations import APPLICATION_ID, SCHEMA_VERSION, migrations


def check(db: Db, thoroughly: bool = False) -> int:
    """The schema version of a sound database of ours, or 0 for an empty one."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        if db.table_names():
            raise StorageError("This is not a Scorekeeper database, and has been left as it is.")
        return 0
    version = version_of(db)
    if version > SCHEMA_VERSION or len(migrations.applied(db)) > SCHEMA_VERSION:
        raise StorageError(NEWER)
    pragma = "integrity_check" if thoroughly else "quick_check"
    if db.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok":
        raise StorageError(DAMAGED)
    return version


def migrate(db: Db) -> None:
    """Applies every pending migration, or none."""
    if db.sqlite_version < (3, 37):  # for STRICT tables
        raise StorageError("Scorekeeper needs a Python that comes with SQLite 3.37 or later.")
    with writing(db, foreign_keys=False):
        migrations.apply(db)
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise StorageError(DAMAGED)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
