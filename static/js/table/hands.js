// Draws the hands that have been played: the latest on the pad, and all on the whole sheet.
/** @import { Game, Line } from "../hearts/game.js" */
/** @import { Row } from "../hearts/sheet.js" */
/** @import { State } from "./state.js" */

import { $, element, setChildren, setText, showIf } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { startingLines } from "../hearts/game.js";
import { isSun, shooterOf } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { describe, labelled, reasonOf, signed, titleOf, withTextSuits } from "../hearts/words.js";
import { placeOf } from "./state.js";

export const QUEEN = "♠\ufe0e";
export const JACK = withTextSuits(_("J♦"));

/** What the hands were last drawn from. A key changes none of it, and a game may have hundreds. */
let drawn = /** @type {{ game?: Game, view?: string }} */ ({});

export function clearHands() {
  setChildren($("#hands ol"), []);
  drawn = {};
}

/** @param {State} state @param {number[]} seats @param {boolean} isWhole */
export function renderHands(state, seats, isWhole) {
  const { game, view } = state;
  if (drawn.game === game && drawn.view === view) return;
  drawn = { game, view };
  const { line } = placeOf(state);
  const starting = startingLines(game).filter((each) => !each.removed);
  const rows = sheetOf(game, line).rows.filter((row) => !starting.slice(0, -1).includes(row.line));
  const items = rows.map((row) => {
    const isStart = starting.includes(row.line);
    const scores = isStart ? row.totals : row.scores;
    const remark = isStart ? _("Starting totals") : remarkOn(game, row);
    const parts = [element("small", {}, `${row.turn?.number ?? ""}`)];
    if (row.line.entry.kind !== "seat-change") {
      const withTotals = isWhole && !isStart;
      parts.push(...seats.map((seat) => scoreCell(game, { ...row, scores }, seat, withTotals)));
    }
    if (remark) parts.push(element("em", {}, remark));
    const inner = isWhole && !game.binned ? lineButton(game, row.line) : element("div", {});
    inner.append(...parts);
    inner.className = row.counted ? "row" : "row uncounted";
    return element("li", { "data-hand": row.turn?.number }, inner);
  });
  setChildren($("#hands ol"), items);

  let hint = "";
  if (rows.length === 0 && !line) hint = _("Play the hand, then tap what each player took.");
  else if (view === "sheet" && !game.binned) hint = _("Tap a hand to correct it.");
  setText($("#hands .hint"), hint);
  const removed = view === "sheet" && !game.binned ? removedLines(game) : [];
  showIf("#removed", removed.length > 0);
  setText(
    $("#removed summary"),
    ngettext(
      "%(num)s line taken off the sheet",
      "%(num)s lines taken off the sheet",
      removed.length,
    ),
  );
  setChildren($("#removed div"), removed);
}

/** @param {Game} game @param {Line} line */
function lineButton(game, line) {
  const label = labelled(titleOf(game, line), describe(game, line.entry));
  return element("button", { type: "button", "data-line": line.id, "aria-label": label });
}

/** @param {Game} game @param {Row} row */
function remarkOn(game, { line: { entry }, counted }) {
  if (entry.kind === "seat-change") {
    const change = describe(game, entry);
    return counted ? change : _("%(change)s, after the end", { change });
  }
  if (!counted) return _("Not counted: the game had ended");
  if (entry.kind === "adjustment")
    return reasonOf(entry) || (entry.ends_hand ? _("Hand thrown in") : "");
  return entry.kind === "written" ? _("Kept as written: it doesn’t add up") : "";
}

/** @param {Game} game @param {Row} row @param {number} seat @param {boolean} withTotal */
function scoreCell({ rules }, row, seat, withTotal) {
  const { entry } = row.line;
  const cell = element("span", {});
  if (!row.seated.includes(seat)) return cell;
  const score = row.scores[seat];
  const hand = entry.kind === "hand" ? entry : null;
  const shot = shooterOf(entry) === seat;
  const marks = [];
  if (shot) marks.push(isSun(entry, rules) ? "☼" : "☾");
  else if (hand?.queen === seat) marks.push(QUEEN);
  if (rules.jack && hand?.jack === seat) marks.push(JACK);
  if (row.halved.includes(seat)) marks.push(rules.reset_to === "half" ? "½" : "↺");

  if (score !== 0) cell.append(entry.kind === "adjustment" ? signed(score) : `${score}`);
  else if (!shot) cell.append("–");
  if (marks.length > 0) cell.append(element("i", {}, marks.join("")));
  if (shot || hand?.queen === seat) cell.className = shot ? "moon" : "queen";
  if (withTotal && row.counted) cell.append(element("small", {}, `${row.totals[seat]}`));
  return cell;
}

/** @param {Game} game */
function removedLines(game) {
  const starting = startingLines(game);
  const lines = game.lines.filter((line) => line.removed && !starting.slice(1).includes(line));
  return lines.map((line) => {
    const words = starting.includes(line) ? "" : describe(game, line.entry);
    const what = element("span", {}, element("b", {}, titleOf(game, line)), ` ${words}`);
    const button = { type: "button", class: "button", "data-put-back": line.id };
    return element("p", { class: "line" }, what, element("button", button, _("Put back")));
  });
}
