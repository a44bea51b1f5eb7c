import csv
import io
import json

import pytest

from scorekeeper.actions import player_settings
from scorekeeper.hearts.refusal import Refusal
from tests.exports import assert_holds
from tests.games import operate
from tests.importer.install import Install
from tests.importer.samples import EXPORTS, A, B, read, sheet, workbook

JSON, CSV = ((EXPORTS / f"version-1.{format}").read_bytes() for format in ("json", "csv"))
RESULTS = [((40, -6, -36, 3), (2,)), ((33, 34, 35), ())]
PUBLIC = ("id", "players", "rules", "hands", "totals", "over", "winners", "next")


@pytest.fixture
def install(tmp_path):
    with Install(tmp_path / "data") as install:
        yield install


@pytest.fixture
def elsewhere(tmp_path):
    with Install(tmp_path / "elsewhere") as install:
        yield install


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def saved_in_europe(data):
    saved = io.StringIO()
    rows = [[cell.replace("2025-11-07", "07.11.2025") for cell in row] for row in rows_of(data)]
    csv.writer(saved, delimiter=";").writerows(rows)
    return saved.getvalue().encode("cp1252")


def sorted_by_player(data):
    header, *rows = rows_of(data)
    return workbook(Scores=[header, *sorted(rows, key=lambda row: row[3])])


@pytest.mark.parametrize("data", [JSON, CSV, saved_in_europe(CSV), sorted_by_player(CSV)])
def test_version_1_opens_with_its_results_names_and_notes(install, data):
    install.take(data)
    games = sorted((game for game in install.games if not game.binned), key=lambda g: not g.day)
    assert [(game.sheet.totals, game.sheet.winners) for game in games] == RESULTS
    assert games[0].names == ("Bob", "Ann", "Zoë", "=SUM(A1)")
    assert (str(games[0].day), games[0].note) == ("2025-11-07", '+1 for the cake,\n"at the lake"')


def test_version_1_comes_out_as_it_went_in(install, elsewhere):
    install.take(JSON)
    elsewhere.take(CSV)
    assert_holds(install.export(), JSON)
    assert_holds(install.export("csv"), CSV)
    assert_holds(elsewhere.export("csv"), CSV)


def test_a_log_with_recipes_comes_out_as_it_went_in(install):
    as_json = (EXPORTS / "log-recipes.json").read_bytes()
    install.take(as_json)
    assert_holds(install.export(), as_json)


def test_results_without_hands_come_out_as_they_went_in(install, elsewhere):
    as_json, as_csv = ((EXPORTS / f"results.{format}").read_bytes() for format in ("json", "csv"))
    install.take(as_json)
    elsewhere.take(as_csv)
    assert_holds(install.export(), as_json)
    assert_holds(elsewhere.export("csv"), as_csv)
    for games in (install.games, elsewhere.games):
        assert [(game.result_only, game.sheet.totals, game.sheet.winners) for game in games] == [
            (True, (35, 102, 11, 34), (2,)),
            (True, (-8, 44, -8, 76), (0, 2)),
            (False, (49, 107, 46, 58), (2,)),
        ]
    assert install.take(as_csv).adds_nothing


def test_an_export_may_be_larger_than_any_other_file(monkeypatch):
    monkeypatch.setattr("scorekeeper.importer.reader.MAX_BYTES", len(CSV) - 1)
    assert [len(read(data).games) for data in (JSON, CSV)] == [3, 2]
    with pytest.raises(Refusal, match="too large"):
        read(sheet(A).ljust(len(CSV)))


def test_the_public_keys_are_enough(install):
    game = {key: json.loads(JSON)["games"][1][key] for key in PUBLIC}
    game["hands"] = [{"points": hand["points"], "scores": hand["scores"]} for hand in game["hands"]]
    data = json.dumps({"version": 1, "games": [game], "format": "scorekeeper"}, indent=2).encode()
    install.take(data)
    assert install.games[0].sheet.totals == RESULTS[1][0]
    assert install.take(data).adds_nothing


@pytest.mark.parametrize("format", ["json", "csv"])
def test_an_installs_own_export_adds_nothing_whatever_has_changed_since(install, format):
    install.take(JSON)
    install.take(sheet(B))
    exported = install.export(format)
    operate(install.db, install.games[-1].id, "undo")
    operate(install.db, install.games[0].id, "delete")
    player_settings.update_player(install.db, install.player("Ann"), "Anna", False)
    before = install.export()
    assert install.take(exported).adds_nothing
    assert install.export() == before


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_later_export_continues_a_game_and_an_old_sheet_is_still_known(
    install, elsewhere, format
):
    install.take(sheet(B))
    elsewhere.take(install.export(format))
    assert elsewhere.take(sheet(B)).adds_nothing
    install.play(0, A[0])
    assert elsewhere.actions(install.export(format)) == ["continued by 1 hand"]
    assert elsewhere.scores == [[*B, A[0]]]


def test_the_csv_suits_a_spreadsheet(install):
    install.take(JSON)
    exported = install.export("csv")
    header, *rows = rows_of(exported)
    records = [dict(zip(header, row, strict=True)) for row in rows]
    assert exported.startswith(b"\xef\xbb\xbf")
    assert sum(int(each["score"]) for each in records if each["player"] == "Zoë") == -36
    starts = {cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))}
    assert starts == {"-6", "-36"}


def test_an_export_holds_no_key(install):
    secrets = (install.data_dir.key(), install.data_dir.secret())
    install.take(JSON)
    assert not [secret for secret in secrets if secret.encode() in install.export()]


@pytest.mark.parametrize("format", ["json", "csv"])
def test_groups_survive(install, elsewhere, format):
    install.take(sheet(A), group="=Zoë’s, club")
    install.take(sheet(B))
    elsewhere.take(install.export(format))
    assert [game.group for game in elsewhere.games] == ["=Zoë’s, club", None]
    assert "'=Zoë’s, club" in rows_of(install.export("csv"))[1]


def with_cell(column, cell):
    """The CSV, with that in its third row."""
    rows = rows_of(CSV)
    rows[2][rows[0].index(column)] = cell
    return rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (with_cell("points", "many"), "“many” under “points” in row 3"),
        (with_cell("player", "Eve"), "someone else’s seat"),
        (with_cell("line_id", ""), "Row 3 has nothing under “line_id”"),
        ([*rows_of(CSV), rows_of(CSV)[2]], "The hand in row 3 needs one row for each player"),
    ],
)
def test_an_edited_csv_is_refused_by_its_row(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read(workbook(Scores=rows))


def test_what_someone_added_to_the_csv_is_named_and_changes_no_game():
    header, *rows = rows_of(CSV)
    found = read(workbook(Scores=[["Hearts"], [*header, "Total"], *([*row, 1] for row in rows)]))
    assert [each.game for each in found.games] == [each.game for each in read(CSV).games]
    assert [said[:8] for said in found.left_out] == ["Row 1 is", "Column Z"]


def test_the_csv_comes_back_though_a_note_looks_like_scores():
    header, first, *rest = rows_of(CSV)
    first[header.index("note")] = note = "\n".join(["4;13;6;3"] * 120)
    saved = io.StringIO()
    csv.writer(saved).writerows([header, first, *rest])
    assert read(saved.getvalue()).games[0].game.note == note
