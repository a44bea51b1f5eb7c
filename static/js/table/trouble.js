// The line that says what is waiting or has gone wrong, and the list of waiting hands.
import { $ } from "../dom.js";
import { overtaken, state, waiting } from "./state.js";

export function showTrouble() {
  const { facts, draft, trouble, failed, refused } = state;
  const hands = waiting();
  const late = hands.length && (trouble || refused || Date.now() - hands[0].at > 1200);
  const parts = [];
  if (late) parts.push(`${hands.length} hand${hands[1] ? "s" : ""} waiting, not in these totals.`);
  if (failed || trouble) parts.push(failed || trouble);
  if (state.heldBack) parts.push(facts.verdict ? `Game over: ${facts.verdict}.` : "Game deleted.");
  if ($("#entry") && overtaken() && !state.heldBack) {
    parts.push(
      `The sheet has moved on. Yours is still hand ${draft.pin.number}: Save or Clear it.`,
    );
  }
  const text = parts.join(" ");
  const action = late && refused ? "Settle" : "";
  if ($("#trouble").textContent !== text + action) {
    $("#trouble").textContent = text;
    if (action) $("#trouble").append(element("button", action));
  }
  $("main").classList.toggle("told", Boolean($(".notices > :not(:empty)")));
  const rows = late ? hands.map((hand) => element("li", `Waiting: ${hand.words}`)) : [];
  if (rows.length || $("#waiting li")) $("#waiting").replaceChildren(...rows);
}

const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });
