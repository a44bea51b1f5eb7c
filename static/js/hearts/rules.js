// The rules of Hearts: the pack, what a hand scores, the pass and the deal.
// scorekeeper/hearts has their twins, and declares each house rule.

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

/**
 * Whether it scores as the sun. A hand keeps that mark while the rule is off.
 * @param {Entry} entry @param {Rules} rules
 */
export function isSun(entry, rules) {
  return entry.kind === "hand" && entry.sun && rules.sun > 0;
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
    scores = scores.map((_each, seat) => (seat === shooter ? own : others));
  } else if (rules.no_tricks) {
    for (const seat of hand.no_tricks) scores[seat] -= rules.no_tricks_value;
  }
  if (rules.jack && hand.jack !== null) scores[hand.jack] -= rules.jack_value;
  return scores;
}

/**
 * The pass and the dealer of one hand. `line` is the hand it was set for, while that is removed.
 * @typedef {{ number: number, direction: string, dealer: number, line?: string | null }} Turn
 */

/** @type {Record<string, string[]>} */
const CYCLES = {
  standard: ["left", "right", "across", "hold"],
  no_hold: ["left", "right", "across"],
  left_across_right: ["left", "across", "right", "hold"],
  left_right: ["left", "right"],
  left: ["left"],
  never: ["hold"],
  every_seat: ["left", "right", "second_left", "second_right", "across", "hold"],
};
/** @type {Record<string, number>} */
const STEPS = { left: 1, right: -1, second_left: 2, second_right: -2, hold: 0 };

/** @param {string} passing @param {number} seats */
export function passCycle(passing, seats) {
  return CYCLES[passing].filter((direction) => {
    if (direction === "across") return seats % 2 === 0;
    return seats > 4 || !direction.startsWith("second");
  });
}

/**
 * Whom a seat passes to, among those that are taken. On a hold that is the seat itself.
 * @param {string} direction @param {number[]} seated @param {number} seat
 */
export function receiver(direction, seated, seat) {
  const step = direction === "across" ? seated.length / 2 : STEPS[direction];
  return seated[(seated.indexOf(seat) + step + seated.length) % seated.length];
}

/**
 * The turn for those who are seated: as it was set, if it was, or else the first that fits.
 * @param {Turn} turn @param {string} passing @param {number[]} seated @param {Turn[]} setTurns
 * @returns {Turn}
 */
export function fitted(turn, passing, seated, setTurns) {
  const cycle = passCycle(passing, seated.length);
  const every = CYCLES[passing];
  const given = setTurns.filter((each) => each.number === turn.number).at(-1) ?? turn;
  const wanted = [given.direction, ...every.slice(every.indexOf(turn.direction))];
  return {
    number: turn.number,
    direction: wanted.find((direction) => cycle.includes(direction)) ?? cycle[0],
    dealer: seated.find((seat) => seat >= given.dealer) ?? seated[0],
  };
}

/** @param {string} passing @param {number} dealer @returns {Turn} */
export function firstTurn(passing, dealer) {
  return { number: 1, direction: CYCLES[passing][0], dealer };
}

/**
 * The turn after this one, before it is fitted.
 * @param {Turn} turn @param {string} passing @returns {Turn}
 */
export function movedOn(turn, passing) {
  const every = CYCLES[passing];
  const direction = every[(every.indexOf(turn.direction) + 1) % every.length];
  return { number: turn.number + 1, direction, dealer: turn.dealer + 1 };
}
