"""Standings, each player's page, and looking after players."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import player_settings
from scorekeeper.language import N_, _
from scorekeeper.model import Listing, Player
from scorekeeper.stats.career import Career
from scorekeeper.stats.season import Season
from scorekeeper.stats.standings import Finish, sorted_by
from scorekeeper.store import players
from scorekeeper.web.archive import archive
from scorekeeper.web.context import db
from scorekeeper.web.forms.base import Form, first_error
from scorekeeper.web.forms.fields import SwitchField, TextField
from scorekeeper.web.narrowing import (
    PAGE_SIZE,
    BadSeason,
    SeasonForm,
    page_start,
    paged,
)
from scorekeeper.web.notices import redirect_to

blueprint = Blueprint("players", __name__, url_prefix="/players")


class PlayerForm(Form):
    name = TextField()
    hidden = SwitchField()


class MergeForm(Form):
    into = TextField()


@blueprint.get("")
def standings() -> str:
    query = SeasonForm()
    season, group = query.season(), query.groups.chosen
    return render_template(
        "players/standings.html",
        query=query,
        years=archive().years(group),
        season=season,
        standings=sorted_by(season.standings, query.sort.data or "rank"),
        champions=archive().champions(group),
        others=[player for player in players.everyone(db()) if player.id not in season.by_id],
        damaged=archive().damaged,
    )


@blueprint.app_errorhandler(BadSeason)
def _explain(bad: BadSeason) -> ResponseReturnValue:
    """Whichever page was asked for, since it is on this one that dates are chosen."""
    query = bad.query
    years, fault = archive().years(query.groups.chosen), first_error(query)
    return render_template("players/standings.html", query=query, years=years, fault=fault), 422


@blueprint.get("/<player_id>")
def show(player_id: str) -> str:
    player, query = players.load(db(), player_id), SeasonForm()
    season, group = query.season(), query.groups.chosen
    standing = season.by_id.get(player_id)
    champions = archive().champions(group)
    return render_template(
        "players/show.html",
        player=player,
        query=query,
        years=archive().years(group),
        standing=standing,
        career=season.careers.get(player_id),
        moons=season.moons.get(player_id),
        titles=[y.number for y in champions if any(s.player.id == player_id for s in y.leaders)],
    )


@blueprint.get("/<player_id>/games")
def games(player_id: str) -> str:
    """Those behind one of the player's figures, which `of` names."""
    player, query = players.load(db(), player_id), SeasonForm()
    heading, found = _games_behind(request.args.get("of", ""), query.season(), player)
    rest = found[::-1][page_start() :]
    return render_template(
        "players/games.html",
        player=player,
        query=query,
        heading=heading,
        count=len(found),
        **paged(rest[:PAGE_SIZE], len(rest) > PAGE_SIZE),
    )


def _games_behind(figure: str, season: Season, player: Player) -> tuple[str, list[Listing]]:
    if figure == "moons":  # unlike the other figures, also of games that they left
        moons = season.moons.get(player.id)
        return _("Moons"), [game for game, _count in moons.games] if moons else []
    career = season.careers.get(player.id)
    heading, finishes = _finishes_behind(figure, career) if career else (_("Games"), [])
    return heading, [finish.game for finish in finishes]


def _finishes_behind(figure: str, career: Career) -> tuple[str, list[Finish]]:
    match figure.split("-"):
        case ["run"]:
            return _("Current streak"), career.current_run
        case ["streak"]:
            return _("Longest streak"), career.longest_streak
        case ["wins"]:
            return _("Wins"), [finish for finish in career.finishes if finish.place == 1]
        case ["ahead" | "level" | "behind" as how, rival_id]:
            name = players.load(db(), rival_id).name
            duel = next((each for each in career.rivals if each.rival.id == rival_id), None)
            words = {
                "ahead": N_("Ahead of %(name)s"),
                "level": N_("Tied with %(name)s"),
                "behind": N_("Behind %(name)s"),
            }
            return _(words[how], name=name), getattr(duel, how, [])
    return _("Finished games"), career.finishes


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
def edit(player_id: str) -> ResponseReturnValue:
    player = players.load(db(), player_id)
    form = PlayerForm(name=player.name, hidden=player.hidden)
    if form.validate_on_submit():
        with form.catching_refusals():
            player_settings.update_player(
                db(), player_id, form.name.data, form.hidden.data, form.seen.data or ""
            )
            return _to_page(player, _("Saved."))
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
            said = _("%(one)s’s games are now %(other)s’s.", one=player.name, other=staying.name)
            return _to_page(staying, said)
    others = [other for other in everyone.values() if other != player]
    return form.page("players/merge.html", player=player, others=others)


def _to_page(player: Player, said: str) -> ResponseReturnValue:
    return redirect_to(url_for("players.show", player_id=player.id), said)
