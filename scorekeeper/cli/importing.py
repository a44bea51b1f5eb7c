"""`import`. The readers load only when it runs, so that serving starts quickly."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scorekeeper.actions.waiting import bring_in
from scorekeeper.cli.options import STANDARD_STREAM, Command, data_option
from scorekeeper.cli.progress_line import shown_progress
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.json_fields import Fields
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_TARGET, MIN_TARGET
from scorekeeper.importer.options import ANSWERS, MAX_EXPORT_BYTES, Choices
from scorekeeper.wording.scores import by_name, listed

if TYPE_CHECKING:
    from scorekeeper.importer.report import Report

_WAYS_ON = {
    "encoding": "Give --encoding NAME, such as utf-16-le, cp1252 or mac_roman.",
    "numbers": "For that, give --numbers results.",
    "dates": "Give --dates day-first or month-first, or mend the file.",
    "gaps": "For that, give --gaps new-game.",
    "keep_impossible": "Mend the file, or keep what it says as written with --keep-impossible.",
    "leave_out": "To import the other games without these, give --leave-out.",
}


def _answer(choice: str, help: str) -> Callable[[Command], Command]:
    answers = click.Choice(list(ANSWERS[choice]), case_sensitive=False)
    return click.option(f"--{choice}", type=answers, help=help)


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and write nothing.")
@click.option("--keep-impossible", is_flag=True, help="Keep hands that don't add up, as written.")
@_answer("dates", "How to read a date such as 03/04/2025.")
@_answer("numbers", "What the numbers are. Default: worked out from them.")
@_answer("gaps", "What an empty row between hands means. Default: worked out from the totals.")
@_answer(
    "jack", "A jack that could be anyone's: keep the hand as written, or give it to the lowest."
)
@_answer("moon", "How to score a moon written as 26 to the shooter. Default: add.")
@_answer("edited", "For a game that was imported before, and has been edited in the file since.")
@click.option("--from-bin", is_flag=True, help="Bring back games of the file that are in the bin.")
@click.option("--leave-out", is_flag=True, help="Leave out games of too few or too many players.")
@click.option("--encoding", metavar="NAME", help="Of a text file. Default: worked out from it.")
@click.option(
    "--target",
    type=click.IntRange(MIN_TARGET, MAX_TARGET),
    help="The total that the games were played to. Default: as the file says, else 100.",
)
@data_option
def import_command(file: Path, dry_run: bool, data_dir: DataDir, **chosen: Any) -> None:
    """Bring in the games of a score sheet or an export: all of them, or none.

    FILE is CSV or other text, a workbook (xlsx, xls, ods) or Scorekeeper's JSON; - is standard
    input. Importing it again adds only what is new in it.
    """
    from scorekeeper.importer.apply import Unsettled, apply_plan
    from scorekeeper.importer.plan import plan_for
    from scorekeeper.importer.reader import read_file
    from scorekeeper.importer.report import report_on

    gc.disable()  # an import keeps nearly all that it makes, and searching that takes a sixth
    click.get_current_context().call_on_close(gc.enable)
    choices = Choices(**chosen)
    name = "standard input" if file == STANDARD_STREAM else file.name
    with shown_progress() as progress:
        try:
            parsed = read_file(_contents(file), choices, progress)
            if parsed.waiting:
                _bring_in_copy(data_dir, parsed.waiting, dry_run)
                return
            plan = plan_for(data_dir, parsed, choices, progress)
            report = (
                report_on(plan) if dry_run else apply_plan(data_dir, plan, choices, name, progress)
            )
        except Unsettled as refusal:
            report = refusal.report
        except Refusal as refusal:
            way_on = _WAYS_ON.get(refusal.field or "", "")
            raise click.ClickException(f"{refusal.message} {way_on}".strip()) from refusal
    if unsettled := list(_unsettled_lines(report, choices)):
        said = "\n".join([*unsettled, *report.remarks])  # which may name the cause
        raise click.ClickException(f"Nothing was imported. {said}")
    click.echo("\n".join(_report_lines(report)) + " Nothing was written." * dry_run)


def _bring_in_copy(data_dir: DataDir, copy: Sequence[Fields], dry_run: bool) -> None:
    brought = bring_in(data_dir, copy, {}, for_real=not dry_run)
    if brought.questions:
        raise Refusal(
            "Nothing was imported. This phone’s copy differs from what another phone entered."
            " To see both and choose, bring it in on the “Import and export” page."
        )
    for number, outcome in enumerate(brought.outcomes, 1):
        game = outcome.game.shown
        click.echo(f"Game {number}, {game.day}: {by_name(game.names, game.sheet.totals)}")
    click.echo(brought.in_words + " Nothing was written." * dry_run)


def _contents(file: Path) -> bytes:
    """At most one byte more than an import takes, which is enough to refuse it."""
    if file == STANDARD_STREAM:
        return sys.stdin.buffer.read(MAX_EXPORT_BYTES + 1)
    with file.open("rb") as stream:
        return stream.read(MAX_EXPORT_BYTES + 1)


def _report_lines(report: "Report") -> Iterator[str]:
    for number, game in enumerate(report.games, 1):
        facts = "; ".join([by_name(game.names, game.totals), game.length, game.result])
        how = f"read as {game.read_as}, {game.action}"
        yield f"Game {number}, {game.day or 'undated'}: {facts} ({how})"
        yield from (f"  {remark}" for remark in game.remarks)
        yield from (f"  {hint.text} {_WAYS_ON[hint.option]}" for hint in game.hints)
        yield from (f"  {fault} Kept as written." for fault in game.as_written)
    yield from (*report.remarks, *report.left_out)
    yield from (f"{said} It is left out." for said in report.wrong_size)
    if report.binned:
        yield "To bring back what is in the bin, import again with --from-bin."
    if report.new_names:
        yield f"New players: {listed(report.new_names)}."
    if report.known_names:
        yield f"Known players: {listed(report.known_names)}."
    yield report.outcome


def _unsettled_lines(report: "Report", choices: Choices) -> Iterator[str]:
    """Each kind is followed by the option that settles it."""
    for choice, texts in report.unsettled(choices):
        yield from texts
        if choice in ANSWERS:
            yield "Choose one:"
            answers = ANSWERS[choice].items()
            yield from (f"  --{choice} {answer:12} {words}" for answer, words in answers)
        else:
            yield _WAYS_ON[choice]
