from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from scorekeeper.hearts.entries import Hand
from scorekeeper.stats import recap
from scorekeeper.web.charts import BOTTOM, LABEL_HEIGHT, TOP, totals_chart
from tests.games import game_of

COMEBACK = (20, 0, 3, 3), (26, 0, 0, 0), (0, 0, 25, 1)


def test_a_recap_tells_the_moon_and_the_comeback(phone):
    game = phone.play(phone.start(target="50", day="2025-03-07"), *COMEBACK)
    assert phone.get(f"{game}/send").html.select_one("#text").text.splitlines() == [
        "Hearts, Friday, 7 March 2025",
        "Ann wins after 3 hands",
        "Ann’s first win",
        "Ann’s first moon on record",
        "1. Ann 20",
        "2. Bob 26",
        "3. Dev 30",
        "4. Cleo 54",
        "Ann shot the moon in hand 2.",
        "Ann came back from 20 points behind.",
    ]


def test_the_date_and_note_can_be_edited_within_their_limits(phone, game):
    phone.submit(f"{game}/recap", {"day": "2024-02-29", "note": "x" * 2000})
    page = phone.submit(f"{game}/recap", {"note": "y" * 2001})
    assert (page.status, page.form().fields["note"]) == (422, "y" * 2001)
    assert phone.submit(f"{game}/recap", {"day": "2025-02-29"}).status == 422
    assert (phone.json(game)["date"], phone.json(game)["note"]) == ("2024-02-29", "x" * 2000)


def test_a_game_takes_from_its_start_to_its_last_counted_hand():
    start = datetime(2025, 3, 7, 20, tzinfo=UTC)
    game = game_of(*COMEBACK, (13, 13, 0, 0), target=50)
    lines = [
        replace(line, at=start + timedelta(minutes=25 * (n + 1)))
        for n, line in enumerate(game.lines)
    ]
    assert recap.duration(replace(game, started_at=start, lines=tuple(lines))) == "1 h 15 min"
    assert recap.duration(game) is None


def test_the_chart_holds_negative_totals_marks_moons_and_keeps_labels_apart():
    chart = totals_chart(game_of(Hand((26, 0, 0, 0, 0, 0), sun=True), seats=6, moon="subtract"))
    assert all(TOP <= y <= BOTTOM for series in chart.series for _, y in series.points)
    assert (chart.series[0].label, chart.series[0].moons) == ("Ann -52", chart.series[0].points[1:])
    heights = sorted(series.label_y for series in chart.series)
    assert all(round(b - a) >= LABEL_HEIGHT for a, b in pairwise(heights))


def test_a_stale_note_does_not_overwrite_another(phone, game):
    form = phone.get(f"{game}/recap").form()
    phone.submit(f"{game}/recap", {"note": "Theirs"})
    assert (phone.send(form, {"note": "Mine"}).status, phone.json(game)["note"]) == (409, "Theirs")


def test_a_binned_games_recap_says_so(phone, game):
    assert "in the bin" not in phone.get(f"{game}/recap").text
    phone.submit(f"{game}/delete")
    assert "This game is in the bin" in phone.get(f"{game}/recap").text
