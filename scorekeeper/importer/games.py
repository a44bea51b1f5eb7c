"""A draft made into a game: who was at the table, and what the sheet states about it.

None of that has a checksum, so each thing is taken where it is plain, or else asked or named.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from scorekeeper.formats.cells import (
    ERROR,
    UNSAVED,
    column_name,
    is_blank,
    is_words,
    number_in,
    quoted,
)
from scorekeeper.formats.parsed import (
    LEAVE_OUT,
    MAX_SCORE,
    ImportIssue,
    ParsedGame,
    Source,
)
from scorekeeper.hearts.checks import check_seated
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS, MIN_SEATS, HouseRules
from scorekeeper.hearts.sheet import lowest
from scorekeeper.importer.choices import Choices, Role
from scorekeeper.importer.dates import Calendar, find_date
from scorekeeper.importer.hands import minus
from scorekeeper.importer.scoring import Stays, best_scoring, evened, with_every_hand_counted
from scorekeeper.importer.splitting import Draft
from scorekeeper.importer.tables import MISSING, ScoreRow
from scorekeeper.importer.words import MOON, is_absent, note_in, target_in
from scorekeeper.language import listed
from scorekeeper.model import (
    MAX_HANDS,
    MAX_NOTE,
    Game,
    Player,
    check_table,
    clean_name,
    clean_note,
    new_id,
    search_key,
)

_NUMBERS_IN_WORDS = {"points": "points", "totals": "running totals", "results": "final scores"}
_HANDS_NOBODY_DUCKS = 5


def unreadable_cells(row: ScoreRow) -> Iterator[ImportIssue]:
    for seat, cell in enumerate(row.cells):
        number = number_in(cell)
        is_mark = is_blank(cell) or cell == MISSING or is_absent(cell) or MOON.fullmatch(cell)
        if is_mark or (number is not None and abs(number) <= MAX_SCORE):
            continue
        place = f"{column_name(row.columns[seat])}{row.rows[seat]}"
        if cell == UNSAVED:
            said = (
                f"the formula in {place} has no saved result. Open the workbook and save it again."
            )
        elif ERROR.fullmatch(cell):
            said = f"cell {place} holds the error {cell} in place of a score."
        else:
            fault = "no score in Hearts" if number else "not a whole number"
            said = f"{quoted(cell)} under {quoted(row.names[seat])} is {fault}."
        yield row.issue(said, "cell", seat)


def parsed_game(
    draft: Draft, calendar: Calendar, choices: Choices
) -> ParsedGame | list[ImportIssue]:
    """The game or, if none can be made of the draft, the issues that say why."""
    first = draft.first
    if issues := [issue for row in draft.rows for issue in unreadable_cells(row)]:
        return issues
    stays = _stays(draft, choices.zeros)
    if not MIN_SEATS <= len(stays) <= MAX_SEATS:
        who = listed(quoted(first.names[seat]) for seat in stays)
        text = f"Hearts needs {MIN_SEATS} to {MAX_SEATS} players, not {len(stays)} ({who})."
        return [first.issue(text, LEAVE_OUT)]
    for seat, stay in stays.items():
        for row in draft.hands[stay.start : stay.stop]:
            if row.cells[seat] == MISSING:
                text = f"hand {row.number} has no row for {quoted(row.names[seat])}."
                return [
                    row.issue(f"{text} Check that name’s spelling, its game and its date.", "cell")
                ]
    try:
        return _game(draft, stays, _day(draft, calendar), choices)
    except Refusal as refusal:
        return [first.issue(refusal.message, "dates" if refusal.field == "dates" else "cell")]


def _game(draft: Draft, stays: Stays, day: date | None, choices: Choices) -> ParsedGame:
    first, target, remarks = draft.first, draft.target, draft.remarks
    names = tuple(_mended(first.names[seat]) for seat in stays)
    check_table(names)
    players = tuple(Player("", name) for name in names)
    game = Game(new_id(), players, HouseRules(target), day=day, note=_note(draft))
    for cell in (*draft.cells_under(Role.TARGET), *filter(None, map(target_in, draft.titles))):
        why = "as the file says" if number_in(cell) == target else f"not {quoted(cell)}"
        remarks.append(f"It is taken as played to {target}, {why}.")
    if draft.is_result:
        rows, off = [tuple(first.scores[seat] for seat in stays)], (0,) * len(names)
        game = game.with_result(rows[0])
    elif len(draft.hands) > MAX_HANDS:
        raise Refusal(f"a game holds at most {MAX_HANDS} hands. Part it into several.")
    else:
        scoring = best_scoring(game, draft, stays, choices)
        off = scoring.off
        game, assumed = with_every_hand_counted(evened(scoring.game, off))
        if game.seat_changes:
            check_seated(game.sheet, names)
        remarks += _skipped_numbers(draft) + scoring.remarks + assumed
        draft.issues += scoring.issues
        as_steps = draft.numbers == "totals"  # which differ only where a total was cut
        rows = [minus(r.totals, r.before) if as_steps else r.scores for r in game.sheet.hands]
    if why := _why_ended(game, draft):
        game = replace(game, called=True)
        remarks.append(why)
    line_ids = tuple(line.id for line in game.hand_lines or game.lines)
    source = Source(names, day, game.rules, tuple(rows), line_ids, off)
    read_as = _NUMBERS_IN_WORDS[draft.numbers]
    return ParsedGame(game, first.where, read_as, tuple(remarks), tuple(draft.issues), source)


def _mended(name: str) -> str:
    """Undoes UTF-8 having been opened as Windows-1252 and saved again, which makes ë into Ã«."""
    try:
        return clean_name(name.encode("cp1252").decode())
    except UnicodeError:
        return clean_name(name)


def _stays(draft: Draft, answer: str | None) -> Stays:
    """Who played, and in which hands. The lowest total wins, so a wrong 0 makes a wrong winner."""
    hands, names, every = draft.hands, draft.first.names, range(len(draft.hands))
    least = 1 if draft.is_result else _HANDS_NOBODY_DUCKS
    columns = [*zip(*(row.cells for row in hands), strict=True)]
    spans = [_span(number_in(c) is not None or MOON.fullmatch(c) for c in own) for own in columns]
    # A sheet that writes out its zeros means something else by a blank.
    inside = [own[at] for own, span in zip(columns, spans, strict=True) for at in span]
    blank_is_away = ("0" in inside or draft.numbers == "totals") and not any(map(is_blank, inside))
    winners = seats_named(" ".join(draft.cells_under(Role.WINNER)), names)
    stays = {}
    for seat, stay in enumerate(spans):
        name, scoring = quoted(names[seat]), _span(row[seat] for row in draft.scores)
        is_away = len(every) - len(stay) >= (1 if blank_is_away else least)
        if not stay and (is_away or len(names) > MAX_SEATS or all(map(is_absent, columns[seat]))):
            continue
        if not stay or 2 * sum(map(is_absent, columns[seat][stay.start : stay.stop])) > len(every):
            draft.remarks.append(f"{name} is taken as playing, with 0 where no score is written.")
        if not is_away:  # then only zeros make it unclear, by someone who would have won
            is_passed_over = winners and draft.sums[seat] < draft.sums[winners[0]]
            is_unclear = (is_passed_over or not scoring) and len(every) - scoring.stop >= least
            stay = range(scoring.stop) if is_unclear else every
        if answer == "scored" or sum(map(bool, spans)) <= MIN_SEATS:
            stay = every
        if stay != every:
            when = f"before hand {stay.start + 1}" if stay.start else f"after hand {stay.stop}"
            text = f"{name} scores nothing {when if stay else 'in this game'}"
            if answer:
                start = ", and as joining on 0" if stay.start else ""
                draft.remarks.append(f"{text}: taken as not at the table{start}.")
            else:
                row = hands[0 if stay.start else stay.stop]
                draft.issues.append(
                    row.issue(f"{text}, and may not have been there.", "zeros", seat)
                )
        if stay:
            stays[seat] = stay
    return stays


def _span(flags: Iterable[object]) -> range:
    """From the first that is true to the last."""
    places = [at for at, flag in enumerate(flags) if flag]
    return range(places[0], places[-1] + 1) if places else range(0)


def _day(draft: Draft, calendar: Calendar) -> date | None:
    told, top = draft.first.table.mends.days, min(draft.first.rows)
    if top in told:
        return told[top]
    day = calendar.day(draft.date)
    if draft.date and day is None:
        draft.remarks.append(f"It stays undated, as {quoted(draft.date)} is not a whole date.")
    elif day and day > date.today() + timedelta(days=1):
        draft.remarks.append("Its date is still to come, and may be mistyped.")
    return day


def _note(draft: Draft) -> str:
    own = [title for row in draft.rows for title in row.titles if is_words(title)]
    titles = map(note_in, (*filter(find_date, draft.titles), *own))
    words = [] if find_date(draft.date) else filter(is_words, draft.cells_under(Role.DATE))
    note = "\n".join(dict.fromkeys(filter(None, [*titles, *words, *draft.cells_under(Role.NOTE)])))
    return clean_note(note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 1] + "…")


def _skipped_numbers(draft: Draft) -> list[str]:
    return [
        f"The hands’ numbers go from {one.number} to {other.number} at {other.where}."
        for one, other in pairwise(draft.hands)
        if one.number is not None and other.number not in (None, one.number + 1)
    ][:3]


def seats_named(text: str, names: Sequence[str]) -> tuple[int, ...]:
    """The players whom a text names, each as whole words. "Mary Ann" doesn't name Ann."""
    rest, seats = search_key(text), []
    for seat in sorted(range(len(names)), key=lambda seat: -len(names[seat])):
        rest, times = re.subn(rf"(?<!\w){re.escape(search_key(names[seat]))}(?!\w)", " ", rest)
        if times:
            seats.append(seat)
    return tuple(sorted(seats))


def _why_ended(game: Game, draft: Draft) -> str:
    """If it is to end after its last hand, though the rules would have it go on."""
    sheet, stated = game.sheet, draft.cells_under(Role.WINNER)
    if any(seats_named(text, game.names) != lowest(sheet.totals, sheet.seated) for text in stated):
        said = listed(map(quoted, stated))
        draft.remarks.append(f"The lowest total wins, so {said} as the winner is ignored.")
    elif stated and not sheet.over:
        return "The file names a winner, so the game is taken to have ended there."
    return "It ends in a tie for lowest, so the win is shared." if sheet.playing_off else ""
