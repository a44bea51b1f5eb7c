"""Past games, one day's games, the bin, and putting many games in a group."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.actions.commit import commit_to_each
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.language import N_, _, listed, ngettext
from scorekeeper.model import clean_group
from scorekeeper.store import listings, players
from scorekeeper.store.listings import Filter
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form, first_error
from scorekeeper.web.forms.fields import ChoiceField, SwitchField, TextField
from scorekeeper.web.narrowing import (
    PAGE_SIZE,
    DatesForm,
    Groups,
    day_asked,
    groups_asked,
    page_start,
    paged,
    this_page,
)
from scorekeeper.web.notices import redirect_to

blueprint = Blueprint("history", __name__)

MOST_IN_A_DAY = 60  # an import may give years of games one date
FINISHED = {"finished": True, "unfinished": False}


class HistoryForm(DatesForm):
    player = TextField()
    state = ChoiceField(FINISHED, N_("Games are either finished or unfinished."))
    q = TextField()

    def filter(self, group: str | None) -> Filter:
        finished = FINISHED[self.state.data] if self.state.data else None
        return Filter(self.player.data or None, *self.dates(), finished, self.q.data, group=group)

    def filled_in(self) -> dict[str, str]:
        """Under the names that the fields have in an address."""
        fields = (self.player, self.since, self.until, self.state, self.q)
        return {field.name: text for field in fields if (text := field.typed.strip())}


class GroupingForm(Form):
    """The games that are ticked come as `game`."""

    group = TextField()
    every = SwitchField()  # every game that the address finds, on all of its pages
    sure = SwitchField()  # that those should leave the groups that they are in
    out = SwitchField()  # the button that takes them out of their groups

    def operation_fields(self) -> dict[str, str | None]:
        group = None if self.out.data else clean_group(self.group.data)
        if not (group or self.out.data):
            raise Refusal(_("Give the group a name, such as Family or Club."), "group")
        return {"group": group}


@blueprint.get("/games")
def index() -> ResponseReturnValue:
    search, groups = HistoryForm(request.args), groups_asked()
    context = {
        "search": search,
        "filters": search.filled_in(),
        "groups": groups,
        "everyone": players.everyone(db()),
    }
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
        search=search,
        filters=search.filled_in(),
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
    group = listings.as_spelled(form.operation_fields()["group"], groups.names)
    others = (name for name in groups.names if name != group)
    if losing := [name for name in others if listings.count(db(), replace(wanted, group=name))]:
        said = _(
            "Nothing is moved yet. Some are in other groups: %(groups)s.", groups=listed(losing)
        )
        raise Refusal(said, "sure")


def _put_in_group(form: GroupingForm, game_ids: list[str]) -> ResponseReturnValue:
    operation = form.operation("details")
    if not game_ids:
        raise Refusal(_("Tick at least one game."))
    taken = commit_to_each(db(), game_ids, operation)
    group = listings.group_as_spelled(db(), form.operation_fields()["group"])
    said = [ngettext("%(num)s game now in no group.", "%(num)s games now in no group.", taken)]
    if group:
        said = [
            ngettext(
                "%(num)s game now in %(group)s.",
                "%(num)s games now in %(group)s.",
                taken,
                group=group,
            )
        ]
    if left := len(game_ids) - taken:
        said.append(
            ngettext(
                "%(num)s game could not be changed, being deleted or damaged.",
                "%(num)s games could not be changed, being deleted or damaged.",
                left,
            )
        )
    return redirect_to(this_page(group=None, page=request.args.get("page")), " ".join(said))


@blueprint.get("/games/bin")
def binned() -> str:
    return render_template("history/bin.html", **_found(Filter(binned=True)))


@blueprint.get("/days/<day:day>")
def day(day: date) -> str:
    shown, groups, damaged = day_asked(day)
    return render_template(
        "history/day.html",
        day=shown,
        groups=groups,
        damaged=damaged,
        MOST_IN_A_DAY=MOST_IN_A_DAY,
    )


def _found(wanted: Filter) -> dict[str, object]:
    """One page, with no count of them all: that would grow with the years."""
    found = listings.matching(db(), wanted, PAGE_SIZE, page_start())
    following = listings.matching(db(), wanted, 1, page_start() + PAGE_SIZE)
    return paged(found, bool(following or following.damaged)) | {"damaged": found.damaged}
