"""The scoreboard for someone who only watches. Its token opens this page and no other."""

from flask import Blueprint, make_response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.stats.chances import chances
from scorekeeper.stats.sayings import tally
from scorekeeper.stats.summary import summarise
from scorekeeper.store import games, listings
from scorekeeper.web import auth
from scorekeeper.web.charts import totals_chart
from scorekeeper.web.context import db
from scorekeeper.web.table_view import TableView
from scorekeeper.wording.scores import moon_news, outlook

blueprint = Blueprint("watching", __name__)


@blueprint.get("/watch/<token>", strict_slashes=False)
def show(token: str) -> ResponseReturnValue:
    first = auth.watched_game(token)
    if first is None:
        return render_template("watching/show.html", ended=True), 404
    followed = games.followed_from(db(), first)
    game = games.find(db(), followed[-1]) if followed else None
    if game is None:
        return render_template("watching/show.html"), 404
    game = game.as_played
    # A rematch may begin before a watcher has seen who won.
    just_begun = len(followed) > 1 and not game.sheet.hands
    table = TableView(game)
    that_day = listings.on_day(db(), game.day) if game.day else []
    page = render_template(
        "watching/show.html",
        game=game,
        table=table,
        chances={} if game.sheet.over else chances(game.rules, game.sheet),
        outlook=outlook(game, table.names),
        tally=tally(game, [each for each in that_day if each.summary.winners]),
        moons=summarise(game).moons,
        news=moon_news(game),
        chart=totals_chart(game),
        previous=games.find(db(), followed[-2]) if just_begun else None,
    )
    response = make_response(page)
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response
