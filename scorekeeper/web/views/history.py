"""Past games, one day's games and the bin, and narrowing them to dates or to a group."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from urllib.parse import urlencode

import wtforms
from flask import Blueprint, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug import routing

from scorekeeper.actions.commit import commit_to_each
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Listing, clean_group, clean_text
from scorekeeper.stats.season import Day
from scorekeeper.store import listings, players
from scorekeeper.store.listings import Filter
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form, first_error
from scorekeeper.web.forms.fields import (
    ChoiceField,
    DateField,
    SwitchField,
    TextField,
    whole_number,
)
from scorekeeper.web.notices import Notice, redirect_to
from scorekeeper.wording.scores import counted, listed

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 20
MOST_IN_A_DAY = 60  # an import may give years of games one date
FINISHED = {"finished": True, "unfinished": False}


class DayConverter(routing.BaseConverter):
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError as error:
            raise routing.ValidationError from error


@dataclass(frozen=True)
class Groups:
    """The household's, and the one that a page is narrowed to."""

    names: list[str]
    chosen: str | None


def groups_asked(among: Container[str | None] | None = None) -> Groups:
    """A group in the address is remembered. Without one that applies, if it is `among` these."""
    names = listings.groups(db())
    remembered = session.get("group")
    if "group" not in request.args:
        applies = remembered in names and (among is None or remembered in among)
        return Groups(names, remembered if applies else None)
    chosen = listings.group_as_spelled(db(), clean_text(request.args["group"]) or None)
    if chosen != remembered and chosen in (None, *names):
        session["group"], session.permanent = chosen, True
    return Groups(names, chosen)


@blueprint.app_template_global()
def this_page(**changes: object) -> str:
    """Its address with other values in the query, from the first page. None takes a value out."""
    query = {**request.args.to_dict(), "page": None, **changes}
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.path}?{given}".removesuffix("?")


class DatesForm(wtforms.Form):
    """A range of dates, open at either end that is left blank."""

    since = DateField(name="from")
    until = DateField(name="to")

    def validate_since(self, _field: DateField) -> None:
        since, until = self.dates()
        if since and until and since > until:
            raise wtforms.ValidationError("The first date is after the last one.")

    def dates(self) -> tuple[date | None, date | None]:
        return self.since.data, self.until.data


class HistoryForm(DatesForm):
    player = TextField()
    state = ChoiceField(FINISHED, "Games are either finished or unfinished.")
    q = TextField()

    def filter(self, group: str | None) -> Filter:
        finished = FINISHED[self.state.data] if self.state.data else None
        return Filter(self.player.data or None, *self.dates(), finished, self.q.data, group=group)

    def asked(self) -> dict[str, str]:
        """What was filled in, under the names that it has in an address."""
        fields = (self.player, self.since, self.until, self.state, self.q)
        return {field.name: text for field in fields if (text := field.typed.strip())}


class GroupingForm(Form):
    """The games that are ticked come as `game`."""

    group = TextField()
    every = SwitchField()  # every game that the address finds, on all of its pages
    sure = SwitchField()  # that those should leave the groups that they are in
    out = SwitchField()  # the button that takes them out of their groups

    def fields(self) -> dict[str, str | None]:
        group = None if self.out.data else clean_group(self.group.data)
        if not (group or self.out.data):
            raise Refusal("Give the group a name, such as Family or Club.", "group")
        return {"group": group}


@blueprint.get("/games")
def index() -> ResponseReturnValue:
    search, groups = HistoryForm(request.args), groups_asked()
    context = {"asked": search.asked(), "groups": groups, "everyone": players.everyone(db())}
    if not search.validate():
        return render_template("history/index.html", fault=first_error(search), **context), 422
    return render_template("history/index.html", **context, **_found(search.filter(groups.chosen)))


@blueprint.route("/games/group", methods=["GET", "POST"])
def grouping() -> ResponseReturnValue:
    """Puts many games in a group, from among those that the address finds."""
    search, groups, form = HistoryForm(request.args), groups_asked(), GroupingForm()
    if not search.validate():
        return index()
    wanted, ticked = search.filter(groups.chosen), request.form.getlist("game")
    if form.validate_on_submit():
        with form.catching_refusals():
            game_ids = ticked
            if form.every.data:
                _check_other_groups(form, wanted, groups)
                game_ids = listings.matching_ids(db(), wanted)
            return _put_in_group(form, game_ids)
    return form.page(
        "history/grouping.html",
        asked=search.asked(),
        groups=groups,
        everyone=players.everyone(db()),
        found=listings.count(db(), wanted),
        ticked=ticked,
        **_found(wanted),
    )


def _check_other_groups(form: GroupingForm, wanted: Filter, groups: Groups) -> None:
    """One tick must not empty groups that nobody was looking at."""
    if form.sure.data or groups.chosen:
        return
    group = listings.group_as_spelled(db(), form.fields()["group"])
    others = (name for name in groups.names if name != group)
    if losing := [name for name in others if listings.count(db(), replace(wanted, group=name))]:
        raise Refusal(f"Nothing is moved yet. Some are in other groups: {listed(losing)}.", "sure")


def _put_in_group(form: GroupingForm, game_ids: list[str]) -> ResponseReturnValue:
    operation = form.operation("details")
    if not game_ids:
        raise Refusal("Tick at least one game.")
    taken = commit_to_each(db(), game_ids, operation)
    group = listings.group_as_spelled(db(), form.fields()["group"])
    said = f"{counted(taken, 'game')} now in {group or 'no group'}."
    if taken < len(game_ids):
        said += f" {len(game_ids) - taken:,} could not be changed, being deleted or damaged."
    return redirect_to(this_page(group=None, page=request.args.get("page")), Notice(said))


@blueprint.get("/games/bin")
def binned() -> str:
    return render_template("history/bin.html", **_found(Filter(binned=True)))


@blueprint.get("/days/<day:day>")
def day(day: date) -> str:
    games = listings.on_day(db(), day)
    groups = groups_asked(among={game.group for game in games})
    return render_template(
        "history/day.html",
        day=Day(day, games, groups.chosen),
        groups=groups,
        left_out=games.damaged,
        MOST_IN_A_DAY=MOST_IN_A_DAY,
    )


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


def _found(wanted: Filter) -> dict[str, object]:
    """One page, with no count of them all: that would grow with the years."""
    found = listings.matching(db(), wanted, PAGE_SIZE, page_start())
    following = listings.matching(db(), wanted, 1, page_start() + PAGE_SIZE)
    return paged(found, bool(following or following.damaged)) | {"left_out": found.damaged}
