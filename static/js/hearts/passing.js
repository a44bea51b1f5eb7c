// Which way the cards are passed, and who deals.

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
