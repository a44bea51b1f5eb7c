import io
import json
import re
import zipfile

import pytest

from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import MAX_BYTES
from tests.importer.samples import (
    EXPORTS,
    NAMES,
    A,
    B,
    read,
    refusal,
    sample,
    sheet,
    text,
    workbook,
)


def zipped(**parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return saved.getvalue()


def workbook_with(name, contents):
    with zipfile.ZipFile(io.BytesIO(sample("workbook.xlsx"))) as archive:
        return zipped(
            **{part: archive.read(part) for part in archive.namelist()} | {name: contents}
        )


def export_with(**changes):
    export = json.loads((EXPORTS / "version-1.json").read_bytes())
    export["games"][0] |= changes
    return json.dumps(export)


FAR_APART = (
    '<worksheet><sheetData><row r="1"><c r="A1"><v>1</v></c></row>'
    '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>'
)
TAB = "xl/worksheets/sheet1.xml"
BAD = {
    "The file is empty": lambda: b" \n,,\n",
    "a picture": lambda: b"\x89PNG\r\n\x1a\n" + bytes(100),
    "a PDF": lambda: b"%PDF-1.7\n",
    "workbook is damaged and": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "not a whole Scorekeeper backup": lambda: b"SQLite format 3\0" + bytes(100),
    "not text or a workbook": lambda: bytes(range(1, 256)) * 4,
    "its text breaks off": lambda: text(NAMES, *A).encode("utf-16")[:-1],
    "at most 50 MB": lambda: bytes(MAX_BYTES + 1),
    "workbook is damaged": lambda: sample("workbook.xlsx")[:3000],
    "damaged and can’t be opened": lambda: workbook_with(TAB, "<worksheet><sheetData><row"),
    "50 MB once unzipped": lambda: workbook_with(TAB, bytes(MAX_BYTES + 1)),
    "a zip archive": lambda: zipped(scores="Ann,Bob"),
    "nested too deeply": lambda: '{"games":' + "[" * 100_000,
    "damaged or cut short at line": lambda: export_with()[:900],
    "damaged or cut short at line 1, column 1": lambda: "// ours\n" + export_with(),
    "not a Scorekeeper export": lambda: '[{"score": 1}]',
    "version 2, from a newer": lambda: '{"games":[{"new":1}],"format":"scorekeeper","version":2}',
    "another app’s backup, export the scores from that app as CSV": lambda: '{"games": []}',
    "XML or a web page, such as another app’s backup.*CSV": lambda: '<?xml version="1.0"?><games/>',
    "This is XML": lambda: "<backup>\n<game/></backup>".encode("utf-16"),
    "a web page": lambda: "<!DOCTYPE html><table></table>",
    "a Numbers file.*CSV": lambda: zipped(**{"Index/Document.iwa": "x"}),
    "a word processor’s file": lambda: zipped(**{"word/document.xml": "x"}),
    "only if it has a saved result": lambda: workbook(Friday=[NAMES, ["=13", "=13", "=0", "=0"]]),
    "the formula in B3 has no saved": lambda: workbook(
        Friday=[NAMES, B[0], (0, "=5", 21, 0), B[2]]
    ),
    "very far apart: it reaches to XFD1048576": lambda: workbook_with(TAB, FAR_APART),
    "Row 2: .* at most 1,000 columns": lambda: text(NAMES, [1] * 1001),
    "number far too long": lambda: '{"version":' + "9" * 5000 + "}",
    "Game 1: “hands” must be a list": lambda: export_with(hands=7),
    "Game 1: “Play to” must be": lambda: export_with(rules={"target": 1}),
    "Game 1: Its totals .* are not what": lambda: export_with(totals=[1, 2, 3, 4]),
    "Game 1: At hand 1: A result has no hands": lambda: export_with(result_only=True),
    "Game 1: At hand 1: It needs a score": lambda: export_with(hands=[{"points": [26]}]),
    "Game 1: “date” must be a date": lambda: export_with(date="Friday"),
    "No Hearts scores were found": lambda: "Dear Ann,\nthank you for the cards.\n",
    "Row 1: these scores have no names above": lambda: text(*A),
    "Row 2: this does not look like Hearts.*makes 18": lambda: text(
        NAMES, *[(4, 5, 4, 5), (3, 4, 6, 4)] * 4
    ),
    "Row 3: “4.5” under “Bob”": lambda: text(NAMES, B[0], (0, 4.5, 21, 0), B[2]),
    "Row 3: “lots” under “Dev”": lambda: text(NAMES, B[0], (0, 5, 21, "lots"), B[2]),
    "Row 3: “1.5” under “Ann”": lambda: text(NAMES, B[0], (1.5, 4.5, 19.5, 0.5), B[2]),
    "Row 3: “123456” .* no score": lambda: text(NAMES, B[0], (123456, 0, 0, 0), *A),
    "Row 2: Ann is seated twice": lambda: sheet(A, names=("Ann", "ann", "Zoë", "Dev")),
    "Row 2: .* at most 40 characters": lambda: sheet(A, names=("A" * 41, "Bob", "Zoë", "Dev")),
    "3 to 6 players, not 7": lambda: text("ABCDEFG", *[(13, 1, 2, 2, 2, 3, 3)] * 3),
    "Row 1: these scores have no names": lambda: text(*B) + text(NAMES, *A),
    "A sheet needs the names": lambda: text(("Hand", "Player", "Points"), (1, "", 4), (1, "", 22)),
    "at most 500 hands": lambda: sheet([(13, 11, 1, 1)] * 501),
    "hand 2 has no row for “Bob”": lambda: sample("row-per-player.csv").replace(
        b"1,2025-11-07,2,Bob,35\n", b""
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_refusal_names_the_cause(cause):
    assert re.search(cause, refusal(BAD[cause]()))


@pytest.mark.parametrize("data", [sheet(A, B), (EXPORTS / "version-1.json").read_bytes()])
def test_too_many_games(data, monkeypatch):
    monkeypatch.setattr("scorekeeper.formats.parsed.MAX_GAMES", 1)
    with pytest.raises(Refusal, match="more than 1 games"):
        read(data)


def test_an_impossible_hand_in_an_export_is_not_slipped_in():
    export = json.loads(export_with())
    export["games"][0]["hands"][0]["points"] = [4, 13, 6, 2]
    (issue,) = read(json.dumps(export)).games[0].issues
    assert "hand 1 is impossible" in issue.text and "makes 25" in issue.text


def test_millions_of_empty_games_are_refused_before_they_fill_the_memory(monkeypatch):
    monkeypatch.delattr(json, "loads")
    data = '{"format":"scorekeeper","version":1,"games":[' + "{}," * 8_000_000 + "{}]}"
    assert "too many games" in refusal(data.encode(), encoding="utf-8")
