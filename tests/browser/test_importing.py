import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.importer.samples import SHEETS, A, sheet, text


def test_upload_keep_a_miscount_export_and_undo_with_no_script(open_page):
    page = open_page("/data", java_script_enabled=False)
    page.get_by_label("A file").set_input_files(SHEETS / "miscount.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Keep as written").check()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_have_text("Added 1 game and 4 players.")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    assert json.loads(download.value.path().read_bytes())["games"][0]["totals"] == [47, 109, 27, 49]
    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_role("status")).to_have_text("The import of miscount.csv is undone.")


def test_the_pages_are_accessible_and_fit_a_narrow_phone(open_page):
    page = open_page("/data", viewport={"width": 320, "height": 560})

    def check():
        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    check()
    page.get_by_label("Or paste").fill("03/04/2025\n" + sheet([*A[:3], (1, 0, 15, 8)]).decode())
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_label("The day comes first")).to_be_visible()
    check()
    page.emulate_media(color_scheme="dark")
    check()
    page.get_by_role("link", name="Row 6").first.click()
    page.wait_for_url("**/row?*")
    check()
    page.get_by_role("link", name="Preview").click()
    page.get_by_role("link", name="Columns").click()
    page.wait_for_url("**/columns?*")
    check()


def test_a_sheet_that_cannot_be_guessed_is_mended_and_imported_with_no_script(open_page):
    page = open_page("/data", java_script_enabled=False)
    rows = [A[0], (0, "2Z", 4, 0), *A[2:]]
    page.get_by_label("Or paste").fill(text(*rows))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("link", name="Columns").click()
    for column, name in zip("ABCD", ("Ann", "Bob", "Zoë", "Dev"), strict=True):
        page.get_by_label(f"If {column} is a player’s").fill(name)
    page.get_by_role("button", name="Read it this way").click()
    page.get_by_role("link", name="Row 2").first.click()
    page.get_by_label("B", exact=True).fill("22")
    page.get_by_role("button", name="Read it this way").click()
    expect(page.locator(".found")).to_contain_text("Bob 109")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_have_text("Added 1 game and 4 players.")


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(open_page):
    page = open_page("/data")
    chooser = page.get_by_label("A file")
    chooser.evaluate("box => { box.dataset.most = 10 }")
    chooser.set_input_files(SHEETS / "points.csv")
    assert "at most 50 MB" in chooser.evaluate("box => box.validationMessage")


def test_the_group_that_was_typed_outlasts_a_mend(open_page):
    page = open_page("/data")
    page.get_by_label("Or paste").fill(sheet(A).decode())
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Read it another way").click()
    page.get_by_label("Group").fill("Club")
    page.get_by_role("link", name="Columns").click()
    page.get_by_role("button", name="Read it this way").click()
    expect(page.get_by_label("Group")).to_have_value("Club")
