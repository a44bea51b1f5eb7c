"""Names that may be no player's. Each is asked about, unless a player here has it.

A heading such as "Week 14", or a column of minutes, reads like a player with a score. The only
proof that it is one is that the totals make whole hands.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from scorekeeper.formats.cells import quoted
from scorekeeper.formats.parsed import ImportIssue
from scorekeeper.hearts.entries import QUEEN_POINTS
from scorekeeper.hearts.rules import MIN_SEATS
from scorekeeper.importer.choices import Role
from scorekeeper.importer.dates import is_yearless
from scorekeeper.importer.hands import whole_hands
from scorekeeper.importer.splitting import Draft
from scorekeeper.importer.words import is_keyword, opens_with
from scorekeeper.model import search_key

_USUAL_SEATS = 4


class Newcomers:
    def __init__(self, drafts: Sequence[Draft]) -> None:
        games = defaultdict(list)
        for game in drafts:
            for name, total in game.result:
                games[name].append((total, game))
        self.regulars = {name for name in games if games[name][1:]}
        self.unproved = {name for name in games if _is_unproved(name, games[name])}

    def issues_of(self, game: Draft) -> Iterator[ImportIssue]:
        row, totals, is_whole = game.first, dict(game.result), whole_hands(game.added)
        absent = self.regulars - totals.keys()
        for seat, (name, total) in enumerate(zip(row.names, game.added, strict=True)):
            key = search_key(name)
            is_new = key not in self.regulars and absent != self.regulars
            if name in row.table.tab.joined_names:
                why = "may be one name, or a note and a name. Set a note apart with a colon."
            elif not (total and game.is_result):
                continue
            elif not (is_whole or game.date or seat) and is_yearless(f"{name} {total}"):
                yield row.issue(f"“{name} {total}” may be a date, or a player.", "newcomers", seat)
                continue
            elif is_new and (
                total == min(totals.values())
                or not (seat or is_whole)
                or get_close_matches(key, absent, cutoff=0.75)
            ):
                why = "is in no other game, and may be misspelt or no player."
            elif (is_keyword(name) and key not in self.regulars) or (
                key in self.unproved and not is_whole
            ):
                why = "may be no player, and the totals don’t prove that it is one."
            else:
                continue
            yield replace(row.issue(f"{quoted(name)} {why}", "newcomers", seat), unless_known=name)


def _is_unproved(name: str, games: list[tuple[int, Draft]]) -> bool:
    """Whether most of a name's games lack the proof, and something speaks against the name.

    The others' totals make whole hands, or it is as low as a count, or it opens with a keyword. Or
    it stands where a heading could, and always wins or is a fifth who never loses.
    `games` has each of them with the name's total.
    """
    whole = spare = 0
    is_count = is_outermost = always_wins = is_fifth = True
    for own, game in games:
        totals = [total for total in game.added if total]
        whole += whole_hands(totals) or not game.is_result
        spare += whole_hands([sum(totals) - own])
        is_count &= own < QUEEN_POINTS
        is_outermost &= own == totals[0] or (own == totals[-1] and not game.first.table.names_at)
        always_wins &= len(totals) > MIN_SEATS and own == min(totals)
        is_fifth &= len(totals) > _USUAL_SEATS and own < max(totals)
    is_odd = 2 * spare > len(games) or is_count or opens_with(name, Role.SKIP, Role.GAME)
    return (is_odd or (is_outermost and (always_wins or is_fifth))) and 2 * whole <= len(games)
