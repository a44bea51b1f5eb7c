"""Rows of numbers that are no hands: places, games won, money owed."""

import re
from collections.abc import Sequence

from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.sheets.headings import hand_number, is_penalty, opens_with
from scorekeeper.exchange.sheets.recognition import resembles_hand
from scorekeeper.exchange.sheets.runs import Cells, Run, loose_scores, minus, nearly_a_hand
from scorekeeper.hearts.sheet import places

_PLACE = re.compile(r"([1-6])(?:st|nd|rd|th|\.0?)?")


def is_footer(hand: Cells, run: Run, labels_are_rare: bool) -> bool:
    """Whether a row under `run` is something other than its next hand, even a miscounted one."""
    if not run.hands or hand.number is not None:
        return False
    row = loose_scores(hand.cells)
    step = minus(row, loose_scores(run.hands[-1].cells))
    if resembles_hand(row) or resembles_hand(step):
        return False
    if _are_places(hand.cells):
        return True
    if not (labels_are_rare and _names_something_else(hand.label)):
        return False
    return run.totals is not None or not (nearly_a_hand(row) or nearly_a_hand(step))


def _are_places(cells: Sequence[str]) -> bool:
    found = tuple(int(place[1]) for cell in cells if (place := _PLACE.fullmatch(cell)))
    return len(found) == len(cells) and places(found) == found


def _names_something_else(label: str) -> bool:
    of_a_hand = hand_number(label) is not None or find_date(label) or opens_with(label, "mark")
    return bool(label) and not of_a_hand and not is_penalty(label)
