"""Parting rows of scores into games. A row that is in no game of hands comes out as a result."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, takewhile

from scorekeeper.formats.cells import is_blank, number_in
from scorekeeper.formats.parsed import ImportIssue, Scores
from scorekeeper.hearts.entries import HAND_POINTS
from scorekeeper.hearts.rules import RULES
from scorekeeper.hearts.sheet import lowest
from scorekeeper.importer.choices import Choices, Role
from scorekeeper.importer.dates import find_date
from scorekeeper.importer.hands import (
    USUAL,
    USUAL_VALUES,
    as_added,
    could_be_hand,
    fit_of,
    looks_finished,
    minus,
    nearly_a_hand,
    plus,
    step_to,
    steps_of,
    with_reset,
)
from scorekeeper.importer.tables import Parting, ScoreRow, day_key, game_key
from scorekeeper.importer.words import PENALTY, opens_with, target_in
from scorekeeper.model import search_key

_AHEAD = 40  # rows enough to judge a game by


class Draft:
    """The rows of one game. It is a bare result until they show that they are hands."""

    numbers = "results"  # or "points" or "totals"
    values = USUAL_VALUES
    target = USUAL.target
    date = ""  # as it is written, wherever that is
    yearless_date = ""  # that date, if its year had to be taken from elsewhere

    def __init__(self, first: ScoreRow, titles: list[str]) -> None:
        self.first, self.hands = first, [first]
        self.titles = titles  # those that hold for it, though they may stand over an earlier game
        self.scores = [first.scores]  # what each hand scored
        self.sums = first.scores  # so far, as written
        self.added = as_added(first.scores)  # with any moon as taken added to the others
        self.totals: dict[int, ScoreRow] = {}  # by the number of hands above them
        self.remarks: list[str] = []
        self.issues: list[ImportIssue] = []

    @property
    def is_result(self) -> bool:
        return self.numbers == "results"

    @property
    def rows(self) -> list[ScoreRow]:
        return [*self.hands, *self.totals.values()]

    @cached_property
    def result(self) -> frozenset[tuple[str, int]]:
        """Each player's total, once all of its rows are in. A 0 may be someone who was away."""
        named = zip(map(search_key, self.first.names), self.added, strict=True)
        return frozenset(each for each in named if each[1])

    def cells_under(self, role: Role) -> list[str]:
        cells = dict.fromkeys(row.says(role) for row in self.rows)
        return [cell for cell in cells if not is_blank(cell)]

    def scored(self, row: ScoreRow) -> Scores:
        if self.numbers == "points":
            return row.scores
        written = (number_in(cell) is not None for cell in row.cells)
        return step_to(row.scores, self.sums, written, self.values)

    def add(self, row: ScoreRow, scores: Scores) -> None:
        self.sums, self.added = plus(self.sums, scores), plus(self.added, as_added(scores))
        self.hands.append(row)
        self.scores.append(scores)


def games_in(rows: Sequence[ScoreRow], choices: Choices) -> Iterator[Draft]:
    _set_partings(rows)
    at, usual, is_page_title = 0, "", False
    titles: list[str] = []
    while at < len(rows):
        first = rows[at]
        if first.titles and all(map(_is_label, first.titles)):
            titles = [title for title in titles if not _is_label(title)]
        elif first.titles or (first.is_first and not is_page_title):
            titles, is_page_title = [], first.is_page_title
        titles = [*titles, *first.titles]
        game = Draft(first, titles)
        _begin(game, _block(rows[at : at + _AHEAD], Parting.HEADING), choices, usual)
        at += 1
        while at < len(rows) and _take_row(game, rows[at : at + _AHEAD], choices.gaps):
            at += 1
        # One row that nothing marks as a game may add up by chance, as a count of wins can.
        is_marked = first.is_first or first.number or first.says(Role.GAME)
        if game.hands[1:]:
            usual = game.numbers
        elif not (is_marked or first.is_kept or first.is_told_to_start):
            game.numbers = "results"
        yield game


def _is_label(title: str) -> bool:
    """Such as "Game 2", which leaves the title above it in force."""
    return opens_with(title, Role.GAME) and not find_date(title)


def _set_partings(rows: Sequence[ScoreRow]) -> None:
    """By what the rows' labels say, and the person."""
    last: ScoreRow | None = None
    game = day = None
    for row in rows:
        own_game, own_day = game_key(row.says(Role.GAME)), day_key(row.says(Role.DATE))
        told = row.is_told_to_start if last and row.rows != last.rows else None
        is_titled = any(find_date(title) or _is_label(title) for title in row.titles)
        if not last or row.names != last.names or told:
            row.parting = Parting.NEW_GAME
        elif told is False or row.is_total:
            row.parting = Parting.NOTHING
        elif own_game not in ("", game) or (row.number == 1 and last.number):
            row.parting = Parting.NEW_GAME
        elif own_game and own_day in ("", day):
            row.parting = Parting.NOTHING
        elif own_day not in ("", day) or is_titled or row.is_first:
            counts_on = last.number and row.number == last.number + 1  # a new page, or midnight
            row.parting = Parting.GAP if counts_on else Parting.HEADING
        if not row.is_total:
            last, game, day = row, own_game or game, own_day or day


def _block(rows: Sequence[ScoreRow], until: Parting) -> list[ScoreRow]:
    """The first row, and those after it as far as such a parting, without any labelled totals."""
    following = takewhile(lambda row: row.parting < until, rows[1:])
    return [rows[0], *(row for row in following if not row.is_total and any(row.scores))]


def _begin(game: Draft, block: list[ScoreRow], choices: Choices, usual: str) -> None:
    """Takes its numbers for points or totals, if either adds up, and finds its target."""
    first, points = game.first, [row.scores for row in block]
    hands, unbroken = points[:1], len(_block(block, Parting.GAP))
    is_result = first.is_total or looks_finished(first.scores) or choices.numbers == "results"
    if any(first.scores) and not is_result:
        ways = {"points": points, "totals": steps_of(points)}
        fits = {way: fit_of(rows) for way, rows in ways.items()}
        way = choices.numbers or max(ways, key=lambda way: (fits[way][:2], way == usual))
        sure, near, values = fits[way]
        is_miscounted = 2 * near > len(block) and max(map(max, ways[way])) > 9
        belongs = unbroken > 1 or nearly_a_hand(first.scores, values)
        if belongs and (3 * sure >= len(block) or is_miscounted):
            game.numbers, game.values = way, values
            hands = [row for row in ways[way][:unbroken] if nearly_a_hand(row, values)]
            if block[1:] and fits["points"] == fits["totals"] and not (usual or choices.numbers):
                said = "the numbers could be points or running totals."
                game.issues.append(first.issue(said, "numbers"))
    # A column's target counts. A title's does only if the scores bear it out, by ending there.
    targets = [choices.target, number_in(first.says(Role.TARGET))]
    for target in filter(None, map(number_in, map(target_in, game.titles))):
        if looks_finished(first.scores, target) if game.is_result else _ends(hands, target):
            targets.append(target)
    game.target = next(filter(RULES["target"].takes, filter(None, targets)), USUAL.target)


def _reached(hands: Sequence[Scores], target: int) -> list[bool]:
    """After each hand, whether someone is at the target."""
    return [max(totals) >= target for totals in accumulate(map(as_added, hands), plus)]


def _ends(hands: Sequence[Scores], target: int) -> bool:
    """Whether the last hand is the one that reaches the target."""
    reached = _reached(hands, target)
    return any(reached) and not any(reached[:-1])


def _take_row(game: Draft, ahead: Sequence[ScoreRow], gaps: str | None) -> bool:
    """Puts the next row in the game and gives True, unless the game ends before it.

    Under the hands 4, 13, 9 and 0, 22, 4:

        4, 35, 13      is taken as its totals
        1, 15, 8       is taken as a hand, though miscounted, since the game is still open
    """
    row, count = ahead[0], len(game.hands)
    if game.is_result or row.parting is Parting.NEW_GAME:
        return False
    if not row.is_kept and _sums_up(game, ahead):
        game.totals.setdefault(count, row)
        return True
    scores = game.scored(row)
    is_unread = any(number_in(c) is None and any(map(str.isdigit, c)) for c in row.cells)
    if not (any(scores) or row.parting or is_unread):
        return True  # a row that was filled in ahead, and is no hand
    is_open = not (max(game.added) >= game.target or count in game.totals or row.parting)
    is_joined = row.is_told_to_start is False
    if is_joined or row.is_total:
        goes_on = is_joined
    elif game.numbers == "totals":
        goes_on = _totals_go_on(game, row, scores, is_open or row.is_kept)
        goes_on = goes_on and not (row.parting and gaps == "new-game")
    elif not is_open and (
        nearly_a_hand(scores, game.values) or row.number or row.is_kept or penalty_in(row)
    ):
        goes_on = _points_go_on(game, _block(ahead, Parting.GAP), gaps)
    else:
        goes_on = is_open
    if goes_on:
        game.add(row, scores)
    return goes_on


def penalty_in(row: ScoreRow) -> str:
    """The words before its scores that call it one, if any do."""
    before = () if row.table.names_at else row.line.cells[: row.columns[0]]
    return next(filter(PENALTY.search, before), "")


def _totals_go_on(game: Draft, row: ScoreRow, scores: Scores, is_expected: bool) -> bool:
    """Whether running totals are a hand on from the last, or at least have not started again."""
    if could_be_hand(scores, game.values) or any(
        could_be_hand(with_reset(game.sums, scores, game.target, to), game.values)
        for to in ("half", "zero")
    ):
        return True
    is_first_hand = nearly_a_hand(row.scores, game.values) or not any(row.scores)
    starts_again = is_first_hand and sum(row.scores) <= sum(game.sums) - HAND_POINTS
    return not starts_again and (is_expected or nearly_a_hand(scores, game.values))


def _sums_up(game: Draft, ahead: Sequence[ScoreRow]) -> bool:
    """Whether the next row is the game's totals so far, give or take some slips."""
    row, *following = ahead[:3]
    if not row.is_total and (game.numbers == "totals" or len(game.hands) in game.totals):
        return False
    slips = min(([*map(abs, minus(row.scores, own))] for own in (game.sums, game.added)), key=sum)
    is_near = 2 * slips.count(0) >= len(slips) or 5 * sum(slips) < sum(row.scores)
    if row.is_total:  # which may have a moon scored the other way
        return is_near or not any(slip % HAND_POINTS for slip in slips)
    if game.hands[1:]:
        return not any(slips) or (is_near and not nearly_a_hand(row.scores, game.values))
    # Under the first hand, the same numbers again are a total only if such rows go on.
    go_on = following[1:] and following[1].scores == plus(row.scores, as_added(following[0].scores))
    return is_near and bool(go_on or (game.first.number and not row.number))


def _points_go_on(game: Draft, block: list[ScoreRow], answer: str | None) -> bool:
    """After a gap, a heading, totals or the target. The hands that follow tell, or else it asks.

    With a game on 60, 30, 14 and then an empty row, hands that would by themselves make:

        45, 4, 3       go on with it, since they are no whole game
        9, 101, 20     are a new game, or raise an issue if their last hand would end this one too
    """
    row, count = block[0], len(game.hands)
    if row.parting is Parting.GAP and answer:
        return answer == "same-game"
    rest = [each.scores for each in block if nearly_a_hand(each.scores, game.values)]
    are_a_game = any(_reached(rest, game.target))
    end_this_one = _ends([game.added, *rest], game.target)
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
    if is_unclear and not (answer or game.issues):
        game.issues.append(row.issue("this could be a new game or the same one.", "gaps"))
    return answer != "new-game" if is_unclear else goes_on
