// "Keep the screen on": by the wake lock where there is one, and else by a silent clip on a loop.
import { $, element } from "./dom.js";

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;
/** @type {Promise<HTMLVideoElement | null> | null} */
let clip = null;

/**
 * Follows the page's #awake switch. A clip starts only on a tap, so each tap tries again.
 * @param {boolean} checked @param {() => boolean} isNeeded
 */
export function followAwakeSwitch(checked, isNeeded) {
  const follow = () => holdScreen($("#awake").checked && isNeeded() && !document.hidden);
  $("#awake").checked = checked;
  if (!navigator.wakeLock) clip = loadClip(); // now, since the computer may be away later
  addEventListener("click", follow);
  addEventListener("visibilitychange", follow);
  follow();
}

/** @param {boolean} wanted */
async function holdScreen(wanted) {
  if (navigator.wakeLock) {
    const held = await lock;
    if (!wanted) held?.release();
    else if (!held || held.released) lock = navigator.wakeLock.request("screen").catch(() => null);
    return;
  }
  if (wanted && !(await clip)) clip = loadClip();
  const video = await clip;
  if (!wanted) {
    video?.pause();
  } else if (video) {
    if (!video.isConnected) document.body.append(video);
    video.play().catch(() => {}); // refused until there has been a tap
  } else {
    $("#awake").checked = false;
  }
}

/**
 * A phone stays on only for a video that it takes to be watched: in view, unmuted, with a sound
 * track, and not marked as looping. This one plays from memory.
 */
async function loadClip() {
  const video = /** @type {HTMLVideoElement} */ (
    element("video", { id: "clip", playsinline: true, "aria-hidden": "true" })
  );
  const kind = video.canPlayType('video/mp4; codecs="avc1.42E01E"') ? "mp4" : "webm";
  try {
    const reply = await fetch(new URL(`../../media/awake.${kind}`, import.meta.url));
    if (!reply.ok) return null;
    video.src = URL.createObjectURL(new Blob([await reply.blob()], { type: `video/${kind}` }));
  } catch {
    return null;
  }
  video.ontimeupdate = () => {
    if (video.currentTime > video.duration / 2) video.currentTime = 0;
  };
  return video;
}
