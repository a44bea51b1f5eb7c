// Draws the end of a game: the winner and the final order.
/** @import { Game } from "../hearts/game.js" */
/** @import { Sheet } from "../hearts/sheet.js" */
/** @import { State } from "./state.js" */

import { isTonight } from "../common/dates.js";
import { $, element, setAttributes, setChildren, setText, showIf } from "../common/dom.js";
import { _, dayInWords, ngettext, ordinal } from "../common/language.js";
import { SET_ASIDE, shownSeats } from "../hearts/game.js";
import { verdict } from "../hearts/words.js";
import { unsentRematch } from "../phone/games.js";

export function clearResult() {
  setChildren($("#result .order"), []);
  setAttributes($("#verdict"), { "data-winner": false });
}

/** @param {State} state */
export function renderResult({ id, game, sheet, colours, latest, search }) {
  const headline = verdict(game.names, sheet.winners);
  setText($("#verdict"), headline);
  setAttributes($("#verdict"), {
    "data-winner": sheet.over,
    class: headline.length > 16 && "long",
  });
  setText($("#occasion"), occasion(game, sheet));
  setText($("#note"), game.note.replace(SET_ASIDE, _(SET_ASIDE)));
  renderOrder(game, sheet, colours);

  const { rematch } = latest.base;
  let next = unsentRematch(id) ? _("Go to the rematch") : _("Rematch");
  if (rematch) next = rematch.over ? _("See the rematch") : _("Join the rematch");
  setText($("#rematch"), next);
  showIf("#rematch", !game.binned);
  showIf("#resume", sheet.called && !game.binned);
  const group = game.group ? `?${new URLSearchParams({ group: game.group })}` : "";
  setAttributes($("#day"), { hidden: !game.day, href: `/days/${game.day}${group}` });
  setText($("#day"), isTonight(game.day) ? _("Tonight") : _("That day"));
  setAttributes($("#home"), { href: search ?? "/" });
  setText($("#home"), search ? _("Past games") : _("Home"));
}

/** @param {Game} game @param {Sheet} sheet */
function occasion(game, sheet) {
  const played = sheet.upcoming.number - 1;
  const uncounted = sheet.rows.filter((row) => row.turn && !row.counted).length;
  const said = [
    game.group,
    sheet.called && _("Ended early"),
    !isTonight(game.day) && dayInWords(game.day),
  ];
  if (uncounted)
    said.push(
      ngettext(
        "%(num)s hand after hand %(last)s not counted",
        "%(num)s hands after hand %(last)s not counted",
        uncounted,
        { last: played },
      ),
    );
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
      element(
        "span",
        { class: "place" },
        seated.includes(seat) ? ordinal(ahead(seat) + 1) : _("gone"),
      ),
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
