// Players' names: as they are typed, and cut to fit. Its twins are model/text.py and wording/short_names.py.
/** @import { Game } from "./game.js" */
import { _ } from "../common/language.js";
import { Refusal } from "./game.js";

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
  if (!VISIBLE.test(name)) throw new Refusal(_("A player needs a name."), field);
  if ([...name].length > MAX_NAME) {
    throw new Refusal(
      _("“%(name)s…” is too long: a name has at most %(most)s characters.", {
        name: head(name, 20),
        most: MAX_NAME,
      }),
      field,
    );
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
    const taken = forms.filter((_each, other) => other !== seat).flat();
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
