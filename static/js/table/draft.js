// The hand being entered, and what it amounts to. It has a column for each player at the table.
/** @import { Entry } from "../hearts/rules.js" */
import { _ } from "../common/language.js";
import { HAND_POINTS, QUEEN_POINTS } from "../hearts/rules.js";

/**
 * @typedef {object} Column
 * @property {number} first Its player's first seat, which outlasts a reordering.
 * @property {number | null} took
 * @property {boolean | null} [queen] What the key said, where that matters: at 13.
 * @property {boolean} [noTrick]
 * @property {boolean} [jack]
 * @property {boolean} [shot] A moon was moved here by a tap.
 * @property {boolean} [old] In a correction: not entered again yet.
 */
/**
 * @typedef {object} Draft
 * @property {Column[]} columns
 * @property {number} mark The column that the next key goes to.
 * @property {boolean} [sun]
 * @property {Draft} [earlier] What Back returns to.
 */
/**
 * What a draft amounts to. Players are named by column.
 * @typedef {object} Tally
 * @property {(number | null)[]} took As entered.
 * @property {(number | null)[]} points The same, with those that follow from the rest.
 * @property {number} left Of the 26.
 * @property {string} fault
 * @property {boolean} whole
 * @property {boolean} heartsOnly The 13 hearts are in, and the queen is not.
 * @property {boolean} queenInDoubt At 13 and 13, the keys don't say who has her.
 * @property {number | null} proposed The last column, whose remainder Save reads out.
 * @property {number | null} shooter
 * @property {number | null} queen
 * @property {number | null} jack
 * @property {number[]} noTricks
 * @property {boolean} sun
 */

const SMALL_NUMBERS = [
  _("one"),
  _("two"),
  _("three"),
  _("four"),
  _("five"),
  _("six"),
  _("seven"),
  _("eight"),
  _("nine"),
];

/** @param {number[]} firsts @returns {Draft} */
export function blankDraft(firsts) {
  return { columns: firsts.map((first) => ({ first, took: null })), mark: 0 };
}

/**
 * The draft that a correction starts from.
 * @param {Entry} entry @param {number[]} seated @param {number[]} seating @returns {Draft}
 */
export function draftOf(entry, seated, seating) {
  if (entry.kind !== "hand") return blankDraft(seated.map((seat) => seating[seat]));
  const columns = seated.map((seat) => ({
    first: seating[seat],
    took: entry.points[seat],
    old: true,
    queen: seat === entry.queen || null,
    jack: seat === entry.jack,
    noTrick: entry.no_tricks.includes(seat),
  }));
  return { columns, mark: 0, sun: entry.sun };
}

/** @param {Draft} draft */
export function isBlank(draft) {
  return draft.columns.every((column) => column.took === null);
}

/**
 * The draft for these players, in this order.
 * @param {Draft} draft @param {number[]} firsts @returns {Draft}
 */
export function reseatedDraft(draft, firsts) {
  const old = draft.columns.map((column) => column.first);
  if (old.join() === firsts.join()) return draft;
  const columns = firsts.map((first) => draft.columns[old.indexOf(first)] ?? { first, took: null });
  const mark = isBlank(draft) ? 0 : firsts.indexOf(old[draft.mark]);
  const earlier = draft.earlier && reseatedDraft(draft.earlier, firsts);
  const moved = { ...draft, columns, mark: Math.max(mark, 0), earlier };
  return mark < 0 ? moveOn(moved) : moved;
}

/**
 * A changed draft that Back can return from.
 * @param {Draft} draft @param {Partial<Draft>} changes @returns {Draft}
 */
export function step(draft, changes) {
  return { ...draft, ...changes, earlier: draft };
}

/**
 * Gives the marked column a number. A moon that was moved goes back to where its 26 is, unless
 * that was the only number and this is the same 26 again, in the right box.
 * @param {Draft} draft @param {Partial<Column>} given
 */
export function give(draft, given) {
  const { first, jack, shot } = draft.columns[draft.mark];
  const numbers = draft.columns.flatMap(({ took, old }) => (old ? [] : (took ?? [])));
  const isRepeated = [...numbers, given.took].join() === [HAND_POINTS, HAND_POINTS].join();
  const columns = draft.columns.map((column) => ({ ...column, shot: false }));
  columns[draft.mark] = { first, jack, took: null, shot: Boolean(shot) && isRepeated, ...given };
  return step(draft, { columns });
}

/** @param {Draft} draft @param {number} taker */
export function giveJack(draft, taker) {
  const columns = draft.columns.map((column, at) => ({ ...column, jack: at === taker }));
  return step(draft, { columns, sun: draft.sun && tallyOf(draft).shooter === taker });
}

/**
 * Moves the mark to the next column that is still to enter, if any is.
 * @param {Draft} draft
 */
export function moveOn(draft) {
  const { columns, mark } = draft;
  const round = columns.map((_each, by) => (mark + by) % columns.length);
  const next = round.find((at) => columns[at].took === null || columns[at].old);
  return { ...draft, mark: next ?? mark };
}

/**
 * A tap on a player marks them. It also answers "Who took the queen?", or moves a moon to them.
 * @param {Draft} draft @param {number} mark
 */
export function pick(draft, mark) {
  const { heartsOnly, queenInDoubt, points, shooter } = tallyOf(draft);
  if (heartsOnly) {
    const took = QUEEN_POINTS + (draft.columns[mark].took ?? 0);
    return give({ ...draft, mark }, { took, queen: true });
  }
  const isQueen = queenInDoubt && points[mark] === QUEEN_POINTS;
  if (!isQueen && shooter === null) return { ...draft, mark };
  const flag = isQueen ? "queen" : "shot";
  const columns = draft.columns.map((column, at) => ({ ...column, [flag]: at === mark }));
  return step(draft, { columns, mark });
}

/**
 * Rubs out the last tap. Where no taps are known, it rubs out the last number.
 * @param {Draft} draft @returns {Draft}
 */
export function back(draft) {
  const mark = draft.columns.map(({ took, old }) => took !== null && !old).lastIndexOf(true);
  if (draft.earlier || mark < 0) return draft.earlier ?? draft;
  return { ...give({ ...draft, mark }, {}), earlier: undefined };
}

/** @param {Draft} draft @returns {Tally} */
export function tallyOf(draft) {
  const { columns } = draft;
  const took = numbersThatCount(columns);
  const empty = took.filter((points) => points === null).length;
  const left = HAND_POINTS - sum(took);
  const hasQueen = took.some((points) => points !== null && points >= QUEEN_POINTS);
  const proposes = empty === 1 && left > 0 && (hasQueen || left >= QUEEN_POINTS);
  let points = took.map((each) => each ?? (proposes || left === 0 ? left : null));

  let shooter = shooterAsOnPaper(took);
  if (left >= 0 && !points.includes(null)) shooter = columnOf(points, HAND_POINTS);
  const moved = columns.findIndex((column) => column.shot);
  if (moved >= 0) shooter = moved;
  if (shooter !== null) points = points.map((_each, at) => (at === shooter ? HAND_POINTS : 0));

  const queenKeyed = columns.some((column) => column.queen && !column.old);
  const heartsOnly = empty === 0 && left === QUEEN_POINTS && !queenKeyed;
  const miscount = { sum: sum(took), by: SMALL_NUMBERS[Math.abs(left) - 1] ?? Math.abs(left) };
  let fault = "";
  if (heartsOnly) {
    fault = _("Who took the queen?");
  } else if (left < 0 && shooter === null) {
    fault = _("%(sum)s: %(by)s too many", miscount);
  } else if (left > 0 && empty === 0) {
    fault = _("%(sum)s: %(by)s short", miscount);
  } else if (!hasQueen && left < QUEEN_POINTS) {
    fault = _("Nobody has the queen’s 13");
  }

  const sun = shooter !== null && Boolean(draft.sun);
  const jackKeyed = columns.map((column) => Boolean(column.jack));
  const jack = sun ? shooter : columnOf(jackKeyed, true);
  const noTricks = [...columns.keys()].filter(
    (at) => columns[at].noTrick && points[at] === 0 && at !== jack && shooter === null,
  );
  const whole = !fault && !points.includes(null);
  const proposed = proposes ? took.indexOf(null) : null;
  const queen = queenTaker(columns, took, points);
  return {
    took,
    points,
    left,
    fault,
    whole,
    heartsOnly,
    queenInDoubt: whole && queen === null,
    proposed,
    shooter,
    queen,
    jack,
    noTricks,
    sun,
  };
}

/**
 * Whether the marked player can have taken `points`, given the others.
 * @param {Draft} draft @param {number} points
 */
export function canBe({ columns, mark }, points) {
  if (columns[mark].shot && points === HAND_POINTS) return true;
  const others = columns.flatMap(({ took, old }, at) => (at === mark || old ? [] : (took ?? [])));
  const left = HAND_POINTS - sum(others) - points;
  const fits = others.length === columns.length - 1 ? left === 0 : left >= 0;
  return fits && Math.max(points, left, ...others) >= QUEEN_POINTS;
}

/**
 * A whole draft as the fields of an operation.
 * @param {Draft} draft @param {string | null} moon
 */
export function fieldsOf(draft, moon) {
  const { points, queen, jack, noTricks, sun } = tallyOf(draft);
  const seating = draft.columns.map((column) => column.first);
  return { seating, points, queen, jack, no_tricks: noTricks, sun, moon };
}

/** @param {(number | null)[]} points */
function sum(points) {
  return points.reduce((/** @type {number} */ all, each) => all + (each ?? 0), 0);
}

/** @template Value @param {Value[]} values @param {Value} wanted */
function columnOf(values, wanted) {
  return values.includes(wanted) ? values.indexOf(wanted) : null;
}

/**
 * In a correction, the old numbers make way once the new ones leave them no choice.
 * @param {Column[]} columns
 */
function numbersThatCount(columns) {
  const all = columns.map(({ took }) => took);
  const fresh = columns.map(({ took, old }) => (old ? null : took));
  const decided = columns.filter(({ old }) => old).length === 1 || sum(fresh) >= HAND_POINTS;
  return decided && sum(all) !== HAND_POINTS ? fresh : all;
}

/**
 * On paper a moon is 26 for everyone but the shooter, who has 0. The last 26 may still be missing.
 * @param {(number | null)[]} took
 */
function shooterAsOnPaper(took) {
  const [moons, zeros, empty] = [HAND_POINTS, 0, null].map(
    (points) => took.filter((each) => each === points).length,
  );
  if (moons < 2 || zeros !== 1 || empty > 1 || moons + zeros + empty < took.length) return null;
  return columnOf(took, 0);
}

/**
 * At 13 and 13 the keys that were tapped say who has the queen, unless they contradict each other.
 * @param {Column[]} columns @param {Tally["took"]} took @param {Tally["points"]} points
 */
function queenTaker(columns, took, points) {
  const could = [...points.keys()].filter((at) => (points[at] ?? 0) >= QUEEN_POINTS);
  if (could.length !== 2) return could.length === 1 ? could[0] : null;
  const [one, other] = could.map((at) => (took[at] === null ? null : (columns[at].queen ?? null)));
  if (one === other) return null;
  return one === true || other === false ? could[0] : could[1];
}
