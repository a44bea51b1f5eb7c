// Words for what has happened to a game, on this phone or on another.
/** @import { Game, Line } from "../hearts/game.js" */
/** @import { Entry } from "../hearts/rules.js" */
import { handsAmong, lineOf, numberOf, reseatedEntry, startingLines } from "../hearts/game.js";
import { isHand, isSun, score, shooterOf } from "../hearts/rules.js";
import { sheetOf } from "../hearts/sheet.js";
import { describe, listed, nameKey, sentenceNames, verdict } from "../hearts/words.js";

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
  const said = row.halved.map(
    (seat) => `${names[seat]} hit ${target} exactly, and goes to ${row.totals[seat]}!`,
  );
  const shooter = shooterOf(entry);
  if (shooter !== null)
    said.unshift(`${names[shooter]} shot the ${isSun(entry, game.rules) ? "sun" : "moon"}!`);
  return said.join(" ");
}

/**
 * What Undo or Put back acts on, in few enough letters for its button.
 * @param {Game} game @param {string} id A line's, or that of the early end.
 */
export function briefly(game, id) {
  const line = lineOf(game, id);
  if (!line) return "the end";
  if (isHand(line.entry)) return `hand ${numberOf(game, line)}`;
  return line.entry.kind === "adjustment" ? "points" : "players";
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
    said.push("The game is open again.");
  } else if (now.over && verdict(was.names, old.winners) !== verdict(game.names, now.winners)) {
    said.push(`Now ${verdict(names, now.winners)}.`);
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
 * What another phone has done to a game: the hands that it `added` at the end, and all else as
 * `text`. What it has `takenBack` can be put back, unless a hand has followed.
 * @param {Game} was @param {Game} game
 */
export function newsOf(was, game) {
  const changes = lineChanges(was, game);
  const done = [
    phrase("took back", was, changes.takenBack),
    phrase("put back", game, changes.putBack),
    phrase("corrected", game, changes.corrected),
    phrase("put in", game, changes.putIn),
    phrase("noted", game, changes.noted),
  ].filter(Boolean);
  done.push(...otherChanges(was, game, done.length > 0));
  if (done.length > 0 && changes.added.length > 0) done.push(phrase("saved", game, changes.added));
  const text = done.length > 0 ? `Another phone ${listed(done)}. ${whatMoved(was, game)}` : "";
  const takenBack = changes.added.length > 0 ? [] : changes.takenBack.map((line) => line.id);
  return { text: text.trim(), added: changes.added, takenBack: takenBack.reverse() };
}

/** @param {Game} was @param {Game} game */
function lineChanges(was, game) {
  /** @type {Record<string, Line[]>} */
  const changes = { takenBack: [], putBack: [], corrected: [], putIn: [], noted: [], added: [] };
  // A line that both phones entered has the other's id now, and is no news.
  const ownLines = was.lines.filter((line) => !lineOf(game, line.id));
  for (const [at, line] of game.lines.entries()) {
    const old = lineOf(was, line.id);
    if (old && old.removed !== line.removed) {
      if (line.removed) changes.takenBack.push(old);
      else changes.putBack.push(line);
    } else if (old) {
      if (!sameEntry(was, old.entry, game, line.entry)) changes.corrected.push(line);
    } else if (
      line.removed ||
      ownLines.some((own) => sameEntry(was, own.entry, game, line.entry))
    ) {
      // Nothing that this phone shows has changed.
    } else if (lineOf(game, changes.takenBack.at(-1)?.id)?.replaced && isHand(line.entry)) {
      changes.takenBack.pop();
      changes.corrected.push(line);
    } else if (line.entry.kind !== "hand") {
      changes.noted.push(line);
    } else {
      const isForgotten = handsAmong(game.lines.slice(at)).some((later) => lineOf(was, later.id));
      changes[isForgotten ? "putIn" : "added"].push(line);
    }
  }
  return changes;
}

/** @param {string} verb @param {Game} game @param {Line[]} lines */
function phrase(verb, game, lines) {
  const isPlainHand = (/** @type {Line} */ { entry }) =>
    isHand(entry) && entry.kind !== "adjustment";
  const numbers = lines.filter(isPlainHand).map((line) => `${numberOf(game, line)}`);
  const things = numbers.length > 0 ? [`${numbers[1] ? "hands" : "hand"} ${listed(numbers)}`] : [];
  for (const line of lines.filter((each) => !isPlainHand(each))) {
    const isStart = startingLines(game).includes(line);
    things.push(isStart ? "the starting totals" : `“${describe(game, line.entry)}”`);
  }
  return things.length > 0 ? `${verb} ${listed([...new Set(things)])}` : "";
}

/**
 * Seats and turns also move with lines, and then need no words of their own.
 * @param {Game} was @param {Game} game @param {boolean} linesChanged
 */
function otherChanges(was, game, linesChanged) {
  const done = [];
  const rules = (/** @type {Game} */ each) => Object.entries(each.rules).sort().join();
  const turn = (/** @type {Game} */ each) =>
    each.setTurns.map(({ number, direction, dealer }) => [number, direction, dealer]).join();
  if (rules(was) !== rules(game)) done.push("changed the rules");
  if (was.called !== game.called) done.push(game.called ? "ended the game" : "reopened the game");
  if (linesChanged) return done;
  const hasMoved = (/** @type {string} */ name, /** @type {number} */ seat) =>
    nameKey(name) !== nameKey(game.names[seat] ?? "") &&
    !(was.playerIds[seat] && was.playerIds[seat] === game.playerIds[seat]);
  if (was.names.some(hasMoved)) {
    done.push(`changed the seats to ${sentenceNames(game).join(", ")}`);
  } else if (turn(was) !== turn(game)) {
    done.push("set the pass and dealer");
  }
  return done;
}
