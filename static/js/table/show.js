// Draws the draft over the page that the server rendered.
import { $, $$, say } from "../dom.js";
import { canBe, read } from "./draft.js";
import { showMoon } from "./moon.js";
import { nextPlace, overtaken, state } from "./state.js";
import { showTrouble } from "./trouble.js";

/** Why the draft cannot be saved yet, if it can't. */
export function obstacle(hand) {
  const { names, needsJack } = state.facts;
  if (hand.fault) return hand.fault;
  if (!hand.whole)
    return `Still to enter: ${names.filter((_, at) => hand.points[at] === null).join(", ")}`;
  return needsJack && hand.jack < 0 ? "Who took the jack?" : "";
}

export function show() {
  if ($("#entry")) {
    const hand = read(state.draft);
    if (!state.facts.correcting && !state.facts.verdict) showTurn();
    showSeats(hand);
    showKeys(hand);
    showMoon(hand, show);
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
  $(".seats").classList.toggle(
    "begun",
    points.some((took) => took !== null),
  );
  $$(".seat").forEach((seat, at) => {
    const took = $(".took", seat);
    say(took, `${points[at] ?? ""}`);
    took.dataset.mark = at === shooter ? (sun ? "sun" : "moon") : at === queen ? "Q♠\ufe0e" : "";
    took.classList.toggle("implied", seats[at].took === null && points[at] !== null);
    $("button", seat).setAttribute("aria-pressed", at === (shooter < 0 ? mark : shooter));
    const tick = $("[name=no_tricks]", seat);
    seat.classList.toggle(
      "offers",
      Boolean(tick) && points[at] === 0 && at !== jack && shooter < 0,
    );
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
  if (shooter >= 0)
    lines = [
      `${names[shooter]} shot the ${hand.sun ? "sun" : "moon"}`,
      obstacle(hand) || "Someone else? Tap them",
    ];
  $$("#prompt > *").forEach((line, at) => say(line, lines[at]));
  $("#prompt").className = fault ? "wrong" : said && !count ? "done" : "";
  $("#clear").hidden = !(fault || overtaken() || state.heldBack || draft.mends);
  $(".takers")?.classList.toggle("due", whole && Boolean(obstacle(hand)));

  let label = `Save hand ${(draft.pin ?? nextPlace()).number}`;
  if (proposed >= 0) label = `${names[proposed]} took ${points[proposed]} · Save`;
  if (whole) label = obstacle(hand) || label;
  say($("#save"), fault ? `${fault} · tap a player` : label);
  $("#save").classList.toggle("idle", Boolean(obstacle(hand)));
  $("#save").toggleAttribute("data-save", shooter < 0);
}
