"""A plan in words, the same on a page and on a terminal."""

from scorekeeper.actions.importing_plan import CONTINUED, HERE, NEW, Plan, Step
from scorekeeper.model import Game, search_key
from scorekeeper.phrases.sheet import counted, listed, verdict


def result_of(game: Game) -> str:
    sheet = game.sheet
    return verdict(game.names, sheet.winners) if sheet.over else "unfinished"


def action_on(step: Step) -> str:
    if step.action != CONTINUED or step.stored is None:
        return step.action
    gained = len(step.game.hand_lines) - len(step.stored.hand_lines)
    return f"continued by {counted(gained, 'hand')}" if gained > 0 else "updated"


def known_names(plan: Plan) -> list[str]:
    """Each name that matches a player here, with that player's name where it is another."""
    return [
        player.name if search_key(name) == search_key(player.name) else f"{name} (as {player.name})"
        for name, player in plan.known_players.items()
    ]


def outcome(plan: Plan, done: bool) -> str:
    """One sentence on what the import did, or would do."""
    new, continued, here = (plan.count(action) for action in (NEW, CONTINUED, HERE))
    already = f"{counted(here, 'game')} {'is' if here == 1 else 'are'} already here"
    if plan.adds_nothing:
        return f"Nothing to add: {already if here else 'the file has no games'}."
    add, go_on = ("Added", "continued") if done else ("Would add", "continue")
    things = [counted(new, "game")]
    if plan.new_players:
        things.append(counted(len(plan.new_players), "player"))
    said = f"{add} {listed(things)}"
    if continued:
        said += f", and {go_on} {counted(continued, 'game')}"
    return f"{said}; {already}." if here else f"{said}."
