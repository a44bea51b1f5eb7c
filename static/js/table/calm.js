// A double tap never does two things.
const calmUntil = {};

/** What has just appeared under a finger ignores taps for 400 ms. */
export const calm = (selector) => (calmUntil[selector] = performance.now() + 400);
export const isCalm = (target) =>
  Object.keys(calmUntil).some(
    (each) => target.closest(each) && performance.now() < calmUntil[each],
  );
