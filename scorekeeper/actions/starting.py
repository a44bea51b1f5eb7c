"""A new game: its table, the game that it follows, and the one that another phone began for it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from scorekeeper.actions.comparison import Choice, Doubt, Pairing, at_one_time
from scorekeeper.actions.editing import Edit, Operation, write
from scorekeeper.hearts.entries import Adjustment, Hand
from scorekeeper.hearts.passing import fitted
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import STARTING_TOTAL, Game, Line, Player, check_table, new_id, now
from scorekeeper.store import games, journal
from scorekeeper.store.connection import Db

LONGEST_BREAK = timedelta(hours=4)  # between two games of one night
STILL_IN_PLAY = timedelta(minutes=15)  # after an unfinished game's last line
SEARCHED = timedelta(days=2)  # either side of a start, for the same game entered later from paper


def new_game(
    players: Sequence[Player], rules: HouseRules, dealer: int, totals: Sequence[int] = ()
) -> Game:
    """A table as it sits down, for a `start` operation to begin."""
    check_table([player.name for player in players])
    if dealer not in range(len(players)):
        raise Refusal(f"The first dealer must be one of the {len(players)} players.", "dealer")
    lines = []
    for seat, total in enumerate(totals):
        if total >= rules.target:
            raise Refusal(f"{players[seat].name} must start below the target of {rules.target}.")
        if total:
            lines.append(Line(new_id(), Adjustment(seat, total, STARTING_TOTAL), now()))
    return Game(new_id(), tuple(players), rules, tuple(lines), dealer)


def table_after(game: Game) -> tuple[list[Player], int]:
    """Those who are at the table, and which of them deals next."""
    present = game.sheet.present
    dealer = fitted(game.sheet.upcoming, game.rules.passing, present, ()).dealer
    return [game.players[seat] for seat in present], present.index(dealer)


def night_of(old: Game | None, today: date) -> date:
    """The date for the game after `old`, which past midnight is still that game's."""
    if old is None or old.day != today - timedelta(days=1):
        return today
    times = [at for at in (old.started_at, *(line.at for line in old.lines)) if at]
    return old.day if old.day and times and now() - max(times) <= LONGEST_BREAK else today


def next_game(db: Db, game: Game | None) -> Game | None:
    """The game that the table went on to, unless that has been deleted."""
    following = games.find(db, game.next_game_id) if game and game.next_game_id else None
    return following if following and not following.binned else None


def stored_id(db: Db, game_id: str) -> str:
    """A game begun on a phone has the id of its start, whose receipt says what it became."""
    receipt = journal.receipt(db, game_id)
    return receipt.game_id if receipt else game_id


def link_to_previous(db: Db, game: Game, start: Operation) -> None:
    """Points the phones on the game before to this one, if at least half of its table plays on."""
    old = _previous(db, start)
    if old is None:
        return
    seated = {player.id for player in table_after(old)[0]}
    if 2 * len(seated & {player.id for player in game.players}) >= len(seated):
        write(db, Edit(replace(old, next_game_id=game.id), "Next game started"), old)


def same_table(one: Game, other: Game) -> bool:
    """Whether the same people began both, on the same totals and by the same rules."""
    return one.rules == other.rules and _starters(one) == _starters(other)


def twin_of(
    db: Db, mine: Game, start: Operation, from_phone: bool
) -> tuple[Game | None, list[Pairing]]:
    """The stored game that seems to be this one, with the row that asks if that isn't sure."""
    previous = _previous(db, start)
    rematch = next_game(db, previous)
    if rematch and same_table(rematch, mine):
        unplayed = not rematch.hand_lines or not (mine.hand_lines or rematch.sheet.over)
        if unplayed or _hands_in_common(rematch, mine):
            return rematch, []
    if not (from_phone and mine.started_at):
        return None, []
    # The games that the phone had as this one began, and whether each was then well under way.
    given = start.fields.maybe("held", dict) or {}
    held = {stored_id(db, game_id): bool(under_way) for game_id, under_way in given.items()}
    found = []
    for game_id in games.begun_near(db, mine.started_at, SEARCHED):
        game = None if held.get(game_id) else games.find(db, game_id)
        if game is None or game == previous or _strangers(game, mine) > 1:
            continue
        # Its time alone speaks only for a game of just these people, which nobody has deleted.
        by_time = not (game.binned or _strangers(game, mine) or game_id in held)
        common = _hands_in_common(game, mine)
        if common or (by_time and _played_at_once(game, mine)):
            found.append((common, not game.binned, game))
    if not found:
        return None, []
    common, _, twin = max(reversed(found), key=lambda each: each[:2])
    if common == 2 and not _strangers(twin, mine):
        return twin, []
    likely = common or twin == rematch or not (twin.hand_lines and mine.hand_lines)
    ready = Choice.THEIRS if likely else Choice.BOTH
    return twin, [Pairing(None, None, ready, Doubt.SAME_GAME, mine.id)]


def _previous(db: Db, start: Operation) -> Game | None:
    follows = start.fields.maybe("follows", str)
    return games.find(db, stored_id(db, follows)) if follows else None


def _starters(game: Game) -> dict[str, int]:
    """Each one's id, with the total that they began on."""
    totals = game.sheet_of(line.entry for line in game.starting_lines).totals
    return {game.players[seat].id: totals[seat] for seat in game.sheet.starters}


def _strangers(one: Game, other: Game) -> int:
    """How many began one of them and not the other. One may just have been named wrongly."""
    these, those = _starters(one).keys(), _starters(other).keys()
    return max(len(these - those), len(those - these))


def _hands_in_common(stored: Game, mine: Game) -> int:
    """How many of my first two hands it has too, under the same number or at the same time."""
    shared = {player.id for player in stored.players} & {player.id for player in mine.players}

    def taken(game: Game, line: Line) -> object:
        if not isinstance(line.entry, Hand):
            return line.id
        points = zip(game.players, line.entry.points, strict=True)
        return {player.id: taken for player, taken in points if player.id in shared}

    def has(number: int, own: Line) -> bool:
        lines = enumerate(stored.hand_lines)
        beside = (line for at, line in lines if at == number or at_one_time(line, own))
        return any(taken(stored, line) == taken(mine, own) for line in beside)

    return sum(has(number, line) for number, line in enumerate(mine.hand_lines[:2]))


def _played_at_once(stored: Game, mine: Game) -> bool:
    """The same people can't play two games at once, though they can soon after one has ended."""
    assert stored.started_at and mine.started_at
    first = stored if stored.started_at <= mine.started_at else mine
    began, next_began = sorted((stored.started_at, mine.started_at))
    last_line = max((line.at for line in first.lines if line.at), default=began)
    return next_began < last_line + (timedelta() if first.sheet.over else STILL_IN_PLAY)
