"""A new game: its table, the game that it follows, and the one that another phone began for it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from scorekeeper.actions.editing import Edit, Operation, save, write
from scorekeeper.actions.stories import goes_on_from, story
from scorekeeper.actions.two_sheets import Choice, Question, in_seats_of
from scorekeeper.hearts.entries import Adjustment
from scorekeeper.hearts.passing import fitted
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.language import _
from scorekeeper.model import STARTING_TOTAL, Game, Line, Player, check_table, new_id, night_at, now
from scorekeeper.store import games, journal
from scorekeeper.store.connection import Db

LONGEST_BREAK = timedelta(hours=4)  # between two games of one night
LONGEST_GAME = timedelta(hours=12)
STILL_IN_PLAY = timedelta(minutes=15)  # after an unfinished game's last line
SEARCHED = timedelta(days=2)  # either side of a start, for the same game entered later from paper


def new_game(
    players: Sequence[Player], rules: HouseRules, dealer: int, totals: Sequence[int] = ()
) -> Game:
    """A table as it sits down, for a `start` operation to begin."""
    check_table([player.name for player in players])
    if dealer not in range(len(players)):
        raise Refusal(_("Choose one of the players."), "dealer")
    lines = []
    for seat, total in enumerate(totals):
        if total >= rules.target:
            name, target = players[seat].name, rules.target
            raise Refusal(_("%(name)s must start below %(target)s.", name=name, target=target))
        if total:
            lines.append(Line(new_id(), Adjustment(seat, total, STARTING_TOTAL), now()))
    return Game(new_id(), tuple(players), rules, tuple(lines), dealer)


def table_after(game: Game) -> tuple[list[Player], int]:
    """Those who are at the table, and which of them deals next."""
    present = game.sheet.present
    dealer = fitted(game.sheet.upcoming, game.rules.passing, present, ()).dealer
    return [game.players[seat] for seat in present], present.index(dealer)


def believable_day(given: date | None, reckoned: date) -> date:
    """A phone's date, unless it is further from the computer's than another time zone could be."""
    return given if given and abs(given - reckoned) <= timedelta(days=1) else reckoned


def next_game(db: Db, game: Game | None) -> Game | None:
    """The game that the table went on to, unless that has been deleted."""
    following = games.find(db, game.next_game_id) if game and game.next_game_id else None
    return following if following and not following.binned else None


def stored_id(db: Db, game_id: str) -> str:
    """A game begun on a phone has the id of its start, whose receipt says what it became."""
    receipt = journal.receipt(db, game_id)
    return receipt.game_id if receipt else game_id


def add(db: Db, game: Game, start: Operation) -> Game:
    """Stores a new game. If its table has come from another, phones on that one are led here."""
    old = _previous(db, start) or _just_finished(db, game)
    if old and old.started_at and _is_soon_after(old, game):
        night = night_at(old.started_at.astimezone())
        if old.day == night and game.day == night + timedelta(days=1):
            game = replace(game, day=night)  # a night keeps its date past midnight
    game = save(db, game, None)
    if old and _share_staying(old, game) >= 1 / 2:
        write(db, Edit(replace(old, next_game_id=game.id), _("Next game started")), old)
    return game


def same_table(one: Game, other: Game) -> bool:
    """Whether the same people began both, on the same totals and by the same rules."""
    return one.rules == other.rules and _starters(one) == _starters(other)


def twin_of(
    db: Db, mine: Game, start: Operation, from_phone: bool
) -> tuple[Game | None, Choice | Question]:
    """The stored game that another phone may have begun for this one, and which sheet to take."""
    previous = _previous(db, start)
    rematch = next_game(db, previous)
    candidates = [rematch] if rematch else []
    # The games that the phone had as this one began, and whether each was then well under way.
    given = start.fields.maybe("held", dict) or {}
    held = {stored_id(db, game_id): bool(under_way) for game_id, under_way in given.items()}
    if from_phone and mine.started_at:
        near = games.begun_near(db, mine.started_at, SEARCHED)
        candidates += filter(None, (games.find(db, each) for each in near if not held.get(each)))
    doubtful = None
    for game in candidates:
        if game.binned or game == previous or _starters(game).keys() != _starters(mine).keys():
            continue
        own = in_seats_of(game, mine)
        shorter, longer = sorted((own, game), key=lambda each: len(story(each)))
        at_once = _played_at_once(game, mine)
        is_joined = game == rematch and (at_once or not (shorter.hand_lines or game.sheet.over))
        is_one = is_joined or len(shorter.hand_lines) >= 2
        if is_one and game.rules == mine.rules and goes_on_from(story(longer), story(shorter)):
            return game, Choice.MINE if longer is own else Choice.THEIRS
        if from_phone and at_once and game.id not in held:
            doubtful = doubtful or game
    return doubtful, Question("game", mine, doubtful) if doubtful else Choice.MINE


def _previous(db: Db, start: Operation) -> Game | None:
    follows = start.fields.maybe("follows", str)
    return games.find(db, stored_id(db, follows)) if follows else None


def _just_finished(db: Db, game: Game) -> Game | None:
    """The game that most of this table has come from, if they have not gone on to another."""
    near = games.begun_near(db, game.started_at, LONGEST_GAME) if game.started_at else []
    for old in filter(None, (games.find(db, each) for each in reversed(near))):
        if not old.binned and _share_staying(old, game) > 1 / 2:
            is_free = old.sheet.over and not next_game(db, old)
            return old if is_free and _is_soon_after(old, game) else None
    return None


def _share_staying(old: Game, game: Game) -> float:
    seated = {player.id for player in table_after(old)[0]}
    return len(seated & {player.id for player in game.players}) / len(seated)


def _is_soon_after(old: Game, game: Game) -> bool:
    if not (old.started_at and game.started_at):
        return False
    return old.started_at <= game.started_at <= _last_played(old) + LONGEST_BREAK


def _starters(game: Game) -> dict[str, int]:
    """Each one's id, with the total that they began on."""
    totals = game.sheet_of(line.entry for line in game.starting_lines).totals
    return {game.players[seat].id: totals[seat] for seat in game.sheet.starters}


def _last_played(game: Game) -> datetime:
    return max(at for at in (game.started_at, *(line.at for line in game.lines)) if at)


def _played_at_once(stored: Game, mine: Game) -> bool:
    """The same people can't play two games at once, though they can soon after one has ended."""
    if not (stored.started_at and mine.started_at):
        return False
    first = stored if stored.started_at <= mine.started_at else mine
    in_play_until = _last_played(first) + (timedelta() if first.sheet.over else STILL_IN_PLAY)
    return max(stored.started_at, mine.started_at) < in_play_until
