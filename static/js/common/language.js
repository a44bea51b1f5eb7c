// The reader's language: its sentences, and how it spells lists and dates.
// scorekeeper/language.py is the twin of this file. A page that is not in English has loaded WORDS.

/** @type {{ locale: string, entries: Record<string, any> }} */
const { locale, entries } = Reflect.get(globalThis, "WORDS") ?? { locale: "en-GB", entries: {} };
/** In the order of a catalogue's plural forms. */
const PLURALS = ["zero", "one", "two", "few", "many", "other"];

/** @typedef {Record<string, unknown>} Places */

/** @param {string} words @param {Places} [places] */
export function _(words, places) {
  return filledIn(entries[words] || words, places);
}

/**
 * The count is the place `num`.
 * @param {string} one @param {string} many @param {number} num @param {Places} [places]
 */
export function ngettext(one, many, num, places) {
  const rules = new Intl.PluralRules(locale);
  const used = /** @type {string[]} */ (rules.resolvedOptions().pluralCategories);
  const form = PLURALS.filter((each) => used.includes(each)).indexOf(rules.select(num));
  const forms = entries[one] ?? [one, many];
  return filledIn(forms[form] ?? forms.at(-1), { ...places, num });
}

/** Marks words for the catalogues, where `_` is called on them later. @param {string} words */
export function N_(words) {
  return words;
}

/** @param {string[]} words @param {Intl.ListFormatType} [type] */
export function listed(words, type) {
  return new Intl.ListFormat(locale, { type }).format(words);
}

/** @param {number} num */
export function ordinal(num) {
  /** @type {Record<string, string>} */
  const endings = { one: N_("%(num)sst"), two: N_("%(num)snd"), few: N_("%(num)srd") };
  const form = new Intl.PluralRules(locale, { type: "ordinal" }).select(num);
  const ending = endings[form] ?? N_("%(num)sth");
  return _(ending, { num });
}

/** @param {string | null} day As in 2025-11-07. */
export function dayInWords(day) {
  if (!day) return _("No date");
  return new Date(`${day}T12:00`).toLocaleDateString(locale, { dateStyle: "full" });
}

/** @param {string} moment */
export function timeInWords(moment) {
  return new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} words */
export function capitalised(words) {
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {string} words @param {Places} places */
function filledIn(words, places = {}) {
  return words.replace(/%\((\w+)\)s|%%/g, (_place, name) => `${places[name] ?? "%"}`);
}
