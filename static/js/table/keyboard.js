// A real keyboard: digits, Q or her letter in the reader's language for the queen alone, arrows, Backspace and Enter.
/** @import { Draft } from "./draft.js" */

import { $ } from "../common/dom.js";
import { _ } from "../common/language.js";
import { HAND_POINTS, QUEEN_POINTS } from "../hearts/rules.js";
import { back, give, moveOn, pick, tallyOf } from "./draft.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** A 1 or a 2 that may yet become 13 or 26. */
let firstDigit = 0;
/** Enter and space are ours until the focus is moved again. */
let isTyping = false;

/** @param {(edit: (draft: Draft) => Draft) => void} change */
export function listenToKeyboard(change) {
  addEventListener("pointerdown", () => {
    firstDigit = 0;
    isTyping = false;
  });
  addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const isBusy = $("dialog[open], .menu[open]") || !$("#keypad").offsetParent;
    isTyping = !hasModifier && !isBusy && takeKey(event, change);
  });
}

/**
 * Gives whether the table is typing.
 * @param {KeyboardEvent} event @param {(edit: (draft: Draft) => Draft) => void} change
 */
function takeKey(event, change) {
  const { key } = event;
  const target = /** @type {Element} */ (event.target);
  const pending = firstDigit;
  firstDigit = 0;
  if (/^\d$/.test(key)) {
    change((draft) => typeDigit(draft, Number(key), pending));
  } else if (["Q", _("Q♠")[0]].includes(key.toUpperCase())) {
    change((draft) => typeQueen(pending ? moveOn(draft) : draft));
  } else if (key === "Backspace") {
    change(back);
  } else if (key in ARROWS && !target.matches("[type=radio]")) {
    change((draft) => moveMark(draft, ARROWS[key]));
  } else if (pending && [" ", ",", "Enter"].includes(key)) {
    change(moveOn);
  } else if (key === "Enter" && (isTyping || target === document.body)) {
    event.preventDefault();
    $("#save").click();
    return document.activeElement === target; // else it has moved to a moon's ways
  } else if (!(isTyping && key === " ")) {
    if (pending) change(moveOn);
    return false;
  }
  event.preventDefault();
  return true;
}

/** @param {Draft} draft @param {number} digit @param {number} pending */
function typeDigit(draft, digit, pending) {
  const both = pending * 10 + digit;
  if (pending && both <= HAND_POINTS) return moveOn(give(back(draft), { took: both }));
  const next = give(pending ? moveOn(draft) : draft, { took: digit });
  if (digit !== 1 && digit !== 2) return moveOn(next);
  firstDigit = digit;
  return next;
}

/** @param {Draft} draft */
function typeQueen(draft) {
  if (tallyOf(draft).heartsOnly) return pick(draft, draft.mark);
  return moveOn(give(draft, { took: QUEEN_POINTS, queen: true }));
}

/** @param {Draft} draft @param {number} by */
function moveMark(draft, by) {
  const mark = (draft.mark + by + draft.columns.length) % draft.columns.length;
  return tallyOf(draft).heartsOnly ? { ...draft, mark } : pick(draft, mark);
}
