// Going from one page to the next, and never to the browser's error page.
import { $, element } from "../common/dom.js";
import { handOnLastTap } from "../common/taps.js";
import { held } from "./games.js";
import { isReady } from "./keeping.js";
import { sync } from "./outbox.js";

const PATIENCE = 3000;
/** The links that only the computer can answer. */
const NEEDS_COMPUTER = "a[href^='/']:not([href^='/pocket'], [download])";

let leaving = false;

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
function computerAnswers() {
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
  const said = "That needs the computer, which isn’t answering just now. ";
  const note = element("p", { id: "away", class: "notice", role: "alert" }, said);
  const id = path.split("/games/")[1];
  if (isReady() && (path === "/" || id === "new")) {
    note.append(element("a", { href: "/pocket#new" }, "Start a game on this phone"));
  } else if (isReady() && held(id)) {
    note.append(element("a", { href: `/pocket#${id}` }, "Play on this phone"));
  }
  $("#away")?.remove();
  ($("dialog[open]") ?? document.body).append(note);
}
