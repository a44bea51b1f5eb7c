// Never ending on the browser's error page: /pocket is kept, and a link is tried before it is taken.

import { $, element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { forget, isFleeting, read, write } from "../common/storage.js";
import { handOnLastTap } from "../common/taps.js";
import { held } from "./games.js";
import { sync } from "./outbox.js";

/** The release and the language of this page. */
const EDITION = document.documentElement.dataset.edition;
const CHECK_EVERY = 10 * 60 * 1000;

const PATIENCE = 3000;
/** The links that only the computer can answer. */
const NEEDS_COMPUTER = "a[href^='/']:not([href^='/pocket'], [download])";

let leaving = false;

/** Whether this phone has been given all that /pocket needs. */
export function isReady() {
  return Boolean(read("pocket") && read("household"));
}

/**
 * Has the browser keep /pocket and its files: in its cache, and on https in the service worker's.
 * Gives whether all is now kept.
 */
export async function keepPocket() {
  if (location.protocol === "https:") {
    navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  }
  try {
    const edition = (await fetch("/healthz", { cache: "no-store" })).headers.get("X-Assets");
    if (!edition) return false;
    const checked = read("pocket");
    if (checked?.edition === edition && Math.abs(Date.now() - checked.at) < CHECK_EVERY)
      return true;
    await fetchPocket(edition);
    write("pocket", { edition, at: Date.now() });
    return true;
  } catch {
    return false;
  }
}

/**
 * Loads the page again if the computer now has another release, or answers in another language.
 * @param {string} edition
 */
export async function renewPage(edition) {
  const attempt = `${location.pathname} ${EDITION} ${edition}`; // once each, so it can't loop
  if (!edition || edition === EDITION || read("renewed") === attempt) return;
  write("renewed", attempt);
  if (!(await keepPocket())) forget("renewed");
  else if (!isFleeting()) location.reload();
}

/**
 * The page is renewed last, once its files are in. It takes both a fetch and a frame: WebKit can't
 * open as a page what `fetch` has put in its cache, and Chromium keeps a frame's copy apart.
 * @param {string} edition
 */
async function fetchPocket(edition) {
  const kept = await contents("/pocket");
  const isStale = !kept.includes(`data-edition="${edition}"`);
  const page = isStale ? await contents("/pocket", "no-store") : kept;
  const { files = "" } = new DOMParser().parseFromString(page, "text/html").body.dataset;
  await Promise.all(files.split(" ").map((file) => contents(file)));
  if (isStale) {
    forget("pocket"); // in WebKit, until the frame is in
    await contents("/pocket", "reload");
  }

  const frame = element("iframe", { src: "/pocket", hidden: true });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    document.body.append(frame);
  });
  const hasLoaded = /** @type {HTMLIFrameElement} */ (frame).contentDocument?.body?.dataset.files;
  frame.remove();
  if (!hasLoaded) throw new Error("/pocket could not be opened.");
}

/** @param {string} address @param {RequestCache} [cache] */
async function contents(address, cache = "default") {
  const reply = await fetch(address, { cache });
  if (!reply.ok) throw new Error(`${address} could not be fetched.`);
  return reply.text();
}

/**
 * Runs `go` if the computer is there, and otherwise says that it isn't.
 * @param {() => unknown} go @param {string} [path] Where a link leads.
 */
export async function withComputer(go, path = "") {
  if (leaving) return;
  leaving = true;
  if (await computerAnswers()) {
    handOnLastTap();
    await go();
  } else {
    sayAway(path);
  }
  leaving = false;
}

/** Takes over the links that the page's own handlers have left alone. What waits is sent first. */
export function checkLinks() {
  addEventListener("pointerdown", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("#away"))) $("#away")?.remove();
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
    if (!isPlain || !link?.matches(NEEDS_COMPUTER)) return;
    event.preventDefault();
    withComputer(async () => {
      await sync();
      location.assign(link.href);
    }, link.pathname);
  });
}

/** A proxy answers 502 or 504 for a computer that doesn't. */
export function computerAnswers() {
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE, false));
  const asked = fetch("/healthz", { cache: "no-store" }).then(
    (reply) => ![502, 504].includes(reply.status),
    () => false,
  );
  return Promise.race([asked, tooLate]);
}

/**
 * Where /pocket can do what the link was for, it is offered instead.
 * @param {string} path
 */
function sayAway(path) {
  const said = `${_("That needs the computer, which isn’t answering just now.")} `;
  const note = element("p", { id: "away", class: "notice", role: "alert" }, said);
  const id = path.split("/games/")[1];
  if (isReady() && (path === "/" || id === "new")) {
    note.append(element("a", { href: "/pocket#new" }, _("Start a game on this phone")));
  } else if (isReady() && held(id)) {
    note.append(element("a", { href: `/pocket#${id}` }, _("Play on this phone")));
  }
  $("#away")?.remove();
  ($("dialog[open]") ?? document.body).append(note);
}
