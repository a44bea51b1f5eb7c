// Phones with no screen, for tests/scripts/phones.py. Each has its own storage, clock and network,
// and its own copy of the real modules. A line of JSON comes in for each call, and one goes out.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { createContext, runInContext, SourceTextModule } from "node:vm";

const phones = new Map();

function newStorage() {
  const storage = {};
  return Object.defineProperties(storage, {
    getItem: { value: (key) => storage[key] ?? null },
    setItem: { value: (key, text) => Object.assign(storage, { [key]: text }) },
    removeItem: { value: (key) => delete storage[key] },
  });
}

/** Seeded, so that a run that fails can be run again. */
function newCrypto(seed) {
  let state = seed;
  const nextByte = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >>> 24;
  };
  return { getRandomValues: (bytes) => bytes.map(nextByte) };
}

/** `network` is "on", "off", or "deaf": what the phone sends is taken, and the answer is lost. */
async function fetchAs(phone, address, options) {
  const { network, port } = phone.world;
  if (network === "off") throw new TypeError("The computer is away.");
  const cookie = [...phone.cookies.values()].join("; ");
  const headers = { ...options.headers, cookie };
  const reply = await fetch(`http://127.0.0.1:${port}${address}`, { ...options, headers });
  for (const given of reply.headers.get("Set-Cookie")?.split(/, (?=\w+=)/) ?? []) {
    phone.cookies.set(given.split("=")[0], given.split(";")[0]);
  }
  if (network === "deaf" && [200, 304].includes(reply.status)) {
    await reply.text();
    throw new TypeError("The answer was lost.");
  }
  return reply;
}

/** A new page, which has nothing of the last one but the phone's storage. */
async function loadPage(phone) {
  const context = createContext({
    localStorage: phone.storage,
    crypto: phone.crypto,
    fetch: (address, options) => fetchAs(phone, address, options),
    ...{ AbortController, URLSearchParams, setTimeout, clearTimeout },
  });
  runInContext("Date", context).now = () => phone.world.now;
  const modules = new Map();
  const moduleAt = (url) => {
    if (!modules.has(url.href)) {
      const source = readFileSync(url, "utf8");
      modules.set(url.href, new SourceTextModule(source, { context, identifier: url.href }));
    }
    return modules.get(url.href);
  };
  const page = moduleAt(new URL("page.js", import.meta.url));
  await page.link((name, { identifier }) => moduleAt(new URL(name, identifier)));
  await page.evaluate();
  return page.namespace;
}

async function answer({ seed, world, call, given }) {
  if (!phones.has(seed)) {
    const cookies = new Map([["key", world.cookie]]);
    phones.set(seed, { storage: newStorage(), crypto: newCrypto(seed), cookies });
  }
  const phone = Object.assign(phones.get(seed), { world });
  if (call === "closePage") return delete phone.page;
  phone.page ??= await loadPage(phone);
  return phone.page[call](...given);
}

for await (const line of createInterface({ input: process.stdin })) {
  const said = await answer(JSON.parse(line)).then(
    (result) => ({ result }),
    (error) => ({ error: error.stack }),
  );
  console.log(JSON.stringify(said));
}
