"""What `import` prints."""

from collections.abc import Iterator

from scorekeeper.actions.importing_plan import Plan
from scorekeeper.actions.importing_report import action_on, known_names, outcome, result_of
from scorekeeper.exchange.records import ANSWERS, Choices
from scorekeeper.phrases.sheet import by_name, counted, listed


def report(plan: Plan, done: bool) -> Iterator[str]:
    for number, step in enumerate(plan.steps, 1):
        game = step.shown
        facts = [
            by_name(game.names, game.sheet.totals),
            counted(len(game.hand_lines), "hand"),
            result_of(game),
        ]
        how = f"read as {step.found.read_as}, {action_on(step)}"
        yield f"Game {number}, {game.day or 'undated'}: {'; '.join(facts)} ({how})"
        yield from (f"  {remark}" for remark in step.remarks)
        yield from (f"  {doubt.text} Kept as written." for doubt in step.doubts)
    yield from plan.remarks
    if plan.new_players:
        yield f"New players: {listed(player.name for player in plan.new_players)}."
    if known := known_names(plan):
        yield f"Known players: {listed(known)}."
    yield outcome(plan, done) + ("" if done else " Nothing was written.")


def refusal(plan: Plan, choices: Choices) -> str:
    """Everything that is unsettled, each kind followed by the option that settles it."""
    lines = ["Nothing was imported."]
    for choice, answers in ANSWERS.items():
        if asked := [doubt.text for doubt in plan.questions if doubt.choice == choice]:
            lines += [*asked, "Choose one:"]
            lines += [f"  --{choice} {answer:12} {words}" for answer, words in answers.items()]
    if plan.impossible and not choices.keep_impossible:
        lines += [doubt.text for doubt in plan.impossible]
        lines.append("Mend the file, or keep what it says as written with --keep-impossible.")
    return "\n".join(lines)
