// A real keyboard: digits, Q for the queen alone, arrows, Backspace and Enter.
import { $ } from "../dom.js";
import { back, fill, moveOn, pick } from "./draft.js";

/** `change` applies a function to the draft, as a tap does. */
export function listenToKeyboard(change) {
  let first = 0; // a 1 or a 2 that may yet become 13 or 26
  let typing = false; // Enter and space are ours until the focus is moved again

  addEventListener("click", () => (first = typing = 0), true);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!$("#entry") || $("[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const ours = typing || target === document.body;
    const before = first;
    first = 0;
    if (/^[\dq]$/i.test(key)) {
      change((draft) => {
        const both = before * 10 + Number(key);
        if (before && !(both <= 26)) moveOn(draft);
        const took = key > "9" ? 13 : before && both <= 26 ? both : Number(key);
        fill(draft, took, key > "9" || null); // a typed 13 says nothing about the queen
        if (took === 1 || took === 2) first = took;
        else moveOn(draft);
      });
    } else if (key === "Backspace") {
      change(back);
    } else if (step && target.type !== "radio") {
      change((draft) => pick(draft, (draft.mark + step + draft.seats.length) % draft.seats.length));
    } else if (before && [" ", ",", "Enter"].includes(key)) {
      change(moveOn);
    } else if (ours && key === "Enter") {
      const choosing = $(".way:not([hidden], .only)");
      if (choosing) choosing.focus();
      else $("[data-save]").click();
      typing = false;
      return event.preventDefault();
    } else if (!(typing && key === " ")) {
      typing = false;
      if (before) change(moveOn);
      return;
    }
    typing = true;
    event.preventDefault();
  });
}
