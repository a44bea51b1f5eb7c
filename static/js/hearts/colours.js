// The colours at one table. scorekeeper/web/colours.py is the twin of this file.

/**
 * Each has their own, unless a name that sorts earlier has it too. The rest get a free one.
 * @param {string[]} names @param {Record<string, number>} own By name.
 * @returns {number[]}
 */
export function distinctColours(names, own) {
  const given = new Map();
  const isFree = (/** @type {number} */ colour) => ![...given.values()].includes(colour);
  const sorted = [...names].sort();
  for (const name of sorted) {
    if (Number.isInteger(own[name]) && isFree(own[name])) given.set(name, own[name]);
  }
  const free = [...names.keys()].filter(isFree);
  for (const name of sorted) if (!given.has(name)) given.set(name, free.shift());
  return names.map((name) => given.get(name));
}
