// Stands in for the game screen on a phone of phones.js: it calls what a tap would, and draws nothing.
import { dayOf } from "../../static/js/common/dates.js";
import { Refusal, writeGame } from "../../static/js/hearts/game.js";
import * as games from "../../static/js/phone/games.js";
import { answers, exchange, fetchHousehold, troubles } from "../../static/js/phone/outbox.js";
import { upgradeStorage } from "../../static/js/phone/upgrade.js";
import * as actions from "../../static/js/table/actions.js";
import * as drafts from "../../static/js/table/draft.js";
import { handNumber, newState, obstacle, outcomesOf } from "../../static/js/table/state.js";

export { fetchHousehold, upgradeStorage };
export const { household } = games;

const ACTIONS = { ...actions };
let state = null;

/** What is on the screen. */
export function screen() {
  return {
    game: { ...writeGame(state.game), revision: state.latest.base.revision },
    entered: state.entering.draft.columns.map((column) => column.took),
    columns: state.entering.draft.columns.map((column) => column.first),
    number: handNumber(state),
    correcting: state.entering.line ?? null,
    overtaken: Boolean(state.overtaken),
    notice: state.notice?.text ?? "",
    saved: state.saved,
    troubles: Object.fromEntries(troubles),
    waiting: games.waiting().length,
  };
}

/** Opens a game that the phone holds, or with a `sheet` the game's page. */
export function open(id, sheet) {
  if (sheet) games.adopt(sheet);
  state = newState(id);
  games.notePlayed(state.id);
}

/** Starts a game as /pocket does, with the players that the phone knows by these names. */
export function begin(names, rules, group = null) {
  const known = games.household().players;
  const playerIds = names.map((name) => known.find((each) => each.name === name)?.id ?? "");
  open(games.begin({ names, playerIds, rules, dealer: 0, lines: [], day: dayOf(), group }));
}

export function rematch() {
  const known = state.latest.base.rematch?.id;
  if (known && !games.held(known)) return known; // whose page must be opened
  open(known ?? actions.beginRematch(state));
  return null;
}

export function tapKeys(points) {
  for (const took of points) {
    const key = { took, queen: took >= 13 };
    actions.editDraft(state, (draft) => drafts.moveOn(drafts.give(draft, key)));
  }
}

/** Gives every column its number, whichever is marked. */
export function fillIn(points) {
  for (const [mark, took] of points.entries()) {
    actions.editDraft(state, (draft) => drafts.give({ ...draft, mark }, { took }));
  }
}

/** Gives why it wasn't saved, if it wasn't. */
export function save() {
  return refusalOf(() => {
    const hand = drafts.tallyOf(state.entering.draft);
    const { chosen } = outcomesOf(state, hand);
    if (obstacle(state, hand)) throw new Refusal(obstacle(state, hand));
    actions.saveHand(state, chosen.way);
  });
}

/** Stores hands as Save does, without working out the sheet after each. */
export function recordHands(hands) {
  for (const points of hands) {
    games.enqueue(state.id, state.latest, games.newOperation("hand", { points }));
  }
}

/** Calls one of table/actions.js, and gives why it was refused, if it was. */
export function act(name, ...given) {
  return refusalOf(() => ACTIONS[name](state, ...given));
}

/** One round with the computer. */
export async function sync() {
  await exchange(state?.id ?? null);
  if (!state) return;
  actions.catchUp(state);
  state.asked = Boolean(troubles.get(state.id)?.question);
}

export function choose(id, choices) {
  answers.set(id, choices);
}

export function heldGames() {
  return games.playedGames().map(({ game }) => writeGame(game));
}

/** Adds to the phone's storage, and gives all of it. */
export function storage(added = {}) {
  for (const [key, value] of Object.entries(added))
    localStorage.setItem(key, JSON.stringify(value));
  return Object.fromEntries(
    Object.keys(localStorage).map((key) => [key, JSON.parse(localStorage[key])]),
  );
}

function refusalOf(action) {
  try {
    action();
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.message;
  }
}
