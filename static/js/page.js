// What every page but the game screen does with a script.

import { dayOf } from "./common/dates.js";
import { $, $$, element } from "./common/dom.js";
import { timeInWords } from "./common/language.js";
import { forget, isFleeting, newId, read, write } from "./common/storage.js";
import { checkLinks, withComputer } from "./phone/offline.js";
import { keepInTouch } from "./phone/outbox.js";
import { upgradeStorage } from "./phone/upgrade.js";
import { renderWaitingNote } from "./phone/views.js";

const SENT_REMEMBERED = 40;

/** @param {SubmitEvent} event */
function sendForm(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
  const day = $("[type=hidden][name=day]", form);
  const id = form.submission?.value;
  if (day) day.value = dayOf();
  withComputer(() => {
    const pressed = form.appendChild(element("input", { type: "hidden", name, value }));
    if (id) {
      write("sent", [id, ...(read("sent") ?? [])].slice(0, SENT_REMEMBERED));
      write("unanswered", id);
    }
    form.submit();
    pressed.remove();
  });
}

/**
 * A form that was answered is a new intention when Back shows it again, so it gets a new id. One
 * that ended on the browser's error page keeps its own, and is a retry.
 * @param {PageTransitionEvent} event
 */
function renewSubmissions({ persisted }) {
  const boxes = $$("[name=submission]");
  const sent = read("sent") ?? [];
  const unanswered = read("unanswered");
  for (const box of boxes) {
    if (persisted && isFleeting("sent")) box.value = newId();
    // Not a random id: if this send is lost too, Back must arrive at the same one again.
    while (sent.includes(box.value) && box.value !== unanswered) box.value += "x";
  }
  if (!boxes.some(({ value }) => value === unanswered)) forget("unanswered");
}

for (const time of $$("time")) time.textContent = timeInWords(time.dateTime);
$("#print")?.addEventListener("click", () => print());

upgradeStorage();
checkLinks();
addEventListener("submit", sendForm);
addEventListener("pageshow", renewSubmissions);
renderWaitingNote();
keepInTouch({ watched: () => null, heard: renderWaitingNote });
document.documentElement.classList.add("has-script");
