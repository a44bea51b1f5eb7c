"""A plan in words, the same on a page and on a terminal."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT, ImportIssue
from scorekeeper.importer.choices import OFFERS, Choices
from scorekeeper.importer.plan import Plan
from scorekeeper.importer.steps import Action, Step
from scorekeeper.model import search_key
from scorekeeper.wording.scores import counted, listed

_TICKS = (KEEP_IMPOSSIBLE, LEAVE_OUT)


class GameReport:
    def __init__(self, step: Step) -> None:
        game = step.game if step.stored else step.found.game
        self.names, self.totals, self.winners = game.names, game.sheet.totals, game.sheet.winners
        self.day, self.note = game.day, game.note
        self.length = "result only" if game.result_only else counted(len(game.hand_lines), "hand")
        self.where, self.read_as, self.remarks = step.found.where, step.found.read_as, step.remarks
        self.as_written = [i.text for i in step.issues if i.choice in (KEEP_IMPOSSIBLE, "jack")]
        self.action = str(step.action)
        if step.stored and step.action is Action.CONTINUE:
            gained = len(game.hand_lines) - len(step.stored.hand_lines)
            self.action += f" by {counted(gained, 'hand')}"


class Report:
    """What a plan would do or, given the import that carried it out, what it did.

    It holds none of the plan's games, so it is small enough to keep after the plan has gone.
    """

    def __init__(self, plan: Plan, import_id: str | None = None) -> None:
        self.import_id = import_id
        self.games = [GameReport(step) for step in plan.steps]
        self.remarks, self.left_out = plan.parsed.remarks, plan.parsed.left_out
        self.lacks_years = any(tab.lacks_years for tab in plan.tabs)
        self.new_names = [player.name for player in plan.roster.new.values()]
        known = (
            own.name if search_key(name) == search_key(own.name) else f"{name} (as {own.name})"
            for name, own in plan.roster.known.items()
        )
        self.known_names = list(dict.fromkeys(known))
        self.issues: dict[str, list[ImportIssue]] = {}  # by the choice that settles them
        for issue in sorted(plan.issues, key=lambda issue: issue.choice in _TICKS):
            self.issues.setdefault(issue.choice, []).append(issue)
        self.questions = [choice for choice in self.issues if choice not in _TICKS]

        counts = Counter(step.action for step in plan.steps)
        deeds = _deeds(plan, counts, done=bool(import_id))
        self.adds_nothing, self.binned = not deeds, counts[Action.BINNED]
        self.only_binned = bool(self.binned) and not (deeds or self.questions)
        rest = [
            f"{counted(count, 'game')} {'is' if count == 1 else 'are'} {action}"
            for action in (Action.HERE, Action.BINNED, Action.ASKED)
            if (count := counts[action])
        ]
        if odd := len(self.issues.get(LEAVE_OUT, ())):
            rest.append(f"{counted(odd, 'game')} of too few or too many players left out")
        if deeds:
            self.outcome = f"{deeds}; {listed(rest)}." if rest else f"{deeds}."
        else:
            self.outcome = f"Nothing to add: {listed(rest) or 'the file has no games'}."

    def unsettled(self, choices: Choices) -> dict[str, list[ImportIssue]]:
        """What holds the import up."""
        settled = [LEAVE_OUT] if choices.leave_out and self.games else []
        if choices.keep_impossible and self.games:
            settled = [*_TICKS, "jack"]
        return {name: issues for name, issues in self.issues.items() if name not in settled}

    def answers(self, choice: str) -> Sequence[tuple[str, str]]:
        """Those to choose from, each with its words. A mend has none."""
        offered = OFFERS[choice].answers if choice in OFFERS else {}
        return self.issues[choice][0].answers or list(offered.items())


def _deeds(plan: Plan, counts: Counter[Action], done: bool) -> str:
    """All that is written, such as "Added 2 games and 1 player, and continued 1 game"."""
    added = {
        "game": counts[Action.ADD],
        "player": len(plan.roster.new),
        "set-aside sheet": sum(bool(step.aside) for step in plan.steps),
        "former name": len(plan.roster.new_former_names),
    }
    deeds = (
        ("would add", "added", added),
        ("would continue", "continued", {"game": counts[Action.CONTINUE]}),
        ("would update", "updated", {"game": counts[Action.UPDATE]}),
        ("would bring back", "brought back", {"game": counts[Action.RESTORE]}),
    )
    return ", and ".join(
        f"{did if done else would} {what}"
        for would, did, things in deeds
        if (what := listed(counted(number, noun) for noun, number in things.items() if number))
    ).capitalize()
