// The import pages: a file that is too large, a form on its way, and a page that Back has kept.
import { $, $$ } from "./common/dom.js";
import { read, write } from "./common/storage.js";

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

// The links that mend a sheet leave the preview's form unsent, so its group is kept here meanwhile.
const group = $("[name=group]");
const typed = read("import-group");
if (group && typed?.preview === location.pathname) group.value = typed.name;
group?.addEventListener("input", () => {
  write("import-group", { preview: location.pathname, name: group.value });
});

addEventListener("submit", () => {
  timer = setTimeout(showWorking, SHOW_AFTER, true);
});

addEventListener("pageshow", ({ persisted }) => {
  clearTimeout(timer);
  showWorking(false);
  if (persisted && !$("[name=text]")?.value) location.reload(); // what it says may be undone
});
