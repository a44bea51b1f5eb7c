"""Random logs of results as people type them, clean or with something amiss."""

from babel.dates import format_date

PEOPLE = (
    "Ann",
    "Bob",
    "Zoë",
    "Aunt Flo",
    "May",
    "June",
    "Max",
    "Jan",
    "Jean-Luc",
    "Jack",
    "O’Neil",
)
DATES = (
    *(
        ("en", way)
        for way in ("MMM d, y", "d MMM y", "MMMM d y", "EEEE, MMMM d, y", "EEE d MMM yy")
    ),
    *(("en", way) for way in ("y-MM-dd", "dd.MM.y", "d-MMM-yy", "y/M/d", "y-MM-dd '19:30'")),
    *((language, "long") for language in ("de", "fr", "es", "it", "nl", "pt", "sv", "pl", "cs")),
    *((language, "d MMM y") for language in ("de", "fr", "es", "it", "fi", "tr", "da")),
)
PAIRS = ("{} {}", "{}: {}", "{}-{}", "{} - {}", "{}={}", "{} ({})", "{} {} pts")
HEADINGS = ("Hearts", "Our games", "Christmas 2023", "Game 3", "At the lake", "Week 2:")
LOOKALIKES = ("March 3", "May 12", "Cabin 7", "Xmas 23", "Room 101")
STRAYS = ("7", "Gus", "?", "(2 moons)", "12.5", "pot 20")


def typed_log(chance, games, is_messy):
    """A line for each game, a block of lines for each, or a sheet with the scores in one cell."""
    language, way = chance.choice(DATES)
    pair, between = chance.choice(PAIRS), chance.choice([", ", "; ", " / ", "  ", " | ", "\t"])
    layout = chance.choice(
        [
            *("{day}: {line}", "{day} - {line}", "{day} {line}", "{day}\t{line}", "{line} ({day})"),
            *("Game {at}, {day}: {line}", "{day}\n{line}\n", '"{day}","{line}"'),
            *("{day}\n{block}\n", "{day}\n{block}"),
        ]
    )
    lines = [chance.choice(HEADINGS), ""] * (chance.random() < 0.3)
    spoilt = chance.randrange(len(games)) if is_messy else None
    for at, game in enumerate(games):
        pairs = [pair.format(*each) for each in game.totals.items()]
        if at == spoilt:
            _spoil(chance, pairs)
        day = format_date(game.day, way, language)
        line, block = between.join(pairs), "\n".join(pairs)
        lines.append(layout.format(at=at + 1, day=day, line=line, block=block))
    return "\n".join(lines) + "\n"


def _spoil(chance, pairs):
    at, how = chance.randrange(len(pairs)), chance.randrange(5)
    if how == 0:
        pairs.insert(0, chance.choice(LOOKALIKES))
    elif how == 1:
        pairs.insert(at + 1, chance.choice(STRAYS))
    elif how == 2:  # a score that was never written
        pairs[at or 1] = "".join(letter for letter in pairs[at or 1] if not letter.isdigit())
    elif how == 3:  # a slip of the finger
        pairs[at] = pairs[at].replace("1", "l", 1).replace("0", "o", 1)
    else:
        pairs[at] += chance.choice([" won", "?", ".5"])
