// An iPhone's home-screen app shows a download full screen, with no way back.
// There the file goes to the share sheet instead, which has Save to Files.
import { _ } from "./common/language.js";

const hint = document.createElement("p");
hint.className = "notice";
hint.setAttribute("role", "status");
/** A file that came too late to be shared on the tap that asked for it.
 * @type {{ link: HTMLAnchorElement, file: File } | null} */
let held = null;

/** @param {string} address */
async function fetchFile(address) {
  const reply = await fetch(address);
  const name = /filename="?([^";]+)/.exec(reply.headers.get("Content-Disposition") ?? "");
  if (!reply.ok || !name) throw new Error(`No file at ${address}`);
  const contents = await reply.blob();
  return new File([contents], name[1], { type: contents.type });
}

/** Shares the link's file, and gives whatever is left to say. @param {HTMLAnchorElement} link */
async function shareFile(link) {
  if (!navigator.share) return _("To download this, open Scorekeeper in Safari.");
  const early = held?.link === link && held.file;
  held = null;
  let file;
  try {
    file = early || (await fetchFile(link.href));
    await navigator.share({ files: [file] });
    return "";
  } catch (error) {
    if (!file) return _("The file couldn’t be fetched. Check the connection, and try again.");
    if (error instanceof DOMException && error.name === "AbortError") return "";
    if (early) return _("To download this, open Scorekeeper in Safari.");
    held = { link, file };
    return _("The file is ready. Tap again to save it.");
  }
}

if ("standalone" in navigator && navigator.standalone) {
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link?.matches("[download]")) return;
    event.preventDefault();
    link.after(hint);
    hint.textContent = _("Fetching the file…");
    hint.textContent = await shareFile(link);
    if (!hint.textContent) hint.remove();
  });
}
