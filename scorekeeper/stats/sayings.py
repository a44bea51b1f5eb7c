"""What a table is told of its own history: what a win would mean, and what a game meant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice, takewhile
from typing import NamedTuple

from scorekeeper.hearts.rules import HouseRules
from scorekeeper.language import _, listed, ngettext, percent
from scorekeeper.model import Game, Listing
from scorekeeper.stats.chances import long_odds
from scorekeeper.stats.records import played_in_full, scoring_rules
from scorekeeper.stats.season import is_tonight
from scorekeeper.stats.summary import summarise
from scorekeeper.wording.scores import before_figures, labelled

ROUND_NUMBERS = (10, 25, 50)  # of wins, and then every hundredth
MOST_MILESTONES = 2
MOST_LEVEL = 3  # for it to be news
GAMES_FOR_A_RECORD = 10


class Played(NamedTuple):
    """What the sayings need of a game. People are their names, which no two players share."""

    id: str
    day: date | None
    group: str | None
    table: tuple[str, ...]  # those who were there at the end
    winners: tuple[str, ...]
    shooters: tuple[str, ...]
    winning_score: int | None  # None unless it was played in full
    rules: HouseRules | None  # those that score. A bare result's are not known.

    @classmethod
    def of(cls, game: Listing) -> "Played":
        names, summary = game.names, game.summary
        is_whole = summary.winners and played_in_full(game)
        return cls(
            game.id,
            game.day,
            game.group,
            table=tuple(names[seat] for seat in game.seated),
            winners=tuple(names[seat] for seat in summary.winners),
            shooters=tuple(name for name, shot in zip(names, summary.moons, strict=True) if shot),
            winning_score=summary.totals[summary.winners[0]] if is_whole else None,
            rules=None if summary.result_only else scoring_rules(game.rules),
        )


@dataclass(frozen=True)
class Sayings:
    stakes: str = ""
    milestones: tuple[str, ...] = ()
    tally: str = ""


def has_sayings(game: Game) -> bool:
    """Only before the first hand and on the result, so no other hand waits for the history."""
    return not game.binned and (game.sheet.over or not game.sheet.hands)


def sayings(game: Game, finished: Sequence[Played]) -> Sayings:
    """As of that game, from the finished games of every group, oldest first."""
    this, earlier = _with_earlier(game, finished)
    if not this.winners:
        return Sayings(stakes=next(_stakes(this, earlier), ""))
    milestones = chain(_milestones(this, earlier), against_the_odds(game))
    return Sayings(
        milestones=tuple(islice(milestones, MOST_MILESTONES)), tally=_tally(this, earlier)
    )


def tally(game: Game, finished: Sequence[Played]) -> str:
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


def _with_earlier(game: Game, finished: Sequence[Played]) -> tuple[Played, list[Played]]:
    """A game in no group is set against all games, as the standings with no group are."""
    players, summary = game.as_played.players, summarise(game)
    this = Played.of(Listing(game.id, game.day, "", players, game.rules, summary, game.group))
    day, earlier = this.day or date.min, []
    for other in finished:
        if other.id == this.id or (other.day and other.day > day):
            break
        if this.group in (None, other.group):
            earlier.append(other)
    return this, earlier


def _stakes(this: Played, earlier: Sequence[Played]) -> Iterator[str]:
    """The best first."""
    wins = _wins(earlier)
    for name in sorted(this.table, key=lambda name: -wins[name]):
        if _is_round(wins[name] + 1):
            yield _("A win would be %(name)s’s %(count)sth", name=name, count=wins[name] + 1)

    year = _wins_that_year(this, earlier)
    most, first = _most_wins(year)
    if first[1:] and (level := [name for name in this.table if name in first]):
        yield _("A win puts %(name)s first this year", name=listed(level, "or"))
    # Without a win of their own, it would be said of the whole table.
    if most > 1 and (close := [name for name in this.table if year[name] == most - 1]):
        yield _(
            "A win puts %(name)s level with %(leaders)s this year",
            name=listed(close, "or"),
            leaders=listed(first),
        )

    streak, name = max((_streak(name, earlier), name) for name in this.table)
    if streak > 1:
        yield _("%(name)s has won %(count)s in a row", name=name, count=streak)

    table = set(this.table)
    for game in reversed(earlier):
        if table == set(game.table):
            yield ngettext(
                "%(names)s won last time",
                "%(names)s shared the win last time",
                len(game.winners),
                names=listed(game.winners),
            )


def _milestones(this: Played, earlier: Sequence[Played]) -> Iterator[str]:
    """The best first."""
    wins = _wins(earlier)
    for name in this.winners:
        if _is_round(wins[name] + 1):
            yield _("%(name)s’s %(count)sth win", name=name, count=wins[name] + 1)
    if new := [name for name in this.winners if not wins[name]]:
        yield ngettext(
            "%(names)s’s first win", "First wins for %(names)s", len(new), names=listed(new)
        )

    scores = _winning_scores_like(this, earlier)
    is_enough = len(scores) + 1 >= GAMES_FOR_A_RECORD
    if is_enough and this.winning_score is not None and this.winning_score < min(scores):
        yield _("The lowest winning score so far: %(total)s", total=this.winning_score)

    year = _wins_that_year(this, earlier)
    were_first, first = _most_wins(year)[1], _most_wins(year + Counter(this.winners))[1]
    if were_first and first != were_first and len(first) <= MOST_LEVEL:
        yield ngettext(
            "%(names)s now has the most wins of the year",
            "%(names)s are now level for the year",
            len(first),
            names=listed(first),
        )

    for name in this.winners:
        if (streak := _streak(name, earlier) + 1) >= 3:
            yield _("%(name)s has won %(count)s in a row", name=name, count=streak)

    for name in this.shooters:
        if not any(name in game.shooters for game in earlier):
            yield _("%(name)s’s first moon on record", name=name)


def _tally(this: Played, earlier: Sequence[Played]) -> str:
    that_night = takewhile(lambda game: game.day == this.day, reversed(earlier))
    before = [game for game in that_night if set(game.table) & set(this.table)]
    wins = [each for each in _wins([this, *before]).most_common() if each[0] in this.table]
    if not (this.day and before and wins):
        return ""
    said = ", ".join(f"{before_figures(name)} {won}" for name, won in wins)
    return labelled(_("Tonight") if is_tonight(this.day) else _("That day"), said)


def _is_round(wins: int) -> bool:
    return wins in ROUND_NUMBERS or wins % 100 == 0


def _wins(games: Sequence[Played]) -> Counter[str]:
    return Counter(chain.from_iterable([game.winners for game in games]))


def _wins_that_year(this: Played, earlier: Sequence[Played]) -> Counter[str]:
    year = this.day and this.day.year
    return _wins([*takewhile(lambda game: game.day and game.day.year == year, reversed(earlier))])


def _most_wins(wins: Counter[str]) -> tuple[int, list[str]]:
    most = max(wins.values(), default=0)
    return most, sorted(name for name in wins if wins[name] == most)


def _streak(name: str, earlier: Sequence[Played]) -> int:
    """How many of their own latest games they won."""
    own = (game for game in reversed(earlier) if name in game.table)
    return len([*takewhile(lambda game: name in game.winners, own)])


def _winning_scores_like(this: Played, earlier: Sequence[Played]) -> list[int]:
    """Of the games of its kind, as the records have it."""
    return [
        game.winning_score
        for game in earlier
        if game.winning_score is not None
        and len(game.table) == len(this.table)
        and (this.rules is None or game.rules in (None, this.rules))
    ]
