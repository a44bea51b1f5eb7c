// Undo and Redo. Each returns the game to a version that a change left behind.
// scorekeeper/actions/undoing.py is the twin of this file.
/** @import { Game, GameJson } from "./game.js" */
/** @import { Operation } from "./operations.js" */
import { _, N_ } from "../common/language.js";
import { lineOf, numberOf, Refusal, readGame } from "./game.js";
import { CALL, remove, resume } from "./line-edits.js";
import { isHand } from "./rules.js";
import { sheetOf } from "./sheet.js";

/** @typedef {{ kind: string, hand?: number }} Change */
/** @typedef {Change & { game: Game }} Version */
/** @typedef {Record<string, Version[]>} Versions Under "undo" and "redo", the latest last. */

/**
 * What each kind of change is called. Any other leaves no version.
 * @type {Record<string, string>}
 */
const NAMES = {
  hand: N_("hand %(number)s"),
  correct: N_("correction"),
  adjust: N_("points"),
  remove: N_("removal"),
  "put-back": N_("putting back"),
  call: N_("early end"),
  resume: N_("playing on"),
  "leave-or-join": N_("new players"),
  seats: N_("new seats"),
  player: N_("new name"),
  turn: N_("new pass"),
  rules: N_("new rules"),
  details: N_("new details"),
  result: N_("correction"),
  choice: N_("choice"),
};

/** @param {Change} change */
export function nameOf({ kind, hand }) {
  return _(NAMES[kind], { number: hand });
}

/**
 * What Undo takes back where there is no version: the early end, or else the last line.
 * @param {Game} game @returns {(Change & { line: string }) | null}
 */
export function lastThing(game) {
  const { called, rows } = sheetOf(game);
  if (called) return { kind: "call", line: CALL };
  const line = rows.at(-1)?.line.id ?? "";
  const change = entering(game, line);
  return change && { ...change, line };
}

/** Undo or Redo. @param {Game} game @param {Operation} operation */
export function goBack(game, operation) {
  const { version, line } = operation.fields;
  if (version) return { ...readGame(version.game), id: game.id };
  if (!line) throw new Refusal(_("There is nothing to undo."));
  return line === CALL ? resume(game) : remove(game, operation);
}

/** Those that came with a game from the computer. @param {GameJson} base @returns {Versions} */
export function versionsOf({ versions }) {
  const read = (/** @type {GameJson} */ each) => ({ ...each, game: readGame(each.game) });
  return { undo: versions?.undo.map(read) ?? [], redo: versions?.redo.map(read) ?? [] };
}

/**
 * Notes what an operation has done, for the next Undo or Redo.
 * @param {Versions} versions @param {Operation} operation @param {Game} before @param {Game} after
 */
export function remember(versions, { id, kind, fields }, before, after) {
  if (kind === "undo" || kind === "redo") {
    versions[kind] = fields.version ? versions[kind].slice(0, -1) : [];
    const change = fields.version ?? lastThing(before);
    versions[kind === "undo" ? "redo" : "undo"].push({ ...change, game: before });
  } else if (kind in NAMES) {
    const isCorrection = ["adjust", "leave-or-join"].includes(kind) && fields.line;
    const change = isCorrection ? { kind: "correct" } : (entering(after, id) ?? { kind });
    versions.undo.push({ ...change, game: before });
    versions.redo = [];
  }
}

/** The change that enters this line. @param {Game} game @param {string} id */
function entering(game, id) {
  const line = lineOf(game, id);
  if (!line) return null;
  if (isHand(line.entry)) return { kind: "hand", hand: numberOf(game, line) };
  return { kind: line.entry.kind === "adjustment" ? "adjust" : "leave-or-join" };
}
