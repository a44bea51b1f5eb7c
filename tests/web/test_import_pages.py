import io
import json
import threading
from unittest.mock import Mock

import pytest

from scorekeeper.importer import pipeline
from scorekeeper.importer.choices import MAX_BYTES
from scorekeeper.web import uploads
from tests.importer.samples import NAMES, A, B, sample, sheet, text


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """Whether a progress page comes between must not depend on how busy the machine is."""
    monkeypatch.setattr(uploads, "PATIENCE", 60)


def upload(phone, data, name="scores.csv", **fields):
    return phone.submit("/data", {"file": (io.BytesIO(data), name), **fields}, "/data")


def preview(phone, data, **fields):
    return phone.follow(upload(phone, data, **fields))


def confirm(phone, page, **fields):
    return phone.send(page.form(), {"step": "import", **fields})


def exported(phone):
    return json.loads(phone.get("/data/export.json").body)["games"]


def test_nothing_is_written_until_the_preview_is_agreed(phone, game):
    page = preview(phone, sample("workbook.xlsx"))
    first = page.words(".found")
    assert all(words in first for words in ("Zoë wins", "7 Nov 2025", "Bob 109", "running totals"))
    assert (page.words("#new-names"), page.words("#known-names")) == ("Zoë", "Ann, Bob and Dev")
    assert len(exported(phone)) == 1
    assert "Added 2 games and 1 player." in phone.follow(confirm(phone, page)).text
    assert len(exported(phone)) == 3


def test_pasted_text_and_a_double_tap(phone):
    page = phone.follow(phone.submit("/data", {"text": sample("pasted.txt").decode()}, "/data"))
    assert [confirm(phone, page).location for _ in range(2)] == ["/data", "/data"]
    assert len(exported(phone)) == 1


def test_an_impossible_hand_needs_a_tick_and_stays_marked(phone):
    page = preview(phone, sample("miscount.csv"))
    assert "Row 5: hand 4 adds up to 24" in page.words("#impossible")
    refused = confirm(phone, page)
    assert (refused.status, exported(phone)) == (422, [])
    confirm(phone, refused, keep_impossible="on")
    (game,) = exported(phone)
    assert game["totals"] == [47, 109, 27, 49]
    assert "as written" in phone.get(f"/games/{game['id']}").text


def test_a_question_is_asked_and_its_answer_previewed_before_importing(phone):
    page = preview(phone, b"03/04/2025\n" + sheet(B))
    assert confirm(phone, page).status == 422
    page = phone.follow(confirm(phone, page, dates="month-first"))
    assert ("4 Mar 2025" in page.words(".found"), exported(phone)) == (True, [])
    confirm(phone, page)
    assert exported(phone)[0]["date"] == "2025-03-04"


@pytest.mark.parametrize("fields", [{"dates": "sideways"}, {"target": "7"}, {"csrf_token": None}])
def test_a_bad_confirmation_writes_nothing(phone, fields):
    assert confirm(phone, preview(phone, sheet(A)), **fields).status == 422
    assert exported(phone) == []


def test_a_refused_paste_is_kept(phone):
    pasted = "Ann Bob Zoë <b>\n4 13 6 3\n22 4"
    page = phone.submit("/data", {"text": pasted}, "/data")
    assert (page.status, page.html.textarea.text.strip()) == (422, pasted)
    assert "Row 3 has 2 numbers" in page.words("#fault")


def mend(phone, page, link, **fields):
    """Follows the grid's link to a row or to the columns, and gives the preview that results."""
    address = page.html.select_one(f"#grid a[href$='{link}']")["href"]
    sent = phone.send(phone.get(address).form(), fields)
    assert sent.status == 303, sent.text
    return phone.get(sent.location)


def test_the_preview_shows_what_each_column_and_row_was_taken_for(phone):
    page = preview(phone, sample("excel-europe.csv"))
    roles = [each.text for each in page.html.select("#grid thead small")]
    assert roles[-6:] == ["Hand", "Left out", *["Scores"] * 4]
    uses = [each.text for each in page.html.select("#grid tbody th small")]
    assert (uses, page.words("#grid .game-start")) == (
        ["title", "names", "totals"],
        "Game: Zoë wins",
    )


def test_a_cell_that_is_no_number_stands_out_and_can_be_mended(phone):
    page = upload(phone, text(NAMES, B[0], (0, "<b>", 21, 0), B[2]).encode())
    assert (page.status, page.words(".in-doubt")) == (422, "<b> (in doubt)")
    confirm(phone, mend(phone, page, "row?tab=0&row=3", **{"cell-1": "5"}))
    assert exported(phone)[0]["totals"] == [38, 11, 21, 8]


def test_a_break_a_date_and_a_row_left_out_are_set_in_the_preview(phone):
    page = preview(phone, sheet([*B, (1, 0, 15, 8), *A[:2]]))
    page = mend(phone, page, "row?tab=0&row=5", use="skip")
    page = mend(phone, page, "row?tab=0&row=6", starts="on", day="2020-02-29")
    confirm(phone, page)
    games = [(game["date"], len(game["hands"])) for game in exported(phone)]
    assert games == [(None, 3), ("2020-02-29", 2)]


def test_a_break_can_be_taken_away(phone):
    page = mend(phone, preview(phone, sheet(B, B)), "row?tab=0&row=7", starts="off")
    confirm(phone, page)
    assert [len(game["hands"]) for game in exported(phone)] == [6]


def test_a_row_in_question_is_settled_by_saying_what_it_is(phone):
    page = preview(phone, sheet([(47, 109, 29, 49), (104, 20, 44, 40), (30, 41, 12, 9)]))
    assert not page.html.select("[value=import]")
    confirm(phone, mend(phone, page, "row?tab=0&row=4", use="scores"))
    assert len(exported(phone)) == 3


@pytest.mark.parametrize(
    ("link", "fields", "status"),
    [
        ("row?tab=0&row=2", {"use": "poem"}, 422),
        ("row?tab=0&row=2", {"day": "soon"}, 422),
        ("columns?tab=0&row=1", {"role-0": "poem"}, 422),
        ("row?tab=0&row=99", {}, 404),
        ("columns?tab=7&row=1", {}, 404),
    ],
)
def test_a_bad_mend_is_refused(phone, link, fields, status):
    form = preview(phone, sheet(A)).form()
    assert phone.request("POST", f"{form.action}/{link}", form.fields | fields).status == status


def test_a_long_sheet_opens_at_its_first_doubt(phone):
    page = preview(phone, sheet(A) * 20 + sample("miscount.csv") + sheet(A) * 20)
    assert [cell.contents[0] for cell in page.html.select(".in-doubt")] == ["1", "0", "15", "8"]
    assert len(page.html.select("#grid tbody th")) == 40
    earlier = phone.get(page.html.select_one("#grid nav a")["href"].partition("#")[0])
    assert ("Next doubt" in earlier.text, earlier.html.select(".in-doubt")) == (True, [])


@pytest.mark.parametrize(
    ("data", "fields", "cause"),
    [
        (b"", {}, "empty"),
        (b"\xff\xd8\xff\xe0", {}, "a picture"),
        (sheet(A), {"text": "Ann"}, "not both"),
        (sheet(A), {"csrf_token": None}, "Try again"),
    ],
)
def test_a_refused_upload_names_the_cause(phone, data, fields, cause):
    page = upload(phone, data, **fields)
    assert (page.status, cause in page.words("#fault")) == (422, True)


def test_only_the_upload_takes_more_than_a_form(phone):
    large = sheet(A) + (b" " * 999 + b"\n") * 600
    assert phone.submit("/data", {"text": large.decode()}, "/data").status == 303
    assert confirm(phone, preview(phone, large), padding="x" * 70_000).status == 413
    too_large = upload(phone, bytes(MAX_BYTES + 100_000))
    assert (too_large.status, "50 MB" in too_large.words("#fault")) == (422, True)


def test_names_in_a_file_stay_text(phone):
    page = preview(phone, sheet(A, names=("<i>Ann</i>", *NAMES[1:])), name="<i>.csv")
    assert "<i>Ann</i>" in page.words("#new-names")
    assert not page.html.select("i") and not phone.follow(confirm(phone, page)).html.select("i")


def test_a_long_preview_comes_in_pages_with_every_impossible_hand(phone):
    first = upload(phone, sample("miscount.csv") * 60)
    pages = [phone.get(f"{first.location}?page={number}") for number in (1, 2, 3)]
    assert [len(page.html.select(".found .wrong")) for page in pages] == [50, 10, 0]
    assert "Row 477: hand 4 adds up to 24" in pages[1].text


@pytest.mark.parametrize(("data", "status"), [(sheet(A), 200), (b"nothing here", 422)])
def test_slow_work_shows_progress_while_a_game_goes_on(phone, game, app, monkeypatch, data, status):
    monkeypatch.setattr(uploads, "PATIENCE", 0)
    with monkeypatch.context() as patch:
        patch.setattr(uploads, "_one_at_a_time", turn := threading.Lock())
        with turn:
            address = upload(phone, data).location
            waiting = phone.get(address)
            phone.play(game, A[0])
    assert (waiting.headers["Refresh"], len(waiting.html.select("progress"))) == ("1", 1)
    assert app.extensions["uploads"].resume(address.rpartition("/")[2]).wait(60)
    assert phone.get(address).status == status


def test_only_the_latest_uploads_are_held(phone):
    addresses = [upload(phone, sheet(B)).location for _ in range(uploads.KEPT + 1)]
    assert [phone.get(address).status for address in addresses[:2]] == [404, 200]


def test_undoing_names_the_games_changed_since_the_page_was_opened(phone):
    listing = phone.follow(confirm(phone, preview(phone, sheet(A, B))))
    address = listing.html.select_one("a[href$='/undo']")["href"]
    form = phone.get(address).form()
    assert phone.send(form, {"csrf_token": None}).status == 422
    phone.play(f"/games/{exported(phone)[1]['id']}", A[0])
    assert "Left as they are" in phone.get(address).text
    assert "takes away the 1 game that" in phone.get(address).text
    assert "are left as they are: Ann" in phone.follow(phone.send(form)).text
    assert (len(exported(phone)), phone.get(address).location) == (1, "/data")


def test_one_games_csv_is_a_download_that_is_known_again(phone, game):
    phone.play(game, A[0], A[1])
    phone.start()
    one, everything = phone.get(f"{game}.csv"), phone.get("/data/export.csv")
    assert one.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert one.headers["Content-Disposition"].startswith("attachment; filename=hearts-")
    assert (len(one.body.splitlines()), len(everything.body.splitlines())) == (9, 13)
    assert "1 game is already here" in preview(phone, one.body).text
    assert phone.get("/games/nosuchgame.csv").status == 404


def imported(phone, data):
    """The address of the import's Undo."""
    listing = phone.follow(confirm(phone, preview(phone, data)))
    return listing.html.select_one("a[href$='/undo']")["href"]


def test_a_double_tap_on_undo_ends_on_the_list(phone):
    form = phone.get(imported(phone, sheet(A, B))).form()
    assert [phone.send(form).location for _ in range(2)] == ["/data", "/data"]
    assert "has been undone" in phone.get("/data").text


def test_the_preview_of_an_undone_import_does_not_say_that_it_added_games(phone):
    page = preview(phone, sheet(A, B))
    listing = phone.follow(confirm(phone, page))
    phone.submit(listing.html.select_one("a[href$='/undo']")["href"])
    phone.get("/data")
    back = phone.follow(phone.get(page.form().action))
    assert ("has been undone" in back.text, "Added" in back.text) == (True, False)


def test_a_deleted_game_is_said_to_be_in_the_bin_and_offered_back(phone):
    imported(phone, sheet(A))
    phone.submit(f"/games/{exported(phone)[0]['id']}/delete")
    page = preview(phone, sheet(A))
    assert page.words("#outcome") == "Nothing to add: 1 game is in the bin."
    button = page.html.select_one("button.primary")
    done = phone.send(page.form(), {button["name"]: button["value"]})
    assert ("Brought back 1 game." in phone.follow(done).text, len(exported(phone))) == (True, 1)


def test_a_game_with_another_date_is_not_said_to_be_here_until_that_is_answered(phone):
    imported(phone, b"2024-03-09\n" + sheet(A))
    assert "1 game in question" in preview(phone, b"2023-03-09\n" + sheet(A)).words("#outcome")


def test_numbers_that_are_no_hands_can_be_taken_as_results(phone):
    page = upload(phone, sheet([(35, 52, 11, 34), (40, 11, 20, 38)]))
    assert page.html.select(".unsettled [name=numbers][value=results]")
    confirm(phone, phone.follow(confirm(phone, page, step="preview", numbers="results")))
    assert [game["winners"] for game in exported(phone)] == [[2], [1]]


def test_pasted_imports_are_told_apart_by_their_games(phone):
    for hands in (A, B):
        pasted = phone.submit("/data", {"text": sheet(hands).decode()}, "/data")
        confirm(phone, phone.follow(pasted))
    newer, older = (each.text for each in phone.get("/data").html.select(".past"))
    assert "Ann 38, Bob 11" in newer and "Ann 47, Bob 109" in older


def test_games_of_too_many_need_a_tick_to_be_left_out(phone):
    page = preview(phone, sheet(A) + b"\n" + sheet([(13, 1, 2, 2, 2, 3, 3)] * 3, names="ABCDEFG"))
    assert "not 7" in page.words("#wrong-size")
    assert (confirm(phone, page).status, exported(phone)) == (422, [])
    confirm(phone, page, leave_out="on")
    assert len(exported(phone)) == 1


def test_a_spelling_in_doubt_is_shown_each_way_and_can_be_chosen(phone):
    page = preview(phone, text(("Аня", "Боря", "Лиля", "Юля"), *A).encode("cp1251"))
    assert "Аня, Боря, Лиля, Юля" in page.words(".unsettled")
    page = phone.follow(confirm(phone, page, step="preview", encoding="cp1251"))
    assert page.words("#new-names") == "Аня, Боря, Лиля and Юля"


@pytest.mark.parametrize(
    "data",
    [
        sheet([*A, *A]),
        sheet([(35, 52, 11, 34), (40, 11, 20, 38)]),
        b"03/04/2025\n" + sample("miscount.csv"),
        bytes(range(1, 256)) * 4,
    ],
)
def test_the_preview_names_no_option_of_the_command(phone, data):
    page = upload(phone, data)
    page = phone.follow(page) if page.status == 303 else page
    assert page.html.select(".aside, .unsettled, #fault")
    assert "--" not in page.text


def test_an_import_reads_its_file_once_and_plans_once(phone, monkeypatch):
    reading, planning = Mock(wraps=pipeline.read_file), Mock(wraps=pipeline.make_plan)
    monkeypatch.setattr(pipeline, "read_file", reading)
    monkeypatch.setattr(pipeline, "make_plan", planning)
    confirm(phone, preview(phone, sample("miscount.csv")), keep_impossible="on")
    assert (len(exported(phone)), reading.call_count, planning.call_count) == (1, 1, 1)


def test_a_row_in_question_has_no_answer_chosen_for_it(phone):
    rows = [(47, 109, 29, 49), (104, 20, 44, 40), (30, 41, 12, 9)]
    address = upload(phone, text(NAMES, *rows).encode()).location
    plain, asked = (phone.get(f"{address}/row?tab=0&row={row}") for row in (3, 4))
    assert [len(page.html.select("[name=use][checked]")) for page in (plain, asked)] == [1, 0]
    assert "may be a game" in phone.follow(phone.send(asked.form(), {})).words(".unsettled")


def test_a_sheet_with_no_years_is_given_one_in_a_single_step(phone):
    page = preview(phone, sample("headings-over-blocks.txt"))
    assert page.html.select("#year [name=year]")
    assert "from 1900" in confirm(phone, page, step="preview", year="24").words("#fault")
    confirm(phone, phone.follow(confirm(phone, page, step="preview", year="2024")))
    assert [game["date"] for game in exported(phone)] == ["2024-03-03", None, "2024-07-04"]


def test_a_typed_line_is_mended_by_its_names_and_scores(phone):
    page = preview(phone, sample("day-first-lines.txt").replace(b"Dev 19", b"Dev l9"))
    assert "Row 2: not all of “7 Apr 2024 - Ann 102" in page.words(".unsettled")
    cells = {"cell-1": "", "cell-8": "Dev", "cell-9": "19"}
    confirm(phone, mend(phone, page, "row?tab=0&row=2", **cells))
    assert exported(phone)[1]["totals"] == [102, 10, 25, 19]
