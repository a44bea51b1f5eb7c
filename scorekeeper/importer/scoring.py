"""A game's hands and house rules, worked out so that Scorekeeper scores it to the same totals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from scorekeeper.formats.cells import number_in, quoted
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, ImportIssue, Scores
from scorekeeper.hearts.entries import HAND_POINTS, Adjustment, Entry, Hand, SeatChange, Written
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_TARGET, HouseRules
from scorekeeper.hearts.scoring import score
from scorekeeper.hearts.seating import moved
from scorekeeper.hearts.sheet import totals_after
from scorekeeper.importer.choices import Choices, Role
from scorekeeper.importer.hands import (
    hands_scoring,
    is_as_taken,
    jack_from,
    minus,
    plus,
    values_for,
    with_reset,
    with_sun,
)
from scorekeeper.importer.splitting import DraftGame
from scorekeeper.importer.words import PENALTY
from scorekeeper.model import MAX_ADJUSTMENT, Game, Line, new_id, search_key
from scorekeeper.wording.scores import by_name, listed

EVENED = "To match the sheet’s own total"

Stays = dict[int, range]  # by the seat in the sheet, the hands that each player was there for


class Misfit(NamedTuple):
    """What a way of scoring leaves unexplained, the worse first."""

    misses_the_totals: bool
    impossible_hands: int


def best_scoring(draft: DraftGame, stays: Stays, choices: Choices) -> "Scoring":
    """Under the way with moons and with an exact target that leaves least unexplained."""
    subtracts = any(-HAND_POINTS in row for row in draft.scores)
    usual = choices.moon or ("subtract" if subtracts else "add")
    ways = (usual, "add", "subtract", None) if draft.numbers == "points" else (None,)
    tried = []
    for reset_to, way in product((None, "half", "zero"), ways):
        tried.append(Scoring(draft, stays, choices.jack, way, reset_to))
        if not any(tried[-1].misfit):
            break
    return min(tried, key=lambda each: each.misfit)


@dataclass
class Scoring:
    """`way` is how to score a moon that is written as taken; with None it stays as written."""

    draft: DraftGame
    stays: Stays
    jack_choice: str | None
    way: str | None
    reset_to: str | None
    hands: list[Hand | Written] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    issues: list[ImportIssue] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.target = self.draft.target
        self.names = [self.draft.hands[0].names[seat] for seat in self.stays]
        self.seated = [
            [seat for seat, stay in enumerate(self.stays.values()) if at in stay]
            for at in range(len(self.draft.hands))
        ]
        rows = list(self._rows())
        values = values_for(rows)
        first_jack = jack_from(rows, values)
        jacks = [first_jack is not None and at >= first_jack for at in range(len(rows))]
        self.values = with_sun(rows, jacks, values)
        self.hands = [self._hand(at, row, jacks[at]) for at, row in enumerate(rows)]
        sums = {*map(sum, rows)}
        are_impossible = sum(issue.choice == KEEP_IMPOSSIBLE for issue in self.issues) == len(rows)
        if are_impossible and rows[2:] and len(sums) == 1 and HAND_POINTS not in sums:
            said = f"every hand adds up to {sums.pop()}, where one of Hearts makes {HAND_POINTS}."
            self.issues = [self.draft.hands[0].issue(said, KEEP_IMPOSSIBLE)]
        self.rules = self._rules(first_jack)
        self.totals = list(self._totals())
        self.off = self._check_totals()

    @property
    def misfit(self) -> Misfit:
        """A reset is no explanation if the game would have ended first."""
        count = sum(issue.choice == KEEP_IMPOSSIBLE for issue in self.issues)
        overruns = any(max(totals) >= self.target for totals in self.totals[:-1])
        return Misfit(any(self.off) or (overruns and self.rules.exact_reset), count)

    def entries(self) -> Iterator[Entry]:
        """The hands, in every seat, with each leaving and joining between them."""
        everyone = list(range(len(self.names)))
        for at, (hand, seated) in enumerate(zip(self.hands, self.seated, strict=True)):
            before = self.seated[max(at - 1, 0)]
            gone, come = sorted({*before} - {*seated}), sorted({*seated} - {*before})
            while gone or come:
                yield SeatChange(gone.pop() if gone else None, come.pop() if come else None)
            yield hand if seated == everyone else moved(hand, seated, everyone)

    def _rows(self) -> Iterator[Scores]:
        """What each hand scored, for those who were at the table."""
        seats, before = [*self.stays], (0,) * len(self.draft.scores[0])
        for step, seated in zip(self.draft.scores, self.seated, strict=True):
            row = step
            if self.reset_to and self.draft.numbers == "totals" and sum(step) != -HAND_POINTS:
                row = with_reset(before, step, self.target, self.reset_to)
            before = plus(before, step)
            yield tuple(row[seats[seat]] for seat in seated)

    def _hand(self, at: int, row: Scores, jack: bool) -> Hand | Written:
        hands, label = hands_scoring(row, jack, self.values), self.draft.hands[at].label
        names = [self.names[seat] for seat in self.seated[at]]
        holds = HAND_POINTS - self.values.jack * jack
        if label and PENALTY.search(label) and any(map(is_as_taken, hands)):
            why = f"is a penalty, going by {quoted(label)}"
        elif len(hands) > 1:
            return self._with_jack_settled(hands, at, row, names)
        elif hands and not is_as_taken(hands[0]):
            return hands[0]
        elif hands and self.way:
            verb = "adding it to the others" if self.way == "add" else "subtracting it"
            kind = "sun" if hands[0].sun else "moon"
            self.remarks.append(f"Hand {at + 1} is a {kind} written as taken: {verb} is assumed.")
            return replace(hands[0], moon=self.way)
        elif hands:
            why = "is a moon, but the sheet’s totals give it to the shooter"
        elif sum(row) != holds:
            why = f"adds up to {sum(row)}, not {holds}{' (with the jack)' if jack else ''}"
        else:
            why = f"adds up to {holds}, but nobody has the queen’s 13, or a score is below 0"
        self._add_issue(at, f"hand {at + 1} {why} ({by_name(names, row)}).")
        return Written(row)

    def _add_issue(self, at: int, text: str, choice: str = KEEP_IMPOSSIBLE) -> None:
        self.issues.append(replace(self.draft.hands[at].issue(text, choice), hand=at))

    def _with_jack_settled(
        self, hands: Sequence[Hand], at: int, row: Scores, names: Sequence[str]
    ) -> Hand | Written:
        takers = {hand.jack: hand for hand in hands if hand.jack is not None}
        noted = search_key(self.draft.hands[at].says(Role.JACK))
        named = [seat for seat in takers if noted and search_key(names[seat]).startswith(noted)]
        seat = min(named or takers, key=lambda seat: (is_as_taken(takers[seat]), row[seat]))
        if not is_as_taken(takers[seat]) and (len(named) == 1 or self.jack_choice == "lowest"):
            if len(named) != 1:
                self.remarks.append(f"Hand {at + 1}: the jack is assumed to be {names[seat]}’s.")
            return takers[seat]
        who = listed(names[seat] for seat in takers)
        said = f"{at + 1} was played with the jack, which any of {who} could have taken."
        if self.jack_choice:
            self.remarks.append(f"Hand {said} It is kept as written.")
        else:
            self._add_issue(at, f"hand {said}", "jack")
        return Written(row)

    def _rules(self, first_jack: int | None) -> HouseRules:
        hands, values = [hand for hand in self.hands if isinstance(hand, Hand)], self.values
        ways = {hand.moon for hand in hands if hand.moon} or {"add"}
        rules = HouseRules(
            self.target,
            moon=ways.pop() if len(ways) == 1 else "choose",
            sun=values.sun,
            jack=first_jack is not None,
            jack_value=values.jack,
            no_tricks=any(hand.no_tricks for hand in hands),
            no_tricks_value=values.no_tricks,
            exact_reset=bool(self.reset_to),
            reset_to=self.reset_to or "half",
        )
        since = f", from hand {first_jack + 1}" if first_jack else ""
        said = {
            "Moons are subtracted.": rules.moon == "subtract",
            "Some moons are added and some subtracted.": rules.moon == "choose",
            f"A sun is worth {values.sun}.": any(hand.sun for hand in hands),
            f"Played with the jack of diamonds, worth −{values.jack}{since}.": rules.jack,
            f"Taking no trick scores −{values.no_tricks}.": rules.no_tricks,
            f"A total of exactly {self.target} goes to {self.reset_to}.": rules.exact_reset,
        }
        self.remarks[:0] = [words for words, applies in said.items() if applies]
        return rules

    def _totals(self) -> Iterator[Scores]:
        seats = range(len(self.names))
        totals = (0,) * len(seats)
        for hand, seated in zip(self.hands, self.seated, strict=True):
            scores = score(hand, self.rules) if isinstance(hand, Hand) else hand.scores
            by_seat = dict(zip(seated, scores, strict=True))
            scored = [by_seat.get(seat, 0) for seat in seats]
            totals, _ = totals_after(totals, scored, self.rules, isinstance(hand, Hand))
            yield totals

    def _check_totals(self) -> Scores:
        """How far the sheet's last totals are above what its hands make. A blank says nothing."""
        final = before = (0,) * len(self.names)
        for after, row in self.draft.totals.items():
            made = self.totals[after - 1]
            cells = (number_in(row.cells[seat]) for seat in self.stays)
            stated = tuple(own if n is None else n for n, own in zip(cells, made, strict=True))
            off = minus(stated, made)
            issue = row.issue(
                f"the totals ({by_name(self.names, stated)}) are not what the hands add up to"
                f" ({by_name(self.names, made)}).",
                KEEP_IMPOSSIBLE,
            )
            if after == len(self.hands) and any(final := off):
                self.issues.append(issue)
            elif any(off) and off != before:
                self.remarks.append(issue.text)
            before = off
        return final


def evened(game: Game, by: Scores) -> Game:
    """The game with adjustments. They go before the last line, which may be what ends it."""
    if not any(by):
        return game
    if max(map(abs, by)) > MAX_ADJUSTMENT:
        raise Refusal(f"the totals are more than {MAX_ADJUSTMENT:,} away from what the hands make.")
    lines = [Line(new_id(), Adjustment(seat, n, EVENED)) for seat, n in enumerate(by) if n]
    return replace(game, lines=(*game.lines[:-1], *lines, *game.lines[-1:]))


def with_every_hand_counted(game: Game) -> tuple[Game, list[str]]:
    """The game, under a higher target if it ran past its own, and what was assumed."""
    usual = game.rules.target
    if all(row.counted for row in game.sheet.rows):
        return game, []
    *earlier, last = _to(game, MAX_TARGET, called=True).sheet.rows
    peak = max(max(row.totals) for row in earlier)
    target = min(peak - peak % 50 + 50, MAX_TARGET)
    is_reached = peak < target <= max(last.totals)
    said = f"The sheet runs past {usual}, so a target of {target} is assumed."
    ended = [] if is_reached else ["The game is taken to have ended after its last hand."]
    return _to(game, target, called=not is_reached), [*ended, said]


def _to(game: Game, target: int, called: bool) -> Game:
    return replace(game, rules=replace(game.rules, target=target), called=called)
