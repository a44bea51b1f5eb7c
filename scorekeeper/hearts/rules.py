"""House rules: what a table agrees on before it plays.

Each is declared once, in `HouseRules`. Forms, checks, summaries and exports follow from `RULES`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

from scorekeeper.hearts.refusal import Refusal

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
    """One house rule. It takes one of `options`, or a number in `span`, or else is a switch."""

    default: Any
    label: str
    options: Mapping[Any, str] = field(default_factory=dict)
    span: tuple[int, int] | None = None
    zero: str = ""  # what 0 means, where that is allowed beside the span
    needs: str = ""  # the switch without which it does nothing
    brief: str | Mapping[Any, str] = ""  # for a one-line summary; {} is the value
    scores: bool = False  # whether it moves totals, so that records are kept apart by it
    common: bool = False  # whether a form shows it before "More rules" is opened

    @property
    def advice(self) -> str:
        """What it can be, for whoever gave something else."""
        if self.span:
            zero = f", or 0 for {self.zero}" if self.zero else ""
            return f"a whole number from {self.span[0]} to {self.span[1]}{zero}"
        if type(self.default) is bool:
            return "on or off"
        return f"one of: {', '.join(map(str, self.options))}"

    @property
    def fault(self) -> str:
        return f"“{self.label}” must be {self.advice}."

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
        100, "Play to", span=(MIN_TARGET, MAX_TARGET), brief="To {}", scores=True, common=True
    )
    moon: str = _rule(
        "add",
        "A moon (one player takes all 26)",
        options={
            "add": "Everyone else scores 26",
            "subtract": "That player scores −26",
            "choose": "That player chooses either",
            "choose_floor": "They choose, but can’t go below 0",
        },
        brief={
            "add": "a moon adds 26",
            "subtract": "a moon takes off 26",
            "choose": "a moon adds or takes off 26",
            "choose_floor": "a moon adds or takes off 26, not below 0",
        },
        scores=True,
        common=True,
    )
    sun: int = _rule(
        52,
        "A sun (every trick) is worth",
        span=(MIN_SUN, MAX_SUN),
        zero="no sun",
        brief="a sun is {}",
        scores=True,
    )
    jack: bool = _rule(False, "The jack of diamonds takes points off", scores=True, common=True)
    no_tricks: bool = _rule(False, "Taking no trick takes points off", scores=True, common=True)
    exact_reset: bool = _rule(
        False, "Reach the target exactly, and your total drops", scores=True, common=True
    )
    ties: str = _rule(
        "play_on",
        "A tie for lowest",
        options={"play_on": "Play on until one is lowest", "share": "Share the win"},
        brief={"share": "ties shared"},
    )
    passing: str = _rule(
        "standard",
        "Passing",
        options={
            "standard": "Left, right, across, hold",
            "no_hold": "Left, right, across",
            "left_across_right": "Left, across, right, hold",
            "left_right": "Left, right",
            "left": "Always left",
            "every_seat": "To every seat in turn, then hold",
            "never": "No passing",
        },
        brief="{}",
    )
    removed: str = _rule(
        "diamond",
        "To deal evenly, first take out",
        options={"diamond": "The two of diamonds", "club": "The two of clubs"},
    )
    lead: str = _rule(
        "lowest_club",
        "Who plays the first card",
        options={
            "lowest_club": "Whoever has the lowest club",
            "left_of_dealer": "The player on the dealer’s left",
        },
    )
    jokers: int = _rule(0, "Jokers", options={0: "None", 1: "One", 2: "Two"})
    break_hearts: bool = _rule(
        True,
        "Starting a trick with a heart",
        options={True: "Only once one has been played", False: "At any time"},
    )
    first_trick: str = _rule(
        "no_points",
        "Allowed on the first trick",
        options={
            "no_points": "No hearts, and not the queen",
            "queen": "The queen, but no hearts",
            "anything": "Any card",
        },
    )
    jack_value: int = _rule(
        10, "Points off for the jack", span=(1, 50), needs="jack", brief="jack −{}", scores=True
    )
    no_tricks_value: int = _rule(
        5,
        "Points off for no trick",
        span=(1, 26),
        needs="no_tricks",
        brief="no trick −{}",
        scores=True,
    )
    reset_to: str = _rule(
        "half",
        "On the target, it drops",
        options={"half": "To half", "zero": "To 0"},
        needs="exact_reset",
        brief={
            "half": "a total right on target is halved",
            "zero": "a total right on target goes to 0",
        },
        scores=True,
    )
    hand_limit: int = _rule(
        0, "Stop after hand", span=(1, 100), zero="no limit", brief="ends at hand {}", scores=True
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
