// Rewrites, once, what earlier releases left in this phone's storage.
/** @import { Operation } from "../hearts/operations.js" */
import { forget, keysOf, read, write } from "../common/storage.js";
import { newLine, readEntry, writeGame } from "../hearts/game.js";
import { gamesUnderWay, held, waiting } from "./games.js";

/** The rules that those releases lacked, with the values that they played by. */
const ADDED_RULES = { jack_value: 10, no_tricks_value: 5, reset_to: "half", hand_limit: 0 };

/** The old keys go only once all the new ones are safely stored. */
export function upgradeStorage() {
  const oldKeys = ["hand:", "change:", "game:", "draft:", "roster"].flatMap(keysOf);
  if (oldKeys.length === 0) return;
  let stored = true;
  const keep = (/** @type {string} */ key, /** @type {unknown} */ value) => {
    stored = write(key, value) && stored;
  };

  for (const [id, old] of oldValues("game:")) {
    if (waiting(id).length === 0) keep(`sheet:${id}`, baseFrom(old));
  }
  for (const [id, old] of oldValues("hand:").sort(([, one], [, other]) => one.at - other.at)) {
    const posted = new URLSearchParams(old.fields);
    const after = posted.get(
      ["keep", "replace"].includes(`${posted.get("settle")}`) ? "line" : "after",
    );
    if (!read(`after:${id}`)) keep(`after:${id}`, after || "start");
    keep(`operation:${id}:${old.id}`, { id: old.id, at: old.at, ...fromPosted(posted) });
  }
  for (const [id, old] of oldValues("change:")) {
    keep(`operation:${id}:${old.id}`, { id: old.id, at: old.at, ...fromChange(old, id) });
  }
  for (const [id, old] of oldValues("draft:")) {
    const draft = old.mends ? old.aside : old;
    if (!draft?.seats.some((/** @type {any} */ seat) => seat.took !== null)) continue;
    keep(`entering:${id}`, { draft: draftFrom(draft), origin: held(id) });
  }
  const roster = read("roster");
  if (roster) keep("household", householdFrom(roster));

  if (!stored) return;
  for (const key of [...oldKeys, "cached", "visited"]) forget(key);
}

/**
 * Each value under a prefix, with the id of its game.
 * @param {string} prefix @returns {[string, any][]}
 */
function oldValues(prefix) {
  return keysOf(prefix)
    .filter(read)
    .map((key) => [key.split(":")[1], read(key)]);
}

/** @param {any} old */
function baseFrom(old) {
  const lines = old.lines.map((/** @type {any} */ { id, at, entry, removed = false }) => ({
    ...newLine(id, readEntry({ points: entry.by, ...entry }), at ?? null),
    removed,
  }));
  const game = writeGame({
    id: old.id,
    names: old.names,
    playerIds: old.names.map((/** @type {string} */ _name, /** @type {number} */ seat) => {
      return old.player_ids[seat] ?? "";
    }),
    seating: old.seating,
    rules: { ...ADDED_RULES, ...old.rules },
    dealer: old.dealer,
    setTurns: old.turns,
    lines,
    called: Boolean(old.called),
    binned: Boolean(old.binned),
    day: old.day,
    note: "",
    group: null,
  });
  const startedAt = old.started ? new Date(old.started).toJSON() : null;
  return { ...game, started_at: startedAt, rematch: old.next };
}

/**
 * A waiting hand was the fields of the hand form, or of the form that settled a conflict.
 * @param {URLSearchParams} posted @returns {Pick<Operation, "kind" | "fields">}
 */
function fromPosted(posted) {
  if (posted.get("settle") === "keep") return { kind: "compare", fields: {} };
  const seat = (/** @type {string} */ name) => (posted.get(name) ? Number(posted.get(name)) : null);
  const seating = [...(posted.get("seating") ?? "")].map(Number);
  const fields = {
    seating,
    points: seating.map((_each, column) => Number(posted.get(`points-${column}`))),
    queen: seat("queen"),
    jack: seat("jack"),
    no_tricks: posted.getAll("no_tricks").map(Number),
    sun: Boolean(posted.get("sun")),
    moon: posted.get("moon") || null,
  };
  if (posted.get("settle") !== "replace") return { kind: "hand", fields };
  return { kind: "correct", fields: { ...fields, line: posted.get("line") } };
}

/** @param {any} change @param {string} id @returns {Pick<Operation, "kind" | "fields">} */
function fromChange({ kind, line, before, entry }, id) {
  const { follows, seating } = read(`game:${id}`) ?? {};
  if (kind === "start") return { kind, fields: { follows, held: heldBeside(id) } };
  // Its Undo took back the last hand, whatever had come after that.
  if (kind === "undo") return { kind: "remove", fields: { line } };
  if (kind === "put-back") return { kind, fields: { line, how: "both" } };
  return { kind, fields: { ...entry, seating, line, before } };
}

/**
 * The other games on the phone. One begun here was a game of its own, however short.
 * @param {string} id
 */
function heldBeside(id) {
  const others = Object.entries(gamesUnderWay()).filter(([other]) => other !== id);
  const begunHere = (/** @type {string} */ other) => !read(`game:${other}`)?.revision;
  return Object.fromEntries(
    others.map(([other, underWay]) => [other, underWay || begunHere(other)]),
  );
}

/** @param {any} old @returns {import("../table/draft.js").Draft} */
function draftFrom({ seats, mark, sun, earlier }) {
  const columns = seats.map((/** @type {any} */ { first, took, queen, noTrick, jack }) => {
    return { first: Number(first), took, queen, noTrick, jack };
  });
  return { columns, mark, sun, earlier: earlier && draftFrom(earlier) };
}

/** @param {{ names?: string[], rules?: object }} roster */
function householdFrom({ names = [], rules }) {
  const ids = new Map();
  for (const [, game] of oldValues("game:")) {
    for (const [seat, id] of game.player_ids.entries()) ids.set(game.names[seat], id);
  }
  const players = names.map((name) => ({ id: ids.get(name) ?? "", name }));
  return { players, rules: rules ? { ...ADDED_RULES, ...rules } : null };
}
