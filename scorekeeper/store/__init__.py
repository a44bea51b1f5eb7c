"""Storage in one SQLite file. The only package that knows SQL."""
