// Keeps parts of a page current: the #live of a page that has one, or those that a script names.

import { $, setAttributes, setChildren, setText } from "./common/dom.js";
import { _ } from "./common/language.js";

const EVERY = 2000;
const PATIENCE = 8000;
const BEHIND = _("The computer isn’t answering, so this may be behind.");

/** @param {string} address @param {string[]} parts Selectors, of this page and of that one. */
async function refresh(address, parts) {
  const reply = await fetch(address, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  if (reply.status === 401) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const part of parts) setChildren($(part), [...$(part, page).childNodes]);
  if (page.title) document.title = page.title;
}

/**
 * A page with a #stale says there when it has fallen behind.
 * @param {string} address @param {string[]} parts
 */
export async function keepCurrent(address, parts) {
  let missed = 0;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, EVERY));
    if (document.hidden) continue;
    try {
      await refresh(address, parts);
      missed = 0;
    } catch {
      missed++;
    }
    if (!$("#stale")) continue;
    setAttributes($("#stale"), { hidden: missed < 2 });
    setText($("#stale"), missed < 2 ? "" : BEHIND);
  }
}

if ($("#live")) keepCurrent(location.href, ["#live"]);
