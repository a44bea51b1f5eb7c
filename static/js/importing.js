// Shows that a form is on its way: a large file takes a while to send over Wi-Fi.
import { $$ } from "./dom.js";

const SHOW_AFTER = 500;
let timer;

function showWorking(shown) {
  for (const sign of $$("[data-working]")) sign.hidden = !shown;
}

addEventListener("submit", () => {
  timer = setTimeout(showWorking, SHOW_AFTER, true);
});

// Back restores the page as it was left, with the sign showing.
addEventListener("pageshow", () => {
  clearTimeout(timer);
  showWorking(false);
});
