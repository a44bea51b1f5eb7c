// The page that asks for the key.
import { $, showIf } from "./common/dom.js";
import { read } from "./common/storage.js";
import { turnAway, waitingIds } from "./phone/games.js";

turnAway($("[name=game]")?.value ?? read("rejoin") ?? waitingIds().at(-1));
showIf("#safe", waitingIds().length > 0);
