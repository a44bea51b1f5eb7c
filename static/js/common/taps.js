// Keeping a tap that was meant for one screen from landing on the next.
import { element } from "./dom.js";
import { forget, read, write } from "./storage.js";

const DOUBLE_TAP = 700;
const LEFT_ALONE = 1200;

/** @type {{ x: number, y: number, at: number } | null} */
let lastTap = null;
let holdTimer = 0;

/**
 * The screen has changed under the last tap. Its spot is covered until a double tap would be over.
 * @param {number} [milliseconds] From that tap.
 */
export function shieldLastTap(milliseconds = DOUBLE_TAP) {
  const since = lastTap ? Date.now() - lastTap.at : milliseconds;
  if (!lastTap || since < 0 || since >= milliseconds) return;
  const shield = /** @type {HTMLElement} */ (element("div", { class: "shield" }));
  shield.style.left = `${lastTap.x}px`;
  shield.style.top = `${lastTap.y}px`;
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), milliseconds - since);
}

/** So that the next page covers the same spot. */
export function handOnLastTap() {
  write("tap", lastTap);
}

/**
 * Buttons that appear unasked are dimmed and take no tap until the screen has been left alone for a
 * moment, so a hand that is being tapped in by rhythm passes over them. A keyboard isn't held up.
 * @param {Element} appeared
 */
export function holdUntilLeftAlone(appeared) {
  appeared.classList.add("held");
  restartHold();
}

function restartHold() {
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => {
    for (const each of document.querySelectorAll(".held")) each.classList.remove("held");
  }, LEFT_ALONE);
}

/** @param {MouseEvent} event */
function noteTap(event) {
  const byFinger = event.detail > 0;
  if (/** @type {Element} */ (event.target).matches(".shield")) return;
  lastTap = byFinger ? { x: event.x, y: event.y, at: Date.now() } : null;
}

function takeOnLastTap() {
  lastTap = read("tap");
  forget("tap");
  shieldLastTap();
}

addEventListener("click", noteTap, true);
addEventListener("pointerdown", restartHold);
addEventListener("pageshow", takeOnLastTap);
takeOnLastTap();
