"""A language with every sentence in Greek letters, so a word in Latin ones was never marked."""

import re
import string

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from scorekeeper import language

CODE = "el"
NAMES = ("Άννα", "Βάσω", "Γιώτα", "Δήμος")
GREEK = "".join(map(chr, range(ord("β"), ord("ω") + 1))) * 3
IN_GREEK = str.maketrans(string.ascii_letters, GREEK[: len(string.ascii_letters)])
# Names of things, addresses, keys and ids, and what a programmer's request is told of its fields.
NO_WORDS = re.compile(
    r"Scorekeeper|Windows|Linux|\S*(?:/|\.test|\d)\S*|\w{4}(?:-\w{4}){3}|Ann, Bob, Cleo, Dev"
)


def install(folder):
    """Writes its catalogue, and gives the folder of translations that has it."""
    catalogue = Catalog(CODE, fuzzy=False)
    for entry in filter(lambda entry: entry.id, language.catalogue("de")):
        words = tuple(map(_in_greek, entry.id)) if entry.pluralizable else _in_greek(entry.id)
        catalogue.add(entry.id, words, entry.locations, context=entry.context)
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    with (folder / CODE / "LC_MESSAGES/messages.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


def speak_it(server, folder):
    """Starts the server again, with that language beside English."""
    prelude = f"language.TRANSLATIONS = pathlib.Path({str(install(folder))!r})"
    program = f"import pathlib; from scorekeeper import language; {prelude}"
    server.stop()
    server.command[1:3] = ["-c", f"{program}; from scorekeeper.cli import main; main()"]
    server.start()


def unmarked(page):
    """The words in Latin letters that a person could see or hear on a page, a lxml tree."""
    for foreign in page.xpath("//script | //body//*[@lang]"):
        foreign.drop_tree()
    said = page.xpath("//text() | //@aria-label | //@placeholder | //@alt | //@title | //@label")
    return {each.strip() for each in said if re.search("[A-Za-z]", NO_WORDS.sub("", each))}


def _in_greek(words):
    parts = re.split(r"(%\(\w+\)s|<[^>]*>|&\w+;)", words)
    return "".join(part if at % 2 else part.translate(IN_GREEK) for at, part in enumerate(parts))
