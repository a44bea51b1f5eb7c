// The home page: keeps its lists current, and readies this phone for play with no computer.
import { $, setChildren } from "./common/dom.js";
import { forget, read } from "./common/storage.js";
import { held } from "./phone/games.js";
import { keepPocket } from "./phone/keeping.js";
import { fetchHousehold } from "./phone/outbox.js";

const EVERY = 2000;

async function refresh() {
  const reply = await fetch("/lists", { cache: "no-store" });
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const list of ["#running", "#results"]) {
    if ($(list, page)) setChildren($(list), [...$(list, page).childNodes]);
  }
}

async function refreshForEver() {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  if (!document.hidden) await refresh().catch(() => {});
  refreshForEver();
}

// A phone that was turned away goes back to its game once it has joined again.
const id = read("rejoin");
forget("rejoin");
if (id) location.replace(held(id)?.sheet.revision ? `/games/${id}` : `/pocket#${id}`);

fetchHousehold();
keepPocket();
refreshForEver();
