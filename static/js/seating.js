// New game: tapping a known player seats them in the next free place, or gets them up again.
import { $, $$, say } from "./dom.js";

const form = $("#new-game");
const boxes = $$("[name^=player-]");
const chips = $$("[data-name]");
const dealer = form.elements.dealer;
const unnamed = [...dealer.options].map((option) => option.text);
const key = (name) => name.trim().normalize("NFKC").toLowerCase();
const boxOf = (chip) => boxes.find((box) => key(box.value) === key(chip.dataset.name));

function show() {
  const seated = boxes.filter((box) => box.value.trim());
  for (const chip of chips) {
    const box = boxOf(chip);
    chip.setAttribute("aria-pressed", Boolean(box));
    if (box) chip.dataset.place = boxes.indexOf(box) + 1;
    else delete chip.dataset.place;
  }
  [...dealer.options].forEach((option, at) => {
    say(option, seated[at]?.value ?? unnamed[at]);
    option.hidden = option.disabled = at > 0 && !seated[at];
  });
  // The deal stays with the person chosen when a place before theirs is filled or emptied.
  dealer.selectedIndex = Math.max(0, seated.indexOf(dealerBox));
}

const chosenBox = () => boxes.filter((box) => box.value.trim())[dealer.selectedIndex];
let dealerBox = chosenBox();
dealer.addEventListener("input", () => (dealerBox = chosenBox()));

// A starting total belongs to its player, and moves with them.
const totals = new Map();

function seat(box, name) {
  const [total, minus] = $$(".start input", box.parentNode);
  if (box.value.trim()) totals.set(key(box.value), [total.value, minus.checked]);
  [total.value, minus.checked] = totals.get(key(name)) ?? ["", false];
  box.value = name;
}

for (const chip of chips) {
  let tapped = -Infinity;
  chip.addEventListener("click", (event) => {
    if (event.timeStamp - tapped < 400) return;
    tapped = event.timeStamp;
    const taken = boxOf(chip);
    const box = taken ?? boxes.find((each) => !each.value.trim());
    if (box) seat(box, taken ? "" : chip.dataset.name);
    show();
  });
}

// Enter goes on to the next name. In an empty box, it starts the game.
boxes.forEach((box, place) => {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !box.value || !boxes[place + 1]) return;
    event.preventDefault();
    boxes[place + 1].focus();
  });
});

form.addEventListener("input", show);
$("#rules").addEventListener("input", () => say($("#rules summary small"), "As changed here"));

addEventListener("pageshow", show);
