// Words for what has happened to a game, on this phone or on another.
/** @import { Game, Line } from "../hearts/game.js" */
/** @import { Entry } from "../hearts/rules.js" */
import { _, listed, N_, ngettext } from "../common/language.js";
import { reseatedEntry } from "../hearts/game.js";
import { sentenceNames } from "../hearts/names.js";
import { isSun, score, shooterOf } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { verdict } from "../hearts/words.js";

/**
 * What the table should hear of a hand: a moon, or a total that was cut.
 * @param {Game} game @param {Line} line
 */
export function eventOf(game, line) {
  const { entry } = line;
  const { target } = game.rules;
  const names = sentenceNames(game);
  const row = sheetOf(game).rows.find((each) => each.line === line);
  if (!row || entry.kind !== "hand") return "";
  const said = row.halved.map((seat) =>
    _("%(name)s hit %(target)s exactly, and goes to %(total)s!", {
      name: names[seat],
      target,
      total: row.totals[seat],
    }),
  );
  const shooter = shooterOf(entry);
  const shot = isSun(entry, game.rules)
    ? N_("%(name)s shot the sun!")
    : N_("%(name)s shot the moon!");
  if (shooter !== null) said.unshift(_(shot, { name: names[shooter] }));
  return said.join(" ");
}

/**
 * A moon has a look of its own.
 * @param {Line} line
 */
export function toneOf(line) {
  return shooterOf(line.entry) === null ? undefined : "moon";
}

/**
 * How a change moved the totals and the result, if it did.
 * @param {Game} was @param {Game} game
 */
export function whatMoved(was, game) {
  const [old, now] = [sheetOf(was), sheetOf(game)];
  const names = sentenceNames(game);
  const moves = now.played.flatMap((seat) => {
    const oldSeat = was.seating.indexOf(game.seating[seat]);
    const hasMoved = old.played.includes(oldSeat) && old.totals[oldSeat] !== now.totals[seat];
    return hasMoved ? `${names[seat]} ${old.totals[oldSeat]} → ${now.totals[seat]}` : [];
  });
  const said = moves.length > 0 ? [`${moves.join(", ")}.`] : [];
  if (old.over && !now.over) {
    said.push(_("The game is open again."));
  } else if (now.over && verdict(was.names, old.winners) !== verdict(game.names, now.winners)) {
    const winners = { names: listed(now.winners.map((seat) => names[seat])) };
    said.push(
      ngettext("Now %(names)s wins.", "Now %(names)s share the win.", now.winners.length, winners),
    );
  }
  return said.join(" ");
}

/**
 * Whether a line says the same in two states of its game, whatever the order of the seats.
 * @param {Game} was @param {Entry} old @param {Game} game @param {Entry} entry
 */
export function sameEntry(was, old, game, entry) {
  const order = game.seating.map((first) => was.seating.indexOf(first));
  const gist = (/** @type {Entry} */ each) =>
    JSON.stringify(each.kind === "hand" ? [each.points, score(each, game.rules)] : each);
  return gist(reseatedEntry(old, order)) === gist(entry);
}

/**
 * What the table can see of a game. The computer's answer to a phone's own change leaves it as it
 * was, though a line may get another phone's id.
 * @param {Game} game
 */
export function gist(game) {
  const { rows, upcoming, winners, seated } = sheetOf(game);
  const scores = rows.map((row) => seated.map((seat) => row.scores[seat]));
  const turn = [upcoming.number, upcoming.direction, upcoming.dealer];
  return JSON.stringify([scores, turn, winners, Object.entries(game.rules).sort()]);
}
