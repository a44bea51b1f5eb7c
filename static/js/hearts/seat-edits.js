// The operations that change who sits where, and who deals.
// scorekeeper/actions/seat_edits.py is the twin of this file.
/** @import { Game, Line } from "./game.js" */
/** @import { Operation } from "./operations.js" */
/** @import { Entry } from "./rules.js" */
/** @import { Sheet } from "./sheet.js" */
import { _ } from "../common/language.js";
import { newLine, Refusal, reseated, reseatedEntry, withLine, withPlayer } from "./game.js";
import { inserted, namedLine, seatOf } from "./line-edits.js";
import { cleanName, nameKey } from "./names.js";
import { passCycle } from "./rules.js";
import { sheetOf } from "./sheet.js";

const MAX_PLAYERS = 8;

/**
 * Where a newcomer can start, by the name that a form gives it.
 * @param {Sheet} sheet @returns {Record<string, number>}
 */
export function totalsOnOffer(sheet) {
  const totals = sheet.seated.map((seat) => sheet.totals[seat]);
  const sum = totals.reduce((all, total) => all + total);
  const average = Math.floor(sum / totals.length + 0.5);
  return { highest: Math.max(...totals), average, lowest: Math.min(...totals) };
}

/**
 * Someone `leaves`, `name` joins, or both. This takes the place of any `line` that it names.
 * @param {Game} game @param {Operation} operation @returns {Game}
 */
export function leaveOrJoin(game, { id, at, fields }) {
  const name = fields.name ? cleanName(fields.name, "name") : "";
  if ((fields.leaves ?? null) === null && !name) {
    throw new Refusal(_("Choose who leaves, or name who joins."));
  }
  const old = fields.line ? namedLine(game, fields.line) : null;
  const sheet = sheetOf(game, old);
  if (!old && sheet.over)
    throw new Refusal(_("The game is over. Start a new game from it instead."));

  let changed = old ? withoutChange(game, old, name) : game;
  const leaves = seatedIn(changed, sheet, fields, "leaves");
  /** @type {Entry} */
  let entry = { kind: "seat-change", leaves, joins: null, total: 0 };
  if (name) ({ changed, entry } = joining(changed, sheet, name, fields));
  if (!old) return inserted(changed, newLine(id, entry, at));
  const lines = [...changed.lines];
  lines.splice(lines.indexOf(namedLine(changed, old.id)) + 1, 0, newLine(id, entry, at));
  return { ...changed, lines };
}

/** @param {Game} game @param {Operation} operation */
export function reorder(game, { fields }) {
  /** @type {number[]} */
  const firsts = fields.seat ?? [];
  const chosen = firsts.map((first, place) => seatOf(game, first, `seat-${place}`));
  const { seated } = sheetOf(game);
  if ([...chosen].sort().join() !== seated.join()) {
    throw new Refusal(_("Give each player exactly one seat."));
  }
  // Those who have left keep their columns.
  const order = game.names.map((_each, seat) => chosen[seated.indexOf(seat)] ?? seat);
  return reseated(game, order);
}

/**
 * Puts the right person in a seat. The seat's scores become theirs.
 * @param {Game} game @param {Operation} operation
 */
export function wrongPlayer(game, { fields }) {
  const seat = seatOf(game, fields.seat, "seat");
  const name = cleanName(fields.name ?? "", "name");
  const other = seatNamed(game, name);
  if (other === seat) return game;
  if (other !== null) {
    throw new Refusal(
      _("%(name)s already has a seat in this game.", { name: game.names[other] }),
      "name",
    );
  }
  return renamed(game, seat, name);
}

/**
 * Sets the pass and dealer of the next hand, which the sender takes to be hand `number`.
 * @param {Game} game @param {Operation} operation @returns {Game}
 */
export function turn(game, { fields }) {
  const { over, upcoming, seated } = sheetOf(game);
  const { number } = upcoming;
  if (over) throw new Refusal(_("The game is over, so there is no next hand."));
  if ((fields.number ?? number) !== number) {
    throw new Refusal(
      _("The next hand is now hand %(number)s. Check, and save again.", { number }),
    );
  }
  if (!passCycle(game.rules.passing, seated.length).includes(fields.direction)) {
    throw new Refusal(_("Choose one of this table’s passes."), "direction");
  }
  const dealer = seatOf(game, fields.dealer, "dealer");
  if (dealer === upcoming.dealer && fields.direction === upcoming.direction) return game;
  const earlier = game.setTurns.filter((each) => each.number < number);
  return { ...game, setTurns: [...earlier, { number, direction: fields.direction, dealer }] };
}

/** @param {Game} game @param {string} name */
function seatNamed(game, name) {
  const seat = game.names.map(nameKey).indexOf(nameKey(name));
  return seat < 0 ? null : seat;
}

/** @param {Game} game @param {number} seat @param {string} name @returns {Game} */
function renamed(game, seat, name) {
  return {
    ...game,
    names: game.names.map((old, each) => (each === seat ? name : old)),
    playerIds: game.playerIds.map((old, each) => (each === seat ? "" : old)),
  };
}

/**
 * Takes off a change that is being corrected. A new name gets its newcomer's column.
 * @param {Game} game @param {Line} old @param {string} name
 */
function withoutChange(game, old, name) {
  if (old.removed || old.entry.kind !== "seat-change") {
    throw new Refusal(_("That change of players was taken off the sheet meanwhile."));
  }
  const { joins } = old.entry;
  const without = withLine(game, { ...old, removed: true });
  const wasNew = joins !== null && !sheetOf(game, old).played.includes(joins);
  return wasNew && name && seatNamed(game, name) === null ? renamed(without, joins, name) : without;
}

/**
 * A newcomer sits on the left of `after`, or else of whoever leaves, or else last.
 * @param {Game} game @param {Sheet} sheet @param {string} name @param {Operation["fields"]} fields
 * @returns {{ changed: Game, entry: Entry }}
 */
function joining(game, sheet, name, fields) {
  const leaves = seatedIn(game, sheet, fields, "leaves");
  const seat = seatNamed(game, name) ?? game.names.length;
  if (seat >= MAX_PLAYERS) {
    throw new Refusal(
      _("A game has room for %(most)s people in all. Start a new one.", { most: MAX_PLAYERS }),
    );
  }
  if (sheet.seated.includes(seat)) {
    throw new Refusal(_("%(name)s is playing already.", { name: game.names[seat] }), "name");
  }
  const comesBack = sheet.played.includes(seat);
  let total = fields.total ?? null;
  if (Number.isNaN(total)) throw new Refusal(_("Give a whole number."), "total");
  if (total !== null && total >= game.rules.target) {
    throw new Refusal(
      _("%(name)s must start below %(target)s.", { name, target: game.rules.target }),
      "total",
    );
  }
  if (total === null && (fields.start || leaves === null)) {
    const offered = totalsOnOffer(sheet);
    total = offered[fields.start] ?? (comesBack ? sheet.totals[seat] : offered.highest);
  }
  /** @type {Entry} */
  const entry = { kind: "seat-change", leaves, joins: seat, total };
  const changed = seat === game.names.length ? withPlayer(game, name) : game;
  const beside = seatedIn(game, sheet, fields, "after") ?? leaves;
  if (beside === null || comesBack) return { changed, entry };
  const order = [...changed.names.keys()].filter((other) => other !== seat);
  order.splice(order.indexOf(beside) + 1, 0, seat);
  return { changed: reseated(changed, order), entry: reseatedEntry(entry, order) };
}

/** @param {Game} game @param {Sheet} sheet @param {Operation["fields"]} fields @param {string} field */
function seatedIn(game, sheet, fields, field) {
  if ((fields[field] ?? null) === null) return null;
  const seat = seatOf(game, fields[field], field);
  if (!sheet.seated.includes(seat)) {
    throw new Refusal(_("%(name)s has left the game.", { name: game.names[seat] }), field);
  }
  return seat;
}
