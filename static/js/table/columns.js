// Fits the pad's columns to the phone. Every phone has its own font, so names are measured.
import { $, element } from "../common/dom.js";
import { shortNames } from "../hearts/names.js";

/** In pixels: the pad's padding and its margin of hand numbers, and the smallest text. */
const BESIDE_COLUMNS = 30;
const SMALLEST = 12;
const MOST_LETTERS = 12;
const FEWEST_LETTERS = 3;

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas", {}));
const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** The last fit, since measuring at every key would make the browser lay the page out twice. */
let fit = { table: "", names: [""], width: 0 };

export function forgetColumns() {
  fit.table = "";
}

/**
 * Sizes the columns, and gives their width and the longest forms of the names that fit in them.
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
