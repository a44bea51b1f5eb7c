// Draws the pad: names, hands, totals, and the hand being entered as its next row.
/** @import { Game, Line } from "../hearts/game.js" */
/** @import { Row } from "../hearts/sheet.js" */
/** @import { Preview } from "./keys.js" */
/** @import { State } from "./state.js" */
import { $, $$, element, setChildren, setText, showIf } from "../common/dom.js";
import { shownSeats, startingLines } from "../hearts/game.js";
import { HAND_POINTS, isSun, receiver, shooterOf } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { describe, sentenceNames, shortNames, signed, titleOf } from "../hearts/words.js";
import { obstacle, placeOf } from "./state.js";

const QUEEN = "♠\ufe0e";
const JACK = "J♦\ufe0e";

/** What the hands were last drawn from. A key changes none of it, and a game may have hundreds. */
let drawn = /** @type {{ game?: Game, view?: string }} */ ({});

/** In pixels: the pad's padding and its margin of hand numbers, and the smallest text. */
const BESIDE_COLUMNS = 30;
const SMALLEST = 12;
const MOST_LETTERS = 12;
const FEWEST_LETTERS = 3;

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas", {}));
const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** The last fit, since measuring at every key would make the browser lay the page out twice. */
let fit = { table: "", names: [""], width: 0 };

export function clearPad() {
  for (const part of $$("#names, #hands ol, #totals, #draft, #jack")) setChildren(part, []);
  drawn = {};
}

/** @param {State} state @param {Preview} preview */
export function renderPad(state, preview) {
  const { game, view } = state;
  const isWhole = view === "sheet" || view === "placing";
  const seats = isWhole ? shownSeats(game) : placeOf(state).seated;
  const { names, width } = fitColumns(game.names, seats);
  renderRow("#names", nameCells(state, seats, names, isWhole));
  if (drawn.game !== game || drawn.view !== view) renderHands(state, seats, isWhole);
  drawn = { game, view };
  renderRow("#totals", totalCells(state, seats, width, isWhole ? null : preview));
  showIf("#draft", !isWhole);
  renderRow("#draft", draftCells(state, preview));
  showIf("#jack", !isWhole && game.rules.jack);
  renderJack(state, preview, names);
}

/**
 * Its first place is the margin, where a hand has its number.
 * @param {string} selector @param {Element[]} cells
 */
function renderRow(selector, cells) {
  setChildren($(selector), [element("span", {}), ...cells]);
}

/** @param {State} state @param {number[]} seats @param {string[]} names @param {boolean} isWhole */
function nameCells(state, seats, names, isWhole) {
  const { game, sheet, entering } = state;
  const { turn, seated } = placeOf(state);
  const isNext = !(sheet.over || entering.line || isWhole);
  return seats.map((seat) => {
    const cell = element("div", { class: `colour-${game.seating[seat]}`, "data-pick": seat });
    cell.append(element("b", {}, names[seat]));
    if (isNext && seat === turn.dealer) cell.append(" ", element("i", { class: "deals" }, "deals"));
    const to = isNext && seated.includes(seat) ? receiver(turn.direction, seated, seat) : seat;
    const name = element("span", { class: `colour-${game.seating[to]}` }, names[to]);
    cell.append(" ", element("small", {}, ...(to === seat ? [] : ["to ", name])));
    return cell;
  });
}

/** @param {State} state @param {number[]} seats @param {boolean} isWhole */
function renderHands(state, seats, isWhole) {
  const { game, view } = state;
  const { line } = placeOf(state);
  const starting = startingLines(game).filter((each) => !each.removed);
  const rows = sheetOf(game, line).rows.filter((row) => !starting.slice(0, -1).includes(row.line));
  const items = rows.map((row) => {
    const isStart = starting.includes(row.line);
    const scores = isStart ? row.totals : row.scores;
    const remark = isStart ? "Starting totals" : remarkOn(game, row);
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
  if (rows.length === 0 && !line) hint = "Play the hand, then tap what each player took.";
  else if (view === "sheet" && !game.binned) hint = "Tap a hand to correct it.";
  setText($("#hands .hint"), hint);
  const removed = view === "sheet" && !game.binned ? removedLines(game) : [];
  showIf("#removed", removed.length > 0);
  setText($("#removed summary"), `${removed.length} taken off the sheet`);
  setChildren($("#removed div"), removed);
}

/** @param {Game} game @param {Line} line */
function lineButton(game, line) {
  const label = `${titleOf(game, line)}: ${describe(game, line.entry)}`;
  return element("button", { type: "button", "data-line": line.id, "aria-label": label });
}

/** @param {Game} game @param {Row} row */
function remarkOn(game, { line: { entry }, counted }) {
  if (entry.kind === "seat-change")
    return describe(game, entry) + (counted ? "" : ", after the end");
  if (!counted) return "Not counted: the game had ended";
  if (entry.kind === "adjustment") return entry.reason || (entry.ends_hand ? "Hand thrown in" : "");
  return entry.kind === "written" ? "Kept as written: it doesn’t add up" : "";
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
    return element("p", { class: "line" }, what, element("button", button, "Put back"));
  });
}

/**
 * Under each total, how the player stands, or what a moon would make of the total.
 * @param {State} state @param {number[]} seats @param {number} width Of a column.
 * @param {Preview | null} preview
 */
function totalCells(state, seats, width, preview) {
  const { game, sheet, entering } = state;
  const { totals, seated } = placeOf(state);
  const lead = sheet.over && !entering.line ? "wins" : "leads";
  const least = Math.min(...seated.map((seat) => totals[seat]));
  const isLevel = seated.every((seat) => totals[seat] === least);
  const isMoon = preview !== null && preview.hand.shooter !== null;
  const shown = shownSeats(game);
  return seats.map((seat, column) => {
    if (!seated.includes(seat) && !sheet.played.includes(seat)) return element("div", {});
    const behind = totals[seat] - least;
    const isNear = behind > 0 && game.rules.target - totals[seat] <= HAND_POINTS;
    let standing = behind > 0 ? behindInWords(behind, width) : lead;
    if (isLevel) standing = "";
    if (!seated.includes(seat)) standing = "gone";
    if (isMoon) standing = preview.chosen ? `→ ${preview.chosen.totals[column]}` : "↓";
    const tones = [isNear && "near", standing === lead && "leads", isMoon && "moved"];
    return element(
      "div",
      { class: tones.filter(Boolean).join(" "), "data-pick": seat },
      element("b", { "data-total": shown.indexOf(seat) }, `${totals[seat]}`),
      " ",
      element("small", {}, standing),
    );
  });
}

/** @param {number} behind @param {number} width Of a column. */
function behindInWords(behind, width) {
  if (width >= 75) return `${behind} behind`;
  return width >= 52 ? `${behind} back` : `+${behind}`;
}

/**
 * For a moon the boxes show what each player would score, so that the column adds up. While its
 * way is still to be chosen, they show the total that each way gives.
 * @param {State} state @param {Preview} preview
 */
function draftCells(state, { hand, outcomes, chosen }) {
  const { game, entering } = state;
  const shown = shownSeats(game);
  return placeOf(state).seated.map((seat, column) => {
    const points = hand.points[column];
    let number = `${points ?? ""}`;
    if (hand.shooter !== null && chosen) number = signed(chosen.scores[column]);
    let mark = column === hand.queen ? QUEEN : "";
    if (hand.noTricks.includes(column)) mark = "no trick";
    if (column === hand.shooter) mark = hand.sun ? "☼" : "☾";
    const attributes = {
      type: "button",
      class: hand.took[column] !== points && "implied",
      "data-seat": shown.indexOf(seat),
      "data-pick": seat,
      "aria-pressed": `${column === entering.draft.mark}`,
      "aria-label": `${sentenceNames(game)[seat]}${points === null ? "" : ` took ${points}`}`,
    };
    if (outcomes.length > 1 && !chosen) {
      const totals = outcomes.map((outcome) => outcome.totals[column]).join("\nor ");
      return element("button", attributes, element("b", { class: "either" }, totals));
    }
    return element(
      "button",
      attributes,
      element("b", {}, number),
      element("i", { class: column === hand.shooter && "moon" }, mark),
    );
  });
}

/** @param {State} state @param {Preview} preview @param {string[]} names */
function renderJack(state, { hand }, names) {
  const seated = state.game.rules.jack ? placeOf(state).seated : [];
  const cells = seated.map((seat, column) => {
    const radio = element("input", { type: "radio", name: "jack", value: column });
    const name = element("span", { class: "unseen" }, names[seat]);
    return element("label", {}, radio, name, element("span", { "aria-hidden": "true" }, JACK));
  });
  renderRow("#jack", cells);
  for (const radio of $$("#jack input")) radio.checked = Number(radio.value) === hand.jack;
  $("#jack").classList.toggle("due", hand.whole && Boolean(obstacle(state, hand)));
}

export function forgetColumns() {
  fit.table = "";
}

/**
 * Sizes the columns, and gives their width and the longest forms of the names that fit in them.
 * Every phone has its own font, so the names are measured.
 * @param {string[]} fullNames @param {number[]} seats Those that have a column.
 */
export function fitColumns(fullNames, seats) {
  const table = JSON.stringify([fullNames, seats]);
  if (fit.table === table) return fit;
  const width = ($(".table .bar").clientWidth - BESIDE_COLUMNS) / seats.length;
  let letters = MOST_LETTERS;
  const shown = () => seats.map((seat) => shortNames(fullNames, letters)[seat]);
  while (letters > FEWEST_LETTERS && widest(shown(), "bold") > width - 2) letters--;

  const { style, classList } = $(".pad");
  style.setProperty("--columns", seats.length);
  style.setProperty("--column", `${width}px`);
  style.setProperty("--name", `${(SMALLEST * (width - 6)) / widest(shown(), "bold")}px`);
  const receivers = shown().map((name) => `to ${name}`);
  classList.toggle("stacked", widest(receivers, "normal") > width - 2);
  fit = { table, names: shortNames(fullNames, letters), width };
  return fit;
}

/** @param {string[]} texts @param {string} weight */
function widest(texts, weight) {
  ruler.font = `${weight} ${SMALLEST}px system-ui, sans-serif`;
  return Math.max(...texts.map((text) => ruler.measureText(text).width));
}
