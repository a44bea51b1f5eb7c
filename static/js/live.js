// Keeps the #live part of a page current, and says so in #stale when it can't.
import { $, setAttributes, setChildren, setText } from "./common/dom.js";

const EVERY = 2000;
const PATIENCE = 8000;
let missed = 0;

async function refresh() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const reply = await fetch(location.href, { cache: "no-cache", signal: giveUp.signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (reply.status === 401) return location.reload();
  setChildren($("#live"), [...$("#live", page).childNodes]);
  document.title = page.title;
  missed = 0;
}

async function refreshForEver() {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  if (!document.hidden) await refresh().catch(() => missed++);
  setAttributes($("#stale"), { hidden: missed < 2 });
  setText($("#stale"), missed < 2 ? "" : "The computer isn’t answering, so this may be behind.");
  refreshForEver();
}

refreshForEver();
