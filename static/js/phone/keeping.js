// Has the browser keep /pocket and its files: in its cache, and on https in the service worker's.
import { element } from "../common/dom.js";
import { forget, isFleeting, read, write } from "../common/storage.js";

/** That of this script, whose address is /static/RELEASE/js/…. */
const RELEASE = new URL(import.meta.url).pathname.split("/")[2];
const CHECK_EVERY = 10 * 60 * 1000;

/** Whether this phone has been given all that /pocket needs. */
export function isReady() {
  return Boolean(read("pocket"));
}

/** Fetches whatever is missing or out of date, and gives whether all is now kept. */
export async function keepPocket() {
  if (location.protocol === "https:") {
    navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  }
  try {
    const release = (await fetch("/healthz", { cache: "no-store" })).headers.get("X-Assets");
    if (!release) return false;
    const checked = read("pocket");
    if (checked?.release === release && Math.abs(Date.now() - checked.at) < CHECK_EVERY)
      return true;
    await fetchPocket(release);
    write("pocket", { release, at: Date.now() });
    return true;
  } catch {
    return false;
  }
}

/**
 * Loads the page again if the computer now has another release.
 * @param {string} release
 */
export async function renewPage(release) {
  const attempt = `${location.pathname} ${RELEASE} ${release}`; // once each, so it can't loop
  if (!release || release === RELEASE || read("renewed") === attempt) return;
  write("renewed", attempt);
  if (!(await keepPocket())) forget("renewed");
  else if (!isFleeting()) location.reload();
}

/**
 * The page is renewed last, once its files are in. It takes both a fetch and a frame: WebKit can't
 * open as a page what `fetch` has put in its cache, and Chromium keeps a frame's copy apart.
 * @param {string} release
 */
async function fetchPocket(release) {
  const kept = await contents("/pocket");
  const isStale = !kept.includes(`/static/${release}/`);
  const page = isStale ? await contents("/pocket", "no-store") : kept;
  const { files = "" } = new DOMParser().parseFromString(page, "text/html").body.dataset;
  await Promise.all(files.split(" ").map((file) => contents(file)));
  if (isStale) {
    forget("pocket"); // in WebKit, until the frame is in
    await contents("/pocket", "reload");
  }

  const frame = element("iframe", { src: "/pocket", hidden: true });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    document.body.append(frame);
  });
  const hasLoaded = /** @type {HTMLIFrameElement} */ (frame).contentDocument?.body?.dataset.files;
  frame.remove();
  if (!hasLoaded) throw new Error("/pocket could not be opened.");
}

/** @param {string} address @param {RequestCache} [cache] */
async function contents(address, cache = "default") {
  const reply = await fetch(address, { cache });
  if (!reply.ok) throw new Error(`${address} could not be fetched.`);
  return reply.text();
}
