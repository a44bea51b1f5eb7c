// Applying an operation to a game. scorekeeper/actions/operations.py is the twin of this file.
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./rules.js" */
/** @import { Row } from "./sheet.js" */
import { _ } from "../common/language.js";
import { handsAmong, lineOf, Refusal } from "./game.js";
import * as lineEdits from "./line-edits.js";
import { MAX_SEATS, MIN_SEATS } from "./rules.js";
import * as seatEdits from "./seat-edits.js";
import { sheetOf } from "./sheet.js";
import { goBack } from "./undoing.js";

/**
 * One change. It names players by their first seat.
 * @typedef {object} Operation
 * @property {string} id Also that of the line or the game that it makes.
 * @property {string} kind
 * @property {number} at
 * @property {Record<string, any>} fields
 */

const MAX_HANDS = 500;

/** @type {Record<string, (game: Game, operation: Operation) => Game>} */
const KINDS = {
  start: (game) => game,
  compare: (game) => game,
  hand: lineEdits.hand,
  correct: lineEdits.correct,
  adjust: lineEdits.adjust,
  undo: goBack,
  redo: goBack,
  remove: lineEdits.remove,
  "put-back": lineEdits.putBack,
  call: lineEdits.call,
  resume: lineEdits.resume,
  "leave-or-join": seatEdits.leaveOrJoin,
  seats: seatEdits.reorder,
  player: seatEdits.wrongPlayer,
  turn: seatEdits.turn,
  restore: (game) => ({ ...game, binned: false }),
};

/**
 * What the operation makes of the game. It throws a Refusal that says why it can't.
 * @param {Game} game @param {Operation} operation
 */
export function apply(game, operation) {
  if (game.binned && !["restore", "compare"].includes(operation.kind)) {
    throw new Refusal(_("This game is in the bin. Restore it before changing it."));
  }
  if (lineOf(game, operation.id)) return game;
  const changed = KINDS[operation.kind](game, operation);
  if (handsAmong(changed.lines).length > MAX_HANDS) {
    throw new Refusal(_("A game holds at most %(most)s hands.", { most: MAX_HANDS }));
  }
  if (changed.lines.some((line) => line.entry.kind === "seat-change")) checkSeated(changed);
  return changed;
}

/** @param {number} count */
export function checkTableSize(count) {
  if (count < MIN_SEATS || count > MAX_SEATS) {
    throw new Refusal(_("Hearts needs 3 to 6 players, not %(count)s.", { count }));
  }
}

/**
 * Refuses a sheet with too few or too many at the table, or a line for someone who wasn't.
 * @param {Game} game
 */
function checkSeated(game) {
  const sheet = sheetOf(game);
  let seated = sheet.starters;
  checkTableSize(seated.length);
  for (const row of sheet.rows) {
    checkAtTable(row, seated, game.names);
    seated = row.seated;
    checkTableSize(seated.length);
  }
}

/** @param {Row} row @param {number[]} seated Before it. @param {string[]} names */
function checkAtTable({ line: { entry }, turn }, seated, names) {
  if (entry.kind === "seat-change") {
    if (entry.joins !== null && seated.includes(entry.joins)) {
      throw new Refusal(_("%(name)s is playing already.", { name: names[entry.joins] }));
    }
    if (entry.leaves !== null && !seated.includes(entry.leaves)) {
      throw new Refusal(_("Only someone who is at the table can leave it."));
    }
  }
  const absent = names.find((_each, seat) => involves(entry, seat) && !seated.includes(seat));
  if (absent) {
    const what = turn ? _("hand %(number)s", turn) : _("an adjustment");
    throw new Refusal(_("%(name)s was not at the table for %(what)s.", { name: absent, what }));
  }
}

/** @param {Entry} entry @param {number} seat */
function involves(entry, seat) {
  if (entry.kind === "adjustment") return seat === entry.seat;
  if (entry.kind !== "hand") return false;
  return entry.points[seat] > 0 || seat === entry.jack || entry.no_tricks.includes(seat);
}
