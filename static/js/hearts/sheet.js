// The score sheet: totals, passes and the winner, derived by replaying what was entered.
// scorekeeper/hearts/sheet.py is the twin of this file.
/** @import { Game, Line } from "./game.js" */
/** @import { Entry, Rules, Turn } from "./rules.js" */
import { latecomers } from "./game.js";
import { firstTurn, fitted, isHand, movedOn, score } from "./rules.js";

const MAX_TARGET = 1000;

/**
 * One line, scored. A row past the game's end is not counted and moves no total.
 * @typedef {object} Row
 * @property {Line} line
 * @property {Turn | null} turn Null for a line that is no hand.
 * @property {number[]} scores
 * @property {number[]} totals
 * @property {number[]} halved The seats that landed exactly on the target, and were cut.
 * @property {boolean} counted
 * @property {number[]} seated Those at the table once it is on the sheet.
 */
/**
 * @typedef {object} Sheet
 * @property {Row[]} rows
 * @property {number[]} totals
 * @property {number[]} winners
 * @property {boolean} over
 * @property {boolean} called Ended early, by the table.
 * @property {boolean} playingOff The end has been reached, but the lowest are tied.
 * @property {Turn} upcoming After the last counted hand.
 * @property {number[]} starters
 * @property {number[]} seated At that point. Only these can win.
 * @property {number[]} played Those seated at any time up to the game's end.
 * @property {number[]} present Those at the table now, who may have sat down after the end.
 */

/** @param {number[]} totals @param {number[]} seated */
export function lowest(totals, seated) {
  const least = Math.min(...seated.map((seat) => totals[seat]));
  return seated.filter((seat) => totals[seat] === least);
}

/**
 * The whole sheet, or the sheet as it stood ahead of a line.
 * @param {Game} game @param {Line | null} [before] @returns {Sheet}
 */
export function sheetOf(game, before = null) {
  const { rules, setTurns } = game;
  const lines = before ? game.lines.slice(0, game.lines.indexOf(before)) : game.lines;
  const everyone = [...game.names.keys()];
  const late = latecomers(game.lines);
  const starters = everyone.filter((seat) => !late.has(seat));

  let present = starters;
  let turn = fitted(firstTurn(rules.passing, game.dealer), rules.passing, present, setTurns);
  let totals = everyone.map(() => 0);
  let reached = false;
  // No target is higher, so a game that went on past this one ends only where it was called.
  const target = game.called && rules.target === MAX_TARGET ? Infinity : rules.target;
  let seated = present;
  let upcoming = turn;
  /** @type {number[]} */
  let winners = [];
  /** @type {Row[]} */
  const rows = [];

  for (const line of lines.filter((each) => !each.removed)) {
    present = seatedAfter(line.entry, present);
    const scores = scoresOf(line.entry, rules, totals, present);
    const own = isHand(line.entry) ? turn : null;
    turn = fitted(own ? movedOn(own, rules.passing) : turn, rules.passing, present, setTurns);
    const counted = winners.length === 0;
    /** @type {number[]} */
    let halved = [];
    if (counted) {
      ({ totals, halved } = added(totals, scores, rules, line.entry.kind === "hand"));
      reached ||= present.some((seat) => totals[seat] >= target);
      reached ||= rules.hand_limit > 0 && turn.number > rules.hand_limit;
      const leaders = lowest(totals, present);
      if (reached && (rules.ties === "share" || leaders.length === 1)) winners = leaders;
      seated = present;
      upcoming = turn;
    }
    rows.push({ line, turn: own, scores, totals, halved, counted, seated: present });
  }

  const called = game.called && winners.length === 0 && upcoming.number > 1;
  if (called) winners = lowest(totals, seated);
  const over = winners.length > 0;
  const played = everyone.filter(
    (seat) => !late.has(seat) || rows.some((row) => row.counted && row.seated.includes(seat)),
  );
  const playingOff = reached && !over;
  const seats = { starters, seated, played, present };
  return { rows, totals, winners, over, called, playingOff, upcoming, ...seats };
}

/** @param {Entry} entry @param {number[]} seated */
function seatedAfter(entry, seated) {
  if (entry.kind !== "seat-change") return seated;
  const seats = new Set(entry.joins === null ? seated : [...seated, entry.joins]);
  return [...seats].filter((seat) => seat !== entry.leaves).sort((one, other) => one - other);
}

/** @param {Entry} entry @param {Rules} rules @param {number[]} totals @param {number[]} seated */
function scoresOf(entry, rules, totals, seated) {
  let scores = totals.map(() => 0);
  if (entry.kind === "hand") {
    scores = score(entry, rules);
  } else if (entry.kind === "written") {
    scores = entry.scores;
  } else if (entry.kind === "adjustment") {
    scores[entry.seat] = entry.points;
  } else if (entry.joins !== null) {
    scores[entry.joins] = (entry.total ?? totals[entry.leaves ?? 0]) - totals[entry.joins];
  }
  return scores.map((scored, seat) => (seated.includes(seat) ? scored : 0));
}

/** @param {number[]} before @param {number[]} scores @param {Rules} rules @param {boolean} mayReset */
function added(before, scores, rules, mayReset) {
  const totals = before.map((total, seat) => total + scores[seat]);
  if (!(mayReset && rules.exact_reset)) return { totals, halved: [] };
  const halved = [...totals.keys()].filter((seat) => totals[seat] === rules.target && scores[seat]);
  for (const seat of halved) {
    totals[seat] = rules.reset_to === "half" ? Math.floor(rules.target / 2) : 0;
  }
  return { totals, halved };
}
