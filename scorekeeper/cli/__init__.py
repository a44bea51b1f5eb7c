"""The commands."""

import copy
import io
import sys
from typing import Any

import click

from scorekeeper import __version__
from scorekeeper.actions.backups import restore
from scorekeeper.actions.recovery import LostDatabase
from scorekeeper.cli.data import backup_command, export_command, restore_command
from scorekeeper.cli.importing import import_command
from scorekeeper.cli.serve import demo_command, link_command, serve_command
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.store.connection import StorageError


class Commands(click.Group):
    """Serves when no command is named, and turns what can go wrong into one line and exit 1."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return self._invoke_or_recover(ctx)
        except (Refusal, StorageError) as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{where}") from error

    def _invoke_or_recover(self, ctx: click.Context) -> Any:
        """Someone at the window can have lost games back without typing a command."""
        try:
            return super().invoke(copy.copy(ctx))
        except LostDatabase as lost:
            is_watched = sys.stdin.isatty() and sys.stdout.isatty()
            asked = f"{lost.state} Bring it back?"
            if not (lost.backup and is_watched and click.confirm(asked, default=True)):
                raise
            restore(lost.data_dir, lost.backup)
        return super().invoke(ctx)


@click.group(
    cls=Commands,
    commands=[
        serve_command,
        link_command,
        demo_command,
        backup_command,
        restore_command,
        export_command,
        import_command,
    ],
    context_settings={"help_option_names": ["--help", "-h"]},
)
@click.version_option(__version__)
def main() -> None:
    """Keeps score for Hearts played with real cards. With no command, it serves."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name must not stop an old console
