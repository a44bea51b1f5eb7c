"""A data folder to import into and export from, with what a table might do in between."""

import json

from scorekeeper.actions.backups import prepare
from scorekeeper.actions.exporting import export
from scorekeeper.data_dir import DataDir
from scorekeeper.importer.apply import apply_plan
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.plan import plan_for
from scorekeeper.importer.reader import read_file
from scorekeeper.importer.report import report_on
from scorekeeper.importer.undo import undo_import
from scorekeeper.store import games, imports, players
from scorekeeper.store.connection import connect
from tests.games import operate


def plan(data_dir, data, **choices):
    return plan_for(data_dir, read_file(data, Choices(**choices)), Choices(**choices))


def take(data_dir, data, name="scores.csv", **choices):
    return apply_plan(data_dir, plan(data_dir, data, **choices), Choices(**choices), name)


class Install:
    def __init__(self, folder):
        self.data_dir = DataDir.at(folder)
        prepare(self.data_dir)
        self.db = connect(self.data_dir.database)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.db.close()

    def take(self, data, **choices):
        return take(self.data_dir, data, **choices)

    def actions(self, data, **choices):
        return [game.action for game in self.take(data, **choices).games]

    def preview(self, data, **choices):
        return report_on(plan(self.data_dir, data, **choices))

    def export(self, format="json"):
        return b"".join(export(self.data_dir, format))

    def exported(self):
        return json.loads(self.export())

    @property
    def games(self):
        return [games.load(self.db, each) for each in games.every_id(self.db)]

    @property
    def scores(self):
        return [[row.scores for row in game.sheet.hands] for game in self.games]

    @property
    def imports(self):
        """Their ids, oldest first."""
        return [each.id for each in imports.every_import(self.db)][::-1]

    def undo(self, at=-1, seen=""):
        return undo_import(self.db, self.imports[at], seen)

    def player(self, name):
        return players.named(self.db, name).id

    def do(self, at, kind, **fields):
        operate(self.db, self.games[at].id, kind, **fields)

    def play(self, at, points):
        self.do(at, "hand", points=list(points))

    def correct(self, at, number, points):
        self.do(at, "correct", line=self.games[at].hand_lines[number - 1].id, points=list(points))
