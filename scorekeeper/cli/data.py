"""`backup`, `restore` and `export`."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

import click

from scorekeeper.actions import backups
from scorekeeper.actions.exporting import export
from scorekeeper.atomic_file import atomic_file
from scorekeeper.cli.common import STANDARD_STREAM, data_option, shown_progress
from scorekeeper.data_dir import DataDir
from scorekeeper.hearts.refusal import Refusal

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@click.command("backup")
@click.argument("file", type=_FILE)
@data_option
def backup_command(file: Path, data_dir: DataDir) -> None:
    """Copy the database to FILE, also while serving."""
    _check_folder_of(file)
    older = backups.back_up(data_dir, file)
    click.echo(f"Backed up to {file.absolute()}")
    if older:
        click.echo(f"The earlier file has something that the database lacks. It is now {older}")


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore_command(file: Path, data_dir: DataDir) -> None:
    """Replace the database with the backup FILE.

    FILE is checked first, and what it replaces is kept in the backups folder.
    """
    if not file.is_file():
        raise Refusal(f"There is no file {file}.")
    replaced = backups.restore(data_dir, file)
    click.echo(f"Restored {file}")
    if replaced:
        click.echo(f"What it replaced is in {replaced}")
    if failure := backups.last_failure(data_dir):
        click.echo(f"The backup after it failed. {failure}")


@click.command("export")
@click.argument("file", type=_FILE, default="-")
@click.option(
    "--format",
    type=click.Choice(["json", "csv"], case_sensitive=False),
    help="JSON loses nothing; CSV is for spreadsheets. Default: csv for a FILE.csv, else json.",
)
@data_option
def export_command(file: Path, format: str | None, data_dir: DataDir) -> None:
    """Write every game to FILE, or to standard output."""
    format = format or ("csv" if file.suffix.lower() == ".csv" else "json")
    if file.exists() and data_dir.database.exists() and file.samefile(data_dir.database):
        raise Refusal("That is the database itself. Name another file for the export.")
    _check_folder_of(file)
    warnings = []

    def warn(warning: str) -> None:
        if file != STANDARD_STREAM and file.is_file() and file.stat().st_size:
            raise Refusal(
                f"{warning} {file} may have more, so it is left alone."
                " To export all the same, name a new file."
            )
        warnings.append(warning)

    # Windows PowerShell reads a command's output in an old code page before it redirects it.
    only_ascii = file == STANDARD_STREAM
    with shown_progress() as progress:
        _write(export(data_dir, format, progress, only_ascii, warn), file)
    for warning in warnings:
        click.echo(warning, err=True)
    if file != STANDARD_STREAM:
        click.echo(f"Exported to {file.absolute()}", err=True)


def _check_folder_of(file: Path) -> None:
    if not file.absolute().parent.is_dir():
        raise Refusal(f"There is no folder {file.parent} to put {file.name} in.")


def _write(pieces: Iterable[bytes], file: Path) -> None:
    """A file gets its name only once it is whole, so a failure spares an earlier export."""
    if file == STANDARD_STREAM:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
        return
    is_device = file.exists() and not file.is_file()
    target = nullcontext(file) if is_device else atomic_file(file.resolve(), 0o666)
    with target as path, path.open("wb") as out:
        out.writelines(pieces)
