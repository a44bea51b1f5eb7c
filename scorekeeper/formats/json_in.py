"""Reading the JSON export. Of a game only the public keys are needed; the rest have defaults."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.formats import checks
from scorekeeper.formats.fields import Fields, checked, moment
from scorekeeper.formats.json_out import FORMAT, VERSION, dump
from scorekeeper.formats.parsed import (
    MAX_GAMES,
    ParsedFile,
    ParsedGame,
    Source,
    check_game_count,
)
from scorekeeper.hearts.entries import Adjustment, Entry, Hand, Result, SeatChange, Written
from scorekeeper.hearts.passing import DIRECTIONS, Turn
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.hearts.rules import HouseRules
from scorekeeper.model import (
    MAX_NAME,
    MAX_NOTE,
    MAX_PLAYERS,
    RESULT_LINE,
    Change,
    Game,
    Line,
    Player,
    clean_group,
    clean_note,
    clean_text,
    safe_id,
    search_key,
    stored_name,
)
from scorekeeper.progress import Progress, watched

# The largest export has fewer objects and lists. They are counted first, as each takes memory.
_MOST_PARTS = 8_000_000


def read_json_export(text: str, progress: Progress) -> ParsedFile:
    progress("Reading the file", 0, 0)
    export = _loaded(text)
    if (version := export.needed("version", int)) > VERSION:
        raise Refusal(
            f"This export is version {version}, from a newer Scorekeeper; this one reads up to"
            f" version {VERSION}. Upgrade Scorekeeper to import it."
        )
    if phone_copy := export.records("waiting"):
        return ParsedFile((), phone_copy=phone_copy)
    players, former_names = _players(export)
    games = _games(export, {player.name: player for player in players}, progress)
    if len({found.game.id for found in games}) < len(games):
        raise Refusal("Two games in the file have the same id.")
    return ParsedFile(games, players=players, former_names=former_names)


def _loaded(text: str) -> Fields:
    if text.count("{") + text.count("[") > _MOST_PARTS:
        raise Refusal(
            f"The file has too many games or hands. An import takes at most {MAX_GAMES:,} games."
        )
    try:
        export = json.loads(text)
    except RecursionError as error:
        raise Refusal("This JSON is nested too deeply to be a Scorekeeper export.") from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The JSON is damaged or cut short at {where}.") from error
    except ValueError as error:
        raise Refusal("The JSON has a number far too long to be a score.") from error
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise Refusal(
            "This JSON is not a Scorekeeper export. If it is another app’s backup, export the"
            " scores from that app as CSV."
        )
    return Fields(export, "export")


def _games(export: Fields, players: dict[str, Player], progress: Progress) -> list[ParsedGame]:
    """Those of the bin too, in the order of their positions."""
    lists = {"games": export.needed("games", list), "bin": export.maybe("bin", list) or []}
    check_game_count(sum(map(len, lists.values())))
    games: list[tuple[int, ParsedGame]] = []
    for key, values in lists.items():
        for at, value in enumerate(watched(values, "Reading the games", progress)):
            where = f"game {at + 1} of the bin" if key == "bin" else f"game {at + 1}"
            try:
                record = Fields(value, key)
                position = record.maybe("position", int) or len(games) + 1
                games.append((position, read_game(record, where, players, key == "bin")))
            except Refusal as refusal:
                raise Refusal(f"{where.capitalize()}: {refusal.message}") from refusal
    return [found for _, found in sorted(games, key=lambda each: each[0])]


def _players(export: Fields) -> tuple[list[Player], dict[str, str]]:
    players = []
    former_names: dict[str, str] = {}
    for record in export.records("players"):
        name, hidden = stored_name(record.needed("name", str)), bool(record.maybe("hidden", bool))
        player = Player(safe_id(record.needed("id", str)), name, hidden)
        players.append(player)
        former_names |= {stored_name(old): player.id for old in record.each("former_names", str)}
    distinct = ({player.id for player in players}, {search_key(player.name) for player in players})
    if min(map(len, distinct)) < len(players):
        raise Refusal("Two players in the file have the same name or id.")
    return players, former_names


def read_game(
    record: Fields, where: str, known: Mapping[str, Player], binned: bool = False
) -> ParsedGame:
    """`known` are the export's players, by name."""
    names = checks.table_of(record.each("players", str))
    seats = range(len(names))
    seating = record.each("seating", int) or tuple(seats)
    if sorted(seating) != list(seats):
        raise Refusal("“seating” must give each player one seat.")
    first = Fields(
        next(iter(record.needed("hands", list)), record.maybe("next", dict) or {}), "hands"
    )
    called = record.maybe("call_stands", bool)
    following = record.maybe("next_game", str)
    game = Game(
        id=safe_id(record.needed("id", str)),
        players=tuple(known.get(name) or Player("", name) for name in names),
        rules=HouseRules.from_dict(record.needed("rules", dict)),
        lines=_lines(record),
        dealer=record.one_of("first_dealer", seats, first.one_of("dealer", seats, 0)),
        set_turns=tuple(_turn(turn, seats) for turn in record.records("set_turns")),
        called=bool(record.maybe("called", bool) if called is None else called),
        day=record.day("date"),
        note=clean_note(record.maybe("note", str) or ""),
        started_at=record.moment("started_at"),
        binned=binned,
        next_game_id=safe_id(following) if following else None,
        moved_from=() if seating == tuple(seats) else seating,
        group=clean_group(record.maybe("group", str)),
    )
    source = record.maybe("source", dict)
    return replace(
        checks.exported_game(game, where, record.each("totals", int)),
        source=_source(source, len(names)) if source else None,
        log=tuple(_log(record)) if "log" in record.values else None,
    )


def read_held_game(record: Fields) -> Game:
    """A game as a phone holds it. It has been played, so it is too late to refuse its names."""
    values = record.values | {"players": _storable(record.each("players", str))}
    game = read_game(
        Fields(values, "game"), "the game", {}, bool(record.maybe("binned", bool))
    ).game
    ids = (*record.each("player_ids", str), *[""] * len(game.players))
    players = tuple(map(Player, ids, game.names))
    return replace(game, players=players, revision=record.maybe("revision", str) or "")


def _storable(typed: Sequence[str]) -> list[str]:
    """Two names that a phone tells apart may be one to the computer. The second gets a number."""
    names: list[str] = []
    for seat, name in enumerate(typed, 1):
        name = clean_text(name)[:MAX_NAME]
        is_taken = search_key(name) in ("", *map(search_key, names))
        names.append(f"{name[: MAX_NAME - 2]} {seat}".strip() if is_taken else name)
    return names


def stored_source(text: str) -> Source:
    return _source(json.loads(text))


def _source(values: object, seats: int = MAX_PLAYERS) -> Source:
    """Its game may have more `seats`, if someone has joined since the import."""
    record = Fields(values, "source")
    names = checks.table_of(record.each("names", str))
    rows = [tuple(checked(n, int, "rows") for n in row) for row in record.each("rows", list)]
    line_ids, evened = record.each("lines", str), record.each("evened", int)
    widths = {len(names), len(evened), *map(len, rows)}
    if len(widths) > 1 or len(names) > seats or len(rows) != len(line_ids) or not rows:
        raise Refusal("“source” must have a line for each row, and a score for each player.")
    rules = HouseRules.from_dict(record.needed("rules", dict))
    ids = tuple(map(safe_id, line_ids))
    return Source(names, record.day("date"), rules, tuple(rows), ids, evened)


def _lines(record: Fields) -> tuple[Line, ...]:
    placed: list[tuple[float, int | None, Line]] = []
    if record.maybe("result_only", bool):
        placed.append((0, None, Line(RESULT_LINE, Result(record.each("totals", int)))))
    for key in ("hands", "adjustments", "seat_changes", "removed"):
        for at, item in enumerate(record.records(key)):
            try:
                line_id = safe_id(item.maybe("id", str) or f"{key}{at}")
                entry, replaced = _entry(item, key), bool(item.maybe("replaced", bool))
                line = Line(line_id, entry, item.moment("at"), key == "removed", replaced)
                placed.append((_hands_before(item, key, at, line), item.maybe("line", int), line))
            except Refusal as refusal:
                raise Refusal(f"In number {at + 1} of “{key}”: {refusal.message}") from refusal
    numbered = all(position is not None for _, position, _ in placed)
    placed.sort(key=lambda each: (each[1] or 0) if numbered else each[0])
    return tuple(line for _, _, line in placed)


def _hands_before(item: Fields, key: str, at: int, line: Line) -> float:
    """What orders the lines where a file doesn't. One that is no hand comes between two."""
    if key == "hands":
        return (item.maybe("number", int) or at + 1) - 1
    return (item.maybe("after_hand", int) or 0) - (0 if line.is_hand else 0.5)


def read_hand(item: Fields) -> Hand:
    """As it is spelled, and not yet checked."""
    return Hand(
        item.each("points", int),
        item.maybe("queen", int),
        item.maybe("jack", int),
        item.each("no_tricks", int),
        bool(item.maybe("sun", bool)),
        item.maybe("moon", str),
    )


def _entry(item: Fields, key: str) -> Entry:
    """The removed lines are of every kind."""
    if key == "seat_changes" or (key == "removed" and item.values.keys() & {"leaves", "joins"}):
        return SeatChange(*(item.maybe(name, int) for name in ("leaves", "joins", "total")))
    if key == "adjustments" or (key == "removed" and "seat" in item.values):
        reason, ends_hand = item.maybe("reason", str) or "", bool(item.maybe("ends_hand", bool))
        return Adjustment(item.needed("seat", int), item.needed("points", int), reason, ends_hand)
    if item.values.get("points") is None:
        return Written(item.each("scores", int))
    return read_hand(item)


def _turn(turn: Fields, seats: range) -> Turn:
    direction = turn.one_of("pass", DIRECTIONS, "hold")
    dealer = turn.one_of("dealer", seats, 0)
    return Turn(turn.needed("number", int), direction, dealer, turn.maybe("line", str))


def _log(record: Fields) -> Iterator[Change]:
    recipes = iter(json.loads(dump(record.each("log_recipes", list)).encode(errors="replace")))
    for change in record.each("log", list):
        if len(change) != 4:
            raise Refusal("Each change in “log” must be its time, what, before and after.")
        at, *words = (checked(value, str, "log") for value in change)
        if any(len(text) > 2 * MAX_NOTE for text in words):
            raise Refusal("A change in “log” is too long.")
        what, before, after = (text.encode(errors="replace").decode() for text in words)
        yield Change(moment(at, "log"), what, before, after, next(recipes, ()))
