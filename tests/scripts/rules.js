// For test_rules_agree.py: reads games with operations, and says what the script makes of each.
import { readFileSync } from "node:fs";
import { Refusal, readGame, writeGame } from "../../static/js/hearts/game.js";
import { shortNames } from "../../static/js/hearts/names.js";
import { apply } from "../../static/js/hearts/operations.js";
import { moonWays, receiver } from "../../static/js/hearts/rules.js";
import { sheetOf } from "../../static/js/hearts/sheet.js";
import { describe, factsOf, packInWords, titleOf } from "../../static/js/hearts/words.js";
import * as drafts from "../../static/js/table/draft.js";
import { obstacle, outcomesOf, placeOf, saving } from "../../static/js/table/state.js";

function scored(game) {
  const { rows, totals, winners, called, playingOff, upcoming, ...seats } = sheetOf(game);
  const { seated } = seats;
  const turn = (each) => each && [each.number, each.direction, each.dealer];
  return {
    rows: rows.map((row) => [row.scores, row.totals, row.halved, row.counted, turn(row.turn)]),
    result: [totals, winners, called, playingOff, turn(upcoming)],
    seats: [seats.starters, seated, seats.played, seats.present],
    passes: seated.map((seat) => receiver(upcoming.direction, seated, seat)),
    ways: totals.map((total, seat) => moonWays(game.rules, total, seat % 2 > 0)),
    pack: [packInWords(game.rules, seated.length), packInWords(game.rules, seated.length, 5)],
    facts: factsOf(game.rules, seated.length),
    names: [3, 4, 7, 14].map((room) => shortNames(game.names, room)),
    titles: game.lines.map((line) => titleOf(game, line)),
    words: game.lines
      .filter(({ entry }) => "seat" in entry || "joins" in entry)
      .map(({ entry }) => describe(game, entry)),
  };
}

/** Taps until Save takes the hand. Each tap is two numbers below 1: which control, and which of its kind. */
function savedByTapping(game, { line, ahead, taps }) {
  const entering = { line: line ?? undefined, ahead };
  const state = { game, sheet: sheetOf(game), entering, overtaken: null };
  const { seated, recorded } = placeOf(state);
  let draft = drafts.blankDraft(seated.map((seat) => game.seating[seat]));
  if (recorded) draft = drafts.draftOf(recorded, seated, game.seating);
  for (const [control, which] of taps) {
    const among = (options) => options[Math.floor(which * options.length)];
    const column = among([...seated.keys()]);
    const enter = (given) => drafts.moveOn(drafts.give(draft, given));
    const hand = drafts.tallyOf(draft);
    entering.draft = draft;
    const { outcomes, chosen } = outcomesOf(state, hand);
    if (control < 0.3 && !obstacle(state, hand)) {
      return { id: "tapped", at: 0, ...saving(state, (chosen ?? among(outcomes)).way) };
    }
    if (control < 0.55) draft = enter({ took: among([0, 0, 0, 4, 9, 13, 13, 22, 26]) });
    else if (control < 0.6) draft = enter({ took: 13, queen: which < 0.5 });
    else if (control < 0.7) draft = drafts.pick(draft, column);
    else if (control < 0.75) draft = drafts.back(draft);
    else if (control < 0.85 && game.rules.jack) draft = drafts.giveJack(draft, column);
    else if (control < 0.9 && game.rules.no_tricks) draft = enter({ took: 0, noTrick: true });
    else if (hand.shooter !== null && game.rules.sun)
      draft = drafts.step(draft, { sun: !hand.sun });
  }
  return null;
}

function outcomeOf([spelled, given]) {
  let game = readGame(spelled);
  const operation = given?.taps ? savedByTapping(game, given) : given;
  try {
    if (operation) game = apply(game, operation);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: error.message };
  }
  return { operation, game: writeGame(game), scored: scored(game) };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(outcomeOf)));
