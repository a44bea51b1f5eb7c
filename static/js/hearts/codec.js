// A game's one JSON spelling, which is the export's. See docs/formats.md.
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./scoring.js" */

/**
 * From the computer it also has `revision`, `rematch`, and its clock as `now`.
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
      replaced: Boolean(item.replaced),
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
    const item = { ...entry, line: place, id: line.id, at, replaced: line.replaced };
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
