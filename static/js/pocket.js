// /pocket: the game screen with no computer. It resumes this phone's running game, or starts one.

import { handOverGames, renderNewHome } from "./carrying.js";
import { dayOf, isTonight } from "./common/dates.js";
import { $, setAttributes, setChildren, setText, showIf } from "./common/dom.js";
import { _ } from "./common/language.js";
import { write } from "./common/storage.js";
import { sheetOf } from "./hearts/sheet.js";
import { gamesInWords } from "./hearts/words.js";
import { household } from "./phone/games.js";
import { isReady, keepPocket } from "./phone/offline.js";
import { computer, fetchHousehold } from "./phone/outbox.js";
import { upgradeStorage } from "./phone/upgrade.js";
import { listedGames, renderPlayedGames, renderWaitingNote } from "./phone/views.js";
import { fillForm, startGame } from "./starting/pocket-form.js";
import { gameInAddress, setUpScreen, showGame } from "./table/screen.js";

/** One from an earlier day may have been finished on another phone, so it is only listed. */
function runningGame() {
  const running = listedGames().find(({ game }) => {
    const playedOn = game.lines.map(({ at }) => at && dayOf(at));
    return !sheetOf(game).over && [game.day, ...playedOn].some((day) => day && isTonight(day));
  });
  return running?.id ?? null;
}

/** The game named after the #, or else the running one. #new or a message shows the form. */
function route() {
  const id = /^#new$|=/.test(location.hash) ? null : (gameInAddress() ?? runningGame());
  showIf("#starting", id === null);
  showGame(id);
  if (id === null) renderStart();
  else setChildren($("#played [data-games]"), []);
  handOverGames();
}

function renderStart() {
  const games = listedGames();
  const running = runningGame();
  document.title = `${_("Hearts")} · Scorekeeper`;
  setAttributes($("#resume-game"), { hidden: !running, href: `#${running}` });
  setAttributes($("#played"), { hidden: games.length === 0, open: !running });
  setText($("#played summary small"), gamesInWords(games.length));
  renderPlayedGames();
  renderWaitingNote();
  renderNewHome();
  fillForm();
}

/** @param {string} otherwise */
function renderReadiness(otherwise) {
  setText(
    $("#readiness"),
    isReady() && !computer.shutOut ? _("This phone is ready. Here is how.") : otherwise,
  );
}

async function start() {
  upgradeStorage();
  setUpScreen();
  $("#new-game").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const id = startGame();
    if (id) location.hash = id;
  });
  $("#join").addEventListener("submit", () => write("rejoin", "new")); // home.js then leads back
  addEventListener("hashchange", route);
  route();
  renderReadiness(_("Getting this phone ready…"));

  // Where the computer answers, a phone's first form gets its names, unless it is being filled in.
  const hadNames = household().players.length > 0;
  await fetchHousehold();
  showIf("#join", computer.shutOut);
  renderNewHome();
  if (!hadNames && !$("[name=player-0]").value) fillForm();
  await keepPocket();
  renderReadiness(
    computer.shutOut
      ? _("Not ready yet: type the key.")
      : _("Not ready yet: open this page once with the computer on."),
  );
}

// In a frame it is only being put in the browser's cache. See phone/offline.js.
if (window === top) start();
