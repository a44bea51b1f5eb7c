// What was entered for one game, and its one JSON spelling, which is the export's.
// A game is never changed in place. scorekeeper/model/records.py is the twin of this file.
/** @import { Entry, Rules, Turn } from "./rules.js" */
import { N_ } from "../common/language.js";
import { isHand } from "./rules.js";

/**
 * A place on the sheet. It keeps its id through corrections, and is never deleted.
 * @typedef {object} Line
 * @property {string} id
 * @property {Entry} entry
 * @property {number | null} at When it was first entered.
 * @property {boolean} removed
 */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string[]} names
 * @property {string[]} playerIds Blank for someone whom the computer has not yet named.
 * @property {number[]} seating For each seat, the one its player began in: their "first seat".
 * @property {Rules} rules
 * @property {number} dealer
 * @property {Turn[]} setTurns
 * @property {Line[]} lines
 * @property {boolean} called
 * @property {boolean} binned
 * @property {string | null} day
 * @property {string} note
 * @property {string | null} group
 */

/** Our own words in a game. They are stored in English, and translated where they are shown. */
export const STARTING_TOTAL = N_("Starting total");
export const EVENED = N_("To match the sheet’s own total");
export const SET_ASIDE = N_(
  "Set aside: this game had two sheets, and the other was chosen. If you restore this one, delete the other, or the game counts twice.",
);

/** Input that cannot be taken, with the cause in the table's words. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [field] The form field at fault. */
  constructor(message, field = "") {
    super(message);
    this.field = field;
  }
}

/** @param {string} id @param {Entry} entry @param {number | null} at @returns {Line} */
export function newLine(id, entry, at) {
  return { id, entry, at, removed: false };
}

/** @param {Game} game @param {string | null | undefined} id */
export function lineOf(game, id) {
  return game.lines.find((line) => line.id === id) ?? null;
}

/** @param {Line[]} lines */
export function handsAmong(lines) {
  return lines.filter((line) => !line.removed && isHand(line.entry));
}

/**
 * The number that a hand has, or would have if it were put back.
 * @param {Game} game @param {Line} line
 */
export function numberOf(game, line) {
  return handsAmong(game.lines.slice(0, game.lines.indexOf(line))).length + 1;
}

/**
 * The totals that the game began from. They make one row, and come and go together.
 * @param {Game} game
 */
export function startingLines(game) {
  const first = game.lines.findIndex(
    ({ entry }) => entry.kind !== "adjustment" || entry.reason !== STARTING_TOTAL || isHand(entry),
  );
  return first < 0 ? game.lines : game.lines.slice(0, first);
}

/**
 * The lines that are shown, taken off and put back with this one.
 * @param {Game} game @param {Line} line
 */
export function linesOfRow(game, line) {
  const starting = startingLines(game);
  return starting.includes(line) ? starting : [line];
}

/**
 * The seats that were empty at the start. One stays empty if its joining is removed.
 * @param {Line[]} lines
 */
export function latecomers(lines) {
  const late = new Set();
  const left = new Set();
  for (const { entry } of lines) {
    if (entry.kind !== "seat-change") continue;
    if (entry.joins !== null && !left.has(entry.joins)) late.add(entry.joins);
    left.add(entry.leaves);
  }
  return late;
}

/**
 * The seats that people see: all but those of anyone whose joining was taken back.
 * @param {Game} game
 */
export function shownSeats(game) {
  const late = latecomers(game.lines);
  const came = latecomers(game.lines.filter((line) => !line.removed));
  return [...game.names.keys()].filter((seat) => !late.has(seat) || came.has(seat));
}

/** @param {Game} game @param {Line} line @returns {Game} */
export function withLine(game, line) {
  return { ...game, lines: game.lines.map((old) => (old.id === line.id ? line : old)) };
}

/**
 * The game with one more seat at the end. A seat change must then bring them in.
 * @param {Game} game @param {string} name @returns {Game}
 */
export function withPlayer(game, name) {
  const everyone = [...Array(game.names.length + 1).keys()];
  return {
    ...game,
    names: [...game.names, name],
    playerIds: [...game.playerIds, ""],
    seating: [...game.seating, game.names.length],
    lines: game.lines.map((line) => ({ ...line, entry: reseatedEntry(line.entry, everyone) })),
  };
}

/**
 * The same game with `order[new seat]` as the old seat. Everyone keeps their scores.
 * @param {Game} game @param {number[]} order @returns {Game}
 */
export function reseated(game, order) {
  return {
    ...game,
    names: order.map((old) => game.names[old]),
    playerIds: order.map((old) => game.playerIds[old]),
    seating: order.map((old) => game.seating[old]),
    dealer: order.indexOf(game.dealer),
    setTurns: game.setTurns.map((turn) => ({ ...turn, dealer: order.indexOf(turn.dealer) })),
    lines: game.lines.map((line) => ({ ...line, entry: reseatedEntry(line.entry, order) })),
  };
}

/**
 * A seat that the entry doesn't have had no part in it.
 * @param {Entry} entry @param {number[]} order @returns {Entry}
 */
export function reseatedEntry(entry, order) {
  const moved = (/** @type {number | null} */ seat) => (seat === null ? null : order.indexOf(seat));
  switch (entry.kind) {
    case "hand":
      return {
        ...entry,
        points: order.map((old) => entry.points[old] ?? 0),
        queen: moved(entry.queen),
        jack: moved(entry.jack),
        no_tricks: entry.no_tricks.map((seat) => order.indexOf(seat)).sort(),
      };
    case "written":
      return { ...entry, scores: order.map((old) => entry.scores[old] ?? 0) };
    case "adjustment":
      return { ...entry, seat: order.indexOf(entry.seat) };
    default:
      return { ...entry, leaves: moved(entry.leaves), joins: moved(entry.joins) };
  }
}

/**
 * From the computer it also has `revision`, `versions`, `colours`, `last_change`, `rematch`, and its clock as `now`.
 * @typedef {Record<string, any>} GameJson
 */

const LIST_OF = {
  hand: "hands",
  written: "hands",
  adjustment: "adjustments",
  "seat-change": "seat_changes",
};

/** @param {GameJson} json @returns {Game} */
export function readGame(json) {
  const standing = [...json.hands, ...json.adjustments, ...(json.seat_changes ?? [])];
  const lines = [...standing, ...json.removed]
    .sort((one, other) => one.line - other.line)
    .map((item) => ({
      id: item.id,
      entry: readEntry(item),
      at: item.at ? Date.parse(item.at) : null,
      removed: json.removed.includes(item),
    }));
  return {
    id: json.id,
    names: json.players,
    playerIds: json.player_ids,
    seating: json.seating,
    rules: json.rules,
    dealer: json.first_dealer,
    setTurns: json.set_turns.map((/** @type {GameJson} */ { pass, ...turn }) => ({
      ...turn,
      direction: pass,
    })),
    lines,
    called: json.call_stands,
    binned: json.binned,
    day: json.date,
    note: json.note,
    group: json.group ?? null,
  };
}

/**
 * Its kind is told by the keys that it has.
 * @param {GameJson} item @returns {Entry}
 */
export function readEntry(item) {
  if ("leaves" in item || "joins" in item) {
    const { leaves = null, joins = null, total = null } = item;
    return { kind: "seat-change", leaves, joins, total };
  }
  if ("seat" in item) {
    const { seat, points, reason, ends_hand = false } = item;
    return { kind: "adjustment", seat, points, reason, ends_hand };
  }
  if (!item.points) return { kind: "written", scores: item.scores };
  const { points, queen = null, jack = null, no_tricks = [], sun = false, moon = null } = item;
  return { kind: "hand", points, queen, jack, no_tricks, sun, moon };
}

/** @param {Game} game @returns {GameJson} */
export function writeGame(game) {
  /** @type {Record<string, object[]>} */
  const lists = { hands: [], adjustments: [], seat_changes: [], removed: [] };
  for (const [place, line] of game.lines.entries()) {
    const { kind, ...entry } = line.entry;
    const at = line.at === null ? null : new Date(line.at).toJSON();
    const item = { ...entry, line: place, id: line.id, at };
    lists[line.removed ? "removed" : LIST_OF[kind]].push(item);
  }
  return {
    id: game.id,
    players: game.names,
    player_ids: game.playerIds,
    seating: game.seating,
    rules: game.rules,
    first_dealer: game.dealer,
    set_turns: game.setTurns.map(({ direction, ...turn }) => ({ ...turn, pass: direction })),
    ...lists,
    call_stands: game.called,
    binned: game.binned,
    date: game.day,
    note: game.note,
    group: game.group,
  };
}
