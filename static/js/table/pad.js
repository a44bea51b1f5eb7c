// Draws the pad: the hands, and under them each player's name, total and box.
/** @import { Fit } from "./fit.js" */
/** @import { Preview } from "./keys.js" */
/** @import { State } from "./state.js" */

import { $, $$, element, setChildren } from "../common/dom.js";
import { _, N_ } from "../common/language.js";
import { shownSeats } from "../hearts/game.js";
import { sentenceNames } from "../hearts/names.js";
import { HAND_POINTS, receiver } from "../hearts/rules.js";
import { signed } from "../hearts/words.js";
import { fitSeats } from "./fit.js";
import { clearHands, JACK, QUEEN, renderHands } from "./hands.js";
import { obstacle, placeOf } from "./state.js";

export function clearPad() {
  setChildren($("#seats"), []);
  clearHands();
}

/** @param {State} state @param {Preview | null} preview Null on the whole sheet. */
export function renderPad(state, preview) {
  const { game } = state;
  const { seated, totals } = placeOf(state);
  const seats = preview ? seated : shownSeats(game);
  const fit = fitSeats(game, seats, Boolean(preview));
  renderHands(state, seats, !preview);
  const heads = seats.map((seat) => element("b", { class: colour(state, seat) }, fit.heads[seat]));
  setChildren($("#heads"), [element("span", {}), ...heads]);

  const cells = seats.map((seat) => {
    const cell = element("div", { class: colour(state, seat), "data-pick": seat });
    cell.append(...nameAndTotal(state, seat, fit, preview));
    if (preview) cell.append(box(state, seat, fit, preview));
    if (preview && game.rules.jack) cell.append(jackButton(state, seat));
    return cell;
  });
  setChildren($("#seats"), cells);
  const digits = Math.max(2, ...seats.map((seat) => `${totals[seat]}`.length));
  $("#seats").style.setProperty("--digits", digits);

  if (!preview) return;
  const { hand } = preview;
  for (const radio of $$(".jack input")) radio.checked = Number(radio.value) === hand.jack;
  const isDue = hand.whole && hand.jack === null && Boolean(obstacle(state, hand));
  $("#seats").classList.toggle("jack-due", isDue);
}

/** @param {State} state @param {number} seat */
function colour({ colours }, seat) {
  return `colour-${colours[seat]}`;
}

/** @param {State} state @param {number} seat @param {Fit} fit @param {Preview | null} preview */
function nameAndTotal(state, seat, fit, preview) {
  const { game, sheet, entering } = state;
  const { turn, totals, seated } = placeOf(state);
  const number = shownSeats(game).indexOf(seat);
  const name = element("b", { "data-name": number }, fit.names[seat]);
  if (!seated.includes(seat) && !sheet.played.includes(seat)) return [name];

  const behind = totals[seat] - Math.min(...seated.map((each) => totals[each]));
  const isNear = behind > 0 && game.rules.target - totals[seat] <= HAND_POINTS;
  const total = element("b", { "data-total": number, class: isNear && "near" }, `${totals[seat]}`);

  let [tone, words] = [
    "behind",
    fit.saysBehind ? _("%(points)s behind", { points: behind }) : `+${behind}`,
  ];
  if (behind === 0)
    [tone, words] = ["lowest", sheet.over && !entering.line ? _("wins") : _("lowest")];
  if (seated.every((each) => totals[each] === totals[seat])) words = "";
  if (!seated.includes(seat)) [tone, words] = ["gone", _("gone")];
  if (preview && preview.hand.shooter !== null) {
    const after = preview.chosen?.totals[seated.indexOf(seat)];
    [tone, words] = ["moved", after === undefined ? "" : `→ ${after}`];
  }
  const notes = element("p", {}, element("small", { class: tone }, words));
  const deals = preview && !entering.line && seat === turn.dealer;
  if (deals) notes.prepend(element("i", { class: "deals" }, _("deals")), " ");
  return [name, total, notes];
}

/**
 * What a player took. For a moon it is what they would score, so that the column adds up, or the
 * total that each way gives while that is still to be chosen. An empty box says who gets their cards.
 * @param {State} state @param {number} seat @param {Fit} fit @param {Preview} preview
 */
function box(state, seat, fit, { hand, outcomes, chosen }) {
  const { game, entering } = state;
  const { turn, seated } = placeOf(state);
  const column = seated.indexOf(seat);
  const points = hand.points[column];
  const names = sentenceNames(game);
  const to = entering.line ? seat : receiver(turn.direction, seated, seat);

  let label =
    points === null ? names[seat] : _("%(name)s took %(points)s", { name: names[seat], points });
  let number = `${points ?? ""}`;
  if (hand.shooter !== null && chosen) number = signed(chosen.scores[column]);
  let mark = column === hand.queen ? QUEEN : "";
  if (hand.noTricks.includes(column)) mark = _("no trick");
  if (column === hand.shooter) mark = hand.sun ? "☼" : "☾";
  let words = "";
  if (outcomes.length > 1 && !chosen) {
    const [added, subtracted] = outcomes.map(({ totals }) => totals[column]);
    words = `${added} ${mark}\n${_("or %(total)s", { total: subtracted })}`;
    [number, mark] = ["", ""];
  } else if (points === null && to !== seat) {
    const passes = fit.isRoomy ? N_("passes to %(name)s") : N_("to %(name)s");
    words = _(passes, { name: `\n${fit.narrow[to]}` }).replace(" \n", "\n");
    label = _("%(name)s passes to %(other)s", { name: names[seat], other: names[to] });
  }

  const tones = [hand.took[column] !== points && "implied", column === hand.shooter && "shot"];
  const attributes = {
    type: "button",
    class: tones.filter(Boolean).join(" "),
    "data-seat": shownSeats(game).indexOf(seat),
    "aria-pressed": `${column === entering.draft.mark}`,
    "aria-label": label,
  };
  const parts = [element("b", {}, number), element("i", {}, mark), element("span", {}, words)];
  return element("button", attributes, ...parts);
}

/** @param {State} state @param {number} seat */
function jackButton(state, seat) {
  const radio = element("input", {
    type: "radio",
    name: "jack",
    value: placeOf(state).seated.indexOf(seat),
    "aria-label": _("%(name)s took the jack of diamonds", {
      name: sentenceNames(state.game)[seat],
    }),
  });
  return element(
    "label",
    { class: "jack" },
    radio,
    element("span", { "aria-hidden": "true" }, JACK),
  );
}
