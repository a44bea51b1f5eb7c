"""A day, a year or any range of dates: its ranking, and who leads it or won it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import groupby

from scorekeeper.language import _, listed, ngettext
from scorekeeper.model import Listing, night_at
from scorekeeper.stats import records
from scorekeeper.stats.career import Career
from scorekeeper.stats.rating import Ratings
from scorekeeper.stats.records import best
from scorekeeper.stats.standings import Standing, finishes, standings

SEASONS_KEPT = 6


def is_tonight(day: date) -> bool:
    clock = datetime.now()
    return day in (clock.date(), night_at(clock))


def open_year() -> int:
    """The first that is not finished. New Year's Eve lasts as long as any other night."""
    return night_at(datetime.now()).year


def _in_group(games: Sequence[Listing], group: str | None) -> list[Listing]:
    return [game for game in games if group in (None, game.group)]


@dataclass
class Ranking:
    """Of finished games, oldest first. It is worked out when it is first asked for."""

    games: Sequence[Listing]

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.games)

    @cached_property
    def moons(self) -> dict[str, records.Moons]:
        return records.moons_by_player(self.games)

    @property
    def leaders(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.rank == 1]

    @property
    def leading_names(self) -> list[str]:
        return [standing.player.name for standing in self.leaders]

    @property
    def headline(self) -> str:
        if not (names := self.leading_names):
            return _("No game has finished")
        return ngettext(
            "%(names)s is ahead", "%(names)s are ahead", len(names), names=listed(names)
        )


class Day(Ranking):
    def __init__(self, day: date, games: Sequence[Listing], group: str | None = None) -> None:
        """From that day's games, oldest first."""
        own = _in_group(games, group)
        self.date, self.group = day, group
        self.other_games = len(games) - len(own)
        self.games = [game for game in own if game.summary.winners]
        self.running = [game for game in own if not game.summary.winners]

    @property
    def headline(self) -> str:
        """Nobody has won a day that can still have games."""
        names = self.leading_names
        if not names or self.date >= night_at(datetime.now()):
            return super().headline
        return ngettext(
            "%(names)s wins the day", "%(names)s share the day", len(names), names=listed(names)
        )

    @property
    def leavers(self) -> str:
        names = dict.fromkeys(g.names[seat] for g in self.games for seat in g.summary.left)
        if not names:
            return ""
        return ngettext(
            "%(names)s stopped during a game, which counts for those who stayed.",
            "%(names)s stopped during games, which count for those who stayed.",
            len(names),
            names=listed(names),
        )


class Season(Ranking):
    def __init__(self, games: Sequence[Listing]) -> None:
        """With the records, the ratings, and who moved on the last day of play."""
        self.games = games
        self.by_id = {standing.player.id: standing for standing in self.standings}
        self.careers = {each.player.id: Career(each.finishes) for each in self.standings}
        self.last_moon = records.last_moon(games)
        self.most_moons = best(max, ((m.total, m.player, None) for m in self.moons.values()))
        streaks = (career.longest_streak for career in self.careers.values())
        self.longest_streak = best(max, ((len(s), s[0].player, None) for s in streaks if s[1:]))
        self.most_played = records.most_played(games)
        for before in standings([game for game in games if game.day != games[-1].day]):
            now = self.by_id[before.player.id]
            now.climbed = before.rank - now.rank
        ratings = Ratings()
        for at_table in map(finishes, games):
            ratings.add([each.player.id for each in at_table], [each.place for each in at_table])
        for standing in self.standings:
            standing.rating = ratings.of(standing.player.id)


@dataclass
class Year(Ranking):
    number: int


class Archive:
    """Every finished game, oldest first."""

    def __init__(self, games: Sequence[Listing]) -> None:
        self.games = games
        # Each walks all the games, which is too slow to repeat for every tap in the standings.
        self.season = lru_cache(SEASONS_KEPT)(self._season)
        self.years = lru_cache(SEASONS_KEPT)(self._years)

    def _season(self, group: str | None, since: date | None, until: date | None) -> Season:
        """Undated games count only where no date is asked for."""
        games = _in_group(self.games, group)
        if since or until:
            first, last = since or date.min, until or date.max
            games = [game for game in games if game.day and first <= game.day <= last]
        return Season(games)

    def _years(self, group: str | None) -> list[Year]:
        """Those with a game, latest first."""
        by_year = groupby(_in_group(self.games, group), lambda game: game.day and game.day.year)
        return [Year(list(own), year) for year, own in by_year if year][::-1]

    def champions(self, group: str | None) -> list[Year]:
        return [year for year in self.years(group) if year.number < open_year()]
