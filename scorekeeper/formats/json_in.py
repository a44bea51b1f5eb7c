"""Reading the JSON export."""

import json

from scorekeeper.formats.export_checks import safe_id
from scorekeeper.formats.json_fields import Fields
from scorekeeper.formats.json_game import read_game
from scorekeeper.formats.json_out import FORMAT, VERSION
from scorekeeper.formats.parsed import ParsedFile, ParsedGame, check_game_count
from scorekeeper.hearts.refusal import Refusal
from scorekeeper.model import Player, search_key, stored_name
from scorekeeper.progress import Progress, watched

NOT_OURS = (
    "This JSON is not a Scorekeeper export. If it is another app’s backup, export the scores"
    " from that app as CSV."
)


def read_json_export(text: str, progress: Progress) -> ParsedFile:
    progress("Reading the file", 0, 0)
    export = _loaded(text)
    _check_version(export)
    if waiting := export.records("waiting"):
        return ParsedFile((), waiting=waiting)
    players, former_names = _players(export)
    games = _games(export, {player.name: player for player in players}, progress)
    if len({found.game.id for found in games}) < len(games):
        raise Refusal("Two games in the file have the same id.")
    return ParsedFile(games, players=players, former_names=former_names)


def _loaded(text: str) -> Fields:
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
        raise Refusal(NOT_OURS)
    return Fields(export, "export")


def _games(export: Fields, players: dict[str, Player], progress: Progress) -> list[ParsedGame]:
    """Those of the bin too, in the order of their positions."""
    lists = {"games": export.needed("games", list), "bin": export.maybe("bin", list) or []}
    check_game_count(sum(map(len, lists.values())))
    games: list[tuple[int, ParsedGame]] = []
    for key, values in lists.items():
        for at in watched(range(len(values)), "Reading the games", progress):
            where = f"game {at + 1} of the bin" if key == "bin" else f"game {at + 1}"
            try:
                record, values[at] = Fields(values[at], key), None  # frees its memory as it goes
                position = record.maybe("position", int) or len(games) + 1
                games.append((position, read_game(record, where, players, key == "bin")))
            except Refusal as refusal:
                raise Refusal(f"{where.capitalize()}: {refusal.message}") from refusal
    return [found for _, found in sorted(games, key=lambda each: each[0])]


def _check_version(export: Fields) -> None:
    version = export.needed("version", int)
    if version > VERSION:
        raise Refusal(
            f"This export is version {version}, from a newer Scorekeeper; this one reads up to"
            f" version {VERSION}. Upgrade Scorekeeper to import it."
        )
    if version < 1:
        raise Refusal(f"There is no version {version} of the export.")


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
