import unicodedata
from datetime import date

import pytest

from scorekeeper.hearts.refusal import Refusal
from tests.importer.samples import (
    NAMES,
    A,
    B,
    only,
    read,
    refusal,
    results,
    running,
    sample,
    text,
    workbook,
)

TEXTS = ["points.csv", "running-totals.csv", "players-down.csv", "row-per-player.csv"]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "respell",
    [
        *(lambda t, mark=mark: t.replace(",", mark) for mark in (";", "\t", "|", " , ", "; ")),
        *(lambda t, end=end: t.replace("\n", end) for end in ("\r\n", "\r", ",,\n", "\n\n")),
        *(
            lambda t, encoding=encoding: t.encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")
        ),
        lambda t: t.encode().decode("cp1252"),
        lambda t: unicodedata.normalize("NFD", t),
        lambda t: "sep=;\n" + t.replace(",", ";"),
        lambda t: "Our Hearts scores\n\n" + t + "\nWinner: Zoë\n",
        lambda t: "".join(f",,{line}\n" for line in t.splitlines()),
        lambda t: "".join('"' + line.replace(",", '","') + '"\n' for line in t.splitlines()),
        lambda t: "".join(f"{line},late,7\n" for line in t.splitlines()).replace(
            "late,7", "Snacks,Beers", 1
        ),
        lambda t: workbook(Scores=[line.split(",") for line in t.splitlines()]),
    ],
)
def test_a_sheet_saved_another_way_reads_the_same(name, respell):
    assert results(respell(sample(name).decode())) == results(sample(name))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "mac_roman", "cp850", "latin-1"])
def test_an_unmarked_encoding_can_be_named(encoding):
    data = sample("points.csv").decode().encode(encoding)
    assert results(data, encoding=encoding) == [(NAMES, A)]
    assert read(data, encoding=encoding).remarks == []


def test_only_an_encoding_that_had_to_be_assumed_is_remarked_on():
    assert "Windows-1252 is assumed" in read(text(NAMES, *A).encode("cp1252")).remarks[0]
    assert read(text(NAMES, *A)).remarks == read(text("ABCD", *A)).remarks == []


def test_an_accent_far_down_a_long_file_is_read():
    long = text("ABCD", *A) + "\n" * 300_000 + text(NAMES, *B)
    assert results(long)[1] == results(long.encode("cp1252"))[1] == (NAMES, B)


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0b", "ascii", "undefined"])
def test_an_encoding_that_is_none_or_wrong_is_refused_with_the_way_on(encoding):
    with pytest.raises(Refusal) as refused:
        read(text(NAMES, *A), encoding=encoding)
    assert refused.value.field == "encoding"


@pytest.mark.parametrize("spelling", ["{}.0", "{},0", "{},00", " {} ", "+{}", "'{}", "{:.1E}"])
def test_numbers_in_their_usual_spellings(spelling):
    rows = [[spelling.format(score) for score in row] for row in A]
    assert results(text(NAMES, *rows, separator=";")) == [(NAMES, A)]


@pytest.mark.parametrize("minus", ["-26", "−26", "–26", "(26)", "26-", "- 26"])
def test_any_minus(minus):
    assert results(text(NAMES, B[0], (minus, 0, 0, 0))) == [(NAMES, [B[0], (-26, 0, 0, 0)])]


def test_columns_lined_up_with_spaces():
    names = ("Mary Ann", "Bob", "Zoë", "Dev")
    assert results(text(names, *A, separator="   ")) == [(names, A)]
    assert results(text(NAMES, *A, separator=" ")) == [(NAMES, A)]


def test_columns_lined_up_with_tabs():
    assert results("Ann\t\tBob\tZoë\t\tDev\n" + text(*A, separator="\t")) == [(NAMES, A)]


def test_a_gap_among_spaces_is_refused_since_it_could_be_anyones():
    with pytest.raises(Refusal, match="Row 3 has 2 numbers under 4 headings"):
        read("Ann Bob Zoë Dev\n4 13 6 3\n  22 4\n")


def test_a_markdown_table():
    rows = [("", *row, "") for row in (NAMES, ("---",) * 4, *A)]
    assert results(text(*rows, separator="|")) == [(NAMES, A)]


@pytest.mark.parametrize(
    "written",
    [
        *("2025-11-14", "2025/11/14", "20251114", "2025-11-14T20:15:00+01:00", "45975"),
        *("14/11/2025", "11/14/2025", "14.11.25", "14-11-2025", "11/14/25 8:15 PM"),
        *("14 Nov 2025", "14-Nov-25", "Friday 14th November 2025", "Nov. 14, 2025"),
        *("14. November 2025", "14 de noviembre de 2025"),
    ],
)
def test_dates_in_a_column(written):
    rows = [(written, *row) for row in running(B)]
    assert only(text(("Date", *NAMES), *rows, separator=";")).game.day == date(2025, 11, 14)


def test_a_date_in_a_title_or_on_a_tab():
    assert only("Hearts, November 7, 2025\n" + text(NAMES, *B)).game.day == date(2025, 11, 7)
    assert only(workbook(**{"7 Nov 2025": [NAMES, *B]})).game.day == date(2025, 11, 7)


def test_the_day_that_a_file_was_exported_is_not_the_games():
    assert only("Exported 2025-12-01\n" + text(NAMES, *B)).game.day is None


def test_a_date_that_reads_two_ways_is_asked_about():
    dated = "03/04/2025\n" + text(NAMES, *B)
    (issue,) = read(dated).issues
    assert (issue.choice, "3 April 2025 or 4 March 2025" in issue.text) == ("dates", True)
    assert only(dated, dates="day-first").game.day == date(2025, 4, 3)
    assert only(dated, dates="month-first").game.day == date(2025, 3, 4)


def test_one_clear_date_settles_the_others_and_says_so():
    reading = read("03/04/2025\n" + text(NAMES, *A) + "03/25/2025\n" + text(NAMES, *B))
    assert [found.game.day for found in reading.games] == [date(2025, 3, 4), date(2025, 3, 25)]
    assert reading.remarks == ["Dates are read month-first, since “03/25/2025” must be."]


def test_a_date_that_never_was_is_refused():
    assert "no such date as “31/02/2025”" in refusal("31/02/2025\n" + text(NAMES, *B))
