"""A result as it is sent to a group: a game's, a day's or the standings. It holds no address."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorekeeper.hearts.sheet import finishing_order
from scorekeeper.model import Game
from scorekeeper.stats import recap
from scorekeeper.stats.sayings import Sayings
from scorekeeper.stats.season import Day, Season, headline
from scorekeeper.stats.standings import FIGURES, RANKED_BY, Standing, sorted_by
from scorekeeper.wording.scores import before_figures, counted, day_in_words, verdict

RANKING_COLUMNS = FIGURES["wins"].heading, FIGURES["beaten"].heading


class CardRow(NamedTuple):
    rank: int | None  # None for someone who left
    name: str
    figures: tuple[str, ...]
    in_words: str  # the row as a line of text
    won: bool
    note: str = ""  # why it has that rank, where the figures don't show it


@dataclass(frozen=True)
class Card:
    title: str
    headline: str
    detail: str
    columns: tuple[str, ...]
    rows: list[CardRow]
    remarks: list[str]
    milestones: tuple[str, ...] = ()

    def as_text(self) -> str:
        heading = f"{self.headline} {self.detail}".strip()
        rows = (row.in_words for row in self.rows)
        return "\n".join([self.title, heading, *self.milestones, *rows, *self.remarks])


def game_card(game: Game, said: Sayings) -> Card:
    sheet, rows = game.sheet, []
    for place, seat in finishing_order(sheet):
        name, total = game.names[seat], sheet.totals[seat]
        words = (
            f"{place}. {before_figures(name)} {total}" if place else f"{name} stopped on {total}"
        )
        rows.append(CardRow(place, name, (str(total),), words, seat in sheet.winners))
    after = "" if game.result_only else f"after {counted(sheet.hands_counted, 'hand')}"
    return Card(
        _title(game.group, game.day),
        verdict(game.names, sheet.winners) if sheet.over else "Unfinished",
        f"{after} (ended early)" if sheet.called else after,
        ("",),
        rows,
        [*filter(None, [said.tally]), *recap.highlights(game)],
        said.milestones,
    )


def day_card(day: Day) -> Card:
    rows = [
        _ranked_row(each, str(each.total), counted(each.total, "point")) for each in day.standings
    ]
    shot = ", ".join(f"{each.player.name} {each.total}" for each in day.moons.values())
    moons = f"Moons: {shot}." if shot else ""
    return Card(
        _title(day.group, day.date),
        day.headline,
        f"after {counted(len(day.finished), 'game')}" if rows else "",
        (*RANKING_COLUMNS, "Points"),
        rows,
        [line for line in (moons, RANKED_BY, day.leavers) if line and rows],
    )


def standings_card(season: Season, over: str, champions_of: int | None, sort: str) -> Card:
    """`over` says which games. The last column is the figure that is sorted by, or the games."""
    title = f"Hearts standings · {over}"
    if not season.games:
        return Card(title, season.headline, "", ("",), [], [])
    by = sort.removeprefix("-")
    last = FIGURES[by if by in ("points", "rate", "rating") else "games"]
    rows = []
    for each in sorted_by(season.standings, sort):
        figure = str(last.shown(each))
        is_games = last is FIGURES["games"]
        words = counted(each.games, "game") if is_games else f"{last.heading.lower()} {figure}"
        rows.append(_ranked_row(each, figure, words))
    first = season.headline
    if champions_of:
        first = headline(
            season.standings,
            f"{{names}} is champion of {champions_of}",
            f"{{names}} are champions of {champions_of}",
        )
    remarks = [RANKED_BY]
    if sort != "rank":
        turned = "" if by == sort else ", in reverse"
        remarks.insert(0, f"Sorted by “{FIGURES[by].heading}”{turned}.")
    detail = f"after {counted(len(season.games), 'game')}"
    return Card(title, first, detail, (*RANKING_COLUMNS, last.heading), rows, remarks)


def _title(group: str | None, day: date | None) -> str:
    return ", ".join(filter(None, ("Hearts", group, day_in_words(day) if day else None)))


def _ranked_row(standing: Standing, last_figure: str, last_in_words: str) -> CardRow:
    rank, name, beaten = standing.rank, standing.player.name, standing.beaten_shown
    reason = f"{standing.points_shown} points a hand" if standing.points_decide else ""
    said = filter(
        None,
        (counted(standing.wins, "win"), f"{beaten} of opponents beaten", reason, last_in_words),
    )
    words = f"{rank}. {before_figures(name)}: {', '.join(said)}"
    return CardRow(rank, name, (str(standing.wins), beaten, last_figure), words, rank == 1, reason)
