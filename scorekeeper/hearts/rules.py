"""House rules: what a table agrees on before it plays.

Each is declared once, in `HouseRules`. Forms, checks, summaries and exports follow from `RULES`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_, _

MIN_SEATS, MAX_SEATS = 3, 6
MIN_TARGET, MAX_TARGET = 25, 1000
MIN_SUN, MAX_SUN = 27, 200

Value = TypeVar("Value")


class MoonRule(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"
    CHOOSE = "choose"
    CHOOSE_FLOOR = "choose_floor"  # the shooter may subtract only what they have


class MoonWay(StrEnum):
    """How one moon is scored."""

    ADD = "add"
    SUBTRACT = "subtract"


class Ties(StrEnum):
    PLAY_ON = "play_on"
    SHARE = "share"


@dataclass(frozen=True)
class Rule:
    """One house rule. It takes one of `options`, or a number in `span`, or else is a switch.

    Its words are English, and are translated where they are shown.
    """

    default: Any
    label: str
    options: Mapping[Any, str] = field(default_factory=dict)
    span: tuple[int, int] | None = None
    zero: str = ""  # what 0 means, where that is allowed beside the span
    needs: str = ""  # the switch without which it does nothing
    brief: str | Mapping[Any, str] = ""  # for a one-line summary, with the place `value`
    scores: bool = False  # whether it moves totals, so that records are kept apart by it
    common: bool = False  # whether a form shows it before "More rules" is opened

    @property
    def advice(self) -> str:
        """What it can be, for whoever gave something else."""
        if self.span:
            span = _(
                "a whole number from %(least)s to %(most)s", least=self.span[0], most=self.span[1]
            )
            return (
                _("%(span)s, or 0 for %(zero)s", span=span, zero=_(self.zero))
                if self.zero
                else span
            )
        if type(self.default) is bool:
            return _("on or off")
        return _("one of: %(values)s", values=", ".join(map(str, self.options)))

    @property
    def fault(self) -> str:
        return _("“%(name)s” must be %(advice)s.", name=_(self.label), advice=self.advice)

    def takes(self, value: object) -> bool:
        if isinstance(self.default, str):  # a member of a StrEnum will do
            return isinstance(value, str) and value in self.options
        if type(value) is not type(self.default):
            return False
        if self.span:
            return value in range(self.span[0], self.span[1] + 1) or bool(self.zero and not value)
        return not self.options or value in self.options


def _rule(default: Value, label: str, **about: Any) -> Value:
    return field(default=default, metadata={"rule": Rule(default, label, **about)})


@dataclass(frozen=True)
class HouseRules:
    """A complete set of house rules. An invalid one cannot be made.

    A new rule goes last, and its default must score as games did without it.
    """

    target: int = _rule(
        100,
        N_("Play to"),
        span=(MIN_TARGET, MAX_TARGET),
        brief=N_("To %(value)s"),
        scores=True,
        common=True,
    )
    moon: str = _rule(
        "add",
        N_("A moon (one player takes all 26)"),
        options={
            "add": N_("Everyone else scores 26"),
            "subtract": N_("That player scores −26"),
            "choose": N_("That player chooses either"),
            "choose_floor": N_("They choose, but can’t go below 0"),
        },
        brief={
            "add": N_("a moon adds 26"),
            "subtract": N_("a moon takes off 26"),
            "choose": N_("a moon adds or takes off 26"),
            "choose_floor": N_("a moon adds or takes off 26, not below 0"),
        },
        scores=True,
        common=True,
    )
    sun: int = _rule(
        52,
        N_("A sun (every trick) is worth"),
        span=(MIN_SUN, MAX_SUN),
        zero=N_("no sun"),
        brief=N_("a sun is %(value)s"),
        scores=True,
    )
    jack: bool = _rule(False, N_("The jack of diamonds takes points off"), scores=True, common=True)
    no_tricks: bool = _rule(False, N_("Taking no trick takes points off"), scores=True, common=True)
    exact_reset: bool = _rule(
        False, N_("Reach the target exactly, and your total drops"), scores=True, common=True
    )
    ties: str = _rule(
        "play_on",
        N_("A tie for lowest"),
        options={"play_on": N_("Play on until one is lowest"), "share": N_("Share the win")},
        brief={"share": N_("ties shared")},
    )
    passing: str = _rule(
        "standard",
        N_("Passing"),
        options={
            "standard": N_("Left, right, across, hold"),
            "no_hold": N_("Left, right, across"),
            "left_across_right": N_("Left, across, right, hold"),
            "left_right": N_("Left, right"),
            "left": N_("Always left"),
            "every_seat": N_("To every seat in turn, then hold"),
            "never": N_("No passing"),
        },
        brief="%(value)s",
    )
    removed: str = _rule(
        "diamond",
        N_("To deal evenly, first take out"),
        options={"diamond": N_("The two of diamonds"), "club": N_("The two of clubs")},
    )
    lead: str = _rule(
        "lowest_club",
        N_("Who plays the first card"),
        options={
            "lowest_club": N_("Whoever has the lowest club"),
            "left_of_dealer": N_("The player on the dealer’s left"),
        },
    )
    jokers: int = _rule(0, N_("Jokers"), options={0: N_("None"), 1: N_("One"), 2: N_("Two")})
    break_hearts: bool = _rule(
        True,
        N_("Starting a trick with a heart"),
        options={True: N_("Only once one has been played"), False: N_("At any time")},
    )
    first_trick: str = _rule(
        "no_points",
        N_("Allowed on the first trick"),
        options={
            "no_points": N_("No hearts, and not the queen"),
            "queen": N_("The queen, but no hearts"),
            "anything": N_("Any card"),
        },
    )
    jack_value: int = _rule(
        10,
        N_("Points off for the jack"),
        span=(1, 50),
        needs="jack",
        brief=N_("jack −%(value)s"),
        scores=True,
    )
    no_tricks_value: int = _rule(
        5,
        N_("Points off for no trick"),
        span=(1, 26),
        needs="no_tricks",
        brief=N_("no trick −%(value)s"),
        scores=True,
    )
    reset_to: str = _rule(
        "half",
        N_("On the target, it drops"),
        options={"half": N_("To half"), "zero": N_("To 0")},
        needs="exact_reset",
        brief={
            "half": N_("a total right on target is halved"),
            "zero": N_("a total right on target goes to 0"),
        },
        scores=True,
    )
    hand_limit: int = _rule(
        0,
        N_("Stop after hand"),
        span=(1, 100),
        zero=N_("no limit"),
        brief=N_("ends at hand %(value)s"),
        scores=True,
    )

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            if not rule.takes(getattr(self, name)):
                raise Refusal(rule.fault, name)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "HouseRules":
        """The rules named in `values`, with defaults for the rest."""
        return cls(**{name: values[name] for name in RULE_NAMES if name in values})

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RULE_NAMES}

    def in_effect(self) -> dict[str, Any]:
        """The same, without the values of rules that are switched off."""
        return {
            name: value
            for name, value in self.as_dict().items()
            if not RULES[name].needs or getattr(self, RULES[name].needs)
        }


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(HouseRules)}
RULE_NAMES = tuple(RULES)
SWITCHES = tuple(name for name, rule in RULES.items() if type(rule.default) is bool)
CHOICES: dict[str, tuple[str | int, ...]] = {
    name: tuple(rule.options)
    for name, rule in RULES.items()
    if rule.options and name not in SWITCHES
}
