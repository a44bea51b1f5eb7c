"""A plan in words, the same on a page and on a terminal. Only its outcome is translated."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, LEAVE_OUT, ImportIssue
from scorekeeper.importer.choices import OFFERS, Choices
from scorekeeper.importer.plan import Plan
from scorekeeper.importer.steps import Action, Step
from scorekeeper.language import N_, _, capitalised, joined, listed, ngettext
from scorekeeper.model import search_key

_TICKS = (KEEP_IMPOSSIBLE, LEAVE_OUT)


class GameReport:
    def __init__(self, step: Step) -> None:
        game = step.game if step.stored else step.found.game
        self.names, self.totals, self.winners = game.names, game.sheet.totals, game.sheet.winners
        self.day, self.note = game.day, game.note
        self.length = "result only" if game.result_only else _hands(len(game.hand_lines))
        self.where, self.read_as, self.remarks = step.found.where, step.found.read_as, step.remarks
        self.as_written = [i.text for i in step.issues if i.choice in (KEEP_IMPOSSIBLE, "jack")]
        self.action = str(step.action)
        if step.stored and step.action is Action.CONTINUE:
            gained = len(game.hand_lines) - len(step.stored.hand_lines)
            self.action += f" by {_hands(gained)}"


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
        deeds = [*_deeds(plan, counts, done=bool(import_id))]
        self.adds_nothing, self.binned = not deeds, counts[Action.BINNED]
        self.only_binned = bool(self.binned) and not (deeds or self.questions)
        rest = listed(_not_taken(counts, len(self.issues.get(LEAVE_OUT, ()))))
        nothing = _("Nothing to add: %(reason)s", reason=rest or "the file has no games")
        said = joined("; ", [*deeds, rest]) if deeds else nothing
        self.outcome = joined("", [capitalised(said), "."])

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


def _deeds(plan: Plan, counts: Counter[Action], done: bool) -> Iterator[str]:
    """All that is written, such as "added 2 games and 1 player"."""
    players, names = len(plan.roster.new), len(plan.roster.new_former_names)
    aside = sum(bool(step.aside) for step in plan.steps)
    added = [
        counts[Action.ADD] and _games(counts[Action.ADD]),
        players and ngettext("%(num)s player", "%(num)s players", players),
        aside and ngettext("%(num)s set-aside sheet", "%(num)s set-aside sheets", aside),
        names and ngettext("%(num)s former name", "%(num)s former names", names),
    ]
    if things := listed(filter(None, added)):
        yield _("added %(things)s", things=things) if done else f"would add {things}"
    for action, would, did in (
        (Action.CONTINUE, "would continue", N_("continued %(games)s")),
        (Action.UPDATE, "would update", N_("updated %(games)s")),
        (Action.RESTORE, "would bring back", N_("brought back %(games)s")),
    ):
        if counts[action]:
            games = _games(counts[action])
            yield _(did, games=games) if done else f"{would} {games}"


def _not_taken(counts: Counter[Action], odd: int) -> Iterator[str]:
    if count := counts[Action.HERE]:
        yield ngettext("%(num)s game is already here", "%(num)s games are already here", count)
    if count := counts[Action.BINNED]:
        yield ngettext("%(num)s game is in the bin", "%(num)s games are in the bin", count)
    if count := counts[Action.ASKED]:
        yield f"{_games(count)} in question"
    if odd:
        games = _games(odd)
        yield _("%(games)s of too few or too many players left out", games=games)


def _games(count: int) -> str:
    return ngettext("%(num)s game", "%(num)s games", count)


def _hands(count: int) -> str:
    return ngettext("%(num)s hand", "%(num)s hands", count)
