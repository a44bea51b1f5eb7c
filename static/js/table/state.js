// What this phone holds: the page's facts, the draft, and the hands waiting to be sent.
import { $ } from "../dom.js";
import { blank, fromForm, isBlank, reseat } from "./draft.js";

export const factsOf = (page) => JSON.parse($("main", page)?.dataset.state ?? null);

export const state = {
  facts: factsOf(document),
  draft: null,
  trouble: "", // why the computer can't be reached
  failed: "", // why the last button did nothing
  refused: null, // the first waiting hand, if the server wants it settled
  heldBack: null, // the page of a game that ended while a hand was being entered
  said: "", // what the last tap achieved
};

export const { game, correcting } = state.facts;
export const here = `/games/${game}`;

// Where storage is full or switched off, hands wait in memory for as long as the page is open.
const memory = {};

function put(key, value) {
  delete memory[key];
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    if (value) memory[key] = JSON.stringify(value);
  }
}

function stored(prefix) {
  let all = memory;
  try {
    all = { ...localStorage, ...memory };
  } catch {}
  const keys = Object.keys(all).filter((key) => key.startsWith(prefix));
  return keys.map((key) => JSON.parse(all[key]));
}

// Each waiting hand has a key of its own, so that two tabs never overwrite each other's.
export const waiting = () =>
  correcting ? [] : stored(`hand:${game}:`).sort((one, other) => one.at - other.at);
export const hold = (hand) => put(`hand:${game}:${hand.id}`, hand);
export const forget = (hand) => put(`hand:${game}:${hand.id}`);

/** The place of the next hand: what it follows, and its number once the waiting ones are in. */
export function nextPlace() {
  const hands = waiting();
  const ahead = hands.length - (hands.length && state.refused?.rival ? 1 : 0);
  return { after: hands.at(-1)?.id ?? state.facts.after, number: state.facts.number + ahead };
}

/** Whether the sheet has moved on since the draft was pinned to its place. */
export function overtaken() {
  const { pin, mends } = state.draft;
  const next = nextPlace();
  return Boolean(pin && !mends && pin.after !== next.after && pin.number !== next.number);
}

export function setDraft(draft) {
  state.draft = draft ?? blank(state.facts.seating);
  reseat(state.draft, state.facts.seating);
  if (!correcting) put(`draft:${game}`, draft);
}

export function loadDraft() {
  const typed = $("#entry") && fromForm($("#entry"), state.facts.seating);
  setDraft(typed && !isBlank(typed) ? typed : (!correcting && stored(`draft:${game}`)[0]) || null);
}
