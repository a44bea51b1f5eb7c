"""Which games an address asks for: a group's, a day's, a season's, or one page of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import wtforms
from flask import Flask, request, session
from werkzeug import routing

from scorekeeper.language import N_, _, capitalised, short_day
from scorekeeper.model import FIRST_DAY, LAST_DAY, Listing, clean_text
from scorekeeper.stats.season import Day, Season, open_year
from scorekeeper.stats.standings import FIGURES
from scorekeeper.store import listings
from scorekeeper.store.damage import DamagedGame
from scorekeeper.web.archive import archive
from scorekeeper.web.context import db
from scorekeeper.web.forms.fields import ChoiceField, DateField, WholeNumberField, whole_number

PAGE_SIZE = 20
YEARS = range(FIRST_DAY.year, LAST_DAY.year + 1)


def init_app(app: Flask) -> None:
    app.url_map.converters["day"] = DayConverter
    app.add_template_global(this_page)
    app.add_template_global(dates_in_words)


class DayConverter(routing.BaseConverter):
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError as error:
            raise routing.ValidationError from error


def this_page(**changes: object) -> str:
    """Its address with other values in the query, from the first page. None takes a value out."""
    query = {**request.args.to_dict(), "page": None, "lang": None, **changes}
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.path}?{given}".removesuffix("?")


def page_start() -> int:
    """How many games come before those of the page that is asked for."""
    return ((request.args.get("page", type=whole_number) or 1) - 1) * PAGE_SIZE


def paged(games: Sequence[Listing], has_more: bool) -> dict[str, object]:
    """What history/days.html needs to list one page of games."""
    page = page_start() // PAGE_SIZE + 1
    return {
        "days": [(day, list(on)) for day, on in groupby(games, lambda game: game.day)],
        "newer": this_page(page=page - 1) if page > 1 else None,
        "older": this_page(page=page + 1) if has_more else None,
    }


@dataclass(frozen=True)
class Groups:
    """The household's, and the one that a page is narrowed to."""

    names: list[str]
    chosen: str | None


def groups_asked(has_games: Callable[[str], bool] = lambda _group: True) -> Groups:
    """A group in the address is remembered. Without one that applies, if it `has_games` here."""
    names = listings.groups(db())
    remembered = session.get("group")
    if "group" not in request.args:
        applies = remembered in names and has_games(remembered)
        return Groups(names, remembered if applies else None)
    chosen = listings.as_spelled(clean_text(request.args["group"]) or None, names)
    if chosen != remembered and chosen in (None, *names):
        session["group"], session.permanent = chosen, True
    return Groups(names, chosen)


def _has_games_of_the_player(group: str) -> bool:
    """On a player's pages, whether they have finished a game in it."""
    player_id = (request.view_args or {}).get("player_id")
    own = listings.Filter(player_id, finished=True, group=group)
    return not player_id or bool(listings.matching(db(), own, 1))


def day_asked(day: date) -> tuple[Day, Groups, list[DamagedGame]]:
    games = listings.on_day(db(), day)
    groups = groups_asked(lambda group: any(game.group == group for game in games))
    return Day(day, games, groups.chosen), groups, games.damaged


def dates_in_words(since: date | None, until: date | None) -> str:
    first, last = short_day(since), short_day(until)
    if since and until:
        return _("from %(first)s to %(last)s", first=first, last=last)
    if since:
        return _("from %(first)s", first=first)
    return _("to %(last)s", last=last) if until else ""


class DatesForm(wtforms.Form):
    """A range of dates, open at either end that is left blank."""

    since = DateField(name="from")
    until = DateField(name="to")

    def validate_since(self, _field: DateField) -> None:
        since, until = self.dates()
        if since and until and since > until:
            raise wtforms.ValidationError(_("The first date is after the last one."))

    def dates(self) -> tuple[date | None, date | None]:
        return self.since.data, self.until.data


class SeasonForm(DatesForm):
    """Which games the standings are over, and their order. A year stands in for the dates."""

    year = WholeNumberField(lenient=True)
    sort = ChoiceField(
        [way + figure for figure in FIGURES for way in ("", "-")],
        N_("The standings can’t be sorted by that."),
    )

    def __init__(self) -> None:
        super().__init__(request.args)
        self.groups = groups_asked(_has_games_of_the_player)

    def validate_year(self, field: WholeNumberField) -> None:
        if field.typed.strip() and field.data not in YEARS:
            raise wtforms.ValidationError(_("Give a year in four digits, such as 2025."))

    def dates(self) -> tuple[date | None, date | None]:
        year = self.year.data or 0
        return (date(year, 1, 1), date(year, 12, 31)) if year in YEARS else super().dates()

    def season(self) -> Season:
        if not self.validate():
            raise BadSeason(self)
        return archive().season(self.groups.chosen, *self.dates())

    def finished_year(self) -> int | None:
        return self.year.data if self.year.data and self.year.data < open_year() else None

    def span(self) -> dict[str, Any]:
        """The group, and the year or the dates, under the names that they have in an address."""
        fields = (self.year,) if self.year.data else (self.since, self.until)
        dates = {field.name: str(field.data) for field in fields if field.data}
        return dates | {"group": self.groups.chosen}

    def dates_in_words(self) -> str:
        if self.year.data:
            return str(self.year.data)
        return capitalised(dates_in_words(*self.dates())) or _("All time")

    def in_words(self) -> str:
        return " · ".join(filter(None, (self.groups.chosen, self.dates_in_words())))


class BadSeason(Exception):
    """The address asks for dates or an order that there cannot be."""

    def __init__(self, query: SeasonForm) -> None:
        self.query = query
