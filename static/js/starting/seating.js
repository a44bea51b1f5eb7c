// New game: tapping a known player seats them in the next free place, or gets them up again.
import { $, $$, element, setAttributes, setText } from "../common/dom.js";
import { distinctColours } from "../hearts/colours.js";
import { nameKey } from "../hearts/names.js";

const DOUBLE_TAP = 400;
const form = $("#new-game");
const boxes = $$("[name^=player-]");
const { dealer } = form;
const unnamedDealers = [...dealer.options].map((option) => option.text);

/** A starting total belongs to its player, and moves with them. @type {Map<string, [string, boolean]>} */
const startingTotals = new Map();
let dealerBox = filledBoxes()[dealer.selectedIndex];
let lastTap = { chip: null, at: 0 };

/**
 * Offers these names, most recent first, where the server has not.
 * @param {string[]} names @param {Record<string, number>} colours By name.
 */
export function offer(names, colours) {
  const chips = names.map((name) =>
    element("button", { type: "button", "data-name": name, "data-colour": colours[name] }, name),
  );
  $("#players").replaceChildren(...chips);
  $("#known").replaceChildren(...names.map((value) => element("option", { value })));
  dealerBox = undefined;
  render();
}

/** @param {string[]} names */
export function offerFirst(names) {
  const chips = new Map($$("[data-name]", form).map((chip) => [nameKey(chip.dataset.name), chip]));
  $("#players").prepend(...names.flatMap((name) => chips.get(nameKey(name)) ?? []));
  $("#players").scrollTop = 0;
}

function filledBoxes() {
  return boxes.filter((box) => box.value.trim());
}

/** @param {HTMLElement} chip */
function boxOf(chip) {
  return boxes.find((box) => nameKey(box.value) === nameKey(chip.dataset.name ?? ""));
}

function render() {
  /** @type {Record<string, number>} */
  const ownColours = {};
  for (const chip of $$("[data-name]", form)) {
    const box = boxOf(chip);
    setAttributes(chip, { "aria-pressed": `${Boolean(box)}` });
    if (box) ownColours[box.value] = Number.parseInt(chip.dataset.colour, 10);
  }
  const names = filledBoxes().map((box) => box.value);
  const colours = distinctColours(names, ownColours);
  for (const box of boxes) {
    const colour = colours[names.indexOf(box.value)];
    setAttributes(box.closest("li"), { class: colour !== undefined && `colour-${colour}` });
  }
  for (const [at, option] of $$("option", dealer).entries()) {
    const isUnused = at > 0 && !names[at];
    setText(option, names[at] ?? unnamedDealers[at]);
    setAttributes(option, { hidden: isUnused, disabled: isUnused });
  }
  // The deal stays with the person chosen when a place before theirs is filled or emptied.
  dealer.selectedIndex = Math.max(0, filledBoxes().indexOf(dealerBox));
}

/** @param {HTMLInputElement} box @param {string} name */
function seat(box, name) {
  const [total, minus] = $$(".start input", box.closest("li") ?? form);
  if (box.value.trim()) startingTotals.set(nameKey(box.value), [total.value, minus.checked]);
  [total.value, minus.checked] = startingTotals.get(nameKey(name)) ?? ["", false];
  box.value = name;
}

$("#players").addEventListener("click", (/** @type {any} */ { target, timeStamp }) => {
  const chip = target.closest("[data-name]");
  if (!chip || (chip === lastTap.chip && timeStamp - lastTap.at < DOUBLE_TAP)) return;
  lastTap = { chip, at: timeStamp };
  const taken = boxOf(chip);
  const box = taken ?? boxes.find((each) => !each.value.trim());
  if (box) seat(box, taken ? "" : chip.dataset.name);
  render();
});

// Enter goes on to the next name. In an empty box, it starts the game.
for (const [place, box] of boxes.entries()) {
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !box.value || !boxes[place + 1]) return;
    event.preventDefault();
    boxes[place + 1].focus();
  });
}

dealer.addEventListener("input", () => {
  dealerBox = filledBoxes()[dealer.selectedIndex];
});
form.addEventListener("input", render);
addEventListener("pageshow", render);
