"""The `import` command."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scorekeeper.actions.batches import bring_in
from scorekeeper.cli.common import STANDARD_STREAM, data_option, shown_progress
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.cells import column_number
from scorekeeper.formats.fields import Fields
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_TARGET, MIN_TARGET
from scorekeeper.importer.choices import (
    MAX_COLUMNS,
    MAX_EXPORT_BYTES,
    MAX_ROWS,
    OFFERS,
    Choices,
    Reading,
    Role,
    Use,
)
from scorekeeper.language import listed
from scorekeeper.model import clean_group
from scorekeeper.wording.scores import by_name, totals_of, verdict

if TYPE_CHECKING:
    from scorekeeper.importer.report import Report

_WAYS_ON = {
    "encoding": "Give --encoding NAME, such as utf-16-le, cp1250 (Central European) or mac_roman.",
    "columns": "If a column was misread, say what it holds, as in --columns F=skip or F=scores.",
    "cell": "Mend the file or its preview in the browser, or leave rows out with --skip-rows.",
    "names": "Say which row has the names, with --names-row ROW, or 'TAB!ROW' for one tab.",
    "rows": "To answer for some rows only, give --keep-rows ROWS or --skip-rows ROWS.",
    "newcomers": "Or leave out a row with --skip-rows, or mend the name in the file.",
    "dates": "Give --dates, or mend the file if its dates are not all written one way.",
    KEEP_IMPOSSIBLE: "Mend the file, leave out a row that is no hand with --skip-rows, or keep"
    " what it says as written with --keep-impossible.",
    LEAVE_OUT: "To import the other games without these, give --leave-out.",
}
_ROW_OPTIONS = {"skip_rows": Use.SKIP, "keep_rows": Use.SCORES, "names_row": Use.HEADINGS}
_ROWS = re.compile(r"(\d{1,7})(?:-(\d{1,7}))?")
_COLUMNS = re.compile(
    rf"(?:([a-z]{{1,3}})(?:-([a-z]{{1,3}}))?=)?({'|'.join(Role)})(?::(.+))?", re.I
)


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and write nothing.")
@click.option("--keep-impossible", is_flag=True, help="Keep hands that don't add up, as written.")
@click.option("--from-bin", is_flag=True, help="Bring back games of the file that are in the bin.")
@click.option("--leave-out", is_flag=True, help="Leave out games of too few or too many players.")
@click.option("--group", metavar="NAME", help="Put the games that it adds in this group.")
@click.option("--encoding", metavar="NAME", help="Of a text file. Default: worked out from it.")
@click.option(
    "--target",
    type=click.IntRange(MIN_TARGET, MAX_TARGET),
    help="The total that the games were played to. Default: as the file says, else 100.",
)
@click.option("--year", type=int, help="The year of the first game, where dates have none.")
@click.option(
    "--columns",
    metavar="ROLES",
    multiple=True,
    help="What columns hold, in order (date,scores,scores,scores) or by letter (B-E=scores,F=skip)."
    f" The roles: {', '.join(sorted(Role))}. scores:Ann also names a player.",
)
@click.option("--skip-rows", metavar="ROWS", multiple=True, help="Leave rows out, such as 5,9-12.")
@click.option("--keep-rows", metavar="ROWS", multiple=True, help="Take rows as hands or results.")
@click.option("--names-row", metavar="ROWS", multiple=True, help="Take a row as the names.")
@data_option
def import_command(file: Path, dry_run: bool, data_dir: DataDir, group: str, **chosen: Any) -> None:
    """Bring in the games of a score sheet or an export: all of them, or none.

    FILE is CSV or other text, a workbook (xlsx, xls, ods) or Scorekeeper's JSON; - is standard
    input. Importing it again adds only what is new in it. ROLES and ROWS are for every tab, unless
    they begin with one: Friday!5.
    """
    from scorekeeper.importer import pipeline

    readings = _readings({name: chosen.pop(name) for name in ("columns", *_ROW_OPTIONS)})
    choices = Choices(group=clean_group(group), readings=readings, **chosen)
    name = "standard input" if file == STANDARD_STREAM else file.name
    with shown_progress() as progress, click.open_file(file, "rb") as stream:
        data = stream.read(MAX_EXPORT_BYTES + 1)  # which is enough to refuse a larger file
        try:
            plan, report = pipeline.preview(data_dir, data, choices, progress)
            if not dry_run:
                report = pipeline.carry_out(data_dir, plan, choices, name, progress)
        except Refusal as refusal:
            way_on = _WAYS_ON.get(refusal.field or "", "")
            raise Refusal(f"{refusal.message} {way_on}".strip()) from refusal
    if unsettled := list(_unsettled_lines(report, choices)):
        said = "\n".join([*unsettled, *report.remarks])  # which may name the cause
        raise Refusal(f"Nothing was imported. {said}")
    copy = plan.parsed.phone_copy
    lines = _bring_in_copy(data_dir, copy, dry_run) if copy else _report_lines(report)
    click.echo("\n".join(lines) + (" Nothing was written." if dry_run else ""))


import_command.params += [
    click.Option([f"--{name}"], type=click.Choice(o.answers, case_sensitive=False), help=o.help)
    for name, o in OFFERS.items()
]


def _readings(given: dict[str, Sequence[str]]) -> dict[str, Reading]:
    readings: dict[str, Reading] = {}
    for option, values in given.items():
        for value in values:
            tab, _, items = value.rpartition("!")
            reading = readings.setdefault(tab, Reading())
            for at, item in enumerate(map(str.strip, items.split(","))):
                if option in _ROW_OPTIONS:
                    reading.rows |= dict.fromkeys(_rows_in(item), _ROW_OPTIONS[option])
                elif item:  # an empty one leaves the column in that place to the guess
                    _set_columns(reading, at, item)
    return readings


def _rows_in(item: str) -> range:
    found = _ROWS.fullmatch(item)
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 0 < first <= last <= MAX_ROWS:
        raise click.UsageError(f"“{item}” is no row or range of rows, such as 5 or 9-12.")
    return range(first, last + 1)


def _set_columns(reading: Reading, place: int, item: str) -> None:
    found = _COLUMNS.fullmatch(item)
    if not found:
        raise click.UsageError(f"“{item}” names no role. The roles are {listed(sorted(Role))}.")
    first = column_number(found[1]) if found[1] else place
    last = column_number(found[2]) if found[2] else first
    if not first <= last < MAX_COLUMNS:
        raise click.UsageError(f"“{item}” is no column or range of columns, such as B or B-E.")
    for column in range(first, last + 1):
        reading.columns.setdefault(0, {})[column] = Role(found[3].lower())
    if found[4]:
        reading.names[first] = found[4]


def _bring_in_copy(data_dir: DataDir, phone_copy: Sequence[Fields], dry_run: bool) -> Iterator[str]:
    brought = bring_in(data_dir, phone_copy, {}, for_real=not dry_run)
    if brought.questions:
        raise Refusal(
            "Nothing was imported. This phone’s copy differs from what another phone entered."
            " To see both and choose, bring it in on the “Import and export” page."
        )
    for number, outcome in enumerate(brought.outcomes, 1):
        yield f"Game {number}, {outcome.game.day}: {totals_of(outcome.game)}"
    yield brought.in_words


def _report_lines(report: "Report") -> Iterator[str]:
    for number, game in enumerate(report.games, 1):
        result = verdict(game.names, game.winners) if game.winners else "unfinished"
        facts = "; ".join([by_name(game.names, game.totals), game.length, result])
        how = f"read as {game.read_as}, {game.action}"
        yield f"Game {number}, {game.day or 'undated'}: {facts} ({how})"
        yield from (f"  {remark}" for remark in game.remarks)
        yield from (f"  {said} Kept as written." for said in game.as_written)
    yield from (*report.remarks, *report.left_out)
    yield from (f"{each.text} It is left out." for each in report.issues.get(LEAVE_OUT, ()))
    if report.lacks_years:
        yield "To date the games whose dates have no year, import again with --year, such as 2025."
    if report.binned:
        yield "To bring back what is in the bin, import again with --from-bin."
    if report.new_names:
        yield f"New players: {listed(report.new_names)}."
    if report.known_names:
        yield f"Known players: {listed(report.known_names)}."
    yield report.outcome


def _unsettled_lines(report: "Report", choices: Choices) -> Iterator[str]:
    """Each kind is followed by the option that settles it."""
    for choice, issues in report.unsettled(choices).items():
        yield from (issue.text for issue in issues)
        if answers := report.answers(choice):
            yield "Choose one:"
            yield from (f"  {f'--{choice} {answer}':22} {words}" for answer, words in answers)
        if choice in _WAYS_ON:
            yield _WAYS_ON[choice]
