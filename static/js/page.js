// What every page but the table does with a script.
import { $$, stampDay } from "./dom.js";

addEventListener("submit", (event) => stampDay(event.target));

for (const time of $$("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString([], style);
}

if (location.protocol === "https:") import("./away.js");
