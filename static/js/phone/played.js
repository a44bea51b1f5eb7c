// The list of this phone's games, with who has won how many.
/** @import { Game } from "../hearts/game.js" */
import { DAY } from "../common/dates.js";
import { element, setChildren } from "../common/dom.js";
import { nameKey, shortNames } from "../hearts/names.js";
import { sheetOf } from "../hearts/sheet.js";
import { counted, namesOf, verdict } from "../hearts/words.js";
import { playedGames, waitingIds } from "./games.js";

const SPAN = 7 * DAY;

/** Those of the week up to its latest game, which is a weekend or a holiday, and any that wait. */
export function listedGames() {
  const games = playedGames().filter(({ game }) => !game.binned);
  const dayOf = (/** @type {Game} */ game) => Date.parse(game.day ?? "") || 0;
  const latest = Math.max(...games.map(({ game }) => dayOf(game)));
  const waiting = waitingIds();
  return games.filter(({ id, game }) => latest - dayOf(game) < SPAN || waiting.includes(id));
}

/** @param {Game[]} games */
function winsInWords(games) {
  /** @type {Map<string, { name: string, wins: number }>} */
  const tally = new Map();
  for (const game of games) {
    for (const seat of sheetOf(game).winners) {
      const name = game.names[seat];
      tally.set(nameKey(name), { name, wins: (tally.get(nameKey(name))?.wins ?? 0) + 1 });
    }
  }
  const ranked = [...tally.values()].sort((one, other) => other.wins - one.wins);
  return ranked.map(({ name, wins }) => `${name} ${counted(wins, "win")}`).join(", ");
}

/** @param {Element} list */
export function renderPlayedGames(list) {
  const began = (/** @type {Game} */ game) => game.lines[0]?.at ?? Number.MAX_SAFE_INTEGER;
  const games = listedGames().sort((one, other) => began(other.game) - began(one.game));
  const waiting = waitingIds();
  const wins = winsInWords(games.map(({ game }) => game));
  const items = games.map(({ id, game }, at) => {
    const where = waiting.includes(id) ? ", on this phone" : "";
    return gameItem(id, game, `Game ${games.length - at}${where}`);
  });
  setChildren(list, [
    element("p", {}, element("b", {}, wins ? `So far: ${wins}` : "No game is finished yet.")),
    element("ul", { class: "games" }, ...items),
  ]);
}

/** @param {string} id @param {Game} game @param {string} label */
function gameItem(id, game, label) {
  const { over, winners, upcoming, seated, totals } = sheetOf(game);
  const names = shortNames(game.names, 7);
  const scores = seated.map((seat) => {
    const name = element("small", {}, names[seat]);
    return element("span", { class: winners.includes(seat) && "won" }, name, ` ${totals[seat]}`);
  });
  const title = over ? verdict(namesOf(game), winners) : `Hand ${upcoming.number} to play`;
  const link = element(
    "a",
    { class: "game", href: `#${id}`, "data-game": id },
    element("span", { class: "line" }, element("b", {}, title), element("small", {}, label)),
    element("span", { class: "scores crowded" }, ...scores),
  );
  return element("li", {}, link);
}
