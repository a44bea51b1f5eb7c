// What a line of the sheet can hold, and what a hand scores.
/** @import { Rules } from "./rules.js" */

/**
 * What was taken, by seat. Seats are counted over everyone who has sat in the game.
 * @typedef {object} Hand
 * @property {"hand"} kind
 * @property {number[]} points
 * @property {number | null} queen
 * @property {number | null} jack
 * @property {number[]} no_tricks
 * @property {boolean} sun
 * @property {string | null} moon
 */
/**
 * An imported hand that no deal could produce.
 * @typedef {{ kind: "written", scores: number[] }} Written
 */
/**
 * @typedef {object} Adjustment
 * @property {"adjustment"} kind
 * @property {number} seat
 * @property {number} points
 * @property {string} reason
 * @property {boolean} ends_hand
 */
/**
 * @typedef {object} SeatChange
 * @property {"seat-change"} kind
 * @property {number | null} leaves
 * @property {number | null} joins
 * @property {number | null} total With none, the newcomer takes over the leaver's.
 */
/** @typedef {Hand | Written | Adjustment | SeatChange} Entry */

export const HAND_POINTS = 26;
export const QUEEN_POINTS = 13;

/**
 * Whether it takes a hand's number, so that the pass and the deal move on.
 * @param {Entry} entry
 */
export function isHand(entry) {
  return entry.kind === "adjustment" ? entry.ends_hand : entry.kind !== "seat-change";
}

/**
 * The seat that took all 26, if one did.
 * @param {Entry} entry
 */
export function shooterOf(entry) {
  const isMoon = entry.kind === "hand" && entry.points.includes(HAND_POINTS);
  return isMoon ? entry.points.indexOf(HAND_POINTS) : null;
}

/** @param {Rules} rules @param {boolean} sun */
export function moonValue(rules, sun) {
  return sun && rules.sun ? rules.sun : HAND_POINTS;
}

/**
 * The ways open to a shooter who had `total` before the hand.
 * @param {Rules} rules @param {number} total @param {boolean} sun
 */
export function moonWays(rules, total, sun) {
  if (!rules.moon.startsWith("choose")) return [rules.moon];
  if (rules.moon === "choose_floor" && total < moonValue(rules, sun)) return ["add"];
  return ["add", "subtract"];
}

/**
 * The way that stands in a correction: that of a moon by the same seat, worth no less.
 * @param {Entry | null} recorded @param {Rules} rules @param {number} shooter @param {boolean} sun
 */
export function recordedWay(recorded, rules, shooter, sun) {
  if (recorded?.kind !== "hand" || shooterOf(recorded) !== shooter) return null;
  return moonValue(rules, sun) <= moonValue(rules, recorded.sun) ? recorded.moon : null;
}

/** @param {Hand} hand @param {Rules} rules */
export function score(hand, rules) {
  const shooter = shooterOf(hand);
  let scores = [...hand.points];
  if (shooter !== null) {
    const value = moonValue(rules, hand.sun);
    const way = rules.moon.startsWith("choose") ? hand.moon : rules.moon;
    const [own, others] = way === "subtract" ? [-value, 0] : [0, value];
    scores = scores.map((_, seat) => (seat === shooter ? own : others));
  } else if (rules.no_tricks) {
    for (const seat of hand.no_tricks) scores[seat] -= rules.no_tricks_value;
  }
  if (rules.jack && hand.jack !== null) scores[hand.jack] -= rules.jack_value;
  return scores;
}
