import re
from xml.etree import ElementTree

import pytest

from scorekeeper.web.views.sharing import set_in

DAY = "2025-11-07"
NAMES = ("<b>&amp;\uffff", "محمد", "李明", "Zoë")


def text_at(phone, address):
    return phone.get(address).html.select_one("#text").text.splitlines()


def words_in_picture(phone, address):
    picture = phone.get(phone.get(address).html.select_one("#picture")["src"])
    assert picture.headers["Content-Type"].startswith("image/svg+xml")
    return [each.text for each in ElementTree.fromstring(picture.body).iterfind(".//{*}text")]


@pytest.fixture
def won(phone):
    return phone.play(phone.start(target="25", day=DAY), (4, 13, 6, 3), (0, 0, 0, 26))


@pytest.fixture
def share_pages(phone):
    """Each is one link from the winner's screen, a day or the standings."""
    game = phone.play(phone.start(NAMES, target="25", day=DAY), (0, 0, 26, 0))
    pages = (game, f"{game}/recap", f"/days/{DAY}", "/players", "/players?year=2025")
    return [phone.get(page).html.find("a", string="Share")["href"] for page in pages]


def test_a_day_as_text(phone, won):
    assert text_at(phone, f"/days/{DAY}/send") == [
        "Hearts, Friday, 7 November 2025",
        "Dev wins the day after 1 game",
        "1. Dev: 1 win, 100% of opponents beaten, 3 points",
        "2. Ann: 0 wins, 67% of opponents beaten, 30 points",
        "3. Cleo: 0 wins, 33% of opponents beaten, 32 points",
        "4. Bob: 0 wins, 0% of opponents beaten, 39 points",
        "Moons: Dev 1.",
        "Ranked by wins, then by opponents beaten, then by fewest points a hand.",
    ]


def test_the_standings_go_with_their_dates(phone, won):
    said = text_at(phone, "/players/send?year=2025")
    assert said[:3] == [
        "Hearts standings · 2025",
        "Dev is champion of 2025 after 1 game",
        "1. Dev: 1 win, 100% of opponents beaten, 1 game",
    ]
    assert "No game has finished" in words_in_picture(phone, "/players/send?year=2024")
    assert "Dev is champion of 2025" in words_in_picture(phone, "/players/send?year=2025")
    assert text_at(phone, "/players/send")[1] == "Dev is ahead after 1 game"


def test_share_sends_the_order_that_is_on_the_screen(phone, won):
    share = phone.get("/players?sort=-points").html.find("a", string="Share")["href"]
    said = text_at(phone, share)
    assert said[1:3] == [
        "Dev is ahead after 1 game",
        "4. Bob: 0 wins, 0% of opponents beaten, Points a hand 19.5",
    ]
    assert "Sorted by “Points a hand”, in reverse." in said
    names = ["Bob", "Cleo", "Ann", "Dev"]
    assert [word for word in words_in_picture(phone, share) if word in names] == names


def test_every_picture_has_every_name_as_text(phone, share_pages):
    for address in share_pages:
        assert {"<b>&amp;", *NAMES[1:]} <= set(words_in_picture(phone, address)), address


def test_no_key_or_link_goes_with_it(data_dir, phone, share_pages):
    for address in share_pages:
        sent = " ".join([*text_at(phone, address), *filter(None, words_in_picture(phone, address))])
        assert "李明" in sent
        assert not re.search(f"{data_dir.key()}|http|localhost|/games|/join|/watch", sent)


def test_figures_stay_to_the_right_of_a_name_written_leftwards(phone, share_pages):
    assert "2. محمد\u200e 26" in text_at(phone, share_pages[0])


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Ann", ["Ann"]),
        ("Christopher Wolfeschlegelstein", ["Christopher", "Wolfeschlegelstein"]),
        ("Alexandra-Marie-Wolfeschlegel", ["Alexandra-Marie-", "Wolfeschlegel"]),
    ],
)
def test_a_long_name_takes_two_lines_before_it_shrinks(name, lines):
    assert set_in(name, 40, 420, smallest=32) == (lines, 40 if len(lines) == 1 else 32)


def test_a_days_picture_keeps_a_name_whole_and_apart_from_its_tie_break(phone):
    long = "Wolfeschlegelsteinhausen"
    phone.play(phone.start(("Ann", long, "Cleo"), target="25", day=DAY), (0, 25, 1))
    phone.play(phone.start(("Eli", "Fay", "Gus"), target="25", day=DAY), (0, 13, 13), (0, 13, 13))
    phone.play(phone.start(("Hana", "Ivo", "Jo"), target="25", day=DAY), (0, 24, 2), (0, 24, 2))
    words = words_in_picture(phone, f"/days/{DAY}/send")
    assert words[words.index(long) + 1] == "25.0 points a hand"
