"""A game's recap. For a game known only by its result, this is also the game's own page."""

from flask import render_template

from scorekeeper.actions.operations import fingerprint
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Game
from scorekeeper.stats import recap
from scorekeeper.web.charts import totals_chart
from scorekeeper.web.forms.menu import DetailsForm
from scorekeeper.web.notices import Notice


def recap_page(
    game: Game,
    form: DetailsForm | None = None,
    fault: Refusal | None = None,
    notice: Notice | None = None,
) -> str:
    return render_template(
        "recap/show.html",
        game=game.shown,
        form=form or DetailsForm(blank=True, day=game.day, note=game.note),
        fault=fault,
        notice=notice,
        seen=fingerprint(game, "details"),
        chart=totals_chart(game.as_played) if game.sheet.hands_counted else None,
        highlights=recap.highlights(game),
        duration=recap.duration(game),
    )
