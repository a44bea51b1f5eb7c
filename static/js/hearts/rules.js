// House rules, and the pack that follows from them. scorekeeper/hearts/rules.py declares each rule.

/**
 * Those that the script reads. A game's other rules are only shown, and handed on.
 * @typedef {object} Rules
 * @property {number} target
 * @property {string} moon
 * @property {number} sun
 * @property {boolean} jack
 * @property {number} jack_value
 * @property {boolean} no_tricks
 * @property {number} no_tricks_value
 * @property {boolean} exact_reset
 * @property {string} reset_to
 * @property {number} hand_limit
 * @property {string} ties
 * @property {string} passing
 * @property {string} removed
 * @property {string} lead
 * @property {number} jokers
 */

export const MIN_SEATS = 3;
export const MAX_SEATS = 6;

/** @type {Record<string, string[]>} */
const LEAVING = {
  diamond: ["2♦", "2♣", "3♦", "3♣", "4♦"],
  club: ["2♣", "2♦", "3♣", "3♦", "4♣"],
};

/**
 * Which cards leave the pack so that it deals evenly.
 * @param {Rules} rules @param {number} seats
 */
export function packFor(rules, seats) {
  const cards = 52 + rules.jokers;
  const out = LEAVING[rules.removed].slice(0, cards % seats);
  const lowestClub = ["2♣", "3♣", "4♣", "5♣"].find((club) => !out.includes(club));
  return { out, cardsEach: Math.floor(cards / seats), lowestClub };
}
