"""What people type, made fit to store, and the ids that stand in addresses."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.hearts.checks import check_table_size
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import MAX_SEATS
from scorekeeper.language import N_, _, number

MAX_NAME = 40
MAX_NOTE = 2000

_ID = re.compile(r"[0-9a-z]{6,32}")
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # no i, l, o or u, which are misread
_BYTE_TO_LETTER = ALPHABET.encode() * 8
_JOINERS = "\u200c\u200d"  # invisible, but part of how Persian names and emoji are spelled
# Drawn as nothing, though Unicode counts them as letters or symbols, or has them in reserve.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")  # not the marks of other scripts, which are letters
_APOSTROPHES = re.compile("[`\u00b4\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def new_id(length: int = 10) -> str:
    """A random id of five bits a character."""
    return secrets.token_bytes(length).translate(_BYTE_TO_LETTER).decode()


def phone_of(made_id: str) -> str | None:
    """The phone that made an id. Its ids have 16 letters, and all begin with the same six."""
    return made_id[:6] if len(made_id) == 16 else None


def safe_id(text: str) -> str:
    """An id that is safe in an address. The same text always gives the same one."""
    if _ID.fullmatch(text):
        return text
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def clean_text(text: str) -> str:
    """One line of typed text: normalised, trimmed, and without control characters."""
    kept = (c for c in " ".join(text.split()) if c in _JOINERS or not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")


@lru_cache(maxsize=1024)
def search_key(text: str) -> str:
    """What two spellings share when they differ only in case or in Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join("".join(c for c in folded if c not in _JOINERS).split())


def note_key(text: str) -> str:
    """What a note is searched by: also blind to accents, and to the kind of apostrophe."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", search_key(_APOSTROPHES.sub("'", text))))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _looks_blank(text: str) -> bool:
    """A lone accent does."""
    seen = _BLANKS.sub("", clean_text(text))
    return all(c in f" {_JOINERS}" or unicodedata.category(c).startswith("M") for c in seen)


def clean_name(text: str, form_field: str | None = None) -> str:
    """A name that someone has typed. It must have something to see."""
    if _looks_blank(text):
        raise Refusal(_("A player needs a name."), form_field)
    return stored_name(text, form_field)


def stored_name(text: str, form_field: str | None = None) -> str:
    """A name in an export. It may look blank, since earlier releases took such names."""
    name = clean_text(text)
    if not search_key(name):
        raise Refusal(_("A player needs a name."), form_field)
    if len(name) > MAX_NAME:
        message = N_("“%(name)s…” is too long: a name has at most %(most)s characters.")
        raise Refusal(_(message, name=name[:20], most=MAX_NAME), form_field)
    return name


def clean_group(text: str | None) -> str | None:
    """The name of a group, or None if it is blank."""
    name = clean_text(text or "")
    if len(name) > MAX_NAME:
        raise Refusal(_("A group’s name has at most %(most)s characters.", most=MAX_NAME), "group")
    return None if _looks_blank(name) else name


def clean_note(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    note = "".join(c for c in lines if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))
    note = note.strip()
    if len(note) > MAX_NOTE:
        message = N_("A note has at most %(most)s characters, and this one has %(count)s.")
        raise Refusal(_(message, most=number(MAX_NOTE), count=number(len(note))), "note")
    return note


def check_table(names: Sequence[str], most: int = MAX_SEATS) -> None:
    """Refuses too few or too many players, and one player in two seats."""
    check_table_size(len(names), most)
    keys = [search_key(name) for name in names]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            message = N_(
                "%(name)s is seated twice. If they are two people,"
                " add an initial to tell them apart."
            )
            raise Refusal(_(message, name=names[keys.index(key)]))
