// Draws the whole game screen from the state.
/** @import { State } from "./state.js" */

import { $, $$, setAttributes, setText, showIf } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { lastThing, nameOf } from "../hearts/undoing.js";
import { passInWords, totalsOf, verdict } from "../hearts/words.js";
import { computer } from "../phone/outbox.js";
import { renderQuestion } from "../phone/views.js";
import { tallyOf } from "./draft.js";
import { renderForm } from "./forms.js";
import { renderKeys } from "./keys.js";
import { renderNotices } from "./notices.js";
import { clearPad, renderPad } from "./pad.js";
import { renderPass, renderRing } from "./pass.js";
import { clearResult, renderResult } from "./result.js";
import { renderSayings } from "./sayings.js";
import { outcomesOf, placeOf, screenOf } from "./state.js";

/** @param {State} state */
export function render(state) {
  const screen = screenOf(state);
  const hand = tallyOf(state.entering.draft);
  const preview = { hand, ...outcomesOf(state, hand) };
  const isSheet = screen === "sheet" || screen === "placing";
  const hasPad = screen === "pad" || isSheet;
  const isOver = state.sheet.over || state.game.binned;
  setAttributes($(".table"), { "data-screen": screen, class: isOver ? "table over" : "table" });
  showIf(".pad", hasPad);
  showIf("#keypad", screen === "pad");
  showIf("#pass", screen === "pass");
  showIf("#result", screen === "result");
  showIf("#after-game", screen === "result");
  showIf("#aside", screen === "pass" || isSheet);
  showIf("#forgotten", screen === "sheet" && state.sheet.rows.length > 0 && !state.game.binned);
  showIf("#aside nav", screen === "sheet");

  renderBar(state, screen);
  renderNotices(state, screen);
  if (screen === "result") {
    clearPad();
    renderResult(state);
  } else {
    clearResult();
  }
  if (hasPad) renderPad(state, isSheet ? null : preview); // which measures the room that it has
  if (screen === "pad") renderKeys(state, preview);
  if (screen === "pass") renderPass(state);
  renderSayings(state);
  renderForm(state);
  renderQuestion();
  renderLinks(state);
  renderSpoken(state);
}

/** @param {State} state @param {string} screen */
function renderBar(state, screen) {
  const { game, sheet, entering } = state;
  const { turn } = placeOf(state);
  const isCorrecting = Boolean(entering.line);
  const { target, hand_limit: limit } = game.rules;
  const { number } = turn;
  const title = _("Hand %(number)s", { number });
  const hand = number <= limit ? _("Hand %(number)s of %(limit)s", { number, limit }) : title;
  let lines = [`${hand} · ${_("to %(target)s", { target })}`, passInWords(turn.direction)];
  if (sheet.over) lines = [ngettext("%(num)s hand", "%(num)s hands", number - 1), _("Game over")];
  if (isCorrecting) lines = [entering.ahead ? _("Putting in") : _("Correcting"), title];
  setText($("#turn small"), lines[0]);
  setText($("#turn b"), lines[1]);
  const hasPass = !(sheet.over || game.binned || isCorrecting);
  setAttributes($("#turn"), { disabled: !hasPass, "aria-expanded": `${screen === "pass"}` });
  setAttributes($("#turn small"), { "data-target": hasPass });
  setAttributes($("#turn b"), { "data-pass": hasPass });
  showIf("#small-ring", hasPass);
  renderRing($("#small-ring"), state, false);

  // No button of a correction stands where Undo does, so a double tap cannot take a second hand.
  showIf(".table .menu", !isCorrecting);
  showIf("#cancel", isCorrecting);
  showIf("#remove", isCorrecting && !entering.ahead);
  const last = state.versions.undo.at(-1) ?? lastThing(game);
  setAttributes($("#undo"), { disabled: !last || game.binned || isCorrecting });
  setText($("#undo small"), last ? nameOf(last) : "");
}

/**
 * Points the links at this game, and dims those that the computer would have to answer.
 * @param {State} state
 */
function renderLinks({ id, game }) {
  document.title = `${game.names.join(", ")} · Scorekeeper`;
  for (const link of $$("[data-path]")) {
    setAttributes(link, { href: `/games/${id}${link.dataset.path}` });
  }
  for (const link of $$(":is(.table, #dialog) a[href^='/']:not([href^='/pocket'], [data-do])")) {
    setAttributes(link, { "aria-disabled": computer.away && link.id !== "day" && "true" });
  }
  setAttributes($("#day"), { "data-played": computer.away });
}

/** @param {State} state */
function renderSpoken({ game, sheet }) {
  const { number, direction } = sheet.upcoming;
  const totals = totalsOf({ game, sheet });
  const next = `${_("Hand %(number)s", { number })}. ${passInWords(direction)}`;
  setText(
    $("#spoken"),
    `${_("Totals: %(totals)s.", { totals })} ${sheet.over ? verdict(game.names, sheet.winners) : next}.`,
  );
}
