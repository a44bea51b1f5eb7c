"""A plan in words, the same on a page and on a terminal, and the sheet a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from scorekeeper.formats.cells import GridRow
from scorekeeper.formats.parsed import ImportIssue, IssueKind, Scores
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.plan import Action, Plan, Step
from scorekeeper.importer.sheets import ReadTab
from scorekeeper.model import search_key
from scorekeeper.wording.scores import counted, listed, verdict

GRID_ROWS = 40

_ACTIONS = {
    Action.ADD: "new",
    Action.UPDATE: "updated",
    Action.RESTORE: "back from the bin",
    Action.HERE: "already here",
    Action.BINNED: "in the bin",
    Action.ASKED: "in question",
}
_CONSENTS = {
    IssueKind.QUESTION: "",
    IssueKind.IMPOSSIBLE: "keep_impossible",
    IssueKind.WRONG_SIZE: "leave_out",
}
_VERBS = {
    Action.CONTINUE: ("would continue", "continued"),
    Action.UPDATE: ("would update", "updated"),
    Action.RESTORE: ("would bring back", "brought back"),
}


@dataclass(frozen=True, slots=True)
class GameReport:
    names: tuple[str, ...]
    totals: Scores
    winners: tuple[int, ...]
    length: str
    day: date | None
    note: str
    where: str
    read_as: str
    action: str
    remarks: tuple[str, ...]
    issues: tuple[ImportIssue, ...]

    @property
    def result(self) -> str:
        return verdict(self.names, self.winners) if self.winners else "unfinished"

    @property
    def as_written(self) -> list[str]:
        """What is kept as written, if the import goes ahead."""
        return [i.text for i in self.issues if i.kind is IssueKind.IMPOSSIBLE or i.option == "jack"]


@dataclass(frozen=True)
class GridPage:
    """Some rows of a tab. A page is named by the place of its tab and the number of a row in it."""

    tab_at: int
    read: ReadTab
    tables: list[tuple[int, list[GridRow]]]  # each with the number of its row of headings
    doubts: set[tuple[int, int | None]]  # by row and column; no column is the whole row
    links: dict[str, tuple[int, int]]  # to other pages, by their words


@dataclass(frozen=True)
class Report:
    games: Sequence[GameReport]
    remarks: Sequence[str]
    left_out: Sequence[str]
    new_names: Sequence[str]
    known_names: Sequence[str]
    doubts: dict[str, list[ImportIssue]]  # by the name of whatever settles them
    binned: int
    adds_nothing: bool
    outcome: str
    import_id: str | None = None  # once something has been written

    def unsettled(self, choices: Choices) -> dict[str, list[ImportIssue]]:
        """What holds the import up."""
        settled = ["leave_out"] if choices.leave_out and self.games else []
        if choices.keep_impossible and self.games:
            settled = ["keep_impossible", "leave_out", "jack"]
        return {name: issues for name, issues in self.doubts.items() if name not in settled}

    def grid(self, tabs: Sequence[ReadTab], tab_at: int | None, number: int | None) -> GridPage:
        """The page with that row or, with none, the one with the first doubt."""
        places = {read.tab.title: at for at, read in enumerate(tabs)}
        spots = [issue.spot for issues in self.doubts.values() for issue in issues if issue.spot]
        doubts = sorted((places[spot.tab], spot.rows[0]) for spot in spots)
        if tab_at is None or tab_at >= len(tabs):
            tab_at, number = doubts[0] if doubts else (0, 0)
        read, rows = tabs[tab_at], tabs[tab_at].tab.rows
        start = (
            max(sum(row.number <= (number or 0) for row in rows) - 1, 0) // GRID_ROWS * GRID_ROWS
        )
        shown = rows[start : start + GRID_ROWS]
        links = {}
        if start:
            links["Earlier rows"] = (tab_at, rows[start - 1].number)
        if shown[-1] is not rows[-1]:
            links["Further rows"] = (tab_at, rows[start + GRID_ROWS].number)
        if further := [each for each in doubts if each > (tab_at, shown[-1].number)]:
            links["Next doubt"] = further[0]
        tables = [
            (at, [*own]) for at, own in groupby(shown, lambda row: read.heading_of(row.number))
        ]
        marked = {
            (n, spot.column) for spot in spots if spot.tab == read.tab.title for n in spot.rows
        }
        return GridPage(tab_at, read, tables, marked, links)


def report_on(plan: Plan, done: bool = False) -> Report:
    doubts: dict[str, list[ImportIssue]] = {}
    for kind, consent in _CONSENTS.items():
        for issue in plan.issues(kind):
            doubts.setdefault(consent or issue.option, []).append(issue)
    known = [
        player.name if search_key(name) == search_key(player.name) else f"{name} (as {player.name})"
        for name, player in plan.known_players.items()
    ]
    return Report(
        [_game_report(step) for step in plan.steps],
        plan.parsed.remarks,
        plan.parsed.left_out,
        [player.name for player in plan.new_players],
        list(dict.fromkeys(known)),
        doubts,
        plan.count(Action.BINNED),
        plan.adds_nothing,
        _outcome(plan, done),
    )


def _game_report(step: Step) -> GameReport:
    game = step.game if step.stored else step.found.game
    gained = len(game.hand_lines) - len((step.stored or game).hand_lines)
    return GameReport(
        game.names,
        game.sheet.totals,
        game.sheet.winners,
        "result only" if game.result_only else counted(len(game.hand_lines), "hand"),
        game.day,
        game.note if step.action is Action.ADD else "",
        step.found.where,
        step.found.read_as,
        _ACTIONS.get(step.action) or f"continued by {counted(gained, 'hand')}",
        step.remarks,
        step.issues,
    )


def _outcome(plan: Plan, done: bool) -> str:
    rest = [
        f"{counted(count, 'game')} {'is' if count == 1 else 'are'} {_ACTIONS[action]}"
        for action in (Action.HERE, Action.BINNED, Action.ASKED)
        if (count := plan.count(action))
    ]
    if odd := len(plan.issues(IssueKind.WRONG_SIZE)):
        rest.append(f"{counted(odd, 'game')} of too few or too many players left out")
    if plan.adds_nothing:
        return f"Nothing to add: {listed(rest) or 'the file has no games'}."
    counts = {"game": plan.count(Action.ADD), "player": len(plan.new_players)}
    counts["former name"] = len(plan.former_names)
    added = listed(counted(number, noun) for noun, number in counts.items() if number)
    deeds = [f"{'added' if done else 'would add'} {added}"] if added else []
    deeds += [
        f"{verbs[done]} {counted(count, 'game')}"
        for action, verbs in _VERBS.items()
        if (count := plan.count(action))
    ]
    said = ", and ".join(deeds).capitalize()
    return f"{said}; {listed(rest)}." if rest else f"{said}."
