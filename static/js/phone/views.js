// What any page shows of this phone's scores: a note while some wait, the computer's question, a
// copy to save, and the list of its games.
/** @import { Game } from "../hearts/game.js" */

import { DAY, isTonight } from "../common/dates.js";
import { closeDialog, openDialog, openDialogName } from "../common/dialog.js";
import { $, element, onTaps, setAttributes, setChildren, setText } from "../common/dom.js";
import { _, dayInWords, ngettext } from "../common/language.js";
import { holdUntilLeftAlone } from "../common/taps.js";
import { nameKey, sentenceNames, shortNames } from "../hearts/names.js";
import { sheetOf } from "../hearts/sheet.js";
import { verdict } from "../hearts/words.js";
import { playedGames, waiting, waitingIds } from "./games.js";
import { answers, batchOf, computer, gameInQuestion, sync, troubles } from "./outbox.js";

/** The game whose question is in the dialog, and the HTML that it was drawn from. */
let shown = { id: "", html: "" };

/** By then the computer may have another address, and would never be found. */
export function hasWaitedLong() {
  const [oldest] = waiting();
  return Boolean(oldest) && computer.away && Date.now() - oldest.at > DAY;
}

/** The note on the pages that have no game on them. */
export function renderWaitingNote() {
  const note = $("#waiting-note");
  if (!note) return;
  const count = waiting().length;
  const fault = [...troubles.values()].find((trouble) => trouble.fault)?.fault;
  let next = fault ?? _("They go to the computer when it answers.");
  if (hasWaitedLong()) next = _("They have waited over a day, so save a copy.");
  if (computer.shutOut) next = _("The computer gets them once this phone has joined.");
  if (gameInQuestion()) next = _("They differ from the computer’s sheet.");
  setAttributes(note, { hidden: count === 0, "data-waiting": count || null });
  const saved = ngettext(
    "The scores of %(num)s game are saved on this phone.",
    "The scores of %(num)s games are saved on this phone.",
    waitingIds().length,
  );
  setText($("span", note), `${saved} ${next}`);
  const button = $("button", note);
  setText(button, gameInQuestion() ? _("Compare") : _("Save a copy"));
  setAttributes(button, { "data-compare": !!gameInQuestion(), "data-copy": !gameInQuestion() });
  renderQuestion();
}

/** @param {string | null} preferred A game. @param {boolean} [unasked] */
export function openQuestion(preferred, unasked = false) {
  const id = gameInQuestion(preferred);
  if (!id) return;
  shown = { id, html: "" };
  openDialog("question");
  const form = $("#question");
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    answers.set(id, Object.fromEntries(new FormData(form)));
    closeDialog();
    sync();
  });
  renderQuestion();
  if (unasked) holdUntilLeftAlone(form);
}

/** Keeps an open question current: the sheets may go on, and other phones may settle it. */
export function renderQuestion() {
  if (openDialogName() !== "question") return;
  const html = troubles.get(shown.id)?.question;
  if (!html) return closeDialog();
  if (html === shown.html) return;
  const form = $("#question");
  // It is the server's own template, in which names are escaped.
  form.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  if (shown.html) holdUntilLeftAlone(form);
  shown.html = html;
}

/** The copy is the waiting operations themselves, so bringing it in is like sending them. */
function copyText() {
  return JSON.stringify({ format: "scorekeeper", version: 1, waiting: waitingIds().map(batchOf) });
}

export function openCopy() {
  const pocket = `${location.host}/pocket`;
  const said = ngettext(
    "Play on. %(num)s change will go to the computer when it answers, while Scorekeeper is open here.",
    "Play on. %(num)s changes will go to the computer when it answers, while Scorekeeper is open here.",
    waiting().length,
  );
  openDialog("copy", { waiting: said, pocket });
  $("#copy-file").href = URL.createObjectURL(new Blob([copyText()], { type: "application/json" }));
}

/** Plain http has no clipboard API, but a selection can still be copied. */
function copyAsText() {
  const box = /** @type {HTMLTextAreaElement} */ (
    element("textarea", { class: "unseen", readonly: true }, copyText())
  );
  $("#dialog").append(box);
  box.select();
  box.setSelectionRange(0, box.value.length);
  const copied = document.execCommand("copy");
  box.remove();
  $("#copy-text").focus();
  setText(
    $("#copy-text"),
    copied ? _("Copied. Paste it into a note.") : _("This browser won’t copy"),
  );
}

onTaps({
  "[data-compare]": (button) => openQuestion(button.dataset.compare),
  "[data-copy]": openCopy,
  "#copy-text": copyAsText,
});

export function listedGames() {
  return playedGames().filter(({ game }) => !game.binned);
}

/** @param {Game[]} games */
function winsInWords(games) {
  /** @type {Map<string, { name: string, wins: number }>} */
  const tally = new Map();
  for (const game of games) {
    for (const seat of sheetOf(game).winners) {
      const name = game.names[seat];
      tally.set(nameKey(name), { name, wins: (tally.get(nameKey(name))?.wins ?? 0) + 1 });
    }
  }
  const ranked = [...tally.values()].sort((one, other) => other.wins - one.wins);
  return ranked
    .map(({ name, wins }) => `${name} ${ngettext("%(num)s win", "%(num)s wins", wins)}`)
    .join(", ");
}

/** Fills whichever list is shown: day by day, the latest first, each with its tally. */
export function renderPlayedGames() {
  const list = $("dialog[open] [data-games], #starting:not([hidden]) [data-games]");
  if (!list) return;
  const began = (/** @type {Game} */ game) => game.lines[0]?.at ?? Number.MAX_SAFE_INTEGER;
  const games = listedGames().sort((one, other) => began(other.game) - began(one.game));
  const days = [...new Set(games.map(({ game }) => game.day))].sort().reverse();
  const waiting = waitingIds();
  const parts = days.flatMap((day) => {
    const own = games.filter(({ game }) => game.day === day);
    const items = own.map(({ id, game }) =>
      gameItem(id, game, waiting.includes(id) ? _("On this phone") : ""),
    );
    const wins = element("small", {}, winsInWords(own.map(({ game }) => game)));
    const title = isTonight(day) ? _("Tonight") : dayInWords(day);
    return [element("h3", {}, `${title} `, wins), element("ul", { class: "games" }, ...items)];
  });
  setChildren(list, parts);
}

/** @param {string} id @param {Game} game @param {string} label */
function gameItem(id, game, label) {
  const { over, winners, upcoming, seated, totals } = sheetOf(game);
  const names = shortNames(game.names, 7);
  const scores = seated.map((seat) => {
    const name = element("small", {}, names[seat]);
    return element("span", { class: winners.includes(seat) && "won" }, name, ` ${totals[seat]}`);
  });
  const title = over
    ? verdict(sentenceNames(game), winners)
    : _("Hand %(number)s to play", upcoming);
  const link = element(
    "a",
    { class: "game", href: `#${id}`, "data-game": id },
    element("span", { class: "line" }, element("b", {}, title), element("small", {}, label)),
    element("span", { class: "scores crowded" }, ...scores),
  );
  return element("li", {}, link);
}
