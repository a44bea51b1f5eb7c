// What is on the screen: one game, the hand being entered or corrected, and the last news.
/** @import { Game } from "../hearts/game.js" */
/** @import { Operation } from "../hearts/operations.js" */
/** @import { Sheet } from "../hearts/sheet.js" */
/** @import { Versions } from "../hearts/undoing.js" */
/** @import { Held } from "../phone/games.js" */
/** @import { Draft, Tally } from "./draft.js" */
import { _ } from "../common/language.js";
import { forget, read, write } from "../common/storage.js";
import { distinctColours } from "../hearts/colours.js";
import { handsAmong, lineOf, numberOf } from "../hearts/game.js";
import * as lineEdits from "../hearts/line-edits.js";
import { moonWays, recordedWay } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { versionsOf } from "../hearts/undoing.js";
import { adopt, currentId, gameOf, held, household } from "../phone/games.js";
import { blankDraft, fieldsOf, isBlank, reseatedDraft } from "./draft.js";
import { sameEntry } from "./news.js";

/**
 * The hand on the keys. It is stored at each tap, so it outlasts a reload.
 * @typedef {object} Entering
 * @property {Draft} draft
 * @property {Held | null} origin The game as it was at the first number.
 * @property {string} [line] The hand that it corrects or, if `ahead`, the line that it goes before.
 * @property {boolean} [ahead]
 */
/**
 * @typedef {object} State
 * @property {string} id
 * @property {"pad" | "sheet" | "placing" | "pass"} view In "placing", a forgotten hand gets its row.
 * @property {Held} latest
 * @property {Game} game
 * @property {Sheet} sheet
 * @property {number[]} colours For each seat.
 * @property {Entering} entering
 * @property {Game | null} overtaken The game that the hand on the keys was begun for, if another
 *   phone has since changed what that hand relies on. The computer then compares the two.
 * @property {{ text: string, tone?: "fault" | "moon" } | null} notice What has just happened.
 * @property {Versions} versions
 * @property {string} saved Which hand was just saved, in words.
 * @property {boolean} asked The computer's question about this game has been shown.
 * @property {string | null} search The list of past games that this one was opened from.
 */

/** @param {string} id Of a game that the phone holds. @returns {State} */
export function newState(id) {
  const fresh = {
    id,
    view: "pad",
    notice: null,
    saved: "",
    asked: false,
    search: null,
  };
  const state = /** @type {State} */ (/** @type {unknown} */ (fresh));
  refresh(state);
  return state;
}

/**
 * Reads the game and the hand on the keys again from what the phone holds.
 * @param {State} state
 */
export function refresh(state) {
  state.id = currentId(state.id);
  if (!held(state.id)) adopt(state.latest.base); // another tab has tidied it away
  state.latest = held(state.id) ?? state.latest;
  state.versions = versionsOf(state.latest.base);
  const latest = gameOf(state.latest, state.versions);
  const blank = { draft: blankDraft([]), origin: null };
  const entering = read(`correcting:${state.id}`) ?? read(`entering:${state.id}`) ?? blank;
  const origin = entering.origin && state.latest.operations.length === 0 && gameOf(entering.origin);

  state.overtaken = origin && isOvertaken(entering, origin, latest) ? origin : null;
  state.game = entering.line && state.overtaken ? state.overtaken : latest;
  state.sheet = sheetOf(state.game);
  const own = { ...household().colours, ...state.latest.base.colours };
  state.colours = distinctColours(state.game.names, own);
  state.entering = entering;
  if (entering.line && lineOf(state.game, entering.line)?.removed !== false) {
    forget(`correcting:${state.id}`);
    refresh(state);
    return;
  }
  const firsts = placeOf(state).seated.map((seat) => state.game.seating[seat]);
  entering.draft = reseatedDraft(entering.draft, firsts);
}

/** @param {Entering} entering @param {Game} origin @param {Game} latest */
function isOvertaken({ line }, origin, latest) {
  if (line) {
    const [was, now] = [lineOf(origin, line), lineOf(latest, line)];
    return !was || !now || now.removed || !sameEntry(origin, was.entry, latest, now.entry);
  }
  const seated = (/** @type {Game} */ game) =>
    sheetOf(game)
      .seated.map((seat) => game.seating[seat])
      .sort();
  const progress = (/** @type {Game} */ game) =>
    [sheetOf(game).over, game.binned, handsAmong(game.lines).at(-1)?.id].join();
  const isSameTable = seated(origin).join() === seated(latest).join();
  return isSameTable && progress(origin) !== progress(latest);
}

/**
 * Its first number ties a draft to the game as it is, so it cannot slide on to a later hand.
 * @param {State} state @param {Draft} draft
 */
export function setDraft(state, draft) {
  const { line, origin } = state.entering;
  const isBegun = Boolean(line) || !isBlank(draft);
  state.entering = { ...state.entering, draft, origin: isBegun ? (origin ?? state.latest) : null };
  write(`${line ? "correcting" : "entering"}:${state.id}`, state.entering);
  if (!isBegun) state.overtaken = null;
}

/**
 * Where the hand on the keys stands in the game.
 * @param {State} state
 */
export function placeOf({ game, sheet, entering }) {
  const line = lineOf(game, entering.line);
  const { upcoming, totals, seated, present } = line ? sheetOf(game, line) : sheet;
  if (!line) return { line, turn: upcoming, totals, seated, recorded: null };
  const turn = { ...upcoming, number: numberOf(game, line) };
  return { line, turn, totals, seated: present, recorded: entering.ahead ? null : line.entry };
}

/** @param {State} state */
export function handNumber(state) {
  const isNew = !state.entering.line;
  return (isNew && state.overtaken ? sheetOf(state.overtaken).upcoming : placeOf(state).turn)
    .number;
}

/**
 * If the game ends under a hand that is being entered, the keys stay until that is done.
 * @param {State} state @returns {State["view"] | "result"}
 */
export function screenOf({ view, game, sheet, entering }) {
  const isClosed = (sheet.over || game.binned) && !entering.line && isBlank(entering.draft);
  return isClosed && (view === "pad" || view === "pass") ? "result" : view;
}

/**
 * The kind and the fields of the operation that saves the hand on the keys.
 * @param {State} state @param {string | null} moon
 * @returns {Pick<Operation, "kind" | "fields">}
 */
export function saving({ entering }, moon) {
  const { draft, line, ahead } = entering;
  const fields = fieldsOf(draft, moon);
  if (line && !ahead) return { kind: "correct", fields: { ...fields, line } };
  return { kind: "hand", fields: { ...fields, before: line } };
}

/**
 * Why the hand on the keys cannot be saved yet, if it can't.
 * @param {State} state @param {Tally} hand
 */
export function obstacle(state, hand) {
  const { seated, recorded } = placeOf(state);
  const missing = seated.filter((_each, column) => hand.points[column] === null);
  if (!hand.whole) {
    const names = missing.map((seat) => state.game.names[seat]).join(", ");
    return hand.fault || _("Still to enter: %(names)s", { names });
  }
  const hadQueen = recorded?.kind === "hand" && recorded.queen !== null;
  if (hand.queenInDoubt && hadQueen) return _("Who took the queen?");
  // A hand from before the jack was turned on can be corrected without naming its taker.
  const hadJack = !recorded || (recorded.kind === "hand" && recorded.jack !== null);
  return state.game.rules.jack && hadJack && hand.jack === null ? _("Who took the jack?") : "";
}

/**
 * What saving a whole hand would do: one outcome, or one for each way that a moon can be scored.
 * `chosen` is the one that needs no choice, if any.
 * @param {State} state @param {Tally} hand
 */
export function outcomesOf(state, hand) {
  const { rules } = state.game;
  const { totals, seated, recorded } = placeOf(state);
  /** @type {(string | null)[]} */
  let ways = hand.whole ? [null] : [];
  let stands = null;
  if (hand.whole && hand.shooter !== null) {
    const shooter = seated[hand.shooter];
    stands = recordedWay(recorded, rules, shooter, hand.sun);
    ways = moonWays(rules, stands === "subtract" ? Infinity : totals[shooter], hand.sun);
  }
  const outcomes = ways.map((way) => outcomeOf(state, way));
  return { outcomes, chosen: outcomes.find(({ way }) => way === stands || ways.length === 1) };
}

/**
 * It is drawn whether or not the game can take it, which only Save checks.
 * @param {State} state @param {string | null} way
 */
function outcomeOf(state, way) {
  const { kind, fields } = saving(state, way);
  const id = fields.line ?? "unsaved";
  const edit = kind === "correct" ? lineEdits.correct : lineEdits.hand;
  const game = edit(state.overtaken ?? state.game, { id, kind, at: 0, fields });
  const sheet = sheetOf(game);
  const [row] = sheet.rows.filter(({ line }) => line.id === id);
  const seats = state.entering.draft.columns.map(({ first }) => game.seating.indexOf(first));
  const scores = seats.map((seat) => row.scores[seat]);
  return { way, game, sheet, scores, totals: seats.map((seat) => row.totals[seat]) };
}
