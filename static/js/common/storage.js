// What this phone remembers. Where storage is full or off, it lasts as long as the page does.

/** @type {Map<string, string>} */
const inPageOnly = new Map();

/** @param {string} key @returns {any} */
export function read(key) {
  try {
    return JSON.parse(inPageOnly.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Gives whether it will outlast the page.
 * @param {string} key @param {unknown} value
 * @param {string} [needs] A key without which this one must not outlast it.
 */
export function write(key, value, needs = "") {
  const text = JSON.stringify(value);
  inPageOnly.set(key, text);
  if (inPageOnly.has(needs)) return false;
  try {
    localStorage.setItem(key, text);
  } catch {
    return false;
  }
  inPageOnly.delete(key);
  return true;
}

/** @param {string} key */
export function forget(key) {
  inPageOnly.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is off, so it never got there.
  }
}

/** @param {string} prefix */
export function keysOf(prefix) {
  let stored = /** @type {string[]} */ ([]);
  try {
    stored = Object.keys(localStorage);
  } catch {
    // Storage is off.
  }
  return [...new Set([...stored, ...inPageOnly.keys()])].filter((key) => key.startsWith(prefix));
}

/**
 * Whether any such key would be lost with the page.
 * @param {string} [prefix]
 */
export function isFleeting(prefix = "") {
  return [...inPageOnly.keys()].some((key) => key.startsWith(prefix));
}

/** Every id made on one phone begins with the same six letters, so the computer can tell phones apart. */
export function newId() {
  if (!read("phone")) write("phone", randomLetters(6));
  return `${read("phone")}${randomLetters(10)}`;
}

/** @param {number} length */
function randomLetters(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return [...bytes].map((byte) => (byte % 32).toString(32)).join("");
}
