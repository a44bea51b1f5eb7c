"""Words for the house rules, the pass and the pack."""

from scorekeeper.hearts.pack import pack_for
from scorekeeper.hearts.passing import pass_cycle
from scorekeeper.hearts.rules import RULES, HouseRules, Rule
from scorekeeper.language import N_, _, joined, listed, ngettext
from scorekeeper.wording.scores import labelled

# Each as a call to the table, and as one of a list.
_PASSES = {
    "left": (N_("Pass left"), N_("left")),
    "right": (N_("Pass right"), N_("right")),
    "across": (N_("Pass across"), N_("across")),
    "second_left": (N_("Pass 2nd left"), N_("second left")),
    "second_right": (N_("Pass 2nd right"), N_("second right")),
    "hold": (N_("Hold: no pass"), N_("hold")),
}


def pass_in_words(direction: str) -> str:
    return _(_PASSES[direction][0])


def turn_in_words(direction: str, dealer: str) -> str:
    return joined("; ", [pass_in_words(direction), _("%(name)s deals", name=dealer)])


def in_brief(rules: HouseRules) -> str:
    """One line: the common rules, and whatever else is out of the ordinary."""
    said = []
    for name, value in rules.in_effect().items():
        rule = RULES[name]
        if rule.common or rule.needs or value != rule.default:
            said.append(_brief(rule, value))
    return joined(" · ", said)


def for_script(rule: Rule) -> dict[str, object]:
    """What static/js/starting needs to sum a rule up, and in /pocket to read and check it."""
    briefs = {"": rule.brief} if isinstance(rule.brief, str) else rule.brief
    worded = {value: brief and _(brief, value="{}") for value, brief in briefs.items()}
    plain = {name: getattr(rule, name) for name in ("default", "span", "needs", "fault", "common")}
    return plain | {"briefs": worded, "zero": rule.zero and _(rule.zero)}


def pack_in_words(rules: HouseRules, seats: int, seats_before: int | None = None) -> str:
    """How to make up the pack, from a plain one or from that of the last hand, if it changes."""
    pack = pack_for(rules, seats)
    was_out = pack_for(rules, seats_before).out if seats_before else ()
    steps = []
    if rules.jokers and not seats_before:
        steps.append(ngettext("Add %(num)s joker.", "Add %(num)s jokers.", rules.jokers))
    if back := was_out[len(pack.out) :]:
        steps.append(_("Put the %(cards)s back.", cards=listed(back)))
    if out := pack.out[len(was_out) :]:
        steps.append(_("Take out the %(cards)s.", cards=listed(out)))
    if steps or seats_before not in (None, seats):
        steps.append(_("Deal %(count)s each.", count=pack.cards_each))
    return " ".join(steps)


def facts_of(rules: HouseRules, seats: int) -> dict[str, object]:
    """What the sentences of "How we play" depend on: the rules, and what follows from them."""
    pack = pack_for(rules, seats)
    return rules.as_dict() | {
        "out": listed(pack.out),
        "cards_each": pack.cards_each,
        "lowest_club": pack.lowest_club,
        "passes": ", ".join(_(_PASSES[way][1]) for way in pass_cycle(rules.passing, seats)),
    }


def differences(rules: HouseRules, other: HouseRules) -> str:
    """Those of `rules` that `other` has otherwise."""
    changed = (name for name in RULES if getattr(rules, name) != getattr(other, name))
    said = (labelled(_(RULES[n].label), _value(RULES[n], getattr(rules, n))) for n in changed)
    return joined("; ", said)


def _brief(rule: Rule, value: object) -> str:
    brief = rule.brief if isinstance(rule.brief, str) else rule.brief.get(value, "")
    return brief and _(rule.zero if rule.zero and not value else brief, value=_value(rule, value))


def _value(rule: Rule, value: object) -> object:
    if rule.options:
        return _(rule.options[value])
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return value
