"""A result as it is sent to a group: a game's, a day's or the standings. It holds no address."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorekeeper.hearts.sheet import finishing_order
from scorekeeper.language import N_, _, day_in_words, joined, listed, ngettext
from scorekeeper.model import Game
from scorekeeper.stats import recap
from scorekeeper.stats.sayings import Sayings
from scorekeeper.stats.season import Day, Season
from scorekeeper.stats.standings import FIGURES, RANKED_BY, Standing, sorted_by
from scorekeeper.wording.scores import before_figures, labelled, verdict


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
        stopped = _("%(name)s stopped on %(total)s", name=name, total=total)
        words = f"{place}. {before_figures(name)} {total}" if place else stopped
        rows.append(CardRow(place, name, (str(total),), words, seat in sheet.winners))
    after = ngettext("after %(num)s hand", "after %(num)s hands", sheet.hands_counted)
    return Card(
        _title(game.group, game.day),
        verdict(game.names, sheet.winners),
        joined(" ", [not game.result_only and after, sheet.called and _("(ended early)")]),
        ("",),
        rows,
        [*filter(None, [said.tally]), *recap.highlights(game)],
        said.milestones,
    )


def day_card(day: Day) -> Card:
    rows = [
        _ranked_row(each, each.total, ngettext("%(num)s point", "%(num)s points", each.total))
        for each in day.standings
    ]
    shot = ", ".join(f"{each.player.name} {each.total}" for each in day.moons.values())
    moons = shot and labelled(_("Moons"), f"{shot}.")
    return Card(
        _title(day.group, day.date),
        day.headline,
        _after_games(len(day.games)) if rows else "",
        _columns(N_("Points")),
        rows,
        [line for line in (moons, _(RANKED_BY), day.leavers) if line and rows],
    )


def standings_card(season: Season, over: str, champions_of: int | None, sort: str) -> Card:
    """`over` says which games. The last column is the figure that is sorted by, or the games."""
    title = joined(" · ", [_("Hearts standings"), over])
    if not season.games:
        return Card(title, season.headline, "", ("",), [], [])
    by = sort.removeprefix("-")
    last = FIGURES[by if by in ("points", "rate", "rating") else "games"]
    rows = []
    for each in sorted_by(season.standings, sort):
        figure, games = last.shown(each), ngettext("%(num)s game", "%(num)s games", each.games)
        words = games if last is FIGURES["games"] else f"{_(last.heading)} {figure}"
        rows.append(_ranked_row(each, figure, words))
    first = season.headline
    if champions_of:
        names = season.leading_names
        first = ngettext(
            "%(names)s is champion of %(year)s",
            "%(names)s are champions of %(year)s",
            len(names),
            names=listed(names),
            year=champions_of,
        )
    remarks: list[str] = [_(RANKED_BY)]
    if sort != "rank":
        order = (
            N_("Sorted by “%(name)s”.") if by == sort else N_("Sorted by “%(name)s”, in reverse.")
        )
        remarks.insert(0, _(order, name=_(FIGURES[by].heading)))
    return Card(
        title, first, _after_games(len(season.games)), _columns(last.heading), rows, remarks
    )


def _title(group: str | None, day: date | None) -> str:
    return joined(", ", [_("Hearts"), group, day and day_in_words(day)])


def _after_games(count: int) -> str:
    return ngettext("after %(num)s game", "after %(num)s games", count)


def _columns(last: str) -> tuple[str, ...]:
    return tuple(map(_, (FIGURES["wins"].heading, FIGURES["beaten"].heading, last)))


def _ranked_row(standing: Standing, last_figure: object, last_in_words: str) -> CardRow:
    rank, name, beaten = standing.rank, standing.player.name, standing.beaten_shown
    reason = standing.points_decide and _("%(points)s points a hand", points=standing.points_shown)
    wins = ngettext("%(num)s win", "%(num)s wins", standing.wins)
    said = [wins, _("%(share)s of opponents beaten", share=beaten), reason, last_in_words]
    words = f"{rank}. {labelled(before_figures(name), joined(', ', said))}"
    figures = str(standing.wins), beaten, str(last_figure)
    return CardRow(rank, name, figures, words, rank == 1, reason or "")
