"""Parting rows of scores into games. A row that is in no game of hands comes out as a result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, takewhile
from statistics import mode

from scorekeeper.formats.cells import number_in
from scorekeeper.formats.parsed import ImportIssue, Scores
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.hearts.rules import RULES
from scorekeeper.hearts.sheet import lowest
from scorekeeper.importer.choices import Choices, Reading, Role, Use
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.hands import (
    USUAL,
    USUAL_VALUES,
    Values,
    as_added,
    could_be_hand,
    looks_finished,
    minus,
    nearly_a_hand,
    plus,
    steps_of,
    values_for,
    with_reset,
)
from scorekeeper.importer.tables import Parting, ScoreRow
from scorekeeper.importer.words import PENALTY, hand_number, opens_with, target_in
from scorekeeper.model import search_key

_AHEAD = 40  # rows enough to judge a game by


@dataclass
class DraftGame:
    numbers: str  # "points", "totals" or "results"
    titles: Sequence[str]  # those that hold for it, though they may stand over an earlier game
    values: Values = USUAL_VALUES
    target: int = USUAL.target
    hands: list[ScoreRow] = field(default_factory=list)
    scores: list[Scores] = field(default_factory=list)  # what each of those scored
    totals: dict[int, ScoreRow] = field(default_factory=dict)  # by the number of hands above them
    sums: Scores = ()  # so far, as written
    added: Scores = ()  # the same, with any moon that is written as taken added to the others
    date: str = ""  # as it is written, wherever that is
    yearless_date: str = ""  # that date, if its year had to be taken from elsewhere
    remarks: list[str] = field(default_factory=list)
    issues: list[ImportIssue] = field(default_factory=list)

    @property
    def rows(self) -> list[ScoreRow]:
        return [*self.hands, *self.totals.values()]

    @cached_property
    def result(self) -> frozenset[tuple[str, int]]:
        """Each player's total, once all of its rows are in. A 0 may be someone who was away."""
        named = zip(map(search_key, self.hands[0].names), self.added, strict=True)
        return frozenset(each for each in named if each[1])

    def scored(self, row: ScoreRow) -> Scores:
        if self.numbers != "totals" or not self.hands:
            return row.scores
        # A total that has not moved is often left blank.
        step = minus(row.scores, self.sums)
        pairs = zip(row.cells, step, strict=True)
        kept = tuple(0 if number_in(cell) is None else by for cell, by in pairs)
        return (
            step
            if could_be_hand(step, self.values) and not could_be_hand(kept, self.values)
            else kept
        )

    def add(self, row: ScoreRow) -> None:
        scores = self.scored(row)
        self.sums = plus(self.sums, scores) if self.hands else scores
        self.added = plus(self.added, as_added(scores)) if self.hands else as_added(scores)
        self.hands.append(row)
        self.scores.append(scores)


def games_in(rows: Sequence[ScoreRow], mends: Reading, choices: Choices) -> Iterator[DraftGame]:
    _set_partings(rows, mends)
    at, numbers, is_page_title = 0, "", False
    titles: list[str] = []
    while at < len(rows):
        first = rows[at]
        is_label = all(opens_with(t, Role.GAME) and not find_date(t) for t in first.titles)
        if first.titles and is_label:  # "Game 2" leaves the title above it in force
            titles = [t for t in titles if find_date(t) or not opens_with(t, Role.GAME)]
        elif first.titles or (first.is_first and not is_page_title):
            titles, is_page_title = [], first.is_page_title
        titles = [*titles, *first.titles]
        game = _begun(_block(rows, at, Parting.HEADING), titles, choices, numbers)
        at += 1
        while (
            game.numbers != "results"
            and at < len(rows)
            and _take_row(game, rows, at, mends, choices)
        ):
            at += 1
        # One row that nothing marks as a game may add up by chance, as a count of wins can.
        is_kept = mends.rows.get(first.rows[0]) is Use.SCORES or first.rows[0] in mends.breaks
        if game.hands[1:]:
            numbers = game.numbers
        elif not (first.is_first or first.number or first.says(Role.GAME) or is_kept):
            game.numbers = "results"
        yield game


def _set_partings(rows: Sequence[ScoreRow], mends: Reading) -> None:
    """By what the rows' labels say, and the person."""
    last: ScoreRow | None = None
    game: object = None
    day: object = None
    for row in rows:
        own_game = hand_number(row.says(Role.GAME)) or row.says(Role.GAME).casefold()
        own_day = find_date(row.says(Role.DATE)) or row.says(Role.DATE)
        told = mends.breaks.get(row.rows[0]) if last and row.rows != last.rows else None
        if last is None or row.names != last.names or told:
            row.parting = Parting.NEW_GAME
        elif told is False or row.is_total:
            row.parting = Parting.NOTHING
        elif own_game not in ("", game) or (row.number == 1 and last.number):
            row.parting = Parting.NEW_GAME
        elif own_game and own_day in ("", day):
            row.parting = Parting.NOTHING
        elif own_day not in ("", day) or any(
            find_date(t) or opens_with(t, Role.GAME) for t in row.titles
        ):
            row.parting = Parting.HEADING
        if (
            last
            and last.number
            and row.number == last.number + 1
            and row.parting is Parting.HEADING
        ):
            row.parting = Parting.GAP  # a new page, or midnight
        if not row.is_total:
            last, game, day = row, own_game or game, own_day or day


def _block(rows: Sequence[ScoreRow], at: int, until: Parting) -> list[ScoreRow]:
    """A row, and those after it as far as such a parting, without any that are labelled totals."""
    following = takewhile(lambda row: row.parting < until, rows[at + 1 : at + _AHEAD])
    return [rows[at], *(row for row in following if not row.is_total and any(row.scores))]


def _begun(block: list[ScoreRow], titles: list[str], choices: Choices, usual: str) -> DraftGame:
    """The game that the block's first row begins, as points or totals, whichever adds up."""
    first, points = block[0], [row.scores for row in block]
    game, hands = DraftGame("results", titles), points[:1]
    is_result = first.is_total or looks_finished(first.scores) or choices.numbers == "results"
    if any(first.scores) and not is_result:
        ways = {"points": points, "totals": steps_of(points)}
        values = {way: values_for(rows) for way, rows in ways.items()}
        merits = {
            way: [
                sum(test(row, values[way]) for row in rows)
                for test in (could_be_hand, nearly_a_hand)
            ]
            for way, rows in ways.items()
        }
        way = choices.numbers or max(ways, key=lambda way: (merits[way], way == usual))
        sure, near = merits[way]
        unbroken = 1 + len([*takewhile(lambda row: not row.parting, block[1:])])
        # A few hands may all be miscounted. Many that make the same sum were counted another way.
        sums = [sum(row) for row in ways[way]]
        is_alike = 2 * sums.count(mode(sums)) > len(block) and 2 * near > len(block)
        is_few = near == len(block) < 4 and first.parting
        is_miscounted = (is_few or (is_alike and block[3:])) and max(map(max, ways[way])) > 9
        belongs = unbroken > 1 or nearly_a_hand(first.scores, values[way])
        if belongs and (3 * sure >= len(block) or is_miscounted):
            game = DraftGame(way, titles, values[way])
            hands = [row for row in ways[way][:unbroken] if nearly_a_hand(row, game.values)]
            if (
                block[1:]
                and merits["points"] == merits["totals"]
                and not (usual or choices.numbers)
            ):
                said = "the numbers could be points or running totals."
                game.issues.append(first.issue(said, "numbers"))
    game.add(first)
    game.target = choices.target or _stated_target(game, hands)
    return game


def _stated_target(game: DraftGame, hands: Sequence[Scores]) -> int:
    """A column's counts. A title's does only if the scores bear it out, by ending there."""
    first = game.hands[0]
    targets = [number_in(first.says(Role.TARGET))]
    for target in (number_in(target_in(title)) or 0 for title in game.titles):
        is_reached = game.numbers != "results" or looks_finished(first.scores, target)
        if is_reached and hands and _ends_at(hands, target) == len(hands):
            targets.append(target)
    return next((each for each in targets if each and RULES["target"].takes(each)), USUAL.target)


def _ends_at(hands: Sequence[Scores], target: int) -> int:
    """The number of the hand in which someone reaches the target, or 0."""
    totals = enumerate(accumulate(map(as_added, hands), plus), 1)
    return next((number for number, each in totals if max(each) >= target), 0)


def _take_row(
    game: DraftGame, rows: Sequence[ScoreRow], at: int, mends: Reading, choices: Choices
) -> bool:
    """Puts the next row in the game and gives True, unless the game ends before it.

    Under the hands 4, 13, 9 and 0, 22, 4:

        4, 35, 13      is taken as its totals
        1, 15, 8       is taken as a hand, though miscounted, since the game is still open

    A row under other names is never taken, and begins the next game.
    """
    row = rows[at]
    is_told = mends.breaks.get(row.rows[0]) is False
    is_kept = mends.rows.get(row.rows[0]) is Use.SCORES
    if row.parting is Parting.NEW_GAME:
        return False
    if not is_kept and _sums_up(game, rows, at):
        game.totals.setdefault(len(game.hands), row)
        return True
    scores = game.scored(row)
    if not any(scores) and not (row.parting or any(map(_is_unread, row.cells))):
        return True  # a row that was filled in ahead, and is no hand
    is_over, is_summed = max(game.added) >= game.target, len(game.hands) in game.totals
    is_open = not (is_over or is_summed or row.parting)
    if row.is_total:
        goes_on = False
    elif game.numbers == "totals":
        goes_on = _totals_go_on(game, row, is_open or is_kept)
        goes_on = goes_on and not (row.parting and choices.gaps == "new-game")
    elif nearly_a_hand(scores, game.values) or row.number or is_kept or PENALTY.search(row.label):
        goes_on = (
            is_open or is_told or _points_go_on(game, _block(rows, at, Parting.GAP), choices.gaps)
        )
    else:
        goes_on = is_open
    if goes_on or is_told:
        game.add(row)
    return goes_on or is_told


def _totals_go_on(game: DraftGame, row: ScoreRow, is_expected: bool) -> bool:
    """Whether running totals are a hand on from the last, or at least have not started again."""
    scores = game.scored(row)
    resets = (with_reset(game.sums, scores, game.target, to) for to in ("half", "zero"))
    if any(could_be_hand(each, game.values) for each in chain([scores], resets)):
        return True
    is_first_hand = nearly_a_hand(row.scores, game.values) or not any(row.scores)
    starts_again = is_first_hand and sum(row.scores) <= sum(game.sums) - HAND_POINTS
    return not starts_again and (is_expected or nearly_a_hand(scores, game.values))


def _is_unread(cell: str) -> bool:
    return number_in(cell) is None and any(map(str.isdigit, cell))


def _sums_up(game: DraftGame, rows: Sequence[ScoreRow], at: int) -> bool:
    """Whether a row is the game's totals so far, give or take some slips."""
    row = rows[at]
    if not row.is_total and (game.numbers == "totals" or len(game.hands) in game.totals):
        return False
    slips = min(
        (minus(row.scores, own) for own in (game.sums, game.added)), key=lambda s: sum(map(abs, s))
    )
    is_near = 2 * slips.count(0) >= len(slips) or 5 * sum(map(abs, slips)) < sum(row.scores)
    if row.is_total:  # which may have a moon scored the other way
        return is_near or not any(slip % HAND_POINTS for slip in slips)
    if len(game.hands) > 1:
        return not any(slips) or (is_near and not nearly_a_hand(row.scores, game.values))
    # Under the first hand, the same numbers again are a total only if such rows go on.
    following = [each.scores for each in rows[at + 1 : at + 3]]
    go_on = following[1:] and following[1] == plus(row.scores, as_added(following[0]))
    return is_near and bool(go_on or (game.hands[0].number and not row.number))


def _points_go_on(game: DraftGame, block: list[ScoreRow], answer: str | None) -> bool:
    """After a gap, a heading, totals or the target. The hands that follow tell, or else it asks.

    With a game on 60, 30, 14 and then an empty row, hands that would by themselves make:

        45, 4, 3       go on with it, since they are no whole game
        9, 101, 20     are a new game, or raise an issue if their last hand would end this one too
    """
    row, count = block[0], len(game.hands)
    if row.parting is Parting.GAP and answer:
        return answer == "same-game"
    rest = [each.scores for each in block if nearly_a_hand(each.scores, game.values)]
    are_a_game = bool(_ends_at(rest, game.target))
    end_this_one = _ends_at([game.added, *rest], game.target) == len(rest) + 1
    is_summed = count in game.totals and count - 1 not in game.totals and count > 1
    is_summed = is_summed and (count > 2 or game.totals[count].is_total)  # else under every hand
    if max(game.added) >= game.target:
        goes_on = not (row.parting or is_summed)
        is_unclear = goes_on and are_a_game and len(lowest(game.added)) == 1
    elif row.parting is Parting.HEADING or is_summed:
        goes_on, is_unclear = False, end_this_one and not (row.titles or row.says(Role.DATE))
    else:
        goes_on = not (row.parting and are_a_game)
        is_unclear = not goes_on and end_this_one
    if not is_unclear:
        return goes_on
    if not (answer or game.issues):
        game.issues.append(row.issue("this could be a new game or the same one.", "gaps"))
    return answer != "new-game"
