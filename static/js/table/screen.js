// The game screen: it holds the state, hands it to each event, and renders it afterwards.
/** @import { State } from "./state.js" */

import { followAwakeSwitch } from "../common/awake.js";
import { closeDialog, openDialogName } from "../common/dialog.js";
import { $, onTaps, showIf } from "../common/dom.js";
import { forget, read, write } from "../common/storage.js";
import { holdUntilLeftAlone, shieldLastTap } from "../common/taps.js";
import { Refusal } from "../hearts/game.js";
import { currentId, held, keepOnly, notePlayed, recentIds, turnAway } from "../phone/games.js";
import { checkLinks, renewPage, withComputer } from "../phone/offline.js";
import { computer, gameInQuestion, keepInTouch, sync } from "../phone/outbox.js";
import { openQuestion, renderPlayedGames, renderWaitingNote } from "../phone/views.js";
import { announce, beginRematch, catchUp, closeView, editDraft } from "./actions.js";
import { isBlank } from "./draft.js";
import { submitForm, TAPS } from "./events.js";
import { forgetFit } from "./fit.js";
import { showRefusal } from "./forms.js";
import { listenToKeyboard } from "./keyboard.js";
import { render } from "./render.js";
import { newState, screenOf } from "./state.js";

/** How long a rematch waits to hear whether another phone has begun it already. */
const REMATCH_WAIT = 600;

/** Null while /pocket shows its own page. @type {State | null} */
let state = null;
let isGoingBack = false;

/** Puts the frame in the page, and starts listening. */
export function setUpScreen() {
  $("#frame").replaceWith($("#frame").content);
  document.documentElement.classList.add("has-script");
  if (history.state) history.replaceState(null, "");

  /** @type {Parameters<typeof onTaps>[0]} */
  const handlers = { "#rematch": rematch, "[data-game]": goToGame };
  for (const [selector, handler] of Object.entries(TAPS)) {
    handlers[selector] = (tapped) => update((current) => handler(current, tapped));
  }
  onTaps(handlers);
  listenToKeyboard((edit) => update((current) => editDraft(current, edit)));
  addEventListener("submit", onSubmit);
  addEventListener("input", onInput);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") $(".table .menu").open = false;
  });
  addEventListener("popstate", onHistory);
  addEventListener("storage", heard);
  // The bar grows with the text size, of which no event tells.
  const sizes = new ResizeObserver(() => update(forgetFit, true));
  for (const part of [".table", ".table .bar"]) sizes.observe($(part));
  addEventListener("touchstart", () => {}, { passive: true }); // without it, iOS has no :active
  checkLinks();

  $("#awake").addEventListener("change", () => write("awake", { checked: $("#awake").checked }));
  const awake = read("awake")?.checked ?? Boolean(navigator.wakeLock);
  showIf("#music", !navigator.wakeLock);
  followAwakeSwitch(awake, () => state !== null && !state.sheet.over);
  keepInTouch({ watched: () => state?.id ?? null, heard });
}

/**
 * Shows a game that the phone holds, or with null none.
 * @param {string | null} id @param {(state: State) => void} [prepare]
 */
export function showGame(id, prepare) {
  closeDialog();
  $(".table .menu").open = false;
  $(".table").hidden = id === null;
  state = id === null ? null : newState(id);
  if (state) {
    if (!state.sheet.over) notePlayed(state.id);
    keepOnly([state.id, ...recentIds()]);
    update((current) => prepare?.(current));
  }
  scrollTo(0, 0);
  shieldLastTap();
  sync();
}

/** The game that the address names after its #, if the phone holds it. */
export function gameInAddress() {
  const id = currentId(location.hash.slice(1));
  return held(id) ? id : null;
}

/**
 * Every change to the state goes through here.
 * @param {(state: State) => unknown} change @param {boolean} [isUnasked] No tap has caused it.
 */
function update(change, isUnasked = false) {
  if (!state) return;
  const [before, operations] = [sceneOf(state), state.latest.operations.length];
  const hadFocus = document.activeElement;
  const undoWas = $("#undo").textContent;
  try {
    change(state);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    announce(state, error.message, "fault");
  }
  const isChanged = !isUnasked && state.latest.operations.length > operations;
  render(state);
  followHistory(state);
  if (isUnasked && $("#undo").textContent !== undoWas) holdUntilLeftAlone($("#undo"));
  if (sceneOf(state) !== before) {
    if (isUnasked) holdUntilLeftAlone($(".controls:not([hidden])"));
    else shieldLastTap();
    keepFocusInSight(hadFocus);
  }
  if (isChanged) setTimeout(sync);
}

/** @param {State} shown */
function sceneOf(shown) {
  return `${screenOf(shown)} ${shown.entering.line}`;
}

/** @param {Element | null} focused */
function keepFocusInSight(focused) {
  if (!focused || focused === document.body || focused.getClientRects().length > 0) return;
  const firsts = ["#verdict", "[data-seat]", "#close-view"].map((selector) => $(selector));
  firsts.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

function heard() {
  renderWaitingNote();
  renderPlayedGames();
  if (!openDialogName()) renewPage(computer.edition);
  if (!state) return;
  if (computer.shutOut) turnAway(state.id);
  else if (!computer.away && read("rejoin")) forget("rejoin");
  update(catchUp, true);

  // A question opens by itself once, when no hand is being entered.
  if (gameInQuestion(state.id) !== state.id || state.asked) return;
  const isIdle = isBlank(state.entering.draft) && !state.entering.line && !openDialogName();
  state.asked = isIdle || openDialogName() === "question";
  if (isIdle) openQuestion(state.id, true);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.kind) return;
  event.preventDefault();
  update((current) => submitForm(current, form));
}

/** @param {Event} event */
function onInput({ target }) {
  const form = /** @type {Element} */ (target).closest("form");
  if (form?.dataset.kind) update(() => showRefusal(form, null));
}

/**
 * Any view but the next hand has an entry in the browser's history, so the phone's Back closes it.
 * @param {State} shown
 */
function followHistory(shown) {
  const isAside = shown.view !== "pad" || Boolean(shown.entering.line);
  if (isGoingBack || isAside === Boolean(history.state)) return;
  isGoingBack = !isAside;
  if (isAside) history.pushState({ aside: true }, "");
  else history.back();
}

function onHistory() {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  update((current) => wasOurs || history.state || closeView(current));
}

/** @param {HTMLAnchorElement} link */
function goToGame(link) {
  closeDialog();
  location.hash = link.hash;
}

/**
 * With the computer there, the rematch gets a page of its own. Without, its id goes after the # of
 * this one, which is an address that the browser can open again from its cache.
 */
async function rematch() {
  if (!state) return;
  const begun = state.latest.base.rematch?.id ?? beginRematch(state);
  const waited = new Promise((resolve) => setTimeout(resolve, computer.away ? 0 : REMATCH_WAIT));
  await Promise.race([sync(), waited]);
  const id = currentId(begun);
  const base = held(id)?.base;
  const staysHere = location.pathname === "/pocket" || computer.away || !base?.revision;
  if (base && staysHere) location.hash = id;
  else withComputer(() => location.assign(`/games/${id}`));
}
