// Players' names: tidying what was typed, and cutting them to fit while they stay distinct.
import { Refusal } from "./game.js";

export const MAX_NAME = 40;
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
  const forms = [name, first];
  if (others.length > 0) {
    const last = others[others.length - 1];
    const initial = head(last, 1);
    forms.push(`${first} ${initial}`, last, `${head(first, room - 3)}. ${initial}`);
  }
  for (const tail of [0, 1, 2]) {
    const letters = [...name];
    forms.push(`${head(name, room - 1 - tail)}…${letters.slice(letters.length - tail).join("")}`);
  }
  return forms;
}

/** @param {string} text @param {number} letters */
function head(text, letters) {
  return [...text].slice(0, letters).join("").trimEnd();
}
