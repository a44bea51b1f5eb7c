import pytest

from scorekeeper.store import connection
from scorekeeper.web import context

ENDS_IT = (25, 1, 0, 0), (20, 3, 2, 1)


def listed(phone, address):
    return [link["href"] for link in phone.get(address).html.select("a.game")]


@pytest.fixture
def past(phone):
    march = phone.play(phone.start(day="2025-03-07", target="40"), *ENDS_IT)
    phone.submit(f"{march}/recap", {"note": "100% ZOË’s night at the lake"})
    may = phone.start(("Ann", "Bob", "Eli"), day="2025-05-02")
    undated = phone.start()
    phone.submit(f"{undated}/recap", {"day": ""})
    return {"march": march, "may": may, "undated": undated}


def test_games_are_grouped_by_day_newest_first(phone, past):
    days = [heading.text for heading in phone.get("/games").html.select("main h2")]
    assert days == ["Friday, 2 May 2025", "Friday, 7 March 2025", "No date"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("state=finished", ["march"]),
        ("state=unfinished", ["may", "undated"]),
        ("from=2025-03-08", ["may"]),
        ("from=2025-03-07&to=2025-03-07", ["march"]),
        ("q=lake+zoë", ["march"]),
        ("q=%25", ["march"]),
        ("q=_", []),
    ],
)
def test_filters_are_in_the_address(phone, past, query, found):
    assert listed(phone, f"/games?{query}") == [past[name] for name in found]


def test_games_are_filtered_by_player(phone, past):
    eli = phone.get("/games").html.find("option", string="Eli")["value"]
    assert listed(phone, f"/games?player={eli}") == [past["may"]]


def test_a_bad_date_is_named(phone):
    assert phone.get("/games?from=March").status == 422


def test_pages_keep_the_filter_and_leave_nothing_out(phone):
    games = [phone.start() for _ in range(23)]
    older = phone.get("/games?state=unfinished").html.select_one("[rel=next]")["href"]
    assert "state=unfinished" in older
    assert listed(phone, "/games?state=unfinished") + listed(phone, older) == games[::-1]


def test_home_shows_running_games_before_results(phone, past):
    assert listed(phone, "/") == [past["undated"], past["may"]]


def test_more_games_take_no_more_queries(phone, past, monkeypatch):
    queries = []

    def traced(*arguments):
        db = connection.connect(*arguments)
        db.conn.set_trace_callback(queries.append)
        return db

    def count():
        queries.clear()
        assert {phone.get(page).status for page in ("/", "/games", "/players")} == {200}
        return len(queries)

    def count_after(games):
        for _ in range(games):
            phone.play(phone.start(target="40"), *ENDS_IT)
        return count()

    monkeypatch.setattr(context, "connect", traced)
    count()  # so that both counts are of standings that have gone stale
    assert count_after(1) == count_after(4) > 0


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("cafe", 1),
        ("CAFÉ", 1),
        ("Zoe's", 1),
        ("Zoë\u2018s", 1),
        ("lodz", 1),
        ("がき", 1),
        ("かき", 0),
    ],
)
def test_the_note_search_ignores_accents_and_the_kind_of_apostrophe(phone, game, words, found):
    phone.submit(f"{game}/recap", {"note": "Zoë’s café in Łódź, がき"})
    assert len(phone.get(f"/games?q={words}").html.select(".game")) == found
