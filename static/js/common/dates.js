// Days, as this phone's clock has them. They are spelled 2025-11-07.

const HOUR = 60 * 60 * 1000;
export const DAY = 24 * HOUR;

/** @param {number} [moment] */
export function dayOf(moment = Date.now()) {
  const offset = new Date(moment).getTimezoneOffset() * 60 * 1000;
  return new Date(moment - offset).toJSON().slice(0, 10);
}

/**
 * A night keeps its date until six in the morning.
 * @param {string | null} day
 */
export function isTonight(day) {
  return day === dayOf() || day === dayOf(Date.now() - 6 * HOUR);
}
