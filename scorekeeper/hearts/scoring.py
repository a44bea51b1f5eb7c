"""What one hand scores."""

from scorekeeper.hearts.entries import HAND_POINTS, Hand
from scorekeeper.hearts.rules import HouseRules, MoonRule, MoonWay

# Under the default rules. These are for other programs: see docs/programming/interface.md.
JACK_SCORE = -HouseRules().jack_value
NO_TRICKS_SCORE = -HouseRules().no_tricks_value


def moon_value(rules: HouseRules, sun: bool) -> int:
    return rules.sun if sun and rules.sun else HAND_POINTS


def moon_ways(rules: HouseRules, total: int, sun: bool) -> tuple[str, ...]:
    """The ways open to a shooter who had `total` before the hand."""
    if rules.moon in (MoonRule.ADD, MoonRule.SUBTRACT):
        return (rules.moon,)
    if rules.moon == MoonRule.CHOOSE_FLOOR and total < moon_value(rules, sun):
        return (MoonWay.ADD,)
    return (MoonWay.ADD, MoonWay.SUBTRACT)


def scored_way(hand: Hand, rules: HouseRules) -> str:
    """How a moon is scored: by the rule where that is fixed, else as it was recorded."""
    return (
        rules.moon if rules.moon in (MoonRule.ADD, MoonRule.SUBTRACT) else hand.moon or MoonWay.ADD
    )


def score(hand: Hand, rules: HouseRules) -> tuple[int, ...]:
    shooter = hand.shooter
    if shooter is None:
        scores = list(hand.points)
        for seat in hand.no_tricks if rules.no_tricks else ():
            scores[seat] -= rules.no_tricks_value
    else:
        value = moon_value(rules, hand.sun)
        own, others = (0, value) if scored_way(hand, rules) == MoonWay.ADD else (-value, 0)
        scores = [own if seat == shooter else others for seat in range(len(hand.points))]
    if rules.jack and hand.jack is not None:
        scores[hand.jack] -= rules.jack_value
    return tuple(scores)
