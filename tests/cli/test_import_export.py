import json
import os
import pty
import re
import shlex
import sys

import pytest
from click.testing import CliRunner

from scorekeeper.cli import common as shown
from scorekeeper.cli import main
from tests.exports import assert_holds
from tests.importer.samples import EXPORTS, NAMES, SHEETS, A, B, sheet, text, workbook
from tests.server import run


@pytest.fixture
def scorekeeper(data_dir):
    def command(*words, **options):
        words = [*map(str, words), "--data", str(data_dir.folder)]
        return CliRunner().invoke(main, words, catch_exceptions=False, **options)

    return command


def test_import_prints_a_line_per_game(scorekeeper):
    done = scorekeeper("import", SHEETS / "workbook.xlsx")
    assert [line for line in done.stdout.splitlines() if line.startswith("Game")] == [
        "Game 1, 2025-11-07: Ann 47, Bob 109, Zoë 29, Dev 49; 7 hands; Zoë wins"
        " (read as running totals, new)",
        "Game 2, undated: Ann 38, Bob 11, Zoë 21, Dev 8; 3 hands; unfinished (read as points, new)",
    ]
    assert "Nothing to add" in scorekeeper("import", SHEETS / "workbook.xlsx").stdout


def test_a_dry_run_does_not_even_make_the_data_folder(scorekeeper, data_dir):
    done = scorekeeper("import", "-", "--dry-run", input=sheet(B))
    assert done.stdout.endswith("Would add 1 game and 4 players. Nothing was written.\n")
    assert not data_dir.folder.exists()


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
@pytest.mark.parametrize(
    ("data", "words"),
    [
        ((SHEETS / "miscount.csv").read_bytes(), ("hand 4", "24", "--keep-impossible")),
        (b"03/04/2025\n" + sheet(B), ("3 April 2025", "--dates day-first")),
        (sheet([(-10, 13, 13, 0), (3, 13, 0, 0)]), ("Row 3", "--jack written")),
        (b"", ("empty",)),
        pytest.param(
            workbook(Friday=[NAMES, *A[:3], ("#REF!", *A[3][1:]), *A[4:]]),
            ("row 5", "cell A5 holds the error #REF!"),
            id="a workbook with an error in a cell",
        ),
    ],
)
def test_a_refusal_is_exit_1_with_the_cause_and_the_way_on(
    scorekeeper, data_dir, data, words, flags
):
    done = scorekeeper("import", "-", *flags, input=data)
    assert (done.exit_code, done.stdout, data_dir.folder.exists()) == (1, "", False)
    assert all(word in done.stderr for word in words)


LOG = [NAMES, (47, 109, 29, 49), (104, 20, 44, 40), (30, 41, 12, 9)]


@pytest.mark.parametrize(
    "data",
    [
        text(*LOG).encode(),
        workbook(Our_games=LOG),
        text((*NAMES, "Eve"), (0, 47, 109, 29, 49)).encode(),
        text(("André", *NAMES[1:]), *A).encode("mac-roman"),
        sheet([*A, *A]),
    ],
    ids=["a row", "a row of a tab", "zeros", "spelling", "gaps"],
)
def test_each_flag_that_a_question_names_answers_it(scorekeeper, data):
    asked = scorekeeper("import", "-", "--dry-run", input=data)
    flags = re.findall(r"^  (--\S+ (?:'.*'|\S+))", asked.stderr, re.M)
    answered = [scorekeeper("import", "-", "--dry-run", *shlex.split(f), input=data) for f in flags]
    assert {done.exit_code for done in answered} == {0}
    assert len({done.stdout for done in answered}) == len(flags) > 1


def test_of_two_rows_of_names_one_can_be_chosen(scorekeeper):
    data = text(NAMES, ("Red", "Blue", "Green", "Gold"), *A).encode()
    assert "--names-row" in scorekeeper("import", "-", input=data).stderr
    assert "Ann 47" in scorekeeper("import", "-", "--names-row", 1, input=data).stdout


def test_columns_and_rows_can_be_told(scorekeeper):
    data = text(*((*row, 7) for row in [*B, (9, 9, 9, 9)]))
    roles = "scores:Ann,scores:Bob,scores:Zoë,D=scores:Dev,E=skip"
    done = scorekeeper("import", "-", "--columns", roles, "--skip-rows", "4-9", input=data)
    assert "Ann 38, Bob 11, Zoë 21, Dev 8; 3 hands" in done.stdout


@pytest.mark.parametrize(
    "flags",
    [
        ("--columns", "poem"),
        ("--columns", "E-B=skip"),
        ("--skip-rows", "0"),
        ("--keep-rows", "Nowhere!2"),
    ],
)
def test_a_column_or_row_that_is_none_is_named(scorekeeper, flags):
    done = scorekeeper("import", "-", *flags, input=sheet(A))
    assert done.exit_code and flags[1].partition("!")[0] in done.stderr


def test_impossible_hands_can_be_kept(scorekeeper):
    done = scorekeeper("import", SHEETS / "miscount.csv", "--keep-impossible")
    assert "Ann 47, Bob 109, Zoë 27, Dev 49" in done.stdout
    assert json.loads(scorekeeper("export").stdout)["games"][0]["hands"][3]["points"] is None


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_what_is_no_file_is_one_line(scorekeeper, tmp_path, name):
    done = scorekeeper("import", tmp_path / name)
    assert (done.exit_code, len(done.stderr.splitlines())) == (1, 1)


def test_export_goes_by_the_files_name_unless_told(scorekeeper, tmp_path):
    scorekeeper("import", EXPORTS / "version-1.json")
    scorekeeper("export", tmp_path / "all.csv")
    scorekeeper("export", tmp_path / "other.csv", "--format", "json")
    assert_holds((tmp_path / "all.csv").read_bytes(), (EXPORTS / "version-1.csv").read_bytes())
    assert_holds((tmp_path / "other.csv").read_bytes(), (EXPORTS / "version-1.json").read_bytes())


def test_export_spares_the_database_and_an_earlier_export(scorekeeper, data_dir, tmp_path):
    scorekeeper("import", SHEETS / "points.csv")
    assert "the database itself" in scorekeeper("export", data_dir.database).stderr
    (earlier := tmp_path / "all.json").write_text("earlier")
    data_dir.database.write_bytes(b"damaged" * 1000)
    assert scorekeeper("export", earlier).exit_code == 1
    assert earlier.read_text() == "earlier"


def test_a_running_server_shows_an_import_at_once(server):
    phone = server.phone()
    assert "Zoë" not in phone.get("/players").text
    assert run("import", SHEETS / "points.csv", "--data", server.data_dir.folder).returncode == 0
    assert "Zoë" in phone.get("/players").text


def test_slow_work_shows_progress_on_a_terminal(monkeypatch):
    screen, terminal = pty.openpty()
    monkeypatch.setattr(shown, "PATIENCE", 0)
    with os.fdopen(terminal, "w", encoding="utf-8") as stderr, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        with shown.shown_progress() as progress:
            progress("Saving", 1, 4)
            seen = b""
            while b"25%" not in seen:
                seen += os.read(screen, 1000)
    os.close(screen)
    assert "\rSaving… 25%".encode() in seen


def test_quick_work_shows_none(capsys, monkeypatch):
    monkeypatch.setattr(shown, "PATIENCE", 60)
    with shown.shown_progress() as progress:
        progress("Saving", 1, 4)
    assert capsys.readouterr().err == ""


def test_an_import_goes_into_the_group_that_is_given(scorekeeper):
    assert "at most 40" in scorekeeper("import", "-", "--group", "x" * 41, input=sheet(A)).output
    scorekeeper("import", "-", "--group", " Card  club", input=sheet(A))
    scorekeeper("import", "-", "--group", "card club", input=sheet(B))
    games = json.loads(scorekeeper("export", "--format", "json").stdout)["games"]
    assert [game["group"] for game in games] == ["Card club"] * 2
