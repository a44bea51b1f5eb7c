"""A small season, worked out here on paper, against the pages.

Game  Day         Group   Hands (what each took)                Final totals
1     2024-12-06  Family  Ann's moon; 0 25 1 0                  Ann 0, Bob 51, Cleo 27, Dev 26
2     2025-01-03  Family  13 13 0 0; 20 4 1 1; 20 2 2 2         Ann 53, Bob 19, Cleo 3, Dev 3
3     2025-01-10  Club    Ann, Cleo, Eli: 0 20 6; Cleo's sun    Ann 52, Cleo 20, Eli 58
4     2025-01-17  Club    1 13 12 0, then called                Ann 1, Bob 13, Cleo 12, Dev 0

Opponents beaten, game by game: Ann 3 0 1 2, Bob 0 1 - 0, Cleo 1 2.5 2 1, Dev 2 2.5 - 3, Eli 0.

All are played to 50. In game 2 the first queen is unknown, and the win is shared.
A fifth game is unfinished, and a sixth is in the bin.
"""


def play_the_season(phone):
    one = phone.start(day="2024-12-06", target="50", group="Family")
    phone.play(one, (26, 0, 0, 0), (0, 25, 1, 0))
    two = phone.start(day="2025-01-03", ties="share", group="Family")
    phone.play(two, (13, 13, 0, 0), (20, 4, 1, 1), (20, 2, 2, 2))
    three = phone.play(
        phone.start(("Ann", "Cleo", "Eli"), day="2025-01-10", group="Club"), (0, 20, 6)
    )
    phone.enter(three, 0, 26, 0, sun="on")
    four = phone.play(phone.start(day="2025-01-17", group="Club"), (1, 13, 12, 0))
    phone.submit(f"{four}/call")
    phone.play(phone.start(), (26, 0, 0, 0))
    phone.submit(f"{phone.play(phone.start(), (0, 26, 0, 0), (0, 26, 0, 0))}/delete")
    return one, two, three, four


def table(page):
    return {
        row.th.a.contents[0].strip(): [cell.text for cell in row.select("td:not(.rank)")]
        for row in page.html.select(".figures tbody tr")
    }


def figures(phone, query=""):
    """Games, wins, win rate and points a hand."""
    rows = table(phone.get(f"/players?sort=rank&{query}")).items()
    return {name: [row[3], row[0], row[4], row[2]] for name, row in rows}


def games_behind(phone, page, words):
    """Where the link leads that begins with these words."""
    link = next(a for a in page.html.select("main a") if a.text.strip().startswith(words))
    if link["href"].startswith("/games/"):
        return [link["href"].removesuffix("/recap")]
    return [game["href"] for game in phone.get(link["href"]).html.select("a.game")]


def address_of(phone, name):
    links = phone.get("/players").html.select("a[href^='/players/']")
    return next(link["href"] for link in links if link.contents[0].strip() == name)


def merge(phone, leaving, staying):
    into = address_of(phone, staying).split("/")[-1]
    return phone.submit(f"{address_of(phone, leaving)}/merge", {"into": into})
