"""A day, a year or any range of dates: its ranking, and who leads it or won it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from itertools import groupby

from scorekeeper.hearts.sheet import places
from scorekeeper.model import Listing
from scorekeeper.stats import records
from scorekeeper.stats.career import Career
from scorekeeper.stats.rating import Ratings
from scorekeeper.stats.standings import Standing, standings
from scorekeeper.wording.scores import listed

NIGHT_ENDS = timedelta(hours=6)  # after midnight
SEASONS_KEPT = 6


def is_tonight(day: date) -> bool:
    clock = datetime.now()
    return day in (clock.date(), (clock - NIGHT_ENDS).date())


def open_year() -> int:
    """The first that is not finished. New Year's Eve lasts as long as any other night."""
    return (datetime.now() - NIGHT_ENDS).year


def _leaders(table: Sequence[Standing]) -> list[Standing]:
    return [standing for standing in table if standing.rank == 1]


class Day:
    def __init__(self, day: date, games: Sequence[Listing], group: str | None = None) -> None:
        """From that day's games, oldest first."""
        own = [game for game in games if group in (None, game.group)]
        self.date, self.group = day, group
        self.finished = [game for game in own if game.summary.winners]
        self.running = [game for game in own if not game.summary.winners]
        self.standings = standings(self.finished)

    @property
    def headline(self) -> str:
        first = [standing.player.name for standing in _leaders(self.standings)]
        if not first:
            return "No game has finished"
        if is_tonight(self.date) and any(game.summary.hands for game in self.running):
            return f"{listed(first)} {'leads' if len(first) == 1 else 'lead'} tonight"
        return f"{listed(first)} {'wins' if len(first) == 1 else 'share'} the day"

    @property
    def moons(self) -> str:
        shot = [f"{each.player.name} {each.moons}" for each in self.standings if each.moons]
        return f"Moons: {', '.join(shot)}." if shot else ""

    @property
    def leavers(self) -> str:
        names = dict.fromkeys(g.names[seat] for g in self.finished for seat in g.summary.left)
        if not names:
            return ""
        return f"{listed(names)} left during a game, which counts for those who stayed."


class Season:
    def __init__(self, games: Sequence[Listing]) -> None:
        """From finished games, oldest first."""
        self.games = games
        self.standings = standings(games)
        self.leaders = _leaders(self.standings)
        self.by_id = {standing.player.id: standing for standing in self.standings}
        self.careers = {each.player.id: Career(each.finishes) for each in self.standings}
        ratings = Ratings()
        for game in games:
            seated = game.seated
            ids = [game.players[seat].id for seat in seated]
            rated = ratings.after(ids, places([game.summary.totals[seat] for seat in seated]))
            for player_id, rating in zip(ids, rated, strict=True):
                self.by_id[player_id].ratings.append(rating)

    @cached_property
    def last_moon(self) -> records.Record | None:
        return records.last_moon(self.games)

    @cached_property
    def most_moons(self) -> records.Record | None:
        return records.best(max, ((s.moons, s.player, None) for s in self.standings if s.moons))

    @cached_property
    def longest_streak(self) -> records.Record | None:
        streaks = (career.longest_streak for career in self.careers.values())
        return records.best(max, ((len(run), run[0].player, None) for run in streaks if run[1:]))

    @cached_property
    def kinds(self) -> list[records.Kind]:
        return records.by_kind(self.games)


@dataclass(frozen=True)
class Year:
    number: int
    leaders: list[Standing]


class Archive:
    """Every finished game, oldest first. What has been worked out from them is kept."""

    def __init__(self, games: Sequence[Listing]) -> None:
        self._games = games
        self.season = lru_cache(SEASONS_KEPT)(self._season)
        self.years = lru_cache(SEASONS_KEPT)(self._years)

    def _season(self, group: str | None, since: date | None, until: date | None) -> Season:
        """Undated games count only where no date is asked for."""
        games = [game for game in self._games if group in (None, game.group)]
        if since or until:
            first, last = since or date.min, until or date.max
            games = [game for game in games if game.day and first <= game.day <= last]
        return Season(games)

    def _years(self, group: str | None) -> list[Year]:
        """Those with a game, latest first."""
        games = (game for game in self._games if group in (None, game.group))
        by_year = groupby(games, lambda game: game.day and game.day.year)
        return [Year(year, _leaders(standings(list(own)))) for year, own in by_year if year][::-1]

    def champions(self, group: str | None) -> list[Year]:
        first_open = open_year()
        return [year for year in self.years(group) if year.number < first_open]
