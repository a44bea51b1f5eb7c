// Reopens the running game with no connection. The server puts FILES, the static files, above this.
const STATIC = FILES[0].split("/", 3).join("/");
const PAGES = "pages";
const GAME = /^(\/games\/(?!new$|bin$)\w+)(\/live|\/hands|\/undo)?$/;
const PATIENCE = 4000;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(STATIC).then((cache) => cache.addAll(FILES)));
  skipWaiting();
});

// A kept page names the files of its own release, so the two are dropped together.
addEventListener("activate", (event) => {
  const dropOld = async () => {
    const names = await caches.keys();
    const old = names.filter((name) => name !== STATIC && name !== PAGES);
    await Promise.all((old.length ? [...old, PAGES] : []).map((name) => caches.delete(name)));
    await clients.claim();
  };
  event.waitUntil(dropOld());
});

// A game that was opened while this worker was starting has been neither claimed nor kept.
addEventListener("message", (event) => {
  const keepGame = () => fetched(new Request(`${event.data}/live`), event);
  if (GAME.test(event.data)) event.waitUntil(clients.claim().then(keepGame));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/static/")) {
    const kept = caches.match(request, { ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  } else if (request.mode !== "navigate") {
    event.respondWith(fetched(request, event));
  } else if (request.method === "GET") {
    event.respondWith(opened(request, pathname, event));
  }
});

/** From the network, keeping a copy of a running game and dropping everything on a 401. */
async function fetched(request, event) {
  const response = await fetch(request);
  const game = GAME.exec(new URL(request.url).pathname)?.[1];
  if (response.status === 401) await caches.delete(PAGES);
  else if (game && response.status === 200) event.waitUntil(keep(game, response.clone()));
  return response;
}

/** The home page's copy is the game that was running last. */
async function keep(game, response) {
  const page = await response.text();
  if (!page.includes("data-state=")) return;
  const pages = await caches.open(PAGES);
  const copy = () => new Response(page, { headers: keptHeaders(response) });
  await pages.put(game, copy());
  if (page.includes('id="entry"')) await pages.put("/", new Response(game));
}

function keptHeaders(response) {
  const names = ["Content-Type", "Content-Security-Policy", "Referrer-Policy"];
  return names.map((name) => [name, response.headers.get(name)]);
}

async function opened(request, pathname, event) {
  const kept = await caches.match(pathname, { cacheName: PAGES });
  const network = fetched(request, event);
  if (!kept) return network;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([network.catch(() => null), tooSlow]);
  if (response && response.status < 500) return response;
  return pathname === "/" ? Response.redirect(await kept.text()) : kept;
}
