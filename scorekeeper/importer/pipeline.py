"""An import from end to end: its preview, and carrying that out in one transaction.

Pages and commands load this only on first use, since it would make serving start a tenth slower.
"""

from dataclasses import replace

from scorekeeper.actions.backups import back_up_day, prepare
from scorekeeper.actions.editing import Edit, save, write
from scorekeeper.actions.exporting import snapshot
from scorekeeper.data_dir import DataDir
from scorekeeper.formats.json_out import dump, source_json, whole_game_json
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.plan import Action, Plan, Step, make_plan
from scorekeeper.importer.reader import read_file
from scorekeeper.importer.report import Report, report_on
from scorekeeper.model import MAX_NOTE, Change, Summary, clean_text, new_id, now
from scorekeeper.progress import Progress, unwatched, watched
from scorekeeper.stats.summary import summarise
from scorekeeper.store import games, imports, journal, players, versions
from scorekeeper.store.connection import Db, opened, writing
from scorekeeper.wording.scores import by_name

_LONGEST_NAME = 100


def preview(
    data_dir: DataDir, data: bytes, choices: Choices, progress: Progress = unwatched
) -> tuple[Plan, Report]:
    """Planned on a copy of the database. The data folder is only read, and not even created."""
    parsed = read_file(data, choices, progress)
    with snapshot(data_dir) as db:
        plan = make_plan(db, parsed, choices, progress)
    return plan, report_on(plan)


def carry_out(
    data_dir: DataDir, plan: Plan, choices: Choices, name: str, progress: Progress = unwatched
) -> Report:
    """Gives what was done. Nothing is, while the report has anything `unsettled`.

    `name` is the file's, and `choices` may add ticks and a group. The plan is made again only if
    the games or players here have changed since it was made.
    """
    report = report_on(plan)
    has_work = not plan.adds_nothing or (choices.from_bin and report.binned)
    if report.unsettled(choices) or not has_work:
        return report
    # Tables that are playing wait while the lock is held, so this much is done before it.
    summaries = [summarise(each.game) for each in watched(plan.parsed.games, "Adding up", progress)]
    name = clean_text(name[-4 * _LONGEST_NAME :])[-_LONGEST_NAME:] or "pasted text"
    import_id = new_id()
    prepare(data_dir)
    with opened(data_dir.database) as db:
        with writing(db):
            if (imports.state(db), choices.from_bin) != (plan.state, plan.choices.from_bin):
                plan = make_plan(db, plan.parsed, choices, progress)
                report = report_on(plan)
            if report.unsettled(choices) or plan.adds_nothing:
                return report
            imports.add(db, import_id, now(), name)
            _write(db, import_id, replace(plan, choices=choices), summaries, name, progress)
        back_up_day(db)
    return report_on(plan, import_id)


def _write(
    db: Db, import_id: str, plan: Plan, summaries: list[Summary], name: str, progress: Progress
) -> None:
    _add_names(db, import_id, plan)
    added = {step.game.id for step in plan.steps if step.action is Action.ADD}
    for damaged in added.intersection(games.every_id(db)):  # the file's game takes its place
        imports.erase_game(db, damaged)
    for step, summary in zip(watched(plan.steps, "Saving", progress), summaries, strict=True):
        if step.action is Action.ADD:
            game = replace(step.game, group=plan.choices.group or step.game.group)
            _add_game(db, import_id, replace(step, game=game), summary, name)
        elif step.stored:
            _change_game(db, import_id, step, name)
        if step.aside:
            write(db, Edit(step.aside, "Sheet set aside"), None)
            imports.add_game(db, import_id, step.aside.id, None)
        if step.source:
            imports.set_source(db, step.game.id, dump(source_json(step.source)))
    journal.results_changed(db)


def _add_names(db: Db, import_id: str, plan: Plan) -> None:
    for player in plan.new_players:
        players.add(db, player)
        imports.add_name(db, import_id, player.id)
    for name, player in plan.former_names.items():
        players.add_former_name(db, name, player)
        imports.add_name(db, import_id, player.id, name)


def _add_game(db: Db, import_id: str, step: Step, summary: Summary, name: str) -> None:
    games.save(db, step.game, summary, None)
    log = step.found.log
    if log is None:
        said = " ".join([f"From {name}, read as {step.found.read_as}.", *step.remarks])
        log = (Change(now(), "Game imported", after=said[:MAX_NOTE]),)
    journal.log(db, step.game.id, *log)
    imports.add_game(db, import_id, step.game.id, None)


def _change_game(db: Db, import_id: str, step: Step, name: str) -> None:
    assert step.stored is not None
    before, after = (by_name(game.names, game.sheet.totals) for game in (step.stored, step.game))
    what = {Action.CONTINUE: "Continued", Action.RESTORE: "Restored"}.get(step.action, "Updated")
    log = step.log or [Change(now(), f"{what} from {name}", before, after)]
    record = {
        "was": whole_game_json(step.stored, 0, (), None),
        "was_players": [player.id for player in step.stored.players],
        "was_binned": step.stored.binned,
        "source": imports.source(db, step.game.id),
        "changes_logged": len(log),
    }
    save(db, step.game, step.stored)
    versions.forget(db, step.game.id)
    journal.log(db, step.game.id, *log)
    imports.add_game(db, import_id, step.game.id, dump(record))
