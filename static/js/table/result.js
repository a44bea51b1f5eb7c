// Draws the end of a game: the winner and the final order.
/** @import { Game } from "../hearts/game.js" */
/** @import { Sheet } from "../hearts/sheet.js" */
/** @import { State } from "./state.js" */
import { dayInWords, isTonight } from "../common/dates.js";
import { $, element, setAttributes, setChildren, setText, showIf } from "../common/dom.js";
import { shownSeats } from "../hearts/game.js";
import { counted, verdict } from "../hearts/words.js";
import { unsentRematch } from "../phone/games.js";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

export function clearResult() {
  setChildren($("#result .order"), []);
  setAttributes($("#verdict"), { "data-winner": false });
}

/** @param {State} state */
export function renderResult({ id, game, sheet, colours, latest, search }) {
  const headline = sheet.over ? verdict(game.names, sheet.winners) : "Unfinished";
  setText($("#verdict"), headline);
  setAttributes($("#verdict"), {
    "data-winner": sheet.over,
    class: headline.length > 16 && "long",
  });
  setText($("#occasion"), occasion(game, sheet));
  setText($("#note"), game.note);
  renderOrder(game, sheet, colours);

  const { rematch } = latest.base;
  let next = unsentRematch(id) ? "Go to the rematch" : "Rematch";
  if (rematch) next = rematch.over ? "See the rematch" : "Join the rematch";
  setText($("#rematch"), next);
  showIf("#rematch", !game.binned);
  showIf("#resume", sheet.called && !game.binned);
  const group = game.group ? `?${new URLSearchParams({ group: game.group })}` : "";
  setAttributes($("#day"), { hidden: !game.day, href: `/days/${game.day}${group}` });
  setText($("#day"), isTonight(game.day) ? "Tonight" : "That day");
  setAttributes($("#home"), { href: search ?? "/" });
  setText($("#home"), search ? "Past games" : "Home");
}

/** @param {Game} game @param {Sheet} sheet */
function occasion(game, sheet) {
  const played = sheet.upcoming.number - 1;
  const uncounted = sheet.rows.filter((row) => row.turn && !row.counted).length;
  const said = [
    game.group,
    sheet.called && "Ended early",
    !isTonight(game.day) && dayInWords(game.day),
  ];
  if (uncounted) said.push(`${counted(uncounted, "hand")} after hand ${played} not counted`);
  return said.filter(Boolean).join(" · ");
}

/** @param {Game} game @param {Sheet} sheet @param {number[]} colours */
function renderOrder(game, { played, seated, totals, winners }, colours) {
  const ahead = (/** @type {number} */ seat) =>
    seated.filter((other) => !seated.includes(seat) || totals[other] < totals[seat]).length;
  const order = [...played].sort((one, other) => ahead(one) - ahead(other));
  const items = order.map((seat) =>
    element(
      "li",
      { class: `colour-${colours[seat]}${winners.includes(seat) ? " won" : ""}` },
      element("span", { class: "place" }, seated.includes(seat) ? PLACES[ahead(seat)] : "gone"),
      element(
        "span",
        { class: "name", "data-name": shownSeats(game).indexOf(seat) },
        game.names[seat],
      ),
      element("b", { "data-total": shownSeats(game).indexOf(seat) }, `${totals[seat]}`),
    ),
  );
  setChildren($("#result .order"), items);
}
