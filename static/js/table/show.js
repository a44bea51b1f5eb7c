// Draws the draft and the waiting hands over the page that the server rendered.
import { $, $$, say } from "../dom.js";
import { canBe, read } from "./draft.js";
import { here, nextPlace, overtaken, state, waiting } from "./state.js";

const calmUntil = {};

/** What has just appeared under a finger ignores taps for 400 ms. */
export const calm = (selector) => (calmUntil[selector] = performance.now() + 400);
export const isCalm = (target) =>
  Object.keys(calmUntil).some((each) => target.closest(each) && performance.now() < calmUntil[each]);

/** Why the draft cannot be saved yet, if it can't. */
export function obstacle(hand) {
  const { names, needsJack } = state.facts;
  if (hand.fault) return hand.fault;
  if (!hand.whole) return `Still to enter: ${names.filter((_, at) => hand.points[at] === null).join(", ")}`;
  return needsJack && hand.jack < 0 ? "Who took the jack?" : "";
}

export function show() {
  if ($("#entry")) {
    const hand = read(state.draft);
    if (!state.facts.correcting && !state.facts.verdict) showTurn();
    showSeats(hand);
    showKeys(hand);
    showMoon(hand);
  }
  showTrouble();
}

/** While hands wait, the pass and the deal go on round without the server. */
function showTurn() {
  const { number, passes, dealer, receivers: names } = state.facts;
  const ahead = nextPlace().number - number;
  const [title, receivers] = passes[ahead % passes.length];
  say($("#turn small"), `Hand ${number + ahead}`);
  say($("#turn span"), title);
  $$(".seat").forEach((seat, at) => {
    say($(".to", seat), receivers ? `to ${names[receivers[at]]}` : "");
    $(".deals", seat).hidden = at !== (dealer + ahead) % names.length;
  });
}

function showSeats({ points, shooter, queen, jack, sun }) {
  const { seats, mark } = state.draft;
  $(".seats").classList.toggle("begun", points.some((took) => took !== null));
  $$(".seat").forEach((seat, at) => {
    const took = $(".took", seat);
    say(took, `${points[at] ?? ""}`);
    took.dataset.mark = at === shooter ? (sun ? "sun" : "moon") : at === queen ? "Q♠\ufe0e" : "";
    took.classList.toggle("implied", seats[at].took === null && points[at] !== null);
    $("button", seat).setAttribute("aria-pressed", at === (shooter < 0 ? mark : shooter));
    const tick = $("[name=no_tricks]", seat);
    seat.classList.toggle("offers", Boolean(tick) && points[at] === 0 && at !== jack && shooter < 0);
    if (tick) tick.checked = Boolean(seats[at].noTrick);
  });
  $$("[name=jack]").forEach((radio, at) => (radio.checked = at === jack));
}

function showKeys(hand) {
  const { draft, facts, said } = state;
  const { names } = facts;
  const { points, left, fault, whole, proposed, shooter } = hand;
  const possible = $$("[data-points]").filter((key) => {
    // A correction starts from a whole hand, in which every key but one would look wrong.
    const fits = (facts.correcting && whole) || canBe(draft, Number(key.dataset.points));
    key.className = fits ? "" : "dim";
    return fits;
  });
  if (possible.length < 3) possible.forEach((key) => (key.className = "due"));

  const marked = `${names[draft.mark]} took…`;
  const count = left === 26 ? "" : left ? `${left} left of 26` : "That makes 26";
  const hints = [count || said, $(".takers") && "before the jack"].filter(Boolean);
  let lines = [marked, hints.join(" · ") || "Tap the points"];
  if (fault) lines = [fault, marked];
  if (shooter >= 0) lines = [`${names[shooter]} shot the ${hand.sun ? "sun" : "moon"}`, obstacle(hand) || "Someone else? Tap them"];
  $$("#prompt > *").forEach((line, at) => say(line, lines[at]));
  $("#prompt").className = fault ? "wrong" : "";
  $("#clear").hidden = !(fault || overtaken() || state.heldBack || draft.mends);
  $(".takers")?.classList.toggle("due", whole && Boolean(obstacle(hand)));

  let label = `Save hand ${(draft.pin ?? nextPlace()).number}`;
  if (proposed >= 0) label = `${names[proposed]} took ${points[proposed]} · Save`;
  if (whole) label = obstacle(hand) || label;
  say($("#save"), fault ? `${fault} · tap a player` : label);
  $("#save").classList.toggle("idle", Boolean(obstacle(hand)));
  $("#save").toggleAttribute("data-save", shooter < 0);
}

let previews = {};

function showMoon({ shooter, sun, jack }) {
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
    const keep = (ways) => show((mine.ways = ways));
    if (asked) fetch(`${here}/moon?${query}`).then((reply) => reply.json()).then(keep, () => {});
  }

  const ways = !shot ? [] : known ? facts.ways[shooter][+sun] : facts.anyWays;
  const value = facts.moonValues[+sun];
  for (const button of $$(".way")) {
    const { way } = button.dataset;
    const preview = previews.ways?.[way];
    const words = way === "add" ? `Add ${value} to the others` : `Take ${value} off ${facts.names[shooter]}`;
    button.hidden = !button.toggleAttribute("data-save", ways.includes(way));
    button.classList.toggle("only", ways.length === 1);
    say($("b", button), button.hidden ? "" : ways.length === 1 ? `${words} · Save` : words);
    say($("span", button), preview?.totals ?? "");
    say($("small", button), preview?.ending ?? "");
    $("small", button).className = preview?.ends ? "ends" : "";
  }
}

function showTrouble() {
  const { facts, draft, trouble, failed, refused } = state;
  const hands = facts.correcting ? [] : waiting();
  const late = hands.length && (trouble || refused || Date.now() - hands[0].at > 1200);
  const parts = [];
  if (late) parts.push(`${hands.length} hand${hands[1] ? "s" : ""} waiting, not in these totals.`);
  if (failed || trouble) parts.push(failed || trouble);
  if (state.heldBack) parts.push(facts.verdict ? `Game over: ${facts.verdict}.` : "Game deleted.");
  if ($("#entry") && overtaken() && !state.heldBack) {
    parts.push(`The sheet has moved on. Yours is still hand ${draft.pin.number}: Save or Clear it.`);
  }
  const text = parts.join(" ");
  const action = late && refused ? "Settle" : "";
  if ($("#trouble").textContent !== text + action) {
    $("#trouble").textContent = text;
    if (action) $("#trouble").append(element("button", action));
  }
  $("main").classList.toggle("told", Boolean($(".notices > :not(:empty)")));
  const rows = late ? hands.map((hand) => element("li", `Waiting: ${hand.words}`)) : [];
  if (rows.length || $("#waiting li")) $("#waiting").replaceChildren(...rows);
}

const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });
