// New game: choosing a group offers its players first, and the rules that it last played by.
/** @import { Group } from "../phone/games.js" */

import { $, $$, element, fillIn, setAttributes, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { nameKey } from "../hearts/names.js";
import { renderRules } from "./rules-line.js";
import { offerFirst } from "./seating.js";

const NO_GROUP = _("No group");
const form = $("#new-game");
const chips = $("#groups .chips");

/** @type {Group[]} */
let groups = [];
/** Rules that someone has set in this form outlast a choice of group. */
let areRulesChanged = false;

/** @param {Group[]} known */
export function offerGroups(known) {
  groups = known;
  const names = groups.map(({ name }) => name);
  const chip = (/** @type {string} */ value) =>
    element("button", { type: "button", value }, value || NO_GROUP);
  chips.replaceChildren(...(names.length > 0 ? [...names, ""].map(chip) : []));
  render();
}

function render() {
  for (const chip of $$("button", chips)) {
    setAttributes(chip, { "aria-pressed": `${nameKey(chip.value) === nameKey(form.group.value)}` });
  }
  setText($("#groups summary span"), form.group.value.trim() || NO_GROUP);
  renderRules();
}

export function applyGroup() {
  const group = groups.find(({ name }) => nameKey(name) === nameKey(form.group.value));
  if (group) offerFirst(group.names);
  if (group && !areRulesChanged) fillIn(form, group.rules);
  render();
}

chips.addEventListener("click", (/** @type {any} */ { target }) => {
  if (!target.matches("button")) return;
  form.group.value = target.value;
  applyGroup();
});
form.group.addEventListener("input", applyGroup);
$("#rules").addEventListener("input", () => {
  areRulesChanged = true;
  renderRules();
});
form.addEventListener("reset", () => {
  areRulesChanged = false;
});
addEventListener("pageshow", render);
offerGroups(JSON.parse($("#groups").dataset.groups));
