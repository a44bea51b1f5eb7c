"""Standings, each player's page, and looking after players."""

import threading
from datetime import date
from typing import Any

from flask import Blueprint, abort, current_app, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from wtforms import ValidationError

from scorekeeper.actions import player_settings
from scorekeeper.model import FIRST_DAY, LAST_DAY, Listing, Player
from scorekeeper.stats.career import Career
from scorekeeper.stats.rating import FIRST_RATING
from scorekeeper.stats.season import Archive, Season, open_year
from scorekeeper.stats.standings import FIGURES, RANKED_BY, Finish, sorted_by
from scorekeeper.store import journal, listings, players
from scorekeeper.store.connection import Db, reading
from scorekeeper.store.damage import DamagedGame
from scorekeeper.web.charts import rating_chart
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form, first_error
from scorekeeper.web.forms.fields import ChoiceField, SwitchField, TextField, WholeNumberField
from scorekeeper.web.notices import Notice, redirect_to
from scorekeeper.web.views.history import PAGE_SIZE, DatesForm, groups_asked, page_start, paged
from scorekeeper.wording.scores import ordinal, short_day

YEARS = range(FIRST_DAY.year, LAST_DAY.year + 1)
CHARTED_FROM = 3  # games. Fewer make no line worth drawing.

blueprint = Blueprint("players", __name__, url_prefix="/players")


@blueprint.record_once
def _set_up(setup: BlueprintSetupState) -> None:
    setup.app.extensions["archive"] = ArchiveCache()
    setup.app.jinja_env.globals.update(
        FIGURES=FIGURES, RANKED_BY=RANKED_BY, FIRST_RATING=FIRST_RATING
    )


class ArchiveCache:
    """Keeps the finished games for as long as the database says that no result has changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._token = ""
        self._kept: tuple[Archive, list[DamagedGame]] | None = None

    def current(self, db: Db) -> tuple[Archive, list[DamagedGame]]:
        with self._lock, reading(db):
            token = journal.mark(db, journal.RESULTS)
            if self._kept is None or self._token != token:
                self._kept = None  # let go of the old games before loading the new
                games = listings.finished(db)
                self._token, self._kept = token, (Archive(games), games.damaged)
            return self._kept


class SeasonForm(DatesForm):
    """Which games the standings are over, and their order. A year stands in for the dates."""

    year = WholeNumberField(lenient=True)
    sort = ChoiceField(
        [way + column for column in FIGURES for way in ("", "-")],
        f"The standings can be sorted by {', '.join(FIGURES)}.",
    )

    def __init__(self) -> None:
        super().__init__(request.args)
        self.groups = groups_asked()
        self.archive, self.left_out = current_app.extensions["archive"].current(db())

    def validate_year(self, field: WholeNumberField) -> None:
        if field.typed.strip() and field.data not in YEARS:
            raise ValidationError("Give a year in four digits, such as 2025.")

    def dates(self) -> tuple[date | None, date | None]:
        year = self.year.data or 0
        return (date(year, 1, 1), date(year, 12, 31)) if year in YEARS else super().dates()

    def season(self) -> Season:
        if not self.validate():
            abort(400)
        season: Season = self.archive.season(self.groups.chosen, *self.dates())
        return season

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
        ends = zip(("from", "to"), self.dates(), strict=True)
        said = " ".join(f"{word} {short_day(day)}" for word, day in ends if day)
        return said[:1].upper() + said[1:] or "All time"

    def in_words(self) -> str:
        return " · ".join(filter(None, (self.groups.chosen, self.dates_in_words())))


class PlayerForm(Form):
    name = TextField()
    hidden = SwitchField()


class MergeForm(Form):
    into = TextField()


@blueprint.get("")
def standings() -> ResponseReturnValue:
    asked = SeasonForm()
    context = {"asked": asked, "years": asked.archive.years(asked.groups.chosen)}
    if not asked.validate():
        return render_template("players/standings.html", fault=first_error(asked), **context), 422
    season = asked.season()
    return render_template(
        "players/standings.html",
        season=season,
        standings=sorted_by(season.standings, asked.sort.data or "rank"),
        champions=asked.archive.champions(asked.groups.chosen),
        others=[player for player in players.everyone(db()) if player.id not in season.by_id],
        left_out=asked.left_out,
        **context,
    )


@blueprint.get("/<player_id>")
def show(player_id: str) -> str:
    player, asked = players.load(db(), player_id), SeasonForm()
    season = asked.season()
    standing = season.by_id.get(player_id)
    champions = asked.archive.champions(asked.groups.chosen)
    return render_template(
        "players/show.html",
        player=player,
        asked=asked,
        standing=standing,
        career=season.careers.get(player_id),
        moons=season.moons.get(player_id),
        titles=[y.number for y in champions if any(s.player.id == player_id for s in y.leaders)],
        chart=standing and standing.games >= CHARTED_FROM and rating_chart(standing.ratings),
    )


@blueprint.get("/<player_id>/games")
def games(player_id: str) -> str:
    """Those behind one of the player's figures, which `of` names."""
    player, asked = players.load(db(), player_id), SeasonForm()
    heading, found = _games_behind(request.args.get("of", ""), asked.season(), player)
    rest = found[::-1][page_start() :]
    return render_template(
        "players/games.html",
        player=player,
        asked=asked,
        heading=heading,
        count=len(found),
        **paged(rest[:PAGE_SIZE], len(rest) > PAGE_SIZE),
    )


def _games_behind(figure: str, season: Season, player: Player) -> tuple[str, list[Listing]]:
    if figure == "moons":  # unlike the other figures, also of games that they left
        moons = season.moons.get(player.id)
        return "Moons", [game for game, _ in moons.games] if moons else []
    career = season.careers.get(player.id)
    heading, finishes = _finishes_behind(figure, career) if career else ("Games", [])
    return heading, [finish.game for finish in finishes]


def _finishes_behind(figure: str, career: Career) -> tuple[str, list[Finish]]:
    match figure.split("-"):
        case ["run"]:
            return "Current streak", career.current_run
        case ["streak"]:
            return "Longest streak", career.longest_streak
        case ["place", "1" | "2" | "3" | "4" | "5" | "6" as place]:
            return f"Finished {ordinal(int(place))}", career.placed(int(place))
        case ["together" | "ahead" | "level" | "behind" as how, rival_id]:
            name = players.load(db(), rival_id).name
            duel = next((each for each in career.rivals if each.rival.id == rival_id), None)
            words = {
                "together": "With",
                "ahead": "Ahead of",
                "level": "Level with",
                "behind": "Behind",
            }
            return f"{words[how]} {name}", getattr(duel, how, [])
    return "Finished games", career.finishes


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
def edit(player_id: str) -> ResponseReturnValue:
    player = players.load(db(), player_id)
    form = PlayerForm(name=player.name, hidden=player.hidden)
    if form.validate_on_submit():
        with form.catching_refusals():
            player_settings.update_player(
                db(), player_id, form.name.data, form.hidden.data, form.seen.data or ""
            )
            return _to_page(player, "Saved.")
    if isinstance(form.fault, player_settings.ChangedMeanwhile):
        form.name.show(form.fault.merged.name)
        form.hidden.show(form.fault.merged.hidden)
    return form.page("players/edit.html", player=player, seen=player_settings.fingerprint(player))


@blueprint.route("/<player_id>/merge", methods=["GET", "POST"])
def merge(player_id: str) -> ResponseReturnValue:
    everyone = {player.id: player for player in players.everyone(db())}
    form = MergeForm()
    if player_id not in everyone and form.into.data in everyone:  # the same form, sent again
        return redirect_to(url_for("players.show", player_id=form.into.data))
    player = players.load(db(), player_id)
    if form.validate_on_submit():
        with form.catching_refusals():
            staying = player_settings.merge_players(db(), player_id, form.into.data)
            return _to_page(staying, f"{player.name}’s games are now {staying.name}’s.")
    others = [other for other in everyone.values() if other != player]
    return form.page("players/merge.html", player=player, others=others)


def _to_page(player: Player, said: str) -> ResponseReturnValue:
    return redirect_to(url_for("players.show", player_id=player.id), Notice(said))
