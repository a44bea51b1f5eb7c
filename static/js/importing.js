// The import pages: a file that is too large, a form on its way, and a page that Back has kept.
import { $, $$ } from "./common/dom.js";

const SHOW_AFTER = 500;
let timer = 0;

/** @param {boolean} shown */
function showWorking(shown) {
  for (const sign of $$("[data-working]")) sign.hidden = !shown;
}

// Said before it is sent, since a server or proxy that refuses a body just cuts the connection.
const chooser = $("[type=file]");
chooser?.addEventListener("change", () => {
  const { most, tooLarge } = chooser.dataset;
  chooser.setCustomValidity(chooser.files[0]?.size > Number(most) ? tooLarge : "");
  chooser.reportValidity();
});

addEventListener("submit", () => {
  timer = setTimeout(showWorking, SHOW_AFTER, true);
});

addEventListener("pageshow", ({ persisted }) => {
  clearTimeout(timer);
  showWorking(false);
  if (persisted && !$("[name=text]")?.value) location.reload(); // what it says may be undone
});
