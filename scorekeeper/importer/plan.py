"""What importing a file would do, worked out without writing anything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.actions.stories import story
from scorekeeper.actions.two_sheets import set_aside
from scorekeeper.formats.json_in import stored_source
from scorekeeper.formats.parsed import ImportIssue, ParsedFile, ParsedGame, Source
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.known_exports import TwoCopies
from scorekeeper.importer.known_sheets import KnownSheet, as_source
from scorekeeper.importer.matching import match_games
from scorekeeper.importer.roster import Roster
from scorekeeper.importer.sheets import ReadSheets, ReadTab
from scorekeeper.importer.steps import TO_THE_BIN, Action, Step
from scorekeeper.language import listed
from scorekeeper.model import Game, safe_id
from scorekeeper.progress import Progress, watched
from scorekeeper.store import games, imports, journal
from scorekeeper.store.connection import Db
from scorekeeper.wording.scores import totals_of


@dataclass(frozen=True)
class Plan:
    parsed: ParsedFile
    steps: Sequence[Step]
    roster: Roster
    state: str  # of the database that it was made for; see `imports.state`
    from_bin: bool

    @property
    def issues(self) -> list[ImportIssue]:
        return [*self.parsed.issues, *(issue for step in self.steps for issue in step.issues)]

    @property
    def tabs(self) -> Sequence[ReadTab]:
        """The sheet as it was read. An export has none."""
        return self.parsed.tabs if isinstance(self.parsed, ReadSheets) else ()


def make_plan(db: Db, parsed: ParsedFile, choices: Choices, progress: Progress) -> Plan:
    planner = _Planner(db, parsed, choices)
    found = enumerate(watched(parsed.games, "Comparing with the games here", progress))
    steps = [planner.known_game(at, game) or planner.new_game(game) for at, game in found]
    return Plan(parsed, steps, planner.roster, imports.state(db), choices.from_bin)


class _Planner:
    """An export's games are known by their ids, and a sheet's by their rows."""

    def __init__(self, db: Db, parsed: ParsedFile, choices: Choices) -> None:
        self.db, self.answer, self.from_bin = db, choices.edited, choices.from_bin
        self.roster = Roster(db, parsed, choices.spelling)
        self.days, self.binned = games.days_by_id(db), games.binned_ids(db)
        sheets = {at: f.source for at, f in enumerate(parsed.games) if f.source and not f.exported}
        dates = {source.day.isoformat() if source.day else None for source in sheets.values()}
        self.sources = self._sources(dates) if sheets else {}
        self.matches = match_games(sheets, self.sources, self.roster.who)

    def _sources(self, dates: set[str | None]) -> dict[str, Source]:
        """Of every game from a sheet, and of the others of these dates. The bin is last."""
        texts, sources = imports.sources(self.db), {}
        for game_id in sorted(self.days, key=self.binned.__contains__):
            if game_id in texts:
                sources[game_id] = stored_source(texts[game_id])
            elif self.days[game_id] in dates:
                game = games.find(self.db, game_id)
                if game and (game.hand_lines or game.result_only):
                    sources[game_id] = as_source(game)
        return sources

    def new_game(self, found: ParsedGame) -> Step:
        game, issues = self.roster.seat(found), self.roster.issues_of(found)
        step = Step(found, game, Action.ADD, found.source, found.remarks, issues)
        if game.binned:
            step.remark(TO_THE_BIN)
        return step

    def known_game(self, at: int, found: ParsedGame) -> Step | None:
        """None for a game that is not here, or that the person importing says is another."""
        if found.exported and (here := games.find(self.db, found.game.id)):
            return self._known_export(found, here)
        if at in self.matches and found.source:
            return self._known_sheet(found, found.source, self.matches[at])
        return None

    def _known_export(self, found: ParsedGame, here: Game) -> Step:
        step, there = Step(found, here), self.roster.seat(found)
        copies = TwoCopies(here, there, journal.changes(self.db, here.id), found.log)
        sheet = copies.plain_sheet()
        if sheet is None:
            other_id = safe_id(f"{here.id} {story(there)}")  # so the file is asked about only once
            if other_id in self.days:
                return step
            if self.answer is None:
                return step.asking(f"this game has another sheet here, with {totals_of(here)}.")
            if self.answer == "new":
                return Step(found, replace(there, id=other_id), Action.ADD, issues=found.issues)
            sheet, other = (there, here) if self.answer == "update" else (here, there)
            step.aside = set_aside(other, other_id)
            step.remark("The sheet that was not chosen goes to the bin.")
        if sheet is not here:
            step.log = copies.news
            step.take_hands()
        elif here.binned and there.binned:
            step.remark("It is in the bin, as in the file.")
            return step
        step.game = copies.with_details(sheet)
        return step.set_against(here, self.from_bin)

    def _known_sheet(self, found: ParsedGame, new: Source, game_id: str) -> Step | None:
        old, step = self.sources[game_id], Step(found, found.game)
        seats, columns = (list(map(self.roster.who, each.names)) for each in (old, new))
        if sorted(seats) != sorted(columns):
            if self.answer == "new" or game_id in self.binned:
                return None
            said = f"as played by {listed(old.names)}"
            if not self.answer:
                return step.asking(f"this game is here already, {said}.")
            step.remark(f"It stays {said}. To read it anew, undo that import first.")
            return step
        order = [columns.index(player) for player in seats]
        new = new.reseated(order)
        if (new.rows, new.day) == (old.rows, old.day) and game_id not in self.binned:
            return step  # as most are, and loading them all would be slow
        here = step.game = games.load(self.db, game_id)
        known = KnownSheet(step, old, new, order)
        if known.differences and not self.answer:
            return step.asking(f"this game is here already, but for {listed(known.differences)}.")
        if known.differences and self.answer == "new":
            return None
        known.bring_up_to_date(take_edits=self.answer == "update")
        return step.set_against(here, self.from_bin)
