"""The forms of an import: the file, how to read it, and putting its reading right."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from flask import request
from wtforms import StringField

from scorekeeper.formats.cells import GridRow
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.importer.choices import ANSWERS, MAX_EXPORT_BYTES, Choices, Reading, Role, Use
from scorekeeper.model import clean_group, clean_text
from scorekeeper.web.forms.base import Form
from scorekeeper.web.forms.fields import (
    ChoiceField,
    DateField,
    SwitchField,
    TextField,
    WholeNumberField,
)
from scorekeeper.web.uploads import Upload

if TYPE_CHECKING:
    from scorekeeper.importer.sheets import ReadTab


class UploadForm(Form):
    text = StringField()

    def upload(self) -> Upload:
        file, pasted = request.files.get("file"), self.text.data or ""
        if file and file.filename and pasted.strip():
            raise Refusal("Choose a file or paste the scores, but not both.", "text")
        if file and file.filename:
            return Upload(file.filename, file.read(MAX_EXPORT_BYTES + 1))
        if not pasted.strip():
            raise Refusal("Choose a file, or paste the scores into the box.", "text")
        return Upload("", pasted.encode(errors="replace"))


def _answer(question: str) -> ChoiceField[str]:
    return ChoiceField(ANSWERS[question], "Choose one of the answers that are offered.")


class ChoicesForm(Form):
    step = TextField()  # the button: "preview" or "import"
    dates = _answer("dates")
    numbers = _answer("numbers")
    gaps = _answer("gaps")
    zeros = _answer("zeros")
    jack = _answer("jack")
    moon = _answer("moon")
    edited = _answer("edited")
    target = WholeNumberField(lenient=True)
    encoding = TextField()
    group = TextField()
    from_bin = SwitchField()
    keep_impossible = SwitchField()
    leave_out = SwitchField()

    def choices(self, readings: Mapping[str, Reading]) -> Choices:
        plain = (*ANSWERS, "from_bin", "keep_impossible", "leave_out")
        given = self.target.typed.strip()
        return Choices(
            target=HouseRules(target=self.target.data or 0).target if given else None,
            encoding=self.encoding.data or None,
            group=clean_group(self.group.data),
            readings=readings,
            **{name: self[name].data for name in plain},
        )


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
                mends.cells[row.number, column] = clean_text(typed)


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
