// What each tap on the game screen does to the state.
/** @import { State } from "./state.js" */
import { closeDialog, openDialog } from "../common/dialog.js";
import { $ } from "../common/dom.js";
import { shieldLastTap } from "../common/taps.js";
import { lineOf, linesOfRow, Refusal, startingLines } from "../hearts/game.js";
import { describe, factsOf, titleOf } from "../hearts/words.js";
import { leaveOut, waiting } from "../phone/games.js";
import { gameInQuestion, troubles } from "../phone/outbox.js";
import { openCopy, openQuestion, renderPlayedGames } from "../phone/views.js";
import * as actions from "./actions.js";
import { back, give, giveJack, isBlank, moveOn, pick, step, tallyOf } from "./draft.js";
import { openForm, readForm, showRefusal } from "./forms.js";
import { obstacle, outcomesOf, placeOf, refresh } from "./state.js";

const QUICK_DOUBLE_TAP = 400;

/**
 * By selector. The first that a tap is within takes it, and it may throw a Refusal.
 * @type {Record<string, (state: State, tapped: any) => unknown>}
 */
export const TAPS = {
  // The hand on the keys
  "[data-points]": (state, { dataset }) => {
    enter(state, { took: Number(dataset.points), queen: "queen" in dataset });
  },
  "#no-trick": (state) => enter(state, { took: 0, noTrick: true }),
  ".jack input": (state, { value }) => {
    actions.editDraft(state, (draft) => giveJack(draft, Number(value)));
  },
  "[data-screen=pad] [data-pick]": (state, { dataset }) => {
    const column = placeOf(state).seated.indexOf(Number(dataset.pick));
    actions.editDraft(state, (draft) => pick(draft, column));
  },
  "#sun input": (state, { checked }) => {
    actions.editDraft(state, (draft) => step(draft, { sun: checked }));
  },
  "#back": (state) => actions.editDraft(state, back),
  "#clear": actions.clearDraft,
  "#save, [data-way]": (state, { dataset }) => save(state, dataset.way),

  // The sheet
  "#undo, [data-redo]": (state, { id }) => {
    actions.goBack(state, id === "undo" ? "undo" : "redo");
    shieldLastTap(QUICK_DOUBLE_TAP);
  },
  "[data-put-back]": (state, { dataset }) => {
    actions.perform(state, "put-back", { line: dataset.putBack });
    shieldLastTap(QUICK_DOUBLE_TAP);
  },
  "#remove": (state) => actions.perform(state, "remove", { line: state.entering.line }),
  "#hands [data-line]": (state, { dataset }) => openLine(state, dataset.line),
  "#remove-line": (state, { value }) => {
    closeDialog();
    actions.perform(state, "remove", { line: value });
  },
  "#correct-line": (state, { value }) => correctLine(state, value),
  "#resume": (state) => actions.perform(state, "resume"),
  "#restore": (state) => actions.perform(state, "restore"),

  // The views
  "[data-screen=pad] #hands": (state) => {
    if (!state.entering.line) state.view = "sheet";
  },
  "#turn": (state) => toggleView(state, "pass"),
  "#forgotten": (state) => toggleView(state, "placing"),
  "#cancel, #close-view, #pass": actions.closeView,

  // The menu
  "[data-do]": (state, { dataset }) => {
    $(".table .menu").open = false;
    $(".table [data-menu]").focus();
    chooseFromMenu(state, dataset.do);
  },
  "[data-tab]": (state, { dataset }) => openForm(state, dataset.tab),
  "[data-played]": openPlayedGames,
  "#connection": () => (waiting().length > 0 ? openCopy() : openPlayedGames()),

  // What the computer would not take
  "[data-leave-out]": (state, { dataset }) => {
    leaveOut(dataset.leaveOut, troubles.get(dataset.leaveOut)?.refused ?? "");
    troubles.delete(dataset.leaveOut);
    refresh(state);
  },
  "#resend": (state) => actions.perform(state, "compare"),
};

/** @param {State} state @param {HTMLFormElement} form */
export function submitForm(state, form) {
  const kind = form.dataset.kind ?? "";
  if (kind === "call" && gameInQuestion(state.id) === state.id) return openQuestion(state.id);
  try {
    actions.perform(state, kind, readForm(form));
    closeDialog();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(form, error);
  }
}

/** @param {State} state @param {Parameters<typeof give>[1]} given */
function enter(state, given) {
  actions.editDraft(state, (draft) => moveOn(give(draft, given)));
}

/** @param {State} state @param {string} [way] */
function save(state, way) {
  const hand = tallyOf(state.entering.draft);
  const { chosen } = outcomesOf(state, hand);
  const blocked = obstacle(state, hand);
  if (blocked) {
    if (!isBlank(state.entering.draft)) actions.announce(state, hand.fault ? "" : blocked, "fault");
  } else if (way || chosen) {
    actions.saveHand(state, way ?? chosen?.way ?? null);
    if (way) $("[data-seat]").focus({ preventScroll: true });
  } else {
    $("[data-way]").focus();
  }
}

/** @param {State} state @param {State["view"]} view */
function toggleView(state, view) {
  state.view = state.view === view ? "pad" : view;
}

/** @param {State} state @param {string} item */
function chooseFromMenu(state, item) {
  if (item === "sheet") {
    state.view = "sheet";
  } else if (item === "games") {
    openPlayedGames();
  } else if (item === "how-we-play") {
    openDialog(item, factsOf(state.game.rules, state.sheet.seated.length));
  } else if (item === "call" && gameInQuestion(state.id) === state.id) {
    openQuestion(state.id); // who wins depends on the answer
  } else {
    openForm(state, item === "players" ? "leave-or-join" : item);
  }
}

function openPlayedGames() {
  openDialog("games", { waiting: waiting().length });
  renderPlayedGames();
}

/** @param {State} state @param {string} id */
function openLine(state, id) {
  const { game, view } = state;
  const line = lineOf(game, id);
  if (!line) return;
  const { kind } = line.entry;
  if (view === "placing" || kind === "hand" || kind === "written") {
    actions.beginCorrection(state, id, view === "placing");
    return;
  }
  const lines = linesOfRow(game, line);
  const words = lines.map((each) => describe(game, each.entry)).join(". ");
  const correctable = !startingLines(game).includes(line);
  openDialog("line", { title: titleOf(game, line), words, correctable });
  $("#remove-line").value = id;
  $("#correct-line").value = id;
}

/** @param {State} state @param {string} id */
function correctLine(state, id) {
  const { game } = state;
  const entry = lineOf(game, id)?.entry;
  if (entry?.kind === "adjustment") {
    openForm(state, "adjust", {
      ...entry,
      line: id,
      seat: game.seating[entry.seat],
      way: entry.points < 0 ? "subtract" : "add",
      points: Math.abs(entry.points),
    });
  } else if (entry?.kind === "seat-change") {
    const { leaves, joins, total } = entry;
    openForm(state, "leave-or-join", {
      line: id,
      leaves: leaves === null ? null : game.seating[leaves],
      name: joins === null ? null : game.names[joins],
      total: joins !== null && (total ?? 0) >= 0 ? total : null,
    });
  }
}
