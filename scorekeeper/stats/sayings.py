"""What a table is told of its own history: what a win would mean, and what a game meant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import chain, compress, islice, takewhile

from scorekeeper.language import _, listed, ngettext, percent
from scorekeeper.model import Game, Listing
from scorekeeper.stats.chances import long_odds
from scorekeeper.stats.records import same_kind
from scorekeeper.stats.season import is_tonight
from scorekeeper.stats.summary import summarise
from scorekeeper.wording.scores import before_figures, labelled

ROUND_NUMBERS = (10, 25, 50)  # of wins, and then every hundredth
MOST_MILESTONES = 2
MOST_LEVEL = 3  # for it to be news
GAMES_FOR_A_RECORD = 10


@dataclass(frozen=True)
class Sayings:
    stakes: str = ""
    milestones: tuple[str, ...] = ()
    tally: str = ""


def has_sayings(game: Game) -> bool:
    """Only before the first hand and on the result, so no other hand waits for the history."""
    return not game.binned and (game.sheet.over or not game.sheet.hands)


def sayings(game: Game, finished: Sequence[Listing]) -> Sayings:
    """As of that game, from the finished games of every group, oldest first."""
    this, earlier = _with_earlier(game, finished)
    if not this.summary.winners:
        return Sayings(stakes=next(_stakes(this, earlier), ""))
    milestones = chain(_milestones(this, earlier), against_the_odds(game))
    return Sayings(
        milestones=tuple(islice(milestones, MOST_MILESTONES)), tally=_tally(this, earlier)
    )


def tally(game: Game, finished: Sequence[Listing]) -> str:
    """The night's wins, from its second game on. It names only those at this table."""
    return _tally(*_with_earlier(game, finished))


def against_the_odds(game: Game) -> Iterator[str]:
    game = game.as_played
    for seat in game.sheet.winners:
        if odds := long_odds(game, seat):
            name, (chance, hand) = game.names[seat], odds
            yield _(
                "%(name)s won from a chance of %(chance)s after hand %(number)s",
                name=name,
                chance=percent(chance / 100),
                number=hand,
            )


def _with_earlier(game: Game, finished: Sequence[Listing]) -> tuple[Listing, list[Listing]]:
    """A game in no group is set against all games, as the standings with no group are."""
    players, summary = game.as_played.players, summarise(game)
    day, earlier = game.day or date.min, []
    for other in finished:
        if other.id == game.id or (other.day and other.day > day):
            break
        if game.group in (None, other.group):
            earlier.append(other)
    return Listing(game.id, game.day, "", players, game.rules, summary), earlier


def _stakes(this: Listing, earlier: Sequence[Listing]) -> Iterator[str]:
    """The best first."""
    table, wins = _table(this), _wins(earlier)
    for name in sorted(table, key=lambda name: -wins[name]):
        if _is_round(wins[name] + 1):
            yield _("A win would be %(name)s’s %(count)sth", name=name, count=wins[name] + 1)

    year = _wins_that_year(this, earlier)
    most, first = _most_wins(year)
    if first[1:] and (level := [name for name in table if name in first]):
        yield _("A win puts %(name)s first this year", name=listed(level, "or"))
    # Without a win of their own, it would be said of the whole table.
    if most > 1 and (close := [name for name in table if year[name] == most - 1]):
        yield _(
            "A win puts %(name)s level with %(leaders)s this year",
            name=listed(close, "or"),
            leaders=listed(first),
        )

    streak, name = max((wins[name] and _streak(name, earlier), name) for name in table)
    if streak > 1:
        yield _("%(name)s has won %(count)s in a row", name=name, count=streak)

    for game in reversed(earlier):
        if set(table) == set(_table(game)):
            yield ngettext(
                "%(names)s won last time",
                "%(names)s shared the win last time",
                len(game.summary.winners),
                names=listed(_wins([game])),
            )


def _milestones(this: Listing, earlier: Sequence[Listing]) -> Iterator[str]:
    """The best first."""
    winners, wins = _wins([this]), _wins(earlier)
    for name in winners:
        if _is_round(wins[name] + 1):
            yield _("%(name)s’s %(count)sth win", name=name, count=wins[name] + 1)
    if new := [name for name in winners if not wins[name]]:
        yield ngettext(
            "%(names)s’s first win", "First wins for %(names)s", len(new), names=listed(new)
        )

    if _is_lowest_win(this, earlier):
        yield _("The lowest winning score so far: %(total)s", total=_winning_score(this))

    year = _wins_that_year(this, earlier)
    were_first, first = _most_wins(year)[1], _most_wins(year + winners)[1]
    if were_first and first != were_first and len(first) <= MOST_LEVEL:
        yield ngettext(
            "%(names)s now has the most wins of the year",
            "%(names)s are now level for the year",
            len(first),
            names=listed(first),
        )

    for name in winners:
        if (streak := _streak(name, earlier) + 1) >= 3:
            yield _("%(name)s has won %(count)s in a row", name=name, count=streak)

    for name in _shooters(this):
        if not any(name in _shooters(game) for game in earlier):
            yield _("%(name)s’s first moon on record", name=name)


def _tally(this: Listing, earlier: Sequence[Listing]) -> str:
    that_night = takewhile(lambda game: game.day == this.day, reversed(earlier))
    table = set(_table(this))
    before = [game for game in that_night if table.intersection(_table(game))]
    wins = [each for each in _wins([this, *before]).most_common() if each[0] in table]
    if not (this.day and before and wins):
        return ""
    said = ", ".join(f"{before_figures(name)} {won}" for name, won in wins)
    return labelled(_("Tonight") if is_tonight(this.day) else _("That day"), said)


def _is_round(wins: int) -> bool:
    return wins in ROUND_NUMBERS or wins % 100 == 0


def _wins(games: Sequence[Listing]) -> Counter[str]:
    return Counter([game.players[seat].name for game in games for seat in game.summary.winners])


def _wins_that_year(this: Listing, earlier: Sequence[Listing]) -> Counter[str]:
    year = this.day and this.day.year
    return _wins([*takewhile(lambda game: game.day and game.day.year == year, reversed(earlier))])


def _most_wins(wins: Counter[str]) -> tuple[int, list[str]]:
    most = max(wins.values(), default=0)
    return most, sorted(name for name in wins if wins[name] == most)


def _streak(name: str, earlier: Sequence[Listing]) -> int:
    """How many of their own latest games they won."""
    own = (game for game in reversed(earlier) if name in _table(game))
    return len([*takewhile(lambda game: name in _wins([game]), own)])


def _table(game: Listing) -> list[str]:
    """Those who were there at the end. No two players share a name."""
    return [game.players[seat].name for seat in game.seated]


def _shooters(game: Listing) -> Iterator[str]:
    return compress(game.names, game.summary.moons)


def _winning_score(game: Listing) -> int:
    return game.summary.totals[game.summary.winners[0]]


def _is_lowest_win(this: Listing, earlier: Sequence[Listing]) -> bool:
    """Among enough games of its kind."""
    score, is_like = _winning_score(this), partial(same_kind, this)
    if any(is_like(game) for game in earlier if _winning_score(game) <= score):
        return False
    return any(islice(filter(is_like, [this, *earlier]), GAMES_FOR_A_RECORD - 1, None))
