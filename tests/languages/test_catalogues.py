"""Each catalogue has just the sentences that the code marks, all of them translated."""

import re
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from scorekeeper import language

ROOT = Path(__file__).parents[2]
CODES = list(language.catalogue_files())
MARKED = re.compile(r"""\b(?:N?_|ngettext)\(\s*(["'])(.*?)\1""")
PLACE_OR_TAG = re.compile(r"%\(\w+\)s|<[^>]*>")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """As `make words` finds them."""
    found = tmp_path_factory.mktemp("words") / "messages.pot"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        flags = ["-F", "pyproject.toml", "--add-location=file", "-o", str(found)]
        CommandLineInterface().run(["pybabel", "-q", "extract", *flags, "."])
    with found.open("rb") as file:
        return read_po(file)


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def files_by_entry(catalogue):
    return {
        (entry.context, *forms(entry.id)): {path for path, _ in entry.locations}
        for entry in catalogue
        if entry.id
    }


def test_there_are_german_french_and_spanish():
    assert {"de", "fr", "es"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_nothing_is_missing_or_stale(marked, code):
    """To mend it, run `make words`. The files matter too: they say which words a phone fetches."""
    catalogue = language.catalogue(code)
    assert files_by_entry(catalogue) == files_by_entry(marked)
    assert not catalogue.obsolete


@pytest.mark.parametrize("code", CODES)
def test_every_entry_is_translated_with_the_same_places(code):
    for entry in filter(lambda entry: entry.id, language.catalogue(code)):
        assert not entry.fuzzy, entry.id
        english = forms(entry.id)
        for number, words in enumerate(forms(entry.string)):
            source = english[min(number, len(english) - 1)]
            assert words, entry.id
            assert set(PLACE_OR_TAG.findall(words)) == set(PLACE_OR_TAG.findall(source)), entry.id
            # A template takes a translation as HTML, also inside an attribute.
            assert not re.search(r'[%"<>]', PLACE_OR_TAG.sub("", words)), entry.id


def test_no_marked_sentence_escapes_the_search(marked):
    """Babel misses one that is inside an f-string, or inside another's brackets."""
    found = files_by_entry(marked)
    for pattern in ("scorekeeper/**/*.py", "templates/**/*.html", "static/js/**/*.js"):
        for path in ROOT.glob(pattern):
            name = path.relative_to(ROOT).as_posix()
            own = tuple(entry[1] for entry, files in found.items() if name in files)
            for _, beginning in MARKED.findall(path.read_text("utf-8")):
                assert any(words.startswith(beginning) for words in own), (name, beginning)
