import assert from "node:assert/strict";
import { test } from "node:test";
import { readEntry } from "../../static/js/hearts/game.js";
import * as drafts from "../../static/js/table/draft.js";

const { back, canBe, giveJack, pick, tallyOf } = drafts;
const SEATS = [0, 1, 2, 3];
const QUEEN = { took: 13, queen: true };
const HEARTS = { took: 13, queen: false };

function tapped(keys, draft = drafts.blankDraft(SEATS)) {
  const given = keys.map((key) => (key.took === undefined ? { took: key, queen: key > 13 } : key));
  return given.reduce((each, key) => drafts.moveOn(drafts.give(each, key)), draft);
}

function reading(...keys) {
  return tallyOf(tapped(keys));
}

function correcting(hand) {
  return drafts.draftOf(readEntry(hand), SEATS, SEATS);
}

test("the last number follows from the others", () => {
  const { points, proposed, whole, queen } = reading(4, QUEEN, 6);
  assert.deepEqual([points, proposed, whole, queen], [[4, 13, 6, 3], 3, true, 1]);
  assert.equal(reading(4, QUEEN).whole, false);
});

test("once 26 are in, the others took none", () => {
  const { points, whole } = reading(4, 22);
  assert.deepEqual([points, whole], [[4, 22, 0, 0], true]);
});

test("a moon is entered as it was taken, or as on paper", () => {
  for (const keys of [
    [0, 26],
    [26, 0, 26],
    [26, 0, 26, 26],
  ]) {
    const { points, shooter, whole } = reading(...keys);
    assert.deepEqual([points, shooter, whole], [[0, 26, 0, 0], 1, true], `${keys}`);
  }
  assert.equal(reading(26, 26, 26, 0).shooter, 3);
  assert.equal(reading(0, 0, 0).shooter, 3);
});

test("26 for only two of four is no moon", () => {
  for (const keys of [
    [26, 26],
    [26, 26, 0, 0],
  ]) {
    const { whole, fault } = reading(...keys);
    assert.deepEqual([whole, fault], [false, "52: 26 too many"]);
  }
});

test("a tap on another player moves a moon, and Back returns it", () => {
  const moved = pick(tapped([26]), 2);
  assert.deepEqual(tallyOf(moved).points, [0, 0, 26, 0]);
  assert.deepEqual(tallyOf(back(moved)).points, [26, 0, 0, 0]);
});

test("a second 26 gives no moon to someone whose box got no key", () => {
  const mistaken = tapped([26], drafts.blankDraft([0, 1, 2]));
  assert.deepEqual(tallyOf(tapped([26], pick(mistaken, 1))).points, [0, 26, 0]);
  assert.equal(tallyOf(tapped([26], mistaken)).fault, "52: 26 too many");
  assert.equal(reading(26, 26, 26).whole, false);
});

test("a moon as on paper can be entered box by box", () => {
  const entered = [26, 26, 26, 0].reduce(
    (draft, key, at) => tapped([key], pick(draft, at)),
    tapped([]),
  );
  assert.equal(tallyOf(entered).shooter, 3);
});

test("a sun takes the jack, and is no sun once another has it", () => {
  const sun = drafts.step(tapped([0, 26]), { sun: true });
  assert.deepEqual([tallyOf(sun).sun, tallyOf(sun).jack], [true, 1]);
  const { sun: isSun, jack } = tallyOf(giveJack(sun, 2));
  assert.deepEqual([isSun, jack], [false, 2]);
});

test("with the hearts alone, a tap says who took the queen", () => {
  const hearts = tapped([4, 0, 6, 3]);
  assert.equal(tallyOf(hearts).fault, "Who took the queen?");
  const { points, queen, whole } = tallyOf(pick(hearts, 2));
  assert.deepEqual([points, queen, whole], [[4, 0, 19, 3], 2, true]);
  assert.equal(tallyOf(pick(tapped([0, HEARTS, 0, 0]), 1)).shooter, 1);
});

test("the queen’s key and no hearts is 13 short, and not a question", () => {
  assert.equal(reading(0, QUEEN, 0, 0).fault, "13: 13 short");
});

test("at 13 and 13 the keys say who has the queen, unless they contradict each other", () => {
  assert.equal(reading(QUEEN, HEARTS).queen, 0);
  assert.equal(reading(HEARTS, QUEEN).queen, 1);
  assert.equal(reading(HEARTS, 0, 0).queen, 3);
  assert.equal(reading(QUEEN, 0, 0).queen, 0);
  assert.deepEqual([reading(QUEEN, QUEEN).queen, reading(QUEEN, QUEEN).whole], [null, true]);
});

test("a miscount is named, and can’t be saved", () => {
  const faults = {
    "27: one too many": [4, QUEEN, 6, 4],
    "24: two short": [4, QUEEN, 6, 1],
    "Nobody has the queen’s 13": [7, 7, 6, 6],
  };
  for (const [fault, keys] of Object.entries(faults)) {
    assert.deepEqual([reading(...keys).fault, reading(...keys).whole], [fault, false]);
  }
  const mended = tapped([3], pick(tapped([4, QUEEN, 6, 4]), 0));
  assert.deepEqual([tallyOf(mended).points, tallyOf(mended).whole], [[3, 13, 6, 4], true]);
});

test("only the keys that leave a possible hand are bright", () => {
  const bright = (draft) => [...Array(27).keys()].filter((points) => canBe(draft, points));
  assert.deepEqual(bright(tapped([20])), [0, 1, 2, 3, 4, 5, 6]);
  assert.deepEqual(bright(tapped([4, QUEEN, 6])), [3]);
  assert.deepEqual(bright(tapped([6, 6])), [0, 1, 13, 14]);
});

test("no trick counts only for someone with no points and no jack", () => {
  const none = { took: 0, noTrick: true };
  const draft = tapped([none, none, 20]);
  assert.deepEqual(tallyOf(draft).noTricks, [0, 1]);
  assert.deepEqual(tallyOf(giveJack(draft, 1)).noTricks, [0]);
});

test("a correction keeps the old numbers until the new ones leave them no choice", () => {
  const old = correcting({ points: [4, 13, 6, 3], jack: 2 });
  assert.equal(tallyOf(old).whole, true);
  assert.equal(tallyOf(tapped([5], old)).fault, "27: one too many");
  const { points, jack } = tallyOf(tapped([5, QUEEN, 6], old));
  assert.deepEqual([points, jack], [[5, 13, 6, 2], 2]);
  assert.deepEqual(tallyOf(tapped([5, 21], old)).points, [5, 21, 0, 0]);
  assert.deepEqual(tallyOf(tapped([2], pick(tapped([5], old), 3))).points, [5, 13, 6, 2]);
});

test("a correction of 13 and 13 keeps its queen", () => {
  assert.equal(tallyOf(correcting({ points: [13, 0, 13, 0], queen: 2 })).queen, 2);
});

test("an old number that makes way takes its queen along", () => {
  const old = correcting({ points: [4, 2, 0, 20], queen: 3 });
  assert.equal(tallyOf(tapped([QUEEN, 0, 0], old)).queen, 0);
});

test("Back rubs out one tap at a time, and then does nothing", () => {
  const draft = back(tapped([4, QUEEN]));
  assert.deepEqual([tallyOf(draft).took, draft.mark], [[4, null, null, null], 1]);
  assert.ok(drafts.isBlank(back(back(draft))));
});

test("numbers stay with their players when the seats change", () => {
  const draft = drafts.reseatedDraft(tapped([4, QUEEN]), [1, 3, 0, 4]);
  assert.deepEqual([tallyOf(draft).took, draft.mark], [[13, null, 4, null], 1]);
});
