// The home page: keeps its lists current, and readies this phone for play with no computer.

import { offerEarlierAddresses, receiveGames } from "./carrying.js";
import { $ } from "./common/dom.js";
import { forget, read, write } from "./common/storage.js";
import { keepCurrent } from "./live.js";
import { held } from "./phone/games.js";
import { computerAnswers, keepPocket } from "./phone/offline.js";
import { fetchHousehold } from "./phone/outbox.js";

// A phone that was turned away goes back to its game once it has joined again.
const id = read("rejoin");
forget("rejoin");
if (id) location.replace(held(id)?.base.revision ? `/games/${id}` : `/pocket#${id}`);

// The first time, /pocket is opened by a detour. See `keep_for_links` in web/views/pwa.py.
$("#pocket").addEventListener("click", async (/** @type {Event} */ event) => {
  if (read("kept-for-links") || location.protocol === "https:") return;
  event.preventDefault();
  const takesDetour = (await computerAnswers()) && write("kept-for-links", true);
  location.assign(takesDetour ? "/pocket/keep" : $("#pocket").href);
});

// One button is gold, also once a game has begun or ended on another phone.
new MutationObserver(() => {
  $("#again, #new").classList.toggle("primary", !$(".running"));
}).observe($("#running"), { childList: true, subtree: true });

offerEarlierAddresses();
receiveGames();
fetchHousehold();
keepPocket();
keepCurrent("/lists", ["#running", "#results", "#kept", "#invitation"]);
