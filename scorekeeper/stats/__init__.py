"""Pure summaries of games: no database, no Flask."""
