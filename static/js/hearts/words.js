// The game in words, as scorekeeper/wording has it.
/** @import { Game, Line } from "./game.js" */
/** @import { Adjustment, Entry, Rules } from "./rules.js" */
/** @import { Sheet } from "./sheet.js" */
import { _, listed, N_, ngettext } from "../common/language.js";
import { EVENED, numberOf, STARTING_TOTAL, shownSeats, startingLines } from "./game.js";
import { sentenceNames } from "./names.js";
import { isHand, packFor, passCycle } from "./rules.js";

/**
 * Each as a call to the table, as one of a list, and in full.
 * @type {Record<string, string[]>}
 */
export const PASSES = {
  left: [_("Pass left"), _("left"), _("Pass three cards left")],
  right: [_("Pass right"), _("right"), _("Pass three cards right")],
  across: [_("Pass across"), _("across"), _("Pass three cards across")],
  second_left: [_("Pass 2nd left"), _("second left"), _("Pass three cards two to the left")],
  second_right: [_("Pass 2nd right"), _("second right"), _("Pass three cards two to the right")],
  hold: [_("Hold: no pass"), _("hold"), _("Keep your cards")],
};

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : `${number}`;
}

/** @param {string} label @param {string} words */
export function labelled(label, words) {
  return _("%(label)s: %(words)s", { label, words });
}

/**
 * Asks for suit symbols as text, where a phone would draw them as emoji.
 * @param {string} text
 */
export function withTextSuits(text) {
  return text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
}

/** @param {number} count */
export function gamesInWords(count) {
  return ngettext("%(num)s game", "%(num)s games", count);
}

/** @param {string} direction */
export function passInWords(direction) {
  return PASSES[direction][0];
}

/** @param {string[]} names @param {number[]} numbers @param {number[]} seats */
function byName(names, numbers, seats) {
  return seats.map((seat) => `${names[seat]} ${numbers[seat]}`).join(", ");
}

/** @param {{ game: Game, sheet: Sheet }} played */
export function totalsOf({ game, sheet }) {
  return byName(sentenceNames(game), sheet.totals, sheet.seated);
}

/** @param {string[]} everyone @param {number[]} winners */
export function verdict(everyone, winners) {
  if (winners.length === 0) return _("Unfinished");
  const names = listed(winners.map((seat) => everyone[seat]));
  return ngettext("%(names)s wins", "%(names)s share the win", winners.length, { names });
}

/** @param {Adjustment} adjustment */
export function reasonOf({ reason }) {
  return [STARTING_TOTAL, EVENED].includes(reason) ? _(reason) : reason;
}

/** @param {Game} game @param {Entry} entry */
export function describe(game, entry) {
  const names = sentenceNames(game);
  if (entry.kind === "adjustment") {
    const points = `${names[entry.seat]} ${signed(entry.points)}`;
    const why = reasonOf(entry) || (entry.ends_hand && _("penalty"));
    return why ? labelled(points, why) : points;
  }
  if (entry.kind === "seat-change") {
    const { leaves, joins, total } = entry;
    const moves = leaves === null ? [] : [_("%(name)s stopped playing", { name: names[leaves] })];
    const came = total === null ? N_("%(name)s took over") : N_("%(name)s joined on %(total)s");
    if (joins !== null) moves.push(_(came, { name: names[joins], total }));
    return listed(moves);
  }
  return byName(names, entry.kind === "hand" ? entry.points : entry.scores, shownSeats(game));
}

/**
 * What to call a line at the start of a sentence.
 * @param {Game} game @param {Line} line
 */
export function titleOf(game, line) {
  if (isHand(line.entry)) return _("Hand %(number)s", { number: numberOf(game, line) });
  if (startingLines(game).includes(line)) return _("Starting totals");
  return line.entry.kind === "seat-change" ? _("Change of players") : _("Adjustment");
}

/**
 * How to make up the pack, from a plain one or from that of the last hand, if it changes.
 * @param {Rules} rules @param {number} seats @param {number} [seatsBefore]
 */
export function packInWords(rules, seats, seatsBefore) {
  const { out, cardsEach } = packFor(rules, seats);
  const wasOut = seatsBefore ? packFor(rules, seatsBefore).out : [];
  const [back, more] = [wasOut.slice(out.length), out.slice(wasOut.length)];
  const steps = [];
  if (rules.jokers && !seatsBefore) {
    steps.push(ngettext("Add %(num)s joker.", "Add %(num)s jokers.", rules.jokers));
  }
  if (back.length > 0) steps.push(_("Put the %(cards)s back.", { cards: listed(back) }));
  if (more.length > 0) steps.push(_("Take out the %(cards)s.", { cards: listed(more) }));
  if (steps.length > 0 || (seatsBefore ?? seats) !== seats) {
    steps.push(_("Deal %(count)s each.", { count: cardsEach }));
  }
  return withTextSuits(steps.join(" "));
}

/**
 * What the sentences of "How we play" depend on: the rules, and what follows from them.
 * @param {Rules} rules @param {number} seats
 */
export function factsOf(rules, seats) {
  const { out, cardsEach, lowestClub } = packFor(rules, seats);
  const passes = passCycle(rules.passing, seats).map((direction) => PASSES[direction][1]);
  return {
    ...rules,
    out: withTextSuits(listed(out)),
    cards_each: cardsEach,
    lowest_club: withTextSuits(`${lowestClub}`),
    passes: passes.join(", "),
  };
}
