// The game and its players' names in words, as scorekeeper/wording has them.
/** @import { Game, Line } from "./game.js" */
/** @import { Entry, Rules } from "./rules.js" */
import { numberOf, Refusal, shownSeats, startingLines } from "./game.js";
import { isHand, packFor, passCycle } from "./rules.js";

export const MAX_NAME = 40;
const SENTENCE_ROOM = 14;
/** Control characters, but for the joiners that Persian names and emoji are spelled with. */
const INVISIBLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;
const VISIBLE = /[^\s\p{M}\p{DI}\u2800\ufffc]/u;

/** @param {string} text */
export function cleanText(text) {
  return text.replace(/\s/g, " ").replace(INVISIBLE, "").normalize().replace(/ +/g, " ").trim();
}

/** @param {string} text @param {string} field */
export function cleanName(text, field) {
  const name = cleanText(text);
  if (!VISIBLE.test(name)) throw new Refusal("A player needs a name.", field);
  if ([...name].length > MAX_NAME) {
    throw new Refusal(`A name has at most ${MAX_NAME} characters.`, field);
  }
  return name;
}

/**
 * What two spellings of one name share.
 * @param {string} name
 */
export function nameKey(name) {
  return cleanText(name).normalize("NFKC").toLowerCase();
}

/**
 * Each name within `room` letters, in the most natural form that nobody else at the table has.
 * @param {string[]} names @param {number} room
 */
export function shortNames(names, room) {
  const fits = (/** @type {string} */ form) => [...form].length <= room;
  const forms = names.map((name) => formsOf(name, room));
  return names.map((name, seat) => {
    if (fits(name)) return name;
    const taken = forms.filter((_, other) => other !== seat).flat();
    const free = forms[seat].find((form) => fits(form) && !taken.includes(form));
    return free ?? `${head(name, room - 2)}…${seat + 1}`;
  });
}

/** @param {string} name @param {number} room */
function formsOf(name, room) {
  const [first, ...others] = name.split(" ");
  const last = others.at(-1);
  const initial = last ? ` ${head(last, 1)}` : "";
  const forms = [name, first, first + initial, `${head(name, room - 1)}…`];
  if (last) forms.push(`${head(first, room - 3)}.${initial}`, last);
  for (const whole of [...first].length > room ? [first, name] : [name]) {
    for (let letters = 1; letters < room - 1; letters++) {
      forms.push(`${head(whole, room - 1 - letters)}…${[...whole].slice(-letters).join("")}`);
    }
  }
  return forms;
}

/** @param {string} text @param {number} letters */
function head(text, letters) {
  return [...text].slice(0, letters).join("").trimEnd();
}

/** @param {Game} game */
export function sentenceNames(game) {
  return shortNames(game.names, SENTENCE_ROOM);
}

/** @param {string[]} words */
export function listed(words) {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

/** @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : `${number}`;
}

/**
 * Asks for suit symbols as text, where a phone would draw them as emoji.
 * @param {string} text
 */
export function withTextSuits(text) {
  return text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
}

/** @param {string} direction */
export function passInWords(direction) {
  return direction === "hold" ? "Hold: no pass" : `Pass ${direction.replace("second_", "2nd ")}`;
}

/** @param {string[]} names @param {number[]} numbers @param {number[]} seats */
export function byName(names, numbers, seats) {
  return seats.map((seat) => `${names[seat]} ${numbers[seat]}`).join(", ");
}

/** @param {string[]} names @param {number[]} winners */
export function verdict(names, winners) {
  const who = listed(winners.map((seat) => names[seat]));
  return winners.length > 1 ? `${who} share the win` : `${who} wins`;
}

/** @param {Game} game @param {Entry} entry */
export function describe(game, entry) {
  const names = sentenceNames(game);
  if (entry.kind === "adjustment") {
    const why = entry.reason || (entry.ends_hand ? "penalty" : "");
    return `${names[entry.seat]} ${signed(entry.points)}${why ? `: ${why}` : ""}`;
  }
  if (entry.kind === "seat-change") {
    const moves = entry.leaves === null ? [] : [`${names[entry.leaves]} stopped playing`];
    const how = entry.total === null ? "took over" : `joined on ${entry.total}`;
    if (entry.joins !== null) moves.push(`${names[entry.joins]} ${how}`);
    return listed(moves);
  }
  return byName(names, entry.kind === "hand" ? entry.points : entry.scores, shownSeats(game));
}

/**
 * What to call a line at the start of a sentence.
 * @param {Game} game @param {Line} line
 */
export function titleOf(game, line) {
  if (isHand(line.entry)) return `Hand ${numberOf(game, line)}`;
  if (startingLines(game).includes(line)) return "Starting totals";
  return line.entry.kind === "seat-change" ? "Change of players" : "Adjustment";
}

/**
 * How to make up the pack, from a plain one or from that of the last hand, if it changes.
 * @param {Rules} rules @param {number} seats @param {number} [seatsBefore]
 */
export function packInWords(rules, seats, seatsBefore) {
  const { out, cardsEach } = packFor(rules, seats);
  const wasOut = seatsBefore ? packFor(rules, seatsBefore).out : [];
  const steps = [];
  if (rules.jokers && !seatsBefore) steps.push(`Add ${counted(rules.jokers, "joker")}.`);
  if (wasOut.length > out.length) steps.push(`Put the ${listed(wasOut.slice(out.length))} back.`);
  if (out.length > wasOut.length) steps.push(`Take out the ${listed(out.slice(wasOut.length))}.`);
  if (steps.length > 0 || (seatsBefore ?? seats) !== seats) steps.push(`Deal ${cardsEach} each.`);
  return withTextSuits(steps.join(" "));
}

/**
 * What the sentences of "How we play" depend on: the rules, and what follows from them.
 * @param {Rules} rules @param {number} seats
 */
export function factsOf(rules, seats) {
  const { out, cardsEach, lowestClub } = packFor(rules, seats);
  return {
    ...rules,
    out: withTextSuits(listed(out)),
    cards_each: cardsEach,
    lowest_club: withTextSuits(`${lowestClub}`),
    passes: passCycle(rules.passing, seats).join(", ").replaceAll("_", " "),
  };
}

/** @param {string} words */
export function capitalised(words) {
  return words[0].toUpperCase() + words.slice(1);
}
