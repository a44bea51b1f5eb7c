// The menu's forms, as dialogs: filling them in from the game, and reading them as an operation.
/** @import { Game } from "../hearts/game.js" */
/** @import { Operation } from "../hearts/operations.js" */
/** @import { State } from "./state.js" */

import { openDialog, showFacts } from "../common/dialog.js";
import { $, $$, element, fillIn, markAtFault, setText, wholeNumber } from "../common/dom.js";
import { _, N_ } from "../common/language.js";
import { lineOf, Refusal, shownSeats } from "../hearts/game.js";
import { sentenceNames } from "../hearts/names.js";
import { apply } from "../hearts/operations.js";
import { HAND_POINTS, passCycle, receiver } from "../hearts/rules.js";
import { totalsOnOffer } from "../hearts/seat-edits.js";
import { sheetOf } from "../hearts/sheet.js";
import { passInWords, totalsOf, verdict } from "../hearts/words.js";
import { household } from "../phone/games.js";
import { whatMoved } from "./news.js";

/** @type {Record<string, string>} */
const TOTALS = {
  highest: N_("The highest, %(total)s"),
  average: N_("The average, %(total)s"),
  lowest: N_("The lowest, %(total)s"),
};
/** Every other box holds a whole number. */
const TEXT_FIELDS = ["name", "reason", "line", "way", "start", "direction"];

/**
 * @param {State} state @param {string} kind
 * @param {Record<string, unknown>} [values] For its fields and its facts, beyond the usual ones.
 */
export function openForm(state, kind, values = {}) {
  const dialog = openDialog(kind, values);
  const form = $("form", dialog);
  const lists = optionsOf(state.game, /** @type {string | undefined} */ (values.line));
  for (const list of $$("[data-options]", form)) addOptions(list, lists[list.dataset.options]);
  for (const box of $$("[name^=seat-]", form).slice(lists.seated.length)) {
    box.closest("label").remove();
  }
  fillIn(form, { ...usualValues(state, kind), ...values });
  if (values.line && values.name) $("details", form).open = true;
  swapSeatsInPairs(form);
  renderForm(state);
}

/** @param {HTMLFormElement} form @returns {Operation["fields"]} */
export function readForm(form) {
  /** @type {Operation["fields"]} */
  const fields = {};
  for (const [name, given] of new FormData(form)) {
    const typed = `${given}`.trim();
    if (typed === "") continue;
    if (TEXT_FIELDS.includes(name)) fields[name] = typed;
    else if (name === "ends_hand") fields[name] = true;
    else if (name.startsWith("seat-")) fields.seat = [...(fields.seat ?? []), Number(typed)];
    else fields[name] = wholeNumber(typed);
  }
  return fields;
}

/** @param {HTMLFormElement} form @param {Refusal | null} refusal */
export function showRefusal(form, refusal) {
  const outcome = $(".outcome", form);
  outcome.classList.toggle("fault", Boolean(refusal));
  setText(outcome, refusal?.message ?? "");
  markAtFault(form, refusal?.field);
}

/**
 * Says what the open form would do as it stands.
 * @param {State} state
 */
export function renderForm({ game, sheet }) {
  const form = $("#dialog[open] form[data-kind]");
  if (!form || $(".outcome.fault", form)) return;
  const { kind } = form.dataset;
  if (kind === "call") showFacts({ totals: totalsOf({ game, sheet }) });
  let outcome = "";
  try {
    outcome = outcomeInWords(
      game,
      apply(game, { id: "unsaved", kind, at: 0, fields: readForm(form) }),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  setText($(".outcome", form), outcome);
}

/** @param {Game} was @param {Game} game */
function outcomeInWords(was, game) {
  const names = sentenceNames(game);
  const sheet = sheetOf(game);
  const row = sheet.rows.find(({ line }) => line.id === "unsaved");
  if (game.called && !was.called) return `${verdict(names, sheet.winners)}.`;
  if (row?.line.entry.kind !== "seat-change") return whatMoved(was, game);
  const { leaves, joins } = row.line.entry;
  const said = leaves === null ? [] : [_("%(name)s leaves.", { name: names[leaves] })];
  if (joins !== null) {
    const neighbour = names[receiver("right", row.seated, joins)];
    said.push(
      _("%(name)s starts on %(total)s, and sits on %(neighbour)s’s left.", {
        name: names[joins],
        total: row.totals[joins],
        neighbour,
      }),
    );
  }
  if (sheet.over && !sheetOf(was).over) {
    said.push(_("That ends the game."), `${verdict(names, sheet.winners)}.`);
  }
  return said.join(" ");
}

/** @param {State} state @param {string} kind @returns {Record<string, unknown>} */
function usualValues({ game, sheet }, kind) {
  const { number, direction, dealer } = sheet.upcoming;
  if (kind === "adjust") return { way: "add", points: HAND_POINTS };
  if (kind === "turn") return { number, direction, dealer: game.seating[dealer] };
  if (kind !== "seats") return {};
  return Object.fromEntries(sheet.seated.map((seat, at) => [`seat-${at}`, game.seating[seat]]));
}

/**
 * Each list has pairs of value and words.
 * @param {Game} game @param {string} [lineId] The line that is being corrected.
 * @returns {Record<string, (string | number)[][]>}
 */
function optionsOf(game, lineId) {
  const sheet = sheetOf(game, lineOf(game, lineId));
  const player = (/** @type {number} */ seat) => [game.seating[seat], sentenceNames(game)[seat]];
  const cycle = passCycle(game.rules.passing, sheet.seated.length);
  const offered = Object.entries(totalsOnOffer(sheet));
  return {
    seated: sheet.seated.map(player),
    everyone: shownSeats(game).map(player),
    passes: cycle.map((direction) => [direction, passInWords(direction)]),
    totals: offered.map(([name, total]) => [name, _(TOTALS[name], { total })]),
    known: household().players.map(({ name }) => [name, ""]),
  };
}

/** @param {HTMLElement} list @param {(string | number)[][]} options */
function addOptions(list, options) {
  for (const [value, words] of options) {
    if (list.matches("fieldset")) {
      const radio = element("input", { type: "radio", name: list.dataset.field, value });
      list.append(element("label", {}, radio, element("span", {}, `${words}`)));
    } else {
      list.append(element("option", { value }, `${words}`));
    }
  }
}

/**
 * Giving a seat to a player gives their old seat to whoever had this one.
 * @param {HTMLFormElement} form
 */
function swapSeatsInPairs(form) {
  const seats = $$("[name^=seat-]", form);
  let before = seats.map((seat) => seat.value);
  form.addEventListener("change", ({ target }) => {
    const changed = seats.indexOf(target);
    const other = seats.find((seat) => seat !== target && seat.value === seats[changed]?.value);
    if (other) other.value = before[changed];
    before = seats.map((seat) => seat.value);
  });
}
