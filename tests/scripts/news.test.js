import assert from "node:assert/strict";
import { test } from "node:test";
import { apply } from "../../static/js/hearts/operations.js";
import { eventOf, newsOf, whatMoved } from "../../static/js/table/news.js";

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
const undo = ["undoing", "undo"];
const TWO = after(TABLE, hand("one", 4, 13, 6, 3), hand("two", 0, 22, 4, 0));
const FOUR = after(TWO, hand("three", 1, 2, 3, 20), hand("four", 13, 0, 13, 0));

/** Without the totals that follow it. */
function news(was, ...steps) {
  return newsOf(was, after(was, ...steps))
    .text.split(". ")[0]
    .replace(/\.$/, "");
}

test("two hands that are taken back have their own numbers, and go back in order", () => {
  const { text, takenBack } = newsOf(FOUR, after(FOUR, undo, undo));
  const moved = "Ann 18 → 4, Bob 37 → 35, Cleo 26 → 10, Dev 23 → 3.";
  assert.equal(text, `Another phone took back hands 3 and 4. ${moved}`);
  assert.deepEqual(takenBack, ["four", "three"]);
});

test("so have two that are put back", () => {
  const putBack = (line) => ["putting", "put-back", { line }];
  const said = news(after(FOUR, undo, undo), putBack("three"), putBack("four"));
  assert.equal(said, "Another phone put back hands 3 and 4");
});

test("a next hand needs no words", () => {
  const { text, added } = newsOf(TWO, FOUR);
  assert.deepEqual([text, added.map((line) => line.id)], ["", ["three", "four"]]);
});

test("a hand that was entered again can’t simply be put back", () => {
  const steps = [undo, hand("again", 0, 21, 5, 0)];
  assert.equal(news(TWO, ...steps), "Another phone corrected hand 2");
  assert.deepEqual(newsOf(TWO, after(TWO, ...steps)).takenBack, []);
});

test("each kind of change has its words", () => {
  const changes = {
    "corrected hand 1": ["correct", { line: "one", points: [4, 13, 6, 3], jack: 2 }],
    "put in hand 2": ["hand", { before: "two", points: [1, 2, 3, 20] }],
    "noted “Bob +26: penalty”": ["adjust", { seat: 1, points: 26, ends_hand: true }],
    "noted “Dev left and Eli took over”": ["leave-or-join", { leaves: 3, name: "Eli" }],
    "ended the game": ["call"],
    "changed the seats to Bob, Ann, Cleo, Dev": ["seats", { seat: [1, 0, 2, 3] }],
    "set the pass and dealer": ["turn", { direction: "hold", dealer: 0 }],
  };
  for (const [words, step] of Object.entries(changes)) {
    assert.equal(news(TWO, ["new", ...step]), `Another phone ${words}`);
  }
  const longer = { ...TWO, rules: { ...TWO.rules, target: 150 } };
  assert.equal(newsOf(TWO, longer).text, "Another phone changed the rules.");
});

test("a hand that both phones entered is no news", () => {
  const [mine, theirs] = ["mine", "theirs"].map((id) => after(TWO, hand(id, 1, 2, 3, 20)));
  assert.deepEqual(newsOf(mine, theirs), { text: "", added: [], takenBack: [] });
});

test("nor is one that came and went unseen", () => {
  assert.equal(news(TWO, hand("three", 1, 2, 3, 20), undo), "");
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

test("a player who is renamed is no news", () => {
  const known = { ...TWO, playerIds: ["a", "b", "c", "d"] };
  assert.equal(newsOf(known, { ...known, names: ["Anna", "Bob", "Cleo", "Dev"] }).text, "");
});

test("a total that is cut says why", () => {
  const rules = { ...TABLE.rules, target: 35, exact_reset: true, reset_to: "zero" };
  const game = { ...TWO, rules };
  assert.equal(eventOf(game, game.lines[1]), "Bob hit 35 exactly, and goes to 0!");
});
