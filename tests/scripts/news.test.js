import assert from "node:assert/strict";
import { test } from "node:test";
import { apply } from "../../static/js/hearts/operations.js";
import { eventOf, gist, whatMoved } from "../../static/js/table/news.js";

const TABLE = {
  names: ["Ann", "Bob", "Cleo", "Dev"],
  playerIds: ["", "", "", ""],
  seating: [0, 1, 2, 3],
  rules: { target: 100, moon: "add", sun: 52, passing: "standard", jack: true, jack_value: 10 },
  ...{ dealer: 0, setTurns: [], lines: [], called: false, binned: false },
};

/** Each step is an operation’s id, its kind and its fields. */
function after(game, ...steps) {
  return steps.reduce((each, [id, kind, fields = {}]) => apply(each, { id, kind, fields }), game);
}

const hand = (id, ...points) => [id, "hand", { points }];
const TWO = after(TABLE, hand("one", 4, 13, 6, 3), hand("two", 0, 22, 4, 0));

test("a hand that both phones entered is no news, and another hand is", () => {
  const [mine, theirs] = ["mine", "theirs"].map((id) => after(TWO, hand(id, 1, 2, 3, 20)));
  assert.equal(gist(mine), gist(theirs));
  assert.notEqual(gist(mine), gist(after(TWO, hand("other", 2, 1, 3, 20))));
});

test("a change that ends or reopens the game says so", () => {
  const over = after(TWO, ["penalty", "adjust", { seat: 1, points: 70 }]);
  assert.equal(whatMoved(TWO, over), "Bob 35 → 105. Now Dev wins.");
  assert.equal(whatMoved(over, TWO), "Bob 105 → 35. The game is open again.");
});

test("a moon and a sun name their shooter", () => {
  const said = (sun) => {
    const game = after(TABLE, ["moon", "hand", { points: [0, 0, 26, 0], sun }]);
    return eventOf(game, game.lines[0]);
  };
  assert.equal(said(false), "Cleo shot the moon!");
  assert.equal(said(true), "Cleo shot the sun!");
  assert.equal(eventOf(TWO, TWO.lines[0]), "");
});

test("a total that is cut says why", () => {
  const rules = { ...TABLE.rules, target: 35, exact_reset: true, reset_to: "zero" };
  const game = { ...TWO, rules };
  assert.equal(eventOf(game, game.lines[1]), "Bob hit 35 exactly, and goes to 0!");
});
