"""What the words in a sheet seem to say: headings, labels and titles.

Any of these words may also be somebody's name, so none of them is proof.
"""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.formats.cells import is_words, number_in
from scorekeeper.importer.choices import Role
from scorekeeper.importer.dates import DATE_MARK, WEEKDAY, find_date, without_date

_SUMMARIES = (
    "average averages avg mean median margin diff difference subtotal place places position rank"
    " wins moons queens losses"
)
_COUNTING = "no nr num number id index row"
_WORDS = {
    Role.TARGET: "target goal limit ziel",
    Role.DATE: "date day month year datum fecha data jour when played night timestamp",
    Role.WINNER: "winner winners win won sieger gewinner gagnant ganador winnaar",
    Role.SKIP: (
        f"{_SUMMARIES} check checksum ok valid pass passing passed direction dealer dealt deals"
        " geber seat time week season location venue where host minutes duration"
        " table tisch play tricks status unnamed column low high"
        " queen qs spades moon sun suns shot shooter hearts"
        " north east south west left right across hold"
    ),
    Role.NOTE: "note notes comment comments remark remarks notiz bemerkung kommentar memo title",
    Role.TOTAL: (
        "total totals tot sum summe gesamt totaal totaux final running cumulative cum balance"
    ),
    Role.SCORES: "points point pts score scores scored taken punkte puntos punten value result",
    Role.NAMES: "player players who person spieler joueur jugador speler nom nombre naam",
    Role.HAND: "hand hands round rounds rnd rd deal runde ronde ronda manche donne mano turn",
    Role.GAME: "game games match spiel partie partida partita spel session",
    Role.JACK: "jack jd diamonds omnibus",
}
ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_GIVEN_NAMES = re.compile(r"jack|jd|queen|moon|sun|won|win", re.I)  # which are keywords too
_FILLERS = set(
    f"name names of the this per in on at so far after grand to by s n {_COUNTING}".split()
)
_SUMMARY_WORDS = {*_SUMMARIES.split(), "min", "max", "won", "winner", "best", "worst", "season"}
_SUMMARY_WORDS |= {"highest", "lowest", "games", "played"}

_ABSENT = re.compile(
    r"x+|dnp|n/?a|n\.a\.|abs(ent)?\.?|out|sat out|away|left|gone|did ?n.t play|/", re.I
)
HEARTS = re.compile(
    r"hearts?|♥\ufe0f?|herz(en)?|(la )?dame de pique|c(œ|oe)urs?|corazones|cuori|copas"
    r"|harten(jagen)?",
    re.I,
)
TABLE = re.compile(r"table|tisch", re.I)
TICKED = re.compile(r"[xyw1*✓✔]\ufe0f?|yes|true|w[io]n|winner|ja|oui", re.I)
UNTICKED = re.compile(r"[-0nl]|non?|false|lost|nein", re.I)
WHICH_GAME = re.compile(
    r"(game|spi?el|parti\w+)( name)?", re.I
)  # a heading over the names of games
MOON = re.compile(r"(shot (the )?)?(moon|🌙|🌕)( ?shot)?!*|shot( it)?!*|stm", re.I)
DITTOS = re.compile(r"""["“”„〃]{1,2}|['’]{2}|-"-|ditto|do\.|same( as above)?""", re.I)
PENALTY = re.compile(r"penalt|reneg|revok|misdeal|bonus|adjust|\bfine|straf", re.I)
ABOUT_THE_FILE = re.compile(
    r"\b(export(ed)?|printed|generated|updated|created|saved|downloaded|as of)\b.*\d", re.I
)
_TARGET = re.compile(r"\b(?:to|target|goal|limit|bis)\b[\s:,=]*(?:score\W*)?(\d{2,4})\b", re.I)
_WINNER = re.compile(r"(.+) (?:wins|won)[.!]*|(?:winners?|won by|sieger|gewinner)\b\W*(.+)", re.I)
_SCORE_SUFFIX = re.compile(
    r"(?<=\S)(?:['’]s)?[\s_(-]+(?:running[\s_])?(?:total|running|sum|points|pts|score)\)?$", re.I
)
_AROUND_A_DATE = re.compile(rf"(?:[\s,:–-]|\bon\b|\bthe\b|{WEEKDAY})*+{DATE_MARK}[\s,:–-]*", re.I)


def words_of(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80])
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", spaced).casefold())


@lru_cache(maxsize=4096)  # where names run down the side, every row is tried as the headings
def role_of(heading: str) -> Role | None:
    """Of several words, the first in `Role` decides: "game date" is a date."""
    words = words_of(heading)
    if words[1:] == ["to"] and words[0] in ("played", "play", "game"):
        return Role.TARGET
    roles = {ROLES.get(word) for word in words if word not in _FILLERS}
    if not words or None in roles or (roles == {Role.NAMES} and re.search(r"\d", heading)):
        return {"=": Role.TOTAL, "∑": Role.TOTAL}.get(heading)
    if words[0] in _COUNTING.split() and (not roles or words[1] == "of"):  # "number of rounds"
        return Role.SKIP
    named = Role.NAMES if words[0].startswith("name") else None
    return next((role for role in Role if role in roles), named)


def is_keyword(name: str) -> bool:
    """Whether it is one of a sheet's own words, and none that people are called."""
    return bool(role_of(name)) and not _GIVEN_NAMES.fullmatch(name)


def is_absent(cell: str) -> bool:
    return bool(_ABSENT.fullmatch(cell))


def is_name(cell: str) -> bool:
    """Whether a cell could be one. X could, though it may also mark somebody as absent."""
    return is_words(cell) and not (find_date(cell) or (is_absent(cell) and cell != "X"))


def opens_with(cell: str, *roles: Role) -> bool:
    """Whether a cell such as "Game 2" starts with a word of one of these roles."""
    return any(ROLES.get(word) in roles for word in words_of(cell)[:1])


def is_summary(label: str) -> bool:
    """Whether it labels one of the averages, places and counts that stand under many sheets."""
    words = set(words_of(label))
    return bool(words & _SUMMARY_WORDS) and not words - _SUMMARY_WORDS - _FILLERS - ROLES.keys()


def name_in(heading: str) -> str:
    """The name in "Ann’s score" or "Ann total"."""
    found = _SCORE_SUFFIX.search(heading[:80])
    return heading[: found.start()] if found else heading


def hand_number(label: str) -> int | None:
    """The number in a label such as 3, 3.0, "Hand 3", "R3" or "#3"."""
    if (number := number_in(label)) is not None:
        return number if number >= 0 else None
    found = re.fullmatch(r"[^\d-]{0,12}([0-9]{1,6})(?:[.,]0*|\)|st|nd|rd|th)?", label)
    return int(found[1]) if found else None


def target_in(title: str) -> str:
    found = _TARGET.search(without_date(title[:200]))
    return found[1] if found else ""


def winner_in(title: str) -> str:
    found = _WINNER.fullmatch(title[:200])
    return found[1] or found[2] if found else ""


def note_in(title: str) -> str:
    """What is left of a title without its date, unless that only says "Date" or "Game"."""
    if DATE_MARK not in (marked := without_date(title)):
        return title
    rest = " ".join(_AROUND_A_DATE.sub(" ", marked).replace("( )", "").split())
    is_label = role_of(rest) in (Role.DATE, Role.GAME) and not re.search(r"\d", rest)
    return "" if is_label or not re.search(r"\w", rest) else rest
