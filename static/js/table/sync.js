// Talking to the server: sending the waiting hands in order, and polling for the others' changes.
import { $, $$, morph, say, stampDay } from "../dom.js";
import { calm } from "./calm.js";
import { isBlank } from "./draft.js";
import { show } from "./show.js";
import { correcting, factsOf, forget, here, setDraft, state, waiting } from "./state.js";

const EVERY = 1000;
const PATIENCE = 6000;
const UNREACHABLE = "Can’t reach the computer. Try waking it.";

let token = $("[name=csrf_token]")?.value;
let turn = Promise.resolve();
let polling, timer;
let failures = 0;

/** Requests go one at a time, so an old page never lands on a newer one. Only a poll is cut short. */
function inTurn(job) {
  polling?.abort();
  return (turn = turn.then(job).catch(console.error));
}

async function ask(address, options, control = new AbortController()) {
  const limit = setTimeout(() => control.abort("late"), PATIENCE);
  try {
    const reply = await fetch(address, { ...options, cache: "no-store", signal: control.signal });
    reply.page = new DOMParser().parseFromString(await reply.text(), "text/html");
    return reply;
  } catch {
    return null;
  } finally {
    clearTimeout(limit);
  }
}

/** A hand waits without its CSRF token, and a fresh one is used only once the old is refused. */
async function post(address, fields, again) {
  const body = new URLSearchParams(fields);
  body.delete("csrf_token");
  const headers = { "X-Scripted": correcting ? "correction" : "table", "X-CSRFToken": token };
  const reply = await ask(address, { method: "POST", body, headers });
  const fresh = reply?.headers.get("X-Fresh-Token");
  if (fresh) token = fresh;
  if (fresh && !again) return post(address, fields, true);
  if (reply) reply.echoed = reply.headers.get("X-Submission") === body.get("submission");
  return reply;
}

function troubleWith(reply) {
  if (reply?.status === 401) return "This phone’s key has been replaced. Scan the new code.";
  return (reply && $("#fault", reply.page)?.textContent) || UNREACHABLE;
}

/** Shows a page from the server. If the game has ended, the keys stay until the draft is done. */
export function apply(page = state.heldBack) {
  if (!page) return;
  const old = state.facts;
  const facts = (state.facts = factsOf(page));
  if (facts.assets !== old.assets) return location.reload();
  state.heldBack = null;
  state.failed = "";
  if ($("#entry") && $("#result", page) && !isBlank(state.draft)) {
    state.heldBack = page.cloneNode(true);
    const keys = $("#entry").cloneNode(true);
    $$("[data-total]", keys).forEach((total, seat) => say(total, `${facts.totals[seat]}`));
    $("#result", page).replaceWith(keys);
  }
  const ends = $("#result", page) && !$("#result");
  const hadFocus = $("#entry")?.contains(document.activeElement);
  morph($("main"), $("main", page));
  document.title = page.title;
  if (facts.seating !== old.seating) setDraft(state.draft);
  if (ends) calm("#result");
  if (ends && hadFocus) $("#result a").focus();
  if (facts.revision !== old.revision) {
    const totals = facts.names.map((name, seat) => `${name} ${facts.totals[seat]}`).join(", ");
    const next = facts.verdict ?? `Hand ${facts.number}. ${facts.passes[0][0]}`;
    say($("#spoken"), `Totals: ${totals}. ${next}.`);
    state.said = facts.number === old.number + 1 ? `Hand ${old.number} saved` : "";
  }
  show();
  document.dispatchEvent(new Event("table-changed"));
}

/** Whether the first waiting hand is the one that was refused, with the sheet as it was then. */
function stillRefused() {
  const { refused, facts } = state;
  if (refused && refused.id !== waiting()[0]?.id) {
    state.refused = null;
    $("#dialog").close();
  }
  return state.refused?.revision === facts.revision;
}

/** Sends the first waiting hand. Only the echo of its id lets the phone forget it. */
async function send(hand) {
  const reply = await post(`${here}/hands`, hand.fields);
  const panel = reply && !reply.headers.has("X-Fresh-Token") && $("#settle", reply.page);
  state.trouble = reply?.echoed || panel ? "" : troubleWith(reply);
  if (reply?.echoed) {
    forget(hand);
    apply(reply.page);
  } else if (panel) {
    const first = state.refused?.id !== hand.id;
    const rival = $("[name=line]", panel).value;
    state.refused = { id: hand.id, revision: panel.dataset.revision, rival };
    $("#dialog").replaceChildren(panel);
    if (first && isBlank(state.draft)) openSettle();
  }
  return reply?.echoed;
}

export function openSettle() {
  if (!$("#dialog").open) $("#dialog").showModal();
  calm("dialog");
}

async function poll() {
  const control = (polling = new AbortController());
  const headers = { "If-None-Match": `"${state.facts.revision}"` };
  const reply = await ask(`${here}/live`, { headers }, control);
  if (control.signal.aborted && control.signal.reason !== "late") return;
  const fresh = reply?.status === 200 && factsOf(reply.page);
  const reached = fresh || reply?.status === 304;
  if (reached && failures) state.failed = "";
  failures = reached ? 0 : failures + 1;
  if (fresh) apply(reply.page);
  if (failures !== 1) state.trouble = failures ? troubleWith(reply) : "";
}

/** Sends what is waiting, or else polls; then again each second, resting while the page is hidden. */
export function sync() {
  if (correcting) return;
  clearTimeout(timer);
  inTurn(async () => {
    const tick = setTimeout(show, 1300);
    let sent = false;
    while (!stillRefused() && waiting().length && (sent = await send(waiting()[0])));
    if (!sent && (state.refused || !waiting().length) && !document.hidden) await poll();
    clearTimeout(tick);
    show();
  }).then(() => {
    clearTimeout(timer);
    if (!document.hidden || waiting().length) timer = setTimeout(sync, EVERY);
  });
}

let submitting = false;

/** Sends any other form by fetch, so that the browser's error page never replaces the game. */
export async function submit(form, fields) {
  if (submitting) return;
  submitting = true;
  stampDay(form);
  const { action } = form;
  fields ??= new FormData(form);
  await inTurn(async () => {
    const reply = await post(action, fields);
    const elsewhere = reply?.echoed && reply.headers.get("Location");
    const shown = reply && factsOf(reply.page);
    if (elsewhere) return location.assign(elsewhere);
    if (!reply) failures += 1;
    if (shown?.correcting === correcting) apply(reply.page);
    else show((state.failed = `Not done. ${troubleWith(reply)}`));
    $("#fault")?.focus();
  });
  calm("[data-fetch]");
  submitting = false;
}
