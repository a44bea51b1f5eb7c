// Draws what only the computer knows: what a win would mean, and what the game meant.
/** @import { State } from "./state.js" */
import { $, element, setAttributes, setChildren, setText } from "../common/dom.js";
import { computer } from "../phone/outbox.js";

const NOTHING = { revision: "", stakes: "", milestones: [], highlight: "", tally: "" };

let answer = NOTHING;
let asked = "";
/** The revision of the game on the screen, or nothing while its sayings are not to be shown. */
let wanted = "";

/**
 * They are asked for once for each revision, and never between the first hand and the last.
 * @param {State} state
 */
export function renderSayings({ id, sheet, latest }) {
  const isSent = latest.operations.length === 0 && !computer.away;
  const isTime = sheet.over || sheet.upcoming.number === 1;
  wanted = isSent && isTime ? (latest.base.revision ?? "") : "";
  if (wanted && wanted !== asked) ask(id);
  draw();
}

/** @param {string} id */
async function ask(id) {
  asked = wanted;
  try {
    const reply = await fetch(`/games/${id}/sayings`, { cache: "no-store" });
    if (reply.ok) answer = await reply.json();
    draw();
  } catch {
    asked = ""; // the computer has gone, so ask again when it is back
  }
}

function draw() {
  const { stakes, milestones, highlight, tally } = answer.revision === wanted ? answer : NOTHING;
  setText($("#stakes"), stakes);
  setAttributes($("#stakes"), { hidden: !stakes, "data-stakes": Boolean(stakes) });
  const lines = milestones.map((line) => element("p", { "data-milestone": true }, line));
  setChildren($("#meaning"), highlight ? [element("p", {}, highlight)] : lines);
  setText($("#tally"), tally);
}
