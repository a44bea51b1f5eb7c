"""Each player's colour, which is chosen at their first game and then kept."""

from sqlite_utils import Database

_CHOOSE = """
    WITH palette (choice) AS (VALUES (0), (1), (2), (3), (4), (5)),
    met AS (
        SELECT colour FROM seats AS mine JOIN seats AS theirs USING (game_id)
        JOIN players ON id = theirs.player_id WHERE mine.player_id = :id
    )
    UPDATE players SET colour = (
        SELECT choice FROM (
            SELECT choice,
                (SELECT count(*) FROM met WHERE met.colour = choice) AS clashes,
                (SELECT count(*) FROM players AS others WHERE others.colour = choice) AS uses
            FROM palette
        ) ORDER BY clashes, uses, choice LIMIT 1
    ) WHERE id = :id AND colour IS NULL
"""


def give(db: Database, player_id: str) -> None:
    """If they have none: the one least seen among those they have sat with, then least used."""
    db.execute(_CHOOSE, {"id": player_id})


def by_name(db: Database) -> dict[str, int]:
    return dict(db.execute("SELECT name, colour FROM players WHERE colour IS NOT NULL"))
