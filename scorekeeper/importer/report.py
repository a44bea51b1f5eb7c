"""A plan in words, the same on a page and on a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT, ImportIssue, Scores
from scorekeeper.importer.choices import OFFERS, Choices
from scorekeeper.importer.plan import Action, Plan, Step
from scorekeeper.model import search_key
from scorekeeper.wording.scores import counted, listed, verdict

_ACTIONS = {
    Action.ADD: "new",
    Action.UPDATE: "updated",
    Action.RESTORE: "back from the bin",
    Action.HERE: "already here",
    Action.BINNED: "in the bin",
    Action.ASKED: "in question",
}
_TICKS = (KEEP_IMPOSSIBLE, LEAVE_OUT)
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
        return [i.text for i in self.issues if i.choice in (KEEP_IMPOSSIBLE, "jack")]


@dataclass(frozen=True)
class Report:
    games: Sequence[GameReport]
    remarks: Sequence[str]
    left_out: Sequence[str]
    new_names: Sequence[str]
    known_names: Sequence[str]
    issues: dict[str, list[ImportIssue]]  # by the choice that settles them
    binned: int
    lacks_years: bool  # some dates do, which leaves their games undated
    adds_nothing: bool
    outcome: str
    import_id: str | None  # once something has been written

    def unsettled(self, choices: Choices) -> dict[str, list[ImportIssue]]:
        """What holds the import up."""
        settled = [LEAVE_OUT] if choices.leave_out and self.games else []
        if choices.keep_impossible and self.games:
            settled = [*_TICKS, "jack"]
        return {name: issues for name, issues in self.issues.items() if name not in settled}

    @property
    def questions(self) -> list[str]:
        """The choices that take an answer or a mend, where a tick won't do."""
        return [choice for choice in self.issues if choice not in _TICKS]

    @property
    def only_binned(self) -> bool:
        """Whether all that the file could do is to bring games back from the bin."""
        return bool(self.binned) and self.adds_nothing and not self.questions

    def answers(self, choice: str) -> Sequence[tuple[str, str]]:
        """Those to choose from, each with its words. A mend has none."""
        offered = OFFERS[choice].answers if choice in OFFERS else {}
        return self.issues[choice][0].answers or list(offered.items())


def report_on(plan: Plan, import_id: str | None = None) -> Report:
    """What the plan would do or, given the import that carried it out, what it did."""
    issues: dict[str, list[ImportIssue]] = {}
    ticks_last = {KEEP_IMPOSSIBLE: 1, LEAVE_OUT: 2}
    for issue in sorted(plan.issues, key=lambda issue: ticks_last.get(issue.choice, 0)):
        issues.setdefault(issue.choice, []).append(issue)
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
        issues,
        plan.count(Action.BINNED),
        any(tab.lacks_years for tab in plan.tabs),
        plan.adds_nothing,
        _outcome(plan, done=import_id is not None),
        import_id,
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
    if odd := sum(issue.choice == LEAVE_OUT for issue in plan.issues):
        rest.append(f"{counted(odd, 'game')} of too few or too many players left out")
    if plan.adds_nothing:
        return f"Nothing to add: {listed(rest) or 'the file has no games'}."
    counts = {"game": plan.count(Action.ADD), "player": len(plan.new_players)}
    counts["set-aside sheet"] = sum(bool(step.aside) for step in plan.steps)
    counts["former name"] = len(plan.former_names)
    added = listed(counted(number, noun) for noun, number in counts.items() if number)
    deeds = [f"{'added' if done else 'would add'} {added}"] if added else []
    deeds += [
        f"{did if done else would} {counted(count, 'game')}"
        for action, (would, did) in _VERBS.items()
        if (count := plan.count(action))
    ]
    said = ", and ".join(deeds).capitalize()
    return f"{said}; {listed(rest)}." if rest else f"{said}."
