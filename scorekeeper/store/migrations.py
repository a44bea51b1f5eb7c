"""The schema. Append a migration and raise SCHEMA_VERSION; never edit a released one."""

from sqlite_utils import Database, Migrations

from scorekeeper.model import note_key

APPLICATION_ID = 0x48525453  # "HRTS", in the file's header
SCHEMA_VERSION = 7  # the number of migrations, kept in PRAGMA user_version

migrations = Migrations("scorekeeper")


@migrations()
def players_and_games(db: Database) -> None:
    db.executescript("""
        CREATE TABLE players (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL UNIQUE,
            hidden INTEGER NOT NULL
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE former_names (
            name_key TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            player_id TEXT NOT NULL REFERENCES players
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE games (
            position INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            revision TEXT NOT NULL,
            day TEXT,
            started_at TEXT,
            played_at TEXT,
            binned INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            called INTEGER NOT NULL,
            dealer INTEGER NOT NULL,
            next_game_id TEXT,
            set_turns TEXT NOT NULL,
            rules TEXT NOT NULL,
            summary TEXT NOT NULL,
            note TEXT NOT NULL,
            note_key TEXT NOT NULL
        ) STRICT;
        CREATE INDEX games_by_day ON games (binned, day);
        CREATE INDEX games_by_state ON games (binned, finished, day);
        CREATE INDEX games_running ON games (played_at) WHERE NOT binned AND NOT finished;

        CREATE TABLE seats (
            game_id TEXT NOT NULL REFERENCES games (id),
            seat INTEGER NOT NULL,
            first_seat INTEGER NOT NULL,
            player_id TEXT NOT NULL REFERENCES players,
            PRIMARY KEY (game_id, seat),
            UNIQUE (player_id, game_id)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE lines (
            game_id TEXT NOT NULL REFERENCES games (id),
            position INTEGER NOT NULL,
            id TEXT NOT NULL,
            entry TEXT NOT NULL,
            at TEXT,
            removed INTEGER NOT NULL,
            PRIMARY KEY (game_id, position)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE changes (
            position INTEGER PRIMARY KEY,
            game_id TEXT NOT NULL REFERENCES games (id),
            at TEXT NOT NULL,
            what TEXT NOT NULL,
            was TEXT NOT NULL,
            became TEXT NOT NULL
        ) STRICT;
        CREATE INDEX changes_by_game ON changes (game_id);

        CREATE TABLE submissions (
            id TEXT PRIMARY KEY,
            digest TEXT NOT NULL,
            game_id TEXT NOT NULL,
            line_id TEXT
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
    """)


@migrations()
def imports(db: Database) -> None:
    db.executescript("""
        CREATE TABLE imports (
            position INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            at TEXT NOT NULL,
            name TEXT NOT NULL
        ) STRICT;

        CREATE TABLE imported_games (
            import_id TEXT NOT NULL REFERENCES imports (id),
            game_id TEXT NOT NULL REFERENCES games (id),
            logged INTEGER NOT NULL,
            was TEXT,
            PRIMARY KEY (import_id, game_id)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX imported_games_by_game ON imported_games (game_id);

        CREATE TABLE imported_names (
            import_id TEXT NOT NULL,
            player_id TEXT NOT NULL,
            former_key TEXT
        ) STRICT;

        CREATE TABLE sources (
            game_id TEXT PRIMARY KEY REFERENCES games (id),
            source TEXT NOT NULL
        ) STRICT;
    """)


@migrations()
def replaced_lines_and_merged_names(db: Database) -> None:
    """From this version on, a line may also hold a change of players, or a bare result."""
    db.executescript("""
        ALTER TABLE lines ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE former_names ADD COLUMN merged INTEGER NOT NULL DEFAULT 0;
        UPDATE former_names SET merged = 1
        WHERE name IN (SELECT was FROM changes WHERE what = 'Players merged');
        ALTER TABLE changes ADD COLUMN is_edit INTEGER NOT NULL DEFAULT 1;
        UPDATE changes SET is_edit = 0 WHERE what = 'Players merged';
    """)


@migrations()
def notes_searched_without_accents(db: Database) -> None:
    """Notes are read as bytes, so that a damaged one does not stop the upgrade."""
    notes = db.execute("SELECT position, CAST(note AS BLOB) FROM games WHERE note != ''").fetchall()
    keys = [(note_key(note.decode(errors="replace")), position) for position, note in notes]
    db.conn.executemany("UPDATE games SET note_key = ? WHERE position = ?", keys)


@migrations()
def absent_seats_groups_and_plain_digests(db: Database) -> None:
    """From this version on, a change of players can be removed, and an adjustment can end a hand.

    Digests are spelled anew. A submission whose digest is blank is done, whatever it holds.
    """
    db.executescript("""
        ALTER TABLE seats ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN group_name TEXT;
        CREATE INDEX games_by_group ON games (binned, group_name, day);
        UPDATE submissions SET digest = '';
    """)


@migrations()
def versions_for_undo_and_colours(db: Database) -> None:
    """The choice of colours is spelled out here, so that a change to colours.py leaves it be."""
    db.executescript("""
        CREATE TABLE versions (
            game_id TEXT PRIMARY KEY,
            versions BLOB NOT NULL
        ) STRICT;
        ALTER TABLE players ADD COLUMN colour INTEGER;
    """)
    regulars_first = "SELECT player_id FROM seats GROUP BY 1 ORDER BY count(*) DESC, min(seat), 1"
    for (player_id,) in db.execute(regulars_first).fetchall():
        db.execute(
            """WITH palette (choice) AS (VALUES (0), (1), (2), (3), (4), (5)),
               met AS (
                   SELECT colour FROM seats AS mine JOIN seats AS theirs USING (game_id)
                   JOIN players ON id = theirs.player_id WHERE mine.player_id = ?1
               )
               UPDATE players SET colour = (
                   SELECT choice FROM (
                       SELECT choice,
                           (SELECT count(*) FROM met WHERE met.colour = choice) AS clashes,
                           (SELECT count(*) FROM players AS p WHERE p.colour = choice) AS uses
                       FROM palette
                   ) ORDER BY clashes, uses, choice LIMIT 1
               ) WHERE id = ?1""",
            [player_id],
        )


@migrations()
def logs_in_any_language(db: Database) -> None:
    db.execute("ALTER TABLE changes ADD COLUMN recipes TEXT")
