"""A game's hands and house rules, worked out so that Scorekeeper scores it to the same totals."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product, starmap, zip_longest

from scorekeeper.formats.cells import number_in, quoted
from scorekeeper.formats.parsed import KEEP_IMPOSSIBLE, ImportIssue, Scores
from scorekeeper.hearts.entries import HAND_POINTS, Adjustment, Entry, Hand, SeatChange, Written
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_TARGET, HouseRules
from scorekeeper.hearts.seating import moved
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
from scorekeeper.importer.splitting import Draft, penalty_in
from scorekeeper.language import listed
from scorekeeper.model import EVENED, MAX_ADJUSTMENT, Game, Line, new_id, search_key
from scorekeeper.wording.scores import by_name

Stays = dict[int, range]  # by the seat in the sheet, the hands that each player was there for


def best_scoring(game: Game, draft: Draft, stays: Stays, choices: Choices) -> "Scoring":
    """Under the way with moons and with an exact target that leaves least unexplained."""
    subtracts = any(-HAND_POINTS in row for row in draft.scores)
    usual = choices.moon or ("subtract" if subtracts else "add")
    ways = (usual, "add", "subtract", None) if draft.numbers == "points" else (None,)
    tried = []
    for reset_to, way in product((None, "half", "zero"), ways):
        tried.append(Scoring(game, draft, stays, choices.jack, way, reset_to))
        if not any(tried[-1].misfit):
            break
    return min(tried, key=lambda each: each.misfit)


class Scoring:
    """One try at filling a game with the hands of a draft.

    `way` is how to score a moon that is written as taken; with None it stays as written.
    """

    def __init__(
        self,
        game: Game,
        draft: Draft,
        stays: Stays,
        jack_choice: str | None,
        way: str | None,
        reset_to: str | None,
    ) -> None:
        self.draft, self.names, self.seats = draft, game.names, [*stays]
        self.jack_choice, self.way = jack_choice, way
        self.remarks: list[str] = []
        self.issues: list[ImportIssue] = []
        self.seated = [
            [seat for seat, stay in enumerate(stays.values()) if at in stay]
            for at in range(len(draft.hands))
        ]
        rows = list(self._rows(reset_to))
        values = values_for(rows)
        first_jack = jack_from(rows, values)
        jacks = [first_jack is not None and at >= first_jack for at in range(len(rows))]
        self.values = with_sun(rows, jacks, values)
        hands = [self._hand(at, row, jacks[at]) for at, row in enumerate(rows)]
        impossible, sums = sum(i.choice == KEEP_IMPOSSIBLE for i in self.issues), {*map(sum, rows)}
        if impossible == len(rows) > 2 and len(sums) == 1 and HAND_POINTS not in sums:
            said = f"every hand adds up to {sums.pop()}, where one of Hearts makes {HAND_POINTS}."
            self.issues = [draft.first.issue(said, KEEP_IMPOSSIBLE)]
        lines = tuple(Line(new_id(), entry) for entry in self._entries(hands))
        self.game = replace(game, rules=self._rules(hands, first_jack, reset_to), lines=lines)
        counted, assumed = with_every_hand_counted(self.game)
        self.off = self._check_totals([row.totals for row in counted.sheet.hands])
        # The worse comes first. A reset is no explanation if the game would have ended before it.
        self.misfit = any(self.off) or bool(reset_to and assumed), impossible

    def _rows(self, reset_to: str | None) -> Iterator[Scores]:
        """What each hand scored, for those who were at the table."""
        draft = self.draft
        sums = accumulate(draft.scores, plus)
        for step, after, seated in zip(draft.scores, sums, self.seated, strict=True):
            if reset_to and draft.numbers == "totals" and sum(step) != -HAND_POINTS:
                step = with_reset(minus(after, step), step, draft.target, reset_to)
            yield tuple(step[self.seats[seat]] for seat in seated)

    def _hand(self, at: int, scores: Scores, jack: bool) -> Hand | Written:
        row, names = self.draft.hands[at], [self.names[seat] for seat in self.seated[at]]
        hands, choice = hands_scoring(scores, jack, self.values), KEEP_IMPOSSIBLE
        holds, label = HAND_POINTS - self.values.jack * jack, f"Hand {at + 1}"
        if any(map(is_as_taken, hands)) and (penalty := penalty_in(row)):
            why = f"is a penalty, going by {quoted(penalty)}"
        elif hands[1:]:
            takers = {hand.jack or 0: hand for hand in hands}
            noted = search_key(row.says(Role.JACK))
            named = [seat for seat in takers if noted and search_key(names[seat]).startswith(noted)]
            seat = min(named or takers, key=lambda seat: (is_as_taken(takers[seat]), scores[seat]))
            if not is_as_taken(takers[seat]) and (named == [seat] or self.jack_choice == "lowest"):
                if named != [seat]:
                    self.remarks.append(f"{label}: the jack is assumed to be {names[seat]}’s.")
                return takers[seat]
            who = listed(names[seat] for seat in takers)
            why, choice = f"was played with the jack, which any of {who} could have taken", "jack"
            if self.jack_choice:
                self.remarks.append(f"{label} {why}. It is kept as written.")
                return Written(scores)
        elif not hands and sum(scores) != holds:
            why = f"adds up to {sum(scores)}, not {holds}{' (with the jack)' if jack else ''}"
        elif not hands:
            why = f"adds up to {holds}, but nobody has the queen’s 13, or a score is below 0"
        elif not is_as_taken(hand := hands[0]):
            return hand
        elif self.way:
            verb = "adding it to the others" if self.way == "add" else "subtracting it"
            kind = "sun" if hand.sun else "moon"
            self.remarks.append(f"{label} is a {kind} written as taken: {verb} is assumed.")
            return replace(hand, moon=self.way)
        else:
            why = "is a moon, but the sheet’s totals give it to the shooter"
        issue = row.issue(f"{label.lower()} {why} ({by_name(names, scores)}).", choice)
        self.issues.append(replace(issue, hand=at))
        return Written(scores)

    def _entries(self, hands: list[Hand | Written]) -> Iterator[Entry]:
        """The hands, in every seat, with each leaving and joining between them."""
        everyone, before = [*range(len(self.names))], self.seated[0]
        for hand, seated in zip(hands, self.seated, strict=True):
            gone, come = sorted({*before} - {*seated}), sorted({*seated} - {*before})
            yield from starmap(SeatChange, zip_longest(gone, come))
            yield hand if seated == everyone else moved(hand, seated, everyone)
            before = seated

    def _rules(
        self, entries: list[Hand | Written], first_jack: int | None, reset_to: str | None
    ) -> HouseRules:
        hands, values = [hand for hand in entries if isinstance(hand, Hand)], self.values
        ways = {hand.moon for hand in hands if hand.moon} or {"add"}
        rules = HouseRules(
            self.draft.target,
            moon=ways.pop() if len(ways) == 1 else "choose",
            sun=values.sun,
            jack=first_jack is not None,
            jack_value=values.jack,
            no_tricks=any(hand.no_tricks for hand in hands),
            no_tricks_value=values.no_tricks,
            exact_reset=bool(reset_to),
            reset_to=reset_to or "half",
        )
        since = f", from hand {first_jack + 1}" if first_jack else ""
        said = {
            "Moons are subtracted.": rules.moon == "subtract",
            "Some moons are added and some subtracted.": rules.moon == "choose",
            f"A sun is worth {values.sun}.": any(hand.sun for hand in hands),
            f"Played with the jack of diamonds, worth −{values.jack}{since}.": rules.jack,
            f"Taking no trick scores −{values.no_tricks}.": rules.no_tricks,
            f"A total of exactly {rules.target} goes to {reset_to}.": rules.exact_reset,
        }
        self.remarks[:0] = filter(said.get, said)
        return rules

    def _check_totals(self, totals: list[Scores]) -> Scores:
        """How far the sheet's last totals are above what its hands make. A blank says nothing."""
        final = before = (0,) * len(self.names)
        for after, row in self.draft.totals.items():
            made = totals[after - 1]
            cells = (number_in(row.cells[seat]) for seat in self.seats)
            stated = tuple(own if n is None else n for n, own in zip(cells, made, strict=True))
            off = minus(stated, made)
            issue = row.issue(
                f"the totals ({by_name(self.names, stated)}) are not what the hands add up to"
                f" ({by_name(self.names, made)}).",
                KEEP_IMPOSSIBLE,
            )
            if after == len(totals) and any(final := off):
                self.issues.append(issue)
            elif any(off) and off != before:
                self.remarks.append(issue.text)
            before = off
        return final


def evened(game: Game, by: Scores) -> Game:
    """The game with adjustments. They go before the last line, which may be what ends it."""
    if max(map(abs, by)) > MAX_ADJUSTMENT:
        raise Refusal(f"the totals are more than {MAX_ADJUSTMENT:,} away from what the hands make.")
    lines = [Line(new_id(), Adjustment(seat, n, EVENED)) for seat, n in enumerate(by) if n]
    return replace(game, lines=(*game.lines[:-1], *lines, game.lines[-1])) if lines else game


def with_every_hand_counted(game: Game) -> tuple[Game, list[str]]:
    """The game, under a higher target if it ran past its own, and what was assumed."""
    if game.sheet.rows[-1].counted:
        return game, []
    *earlier, last = _to(game, MAX_TARGET, called=True).sheet.rows
    peak = max(max(row.totals) for row in earlier)
    target = min(peak - peak % 50 + 50, MAX_TARGET)
    is_reached = peak < target <= max(last.totals)
    said = f"The sheet runs past {game.rules.target}, so a target of {target} is assumed."
    ended = [] if is_reached else ["The game is taken to have ended after its last hand."]
    return _to(game, target, called=not is_reached), [*ended, said]


def _to(game: Game, target: int, called: bool) -> Game:
    return replace(game, rules=replace(game.rules, target=target), called=called)
