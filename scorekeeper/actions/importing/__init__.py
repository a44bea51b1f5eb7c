"""Importing a file: planning it, reporting on it, writing it, and undoing it."""
