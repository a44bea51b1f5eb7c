// Talking to the computer: what waits is sent, game by game, and the game on the screen is polled.
import { read, write } from "../common/storage.js";
import { adopt, currentId, held, markDelivered, waiting, waitingIds } from "./games.js";

const EVERY = 1000;
const PATIENCE = 6000;
/** How much of a revision's end is its ETag. */
const TAG = 10;

/** How things stood at the computer's last answer. `edition` names its release and language. */
export const computer = { away: false, shutOut: false, edition: "" };

/**
 * By game, what the computer said instead of taking it: a `question` for the table, as HTML, or a
 * `fault`, perhaps with the id of the operation that it `refused`.
 * @type {Map<string, { question?: string, fault?: string, refused?: string, status: number }>}
 */
export const troubles = new Map();

/**
 * By game, what the table has chosen, under the key of its question.
 * @type {Map<string, Record<string, unknown>>}
 */
export const answers = new Map();

/** @type {{ watched: () => string | null, heard: () => void }} */
let page = { watched: () => null, heard() {} };
/** For CSRF. It is empty at first: that post is refused, and the answer brings a token. */
let token = "";
let rounds = Promise.resolve();
let timer = 0;
/** @type {AbortController | null} */
let poll = null;

/**
 * From now on, each second, sends what waits and polls the `watched` game. `heard` follows each time.
 * @param {typeof page} wishes
 */
export function keepInTouch(wishes) {
  page = wishes;
  // Back restores a page without asking the server.
  for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, sync);
  return sync();
}

/** One round now, and another in a second. Rounds never overlap, and only a poll is cut short. */
export function sync() {
  poll?.abort("hurried");
  rounds = rounds.then(async () => {
    try {
      await exchange(document.hidden ? null : page.watched());
      page.heard();
    } catch (error) {
      console.error(error);
    }
    clearTimeout(timer);
    const goesOn = (page.watched() && !document.hidden) || waiting().length > 0;
    if (goesOn) timer = setTimeout(sync, EVERY);
  });
  return rounds;
}

/** @param {string | null} watched */
export async function exchange(watched) {
  const ids = waitingIds();
  for (const id of troubles.keys()) {
    if (!ids.includes(id) && id !== watched) troubles.delete(id);
  }
  for (const id of ids) {
    // A game that needs a decision holds up its own rematch, and no other game.
    const follows = waiting(id)[0]?.fields.follows;
    if (!follows || waiting(currentId(follows)).length === 0) await deliver(id);
    if (computer.away || computer.shutOut) return;
  }
  if (watched && !ids.includes(watched)) await pollGame(watched);
}

/**
 * What the computer takes for one game. Hands that an early release left waiting have no sheet,
 * only the line that they come `after`.
 * @param {string} id
 */
export function batchOf(id) {
  const operations = waiting(id);
  const after = read(`after:${id}`);
  const game = { ...held(id)?.base, versions: undefined, last_change: undefined };
  return after ? { id, after, operations } : { id, game, operations };
}

/** The game that has a question open, or else any that has. @param {string | null} [preferred] */
export function gameInQuestion(preferred = null) {
  const ids = [...troubles.keys()].filter((id) => troubles.get(id)?.question);
  return ids.find((id) => id === preferred) ?? ids[0] ?? null;
}

/** Fetches the players and the rules that a new game is offered with no computer. */
export async function fetchHousehold() {
  const reply = await ask("/household");
  if (!reply?.players) return;
  const { players, rules, groups, colours } = reply;
  write("household", { players, rules, groups, colours });
}

/**
 * Only the echo of the last id lets the phone forget any of a game's operations.
 * @param {string} id @returns {Promise<void>}
 */
async function deliver(id) {
  const batch = batchOf(id);
  const answer = answers.get(id);
  if (batch.operations.length === 0) return;
  const reply = await ask("/outbox", { ...batch, choices: answer, sent: Date.now() });
  if (!reply || computer.shutOut) return;
  if (reply.done !== batch.operations.at(-1)?.id) {
    if (answers.get(id) !== answer) return; // the table has chosen again since
    troubles.set(id, reply);
    return;
  }
  // An operation made meanwhile was made on the old base, so it goes with the others again.
  const sentIds = batch.operations.map((operation) => operation.id);
  if (waiting(id).some((operation) => !sentIds.includes(operation.id))) return deliver(id);
  troubles.delete(id);
  answers.delete(id);
  markDelivered(id, batch.operations, reply.base);
}

/** @param {string} id */
async function pollGame(id) {
  const revision = held(id)?.base.revision;
  poll = new AbortController();
  const reply = await ask(
    `/games/${id}/state`,
    null,
    { "If-None-Match": `"${revision?.slice(-TAG)}"` },
    poll,
  );
  if (!reply) return;
  if (reply.fault) troubles.set(id, reply);
  else troubles.delete(id);
  const anotherTabWasQuicker = held(id)?.base.revision !== revision;
  if (reply.base && !anotherTabWasQuicker) adopt(reply.base);
}

/**
 * The computer's answer with its status, or null. A stale CSRF token is renewed on the way.
 * @param {string} address @param {object | null} [posted] @param {Record<string, string>} [headers]
 * @param {AbortController} [control] @returns {Promise<any>}
 */
async function ask(address, posted = null, headers = {}, control = new AbortController()) {
  const giveUp = setTimeout(() => control.abort(), PATIENCE);
  const send = async () => {
    const json = { Accept: "application/json", "Content-Type": "application/json" };
    const reply = await fetch(address, {
      method: posted ? "POST" : "GET",
      body: posted && JSON.stringify(posted),
      headers: { ...headers, ...json, "X-CSRFToken": token },
      cache: "no-store",
      signal: control.signal,
    });
    const edition = reply.headers.get("X-Assets");
    if (!edition) throw new Error("Something other than Scorekeeper answered.");
    const isJson = reply.headers.get("Content-Type")?.includes("json") && reply.status !== 304;
    const body = isJson ? await reply.json() : {};
    Object.assign(computer, { away: false, shutOut: reply.status === 401, edition });
    return { ...body, status: reply.status };
  };
  try {
    const reply = await send();
    if (!reply.token) return reply;
    token = reply.token;
    return await send();
  } catch {
    if (control.signal.reason !== "hurried") computer.away = true;
    return null;
  } finally {
    clearTimeout(giveUp);
  }
}
