// Carrying what waits on a phone to the computer's new address.
//
// A browser keeps each address's storage apart, so the phone goes to and fro, with its messages
// after the # of each address, which is never sent to a server:
//   1. The new home page opens /pocket at the old address, from the browser's cache.
//   2. On a tap, that goes back with all that waits.
//   3. The home page stores and sends it, and returns with the ids of the games that it took.
//   4. The old page forgets those games, and goes to the new address for good.
// A random `pass` goes along, so that no other link can put games in or have them forgotten.

import { openDialog } from "./common/dialog.js";
import { $, $$, setAttributes, setText, showIf } from "./common/dom.js";
import { _ } from "./common/language.js";
import { isFleeting, newId, read, write } from "./common/storage.js";
import { gamesInWords } from "./hearts/words.js";
import { forgetGame, takeOver, waitingIds } from "./phone/games.js";
import { batchOf, computer, sync } from "./phone/outbox.js";

/** @typedef {{ origin: string, pass: string }} Home */

/** @param {string} address @param {Record<string, string>} message */
function withMessage(address, message) {
  return `${address}#${new URLSearchParams(message)}`;
}

/** The message in this page's address, which is then tidied away. */
function takeMessage() {
  if (!location.hash.includes("=")) return {};
  const message = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, "", location.pathname);
  return message;
}

/** At the new address: step 1. An offer on the home page goes once it is taken or turned down. */
export function offerEarlierAddresses() {
  if (!read("pass")) write("pass", newId() + newId());
  const message = { home: location.origin, pass: read("pass") };
  for (const offer of $$("[data-earlier]")) {
    const { earlier } = offer.dataset;
    const dismiss = $("button", offer);
    $("a", offer).href = withMessage(`${earlier}/pocket`, message);
    offer.hidden = Boolean(dismiss && read(`looked:${earlier}`));
    dismiss?.addEventListener("click", () => {
      write(`looked:${earlier}`, true);
      offer.hidden = true;
    });
  }
}

/** At the new address: step 3, and the news once step 4 is done. */
export async function receiveGames() {
  const { pass, from, games, arrived } = takeMessage();
  if (!pass || pass !== read("pass")) return;
  if (games) {
    await sync();
    const taken = JSON.parse(games)
      .filter(takeOver)
      .map((/** @type {{ id: string }} */ batch) => batch.id);
    await sync();
    const safe = taken.filter((/** @type {string} */ id) => !isFleeting(`operation:${id}`));
    write(`looked:${from}`, true);
    location.replace(withMessage(`${from}/pocket`, { pass, taken: safe.join() }));
  } else {
    const count = Number(arrived);
    const some = _("Fetched from the old address: %(games)s.", { games: gamesInWords(count) });
    const news = count ? some : _("Nothing was waiting at the old address.");
    setText($("#fetched"), `${news} ${_("Bookmark this address in its place.")}`);
    showIf("#fetched", true);
  }
}

/** At the old address: steps 2 and 4. */
export function handOverGames() {
  const { home, pass, taken } = takeMessage();
  const known = read("new-home");
  if (home && /^https?:\/\/[\w.:[\]-]+$/.test(home)) {
    const games = waitingIds().length;
    openDialog("carry", { games, waiting: gamesInWords(games), host: new URL(home).host });
    $("#carry").addEventListener("click", () => goTo({ origin: home, pass }));
  } else if (taken !== undefined && pass && pass === known?.pass) {
    const ids = waitingIds().filter((id) => taken.split(",").includes(id));
    for (const id of ids) forgetGame(id);
    location.replace(withMessage(`${known.origin}/`, { pass, arrived: `${ids.length}` }));
  }
}

/** At the old address, afterwards: where Scorekeeper is now, unless it has come back. */
export function renderNewHome() {
  const home = read("new-home");
  const note = $("#new-home");
  setAttributes(note, { hidden: !(home && computer.away) });
  if (!home) return;
  const waits = waitingIds().length > 0;
  const moved = _("Scorekeeper has moved to %(address)s.", { address: new URL(home.origin).host });
  setText($("span", note), waits ? moved : `${moved} ${_("This phone’s games are there.")}`);
  setText($("button", note), waits ? _("Send the games there") : _("Go there"));
  $("button", note).onclick = () => (waits ? goTo(home) : location.assign(home.origin));
}

/** @param {Home} home */
function goTo(home) {
  write("new-home", home);
  const games = JSON.stringify(waitingIds().map(batchOf));
  location.replace(withMessage(`${home.origin}/`, { pass: home.pass, from: origin, games }));
}
