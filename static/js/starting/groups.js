// New game: choosing a group offers its players first, and the rules that it last played by.
/** @import { Rules } from "../hearts/rules.js" */
/** @import { Group } from "../phone/games.js" */
import { $, $$, element, fillIn, setAttributes, setText, showIf } from "../common/dom.js";
import { nameKey } from "../hearts/words.js";
import { offerFirst } from "./seating.js";

const form = $("#new-game");
const chips = $("#groups .chips");

/** @type {Group[]} */
let groups = [];
/** Rules that someone has set in this form outlast a choice of group. */
let areRulesChanged = false;

/** @param {Group[]} known */
export function offerGroups(known) {
  groups = known;
  chips.replaceChildren(...groups.map(({ name }) => element("button", { type: "button" }, name)));
  $("#group-names").replaceChildren(
    ...groups.map(({ name }) => element("option", { value: name })),
  );
  if (groups.length > 0) chips.before($("#group"));
  showIf("#groups", groups.length > 0);
  render();
}

/** @param {Rules} rules @param {string} whose */
export function offerRules(rules, whose) {
  fillIn(form, rules);
  setText($("#rules summary small"), `To ${rules.target}, and the rest ${whose}`);
}

function chosenGroup() {
  return groups.find(({ name }) => nameKey(name) === nameKey(form.group.value));
}

function render() {
  for (const chip of $$("button", chips)) {
    setAttributes(chip, { "aria-pressed": `${chip.textContent === chosenGroup()?.name}` });
  }
}

function choose() {
  const group = chosenGroup();
  if (group) offerFirst(group.names);
  if (group && !areRulesChanged) offerRules(group.rules, `as ${group.name} last played`);
  render();
}

chips.addEventListener("click", (/** @type {any} */ { target }) => {
  if (!target.matches("button")) return;
  form.group.value = target.textContent === chosenGroup()?.name ? "" : target.textContent;
  choose();
});
form.group.addEventListener("input", choose);
$("#rules").addEventListener("input", (/** @type {any} */ { target }) => {
  if (target === form.group) return;
  areRulesChanged = true;
  setText($("#rules summary small"), "As changed here");
});
form.addEventListener("reset", () => {
  areRulesChanged = false;
});
addEventListener("pageshow", render);
offerGroups(JSON.parse($("#groups").dataset.groups));
