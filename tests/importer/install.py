"""A data folder to import into and export from, with what a table might do in between."""

import json

from scorekeeper.actions.backups import prepare
from scorekeeper.actions.exporting import export
from scorekeeper.data_dir import DataDir
from scorekeeper.importer.choices import Choices
from scorekeeper.importer.pipeline import carry_out, preview
from scorekeeper.importer.undo import undo_import
from scorekeeper.store import games, imports, players
from scorekeeper.store.connection import connect
from tests.games import operate


class Unsettled(Exception):
    """An import did nothing, because of the issue that this names."""


def take(data_dir, data, name="scores.csv", **chosen):
    choices = Choices(**chosen)
    plan, _ = preview(data_dir, data, choices)
    report = carry_out(data_dir, plan, choices, name)
    for issues in report.unsettled(choices).values():
        raise Unsettled(issues[0].text)
    return report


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
        _, report = preview(self.data_dir, data, Choices(**choices))
        return report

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

    def undo(self, at=-1):
        return undo_import(self.db, self.imports[at])

    def player(self, name):
        return players.named(self.db, name).id

    def do(self, at, kind, **fields):
        operate(self.db, self.games[at].id, kind, **fields)

    def play(self, at, points):
        self.do(at, "hand", points=list(points))

    def correct(self, at, number, points):
        self.do(at, "correct", line=self.games[at].hand_lines[number - 1].id, points=list(points))
