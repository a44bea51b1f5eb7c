"""The two sample games, and ways to write them down."""

import io
from pathlib import Path

from openpyxl import Workbook

from scorekeeper.hearts.refusal import Refusal
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.reader import read_file

SHEETS = Path(__file__).parent / "sheets"
EXPORTS = Path(__file__).parent.parent / "formats" / "released"

NAMES = ("Ann", "Bob", "Zoë", "Dev")
A = [
    (4, 13, 6, 3),
    (0, 22, 4, 0),
    (26, 26, 0, 26),
    (1, 0, 17, 8),
    (0, 19, 2, 5),
    (13, 13, 0, 0),
    (3, 16, 0, 7),
]
B = [(20, 6, 0, 0), (0, 5, 21, 0), (18, 0, 0, 8)]
C = [(2, 2, 2, 20), (14, 4, 4, 4), (1, 15, 5, 5), (0, 1, 24, 1)]
A_TOTALS, B_TOTALS = (47, 109, 29, 49), (38, 11, 21, 8)


def sample(name):
    return (SHEETS / name).read_bytes()


def running(rows):
    return [tuple(map(sum, zip(*rows[: at + 1], strict=True))) for at in range(len(rows))]


def text(*rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def sheet(*games, names=NAMES):
    """Games one under the other, each below its names."""
    return "\n".join(text(names, *rows) for rows in games).encode()


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title.replace("_", " "))
        for row in rows:
            tab.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def read(data, **choices):
    return read_file(data.encode() if isinstance(data, str) else data, Choices(**choices))


def only(data, **choices):
    (found,) = read(data, **choices).games
    return found


def results(data, **choices):
    """Each game's names and what its hands scored, from a file that leaves nothing in issue."""
    reading = read(data, **choices)
    assert not reading.issues
    assert not [issue for found in reading.games for issue in found.issues]
    games = [found.game for found in reading.games]
    return [(game.names, [row.scores for row in game.sheet.hands]) for game in games]


def issues_in(parsed):
    """Everything in a file that holds its import up."""
    return [*parsed.issues, *(issue for found in parsed.games for issue in found.issues)]


def asked(data, **choices):
    return issues_in(read(data, **choices))


def refusal(data, **choices):
    """Why a file is not imported, whether or not it has rows to show."""
    try:
        parsed = read(data, **choices)
    except Refusal as refused:
        return refused.message
    assert issues_in(parsed)
    return " ".join([*(issue.text for issue in issues_in(parsed)), *parsed.remarks])
