"""An import from end to end: its preview, and carrying that out in one transaction.

Pages and commands load this only on first use, since it would make serving start a tenth slower.
"""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.actions.backups import back_up_day, prepare
from scorekeeper.actions.editing import Edit, save, write
from scorekeeper.actions.exporting import snapshot
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.json_out import dump, entered_json, source_json
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.plan import Plan, make_plan
from scorekeeper.importer.reader import read_file
from scorekeeper.importer.report import Report
from scorekeeper.importer.steps import Action, Step
from scorekeeper.language import N_, _, joined
from scorekeeper.model import MAX_NOTE, Change, Game, Summary, clean_text, new_id, now
from scorekeeper.progress import Progress, unwatched, watched
from scorekeeper.stats.summary import summarise
from scorekeeper.store import games, imports, journal, players, versions
from scorekeeper.store.connection import Db, opened, writing
from scorekeeper.wording.scores import by_name

_LONGEST_NAME = 100
_LOGGED = {
    Action.CONTINUE: N_("Continued from %(file)s"),
    Action.RESTORE: N_("Restored from %(file)s"),
    Action.UPDATE: N_("Updated from %(file)s"),
}


def preview(
    data_dir: DataDir, data: bytes, choices: Choices, progress: Progress = unwatched
) -> tuple[Plan, Report]:
    """Planned on a copy of the database. The data folder is only read, and not even created."""
    parsed = read_file(data, choices, progress)
    with snapshot(data_dir) as db:
        plan = make_plan(db, parsed, choices, progress)
    return plan, Report(plan)


def carry_out(
    data_dir: DataDir, plan: Plan, choices: Choices, name: str, progress: Progress = unwatched
) -> Report:
    """Gives what was done. Nothing is, while the report has anything `unsettled`.

    `name` is the file's, and `choices` may add ticks and a group. The plan is made again only if
    the games or players here have changed since it was made.
    """
    report = Report(plan)
    has_work = not report.adds_nothing or (choices.from_bin and report.binned)
    if report.unsettled(choices) or not has_work:
        return report
    # Tables that are playing wait while the lock is held, so this much is done before it.
    summaries = [summarise(each.game) for each in watched(plan.parsed.games, "Adding up", progress)]
    name = clean_text(name[-4 * _LONGEST_NAME :])[-_LONGEST_NAME:] or imports.PASTED
    import_id = new_id()
    prepare(data_dir)
    with opened(data_dir.database) as db:
        with writing(db):
            if (imports.state(db), choices.from_bin) != (plan.state, plan.from_bin):
                plan = make_plan(db, plan.parsed, choices, progress)
                report = Report(plan)
            if report.unsettled(choices) or report.adds_nothing:
                return report
            imports.add(db, import_id, now(), name)
            _add_names(db, import_id, plan)
            steps = zip(watched(plan.steps, "Saving", progress), summaries, strict=True)
            _write(db, import_id, name, steps, choices.group)
        back_up_day(db)
    return Report(plan, import_id)


def _add_names(db: Db, import_id: str, plan: Plan) -> None:
    for player in plan.roster.new.values():
        players.add(db, player)
        imports.add_name(db, import_id, player.id)
    for name, player in plan.roster.new_former_names.items():
        players.add_former_name(db, name, player)
        imports.add_name(db, import_id, player.id, name)


def _write(
    db: Db, import_id: str, name: str, steps: Iterable[tuple[Step, Summary]], group: str | None
) -> None:
    ids = set(games.every_id(db))
    for step, summary in steps:
        game = step.game
        if step.action is Action.ADD:
            if game.id in ids:  # but damaged, so the file's game takes its place
                imports.erase_game(db, game.id)
            games.save(db, replace(game, group=group or game.group), summary, None)
            how = " ".join([f"read as {step.found.read_as}.", *step.remarks])[:MAX_NOTE]
            source = _("From %(file)s", file=imports.title(name))
            first = [Change.of(now(), _("Game imported"), after=joined(", ", [source, how]))]
            journal.log(db, game.id, *(first if step.found.log is None else step.found.log))
            imports.add_game(db, import_id, game.id)
        elif step.stored:
            _change_game(db, import_id, name, step, step.stored)
        if step.aside:
            write(db, Edit(step.aside, _("Sheet set aside")), None)
            imports.add_game(db, import_id, step.aside.id)
        if step.source:
            imports.set_source(db, game.id, dump(source_json(step.source)))
    journal.results_changed(db)


def _change_game(db: Db, import_id: str, name: str, step: Step, was: Game) -> None:
    before, after = (by_name(game.names, game.sheet.totals) for game in (was, step.game))
    what = _(_LOGGED[step.action], file=imports.title(name))
    log = step.log or [Change.of(now(), what, before, after)]
    record = {  # for undo.py
        "was": entered_json(was),
        "was_players": [player.id for player in was.players],
        "was_binned": was.binned,
        "source": imports.source(db, was.id),
        "changes_logged": len(log),
    }
    save(db, step.game, was)
    versions.forget(db, was.id)
    journal.log(db, was.id, *log)
    imports.add_game(db, import_id, was.id, dump(record))
