import re
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from scorekeeper.model import now
from scorekeeper.web import auth, create_app
from tests.phone import Phone, players
from tests.web.routes import HOLD_NO_DATA, contents, every_route

OTHERS = ("Eli", "Fay", "Gus")


@pytest.fixture
def watcher(app):
    return Phone.of(app)


@pytest.fixture
def won(phone):
    """Dev wins it, on 6."""
    return phone.play(phone.start(target="25"), (4, 13, 6, 3), (4, 13, 6, 3))


def totals(page):
    return [int(total.text) for total in page.html.select("[data-total]")]


def rematch(phone, game):
    return phone.submit(game, action="/rematch").location


def test_it_shows_the_totals_the_pass_the_last_hand_and_moons(phone, game, watcher):
    page = watcher.get(phone.watch_link(phone.play(game, (0, 0, 26, 0), (4, 13, 6, 3))))
    assert totals(page) == [30, 39, 6, 29]
    assert page.words("h1") == "Pass across"
    assert page.words(".board li:nth-child(2) .last") == "Last hand: +13 Q♠\ufe0e"
    assert "1 moon" in page.words(".board li:nth-child(3)")
    assert page.html.select_one(".sheet")
    assert page.html.select_one(".chart")
    assert not page.html.select("[data-winner], a:not([href^='?lang=']), form, button")


def test_it_shows_the_win_and_then_follows_each_rematch(phone, won, watcher):
    link = phone.watch_link(won)
    assert watcher.get(link).words("[data-winner]") == "Dev wins"
    second = rematch(phone, won)
    page = watcher.get(link)
    assert (totals(page), page.words(".news")) == ([0] * 4, "Last game: Dev wins, on 6")
    assert not page.html.select("[data-winner]")
    phone.play(rematch(phone, phone.play(second, (0, 25, 1, 0), (0, 0, 25, 1))), (1, 2, 3, 20))
    assert totals(watcher.get(link)) == [1, 2, 3, 20]


def test_a_rematchs_link_does_not_show_the_game_before(phone, won, watcher):
    assert "Dev wins" not in watcher.get(phone.watch_link(rematch(phone, won))).text


def test_it_passes_over_a_deleted_rematch_and_never_shows_a_deleted_game(phone, won, watcher):
    link = phone.watch_link(won)
    phone.submit(f"{rematch(phone, won)}/delete")
    assert totals(watcher.get(link)) == [8, 26, 12, 6]
    phone.submit(f"{won}/delete")
    page = watcher.get(link)
    assert (page.status, page.words("h1")) == (404, "This game is no longer here")
    assert "Cleo" not in page.text


def test_it_goes_back_with_a_table_that_reopens_its_game(db, phone, won, watcher):
    link, second = phone.watch_link(won), rematch(phone, won)
    earlier = (now() - timedelta(minutes=1)).isoformat()
    db.execute("UPDATE games SET played_at = ? WHERE id = ?", [earlier, second.split("/")[-1]])
    phone.submit(won, action="/undo")
    assert totals(watcher.get(link)) == [4, 13, 6, 3]


def test_games_that_follow_one_another_in_a_ring_still_show(db, phone, won, watcher):
    second = rematch(phone, won)
    db.execute("UPDATE games SET next_game_id = ? WHERE id = ?", [won[7:], second[7:]])
    assert totals(watcher.get(phone.watch_link(won))) == [0] * 4


def test_a_watcher_gets_nothing_from_any_other_route(app, db, data_dir, phone, game, watcher):
    link = phone.watch_link(phone.play(game, (4, 13, 6, 3)))
    other = phone.play(phone.start(OTHERS), (13, 7, 6))
    phone.submit(f"{game}/recap", {"note": "Private"})
    token, before = link.split("/")[-1], contents(db)
    secrets = f"{data_dir.key()}|Fay|Private|{other[7:]}"
    page = watcher.get(link)
    assert "Set-Cookie" not in page.headers
    assert not re.search(secrets, page.body.decode())
    sent = {"key": token, "token": token, "game": other[7:], "points-0": "26"}
    for cookie in ("scorekeeper_key", "scorekeeper_session"):
        watcher.client.set_cookie(cookie, token)
    for each in (game, other):
        for method, address in every_route(app, db, each, key=token, token=token + each[7:]):
            for path in (address, f"{link}{address}x", f"{link}/..{address}"):
                page = watcher.request(method, f"{path}?key={token}", sent, {"Referer": link})
                assert page.status in (401, 404) or path.startswith(HOLD_NO_DATA), path
                assert not re.search(f"Cleo|Fay|Private|{data_dir.key()}", page.body.decode()), path
    for method in ("POST", "PUT", "DELETE"):
        assert watcher.request(method, link, sent).status == 401
    assert not re.search(secrets, watcher.get(f"{link}?game={other[7:]}").body.decode())
    assert contents(db) == before


def test_a_token_opens_only_its_own_game(phone, game, watcher):
    link, other = phone.watch_link(game), phone.start(OTHERS)
    flipped = link[:-1] + ("1" if link[-1] == "0" else "0")
    for forged in (link.replace(game[7:], other[7:]), flipped, link[:-1], "/watch/é", "/watch/0"):
        page = watcher.get(forged)
        assert (page.status, page.words("h1")) == (404, "This link has ended, or is mistyped")


def test_a_link_may_be_typed_in_capitals_and_with_a_last_slash(phone, game, watcher):
    token = phone.watch_link(game).removeprefix("/watch/")
    assert watcher.get(f"/watch/{token.upper()}/").status == 200


@pytest.mark.parametrize(
    ("names", "followed"),
    [(OTHERS, False), (("Ann", *OTHERS), False), (("Ann", "Bob", "Eli"), True)],
)
def test_it_follows_a_new_game_only_if_the_table_plays_on(phone, won, watcher, names, followed):
    phone.submit(f"/games/new?from={won[7:]}", {"player-3": "", **players(*names)})
    assert ("Eli" in watcher.get(phone.watch_link(won)).text) == followed


def test_a_link_outlasts_a_restart_but_not_a_new_key(data_dir, phone, game):
    link, watcher = phone.watch_link(game), Phone.of(create_app(data_dir.folder))
    assert watcher.get(link).status == 200
    data_dir.replace_key()
    assert watcher.get(link).words("h1") == "This link has ended, or is mistyped"


def test_an_unchanged_scoreboard_is_not_sent_again(phone, game, watcher):
    link = phone.watch_link(game)
    seen = {"If-None-Match": watcher.get(link).headers["ETag"]}
    assert watcher.get(link, **seen).status == 304
    phone.play(game, (4, 13, 6, 3))
    assert watcher.get(link, **seen).status == 200


def test_a_result_without_hands_can_be_watched(phone, watcher):
    sent = {**players(*OTHERS), "total-0": 101, "total-1": 20, "total-2": 35}
    page = watcher.get(phone.watch_link(phone.submit("/games/result", sent).location))
    assert (totals(page), page.words("[data-winner]")) == ([101, 20, 35], "Fay wins")


def test_the_share_page_tells_its_two_codes_apart(data_dir, phone, game):
    page = phone.get(f"{game}/share")
    assert page.words(".to-watch h2") == "Just watch"
    assert data_dir.key() in page.words(".to-score")
    assert data_dir.key() not in str(page.html.select_one(".to-watch"))
    assert phone.get("/share").html.select_one(".to-watch a")["href"] == f"{game}/share#watch"


def test_it_does_not_follow_the_table_into_another_night(phone, won, watcher):
    link = phone.watch_link(won)
    phone.submit(f"{won}/recap", {"day": "2024-03-09"})
    phone.play(rematch(phone, won), (1, 2, 3, 20))
    assert watcher.get(link).words("[data-winner]") == "Dev wins"


@pytest.mark.parametrize(("later", "status"), [(6, 200), (12, 404)])
def test_a_link_ends_with_its_night(phone, game, watcher, monkeypatch, later, status):
    clock = SimpleNamespace(now=lambda: datetime(2025, 11, 7, 22))
    monkeypatch.setattr(auth, "datetime", clock)
    link = phone.watch_link(game)
    clock.now = lambda: datetime(2025, 11, 7, 22) + timedelta(hours=later)
    assert watcher.get(link).status == status


def chances(page):
    return [int(seat["data-chance"]) for seat in page.html.select("[data-chance]")]


def test_each_seat_has_its_chance_until_the_game_is_over(phone, watcher):
    game = phone.start(target="50")
    link = phone.watch_link(game)
    assert chances(watcher.get(link)) == [25] * 4
    phone.play(game, (0, 13, 13, 0), (0, 25, 0, 1), (0, 11, 15, 0))
    page = watcher.get(link)
    ann, bob, cleo, dev = chances(page)
    assert ann > dev > cleo >= bob == 1
    assert page.words(".board li:nth-child(2) .chance") == "<1% to win"
    phone.play(game, (0, 25, 0, 1))
    assert chances(watcher.get(link)) == []


@pytest.mark.parametrize(
    ("rules", "hands", "said"),
    [
        ({}, [], "The game ends when someone reaches 50"),
        ({}, [(0, 13, 13, 0)] * 2, "The game can end if Bob or Cleo takes 24"),
        ({"exact_reset": "on"}, [(0, 20, 6, 0)] * 2, "The game can end if Bob takes 11"),
        ({}, [(0, 25, 1, 0)] * 2, "Tied for lowest, so play on"),
        ({"hand_limit": "2"}, [], "The game ends after hand 2, or when someone reaches 50"),
        ({"hand_limit": "2"}, [(4, 13, 6, 3)], "This is the last hand"),
    ],
)
def test_it_says_what_can_end_the_game(phone, watcher, rules, hands, said):
    game = phone.play(phone.start(target="50", **rules), *hands)
    assert watcher.get(phone.watch_link(game)).words(".outlook") == said


def test_tonights_tally_names_nobody_from_another_table(phone, won, watcher):
    phone.play(phone.start(("Ann", "Bob", "Eli"), target="25"), (25, 1, 0))
    page = watcher.get(phone.watch_link(phone.start()))
    assert page.words(".tally") == "Tonight: Dev 1"
    assert "Eli" not in page.body.decode()
