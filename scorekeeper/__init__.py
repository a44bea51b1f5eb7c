"""Scorekeeper keeps score for Hearts played with real cards."""

from typing import Any

__all__ = ["create_app"]
__version__ = "3.0.0"


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that the rules and the file commands start without Flask.
    if name == "create_app":
        from scorekeeper.web import create_app

        return create_app
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
