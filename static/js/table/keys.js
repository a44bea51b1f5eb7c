// Draws the keys, the line above them, and Save. No control ever takes the place of another.
/** @import { Game } from "../hearts/game.js" */
/** @import { Sheet } from "../hearts/sheet.js" */
/** @import { Tally } from "./draft.js" */
/** @import { outcomesOf, State } from "./state.js" */

import { $, $$, setAttributes, setText, showIf } from "../common/dom.js";
import { _, listed, N_ } from "../common/language.js";
import { sentenceNames } from "../hearts/names.js";
import { HAND_POINTS, moonValue } from "../hearts/rules.js";
import { totalsOf, verdict, withTextSuits } from "../hearts/words.js";
import { canBe, isBlank } from "./draft.js";
import { handNumber, obstacle, placeOf } from "./state.js";

/**
 * The hand on the keys, and what saving it would do.
 * @typedef {{ hand: Tally } & ReturnType<typeof outcomesOf>} Preview
 */

/** @param {State} state @param {Preview} preview */
export function renderKeys(state, preview) {
  for (const key of $$("[data-points]")) {
    key.classList.toggle("dim", !canBe(state.entering.draft, Number(key.dataset.points)));
  }
  renderPrompt(state, preview);
  renderTools(state, preview);
  renderSave(state, preview);
}

/** @param {State} state @param {Preview} preview */
function renderPrompt(state, { hand, outcomes, chosen }) {
  const { game, entering, saved } = state;
  const name = nameOfColumn(state, hand.shooter ?? entering.draft.mark);
  let lines = [
    _("%(name)s took…", { name }),
    hand.left ? _("%(points)s to go", { points: hand.left }) : _("That makes 26"),
  ];
  if (isBlank(entering.draft)) {
    const outlook = entering.line ? "" : outlookOf(state);
    lines[1] = outlook || saved || _("Tap the points");
  }
  if (hand.fault) lines = [hand.fault, hand.heartsOnly ? _("Tap the player") : lines[0]];
  if (hand.queenInDoubt) lines = [_("Who took the queen?"), _("Tap the player")];
  if (hand.shooter !== null) {
    const value = moonValue(game.rules, hand.sun);
    const effect =
      chosen?.way === "subtract" ? N_("%(value)s off their total") : N_("%(value)s to the others");
    const shot = hand.sun ? N_("%(name)s’s sun") : N_("%(name)s’s moon");
    lines = [_(shot, { name }), chosen ? _(effect, { value }) : ""];
  }
  setTexts($("#prompt"), lines);
  setAttributes($("#prompt"), { class: outcomes.length > 1 ? "unseen" : hand.fault && "wrong" });
}

/**
 * Whether the next hand can be the last.
 * @param {State} state
 */
function outlookOf({ game, sheet }) {
  const { target, hand_limit, exact_reset } = game.rules;
  if (sheet.playingOff) return _("Tied for lowest, so play on");
  if (sheet.upcoming.number === hand_limit) return _("This is the last hand");
  const highest = Math.max(...sheet.seated.map((seat) => sheet.totals[seat]));
  const needed = target - highest + (exact_reset ? 1 : 0);
  if (needed >= HAND_POINTS || highest <= 0) return "";
  const seats = sheet.seated.filter((seat) => sheet.totals[seat] === highest);
  const names = seats.map((seat) => sentenceNames(game)[seat]);
  const ends =
    names.length > 2
      ? N_("The game can end if anyone on %(total)s takes %(points)s")
      : N_("The game can end if %(name)s takes %(points)s");
  return _(ends, { name: listed(names, "disjunction"), total: highest, points: needed });
}

/**
 * Nobody's finger is on its way to the words above the keys, so new buttons go there.
 * @param {State} state @param {Preview} preview
 */
function renderTools(state, { hand, outcomes, chosen }) {
  const { game, sheet, entering, overtaken } = state;
  const isStale = !entering.line && (overtaken || sheet.over || game.binned);
  showIf("#clear", outcomes.length < 2 && (hand.fault || isStale));
  showIf("#no-trick", game.rules.no_tricks);
  showIf("#sun", hand.shooter !== null && game.rules.sun);
  $("#sun input").checked = hand.sun;

  const value = moonValue(game.rules, hand.sun);
  for (const button of $$("[data-way]")) {
    const outcome = outcomes.length > 1 && outcomes.find(({ way }) => way === button.dataset.way);
    setAttributes(button, {
      hidden: !outcome,
      "data-save": Boolean(outcome) && !chosen,
      "aria-pressed": chosen && `${chosen === outcome}`,
    });
    if (!outcome) continue;
    const title = outcome.way === "add" ? N_("Add %(value)s") : N_("Take %(value)s off");
    setTexts(button, [_(title, { value }), ending(outcome), totalsOf(outcome)]);
  }
}

/** @param {State} state @param {Preview} preview */
function renderSave(state, { hand, outcomes, chosen }) {
  const blocked = obstacle(state, hand);
  let lines = [_("Save hand %(number)s", { number: handNumber(state) }), "", ""];
  if (hand.proposed !== null) {
    const name = nameOfColumn(state, hand.proposed);
    lines[0] = _("%(name)s took %(points)s · Save", { name, points: hand.left });
  }
  if (hand.shooter !== null) {
    const feat = hand.sun ? N_("%(name)s shot the sun") : N_("%(name)s shot the moon");
    const shot = _(feat, {
      name: nameOfColumn(state, hand.shooter),
    });
    lines = [shot, _("Add it to the others, or take it off?"), ""];
    if (chosen) lines = [`${shot} · ${_("Save")}`, ending(chosen), totalsOf(chosen)];
  }
  if (chosen?.sheet.over && !state.sheet.over)
    lines[1] = _("Ends the game, and %(verdict)s", { verdict: ending(chosen) });
  if (hand.fault)
    lines = [blocked, hand.heartsOnly ? _("Tap the player") : _("Tap a number to change it"), ""];
  else if (hand.whole && blocked) {
    const isJack = blocked === _("Who took the jack?");
    lines = [blocked, isJack ? withTextSuits(_("Tap J♦ by their name")) : _("Tap the player"), ""];
  }
  const isUndecided = outcomes.length > 1 && !chosen;
  setTexts($("#save"), lines);
  $("#save").classList.toggle("idle", Boolean(blocked) || isUndecided);
  setAttributes($("#save"), { "data-save": !isUndecided });
}

/** @param {{ game: Game, sheet: Sheet }} outcome */
function ending({ game, sheet }) {
  if (sheet.over) return verdict(sentenceNames(game), sheet.winners);
  return sheet.playingOff ? _("Tied: play on") : _("Play goes on");
}

/** @param {State} state @param {number} column */
function nameOfColumn(state, column) {
  return sentenceNames(state.game)[placeOf(state).seated[column]];
}

/** @param {Element} parent @param {string[]} texts One for each child. */
function setTexts(parent, texts) {
  for (const [at, text] of texts.entries()) setText(parent.children[at], text);
}
