// The choices that take the keys' place once there is a moon. The server previews each.
import { $, $$, say } from "../dom.js";
import { calm } from "./calm.js";
import { here, overtaken, state, waiting } from "./state.js";

let previews = {};

export function showMoon(hand, redraw) {
  const { shooter, sun, jack } = hand;
  const { facts } = state;
  const shot = shooter >= 0;
  if (shot && !previews.shot) calm(".moon");
  $(".pad").classList.toggle("shot", shot);
  if ($("[name=sun]")) $("[name=sun]").checked = sun;

  // With hands waiting the totals are unknown, so every way the rules allow is offered, unpreviewed.
  const known = facts.correcting || (!waiting().length && !overtaken());
  const line = $("#entry [name=line]")?.value ?? "";
  const query = `shooter=${shooter}&sun=${sun || ""}&jack=${jack < 0 ? "" : jack}&line=${line}`;
  const asked = shot && known && query + facts.revision + state.trouble;
  if (previews.asked !== asked || previews.shot !== shot) {
    const mine = (previews = { shot, asked });
    const keep = (ways) => redraw((mine.ways = ways));
    if (asked)
      fetch(`${here}/moon?${query}`)
        .then((reply) => reply.json())
        .then(keep, () => {});
  }

  const ways = !shot ? [] : known ? facts.ways[shooter][+sun] : facts.anyWays;
  const value = facts.moonValues[+sun];
  for (const button of $$(".way")) {
    const { way } = button.dataset;
    const preview = previews.ways?.[way];
    const words =
      way === "add" ? `Add ${value} to the others` : `Take ${value} off ${facts.names[shooter]}`;
    button.hidden = !button.toggleAttribute("data-save", ways.includes(way));
    button.classList.toggle("only", ways.length === 1);
    say($("b", button), button.hidden ? "" : ways.length === 1 ? `${words} · Save` : words);
    say($("span", button), preview?.totals ?? "");
    say($("small", button), preview?.ending ?? "");
    $("small", button).className = preview?.ends ? "ends" : "";
  }
}
