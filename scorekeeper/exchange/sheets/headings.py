"""What a heading or a row's label says it is. Anything unknown may be a player's name."""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.exchange.files.grid import whole_number

# In order of precedence: "game date" is a date, and "hand total" a total.
_WORDS = {
    "date": "date day datum fecha jour when played night timestamp",
    "other": (
        "pass passing passed direction dealer dealt deals geber check checksum ok valid winner won"
        " wins rank place position seat average avg mean margin difference diff time year month"
        " week season location venue where host table minutes duration tricks status subtotal"
        " unnamed column"
    ),
    "note": "note notes comment comments remark remarks notiz bemerkung kommentar memo",
    "total": "total totals tot sum summe gesamt totaal totaux final running cumulative cum balance",
    "points": "points point pts score scores scored taken punkte puntos punten value result",
    "player": "player players who person spieler joueur jugador speler nom nombre naam",
    "hand": "hand hands round rounds rnd rd deal runde ronde ronda manche donne turn",
    "game": "game games match spiel partie partida spel session",
    "jack": "jack jd diamonds omnibus",
    "mark": "queen qs spades moon moons sun suns shot shooter hearts",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_COUNTING = {"no", "nr", "num", "number", "id", "index", "row", "n"}
_FILLERS = {"name", "names", "of", "the", "this", "per", "in", "on", "at", "so", "far", "after"}
_FILLERS |= {"grand", "to", "by", "s"} | _COUNTING
_SUMMARIES = {"average", "avg", "mean", "min", "max", "margin", "diff", "difference", "subtotal"}
_SUMMARIES |= {"place", "position", "rank", "winner", "wins", "won", "moons", "queens"}
_PENALTIES = re.compile(r"penalt|reneg|revok|misdeal|bonus|adjust|\bfine|straf", re.I)
_SCORE_SUFFIX = re.compile(
    r"(?:['’]s)?[\s_(-]+(?:running[\s_])?(total|running|sum|points|pts|score)\)?$", re.I
)


def _words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80])
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", spaced).casefold())


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    words = _words(heading)
    if not words:
        return "count" if heading == "#" else "total" if heading in ("=", "∑") else None
    roles = {_ROLES.get(word) for word in words if word not in _FILLERS}
    if None in roles or (roles == {"player"} and re.search(r"\d", heading)):
        return None
    if roles:
        return next(role for role in _WORDS if role in roles)
    if words[0] in ("name", "names"):
        return "player"
    return "count" if len(words[0]) > 1 and words[0] in _COUNTING else None


def opens_with(cell: str, *roles: str) -> bool:
    """Whether a cell such as "Game 2" or "Winner: Ann" starts with a word of one of these roles."""
    return any(_ROLES.get(word) in roles for word in _words(cell)[:1])


def is_summary(label: str) -> bool:
    """Whether a row is one of the averages, places and counts that stand under many sheets."""
    return any(word in _SUMMARIES for word in _words(label)[:1])


def is_penalty(label: str) -> bool:
    return bool(_PENALTIES.search(label[:80]))


def without_score_word(heading: str) -> tuple[str, bool]:
    """The name in "Ann’s score" or "Ann total", and whether the word was one for a total."""
    found = _SCORE_SUFFIX.search(heading[:80])
    if not found or not found.start():
        return heading, False
    return heading[: found.start()], found[1].lower() in ("total", "running", "sum")


@lru_cache(maxsize=4096)
def hand_number(label: str) -> int | None:
    """The number in a label such as 3, 3.0, "Hand 3", "R3" or "#3"."""
    if (number := whole_number(label)) is not None:
        return number if number >= 0 else None
    found = re.fullmatch(r"[^\d-]{0,12}([0-9]{1,6})(?:[.,]0*|\)|st|nd|rd|th)?", label)
    return int(found[1]) if found else None


@lru_cache(maxsize=1024)
def game_label(cell: str) -> str:
    """What the spellings of one game's label share: 1 and 1.0, or A and a."""
    number = whole_number(cell)
    return cell.casefold() if number is None else str(number)
