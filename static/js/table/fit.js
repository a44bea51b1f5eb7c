// Fits the players to the screen: a column each if their names can be read so, or else a row each.
// Every phone has its own font and text size, so both are measured.
/** @import { Game } from "../hearts/game.js" */

import { $, element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { shortNames } from "../hearts/names.js";

/** In pixels. static/css/table has the same sizes. */
const BESIDE_COLUMNS = 30;
const LARGE_TEXT = 22;
const HEAD_TEXT = 12;
const TARGET = 44;
const BOX_IN_A_ROW = 96;
const ROW_LESS_NAME = 190;
const BESIDE_ROWS = 60; // a notice, and the gaps

const SQUEEZE_IN_A_ROW = 0.03; // the letter-spacing of a name, in ems
const MOST_LETTERS = 14;
const FEWEST_LETTERS = 3;

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas", {}));
const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @typedef {object} Fit
 * @property {string[]} names As they stand by the totals.
 * @property {string[]} narrow As they stand in a box.
 * @property {string[]} heads As they stand over a column of hands.
 * @property {boolean} isRoomy A box has the width for "passes to".
 * @property {boolean} saysBehind A seat has the width for "68 behind".
 */

/** The last fit, since measuring at every key would make the browser lay the page out twice. */
let last = /** @type {{ table: string, fit: Fit } | null} */ (null);

export function forgetFit() {
  last = null;
}

/**
 * @param {Game} game @param {number[]} seats Those that are shown.
 * @param {boolean} hasBoxes Without them it is the whole sheet, which always has columns.
 * @returns {Fit}
 */
export function fitSeats({ names: fullNames, rules }, seats, hasBoxes) {
  const table = JSON.stringify([fullNames, rules.jack, seats, hasBoxes]);
  if (last?.table === table) return last.fit;

  /** The width of the widest name, for each pixel of font size. @param {string[]} names */
  const widest = (names) => Math.max(...seats.map((seat) => widthOf(names[seat])));
  /** @param {number} room @param {number} size */
  const namesWithin = (room, size) => {
    let letters = MOST_LETTERS;
    while (letters > FEWEST_LETTERS && widest(shortNames(fullNames, letters)) * size > room) {
      letters--;
    }
    return shortNames(fullNames, letters);
  };

  const { style } = $(".table");
  style.setProperty("--columns", seats.length); // before measuring, since the keys follow it
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = $(".table .bar").clientWidth;
  const column = (width - BESIDE_COLUMNS) / seats.length;
  const readable = rem * (seats.length > 4 ? 0.8 : 1.25);
  const firstNames = fullNames.map((name) => name.split(" ")[0]);
  const isLarge = rem >= LARGE_TEXT;
  const isCramped = isLarge || widest(firstNames) * readable > column - 6;
  const smallest = isLarge ? 16 : 12;
  const row = (heightForSeats() - BESIDE_ROWS) / seats.length;
  const inRows = hasBoxes && isCramped && row >= TARGET;

  const box = inRows ? BOX_IN_A_ROW : column - 2;
  const room = inRows ? width - ROW_LESS_NAME - (rules.jack ? TARGET : 0) : column - 6;
  const narrow = namesWithin(box, smallest);
  const heads = namesWithin(column - 4, HEAD_TEXT);
  const names = isCramped && !inRows ? narrow : namesWithin(room, inRows ? 20 : readable);

  $(".pad").classList.toggle("in-rows", inRows);
  $(".pad").classList.toggle("large", isLarge);
  style.setProperty("--column", `${column}px`);
  style.setProperty("--row", `${row}px`);
  const squeeze = inRows ? SQUEEZE_IN_A_ROW : 0;
  const widths = seats.map((seat) => widthOf(names[seat]) - squeeze * names[seat].length);
  style.setProperty("--name", `${room / Math.max(...widths)}px`);
  const isRoomy = box > widthOf(_("passes to %(name)s", { name: "" }).trim()) * smallest;
  const saysBehind = inRows
    ? room > widthOf(`${_("deals")} ${_("%(points)s behind", { points: 100 })}`) * smallest
    : isRoomy;
  last = { table, fit: { names, narrow, heads, isRoomy, saysBehind } };
  return last.fit;
}

/** What the bar and the keys leave of the screen. */
function heightForSeats() {
  const isBeside = getComputedStyle($("#keypad")).position === "absolute";
  const keys = isBeside ? 0 : $("#keypad").offsetHeight;
  return $(".table").offsetHeight - $(".table .bar").offsetHeight - keys;
}

/** @param {string} name */
function widthOf(name) {
  ruler.font = "bold 100px system-ui, sans-serif";
  return ruler.measureText(name).width / 100;
}
