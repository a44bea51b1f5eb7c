// The share page: makes its picture a PNG, which any chat takes, and copies or sends it or its text.

import { $, setAttributes, setText } from "./common/dom.js";
import { _ } from "./common/language.js";

const text = $("#text");

// Plain http has no clipboard API, but a selection can be copied anywhere.
$("#copy").addEventListener("click", () => {
  $("#as-text").classList.remove("unscripted");
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  $("#as-text").classList.toggle("unscripted", copied);
  setText($("#copy"), copied ? _("Copied") : _("Copy the selected text"));
  if (copied) $("#copy").focus();
  else text.scrollIntoView();
});

/** Shows a button, if this phone's share sheet takes what it sends.
 * @param {HTMLElement} button @param {ShareData} data */
function offer(button, data) {
  button.hidden = !navigator.canShare?.(data);
  button.onclick = () => navigator.share(data).catch(() => {}); // closing the sheet is an error
}

async function redrawAsPng() {
  const picture = $("#picture");
  await picture.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.naturalWidth, picture.naturalHeight];
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.src = canvas.toDataURL();
  setAttributes($("#save"), { href: picture.src, download: "hearts.png" });
  canvas.toBlob((png) => {
    if (png)
      offer($("#send-picture"), { files: [new File([png], "hearts.png", { type: png.type })] });
  });
}

offer($("#send-text"), { text: text.value });
redrawAsPng();
