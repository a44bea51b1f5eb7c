// What the table can do to the state. Each change is stored at once, and sent when it can be.
/** @import { Game } from "../hearts/game.js" */
/** @import { Operation } from "../hearts/operations.js" */
/** @import { Draft } from "./draft.js" */
/** @import { State } from "./state.js" */

import { dayOf, isTonight } from "../common/dates.js";
import { _, capitalised, N_ } from "../common/language.js";
import { forget, read, write } from "../common/storage.js";
import { handsAmong, lineOf, numberOf, startingLines, writeGame } from "../hearts/game.js";
import { apply } from "../hearts/operations.js";
import { fitted, isHand } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { lastThing, nameOf } from "../hearts/undoing.js";
import { describe, packInWords, titleOf } from "../hearts/words.js";
import { begin, enqueue, gameOf, held, newOperation, unsentRematch } from "../phone/games.js";
import { troubles } from "../phone/outbox.js";
import { blankDraft, draftOf } from "./draft.js";
import { eventOf, gist, toneOf, whatMoved } from "./news.js";
import { handNumber, refresh, saving, setDraft } from "./state.js";

/** @type {Record<string, string>} */
const DONE = {
  adjust: N_("%(what)s corrected"),
  undo: N_("%(what)s undone"),
  redo: N_("%(what)s redone"),
  remove: N_("%(what)s removed"),
  "put-back": N_("%(what)s put back"),
  seats: N_("Seats reordered"),
  player: N_("Player changed"),
  turn: N_("Pass and dealer set"),
  resume: N_("Early end undone"),
};

/** @param {State} state @param {(draft: Draft) => Draft} edit */
export function editDraft(state, edit) {
  setDraft(state, edit(state.entering.draft));
  if (state.notice?.tone === "fault") state.notice = null;
  state.saved = "";
}

/** @param {State} state */
export function clearDraft(state) {
  editDraft(state, (draft) => blankDraft(draft.columns.map((column) => column.first)));
}

/**
 * Saves the hand on the keys. It may throw a Refusal.
 * @param {State} state @param {string | null} moon
 */
export function saveHand(state, moon) {
  const { kind, fields } = saving(state, moon);
  const { line, ahead, origin } = state.entering;
  const was = state.overtaken ?? state.game;
  const operation = newOperation(kind, fields);
  const game = apply(was, operation);
  const number = handNumber(state);
  enqueue(state.id, state.overtaken && origin ? origin : state.latest, operation);
  forget(`${line ? "correcting" : "entering"}:${state.id}`);
  if (line) keepDraftInStep(state);
  refresh(state);
  if (line) {
    const what = _("Hand %(number)s", { number });
    const done = ahead ? _("Hand %(number)s put in", { number }) : _(DONE.adjust, { what });
    announce(state, `${done}. ${whatMoved(was, game)}`);
  } else {
    const added = game.lines[game.lines.length - 1];
    announce(state, eventOf(game, added), toneOf(added));
    state.saved = _("Hand %(number)s saved", { number });
  }
}

/**
 * Makes any other operation, and says what it did. It may throw a Refusal.
 * @param {State} state @param {string} kind @param {Operation["fields"]} [fields]
 */
export function perform(state, kind, fields = {}) {
  const { game: was, entering } = state;
  const operation = newOperation(kind, fields);
  const game = apply(was, operation);
  const origin = entering.line && state.overtaken ? entering.origin : state.latest;
  enqueue(state.id, origin ?? state.latest, operation);
  forget(`correcting:${state.id}`);
  if (kind === "call" || (fields.ends_hand && !fields.line)) forget(`entering:${state.id}`);
  if (!state.overtaken) keepDraftInStep(state);
  refresh(state);
  const isLastHand = kind === "undo" && (fields.version?.kind ?? "hand") === "hand";
  const moved = isLastHand && !sheetOf(was).over ? "" : whatMoved(was, game);
  const done = inWords(operation, game);
  announce(
    state,
    kind === "call" ? "" : [done && `${done}.`, moved, packAgain(was, game)].join(" "),
  );
}

/** @param {State} state @param {"undo" | "redo"} way */
export function goBack(state, way) {
  const version = state.versions[way].at(-1);
  if (version) perform(state, way, { version: { ...version, game: writeGame(version.game) } });
  else perform(state, way, { line: way === "undo" ? lastThing(state.game)?.line : null });
}

/**
 * Turns the keys to an earlier hand, or with `ahead` to a forgotten one before a line.
 * @param {State} state @param {string} lineId @param {boolean} ahead
 */
export function beginCorrection(state, lineId, ahead) {
  const { game } = state;
  const line = lineOf(game, lineId);
  if (!line || line.removed) return;
  const starting = startingLines(game);
  if (ahead && starting.includes(line)) {
    // No hand was played before the starting totals, so it goes just after them.
    const next = game.lines.slice(starting.length).find((each) => !each.removed);
    if (next) beginCorrection(state, next.id, true);
    else closeView(state);
    return;
  }
  const seated = sheetOf(game, line).present;
  const draft = ahead ? blankDraft([]) : draftOf(line.entry, seated, game.seating);
  write(`correcting:${state.id}`, { draft, origin: state.latest, line: lineId, ahead });
  state.view = "pad";
  announce(state, "");
  refresh(state);
}

/** Back to the next hand, from a correction or from any other view. @param {State} state */
export function closeView(state) {
  forget(`correcting:${state.id}`);
  state.view = "pad";
  refresh(state);
}

/**
 * Takes in what the computer or another tab has said, and tells what another phone has done.
 * @param {State} state
 */
export function catchUp(state) {
  const { id, latest } = state;
  const isSettled = state.asked && !troubles.has(id);
  if (isSettled) keepDraftInStep(state);
  refresh(state);
  if (isSettled) {
    state.asked = false;
    announce(state, _("This phone and the computer now agree."));
  } else if (state.latest.base.revision !== latest.base.revision && state.id === id) {
    const [was, game] = [gameOf(latest), gameOf(state.latest)];
    if (gist(was) === gist(game)) return;
    const last = handsAmong(game.lines).at(-1);
    const { last_change: change } = state.latest.base;
    if (last && !lineOf(was, last.id) && isNewHand(state, numberOf(game, last))) {
      // A hand that is overtaken has a notice of its own, which says what to do.
      const saved = state.overtaken
        ? ""
        : _("Another phone saved hand %(number)s.", { number: numberOf(game, last) });
      announce(state, eventOf(game, last) || saved, toneOf(last));
    } else {
      announce(state, `${_("On another phone: %(change)s.", { change })} ${whatMoved(was, game)}`);
    }
  }
}

/**
 * Begins the same table's next game, and gives its id.
 * @param {State} state
 */
export function beginRematch({ id, game, sheet }) {
  const { present } = sheet;
  const { dealer } = fitted(sheet.upcoming, game.rules.passing, present, []);
  const table = {
    names: present.map((seat) => game.names[seat]),
    playerIds: present.map((seat) => game.playerIds[seat]),
    rules: game.rules,
    dealer: present.indexOf(dealer),
    lines: [],
    day: isTonight(game.day) ? game.day : dayOf(),
    group: game.group,
  };
  return unsentRematch(id) ?? begin(table, id);
}

/** @param {State} state @param {string} text @param {"fault" | "moon"} [tone] */
export function announce(state, text, tone) {
  state.notice = text.trim() ? { text: text.trim(), tone } : null;
  state.saved = "";
}

/**
 * A hand that is being entered goes along with this table's own changes, and never rivals them.
 * @param {State} state
 */
function keepDraftInStep({ id }) {
  const entering = read(`entering:${id}`);
  if (entering?.origin) write(`entering:${id}`, { ...entering, origin: held(id) });
}

/**
 * A pack that differs from the last hand's has a notice of its own. This is for one that goes back.
 * @param {Game} was @param {Game} game
 */
function packAgain(was, game) {
  const { rows, seated } = sheetOf(game);
  const isAsLastHand = rows.filter((row) => row.turn).at(-1)?.seated.length === seated.length;
  return isAsLastHand ? packInWords(game.rules, seated.length, sheetOf(was).seated.length) : "";
}

/** @param {Operation} operation @param {Game} game As it is afterwards. */
function inWords({ id, kind, fields }, game) {
  if (fields.version) return capitalised(_(DONE[kind], { what: nameOf(fields.version) }));
  if (fields.line === "call") return _(DONE.resume);
  const made = lineOf(game, id);
  if (made && isHand(made.entry))
    return _("Hand %(number)s thrown in", { number: numberOf(game, made) });
  if (made) return made.entry.kind === "seat-change" ? describe(game, made.entry) : "";
  const line = lineOf(game, fields.line);
  if (!line) return kind in DONE ? _(DONE[kind]) : "";
  const needsWords = !isHand(line.entry) && !startingLines(game).includes(line);
  const what = needsWords
    ? _("“%(words)s”", { words: describe(game, line.entry) })
    : titleOf(game, line);
  return _(DONE[kind] ?? DONE.adjust, { what });
}

/** Whether the last change was to save this hand. @param {State} state @param {number} number */
function isNewHand({ versions }, number) {
  return versions.undo.at(-1)?.hand === number && versions.redo.length === 0;
}
