"""Sending a result to the group, as text and as a picture.

The picture is SVG, so the phone's own fonts draw names in whatever script.
"""

import re
import textwrap
import unicodedata
from datetime import date

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.language import _
from scorekeeper.stats.cards import Card, day_card, game_card, standings_card
from scorekeeper.store import games
from scorekeeper.web.archive import sayings_of
from scorekeeper.web.context import db
from scorekeeper.web.headers import POLICY
from scorekeeper.web.narrowing import SeasonForm, day_asked

blueprint = Blueprint("sharing", __name__)

MOST_ROWS = 20
MOST_REMARKS = 6  # lines

_NOT_XML = re.compile("[\ufffe\uffff]")


@blueprint.get("/games/<game_id>/send.svg")
@blueprint.get("/games/<game_id>/send")
def game(game_id: str) -> ResponseReturnValue:
    back = url_for("table.show", game_id=game_id)
    shown = games.load(db(), game_id)
    return _page_or_picture(game_card(shown, sayings_of(shown)), _("The game"), back)


@blueprint.get("/days/<day:day>/send.svg")
@blueprint.get("/days/<day:day>/send")
def day(day: date) -> ResponseReturnValue:
    shown = day_asked(day)[0]
    back = url_for("history.day", day=day, group=shown.group)
    return _page_or_picture(day_card(shown), _("The day"), back)


@blueprint.get("/players/send.svg")
@blueprint.get("/players/send")
def standings() -> ResponseReturnValue:
    query = SeasonForm()
    season, sort = query.season(), query.sort.data
    card = standings_card(season, query.in_words(), query.finished_year(), sort or "rank")
    back = url_for("players.standings", sort=sort, **query.span())
    return _page_or_picture(card, _("Standings"), back)


def _page_or_picture(card: Card, back: str, back_to: str) -> ResponseReturnValue:
    """The page's script redraws the picture as a PNG, in a data: address."""
    if request.path.endswith(".svg"):
        return picture(card)
    source = request.full_path.replace("?", ".svg?", 1)
    page = render_template("sharing/show.html", card=card, source=source, back=(back_to, back))
    return page, {"Content-Security-Policy": f"{POLICY}; img-src 'self' data:"}


def picture(card: Card) -> Response:
    more = (
        [_("And %(count)s more.", count=len(card.rows) - MOST_ROWS)]
        if card.rows[MOST_ROWS:]
        else []
    )
    remarks = [line for remark in more + card.remarks for line in textwrap.wrap(remark, 52)]
    drawn = render_template(
        "sharing/picture.svg",
        card=card,
        milestones=[line for said in card.milestones for line in textwrap.wrap(said, 42)],
        set_in=set_in,
        rows=card.rows[:MOST_ROWS],
        remarks=remarks[:MOST_REMARKS],
        font_size=font_size,
        fitting=lambda lines, size: min(font_size(line, size, 980) for line in lines),
    )
    return Response(_NOT_XML.sub("", drawn), mimetype="image/svg+xml")


def set_in(text: str, size: int, room: int, smallest: int) -> tuple[list[str], int]:
    """The text's lines and their font size. Below `smallest` it takes two lines, if it can.

    They part after a space or a hyphen. One word is cut only if it would be too small to read.
    """
    lines, whole = [text], font_size(text, size, room)
    cuts = [gap.end() for gap in re.finditer("[ -](?=.)", text)]
    if whole < smallest and (cuts or whole < smallest // 2):
        middle = len(text) // 2
        cut = min(cuts, key=lambda at: abs(at - middle), default=middle)
        lines, size = [text[:cut].rstrip(), text[cut:]], smallest
    return lines, min(font_size(line, size, room) for line in lines)


def font_size(text: str, size: int, room: int) -> int:
    """The font size, at most `size`, at which the text is no wider than `room`."""
    return min(size, int(room / max(sum(map(_ems, text)), 1)))


def _ems(character: str) -> float:
    """A generous guess at a bold letter's width, since only the phone knows its fonts."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%ЖШЩЮжшщю":
        return 1.25 if unicodedata.category(character) == "So" else 1.1
    if character in " .,:'’()fijlrtI":
        return 0.42
    return 0.7 if character.islower() or character.isdigit() else 0.9
