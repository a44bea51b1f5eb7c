// The home page: keeps its lists current, and readies this phone for play with no computer.

import { forget, read } from "./common/storage.js";
import { keepCurrent } from "./live.js";
import { held } from "./phone/games.js";
import { keepPocket } from "./phone/offline.js";
import { fetchHousehold } from "./phone/outbox.js";

// A phone that was turned away goes back to its game once it has joined again.
const id = read("rejoin");
forget("rejoin");
if (id) location.replace(held(id)?.base.revision ? `/games/${id}` : `/pocket#${id}`);

fetchHousehold();
keepPocket();
keepCurrent("/lists", ["#running", "#results"]);
