"""Each phone reads its own language, and nothing that is stored depends on it."""

import io
import json
import re
import shutil
from pathlib import Path

import pytest

from scorekeeper.actions.exporting import export
from scorekeeper.data_dir import DataDir
from scorekeeper.language import listed, ordinal, percent, speaking
from scorekeeper.web import create_app, uploads
from tests.importer.install import take
from tests.importer.samples import B, sheet
from tests.phone import Phone, points


def language_of(page):
    return page.html.html["lang"]


def log_of(phone, game):
    return [
        " ".join(row.get_text(" ").split())
        for row in phone.get(f"{game}/changes").html.select("ol li")
    ]


def play(phone):
    game = phone.start(carry="on", **{"start-1": "7"})
    phone.play(game, (4, 13, 6, 3), (0, 26, 0, 0))
    phone.submit(f"{game}/hands/1", points(3, 14, 6, 3), "/hands/1")
    phone.submit(f"{game}/rules", {"moon": "subtract"})
    phone.submit(f"{game}/leave-or-join", {"leaves": 3, "name": "Eli"})
    phone.submit(game, action="/undo")
    return game


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr-CA,en;q=0.8", "fr"),
        ("it,es-MX;q=0.7,en;q=0.5", "es"),
        ("en-US,de;q=0.9", "en"),
        ("de;q=0,ja", "en"),
        ("", "en"),
    ],
)
def test_the_browser_decides(phone, asked, given):
    assert language_of(phone.get("/", **{"Accept-Language": asked})) == given


def test_a_choice_overrides_it_for_that_phone_alone(phone, other_phone, game):
    french = {"Accept-Language": "fr"}
    assert language_of(phone.get(f"{game}?lang=de", **french)) == "de"
    assert phone.get(game, **french).words("[data-pass]") == "Nach links"
    assert other_phone.get(game).words("[data-pass]") == "Pass left"
    assert language_of(phone.get("/?lang=xx")) == "de"
    assert language_of(phone.get("/?lang=en", **french)) == "en"
    assert language_of(phone.get("/", **french)) == "en"


def test_a_refusal_is_in_the_readers_language(phone, game):
    phone.get("/?lang=es")
    refused = phone.enter(game, 4, 13, 6, 4)
    assert refused.words("#fault") == "La suma da 27: 1 de más. Una mano tiene 26 puntos."


def test_lists_ordinals_and_percentages_are_each_languages_own():
    said = {}
    for code in ("en", "de", "fr"):
        with speaking(code):
            said[code] = listed("ABC"), ordinal(1), ordinal(2), percent(0.125, 1).split()
    assert said == {
        "en": ("A, B and C", "1st", "2nd", ["12.5%"]),
        "de": ("A, B und C", "1.", "2.", ["12,5", "%"]),
        "fr": ("A, B et C", "1er", "2e", ["12,5", "%"]),
    }


def test_spanish_lists_change_their_last_word_as_intl_does():
    with speaking("es"):
        said = listed(["Ana", "Inés"]), listed(["Ana", "Hierro"]), listed(["Ana", "Óscar"], "or")
    assert said == ("Ana e Inés", "Ana y Hierro", "Ana u Óscar")


def test_what_is_kept_for_one_reader_is_not_given_to_another(phone, other_phone):
    game = phone.play(phone.start(target="25"), (4, 13, 6, 3), (4, 13, 6, 3))
    watch = phone.watch_link(game)
    other_phone.get("/?lang=de")
    assert phone.get(game).words("[data-milestone]") == "Dev’s first win"
    assert other_phone.get(game).words("[data-milestone]") == "Erster Sieg für Dev"
    assert phone.get("/players").words("td.beaten") == "100%"
    assert other_phone.get("/players").words("td.beaten") == "100 %"
    assert "Rückgängig" in other_phone.get("/pocket").body.decode()
    assert "Rückgängig" not in phone.get("/pocket").body.decode()
    seen = {"If-None-Match": phone.get(watch).headers["ETag"]}
    assert (phone.get(watch, **seen).status, other_phone.get(watch, **seen).status) == (304, 200)


def test_a_phone_fetches_only_the_scripts_words_of_its_own_language(phone, game):
    assert not phone.get(game).html.select("script[src*=words]")
    (script,) = phone.get(f"{game}?lang=fr").html.select("script[src*=words]")
    words = phone.get(script["src"]).body.decode()
    assert "Valider la manche" in words
    assert "Runde" not in words
    assert "pare-feu" not in words


def test_an_export_is_the_same_whichever_language_the_game_was_played_in(tmp_path):
    exports = set()
    for code in ("en", "de", "fr", "es"):
        data_dir = DataDir.at(tmp_path / code)
        phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
        phone.get(f"/?lang={code}")
        play(phone)
        text = phone.get("/data/export.json").body.decode()
        exports.add(re.sub(r'"id":"\w+"|"[\d-]+T[^"]+"', "", text))
    (text,) = exports
    assert "Hand 1 corrected" in text


def test_the_log_is_shown_in_the_readers_language_also_after_an_import(phone, data_dir, tmp_path):
    phone.get("/?lang=es")
    game = play(phone)
    elsewhere = DataDir.at(tmp_path / "elsewhere")
    take(elsewhere, b"".join(export(data_dir, "json")))
    reader = Phone.of(create_app(elsewhere.folder)).join(elsewhere.key())
    reader.get("/?lang=de")

    undone, change, rules, correction, moon, *_ = log_of(reader, game)
    assert undone.startswith("Wechsel zurückgenommen")
    assert change.startswith("Dev stieg aus und Eli übernahm")
    assert rules.endswith("Wer ihn schafft, zieht 26 ab")
    assert correction.startswith("Runde 1 korrigiert")
    assert moon.endswith("Durchmarsch, den anderen dazugezählt")
    assert "Anfangsstände" in reader.get(game).text


def test_a_recipe_that_is_not_its_entrys_is_passed_over(phone, data_dir, tmp_path):
    game = phone.play(phone.start(), (4, 13, 6, 3))
    exported = json.loads(b"".join(export(data_dir, "json")))
    exported["games"][0]["log_recipes"] = [
        [{"day": "never", "style": "full"}, 1],
        ["\ud800", "", ""],
    ]
    elsewhere = DataDir.at(tmp_path / "elsewhere")
    take(elsewhere, json.dumps(exported).encode())
    reader = Phone.of(create_app(elsewhere.folder)).join(elsewhere.key())
    reader.get("/?lang=de")
    assert [row[:12] for row in log_of(reader, game)] == ["Hand 1 saved", "Game started"]
    assert reader.get("/data/export.json").body


def test_an_old_game_is_translated_but_its_old_log_stays_as_written(data_dir):
    data_dir.create()
    shutil.copy(Path(__file__).parents[1] / "store/released/version-5.db", data_dir.database)
    phone = Phone.of(create_app(data_dir.folder)).join(data_dir.key())
    game = phone.get("/games?state=unfinished&lang=fr").html.select_one("a.game")["href"]
    latest, *_, first = log_of(phone, phone.play(game, (13, 7, 6)))
    assert latest.startswith("Manche 2 validée")
    assert first.startswith("Game started")


def test_the_imports_preview_is_english_and_says_so(phone, monkeypatch):
    monkeypatch.setattr(uploads, "PATIENCE", 60)
    phone.get("/?lang=de")
    preview = phone.follow(
        phone.submit("/data", {"file": (io.BytesIO(sheet(B)), "a.csv")}, "/data")
    )
    assert preview.words(".notice") == "Die Vorschau eines Imports gibt es nur auf Englisch."
    assert "Game: " in preview.words("main [lang=en]")

    done = phone.follow(phone.send(preview.form(), {"step": "import"}))
    assert done.words(".notice") == "Hinzugefügt: 1 Spiel und 4 Namen."
    assert log_of(phone, phone.get("/games").html.select_one("a.game")["href"])[0].startswith(
        "Spiel importiert"
    )


def test_an_imports_undo_is_refused_in_the_readers_language(data_dir, phone):
    first = take(data_dir, sheet(B[:2])).import_id
    form = phone.get(f"/data/imports/{first}/undo?lang=de").form()
    take(data_dir, sheet(B), name="later.csv")
    assert "Der spätere Import von later.csv" in phone.send(form).words("#fault")
    assert "Diesen Import gibt es hier nicht." in phone.get("/data/imports/other/undo").text
