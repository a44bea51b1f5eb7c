// The operations that put lines on a sheet, correct them, take them off and put them back.
// scorekeeper/actions/line_edits.py is the twin of this file.
/** @import { Game, Line } from "./game.js" */
/** @import { Operation } from "./operations.js" */
/** @import { Entry, Hand, Rules } from "./rules.js" */
import { _ } from "../common/language.js";
import {
  handsAmong,
  lineOf,
  linesOfRow,
  newLine,
  numberOf,
  Refusal,
  readEntry,
  reseatedEntry,
  shownSeats,
  startingLines,
  withLine,
} from "./game.js";
import { cleanText } from "./names.js";
import { isHand, QUEEN_POINTS, recordedWay, shooterOf } from "./rules.js";
import { sheetOf } from "./sheet.js";

/** Stands for the early end, where an operation names a line. */
export const CALL = "call";
export const MAX_ADJUSTMENT = 1000;
const MAX_REASON = 100;

/** @param {Game} game @param {string} id */
export function namedLine(game, id) {
  const line = lineOf(game, id);
  if (!line) throw new Refusal(_("That line is not on this game’s sheet."));
  return line;
}

/** @param {Game} game @param {number} firstSeat @param {string} field */
export function seatOf(game, firstSeat, field) {
  if (!game.seating.includes(firstSeat)) throw new Refusal(_("Choose one of the players."), field);
  return game.seating.indexOf(firstSeat);
}

/**
 * The game with a new line ahead of another, or at the end. There it reopens the game.
 * @param {Game} game @param {Line} line @param {Line | null} [before] @returns {Game}
 */
export function inserted(game, line, before = null) {
  const lines = [...game.lines];
  if (before) {
    // It goes in as removed and is then put on, which renumbers the passes that were set.
    const gap = { ...line, removed: true };
    lines.splice(lines.indexOf(before), 0, gap);
    return toggled({ ...game, lines }, gap);
  }
  return { ...game, lines: [...lines, line], called: false };
}

/**
 * The next hand, or a forgotten one that goes in `before` a line.
 * @param {Game} game @param {Operation} operation
 */
export function hand(game, { id, at, fields }) {
  let before = fields.before ? namedLine(game, fields.before) : null;
  const starting = startingLines(game); // no hand was played before these
  if (before && starting.includes(before)) before = game.lines[starting.length] ?? null;
  const entry = enteredHand(game, fields, null);
  return inserted(game, newLine(id, entry, at), before);
}

/** @param {Game} game @param {Operation} operation */
export function correct(game, { fields }) {
  const line = namedLine(game, fields.line);
  if (line.removed || !isHand(line.entry)) {
    throw new Refusal(_("That hand was taken off the sheet meanwhile. Put it back first."));
  }
  const entry = enteredHand(game, fields, line.entry);
  return withLine(game, { ...line, entry });
}

/**
 * Points for one player. If it names a `line`, it corrects that adjustment.
 * @param {Game} game @param {Operation} operation
 */
export function adjust(game, { id, at, fields }) {
  const old = fields.line ? namedLine(game, fields.line) : null;
  if (old && (old.removed || old.entry.kind !== "adjustment")) {
    throw new Refusal(_("Those points were taken off the sheet meanwhile. Put them back first."));
  }
  const sheet = sheetOf(game, old);
  const seat = seatOf(game, fields.seat, "seat");
  const reason = cleanText(fields.reason ?? "");
  if (!sheet.seated.includes(seat)) {
    throw new Refusal(_("%(name)s has left the game.", { name: game.names[seat] }), "seat");
  }
  if (!(fields.points >= 1 && fields.points <= MAX_ADJUSTMENT)) {
    throw new Refusal(
      _("Give a whole number of points from 1 to %(most)s.", { most: MAX_ADJUSTMENT }),
      "points",
    );
  }
  if ([...reason].length > MAX_REASON) {
    throw new Refusal(
      _("A reason has at most %(most)s characters.", { most: MAX_REASON }),
      "reason",
    );
  }
  if (sheet.over && !old) throw new Refusal(_("The game is over. Undo its end to adjust a total."));
  const points = fields.way === "subtract" ? -fields.points : fields.points;
  const entry = readEntry({ seat, points, reason, ends_hand: Boolean(fields.ends_hand) });
  if (!old) return inserted(game, newLine(id, entry, at));
  if (isHand(entry) === isHand(old.entry)) return withLine(game, { ...old, entry });
  // It gains or loses a hand's number, which renumbers the passes that were set.
  const gap = { ...old, entry, removed: true };
  return toggled(withLine(toggled(game, old), gap), gap);
}

/** @param {Game} game @returns {Game} */
export function call(game) {
  if (sheetOf(game).over) return game;
  if (handsAmong(game.lines).length === 0) {
    throw new Refusal(_("No hand has been played, so nobody can win. Delete the game instead."));
  }
  return { ...game, called: true };
}

/** @param {Game} game @returns {Game} */
export function resume(game) {
  return { ...game, called: false };
}

/** @param {Game} game @param {Operation} operation */
export function remove(game, { fields }) {
  const line = namedLine(game, fields.line);
  return line.removed ? game : rowToggled(game, line);
}

/**
 * What waits on a phone may also put back the early end, or a hand `instead` of the next.
 * @param {Game} game @param {Operation} operation
 */
export function putBack(game, { fields }) {
  if (fields.line === CALL) return call(game);
  const line = namedLine(game, fields.line);
  if (!line.removed) return game;
  const later = handsAmong(game.lines)[numberOf(game, line) - 1];
  return rowToggled(fields.how === "instead" && later ? toggled(game, later) : game, line);
}

/**
 * The hand in the game's seats, with what follows from its points. The keys allow no other than a
 * possible hand, and the computer checks it again.
 * @param {Game} game @param {Operation["fields"]} fields
 * @param {Entry | null} recorded What it corrects.
 */
function enteredHand(game, fields, recorded) {
  const { rules } = game;
  /** @type {number[]} */
  const seating = fields.seating ?? shownSeats(game).map((seat) => game.seating[seat]);
  if (!seating.every((first) => game.seating.includes(first))) {
    throw new Refusal(_("The players have changed meanwhile. Check the points, and save again."));
  }
  const order = game.seating.map((first) => seating.indexOf(first));
  const entry = /** @type {Hand} */ (reseatedEntry(readEntry(fields), order));
  const shooter = shooterOf(entry);
  const holders = [...entry.points.keys()].filter((seat) => entry.points[seat] >= QUEEN_POINTS);
  if (holders.length === 1) entry.queen = holders[0];
  if (!rules.no_tricks) entry.no_tricks = [];
  if (!rules.jack) entry.jack = null;
  else if (entry.sun) entry.jack = shooter;
  if (shooter === null) {
    entry.moon = null;
  } else {
    const isChosen = entry.moon !== null && entry.moon !== rules.moon;
    if (!isChosen) entry.moon = recordedWay(recorded, rules, shooter, entry.sun);
    entry.moon ??= rules.moon === "subtract" ? "subtract" : "add";
  }
  return recorded?.kind === "hand" ? withDormantMarks(entry, rules, recorded) : entry;
}

/**
 * Keeps what a rule that is now off had recorded, as far as it still fits the hand.
 * @param {Hand} entered @param {Rules} rules @param {Hand} old
 */
function withDormantMarks(entered, rules, old) {
  const hand = { ...entered };
  const shooter = shooterOf(hand);
  if (!rules.sun && old.sun && shooter === shooterOf(old)) {
    hand.sun ||= hand.jack === null || hand.jack === old.jack;
  }
  const tookTrick = !hand.no_tricks.some((seat) => seat === old.jack);
  if (!rules.jack && tookTrick && (!hand.sun || old.jack === shooter)) hand.jack = old.jack;
  if (!rules.no_tricks) {
    hand.no_tricks = old.no_tricks.filter((seat) => !hand.points[seat] && seat !== hand.jack);
  }
  return hand;
}

/** @param {Game} game @param {Line} line */
function rowToggled(game, line) {
  const row = linesOfRow(game, line);
  return row.filter((each) => each.removed === line.removed).reduce(toggled, game);
}

/**
 * Takes a line off, or puts it on. A pass or dealer that was set stays with its hand.
 * @param {Game} game @param {Line} line @returns {Game}
 */
function toggled(game, line) {
  const number = numberOf(game, line);
  const firstMoved = line.removed ? number : number + 1;
  let { setTurns } = game;
  if (isHand(line.entry) && firstMoved <= handsAmong(game.lines).length) {
    setTurns = setTurns.map((turn) => {
      if (turn.line === line.id) return { ...turn, line: null };
      if (turn.number >= firstMoved) {
        return { ...turn, number: turn.number + (line.removed ? 1 : -1) };
      }
      return turn.number === number && !turn.line ? { ...turn, line: line.id } : turn;
    });
  }
  return withLine({ ...game, setTurns }, { ...line, removed: !line.removed });
}
