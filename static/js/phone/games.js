// The games on this phone: each as the computer last gave it, and the operations made on it since.
// While an operation waits, that base is not replaced, so the computer can tell what the table saw.
/** @import { Game, GameJson } from "../hearts/game.js" */
/** @import { Operation } from "../hearts/operations.js" */
/** @import { Rules } from "../hearts/rules.js" */
/** @import { Versions } from "../hearts/undoing.js" */
import { forget, keysOf, newId, read, write } from "../common/storage.js";
import { handsAmong, Refusal, readGame, writeGame } from "../hearts/game.js";
import { nameKey } from "../hearts/names.js";
import { apply } from "../hearts/operations.js";
import { sheetOf } from "../hearts/sheet.js";
import { remember } from "../hearts/undoing.js";

/** @typedef {{ base: GameJson, operations: Operation[] }} Held */
/** @typedef {{ name: string, names: string[], rules: Rules }} Group */
/**
 * @typedef {object} Household
 * @property {{ id: string, name: string }[]} players
 * @property {Rules | null} rules
 * @property {Group[]} groups
 * @property {Record<string, number>} colours By name.
 */

const MOST_RECENT = 30;

/**
 * Oldest first. Each has a key of its own, so that two tabs never overwrite each other's.
 * @param {string} [id] By default, those of every game.
 * @returns {(Operation & { game: string })[]}
 */
export function waiting(id) {
  return keysOf(id ? `operation:${id}:` : "operation:")
    .map((key) => ({ ...read(key), game: key.split(":")[1] }))
    .sort((one, other) => one.at - other.at);
}

/** The games that have operations waiting, oldest first. */
export function waitingIds() {
  return [...new Set(waiting().map((operation) => operation.game))];
}

/**
 * A game begun here may have proved to be one that another phone began, and have that one's id.
 * @param {string} id @returns {string}
 */
export function currentId(id) {
  return read("moved")?.[id] ?? id;
}

/** @param {string} id @returns {Held | null} */
export function held(id) {
  const base = read(`sheet:${id}`);
  return base && { base, operations: waiting(id) };
}

/**
 * An operation that can't be applied is passed over here. The computer will say what is wrong.
 * @param {Held} holding @param {Versions} [versions] The base's, to be brought up to date.
 */
export function gameOf({ base, operations }, versions) {
  let game = readGame(base);
  for (const operation of operations) {
    try {
      const before = game;
      game = apply(game, operation);
      if (versions && game !== before) remember(versions, operation, before, game);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return game;
}

/** @param {string} kind @param {Operation["fields"]} [fields] @returns {Operation} */
export function newOperation(kind, fields = {}) {
  const last = waiting().at(-1)?.at ?? 0; // a clock that is put back must not reorder them
  return { id: newId(), kind, at: Math.max(Date.now(), last + 1), fields };
}

/**
 * @param {string} id @param {Held} origin What it was made on, unless others wait already.
 * @param {Operation} operation
 */
export function enqueue(id, origin, operation) {
  const isFirst = waiting(id).length === 0;
  if (isFirst) write(`sheet:${id}`, origin.base);
  for (const each of isFirst ? [...origin.operations, operation] : [operation]) {
    write(`operation:${id}:${each.id}`, each, `sheet:${id}`);
  }
  notePlayed(id);
}

/**
 * Takes a game with what waits on it from another address, and gives whether it did. It can't while
 * other changes to that game wait here.
 * @param {{ id: string, game?: GameJson, after?: string, operations: Operation[] }} batch
 */
export function takeOver({ id, game, after, operations }) {
  const ids = operations.map((operation) => operation.id);
  if (waiting(id).some((operation) => !ids.includes(operation.id))) return false;
  write(game ? `sheet:${id}` : `after:${id}`, game ?? after);
  for (const each of operations) write(`operation:${id}:${each.id}`, each, `sheet:${id}`);
  notePlayed(id);
  return true;
}

/**
 * Takes the computer's word for a game, unless operations on it wait. If that doesn't descend from
 * what the phone has, as after a restore, the phone's own stays and is sent to be compared.
 * @param {GameJson} given
 */
export function adopt(given) {
  const old = held(given.id);
  if (old?.operations.length) return;
  const descends = old?.base.revision && given.revision.startsWith(old.base.revision);
  if (old && !descends) enqueue(given.id, old, newOperation("compare"));
  else write(`sheet:${given.id}`, given);
}

/**
 * The computer has taken these operations, and made this game of them.
 * @param {string} id @param {Operation[]} operations @param {GameJson} given
 */
export function markDelivered(id, operations, given) {
  if (given.id === id || waiting(given.id).length === 0) write(`sheet:${given.id}`, given);
  for (const operation of operations) leaveOut(id, operation.id);
  forget(`after:${id}`);
  if (given.id === id) return;
  // After a restore it can move again, even back to an id that it had before.
  const moves = Object.entries({ ...read("moved"), [id]: id, [given.id]: id });
  write("moved", Object.fromEntries(moves.map(([old, now]) => [old, now === id ? given.id : now])));
  // A half-entered hand goes along, unless its numbers would then stand under other names.
  const firstSeats = (/** @type {GameJson} */ { players, seating }) =>
    players
      .map(
        (/** @type {string} */ name, /** @type {number} */ seat) => seating[seat] + nameKey(name),
      )
      .sort()
      .join();
  const entering = read(`entering:${id}`);
  if (entering?.origin && firstSeats(entering.origin.base) === firstSeats(given)) {
    write(`entering:${given.id}`, entering);
  }
  forgetGame(id);
}

/** @param {string} id @param {string} operationId */
export function leaveOut(id, operationId) {
  forget(`operation:${id}:${operationId}`);
}

/**
 * Begins a game on this phone, and gives its id.
 * @param {Pick<Game, "names" | "playerIds" | "rules" | "dealer" | "lines" | "day" | "group">} table
 * @param {string} [follows] The game that it is the rematch of.
 */
export function begin(table, follows) {
  const start = newOperation("start", { follows, held: gamesUnderWay() });
  const seating = [...table.names.keys()];
  const unplayed = { seating, setTurns: [], called: false, binned: false, note: "" };
  const game = { ...table, ...unplayed, id: start.id };
  enqueue(start.id, { base: writeGame(game), operations: [] }, start);
  noteTable(game);
  return start.id;
}

/** For each game here, whether it has gone too far for a new one to be the same one begun again. */
export function gamesUnderWay() {
  const entries = gamesAmong(heldIds()).map(({ id, game }) => [
    id,
    sheetOf(game).over || handsAmong(game.lines).length >= 2,
  ]);
  return Object.fromEntries(entries);
}

/**
 * The rematch that this phone has begun and not yet sent.
 * @param {string} id
 */
export function unsentRematch(id) {
  const starts = waiting().filter((operation) => operation.kind === "start");
  return starts.find(({ fields }) => fields.follows && currentId(fields.follows) === id)?.game;
}

/** The games that this phone has played or followed, latest first. */
export function playedGames() {
  const ids = new Set([...recentIds(), ...waitingIds()]);
  return gamesAmong([...ids]);
}

/** @param {string} id */
export function notePlayed(id) {
  write("recent", [...new Set([id, ...recentIds()])].slice(0, MOST_RECENT));
}

/**
 * Forgets the games that have nothing waiting, but for those named.
 * @param {string[]} wanted
 */
export function keepOnly(wanted) {
  const kept = [...wanted, ...waitingIds()];
  for (const id of heldIds()) if (!kept.includes(id)) forgetGame(id);
}

/** @returns {string[]} */
export function recentIds() {
  return (read("recent") ?? []).map(currentId);
}

/**
 * The players, the rules and the groups that a new game is offered, as this phone last saw them.
 * @returns {Household}
 */
export function household() {
  return { players: [], rules: null, groups: [], colours: {}, ...read("household") };
}

/** @param {Game} game */
export function noteTable(game) {
  const seated = game.names.map((name, seat) => ({ id: game.playerIds[seat], name }));
  const isSeated = (/** @type {Household["players"][0]} */ player) =>
    seated.some(
      ({ id, name }) => (id && id === player.id) || nameKey(name) === nameKey(player.name),
    );
  const others = household().players.filter((player) => !isSeated(player));
  const players = [...seated, ...others];
  write("household", { ...household(), players, rules: game.rules, groups: groupsAfter(game) });
}

/** Its group now has its rules, and its players first. @param {Game} game */
function groupsAfter({ group, names, rules }) {
  const { groups } = household();
  if (!group) return groups;
  const old = groups.find(({ name }) => nameKey(name) === nameKey(group));
  const played = {
    name: old?.name ?? group,
    names: [...new Set([...names, ...(old?.names ?? [])])],
    rules,
  };
  return old ? groups.map((each) => (each === old ? played : each)) : [...groups, played];
}

/**
 * A phone that is turned away keeps only what it needs to go on, and to return to its game.
 * @param {string} id
 */
export function turnAway(id) {
  keepOnly([id]);
  forget("household");
  if (held(id)) write("rejoin", id);
}

function heldIds() {
  return keysOf("sheet:").map((key) => key.slice("sheet:".length));
}

/** @param {string[]} ids */
function gamesAmong(ids) {
  return ids.flatMap((id) => {
    const holding = held(id);
    return holding ? [{ id, game: gameOf(holding) }] : [];
  });
}

/** @param {string} id */
export function forgetGame(id) {
  for (const operation of waiting(id)) leaveOut(id, operation.id);
  for (const part of ["sheet", "after", "entering", "correcting"]) forget(`${part}:${id}`);
}
