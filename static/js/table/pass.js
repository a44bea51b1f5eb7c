// Draws the pass as a picture of the table from above: small in the bar, and large on a tap.
/** @import { State } from "./state.js" */

import { $, element, setAttributes, setChildren, setText } from "../common/dom.js";
import { _, listed, N_ } from "../common/language.js";
import { sentenceNames, shortNames } from "../hearts/names.js";
import { packFor, receiver } from "../hearts/rules.js";
import { PASSES, withTextSuits } from "../hearts/words.js";

/** How far the seats are from the middle of a picture that is 200 wide. */
const ORBIT = 74;
const ARC_STEPS = 12;

/** @param {State} state */
export function renderPass(state) {
  const { game, sheet } = state;
  const { upcoming: turn, seated } = sheet;
  const names = sentenceNames(game);
  const { out, cardsEach, lowestClub } = packFor(game.rules, seated.length);
  const isHold = turn.direction === "hold";
  setText($("#pass h2"), PASSES[turn.direction][2]);

  const deals =
    out.length > 0
      ? N_("%(name)s deals %(count)s each, without the %(cards)s.")
      : N_("%(name)s deals %(count)s each.");
  const deal = _(deals, { name: names[turn.dealer], count: cardsEach, cards: listed(out) });
  const leads =
    game.rules.lead === "lowest_club"
      ? N_("The %(card)s is played first.")
      : N_("%(name)s plays first.");
  const lead = _(leads, { card: lowestClub, name: names[receiver("left", seated, turn.dealer)] });
  setText($("#pass p"), withTextSuits(`${deal} ${lead}`));

  const passes = seated.map((seat) => {
    const other = names[receiver(turn.direction, seated, seat)];
    return _("%(name)s passes to %(other)s", { name: names[seat], other });
  });
  setAttributes($("#pass svg"), { "aria-label": isHold ? _("Hold: no pass") : passes.join(", ") });
  renderRing($("#pass svg"), state, true);
}

/**
 * The first player sits at the bottom, and the others follow clockwise.
 * @param {Element} picture @param {State} state @param {boolean} isLarge
 */
export function renderRing(picture, { game, sheet, colours }, isLarge) {
  const { upcoming: turn, seated } = sheet;
  const angleOf = (/** @type {number} */ seat) =>
    (2 * Math.PI * seated.indexOf(seat)) / seated.length;
  const radius = isLarge ? 26 : 15;
  const way = { left: 1, right: -1 }[turn.direction];
  const isCrossed = !way && turn.direction !== "hold";
  const felt = { class: isCrossed ? "felt crossed" : "felt", r: isLarge ? 42 : 30 };
  const parts = [element("svg:circle", felt)];
  if (isLarge && !isCrossed) {
    parts.push(element("svg:text", { class: "heart", dy: "0.35em" }, "♥\ufe0e"));
  }
  for (const seat of turn.direction === "hold" ? [] : seated) {
    const to = receiver(turn.direction, seated, seat);
    const share = (2 * Math.PI) / seated.length;
    const path = way
      ? alongRim(angleOf(seat), share, way, radius)
      : overTable(angleOf(seat), angleOf(to), radius);
    const head = isLarge ? 7 : 90 / seated.length;
    parts.push(element("svg:path", { class: "arrow", d: arrow(path, head) }));
  }
  const names = shortNames(game.names, 7);
  for (const seat of seated) {
    const [x, y] = pointAt(angleOf(seat));
    const place = {
      class: `chair colour-${colours[seat]}`,
      transform: `translate(${x} ${y})`,
    };
    const chair = element("svg:g", place, element("svg:circle", { r: radius }));
    if (isLarge) {
      const size = Math.min(13, 64 / [...names[seat]].length);
      chair.append(element("svg:text", { dy: "0.35em", "font-size": size }, names[seat]));
      if (seat === turn.dealer)
        chair.append(element("svg:text", { y: 16, "font-size": 8 }, _("deals")));
    }
    parts.push(chair);
  }
  setAttributes(picture, { viewBox: "-100 -100 200 200" });
  setChildren(picture, parts);
}

/** @param {number} angle */
function pointAt(angle) {
  return [-Math.sin(angle) * ORBIT, Math.cos(angle) * ORBIT].map((each) => Number(each.toFixed(1)));
}

/**
 * The points of an arc from one chair to its neighbour, clear of both.
 * @param {number} from @param {number} share The angle between chairs. @param {number} way
 * @param {number} radius A chair's.
 */
function alongRim(from, share, way, radius) {
  const gap = (radius + 6) / ORBIT;
  const step = (way * (share - 2 * gap)) / ARC_STEPS;
  return Array.from({ length: ARC_STEPS + 1 }, (_each, at) =>
    pointAt(from + way * gap + step * at),
  );
}

/** @param {number} from @param {number} to @param {number} radius A chair's. */
function overTable(from, to, radius) {
  const [[x1, y1], [x2, y2]] = [pointAt(from), pointAt(to)];
  const gap = (radius + 4) / Math.hypot(x2 - x1, y2 - y1);
  return [gap, 1 - gap].map((part) => [x1 + (x2 - x1) * part, y1 + (y2 - y1) * part]);
}

/**
 * A path through the points, with a head at the last.
 * @param {number[][]} points @param {number} size
 */
function arrow(points, size) {
  const [[x1, y1], [x2, y2]] = points.slice(-2);
  const heading = Math.atan2(y2 - y1, x2 - x1);
  const barbs = [-0.6, 0.6].map((turn) => [
    x2 - size * Math.cos(heading + turn),
    y2 - size * Math.sin(heading + turn),
  ]);
  return `M${points.join(" ")}M${barbs[0]} ${x2},${y2} ${barbs[1]}`;
}
