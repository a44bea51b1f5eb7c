"""What importing a file would do, worked out without writing anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorekeeper.actions.stories import story
from scorekeeper.actions.two_sheets import set_aside
from scorekeeper.formats.cells import capitalised, sentence
from scorekeeper.formats.json_in import stored_source
from scorekeeper.formats.parsed import ImportIssue, ParsedFile, ParsedGame, Source
from scorekeeper.hearts.entries import Written
from scorekeeper.importer import matching
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.known_exports import TwoCopies
from scorekeeper.importer.matching import Continued, Likeness, Match, match_games
from scorekeeper.importer.roster import Roster
from scorekeeper.importer.sheets import ReadSheets, ReadTab
from scorekeeper.model import RESULT_LINE, Change, Game, Player, safe_id
from scorekeeper.progress import Progress, watched
from scorekeeper.store import games, imports, journal
from scorekeeper.store.connection import Db
from scorekeeper.wording.scores import by_name, listed


class Action(Enum):
    ADD = auto()
    CONTINUE = auto()
    UPDATE = auto()
    RESTORE = auto()  # from the bin
    HERE = auto()
    BINNED = auto()  # here, but in the bin
    ASKED = auto()  # like one that is here, and it takes an answer to tell


@dataclass(frozen=True, slots=True)
class Step:
    """One game of the file. `game` is what would be stored, or the file's if nothing would."""

    found: ParsedGame
    action: Action
    game: Game
    stored: Game | None = None  # if it would be changed
    source: Source | None = None
    remarks: tuple[str, ...] = ()
    issues: tuple[ImportIssue, ...] = ()
    log: Sequence[Change] = ()  # see `Continued`
    aside: Game | None = None  # for the bin: the one of two sheets that was not chosen


@dataclass(frozen=True)
class Plan:
    parsed: ParsedFile
    choices: Choices
    steps: Sequence[Step]
    new_players: Sequence[Player]
    known_players: dict[str, Player]  # by their names in the file
    former_names: dict[str, Player]
    state: str  # of the database that it was made for; see `imports.state`

    def count(self, action: Action) -> int:
        return sum(step.action is action for step in self.steps)

    @property
    def adds_nothing(self) -> bool:
        writes = any(step.action is Action.ADD or step.stored or step.aside for step in self.steps)
        return not (writes or self.new_players or self.former_names)

    @property
    def issues(self) -> list[ImportIssue]:
        return [*self.parsed.issues, *(issue for step in self.steps for issue in step.issues)]

    @property
    def tabs(self) -> Sequence[ReadTab]:
        """The sheet as it was read. An export has none."""
        return self.parsed.tabs if isinstance(self.parsed, ReadSheets) else ()


def make_plan(db: Db, parsed: ParsedFile, choices: Choices, progress: Progress) -> Plan:
    planner = _Planner(db, choices)
    roster = planner.roster
    former_names = roster.take_in(parsed)
    matches = planner.match(parsed.games)
    found = enumerate(watched(parsed.games, "Comparing with the games here", progress))
    steps = [planner.step(game, matches.get(at)) for at, game in found]
    return Plan(parsed, choices, steps, roster.new, roster.known, former_names, imports.state(db))


class _Planner:
    def __init__(self, db: Db, choices: Choices) -> None:
        self.db, self.choices, self.roster = db, choices, Roster(db, choices.spelling)
        self.days, self.binned = games.days_by_id(db), games.binned_ids(db)
        self.sources: dict[str, Source] = {}

    def match(self, found: Sequence[ParsedGame]) -> Mapping[int, Match]:
        """A sheet's games are known by their rows. So is one scored here, if all of them agree."""
        sheets = {at: f.source for at, f in enumerate(found) if f.source and not f.exported}
        if not sheets:
            return {}
        stored = imports.sources(self.db).items()
        self.sources = {game_id: stored_source(text) for game_id, text in stored}
        matches = match_games(sheets, self.sources, self.roster.who)
        rest = {at: source for at, source in sheets.items() if at not in matches}
        played = self._as_sheets(rest)
        self.sources |= played
        return matches | {
            at: match
            for at, match in match_games(rest, played, self.roster.who).items()
            if rest[at].day == played[match.game_id].day and self._is_that_game(rest[at], match)
        }

    def _is_that_game(self, source: Source, match: Match) -> bool:
        """One in the bin may have been corrected, and then put there by undoing its import."""
        if match.likeness >= Likeness.EDITED:
            return match.likeness is Likeness.EDITED and match.game_id in self.binned
        is_same_kind = source.result_only == self.sources[match.game_id].result_only
        return match.likeness is Likeness.SAME or not is_same_kind

    def _as_sheets(self, wanted: Mapping[int, Source]) -> dict[str, Source]:
        """Games of the same dates that came from no sheet, as a sheet would have them."""
        dates = {source.day.isoformat() if source.day else None for source in wanted.values()}
        ids = [id_ for id_, day in self.days.items() if day in dates and id_ not in self.sources]
        sources = {}
        for stored in (
            games.find(self.db, id_) for id_ in sorted(ids, key=self.binned.__contains__)
        ):
            if stored and (stored.hand_lines or stored.result_only):
                game = stored.in_seating(sorted(stored.seating))
                rows = tuple(row.scores for row in game.sheet.hands or game.sheet.rows)
                made = map(sum, zip(*rows, strict=True))
                off = tuple(total - n for total, n in zip(game.sheet.totals, made, strict=True))
                ids_ = (RESULT_LINE,) if game.result_only else ()
                sources[game.id] = Source(game.names, game.day, game.rules, rows, ids_, off)
        return sources

    def step(self, found: ParsedGame, match: Match | None) -> Step:
        if found.exported and (here := games.find(self.db, found.game.id)):
            return self._known_export(found, here)
        if match and found.source and (step := self._known_sheet(found, found.source, match)):
            return step
        return self._new_game(found)

    def _new_game(self, found: ParsedGame) -> Step:
        """Every game that an import adds is made here, whatever kind of file it is from."""
        game, issues = self.roster.seat(found), self.roster.issues_of(found)
        return Step(found, Action.ADD, game, None, found.source, found.remarks, issues)

    def _known_export(self, found: ParsedGame, here: Game) -> Step:
        there, answer = self.roster.seat(found), self.choices.edited
        copies = TwoCopies(here, there, journal.changes(self.db, here.id), found.log)
        sheet, aside = copies.plain_sheet(), None
        if sheet is None:
            other_id = safe_id(f"{here.id} {story(there)}")  # so the file is asked about only once
            if other_id in self.days:
                return Step(found, Action.HERE, found.game)
            if answer is None:
                totals = by_name(here.shown.names, here.shown.sheet.totals)
                return _asked(found, there, f"this game has another sheet here, with {totals}.")
            if answer == "new":
                return Step(found, Action.ADD, replace(there, id=other_id), issues=found.issues)
            sheet, other = (there, here) if answer == "update" else (here, there)
            aside = set_aside(other, other_id)
        made = Continued(copies.with_details(sheet), None)
        if sheet is not here:
            made.hands = {at for at, line in enumerate(sheet.hand_lines) if line not in here.lines}
            made.log = copies.news
        elif here.binned and there.binned:
            return Step(found, Action.HERE, there, remarks=("It is in the bin, as in the file.",))
        if aside:
            made.remarks.append("The sheet that was not chosen goes to the bin.")
        return replace(self._changed(here, found, made), aside=aside)

    def _known_sheet(self, found: ParsedGame, new: Source, match: Match) -> Step | None:
        """None if the person importing has said that it is another game."""
        old, answer = self.sources[match.game_id], self.choices.edited
        if sorted(map(self.roster.who, new.names)) != sorted(map(self.roster.who, old.names)):
            return self._with_other_players(found, old, match)
        seated, grown = self.roster.seat(found), match.likeness in (Likeness.GROWN, Likeness.EDITED)
        same_day = new.day in (None, old.day)
        if same_day and new.rules == old.rules and not grown and match.game_id not in self.binned:
            return Step(found, Action.HERE, seated)
        here = games.load(self.db, match.game_id)
        if grown and len(here.players) > len(old.names):  # someone has joined it here
            return self._changed(here, found, Continued(here, None, remarks=[matching.PARTED]))
        columns = [self.roster.who(name) for name in new.names]
        order = [columns.index(self.roster.who(name)) for name in old.names]
        new = matching.reordered(new, order)
        differences = _edits(here, old, new) if match.likeness is Likeness.EDITED else []
        redated = bool(old.day) and not same_day and new.day != here.day
        if redated:
            differences.append(f"its date, which was {old.day}")
        if answer == "new" and (redated or match.likeness is Likeness.EDITED):
            return None
        if differences and not answer and (not here.binned or self.choices.from_bin or redated):
            said = f"this game was imported before, but for {listed(differences)}."
            return _asked(found, seated, said)
        made = Continued(here, None)
        if grown:
            in_file = found.game.reseated(order)
            made = matching.brought_up_to_date(here, old, in_file, new, answer != "keep")
        elif new.rows == old.rows and new.rules not in (old.rules, here.rules):
            made.remarks.append("Its house rules stay as they are here.")
        if not same_day and new.day != here.day:
            _redate(made, old, new, update=not (redated and answer == "keep"))
        return self._changed(here, found, made)

    def _with_other_players(self, found: ParsedGame, old: Source, match: Match) -> Step | None:
        said = f"this game was imported before, as played by {listed(old.names)}."
        if match.likeness is Likeness.SAME or self.choices.edited in ("keep", "update"):
            remark = f"{capitalised(said)} To read it anew, undo that import first."
            return Step(found, Action.HERE, found.game, remarks=(remark,))
        return None if self.choices.edited else _asked(found, found.game, said)

    def _changed(self, here: Game, found: ParsedGame, made: Continued) -> Step:
        game = made.game
        if here.binned and not made.log:
            if not self.choices.from_bin:
                return Step(found, Action.BINNED, found.game)
            game = replace(game, binned=False)
        if game.binned and not here.binned:
            made.remarks.append("It goes to the bin, as in the file.")
        if game == here and not made.log:
            return Step(found, Action.HERE, found.game, remarks=tuple(made.remarks))
        # What was kept as written the first time needs no agreeing to again.
        about = (None, *made.hands) if made.hands else ()
        issues = tuple(issue for issue in found.issues if issue.hand in about)
        remarks = tuple(dict.fromkeys((*(found.remarks if about else ()), *made.remarks)))
        longer = len(game.hand_lines) > len(here.hand_lines)
        restored = here.binned and not game.binned
        action = Action.RESTORE if restored else Action.CONTINUE if longer else Action.UPDATE
        return Step(found, action, game, here, made.source, remarks, issues, made.log)


def _asked(found: ParsedGame, game: Game, said: str) -> Step:
    issue = ImportIssue(sentence(found.where, said), "edited")
    return Step(found, Action.ASKED, game, issues=(issue,))


def _edits(here: Game, old: Source, new: Source) -> list[str]:
    """Mending a hand that never added up is the one edit that can't be another game."""
    if old.result_only:
        as_here = here.sheet.totals == tuple(new.rows[0][at] for at in here.seating)
        return [] if as_here else ["one of its totals"]
    edited = matching.edited_hands(here, old, new)
    lines = [here.line(old.line_ids[at]) for at in edited]
    if all(line and isinstance(line.entry, Written) for line in lines):
        return []
    return [f"{'hands' if edited[1:] else 'hand'} {listed(str(at + 1) for at in edited)}"]


def _redate(made: Continued, old: Source, new: Source, update: bool) -> None:
    """A date that was set here outlasts the file's."""
    if update and made.game.day == old.day:
        made.game = replace(made.game, day=new.day)
        made.source = replace(made.source or old, day=new.day)
        made.remarks.append(f"Its date becomes {new.day}.")
    else:
        made.remarks.append(f"Its date here stays as it is: {made.game.day or 'none'}.")
