"""Words for the house rules, the pass and the pack."""

from scorekeeper.hearts.pack import pack_for
from scorekeeper.hearts.passing import pass_cycle
from scorekeeper.hearts.rules import RULES, HouseRules, Rule
from scorekeeper.wording.scores import counted, listed

PASSES = {
    "left": "Pass left",
    "right": "Pass right",
    "across": "Pass across",
    "second_left": "Pass 2nd left",
    "second_right": "Pass 2nd right",
    "hold": "Hold: no pass",
}


def in_brief(rules: HouseRules) -> str:
    """One line: the common rules, and whatever else is out of the ordinary."""
    said = []
    for name, value in rules.in_effect().items():
        rule = RULES[name]
        if rule.common or rule.needs or value != rule.default:
            said.append(_brief(rule, value))
    return " · ".join(filter(None, said))


def pack_in_words(rules: HouseRules, seats: int, seats_before: int | None = None) -> str:
    """How to make up the pack, from a plain one or from that of the last hand, if it changes."""
    pack = pack_for(rules, seats)
    was_out = pack_for(rules, seats_before).out if seats_before else ()
    steps = []
    if rules.jokers and not seats_before:
        steps.append(f"Add {counted(rules.jokers, 'joker')}.")
    if back := was_out[len(pack.out) :]:
        steps.append(f"Put the {listed(back)} back.")
    if out := pack.out[len(was_out) :]:
        steps.append(f"Take out the {listed(out)}.")
    if steps or seats_before not in (None, seats):
        steps.append(f"Deal {pack.cards_each} each.")
    return " ".join(steps)


def facts_of(rules: HouseRules, seats: int) -> dict[str, object]:
    """What the sentences of "How we play" depend on: the rules, and what follows from them."""
    pack = pack_for(rules, seats)
    return rules.as_dict() | {
        "out": listed(pack.out),
        "cards_each": pack.cards_each,
        "lowest_club": pack.lowest_club,
        "passes": ", ".join(pass_cycle(rules.passing, seats)).replace("_", " "),
    }


def differences(rules: HouseRules, other: HouseRules) -> str:
    """Those of `rules` that `other` has otherwise."""
    return "; ".join(
        f"{RULES[name].label}: {_value(RULES[name], value)}"
        for name, value in rules.as_dict().items()
        if value != getattr(other, name)
    )


def _brief(rule: Rule, value: object) -> str:
    if not isinstance(rule.brief, str):
        return rule.brief.get(value, "")
    return rule.zero if rule.zero and not value else rule.brief.format(_value(rule, value))


def _value(rule: Rule, value: object) -> str:
    if rule.options:
        return rule.options[value].lower()
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
