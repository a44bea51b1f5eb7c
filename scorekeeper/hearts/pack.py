"""Which cards leave the pack so that it deals evenly."""

from dataclasses import dataclass

from scorekeeper.hearts.rules import HouseRules

_LEAVING = {
    "diamond": ("2♦", "2♣", "3♦", "3♣", "4♦"),
    "club": ("2♣", "2♦", "3♣", "3♦", "4♣"),
}


@dataclass(frozen=True)
class Pack:
    out: tuple[str, ...]
    cards_each: int
    lowest_club: str


def pack_for(rules: HouseRules, seats: int) -> Pack:
    cards_each, spare = divmod(52 + rules.jokers, seats)
    out = _LEAVING[rules.removed][:spare]
    lowest_club = next(club for club in ("2♣", "3♣", "4♣", "5♣") if club not in out)
    return Pack(out, cards_each, lowest_club)
