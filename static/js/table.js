// The game screen: what each tap does.
import { $, say } from "./dom.js";
import { calm, isCalm } from "./table/calm.js";
import { back, fields, fill, isBlank, moveOn, pick, read } from "./table/draft.js";
import { listenToKeyboard } from "./table/keyboard.js";
import { obstacle, show } from "./table/show.js";
import {
  forget,
  hold,
  loadDraft,
  nextPlace,
  overtaken,
  setDraft,
  state,
  waiting,
} from "./table/state.js";
import { apply, openSettle, submit, sync } from "./table/sync.js";

/** The first tap pins a draft to its place, so it cannot slide on to a later hand. */
function change(edit) {
  const { draft } = state;
  draft.pin ??= nextPlace();
  edit(draft);
  state.said = state.failed = "";
  const emptied = edit === back && isBlank(draft) && !draft.mends;
  if (emptied && (state.heldBack || !overtaken())) return clear();
  setDraft(draft);
  show();
}

/** Drops the draft. One that was put aside to mend a refused hand comes back. */
function clear() {
  setDraft(state.draft.aside);
  apply();
  show();
}

function save(way) {
  const { draft, facts } = state;
  const hand = read(draft);
  if (obstacle(hand)) {
    say($("#save"), obstacle(hand));
    say($("#spoken"), obstacle(hand));
    return;
  }
  if (hand.shooter >= 0 && !way) return $("[data-save]").focus();
  if (facts.correcting) {
    const kept = ["submission", "line", "seen"].map((name) => [
      name,
      $("#entry").elements[name].value,
    ]);
    return submit($("#entry"), [...kept, ...fields(draft, way)]);
  }
  const mended = waiting().find(({ id }) => id === draft.mends);
  const id = mended?.id ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  hold({
    id,
    at: mended?.at ?? Math.max(Date.now(), 1 + (waiting().at(-1)?.at ?? 0)),
    fields: [
      ["submission", id],
      ["after", (draft.pin ?? nextPlace()).after],
      ...fields(draft, way),
    ],
    words: facts.names.map((name, seat) => `${name} ${hand.points[seat]}`).join(", "),
    draft: { ...draft, aside: null },
  });
  if (mended) state.refused = null;
  calm(way ? ".keys, .save" : ".save");
  setDraft(draft.aside);
  if (way) $("[data-seat]").focus({ preventScroll: true });
  sync();
  requestAnimationFrame(show); // after the hand is on its way
}

/** Sends the table's choice in the refused hand's place. Those behind it still follow its old id. */
function settle(form, choice) {
  const [refused] = waiting();
  const sent = [...new FormData(form), ["settle", choice]];
  if (refused?.id === state.refused?.id) {
    hold({ ...refused, id: form.elements.submission.value, fields: sent });
    forget(refused);
  }
  closeSettle();
  sync();
}

function closeSettle() {
  $("#dialog").close();
  calm("main");
}

function mend() {
  const [{ id, draft }] = waiting();
  const aside = state.draft.mends ? state.draft.aside : state.draft;
  setDraft({ ...draft, mends: id, aside });
  closeSettle();
  show();
}

const TAPS = {
  "[data-points]": ({ dataset }) =>
    change((draft) => {
      fill(draft, Number(dataset.points), "queen" in dataset);
      moveOn(draft);
    }),
  "[data-seat]": ({ dataset }) => change((draft) => pick(draft, Number(dataset.seat))),
  "[name=jack]": ({ value }) =>
    change((draft) => {
      draft.seats.forEach((seat, at) => (seat.jack = at === Number(value)));
      draft.sun &&= read(draft).shooter === Number(value);
    }),
  "[name=no_tricks]": ({ value, checked }) =>
    change((draft) => (draft.seats[value].noTrick = checked)),
  "[name=sun]": ({ checked }) => change((draft) => (draft.sun = checked)),
  "[data-way]": ({ dataset }) => save(dataset.way),
  "#back": () => change(back),
  "#clear": clear,
  "#trouble button": openSettle,
  "#later": closeSettle,
  "#mend": mend,
};

addEventListener("click", (event) => {
  // A click with no detail came from a keyboard or a screen reader, and is no double tap.
  if (event.detail && isCalm(event.target)) return event.preventDefault();
  for (const [selector, tap] of Object.entries(TAPS)) {
    const tapped = event.target.closest(selector);
    if (tapped) return tap(tapped);
  }
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("#entry, #settle, [data-fetch]")) return;
  event.preventDefault();
  if (form.id === "entry") save();
  else if (form.id === "settle") settle(form, submitter.value);
  else if (form.id !== "undo" || !waiting().length) submit(form);
  else show((state.failed = "Undo works once the waiting hands are in."));
});

// Back restores a page without asking the server, and another tab may send what was waiting.
for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, sync);
addEventListener("storage", ({ key }) => key?.startsWith("hand:") && sync());

listenToKeyboard(change);
loadDraft();
if ($("#notice")) calm("#result");
show();
sync();
if (location.protocol === "https:") import("./away.js");
