// A game's page: the game screen takes the place of the plain boxes.
/** @import { State } from "./table/state.js" */
import { $, $$ } from "./common/dom.js";
import { forget } from "./common/storage.js";
import { adopt, held, noteTable } from "./phone/games.js";
import { keepPocket } from "./phone/offline.js";
import { fetchHousehold } from "./phone/outbox.js";
import { upgradeStorage } from "./phone/upgrade.js";
import { announce, beginCorrection, editDraft } from "./table/actions.js";
import { moveOn } from "./table/draft.js";
import { gameInAddress, setUpScreen, showGame } from "./table/screen.js";

if (!("at" in [] && window.HTMLDialogElement)) {
  throw new Error("This browser keeps the plain boxes.");
}

const given = JSON.parse($("#given").textContent);
const { id } = given.base;
const typed = $$("#boxes [name^=points-]").map(({ value }) =>
  /^\d+$/.test(value) ? +value : null,
);

upgradeStorage();
forget("unanswered"); // see page.js
// Back, or a reload with no computer, may have brought up an older page than the phone knows.
const isFresh = given.base.now > (held(id)?.base.now ?? 0);
if (isFresh) adopt(given.base);

/**
 * Goes on from where the plain page was.
 * @param {State} state
 */
function takeOver(state) {
  state.search = given.search;
  if (!state.sheet.over) noteTable(state.game);
  if (!isFresh) return;
  if (given.correcting) beginCorrection(state, given.correcting.line, given.correcting.ahead);
  if (typed.some(Boolean) && (given.refused || !given.correcting)) {
    editDraft(state, ({ columns }) => {
      const entered = columns.map(({ first }, column) => ({ first, took: typed[column] ?? null }));
      return moveOn({ columns: entered, mark: 0 });
    });
  }
  announce(state, given.notice, given.refused ? "fault" : undefined);
}

function route() {
  const shown = gameInAddress() ?? id;
  if (!held(shown)) adopt(given.base);
  showGame(shown);
}

$("#plain").remove();
if (location.pathname !== `/games/${id}`) history.replaceState(null, "", `/games/${id}`);
setUpScreen();
if ((gameInAddress() ?? id) === id) showGame(id, takeOver);
else route();
addEventListener("hashchange", route);
fetchHousehold();
keepPocket();
