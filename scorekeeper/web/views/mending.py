"""An upload's sheet as it was read, a page at a time, and the forms that put its reading right."""

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from flask import request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.cells import GridRow
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Reading, Role, Use
from scorekeeper.model import clean_text
from scorekeeper.store.connection import NotFound
from scorekeeper.web import uploads
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import ChoiceField, DateField, SwitchField, whole_number
from scorekeeper.web.notices import redirect_to

if TYPE_CHECKING:
    from scorekeeper.importer.plan import Plan
    from scorekeeper.importer.sheets import ReadTab

GRID_ROWS = 40


class GridPage:
    """The rows of a tab around the one that the address names, or else around the first issue."""

    def __init__(self, plan: "Plan") -> None:
        self.titles = [read.tab.title for read in plan.tabs]
        spots = [(self.titles.index(s.tab), s) for issue in plan.issues if (s := issue.spot)]
        stops = sorted((tab, spot.rows[0]) for tab, spot in spots)
        tab_at, number = request.args.get("tab", type=whole_number), _argument("row")
        if tab_at is None or tab_at >= len(plan.tabs):
            tab_at, number = min(stops, default=(0, 0))
        self.tab_at, self.read = tab_at, plan.tabs[tab_at]
        rows = self.read.tab.rows
        start = sum(row.number <= number for row in rows[1:]) // GRID_ROWS * GRID_ROWS
        shown = rows[start : start + GRID_ROWS]
        by_heading = groupby(shown, lambda row: self.read.heading_of(row.number))
        self.tables = [(heading, list(own)) for heading, own in by_heading]
        # The row and column of each issue, where None is the whole row.
        self.marked = {(n, spot.column) for tab, spot in spots if tab == tab_at for n in spot.rows}
        self.links = {}  # to other pages, each the index of a tab and the number of a row
        if start:
            self.links["Earlier rows"] = (tab_at, rows[start - 1].number)
        if shown[-1] is not rows[-1]:
            self.links["Further rows"] = (tab_at, rows[start + GRID_ROWS].number)
        if further := [stop for stop in stops if stop > (tab_at, shown[-1].number)]:
            self.links["Next doubt"] = further[0]


class RowForm(Form):
    """What a row is, whether a game starts there, that game's date, and its cells as `cell-N`.

    Only what differs from the present reading is kept, so that the guess is free in all else.
    """

    use = ChoiceField(Use, "Choose what the row is.")
    starts = SwitchField()
    day = DateField()
    settles = SwitchField()  # the row is in question, so its use is an answer even if unchanged

    def mend(self, mends: Reading, read: "ReadTab", row: GridRow) -> None:
        games = read.starts.get(row.number, [])
        if self.use.data and (self.settles.data or self.use.data != read.reading.rows[row.number]):
            mends.rows[row.number] = self.use.data
        if "starts" in request.form and ("on" in request.form.getlist("starts")) != bool(games):
            mends.breaks[row.number] = not games
        if "day" in request.form and self.day.data != (games[0].game.day if games else None):
            mends.days[row.number] = self.day.data
        for column in range(read.width_at(row)):
            typed = request.form.get(f"cell-{column}")
            if typed is not None and clean_text(typed) != clean_text(row.cell(column)):
                mends.cells[row.number] = mends.cells.get(row.number, {}) | {
                    column: clean_text(typed)
                }


class ColumnsForm(Form):
    """Each column's role as `role-N`, and as `name-N` the player's name for one with no heading."""

    def mend(self, mends: Reading, read: "ReadTab", heading: GridRow) -> None:
        """The roles hold under every row with the same headings."""
        roles = dict(read.reading.columns[heading.number])
        for column in roles:
            role = request.form.get(f"role-{column}", roles[column])
            if role not in list(Role):
                raise Refusal("Choose what each column holds.")
            roles[column] = Role(role)
            if name := clean_text(request.form.get(f"name-{column}", "")):
                mends.names[column], roles[column] = name, Role.SCORES
        alike = (row.number for row in read.tab.rows if row.cells == heading.cells)
        mends.columns |= dict.fromkeys((heading.number, *alike), roles)


def mend(upload_id: str, part: str) -> ResponseReturnValue:
    """The view of one row of a tab, or of the columns under a row of headings."""
    upload = uploads.of_app().resume(upload_id)
    plan = upload.plan if upload.wait(uploads.PATIENCE) else None
    if not (plan and plan.tabs):
        return redirect_to(url_for(".preview", upload_id=upload_id))
    tab_at, number = _argument("tab"), _argument("row")
    read = plan.tabs[tab_at] if tab_at < len(plan.tabs) else None
    if not read or number not in (read.reading.rows if part == "row" else read.reading.columns):
        raise NotFound("The file has no such row.")
    title, row, games = read.tab.title, read.row(number), read.starts.get(number, [])
    issues = [issue for issue in plan.issues if issue.is_in(title, number)]
    # A row that may be no game has no use chosen, so that the button alone makes no game of it.
    may_be_no_game = any(issue.choice == "rows" for issue in issues)
    use = None if may_be_no_game else read.reading.rows.get(number)
    day = games[0].game.day if games else None
    form = RowForm(use=use, day=day) if part == "row" else ColumnsForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            choices, mends = upload.choices, upload.choices.reading_of(title)
            form.mend(mends, read, row)
            upload.start(replace(choices, readings={**choices.readings, title: mends}))
            upload.wait(uploads.PATIENCE)
            return redirect_to(url_for(".preview", upload_id=upload_id, tab=tab_at, row=number))
    return form.page(
        f"importing/{part}.html", upload=upload, read=read, row=row, games=games, issues=issues
    )


def _argument(name: str) -> int:
    return request.args.get(name, 0, whole_number)
