// On https only: work with no connection, and keep the screen awake during a game.
navigator.serviceWorker?.register("/service-worker.js").then(
  async () => {
    // A first visit was not seen by the worker, which has yet to keep a copy of the game.
    const { active } = await navigator.serviceWorker.ready;
    if (document.querySelector("#entry")) active.postMessage(location.pathname);
  },
  () => {},
);

let lock;

async function keepAwake() {
  const wanted = !document.hidden && Boolean(document.querySelector("#entry"));
  const held = await lock;
  if (wanted === Boolean(held && !held.released)) return;
  lock = wanted ? navigator.wakeLock?.request("screen").catch(() => null) : held.release();
}

for (const event of ["visibilitychange", "click", "table-changed"]) {
  document.addEventListener(event, keepAwake);
}
keepAwake();
