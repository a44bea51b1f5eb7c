"""Downloads in an iPhone's home-screen app, with a stand-in for its share sheet."""

from datetime import date

from playwright.sync_api import expect

from tests.damage import finish_game

HOME_SCREEN = "navigator.standalone = true;"
SHARE_SHEET_THAT_REFUSES_A_LATE_TAP = """
let taps = 0;
navigator.share = async ({ files: [file] }) => {
  if (!taps++) throw new DOMException("Too long after the tap", "NotAllowedError");
  document.title = `${file.name} ${await file.slice(0, 6).text()}`;
};"""


def open_as_app(open_page, script):
    page = open_page()
    page.add_init_script(script)
    page.goto("/data")
    page.downloads = []
    page.on("download", lambda download: page.downloads.append(download))
    return page


def test_the_file_goes_to_the_share_sheet(open_page, phone, data_dir):
    finish_game(phone)
    page = open_as_app(open_page, HOME_SCREEN + SHARE_SHEET_THAT_REFUSES_A_LATE_TAP)
    page.get_by_role("link", name="Download all games").click()
    expect(page.get_by_role("status")).to_contain_text("Tap again")
    page.get_by_role("link", name="Download all games").click()
    expect(page).to_have_title(f'scorekeeper-{date.today()}.json {{"form')
    expect(page.get_by_role("status")).to_have_count(0)

    data_dir.database.write_bytes(b"")
    page.get_by_role("link", name="JSON").click()
    expect(page.get_by_role("status")).to_contain_text("couldn’t be fetched")
    assert page.downloads == []


def test_with_no_share_sheet_it_points_to_safari(open_page):
    page = open_as_app(open_page, HOME_SCREEN)
    page.get_by_role("link", name="CSV").click()
    expect(page.get_by_role("status")).to_contain_text("Safari")
    assert page.downloads == []
