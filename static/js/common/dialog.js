// The page's one dialog. What it shows is copied from a <template data-dialog>.
import { $, $$, onTaps, setAttributes, setText } from "./dom.js";
import { shieldLastTap } from "./taps.js";

/** The name of the dialog that is open, if any. */
export function openDialogName() {
  return $("#dialog[open]")?.dataset.showing ?? null;
}

/** @param {string} name @param {Record<string, unknown>} [facts] @returns {HTMLDialogElement} */
export function openDialog(name, facts = {}) {
  const dialog = $("#dialog");
  dialog.replaceChildren($(`[data-dialog="${name}"]`).content.cloneNode(true));
  dialog.dataset.showing = name;
  dialog.onclose = () => {
    if (!dialog.open) dialog.replaceChildren();
  };
  showFacts(facts);
  setAttributes(dialog, { "aria-label": $("h2", dialog).textContent });
  if (dialog.open) $("h2", dialog).focus();
  else dialog.showModal();
  shieldLastTap();
  return dialog;
}

export function closeDialog() {
  if (!openDialogName()) return;
  $("#dialog").close();
  shieldLastTap();
}

/**
 * Fills in each `data-fact`, and hides each `data-when` that doesn't hold. A condition is "name",
 * "!name" or "name=value".
 * @param {Record<string, unknown>} facts
 */
export function showFacts(facts) {
  for (const each of $$("#dialog [data-fact]")) setText(each, `${facts[each.dataset.fact] ?? ""}`);
  for (const each of $$("#dialog [data-when]")) {
    const negated = each.dataset.when.startsWith("!");
    const [name, value] = each.dataset.when.replace("!", "").split("=");
    const holds = value ? facts[name] === value : Boolean(facts[name]);
    each.hidden = holds === negated;
  }
}

onTaps({ "[data-close]": closeDialog });
