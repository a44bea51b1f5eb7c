"""The rules of Hearts as pure code: no database, no clock, no Flask."""
